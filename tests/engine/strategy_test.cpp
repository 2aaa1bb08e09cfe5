// Which rule decides which problem, and what is said when none does.
#include <doctest/doctest.h>

#include "engine/models.hpp"

namespace aggcheck::models {
namespace {

using Rule = Step::Rule;

Outcome outcome_of(const Question& asked, std::uint64_t steps = Budget::default_steps) {
  Budget budget(steps);
  return judge(pose(asked), budget).outcome;
}

Step proof_of(const std::string& text, Answer expected) {
  const Outcome outcome = outcome_of(question(text));
  REQUIRE(outcome.holds == expected);
  CHECK(outcome.smallest);
  return outcome.proof.value();
}

}  // namespace

TEST_CASE("children are summed out from the last to the first") {
  const Step proof = proof_of("#child B C\nB <=> EXIST x A(x).\n1 C <=> B", Answer::yes);
  CHECK(proof.rule == Rule::parts);
  CHECK(summation_order(proof) == std::vector<std::vector<std::string>>{{"C"}, {"B"}});
}

TEST_CASE("a sound child is removed before the one to blame") {
  const Step proof = proof_of("#child B C\n1 B ^ EXIST>=3 x A(x)\n1 C <=> B", Answer::no);
  CHECK(proof.rule == Rule::reduce);
  CHECK(summed_names(witness_of(proof).problem) == std::vector<std::string>{"B"});
  CHECK(counterexample_size(proof) == 3);
}

TEST_CASE("of independent parts, the one with the smallest counterexample is blamed") {
  const Step proof =
      proof_of("#child B C\n1 B ^ EXIST>=5 x P(x)\n1 C ^ EXIST>=2 x Q(x)", Answer::no);
  CHECK(proof.rule == Rule::isolate);
  CHECK(counterexample_size(proof) == 2);
}

TEST_CASE("a side effect is not blamed at a size at which another part allows no world") {
  const Step proof = proof_of("B\n1 B ^ EXIST>=2 x P(x)\nEXIST<=1 x (Q(x) v !Q(x)).", Answer::no);
  CHECK(counterexample_size(proof) == 2);
  CHECK(witness_of(proof).analysis->violation->fault == Fault::impossible);
}

TEST_CASE("a base on other predicates can rule out the sizes at which an addition fails") {
  Question asked = question("A(person)\nP(person)\nB\n1 B ^ EXIST>=3 x A(x)\nFORALL x P(x).\n");
  asked.split = true;
  CHECK(outcome_of(asked).holds == Answer::no);
  asked.source.text += "EXIST<=2 x P(x).";
  CHECK(outcome_of(asked).holds == Answer::yes);
}

TEST_CASE("an index proves a child for each individual, but not a recursive one") {
  const std::string head = "#child E\nE(x) <=> EXIST y (y != x ^ Friends(x,y) ^ ";
  CHECK(proof_of(head + "Smokes(y)).", Answer::yes).rule == Rule::index);
  const Step recursive = proof_of(head + "E(y)).", Answer::no);
  CHECK(counterexample_size(recursive) == 2);
  CHECK_FALSE(witness_of(recursive).closed.empty());
}

TEST_CASE("a variable of a leading FORALL serves as an index, wherever it stands") {
  const Step proof = proof_of(
      "#child Hard\nSmart(student)\nTakes(student, course)\nHard(course)\n"
      "FORALL s,c (Takes(s,c) ^ Smart(s) => Hard(c)).\n"
      "FORALL c (Hard(c) => EXIST s (Takes(s,c) ^ Smart(s))).",
      Answer::yes);
  CHECK(proof.rule == Rule::index);
}

TEST_CASE("an atom that has the index twice does not mislead the choice of the others") {
  CHECK(proof_of("#child B\nB(x) <=> R(x,x).\n1 B(y) ^ R(x,y)\n1 !B(y) ^ R(x,y)\n-1 R(x,y)",
                 Answer::yes)
            .rule == Rule::index);
  CHECK(proof_of("#child N\n1 N(x,x)\n1 !N(x,x)\n1 N(x,y) <=> FORALL z R(y,z)", Answer::yes).rule ==
        Rule::index);
}

TEST_CASE("both places of a summed relation are tried as its index") {
  const Step proof = proof_of(
      "#child N\n1 N(x,x)\n1 !N(x,x)\n1 N(x,y) <=> A(x)\n1 EXIST z N(z,y)\n1 !(EXIST z N(z,y))",
      Answer::yes);
  CHECK(proof.rule == Rule::index);
}

TEST_CASE("a FORALL without a relation is freed if another formula has one") {
  const Step proof = proof_of(
      "#child Hard\nTakes(student, course)\nHard(course)\nEasy(course)\n"
      "FORALL c (Hard(c) <=> !Easy(c)).\n1 Takes(s,c) ^ Hard(c) ^ Easy(c)",
      Answer::yes);
  CHECK(proof.rule == Rule::index);
}

TEST_CASE("a counterexample may need two members of the index") {
  // With one course, the two formulas cancel.
  const Step proof = proof_of(
      "#child Hard\nTakes(student, course)\nHard(course)\nP\nHard(c) <=> EXIST s Takes(s,c).\n"
      "1 P ^ (Hard(c) v !Hard(c))\n-1 P",
      Answer::no);
  CHECK(counterexample_size(proof) == 3);
}

TEST_CASE("sizes without a counterexample are never a proof") {
  // A only flips some atoms of a transitive relation, so g is constant, but no rule shows it.
  const Outcome outcome =
      outcome_of(question("#child R\nA(person)\nR(person, person)\n"
                          "(R(x,y) <=> A(x)) ^ (R(y,z) <=> A(y)) => (R(x,z) <=> A(x))."),
                 1'000'000);
  CHECK(outcome.holds == Answer::undecided);
  CHECK(outcome.obstacle.reason.starts_with("'R' relates two individuals"));
  CHECK(outcome.obstacle.covered >= 2);
}

TEST_CASE("attempts that use up their steps leave some for the search") {
  // The sum over N is too large with the base and without it, but two people show the fault.
  Question asked = question(
      "#hidden N\nB\nP(person)\nEXIST x P(x).\n1 N(x) ^ P(x)\n1 B ^ (EXIST>=3 x (N(x) ^ Q(x))) ^ "
      "(EXIST>=3 x (N(x) v R(x))) ^ (EXIST>=3 x (N(x) <=> S(x)))");
  asked.split = true;
  const Outcome outcome = outcome_of(asked);
  REQUIRE(outcome.holds == Answer::no);
  CHECK(counterexample_size(outcome.proof.value()) == 2);
}

TEST_CASE("a budget that runs out is named") {
  const Outcome outcome = outcome_of(question("B <=> EXIST x A(x)."), 10);
  CHECK(outcome.holds == Answer::undecided);
  CHECK(outcome.obstacle.limit == "steps");
}

}  // namespace aggcheck::models
