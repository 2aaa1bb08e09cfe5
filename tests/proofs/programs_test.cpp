// `--certificate` and aggcheck-verify, as a user runs them.
#include <fmt/format.h>
#include <sys/wait.h>

#include "formulas/reading/files.hpp"
#include "proving.hpp"
#include "support/cases.hpp"

using namespace support;
using aggcheck::read_file;

namespace {

const std::string or_model = "B <=> EXIST x A(x).\n";

/// Runs the checker's program, with arguments as a shell takes them.
Result verify(const std::string& arguments) {
  const Scratch scratch;
  const int status = std::system(fmt::format("'{}' {} >'{}' 2>'{}'",
                                             support::build_path("aggcheck-verify").string(),
                                             arguments, scratch.path("out"), scratch.path("err"))
                                     .c_str());
  return {WEXITSTATUS(status), read_file(scratch.path("out")), read_file(scratch.path("err"))};
}

}  // namespace

TEST_CASE("every case has a certificate of the verdict that is reported") {
  for (const std::string folder :
       {"tests/cases/core", "tests/cases/general", "tests/cases/orders", "tests/cases/specs"}) {
    for (const auto& file : files_in(folder, ".mln")) {
      const Scratch scratch;
      auto arguments = arguments_for("check", file);
      arguments.insert(arguments.end(), {"--json", "--certificate", scratch.path("proof.json")});
      const nlohmann::json report = run(arguments).json();
      INFO(file.string());
      if (report["verdict"] == "undecided") {
        CHECK(!std::filesystem::exists(scratch.path("proof.json")));
        continue;
      }
      const std::string text = read_file(scratch.path("proof.json"));
      const nlohmann::json certificate = nlohmann::json::parse(text);
      CHECK(proving::judgement(text) == "valid");
      CHECK(certificate["source"] == read_file(file));
      CHECK(certificate["claim"]["verdict"] == report["verdict"]);
      const nlohmann::json absent = "absent";
      CHECK(certificate["claim"].value("saturation", absent) == report.value("saturation", absent));
    }
  }
}

TEST_CASE("equiv writes a certificate for each kind of comparison") {
  const Scratch scratch;
  const std::string before = scratch.file("old.mln", "1 A(x) ^ B\n");
  const std::string after = scratch.file("new.mln", "1 A(x) ^ B\n2 A(x)\n");
  const auto claim = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--certificate", "-"});
    const Result result = run(arguments);
    CHECK(proving::judgement(result.out) == "valid");
    return result.json()["claim"]["verdict"];
  };
  CHECK(claim({"equiv", before, after}) == "different");
  CHECK(claim({"equiv", before, after, "--conditional"}) == "equivalent");
  CHECK(claim({"equiv", "--formulas", "A(x) => B", "B v !A(x)"}) == "equivalent");
}

TEST_CASE("a certificate never costs the user a file") {
  const Scratch scratch;
  const std::string model = scratch.file("model.mln", "#include \"or.mln\"\n");
  const std::string included = scratch.file("or.mln", or_model);
  const std::string base = scratch.file("base.mln", "1 A(x)\n");
  std::filesystem::create_symlink(model, scratch.path("link"));
  for (const std::string& input : {model, included, base, scratch.path("link")}) {
    const std::string text = read_file(input);
    const Result result = run({"check", model, "--base", base, "--certificate", input});
    CHECK(result.status == 2);
    CHECK(contains(result.err, "the output would replace this input"));
    CHECK(read_file(input) == text);
  }
  const std::string old = scratch.file("old.json", "old");
  CHECK(run({"check", model, included, "--certificate", old}).status == 2);
  CHECK(run({"equiv", "--formulas", "B", "B", "--certificate", old, "--smt2"}).status == 2);
  CHECK(run_on("check", "B <=>", {"--certificate", old}).status == 2);
  const Result undecided =
      run_on("check", "#child B\nlog(1+exp(-1e9))-exp(-1e9) B ^ A", {"--certificate", old});
  CHECK(undecided.status == 3);
  CHECK(contains(undecided.err, "none was written"));
  CHECK(read_file(old) == "old");
  CHECK(run({"check", model, "--certificate", scratch.path("no/folder.json")}).status == 2);
}

