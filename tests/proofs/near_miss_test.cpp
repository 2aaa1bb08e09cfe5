// Forged proofs of false claims. Their premises are real proofs, so one side condition is all that
// stands between each and acceptance.
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "engine/verdicts/deciding/strategy.hpp"
#include "proving.hpp"

using namespace proving;
using Kind = Question::Kind;

namespace {

Step real_proof(const Problem& problem, Answer expected) {
  Budget budget;
  Outcome outcome = decide(problem, budget);
  REQUIRE(outcome.holds == expected);
  return std::move(outcome.proof.value());
}

Certificate with_proof(const PosedQuestion& posed, Answer holds, Step proof) {
  Budget budget;
  const Verdict verdict{.outcome = {.holds = holds, .proof = std::move(proof)}};
  return proofs::read_certificate(certificate_of(posed, verdict, budget));
}

/// Poses a question whose true answer is not `claimed`.
PosedQuestion posed_against(const Question& question, Answer claimed) {
  PosedQuestion posed = pose(question);
  static_cast<void>(real_proof(posed.problem, claimed == Answer::yes ? Answer::no : Answer::yes));
  return posed;
}

/// Predicates are numbered in the order of their declarations.
Certificate forged_split(const Question& question, Step::Rule rule,
                         const std::vector<Part>& parts) {
  const Answer claimed = rule == Step::Rule::parts ? Answer::yes : Answer::no;
  const PosedQuestion posed = posed_against(question, claimed);
  std::vector<Step> premises;
  for (const Part& part : parts) {
    const bool last = &part == &parts.back();
    premises.push_back(real_proof(problem_of(posed.problem, part), last ? claimed : Answer::yes));
  }
  return with_proof(posed, claimed, joined(rule, posed.problem, parts, std::move(premises)));
}

Certificate forged_index(const Question& question,
                         const std::vector<std::optional<std::size_t>>& chosen) {
  const PosedQuestion posed = posed_against(question, Answer::yes);
  Step step{.rule = Step::Rule::index, .problem = posed.problem};
  for (const std::optional<std::size_t>& choice : chosen) {
    const Factor& factor = posed.problem.factors[step.index.chosen.size()];
    step.index.chosen.push_back(choice ? std::optional(factor.variables[*choice]) : std::nullopt);
  }
  Budget budget;
  for (const Problem& instance : cases_of(posed.problem, step.index, budget)) {
    step.premises.push_back(real_proof(instance, Answer::yes));
  }
  return with_proof(posed, Answer::yes, std::move(step));
}

/// One step with the true product form of the whole problem, for the verdict that is false.
Certificate forged_leaf(const Question& question, Answer claimed,
                        const std::vector<proofs::World>& worlds = {}) {
  const PosedQuestion posed = posed_against(question, claimed);
  Budget budget;
  Certificate certificate =
      with_proof(posed, claimed, attempt(posed.problem, budget).proof.value());
  certificate.steps[0].rule = claimed == Answer::yes ? Rule::cells : Rule::witness;
  certificate.steps[0].worlds = worlds;
  return certificate;
}

/// Replaces the claim of saturation, and its proof.
Certificate forged_saturation(const std::string& model, std::optional<std::uint64_t> least,
                              const std::vector<proofs::Step>& steps) {
  Certificate certificate = certificate_for(addition(model));
  certificate.claim.saturation.emplace(least);
  certificate.steps.resize(1);
  certificate.conclusions.resize(1);
  for (const proofs::Step& step : steps) {
    certificate.conclusions.push_back(certificate.steps.size());
    certificate.steps.push_back(step);
  }
  return certificate;
}

const std::string is_or = "B <=> EXIST x A(x).\n";

}  // namespace

TEST_CASE("cells: g must be a function of the sizes, on each cell and across them") {
  const auto check = [](const Question& question, const std::string& expected) {
    check_judgement(forged_leaf(question, Answer::yes), "step 0: expected " + expected);
  };
  check(addition("1e-40 A(x) ^ B"), "g to depend on the sizes alone");
  check(addition("#param w\nw A(x) ^ B"), "g to depend on the sizes alone");
  check(addition("1 B ^ EXIST=9000 x A(x)"), "one value of g for the sizes {x1 >= 9001}");
  check(addition("1 B ^ (EXIST=7 x A(x)) ^ (EXIST=5 x !A(x))"),
        "one value of g for the sizes {x1 = 12}");
  check(addition("#child B\n1 B ^ C"), "one value of g");
  check(addition("#child N\nN(x) => A(x).\nEXIST<=1 x N(x)."), "g to depend on the sizes alone");
  // The polynomial n1 (n1 - 1) vanishes on the first two values of a side that has three.
  check(addition("1 B ^ A(x) ^ A(y) ^ x != y ^ EXIST<=2 z A(z)"), "one value of g");
}

