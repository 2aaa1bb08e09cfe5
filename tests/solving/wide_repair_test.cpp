// Repairs of models with too many children to sum out at once.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/aggregators/synthesis/cancelling.hpp"
#include "formulas/questions/question.hpp"
#include "support/program.hpp"

using namespace support;

namespace {

/// The pattern once for each child, with {0} for its number and {1} for the number before.
std::string for_each_child(int count, const std::string& pattern) {
  std::string text;
  for (int child = 1; child <= count; ++child) {
    text += fmt::format(fmt::runtime("#child F{0}\n" + pattern), child, child - 1);
  }
  return text;
}

/// With `compare`, the conditional distributions are compared by another way than the repair's own.
void require_repair(const std::string& model, bool compare, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  const Result result = run_on("repair", model, flags);
  INFO(model, result.out, result.err);
  REQUIRE(result.status == 0);
  CHECK(result.out.starts_with(model));
  CHECK(run_on("check", result.out, std::move(flags)).status == 0);
  if (compare) {
    CHECK(run({"equiv", "--conditional", scratch.file("before.mln", model),
               scratch.file("after.mln", result.out)})
              .status == 0);
  }
}

bool ratio_cancels(const std::string& before, const std::string& after) {
  using namespace aggcheck;
  const std::string head = "#child B C\nA(person)\nC(person)\nB\n";
  Budget budget;
  const PosedQuestion ratio = pose({.kind = Question::Kind::conditional,
                                    .source = {.text = head + after},
                                    .other = Source{.text = head + before}});
  return aggregators::varied_atoms_cancel(ratio.problem, budget);
}

}  // namespace

TEST_CASE("the children of a naive Bayes model are repaired one by one") {
  const std::string words = "0.{0}1 F{0}(x) ^ C(x)\n-0.2 F{0}(x) ^ !C(x)\n";
  require_repair(for_each_child(12, words), false);
  require_repair(for_each_child(5, words) + "0.5 C(x)\n", true);
  require_repair(for_each_child(5, words) + "0.5 C(x)\n", false, {"--split"});
  require_repair(for_each_child(5, "0.{0} F{0} ^ EXIST>={0} x A(x)\n"), true);
  require_repair(
      "T(student,course)\n" + for_each_child(5, "F{0}(course)\n0.{0} F{0}(c) ^ EXIST s T(s,c)\n"),
      false);
}

TEST_CASE("the side effect of a child is passed on to the children that it is built on") {
  const std::string chain =
      "log(0.7) F{1}(x) ^ F{0}(x)\nlog(0.3) F{1}(x) ^ !F{0}(x)\n"
      "log(0.2) !F{1}(x) ^ F{0}(x)\nlog(0.8) !F{1}(x) ^ !F{0}(x)\n";
  require_repair(for_each_child(5, chain) + "log(1.01) F4(x) ^ F5(x)\n", true);
  require_repair(for_each_child(14, chain) + "log(1.01) F12(x) ^ F13(x)\n", false);
}

TEST_CASE("a ratio cancels only if the children have no part in it") {
  CHECK(ratio_cancels("1 B\n", "1 B\n2 A(x) ^ C(x)\n2 A(x) ^ !C(x)\n"));
  CHECK(ratio_cancels("1 B\n", "2 B ^ EXIST x C(x)\n2 B ^ !(EXIST x C(x))\n-1 B\n"));
  CHECK_FALSE(ratio_cancels("1 B\n", "1 B\n2 A(x) ^ C(x)\n3 A(x) ^ !C(x)\n"));
  CHECK_FALSE(ratio_cancels("1 B\n", "1 B\n2 A(x) ^ C(x)\n2 A(x) ^ !C(y)\n"));
  CHECK_FALSE(ratio_cancels("1 B\n", "1 B ^ C(x)\n1 B ^ !C(x)\n"));
  CHECK_FALSE(ratio_cancels("1 B\n", "1 B\nC(x).\n"));
}

TEST_CASE("a repair whose weights would double with each child is given up") {
  const Result result =
      run_on("repair", for_each_child(16, "0.{0}13 F{0} ^ F{1}\n-0.7{0}{0}1 F{0} ^ !F{1}\n"));
  CHECK(result.status == 3);
  CHECK_MESSAGE(contains(result.err + result.out, "too long to write"), result.out, result.err);
}
