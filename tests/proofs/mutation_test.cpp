// Changes each field of real certificates in turn.
#include <nlohmann/json.hpp>

#include "proving.hpp"

using namespace proving;
using Json = nlohmann::json;
using Pointer = Json::json_pointer;

namespace {

/// What may stand in the place of a value: its neighbours, or the same with one element less.
std::vector<Json> variations(const Json& value, const std::string& key) {
  std::vector<Json> changed;
  if (value.is_number()) {
    changed = {value.get<long>() + 1, value.get<long>() - 1, nullptr};
  } else if (value.is_null()) {
    changed = {0, 1};
  } else if (key == "log" || key == "g") {
    changed = {value.get<std::string>() + "+1e-60", "2*(" + value.get<std::string>() + ")+1"};
  } else if (key == "rule") {
    changed.assign(proofs::rule_names.begin(), proofs::rule_names.end());
  } else if (key == "verdict") {
    changed = {"dependent", "not-dependent", "equivalent", "different", "undecided"};
  } else if (value.is_string()) {
    changed = {value.get<std::string>() + "x", "zero"};
  } else if (value.is_array()) {
    for (std::size_t dropped = 0; dropped < value.size(); ++dropped) {
      changed.push_back(value);
      changed.back().erase(dropped);
    }
  } else {
    for (const auto& entry : value.items()) {
      changed.push_back(value);
      changed.back().erase(entry.key());
    }
  }
  std::erase(changed, value);
  return changed;
}

struct Tally {
  int tried = 0;
  std::vector<std::string> accepted;
};

void mutate(const Json& certificate, const Pointer& place, Tally& tally) {
  const Json& value = certificate[place];
  for (const Json& variation : variations(value, place.back())) {
    Json mutant = certificate;
    mutant[place] = variation;
    ++tally.tried;
    if (judgement(mutant.dump()) == "valid") {
      tally.accepted.push_back(place.to_string() + " = " + variation.dump());
    }
  }
  if (value.is_structured()) {
    for (const auto& entry : value.items()) {
      mutate(certificate, place / entry.key(), tally);
    }
  }
}

/// The changes to the claim and the proof that the checker accepts.
std::string survivors(const Question& question) {
  const Json certificate = Json::parse(text_for(question));
  REQUIRE(judgement(certificate.dump()) == "valid");
  Tally tally;
  for (const char* field : {"/format", "/version", "/claim", "/conclusions", "/steps"}) {
    mutate(certificate, Pointer(field), tally);
  }
  CHECK(tally.tried > 100);
  std::string list;
  for (const std::string& accepted : tally.accepted) {
    list += accepted + "\n";
  }
  return list;
}

}  // namespace

TEST_CASE("no changed field of a proof is accepted") {
  const char* noisy_or =
      "#child B\n#hidden N\nN(x) => A(x).\nlog(0.3) A(x) ^ N(x)\nlog(0.7) A(x) ^ !N(x)\n"
      "B <=> EXIST x N(x).";
  for (const std::string model : {
           "1.5 B <=> EXIST>=3 x A(x)",
           "0.5 B ^ A(x) ^ A(y)",
           "#param a in (0,1)\nlog(a) B <=> FORALL x A(x)",
           noisy_or,
           "#child B, D\nB <=> EXIST x A(x).\n1 D ^ C(x)",
           "#child B, D\n1 A(x) ^ B\nD <=> B.",
           "#child H\n2 H(c) <=> EXIST s T(s,c)",
           "#child H\n1 T(s,c) => H(c)",
       }) {
    INFO(model);
    CHECK(survivors(addition(model)) == "");
  }
  CHECK(survivors(comparison(Question::Kind::formulas, "(EXIST=2 x A(x)) ^ (EXIST=1 x !A(x))",
                             "false")) == "");
}

TEST_CASE("a proof does not carry over to a changed source") {
  const Certificate original = certificate_for(addition("1.5 B <=> EXIST>=3 x A(x)"));
  for (const char* changed :
       {"1.6 B <=> EXIST>=3 x A(x)", "1.5 B <=> EXIST>=4 x A(x)", "1.5 B => EXIST>=3 x A(x)",
        "1.5 B <=> EXIST>=3 x !A(x)", "B <=> EXIST>=3 x A(x).", "1.5 B <=> EXIST>=3 x C(x)",
        "1.5 B <=> EXIST>=3 x A(x)\n1e-99 A(x)", "1.5 B <=> EXIST>=3 x A(x", ""}) {
    Certificate certificate = original;
    certificate.question.source.text = changed;
    CHECK_MESSAGE(judgement(certificate) != "valid", changed);
  }
}

TEST_CASE("a rejection names the step, what was expected and what was found") {
  Json certificate = Json::parse(text_for(addition("#child B, D\nB <=> C.\n2 D <=> EXIST x A(x)")));
  certificate["steps"][2]["cells"][0]["thetas"][0]["log"] = "3";
  CHECK(judgement(certificate.dump()) ==
        "step 2: expected log U = 2 on {x0 = 0, x2 = 0}; found thetas that give 3");
}