TEST_CASE("cells: g must be positive exactly where the required formulas hold") {
  check_judgement(forged_leaf(addition("B.\nB => EXIST<=50 x A(x)."), Answer::yes),
                  "step 0: expected g > 0 on {x0 = 0, x2 >= 51}; found zero");
  check_judgement(forged_leaf(addition("#child N\nEXIST>=2 x N(x)."), Answer::yes),
                  "step 0: expected g > 0 on {x0 = 1, x1 = 0}; found zero");
  check_judgement(forged_leaf(comparison(Kind::distribution, "A(x).", "0 A(x)"), Answer::yes),
                  "step 0: expected g = 0");
}

TEST_CASE("cells: the diagram must be ordered, and cover every count") {
  Certificate certificate = certificate_for(addition(is_or));
  std::vector<proofs::Region>& cells = certificate.steps[0].cells;
  proofs::Region& cut = cells[cells.back().to[0]];
  std::string expected = "thresholds that ascend from 0";
  SUBCASE("a gap at the start") {
    cut.from = {1, 2};
  }
  SUBCASE("an empty cell") {
    cut.from = {0, 0};
  }
  SUBCASE("a third value of a proposition") {
    cells.back().from = {0, 2};
  }
  SUBCASE("a cut that leads to itself") {
    cells.back().to[0] = cells.size() - 1;
    expected = "region 4 to lead to earlier regions";
  }
  SUBCASE("two cuts on one axis") {
    cells.back().axis = cut.axis;
    expected = "region 4 to lead to earlier regions, cut on later axes";
  }
  SUBCASE("no cells") {
    cells.clear();
    expected = "one region for the whole space";
  }
  SUBCASE("a theta on a proposition") {
    cells[0].thetas = {{.k = {{0, 1}}, .log = "0"}};
    expected = "a theta over ascending axes";
  }
  SUBCASE("a theta for more individuals than a formula has variables") {
    cells[0].thetas = {{.k = {{1, 700}, {2, 700}}, .log = "1"}};
    expected = "a theta over ascending axes of counts, with positive k that add up to at most 1";
  }
  SUBCASE("a theta that is no number") {
    cells[0].thetas = {{.log = "log(0)"}};
    expected = "a number; found 'log(0)'";
  }
  check_judgement(certificate, "step 0: expected " + expected);
}

TEST_CASE("cells: a problem without a closed form is refused") {
  Certificate certificate = certificate_for(addition("#child H\nH(c) <=> EXIST s T(s,c)."));
  certificate.steps = {{.rule = Rule::cells}};
  certificate.conclusions = {0};
  check_judgement(certificate, "step 0: expected a problem with a unary form; found that 'T'");
}

TEST_CASE("witness: the worlds must be comparable, and their values must differ") {
  const auto check = [](const Question& question, const std::vector<proofs::World>& worlds,
                        const std::string& expected) {
    check_judgement(forged_leaf(question, Answer::no, worlds), "step 0: expected " + expected);
  };
  const Question growing = addition("1 B ^ x = x\n0 A(x)");
  check(growing, {{{0, 1, 0}, "1+exp(1)"}, {{0, 2, 0}, "1+exp(2)"}},
        "two worlds with the same sizes");
  check(growing, {{{0, 1, 0}, "1+exp(1)"}, {{0, 0, 1}, "1+exp(1)"}}, "values of g that are proved");
  check(growing, {{{0, 1, 0}, "1+exp(1)"}, {{0, 0, 1}, "3.718281828"}},
        "g = 1+exp(1) at (0, 0, 1)");
  check(growing, {{{0, 1, 0}, "1+exp(1)"}}, "g = 0 at (0, 1, 0)");
  check(growing, {{{1, 1, 0}, "1+exp(1)"}}, "3 values in {x0 = 0}");
  check(growing, {{{0, 1}, "1+exp(1)"}}, "3 values");
  check(growing, {}, "one world or two");
  check(addition("B.\nEXIST x (A(x) ^ B) v EXIST x !A(x)."), {{{0, 0, 0}, "0"}},
        "a world that satisfies the given formulas and has no empty population");
  check(addition("#child B\n1 B ^ C", "C."), {{{0, 0}, "2"}, {{0, 1}, "1+exp(1)"}},
        "a world that satisfies the given formulas");
  const Question hard = comparison(Kind::distribution, "B ^ C.", "B.\nC.");
  check(hard, {{{1, 1}, "1"}, {{0, 1}, "0"}}, "two worlds that satisfy the required formulas");
  check(hard, {{{0, 1}, "0"}}, "g > 0 at (0, 1)");
  Question held = comparison(Kind::conditional, "1 B ^ C", "1 B ^ C\n1 C");
  held.children = {"B"};
  check(held, {{{0}, "1"}, {{1}, "exp(1)"}}, "two worlds with the same sizes and held atoms");
}

