#include <doctest/doctest.h>

#include "support/cases.hpp"

using namespace support;

namespace {

std::string report(const std::string& model, std::vector<std::string> flags = {}) {
  return run_on("check", model, std::move(flags)).out;
}

nlohmann::json fields(const std::string& model) {
  return run_on("check", model, {"--json"}).json();
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int copy = 0; copy < times; ++copy) {
    all += text;
  }
  return all;
}

}  // namespace

TEST_CASE("the report of every case leads with the verdict and fits one screen" *
          doctest::test_suite("long")) {
  for (const std::string folder : {"tests/cases/core", "tests/cases/general"}) {
    for (const auto& file : files_in(folder, ".mln")) {
      const Result result = run(arguments_for("check", file));
      INFO(file.string(), ": ", result.out, result.err);
      CHECK(result.out.starts_with(result.status == 0 ? "No side effect: " : "Side effect: "));
      CHECK(std::count(result.out.begin(), result.out.end(), '\n') <= 24);
      CHECK((result.err.empty() || contains(result.err, "the child 'B' is in no formula")));
    }
  }
}

TEST_CASE("a dependent model's report has its cases and g") {
  const std::string text = report("0.2 (B <=> EXIST y A(y)) ^ x = x\n");
  CHECK(contains(text, "n1 >= 1: sigmoid(0.2*n0 + 0.2*n1)"));
  CHECK(contains(text, "g(n) = 1 + exp(0.2*n)"));
  CHECK(contains(report("B <=> FORALL x A(x).\n"), "B is and: 1 if k = 0, else 0"));
}

TEST_CASE("the child depends on its parents, on the size alone, or on nothing") {
  CHECK(fields("B <=> EXIST x A(x).\n")["depends_on_parents"] == true);
  CHECK(fields("A(person)\nB <=> EXIST>=3 x x = x.\n")["depends_on_size"] == true);
  CHECK(fields("A(person)\n1 B ^ x = x\n")["depends_on_size"] == true);
  CHECK(fields("A(person)\n1 B\n")["depends_on_size"] == false);
}

TEST_CASE("a counterexample has both exact values, and the harm grows") {
  const auto json = fields("log(2) B ^ A(x)\n");
  CHECK(json["counterexample"]["kind"] == "side-effect");
  CHECK(json["counterexample"]["values"][0]["exact"] == "3");
  CHECK(json["counterexample"]["values"][1]["exact"] == "2");
  // g = 1 + 2^n1, so at n = 10 the ratio is 1025/2 and the marginal (2^9 + 2 * 3^9) / (2^10 +
  // 3^10).
  CHECK(json["harm"][1]["ratio"] == "512.5");
  CHECK(json["harm"][1]["marginal"] == "0.663825679");
  CHECK(json["harm"][3]["n"] == 1000);
}

TEST_CASE("an impossible assignment is shown beside a possible one") {
  const auto found = fields("B <=> A(x).\n")["counterexample"];
  CHECK(found["kind"] == "impossible");
  CHECK(found["values"][0]["exact"] == "1");
  CHECK(found["values"][1]["exact"] == "0");
}

TEST_CASE("rounded weights are named only where exact ones would do") {
  CHECK(contains(report("1.098612 B ^ EXIST x A(x)\n-0.693147 EXIST x A(x)\n"),
                 "-0.693147 is probably -log(2)"));
  CHECK(contains(report("1.5 B ^ EXIST x A(x)\n-1.008266 EXIST x A(x)\n"),
                 "-1.008266 is probably log(2)-log(1+exp(1.5))"));
  CHECK(!contains(report("0.693147 B ^ A(x)\n"), "probably"));
  CHECK(!contains(report("B <=> EXIST x A(x).\n1e-40 A(x)\n"), "probably"));
}

TEST_CASE("a parameter's counterexample has values that fail, and --set can cure it") {
  const std::string model = "#param w\nlog(3) B ^ EXIST x A(x)\nw EXIST x A(x)\n";
  CHECK(fields(model)["counterexample"]["parameters"].contains("w"));
  CHECK(run_on("check", model, {"--set", "w=-log(2)"}).status == 0);
}

TEST_CASE("the report gives the order of the children, and the formulas to blame") {
  const auto json = fields("#child B C\n1 B ^ A(x)\nC <=> B ^ EXIST x A(x).\n");
  CHECK(json["order"] == nlohmann::json::parse(R"([["C"]])"));
  CHECK(json["counterexample"]["summed"] == nlohmann::json::parse(R"(["B"])"));
  CHECK(json["counterexample"]["formulas"][0]["line"] == 2);
}

