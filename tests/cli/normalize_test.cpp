#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/verdicts/deciding/verdict.hpp"
#include "support/cases.hpp"

namespace {

using namespace aggcheck;
using support::contains;

std::string converted(const std::string& model, std::vector<std::string> flags = {}) {
  const support::Result result = support::run_on("normalize", model, std::move(flags));
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return result.out;
}

std::string statements_of(const std::string& model) {
  return model.substr(model.find("\n\n") + 2);
}

Answer same_distribution(const std::string& left, const std::string& right) {
  Budget budget;
  const PosedQuestion posed = pose({.kind = Question::Kind::distribution,
                                    .source = {.name = "left", .text = left},
                                    .other = Source{.name = "right", .text = right}});
  return judge(posed, budget).outcome.holds;
}

void check_both_ways(const std::string& model) {
  const std::string distinct = converted(model);
  const std::string ordinary = converted(distinct, {"--to-mln"});
  CAPTURE(distinct);
  CAPTURE(ordinary);
  CHECK(distinct.starts_with("#distinct\n"));
  CHECK_FALSE(contains(statements_of(distinct), " = "));
  CHECK_FALSE(contains(statements_of(distinct), "!="));
  CHECK_FALSE(contains(ordinary, "#distinct"));
  CHECK_FALSE(contains(ordinary, "_OTHER"));
  CHECK(same_distribution(model, distinct) == Answer::yes);
  CHECK(same_distribution(model, ordinary) == Answer::yes);
}

}  // namespace

TEST_CASE("normalize keeps the distribution of every core case, both ways") {
  for (const auto& file : support::files_in("tests/cases/core", ".mln")) {
    CAPTURE(file);
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    check_both_ways(text.str());
  }
}

TEST_CASE("normalize keeps constants, populations, functions and parameters") {
  check_both_ways("A(person)\nB\n1.5 A(x) ^ A(Anna) => EXIST y (y != x ^ !A(y))\n");
  check_both_ways(
      "A(person)\nC(city)\n#param w in (0,1)\nlog(w) A(x) ^ EXIST>=2 c C(c) v !C(c)\n2 C(c)\n");
  check_both_ways("grade = {High, Low}\nG(student, grade!)\n1 G(s, High) ^ G(t, g)\n");
  check_both_ways("A(person)\nB\n1 B ^ EXIST x (x != Anna ^ x != Bob)\n");
}

TEST_CASE("normalize splits by partition, and merges the copies") {
  CHECK(statements_of(converted("A(person)\n1.5 A(x) ^ A(y) ^ A(z)\n")) ==
        "1.5 A(x)\n4.5 A(x) ^ A(y)\n1.5 A(x) ^ A(y) ^ A(z)\n");
}

TEST_CASE("what simplifies away is kept in a tautology") {
  CHECK(statements_of(converted("A(person)\nB\n2 B ^ x = x\n")) == "2 B ^ (A(x) v !A(x))\n");
  CHECK(statements_of(converted("B\n2 B ^ x = x\n")) == "2 B ^ x = x\n");
  CHECK(statements_of(converted("A(person)\n2 A(Anna) ^ !A(Anna)\n")) == "A(Anna) v !A(Anna).\n");
  CHECK(statements_of(converted("R(dog, cat)\nB\n2 B ^ (R(d, Tom) v !R(d, Tom))\n")) ==
        "2 B ^ (FORALL_OTHER any1 (R(any1, Tom) v !R(any1, Tom)))"
        " ^ (FORALL_OTHER any2 (R(d, any2) v !R(d, any2)))\n");
}

TEST_CASE("normalize takes --set, --json and --output") {
  const std::string model = "#param w\nA(person)\nw A(x)\n";
  const std::string expected = "#distinct\nA(person)\n\n3 A(x)\n";
  CHECK(support::run_on("normalize", model, {"--set", "w=3", "--json"}).json()["model"] ==
        expected);
  const support::Scratch scratch;
  CHECK(converted(model, {"--set", "w=3", "--output", scratch.path("out.mln")}).empty());
  CHECK(support::run({"normalize", scratch.path("out.mln")}).out == expected);
}

TEST_CASE("normalize refuses a tree that is too large to print") {
  std::string model = "A(person)\nB\n";
  std::string brackets;
  for (int depth = 0; depth < 12; ++depth) {
    model += fmt::format("EXIST x{0} (A(x{0}) <=> (", depth);
    model += depth > 0 ? fmt::format("x{} = x{} v ", depth, depth - 1) : "";
    brackets += "))";
  }
  const support::Result result = support::run_on("normalize", model + "B" + brackets + ".\n");
  CHECK(result.status == 3);
  CHECK(contains(result.err, "printed size"));
  CHECK(result.out.empty());
}