TEST_CASE("witness: a closed population has a size that it can have") {
  Certificate certificate = certificate_for(addition("#child H\n1 T(s,c) => H(c)"));
  auto& closed = certificate.steps[0].closed;
  REQUIRE(closed.size() == 1);
  SUBCASE("empty") {
    closed[0].second = 0;
  }
  SUBCASE("huge") {
    closed[0].second = 1'000'000'000'000;
  }
  SUBCASE("closed twice") {
    closed.push_back(closed[0]);
  }
  SUBCASE("unknown") {
    closed[0].first = 9;
  }
  check_judgement(certificate, "step 0: expected an open population");
}

TEST_CASE("parts: each factor counts once, and a summed predicate stays with its sum") {
  const auto check = [](const std::string& model, const std::vector<Part>& parts,
                        const std::string& expected) {
    check_judgement(forged_split(addition("#child B\nB\nC\n" + model), Step::Rule::parts, parts),
                    "step 0: expected " + expected);
  };
  check("B <=> C.\n1 C", {{{0}, {0}}}, "factor 1 in exactly one part; found it in 0 parts");
  check("1 C\n1 C\n-1 C", {{{0, 2}}, {{1, 2}}}, "factor 2 in exactly one part");
  check("2 C\n-1 C", {{{0, 1, 1}}}, "ascending factors");
  check("1 B <=> C\n1 B", {{{0}, {0}}, {{1}, {0}}}, "summed predicates, each in one part");
}

TEST_CASE("reduce: the failing part comes last, with all the constraints") {
  const std::string names = "#child B\nB\nC\n";
  check_judgement(forged_split(addition(names + "1 B ^ C", "C."), Step::Rule::reduce, {{{0}, {0}}}),
                  "step 0: expected every given and required factor in the last part");
  check_judgement(forged_split(addition(names + "1 B"), Step::Rule::reduce, {{{0}}}),
                  "step 0: expected part 0 or a later one to sum 'B'");
  check_judgement(forged_split(addition(names + "1 B <=> C\n-1 B <=> C\n1 B"), Step::Rule::reduce,
                               {{{0}, {0}}, {{1, 2}}}),
                  "step 0: expected part 1 or a later one to sum 'B'");
  check_judgement(forged_split(comparison(Kind::distribution, "C ^ D.", "C.\nD.\n1 !C"),
                               Step::Rule::reduce, {{{0, 1, 3}}, {{2}}}),
                  "step 0: expected every given and required factor in the last part");
}

TEST_CASE("isolate: the part stands alone") {
  const auto check = [](const Question& question, const Part& part, const std::string& expected) {
    check_judgement(forged_split(question, Step::Rule::isolate, {part}),
                    "step 0: expected " + expected);
  };
  const std::string names = "#child B\nB\nC\n";
  check(addition(names + "1 B ^ C\n1 !B ^ !C"), {{0}, {0}}, "a part that shares no predicate");
  check(addition(names + "1 B"), {{0}}, "part 0 or a later one to sum 'B'");
  check(addition(names + "1 B ^ C ^ EXIST x, y x != y\n", "A(person)\nx = y ^ (A(x) v !A(x))."),
        {{0}, {0}}, "no given or required factor");
}

TEST_CASE("index: the copies share no summed atom, and no factor is repeated") {
  check_judgement(forged_index(addition("1 B <=> A(x)"), {0}),
                  "step 0: expected one place at which all atoms of 'B' have the chosen variable");
  // Each copy is sound, but the row of one member crosses the column of another.
  check_judgement(
      forged_index(
          addition(
              "#child H\nA(p)\nH(p,p)\nx = y v (H(x,y) <=> A(x)).\nx = y v (H(y,x) <=> A(x))."),
          {0, 0}),
      "step 0: expected one place at which all atoms of 'H' have the chosen variable");
  check_judgement(forged_index(addition("#child H\nA(p)\nH(p)\n0 H(x)\n1 C ^ x = x\n-1 C"),
                               {0, 0, std::nullopt}),
                  "step 0: expected a variable of domain 0 in factor 2; found none");
}

