// Relations, and models that are too wide for one run of the pipeline.
#include <fmt/format.h>

#include <algorithm>

#include "engine/verdicts/deciding/counterexample.hpp"
#include "engine/verdicts/describing/description.hpp"
#include "proofs/proving.hpp"
#include "reports/documents/explanation.hpp"

namespace {

using namespace aggcheck;

bool uses_rule(const Step& step, Step::Rule rule) {
  return step.rule == rule || std::ranges::any_of(step.premises, [&](const Step& premise) {
           return uses_rule(premise, rule);
         });
}

/// Decides the question by the rule, within few steps. The certificate verifies and the proof can
/// be explained. Returns the counterexample, if there is one.
std::optional<Counterexample> decided_by(Step::Rule rule, const Question& question) {
  const PosedQuestion posed = pose(question);
  Budget few(Budget::default_steps / 20);
  const Verdict verdict = judge(posed, few);
  REQUIRE_MESSAGE(verdict.outcome.proof.has_value(), verdict.outcome.obstacle.reason);
  CHECK(uses_rule(*verdict.outcome.proof, rule));
  CHECK(verdict.outcome.smallest);
  Budget budget;
  proving::check_judgement(certificate_of(posed, verdict, budget), "valid");
  Budget for_pages(Budget::default_steps / 1000);
  CHECK_FALSE(reports::explanation(posed, verdict, true, for_pages).blocks.empty());
  return verdict.outcome.holds == Answer::no
             ? std::optional(counterexample_of(*verdict.outcome.proof, posed.weights))
             : std::nullopt;
}

/// The pattern for each number below the count, with that number as {0} and the next as {1}.
std::string for_numbers(int count, const std::string& pattern, const std::string& between = "") {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += number == 0 ? "" : between;
    text += fmt::format(fmt::runtime(pattern), number, number + 1);
  }
  return text;
}

using proving::addition;

}  // namespace

TEST_CASE("a symmetric relation is a child like any other") {
  const std::string mutual =
      "#child F\nS(person)\nF(person, person)\nF(x,y) => F(y,x).\n!F(x,x).\n";
  const std::string alike = "log(3) F(x,y) <=> (S(x) <=> S(y))\n";
  CHECK_FALSE(decided_by(Step::Rule::pairs, addition(mutual + alike)));
  CHECK_FALSE(
      decided_by(Step::Rule::pairs, addition(mutual + alike + "1 F(Anna,x) <=> !F(x,Anna)\n")));
  const auto found =
      decided_by(Step::Rule::pairs, addition(mutual + "log(3) F(x,y) ^ S(x) ^ S(y)\n"));
  CHECK(found.value().size == 2);
  CHECK(found.value().worlds[0].weight + found.value().worlds[1].weight == Real(12));
  const std::string late = "1 F(x,y) ^ EXIST>=9 z S(z)\n";
  CHECK(decided_by(Step::Rule::pairs, addition(mutual + late)).value().size == 9);
}

TEST_CASE("relations are compared pair by pair, and quantifiers in any order") {
  const auto distributions = [](const std::string& before, const std::string& after) {
    return proving::comparison(Question::Kind::distribution, before, after);
  };
  CHECK_FALSE(
      decided_by(Step::Rule::pairs, distributions("R(x,y) => R(y,x).\n", "R(x,y) <=> R(y,x).\n")));
  CHECK_FALSE(decided_by(
      Step::Rule::scopes,
      proving::comparison(Question::Kind::formulas, "EXIST x,y R(x,y)", "EXIST y,x R(x,y)")));
  CHECK_FALSE(
      decided_by(Step::Rule::scopes, addition("#child B\nR(x,y) => B.\nB => EXIST x,y R(x,y).\n")));
}

TEST_CASE("a formula of weight zero is no formula") {
  const std::string idle = "#child B\n0 R(x,y) ^ R(y,z) ^ B\n";
  CHECK_FALSE(decided_by(Step::Rule::weightless, addition(idle + "B <=> EXIST x A(x).\n")));
  const auto found = decided_by(Step::Rule::weightless, addition(idle + "1 B ^ EXIST>=9 x A(x)\n"));
  CHECK(found.value().size == 9);
  CHECK_FALSE(found.value().partial);
}

TEST_CASE("an OR of many predicates may be written in clauses") {
  const std::string clauses = "#child B\n" + for_numbers(23, "A{0}(x) => B.\n");
  const auto needing = [](int causes) {
    return "B => EXIST x " + for_numbers(causes, "A{0}(x)", " v ") + ".\n";
  };
  CHECK_FALSE(decided_by(Step::Rule::scopes, addition(clauses + needing(23))));
  CHECK(decided_by(Step::Rule::ground, addition(clauses + needing(22))).value().fault ==
        Fault::impossible);
}

