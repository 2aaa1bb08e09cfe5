#include <doctest/doctest.h>

#include "support/program.hpp"

using namespace support;

namespace {

/// The text that `repair` appends, once it is confirmed to be dependent with the same conditional.
std::string appended(const std::string& model) {
  const Scratch scratch;
  const std::string before = scratch.file("before.mln", model);
  const Result result = run({"repair", before});
  INFO(model, result.out, result.err);
  REQUIRE(result.status == 0);
  REQUIRE(result.out.starts_with(model));
  const std::string after = scratch.file("after.mln", result.out);
  CHECK(run({"check", before}).status == 1);
  CHECK(run({"check", after}).status == 0);
  CHECK(run({"equiv", "--conditional", before, after}).status == 0);
  const std::string rest = result.out.substr(model.size());
  return rest.substr(rest.find('\n', rest.rfind("//")) + 1);
}

std::ptrdiff_t lines_added(const std::string& model) {
  const std::string text = appended(model);
  return std::count(text.begin(), text.end(), '\n');
}

}  // namespace

TEST_CASE("one formula compensates a weighted implication") {
  CHECK(lines_added("// kept\n#child Cancer\n1.5 Smokes(x) => Cancer(x)\n") == 1);
  CHECK(lines_added("#child C\n1 A(x) ^ D(x) => C(x)\n") == 1);
  CHECK(lines_added("#param w\nw B ^ EXIST x A(x)\n") == 1);
  CHECK(lines_added("A(x) => B.\n") == 1);
}

TEST_CASE("thresholds, pairs, constants and growing weights are compensated") {
  CHECK(lines_added("1 B ^ A(x) ^ EXIST<=3 y A(y)\n") == 3);
  CHECK(lines_added("B <=> EXIST x A(x).\n0.5 A(x) ^ A(y)\n") == 1);
  CHECK(lines_added("#distinct\nB <=> EXIST x A(x).\n0.5 A(x) ^ A(y)\n") == 1);
  CHECK(lines_added("1 B ^ A(Anna) ^ EXIST x !A(x)\n") >= 1);
  CHECK(lines_added("0.2 (B <=> EXIST y A(y)) ^ x = x\n1 EXIST>=2 x A(x)\n") >= 1);
  CHECK(lines_added("#child Y\nlog(2) X1 ^ Y\nlog(2) X2 ^ Y\n") >= 2);
}

TEST_CASE("indexed, hidden and several children are compensated") {
  const std::string courses = "#child Hard\nSmart(student)\nTakes(student,course)\nHard(course)\n";
  CHECK(lines_added(courses + "1.2 Hard(c) ^ EXIST s (Takes(s,c) ^ Smart(s))\n") == 1);
  CHECK(lines_added("#child E\n1 E(x) ^ EXIST y (F(x,y) ^ S(y))\n") >= 1);
  CHECK(lines_added("#child H\n2 F(x,y) => H(x,y)\n") >= 1);
  CHECK(lines_added("#hidden N\nN(x) => A(x).\n0.8 A(x) ^ N(x)\nB <=> EXIST x N(x).\n") == 1);
  CHECK(lines_added("#child B C\n1 A(x) => C(x)\n1 B ^ EXIST x D(x)\n") == 2);
}

TEST_CASE("under --split the compensating formulas stay out of the base") {
  const std::string model = "#child C\n1 A(x) ^ A(y)\n1.5 A(x) => C(x)\n";
  const Result result = run_on("repair", model, {"--split"});
  CHECK(run_on("check", result.out, {"--split"}).status == 0);
}

TEST_CASE("where no formulas compensate, the options are named and work") {
  const std::string alarm = "log(2) Alarm ^ Motion(s)\n";
  const Result refused = run_on("repair", alarm);
  CHECK(refused.status == 1);
  CHECK(contains(refused.err, "--epsilon"));
  const Result close = run_on("repair", alarm, {"--epsilon", "0.001"});
  CHECK(contains(close.out, "Motion("));
  CHECK(run_on("check", close.out).status == 0);
  CHECK(run_on("repair", "#child H\nT(s,c)\nH(c)\n1 T(x,y) => H(y)\n").status == 1);
}

