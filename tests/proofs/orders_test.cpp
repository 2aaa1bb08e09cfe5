// Hidden orders: what is proved, and the near misses that neither the engine nor the checker
// passes.
#include "engine/verdicts/deciding/strategy.hpp"
#include "proving.hpp"

using namespace proving;

namespace {

const std::string order_roles =
    "#child B\n#hidden L Odd\nA(person)\nL(person, person)\nOdd(person)\nB\n";
const std::string irreflexive = "!L(x,x).\n";
const std::string total = "x != y => (L(x,y) <=> !L(y,x)).\n";
const std::string transitive = "L(x,y) ^ L(y,z) => L(x,z).\n";
const std::string strict_order = irreflexive + total + transitive;
const std::string some_odd = "B <=> EXIST x Odd(x).\n";

/// Odd(x) holds if A(x) does and no other individual that passes the guard has Odd.
std::string recursive_model(const std::string& axioms, const std::string& guard) {
  return order_roles + axioms + "Odd(x) <=> A(x) ^ !(EXIST y ((" + guard + ") ^ Odd(y))).\n" +
         some_odd;
}

Answer engine_answer(const std::string& model) {
  Budget budget(Budget::default_steps / 100);
  return decide(pose(addition(model)).problem, budget).holds;
}

/// A true proof, handed in for another model.
std::string judgement_for(const std::string& model, const std::string& proved) {
  Certificate certificate = certificate_for(addition(proved));
  certificate.question.source.text = model;
  return judgement(certificate);
}

proofs::Step& step_with(Certificate& certificate, Rule rule) {
  const auto found = std::ranges::find(certificate.steps, rule, &proofs::Step::rule);
  REQUIRE(found != certificate.steps.end());
  return *found;
}

}  // namespace

TEST_CASE("recursion along an order is proved, however the order is spelt") {
  const std::vector<std::pair<std::string, std::string>> spellings{
      {strict_order, "L(y,x)"},
      {strict_order, "L(x,y)"},
      {strict_order, "!L(x,y) ^ x != y"},
      {"L(x,y) v L(y,x).\nL(x,y) ^ L(y,x) => x = y.\n" + transitive, "L(y,x) ^ x != y"},
      {"FORALL x,y (x = y v L(x,y) v L(y,x)).\n!(EXIST x,y (L(x,y) ^ L(y,x))).\n"
       "!(L(u,v1) ^ L(v1,w) ^ L(w,u)).\n",
       "L(y,x)"}};
  for (const auto& spelling : spellings) {
    const std::string model = recursive_model(spelling.first, spelling.second);
    INFO(model);
    const Certificate certificate = certificate_for(addition(model));
    CHECK(certificate.claim.verdict == "dependent");
    CHECK(judgement(certificate) == "valid");
  }
}

TEST_CASE("recursion that is not well-founded, and an order that is none, do not pass") {
  const std::string sound = recursive_model(strict_order, "L(y,x)");
  const std::vector<std::pair<std::string, std::string>> misses{
      {strict_order, "L(y,x) v x = y"},
      {strict_order, "!L(x,y)"},
      {strict_order, "L(y,x) v L(x,y)"},
      {irreflexive + total + "L(x,y) ^ L(y,z) ^ L(z,x) => !L(x,x).\n", "L(y,x)"},
      {"L(x,x) v !L(y,y) v x != y.\n" + total + transitive, "L(y,x)"},
      {irreflexive + "L(x,y) <=> !L(y,x).\n" + transitive, "L(y,x)"},
      {irreflexive + total + "(L(x,y) ^ L(y,z) => L(x,z)) ^ EXIST u L(x,u).\n", "L(y,x)"}};
  for (const auto& miss : misses) {
    const std::string model = recursive_model(miss.first, miss.second);
    INFO(model);
    CHECK(engine_answer(model) == Answer::no);
    CHECK(judgement_for(model, sound) != "valid");
  }
}

TEST_CASE("recursion: the ranking must be the one along which the atoms descend") {
  Certificate certificate = certificate_for(addition(recursive_model(strict_order, "L(y,x)")));
  proofs::Step& step = step_with(certificate, Rule::recursion);
  SUBCASE("the other direction") {
    step.places[0].descending = true;
  }
  SUBCASE("a place that the predicate lacks") {
    step.places[0].place = 1;
  }
  CHECK(judgement(certificate).find("come before the head") != std::string::npos);
}

TEST_CASE("parts: only a hard formula of a later part may be assumed") {
  Certificate certificate = certificate_for(addition(recursive_model(strict_order, "L(y,x)")));
  std::vector<Part>& parts = certificate.steps[0].parts;
  const auto assumes =
      std::ranges::find_if(parts, [](const Part& part) { return !part.assumed.empty(); });
  REQUIRE(assumes != parts.end());
  SUBCASE("its own") {
    assumes->assumed.push_back(assumes->factors[0]);
  }
  SUBCASE("an earlier one") {
    assumes->assumed.push_back(parts[0].factors[0]);
  }
  check_judgement(certificate, "step 0: expected assumed factors");
}

TEST_CASE("order: the formulas must be satisfiable at every size") {
  const std::string roles = "#hidden L\nL(person, person)\n";
  const std::string at_most_three = "!(L(x,y) ^ L(y,z) ^ L(z,u)).\n";
  CHECK(engine_answer(roles + strict_order + at_most_three) == Answer::no);
  check_judgement(
      [&] {
        Certificate certificate = certificate_for(addition(roles + strict_order));
        certificate.question.source.text += at_most_three;
        return certificate;
      }(),
      "step 0: expected universal hard formulas");
}

TEST_CASE("parentless: a weight may depend on the order, but not on a parent") {
  const std::string model = "#hidden L C\nA(person)\nC(person)\nL(person, person)\n" + strict_order;
  const std::string ranked = model + "1 C(x) ^ L(x,y)\n";
  const std::string tied = model + "1 C(x) ^ L(x,y) ^ A(y)\n";
  CHECK(judgement(certificate_for(addition(ranked))) == "valid");
  CHECK(engine_answer(tied) == Answer::no);
  CHECK(judgement_for(tied, ranked).find("no varied predicate") != std::string::npos);
}
