// Text that was pasted from elsewhere, slips of the keyboard, and flags.
#include <doctest/doctest.h>

#include "support/cases.hpp"
#include "support/program.hpp"

using namespace support;

namespace {

/// The messages on standard error, which must be the warnings among the JSON notes too.
std::vector<std::string> warnings_of(const Result& result) {
  const std::string mark = "warning: ";
  std::vector<std::string> messages;
  std::istringstream lines(result.err);
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, mark)) {
      messages.push_back(line.substr(line.find(mark) + mark.size()));
      CHECK_MESSAGE(contains(result.out, line), line, " is not in ", result.out);
    }
  }
  return messages;
}

}  // namespace

TEST_CASE("slips get a warning, on standard error and in the notes") {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {"#child Cancer\nSmokes(person)\nCancer(person)\n1.5 Smokes(x) => cancer(x)",
       {"the child 'Cancer' is in no formula", "'cancer' and 'Cancer' differ only in letter case"}},
      {"#child Alarm\nMotion(sensor)\nAlarm\nAlarm <=> EXIST s Motoin(s).",
       {"'Motoin' is not declared, and 'Motion' is declared but not used in this file"}},
      {"A(person)\nB <=> EXIST x (A(x) ^ C(x)).",
       {"'C' is not declared, though other predicates are"}},
      {"B <=> A(Anna) v A(ANNA).", {"'ANNA' and 'Anna' differ only in letter case"}},
      {"person = {Anna}\nA(person)\nB <=> A(anna).",
       {"'anna' and 'Anna' differ only in letter case"}},
      {"A(person)\nB <=> EXIST x A(x).", {}},
      {"G(person, grade!)\nB <=> EXIST x (A(x) ^ C(x) ^ G(x, High)).\ngrade = {High, Low}", {}},
      {"B <=> EXIST a (A(a) ^ a != A).", {}},
  };
  for (const auto& entry : cases) {
    INFO(entry.first);
    const Scratch scratch;
    const std::string path = scratch.file("m.mln", entry.first);
    CHECK(warnings_of(run({"check", "--json", path})) == entry.second);
    CHECK(warnings_of(run({"check", "--json", path, project_path("examples/or.mln")})) ==
          entry.second);
  }
}

TEST_CASE("slips in an addition, a net and a database get a warning") {
  const Scratch scratch;
  const std::string base = scratch.file("base.mln", "Motion(sensor)\n1 Motion(s)");
  const std::string net = scratch.file("n.pbn", "P(Smart(s)) = 1/2\nP(smart(s)) = 1/3");
  const std::string data = scratch.file("d.db", "Motion(Door)\nMotion(door)");
  const std::vector<std::pair<Result, std::string>> cases = {
      {run_on("check", "Alarm <=> EXIST s Motoin(s).", {"--json", "--base", base}),
       "'Motoin' is not declared, and 'Motion' is declared but not used in this file"},
      {run({"marginal", net, "--json", "--query", "Smart(s)", "--size", "1"}),
       "'smart' and 'Smart' differ only in letter case"},
      {run({"score", base, "--json", "--db", data}),
       "'door' and 'Door' differ only in letter case"},
  };
  for (const auto& entry : cases) {
    CHECK(warnings_of(entry.first) == std::vector{entry.second});
  }
}

TEST_CASE("the examples get no warning") {
  for (const auto& file : files_in("examples", ".mln")) {
    INFO(file.string());
    CHECK(!contains(run({"check", file, "--timeout", "0"}).err, "warning"));
  }
}

TEST_CASE("typeset text means the same in nets, databases, aggregators, flags and .expect files") {
  const Scratch scratch;
  const auto score = [&](const std::string& net, const std::string& data) {
    const Result result =
        run({"score", scratch.file("n.pbn", net), "--json", "--db", scratch.file("d.db", data)});
    CHECK(result.status == 0);
    return result.out;
  };
  CHECK(score("// c\u2028P(¬A(s))\u2009=\u00A01−1/4", "A(Zoé)\u2028A(\"Zoe\u0301\")\n¬A(Bob)") ==
        score("P(A(s)) = 1/4", "A(Zoé)\n!A(Bob)"));
  const auto encoding = [](const std::string& aggregator) {
    return run({"classify", "--json", aggregator}).json()["with_hidden"];
  };
  CHECK(encoding("1\u2009−\u20090.5^n1") == "exact");
  CHECK(run({"classify", "[n1>=1 ∧ n0>=1]"}).status == 0);
  CHECK(run({"classify", "[n1>=1]∧2∧3/2"}).status == 0);
  CHECK(run({"equiv", "--formulas", "¬(A ∧ B)", "¬A∨¬B"}).status == 0);
  CHECK(run_on("check", "#param w\n(w+1) Zoé ^ A(x)", {"--set", "w=−1", "--child", "Zoe\u0301"})
            .status == 0);
  const std::string entries = "// c\u2028different\u00A0formulas: t\u2028old ¬A\rnew\u2009A";
  CHECK(run({"expect", scratch.file("e.expect", entries)}).status == 0);
}