TEST_CASE("a new encoding keeps a split base, and drops hidden predicates that it does not need") {
  const Result split = run_on("repair", "1 B ^ A(x)\n0.5 A(x)\n", {"--split", "--epsilon", "0.1"});
  CHECK(contains(split.out, "0.5 A(x)"));
  CHECK(run_on("check", split.out, {"--split"}).status == 0);
  const Result hidden = run_on("repair", "#hidden N\nB <=> N.\n1 N ^ A(x)\n", {"--epsilon", "0.1"});
  CHECK(run_on("check", hidden.out).status == 0);
  // Deleting the last line repairs this one, so the answer must not be "no".
  CHECK(run_on("repair", "#hidden N\nB <=> EXIST x A(x).\n1 N(x) ^ A(y)\n").status != 1);
}

TEST_CASE("a repair under --set holds for all values where it can") {
  const Result result =
      run_on("repair", "#param w\n#child C\nw A(x) => C(x)\n", {"--set", "w=0.4"});
  CHECK(run_on("check", result.out).status == 0);
}

TEST_CASE("a dependent model comes back unchanged") {
  const std::string model = "// OR\nB <=> EXIST x A(x).\n";
  CHECK(run_on("repair", model).out == model);
}

TEST_CASE("worlds that the base rules out need no compensation") {
  for (const std::string model :
       {"#child B\n1 B ^ A(x)\nEXIST<=2 x A(x).\n",
        "#child B\n1 B ^ A(x) ^ D(x)\n!A(x) v !D(x).\n1 B ^ EXIST x A(x)\n",
        "#child B\nA(person?)\n1 B ^ A(x)\n",
        "#child H\nT(student?,course)\nH(course)\n1 H(c) ^ T(s,c)\n"}) {
    const Result result = run_on("repair", model, {"--split", "--dialect", "native"});
    INFO(model, result.err);
    CHECK(result.out.starts_with(model));
    CHECK(run_on("check", result.out, {"--split", "--dialect", "native"}).status == 0);
  }
  CHECK(run_on("repair", "#child B\n1 B ^ A(x)\nEXIST x A(x).\n", {"--split"}).status == 1);
}

TEST_CASE("a compensating formula shows the domain of a variable that it only counts") {
  CHECK(lines_added("#child C\nA(p)\nE(q)\nC(p)\n1 C(x) ^ A(x) ^ (EXIST>=2 c E(c) v !E(c))\n") >=
        1);
}

TEST_CASE("a repair says where it chose the probability itself") {
  CHECK(contains(run_on("repair", "B <=> A(x).\n").out, "arbitrary choice"));
  CHECK(!contains(run_on("repair", "1 B ^ A(x)\n", {"--epsilon", "0.1"}).out, "arbitrary"));
  CHECK(contains(run_on("repair", "#child C\nA(x) ^ C(x).\n").err, "undefined there"));
}

TEST_CASE("a repair may replace its file, but no other input") {
  const Scratch scratch;
  const std::string base = scratch.file("base.mln", "A(person)\n1 A(x)\n");
  const std::string inner = scratch.file("inner.mln", "1 C(x) ^ A(x)\n");
  const std::string model = scratch.file("model.mln", "#child C\n#include \"inner.mln\"\n");
  CHECK(run({"repair", model, "--base", base, "--output", base}).status == 2);
  CHECK(run({"repair", model, "--output", inner}).status == 2);
  const Scratch elsewhere;
  const std::string moved = elsewhere.path("repaired.mln");
  CHECK(run({"repair", model, "--output", moved}).status == 0);
  CHECK(run({"check", moved}).status == 0);
  CHECK(run({"repair", model, "--output", model}).status == 0);
  CHECK(run({"check", model}).status == 0);
}