TEST_CASE("aggcheck-verify reports each outcome with its status") {
  const Scratch scratch;
  std::string text = proving::text_for(proving::addition(or_model));
  const std::string proof = scratch.file("proof.json", text);
  const Result valid = verify("- <" + proof);
  CHECK(valid.status == 0);
  CHECK(valid.out ==
        "valid: dependent, least saturation 1\n  question: dependence of model.mln\n"
        "  dialect:  native\n  children: B\n  domains:  individual of any size from 1\n"
        "  checked:  3 steps\n");
  CHECK(verify(proof + " --json").out ==
        R"({"schema":1,"valid":true,"result":"valid","verdict":"dependent",)"
        R"("question":"dependence","name":"model.mln","dialect":"native","children":["B"],)"
        R"("hidden":[],"split":false,"settings":{},"parameters":[],"fixed":{},)"
        R"("saturation":1,"empty":false,"steps":3})"
        "\n");
  CHECK(verify("--dot " + proof).out.starts_with("digraph G {\n0[label=\"0: cells\"];"));

  const std::string forged = scratch.file("forged.json", text.replace(text.find("<=>"), 3, "=>"));
  const Result invalid = verify(forged);
  CHECK(invalid.status == 1);
  CHECK(invalid.out ==
        "invalid: step 0 (cells)\n  expected: U > 0 on {x0 = 0, x2 >= 1}\n  found:    zero\n"
        "So the certificate proves nothing, either way.\n"
        "What to try:\n  Write it anew with aggcheck's --certificate, and do not edit it.\n");
  CHECK(verify("--json " + forged).json()["step"] == 0);
  CHECK(verify("--dot " + forged).out.empty());

  const Result malformed = verify("--json " + scratch.file("model.mln", or_model));
  CHECK(malformed.status == 2);
  CHECK(malformed.json()["result"] == "unreadable");
  CHECK(contains(malformed.err, "model.mln: error: not a certificate: it is not JSON"));
  CHECK(verify(scratch.path("missing.json")).status == 2);
}

TEST_CASE("aggcheck-verify says all that narrows the claim, in text, JSON and DOT") {
  const Scratch scratch;
  const std::string proof = scratch.path("proof.json");
  const std::string model =
      scratch.file("model.mln", "#param w\n#param v\nd = {X, Y}\nA(d)\nw B ^ A(x)\nv B\n");
  const std::string base = scratch.file("base.mln", "A(d)\nlogx(2) A(x)\n");
  REQUIRE(
      run({"check", model, "--base", base, "--set", "w=0", "--fixed", "d", "--certificate", proof})
          .status == 0);
  for (const std::string& report : {verify(proof).out, verify("--dot " + proof).out}) {
    for (const char* part : {"dependent at w=0", "native against pracmln", "d fixed to {X, Y}",
                             "all values of v in range"}) {
      INFO(report, part);
      CHECK(contains(report, part));
    }
  }
  const nlohmann::json report = verify("--json " + proof).json();
  CHECK(report["settings"] == nlohmann::json{{"w", "0"}});
  CHECK(report["fixed"] == nlohmann::json{{"d", {"X", "Y"}}});
  CHECK(report["other"]["dialect"] == "pracmln");
}

TEST_CASE("aggcheck-verify says when a claim is about no world") {
  const std::vector<std::pair<std::string, bool>> bases{
      {"A(x).\n!A(x).", true},
      {"R(x,y).\n!R(y,x).", true},
      {"EXIST>=50 x A(x).", false},
      {"R(x,y) => R(y,x).\nEXIST y (R(x,y) ^ x != y).", false}};
  for (const auto& base : bases) {
    const Scratch scratch;
    const std::string proof = scratch.path("proof.json");
    REQUIRE(run_on("check", or_model + base.first, {"--split", "--certificate", proof}).status ==
            0);
    CHECK(verify("--json " + proof).json()["empty"] == base.second);
    CHECK(contains(verify(proof).out, "but the claim is empty") == base.second);
  }
}

TEST_CASE("aggcheck-verify gives up at the timeout") {
  const Scratch scratch;
  const std::string text =
      proving::text_for(proving::addition("B <=> EXIST>=500 x x = x.\n0 A(x)"));
  const Result result = verify("--json --timeout 0 " + scratch.file("proof.json", text));
  CHECK(result.status == 3);
  CHECK(result.json()["limit"] == "timeout");
}

TEST_CASE("aggcheck-verify explains its usage") {
  CHECK(contains(verify("--help").out, "Usage: aggcheck-verify"));
  CHECK(verify("--version").out.starts_with("aggcheck-verify "));
  for (const char* arguments : {"", "a b", "--unknown a", "--timeout soon a", "a --timeout"}) {
    const Result result = verify(arguments);
    CHECK(result.status == 2);
    CHECK(contains(result.err, "--help"));
  }
}

// Each of these was valid under a reading that its dialect's tool does not share.
TEST_CASE("a certificate that rests on a wrong reading opens, and is rejected") {
  const auto files = files_in("tests/proofs/misread", ".json");
  REQUIRE(!files.empty());
  for (const auto& file : files) {
    INFO(file.string());
    CHECK(verify(fmt::format("'{}'", file.string())).status == 1);
  }
}