TEST_CASE("a typo at the end of a long chain is found, although its effect is tiny") {
  const std::string chain = "#child " + for_numbers(30, "C{1}", ", ") + "\n" +
                            for_numbers(29, "log(1.1) C{0}(x) <=> C{1}(x)\n");
  const auto found =
      decided_by(Step::Rule::ground, addition(chain + "log(1.01) C29(x) ^ C30(x)\n"));
  CHECK(found.value().size == 1);
  CHECK(found.value().exact);
  const Real ratio = found.value().worlds[1].weight / found.value().worlds[0].weight;
  CHECK(sign(ratio - 1) == 1);
  CHECK(sign(ratio - 1 - power(Real(10), -30)) == -1);
}

TEST_CASE("a side effect may be cancelled by a formula over other children") {
  const std::string chain = "#child " + for_numbers(30, "C{1}", ", ") + "\n" +
                            for_numbers(30, "1.5 C{0}(x) ^ C{1}(x)\nlog(2/(1+exp(1.5))) C{0}(x)\n");
  CHECK_FALSE(decided_by(Step::Rule::tables, addition(chain)));
  const std::string late = "1 C1(x) ^ EXIST>=9 y A(y)\n";
  CHECK(decided_by(Step::Rule::tables, addition(chain + late)).value().size == 9);
}

TEST_CASE("values of g with too many terms are rounded, and still differ") {
  const auto found =
      decided_by(Step::Rule::ground, addition("#child " + for_numbers(24, "W{0}", ", ") + "\n" +
                                              for_numbers(24, "sqrt({1}) C(x) ^ W{0}(x)\n")));
  CHECK_FALSE(found.value().exact);
  CHECK(found.value().worlds[0].weight != found.value().worlds[1].weight);
}

TEST_CASE("a parent may have many values") {
  const std::string table =
      "#child B\nKind(person, kind!)\nkind = {" + for_numbers(24, "K{0}", ", ") + "}\n" +
      for_numbers(24, "log({1}) Kind(x,K{0}) ^ B(x)\nlog(25-{1}) Kind(x,K{0}) ^ !B(x)\n");
  CHECK_FALSE(decided_by(Step::Rule::codes, addition(table)));
  CHECK(decided_by(Step::Rule::ground, addition(table + "0.01 Kind(x,K7) ^ B(x)\n")).value().size ==
        1);
}

TEST_CASE("named people may have weights of their own") {
  const std::string people =
      "#child B\n1 A(x) <=> B(x)\n" + for_numbers(12, "log({1}) A(P{0}) <=> B(P{0})\n");
  CHECK_FALSE(decided_by(Step::Rule::names, addition(people)));
  const auto named = decided_by(Step::Rule::ground, addition(people + "1 A(P7) ^ B(P7)\n"));
  CHECK(named.value().size == 12);
  CHECK(named.value().worlds[0].propositions == Literals{{"A(P7)", false}});
  const std::string unnamed = "1 A(x) ^ B(x) ^ " + for_numbers(12, "x != P{0}", " ^ ") + "\n";
  CHECK(decided_by(Step::Rule::ground, addition(people + unnamed)).value().size == 13);
}

TEST_CASE("a child is described although its parent has many values, or its atoms many names") {
  const auto described = [](const std::string& model) {
    const PosedQuestion posed = pose(addition(model));
    Budget budget(Budget::default_steps / 20);
    return describing::conditionals_of(posed, {}, posed.children, Budget::default_steps, budget);
  };
  const auto by_kind = described(
      "#child B\nKind(person, kind!)\nkind = {" + for_numbers(16, "K{0}", ", ") + "}\n" +
      for_numbers(16, "log({1}) Kind(x,K{0}) ^ B(x)\nlog(17-{1}) Kind(x,K{0}) ^ !B(x)\n"));
  REQUIRE(by_kind.at(0).cases.size() == 16);
  for (const describing::Case& row : by_kind[0].cases) {
    for (const auto& [axis, atom] : by_kind[0].propositions) {
      if (row.cell[axis].low > 0) {
        const int value = std::stoi(atom.arguments.at(1).name.substr(1));
        CHECK(row.probability.constant().value() == Real(value + 1) / Real(17));
      }
    }
  }
  const auto by_name = described("#child B\nlog(2) A(x) ^ B(x)\n" +
                                 for_numbers(9, "log({1}+1) A(P{0}) ^ B(P{0})\n"));
  CHECK(by_name.at(3).cases.at(1).probability.constant().value() == Real(10) / Real(11));
  CHECK(by_name.size() == 10);
  CHECK(by_name.back().cases.at(1).probability.constant().value() == Real(2) / Real(3));
}

TEST_CASE("a child may have hundreds of values") {
  const std::string table =
      "#child K\nA(person)\nK(person, kind!)\nkind = {" + for_numbers(200, "K{0}", ", ") + "}\n" +
      for_numbers(200, "log({1}) A(x) ^ K(x,K{0})\nlog(201-{1}) !A(x) ^ K(x,K{0})\n");
  Budget budget;
  CHECK(judge(pose(addition(table)), budget).outcome.holds == Answer::yes);
}