TEST_CASE("a repair states the roles that were in force, and keeps the conditional") {
  struct Case {
    std::string model;
    std::vector<std::string> flags;
    /// P(B = 1) for one false and two true parents, as `eval` writes it; empty if B has other
    /// parents.
    std::string probability;
  };
  const std::string unlinked = "A(person)\nB\nlog(2) N ^ A(x)\n";
  const std::string noisy = "B <=> EXIST x (A(x) ^ M(x)).\n";
  const std::vector<Case> cases{
      {"#hidden N\n" + unlinked + noisy, {"--hidden", "N,M", "--allow-hidden"}, "0.75"},
      {"#child B\n#hidden N\n" + unlinked, {}, "0.5"},
      {"#hidden N M K\n" + unlinked + "B <=> (EXIST x (A(x) ^ K(x))) ^ (EXIST x (A(x) ^ M(x))).\n",
       {},
       "0.5625"},
      {"#child B\nB <=> EXIST x A(x).\n1 C ^ EXIST x A(x)\n", {"--child", "B,C"}, ""},
      {"#child C /* a\ncomment */\n1 B ^ C ^ EXIST x A(x)\n", {"--child", "B"}, ""},
      {"#param w\nw B ^ A(x)\n(1-w) !B ^ A(x)\n", {"--set", "w=0.5"}, "0.5"},
      {"log(2) B ^ A(x)\nA(x).\n", {}, "0.888"},
      {"#child C\n1 C(x) ^ A(x)\nEXIST x A(x).\n", {}, ""},
      {"A(person)\nD(course)\n1 A(x) ^ B\n1 A(x) ^ !B\n"
       "1 B ^ (A(x) v !A(x)) ^ EXIST>=2 c (D(c) v !D(c))\n",
       {},
       ""},
  };
  for (const Case& own : cases) {
    const Result result = run_on("repair", own.model, own.flags);
    INFO(own.model, result.out, result.err);
    CHECK(result.status == 0);
    CHECK(run_on("check", result.out).status == 0);
    if (!own.probability.empty()) {
      CHECK(contains(run_on("eval", result.out, {"--counts", "1,2"}).out, own.probability));
    }
  }
}

TEST_CASE("there is no repair only where a theorem says so") {
  CHECK(run_on("repair", "1 B ^ A(x) ^ D(x)\n").status == 1);
  CHECK(run_on("repair", "1 B ^ A(x) ^ D(x)\n", {"--epsilon", "0.1"}).status == 3);
  CHECK(run_on("repair", "1 B ^ A(x)\n", {"--allow-hidden"}).status == 3);
  CHECK(run_on("repair", "#hidden N\nB <=> N.\n1 N ^ A(x)\n").status == 3);
}

TEST_CASE("a repair that cancels formulas over the parents says so") {
  const std::string model = "#child C\n-2 A(x)\n1 A(x) ^ C(x)\n";
  const Result result = run_on("repair", model, {"--json"});
  CHECK(contains(result.err, "--split"));
  CHECK(contains(result.json()["notes"].at(0), "1 formula"));
  CHECK(contains(result.json()["model"], "--split"));
  CHECK(contains(run_on("repair", model, {"--to", "forclift"}).out, "--split"));
  CHECK(run_on("repair", model, {"--json", "--split"}).json()["notes"].empty());
}

TEST_CASE("a translation is read back under the names that the dialect can take") {
  const Result result = run_on("repair", "R <=> EXIST x P(x).\n", {"--to", "pracmln"});
  CHECK(result.status == 0);
  CHECK(contains(result.out, "R_(It)"));
}

TEST_CASE("Alchemy can weigh the formulas that a repair adds") {
  const std::string model = "-0.5 Smokes(x)\n1.1 Friends(x,y) ^ Smokes(x) => Smokes(y)\n";
  CHECK(run_on("repair", model, {"--child", "Friends", "--to", "alchemy"}).status == 0);
  CHECK(run_on("repair", model, {"--child", "Friends", "--to", "alchemy", "--split"}).status == 0);
}

TEST_CASE("a repair for another tool has names and a grammar that the tool takes") {
  struct Case {
    std::string model, dialect, part;
  };
  const std::vector<Case> cases = {
      {"#child c\nd = {anna}\ns(d)\nc(d)\n1.5 s(?x) => c(?x)\n", "pracmln", "s(?x) => c(?x)"},
      {"#dialect pracmln\n#child c\n1.5 s(x) => c(x)\n", "pracmln", "s(x) => c(x)"},
      {"#child P\nR(Person)\nP(Person)\n1.5 R(x) => P(x)\n", "pracmln", "R_(?x) => P_(?x)"},
      {"B <=> (EXIST x a-b(x)) ^ (EXIST x C(x)).\n", "wfomc", "a_b(X) -> Aux1."},
  };
  for (const Case& one : cases) {
    const Scratch scratch;
    const Result result = run({"repair", scratch.file("in.mln", one.model), "--to", one.dialect});
    INFO(one.model, result.out, result.err);
    REQUIRE(result.status == 0);
    CHECK(contains(result.out, one.part));
    CHECK(run({"check", scratch.file("out.mln", result.out)}).status == 0);
  }
}

TEST_CASE("repair names an index after its population") {
  const Result result = run_on("repair", "#child H\nT(student, course)\n1 H(c) ^ EXIST s T(s,c)\n");
  CHECK_MESSAGE(contains(result.out, "T(u, c)"), result.out);
}