TEST_CASE("abstract: only conditions on the parents are forgotten, and they stay varied") {
  const auto forged = [](const std::string& model, const std::string& proved_instead) {
    const PosedQuestion posed = posed_against(addition(model), Answer::yes);
    const Step premise = real_proof(pose(addition(proved_instead)).problem, Answer::yes);
    return with_proof(posed, Answer::yes,
                      joined(Step::Rule::abstract, posed.problem, {}, {premise}));
  };
  check_judgement(forged("#child N\nEXIST x (N(x) ^ A(x)).", "1 B"),
                  "step 0: expected a quantified subformula without summed predicates");
  check_judgement(forged("1 B ^ EXIST x A(x)", "#child B\n1 B <=> Q1"), "step 1: expected");
}

TEST_CASE("saturation: S must hold, must be the least, and null needs the interior") {
  const std::string three = "B <=> EXIST>=3 x A(x).";
  const proofs::Step saturated{.rule = Rule::saturated};
  const auto below = [](std::uint64_t n0, std::uint64_t n1, std::uint64_t m0, std::uint64_t m1) {
    return proofs::Step{.rule = Rule::unsaturated, .splits = {{n0, n1}, {m0, m1}}};
  };
  check_judgement(forged_saturation(three, 3, {saturated, below(3, 2, 2, 3)}), "valid");
  check_judgement(forged_saturation(three, 2, {saturated, below(3, 2, 2, 3)}),
                  "step 1: expected one value of U_1/U_0");
  check_judgement(forged_saturation(three, 4, {saturated, below(3, 2, 2, 3)}),
                  "step 2: expected a split of 5 with n0, n1 >= 3");
  check_judgement(forged_saturation(three, 4, {saturated, below(3, 4, 4, 3)}),
                  "step 2: expected two splits at which the odds are proved to differ");
  check_judgement(forged_saturation(three, 4, {saturated}), "claim: expected 3 conclusions");
  check_judgement(forged_saturation(three, std::nullopt, {{.rule = Rule::interior}}),
                  "step 1: expected log-odds that change with the split");
  const std::string by_size = "A(person)\n1 B ^ x = x";
  check_judgement(forged_saturation(by_size, std::nullopt, {{.rule = Rule::interior}}),
                  "step 1: expected log-odds that change with the split");
  check_judgement(forged_saturation(by_size, 1, {saturated, below(1, 0, 1, 1)}),
                  "step 2: expected a split of 1");
  check_judgement(forged_saturation("1 B\nEXIST x A(x).", 1, {saturated, below(1, 0, 0, 1)}),
                  "step 2: expected a split of 1 with n0, n1 >= 0 and g > 0");
  check_judgement(forged_saturation("1 B ^ A(x)", 0, {saturated}),
                  "step 1: expected U_1/U_0 to depend on the sizes alone");
  check_judgement(forged_saturation("B <=> EXIST x (A(x) ^ C(x)).", 0, {saturated}),
                  "claim: expected one unary parent");
}

TEST_CASE("a failing claim does not refute a question with hidden predicates on both sides") {
  Question question =
      comparison(Kind::conditional, "#hidden H\n1 B ^ C\n1 H", "#hidden H\n1 B ^ C\n2 H");
  question.children = {"B"};
  const PosedQuestion posed = pose(question);
  check_judgement(with_proof(posed, Answer::no, real_proof(posed.problem, Answer::no)),
                  "step 0: expected a proof that the conditionals differ");
}

TEST_CASE("the steps form a tree under the claim") {
  Certificate certificate = certificate_for(addition("#child B, D\nB <=> C.\nD <=> E."));
  REQUIRE(certificate.steps[0].premises == std::vector<std::size_t>{1, 2});
  std::string expected;
  SUBCASE("a cycle") {
    certificate.steps[2].premises = {0};
    expected = "step 2: expected premises that do not rest on the step itself";
  }
  SUBCASE("an unused step") {
    certificate.steps.push_back(certificate.steps[1]);
    expected = "step 3: expected one use of the step; found 0 uses";
  }
  SUBCASE("one step for two goals") {
    certificate.steps[0].premises = {1, 1};
    certificate.steps.pop_back();
    expected = "step 1: expected one use of the step; found 2 uses";
  }
  SUBCASE("a missing step") {
    certificate.steps.pop_back();
    expected = "step 0: expected a step numbered below 2";
  }
  SUBCASE("a goal without a step") {
    certificate.steps[0].premises.pop_back();
    certificate.steps.pop_back();
    expected = "step 0: expected 2 premises; found 1";
  }
  SUBCASE("a proof of the other verdict") {
    certificate.claim.verdict = "not-dependent";
    expected = "step 0: expected a proof that the claim fails; found a proof that the claim holds";
  }
  check_judgement(certificate, expected);
}