TEST_CASE("a repair keeps typeset text as it was written") {
  const std::string model = "// Zoe\u0301\u2028B ↔ EXIST x ¬A(x).\u2028−1\u2009B\n";
  const Result result = run_on("repair", model);
  CHECK(result.status == 0);
  CHECK(contains(result.out, model));
}

TEST_CASE("a wrong flag is named") {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"--outptu", "x"}, "unknown flag --outptu"},
      {{"--outptu=x"}, "unknown flag --outptu"},
      {{"-o", "x"}, "unknown flag -o"},
      {{"--timeout", ""}, "expected a number of seconds"},
      {{"--timeout=", "--json"}, "expected a number of seconds"},
      {{"--output", "--json"}, "its value is missing"},
      {{"--json=maybe"}, "--json"},
  };
  for (const auto& entry : cases) {
    const Result result = run_on("explain", "1 B", entry.first);
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, entry.second), result.err);
  }
}

TEST_CASE("a switch can be turned off, and an operand keeps its brackets") {
  CHECK(!run_on("check", "1 B", {"--json=false"}).out.starts_with('{'));
  CHECK(run_on("check", "1 B", {"--json=true"}).out.starts_with('{'));
  CHECK(run_on("check", "1 A(x)\n1 B", {"--split=false"}).status == 1);
  CHECK(run({"classify", "--json", "[n1>=1]*[n0>=1]"}).json()["aggregator"] == "[n1>=1]*[n0>=1]");
}

TEST_CASE("two outputs need two files") {
  const Scratch scratch;
  std::filesystem::create_symlink("out", scratch.path("link"));
  const Result result = run({"equiv", "--formulas", "A", "A", "--smt2", scratch.path("out"),
                             "--certificate", scratch.path("link")});
  CHECK(result.status == 2);
  CHECK(contains(result.err, "name the same file"));
  CHECK(!std::filesystem::exists(scratch.path("out")));
}

TEST_CASE("a missing or unknown command is named") {
  CHECK(contains(run({}).err, "a command is required"));
  const Result typo = run({"chek", "model.mln"});
  CHECK(typo.status == 2);
  CHECK(contains(typo.err, "unknown command chek"));
}

TEST_CASE("the tolerance that a report recommends passes") {
  for (const auto& [weight, sizes] : std::vector<std::pair<std::string, std::string>>{
           {"0.0005", "1"}, {"0.00005", "1..10"}, {"0.0000005", "1..100"}}) {
    const std::string model = "B\n" + weight + " A(x) ^ (B v !B)";
    CHECK(contains(run_on("check", model).out, "try --tolerance 0.001 --size " + sizes + ".\n"));
    CHECK(run_on("check", model, {"--tolerance", "0.001", "--size", sizes}).status == 0);
  }
}

TEST_CASE("a side effect past the sizes of the table gets no table of zeros") {
  CHECK_FALSE(contains(run_on("check", "1 B ^ EXIST>=2000 x A(x)").out, "distortion"));
  CHECK(contains(run_on("check", "1 B ^ EXIST>=20 x A(x)").out, "distortion"));
}

TEST_CASE("an undecided entry of expect ends with what to try") {
  const std::string entry = "dependent: or\n new B <=> EXIST x A(x).\n";
  CHECK(contains(run_on("expect", entry, {"--timeout", "0"}).out, "What to try:"));
  CHECK_FALSE(contains(run_on("expect", entry).out, "What to try:"));
}

TEST_CASE("a refused repair says what its reason is about") {
  CHECK(contains(run_on("repair", "1 B ^ A(x)").err, "as for the child's aggregator, it has"));
}

TEST_CASE("a short proof counts the unnamed individuals without a tautology") {
  const Result result =
      run_on("explain", "A(d)\n1 B <=> A(Al)\n1/size(d) B\n1/size(d) !B", {"--short"});
  CHECK(contains(result.out, "count the"));
  CHECK_FALSE(contains(result.out, "x = x"));
}

TEST_CASE("an undecided match is not sent back to compile") {
  const Result compiled = run_on("compile", "P(B) = xor of A(x)", {"--allow-order"});
  const Result result = run_on("check", compiled.out);
  CHECK(result.status == 3);
  CHECK(contains(result.out, "To ask about the side effect alone"));
  CHECK_FALSE(contains(result.out, "Write the child as a specification"));
}