TEST_CASE("formulas with no added predicate count unless they are split off") {
  const std::string model = "1 A(x) ^ A(y)\nB <=> EXIST x A(x).\n";
  CHECK(run_on("check", model).status == 1);
  CHECK(contains(report(model), "--split"));
  CHECK(run_on("check", model, {"--split"}).status == 0);
}

TEST_CASE("an undecided model names the formula and the sizes covered") {
  const Result result =
      run_on("check",
             "#hidden Less\nA(p)\nLess(p,p)\nB\n!Less(x,x).\nx = y v (Less(x,y) <=> !Less(y,x)).\n"
             "Less(x,y) ^ Less(y,z) => Less(x,z).\nEXIST x FORALL y !Less(y,x).\n"
             "B <=> EXIST x (A(x) ^ !(EXIST y Less(y,x))).\n",
             {"--json"});
  CHECK(result.status == 3);
  CHECK(contains(result.json()["reason"], "Less"));
  CHECK(result.json()["formula"]["line"] >= 5);
  CHECK(result.json()["sizes_covered"] >= 3);
}

TEST_CASE("several files give a line each and the highest status") {
  const Scratch scratch;
  const std::string good = scratch.file("good.mln", "B <=> EXIST x A(x).\n");
  const std::string broken = scratch.file("broken.mln", "A(x) => B.\n");
  CHECK(run({"check", good, broken}).status == 1);
  const Result result = run({"check", "--json", good, scratch.file("bad.mln", "1 (B"), broken});
  CHECK(result.status == 2);
  CHECK(std::count(result.out.begin(), result.out.end(), '\n') == 3);
}

TEST_CASE("a timeout ends in undecided, with the limit's name") {
  const Result result = run_on("check", "1 B ^ EXIST>=300 x (A(x) v C(x) ^ EXIST>=200 y !A(y))\n",
                               {"--json", "--timeout", "0"});
  CHECK(result.status == 3);
  CHECK(result.json()["limit"] == "timeout");
}

TEST_CASE("huge input gets an answer or a refusal" * doctest::test_suite("long")) {
  CHECK(run_on("check", "1 " + repeated("(", 200'000) + "B" + repeated(")", 200'000)).status == 2);
  CHECK(run_on("check", "1 B" + repeated(" ^ A(x)", 200'000)).status == 1);
  CHECK(run_on("check", "1e999999999 B ^ A(x)").status == 2);
  CHECK(run_on("check", repeated("exp(", 9) + "9" + repeated(")", 9) + " B ^ A(x)").status >= 1);
}

TEST_CASE("an operand may start with a minus") {
  CHECK(run({"classify", "-n1/n + 1"}).status == 0);
  CHECK(run({"classify", "--json", "--", "-n1/n + 1"}).json()["with_hidden"] == "exact");
  CHECK(run_on("check", "1 B\n", {"--timeout", "-1"}).status == 2);
}

TEST_CASE("many parents are decided however their clauses are spelled") {
  std::string clauses;
  std::string any = "false";
  std::string soft = "#child C\n";
  for (int parent = 0; parent < 16; ++parent) {
    const std::string atom = "A" + std::to_string(parent) + "(x)";
    clauses += atom + " => B.\n";
    any += " v (EXIST x " + atom + ")";
    soft += parent < 9 ? std::to_string(parent + 1) + " " + atom + " => C(x)\n" : "";
  }
  CHECK(fields(clauses + "B => " + any + ".\n")["verdict"] == "dependent");
  CHECK(fields(clauses)["smallest_size"] == 1);
  CHECK(fields(soft)["smallest_size"] == 1);
}

TEST_CASE("no output replaces an input, but for a repair") {
  const Scratch scratch;
  const std::string model = scratch.file("model.mln", "1 B ^ EXIST x A(x)\n");
  CHECK(run({"explain", model, "--output", model}).status == 2);
  CHECK(run({"marginal", model, "--query", "B", "--size", "1..3", "--plot", model}).status == 2);
  CHECK(run({"check", model}).status == 1);
  CHECK(run({"repair", model, "--output", model}).status == 0);
  CHECK(run({"check", model}).status == 0);
}

TEST_CASE("usage errors have status 2") {
  CHECK(run({}).status == 2);
  CHECK(run({"check"}).status == 2);
  CHECK(run({"check", "no-such-file.mln"}).status == 2);
  CHECK(run_on("check", "1 B\n", {"--set", "w"}).status == 2);
  CHECK(run_on("check", "1 B\n", {"--child", "C"}).status == 2);
  CHECK(run({"--version"}).status == 0);
}
