#include <doctest/doctest.h>

#include <map>

#include "formulas/reading/files.hpp"
#include "formulas/writing/smt2.hpp"
#include "oracle/families.hpp"
#include "properties/comparison.hpp"
#include "support/scratch.hpp"

using namespace aggcheck;

namespace {

/// The limit on z3 counts steps, so that the test ends the same way on every machine.
Answer z3_says(const PosedQuestion& posed) {
  const support::Scratch scratch;
  const std::string script = scratch.file("question.smt2", equivalence_as_smt2(posed.models[0]));
  const std::string command =
      "z3 rlimit=2000000 '" + script + "' >'" + scratch.path("answer") + "'";
  CHECK(std::system(command.c_str()) == 0);
  const std::map<std::string, Answer> meanings{
      {"unsat\n", Answer::yes}, {"sat\n", Answer::no}, {"unknown\n", Answer::undecided}};
  const std::string answer = read_file(scratch.path("answer"));
  REQUIRE_MESSAGE(meanings.contains(answer), "this test needs the package z3: ", answer);
  return meanings.at(answer);
}

}  // namespace

TEST_CASE("z3 agrees on random pairs of formulas") {
  std::map<Answer, int> agreed;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const oracle::Trial trial = oracle::two_formulas(seed);
    INFO("seed ", seed, "\n", oracle::describe(trial));
    const PosedQuestion posed = pose(properties::question_of(trial));
    Budget budget;
    const Answer ours = judge(posed, budget).outcome.holds;
    const Answer theirs = z3_says(posed);
    if (ours != Answer::undecided && theirs != Answer::undecided) {
      CHECK(ours == theirs);
      ++agreed[ours];
    }
  }
  CHECK(agreed[Answer::yes] >= 30);
  CHECK(agreed[Answer::no] >= 15);
}

TEST_CASE("the script keeps scopes and constants as the language has them") {
  const auto answer = [](const std::string& first, const std::string& second) {
    return z3_says(pose(
        {.kind = Question::Kind::formulas, .source = {"G", second}, .other = Source{"F", first}}));
  };
  CHECK(answer("A(x) ^ EXIST_OTHER y A(y)", "A(x) ^ EXIST>=2 y A(y)") == Answer::yes);
  CHECK(answer("A(Anna) ^ EXIST_OTHER y A(y)", "A(Anna)") == Answer::no);
  CHECK(answer("A(Anna) ^ A(Bob) => EXIST>=2 x A(x)", "true") == Answer::yes);
}
