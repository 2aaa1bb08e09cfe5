// The rules for relations and wide models: a near miss for each side condition.
#include "proofs/kernel/rewritings.hpp"

#include "proving.hpp"

using namespace proving;

namespace {

/// A claim with just one step, whose premise is missing.
Certificate single_step(const Question& question, bool holds, proofs::Step step) {
  return {.question = question,
          .claim = {.verdict = std::string(proofs::verdict_name(question.kind, holds))},
          .conclusions = {0},
          .steps = {std::move(step)}};
}

/// What the checker says to a step that meets its conditions and lacks its premise.
const std::string only_premise_missing = "step 0: expected 1 premise";

void check_rewriting(const Question& question, Rule rule, const Part& taken,
                     const std::string& expected) {
  check_judgement(single_step(question, true, {.rule = rule, .taken = taken}), expected);
}

const std::string mutual_friends =
    "#child F, B\nF(person, person)\nS(person)\nB(person)\nLikes(person, band)\nF(x,y) => "
    "F(y,x).\n";

void check_pairs_of(const std::string& more, const Part& taken, const std::string& expected) {
  check_rewriting(addition(mutual_friends + more), Rule::pairs, taken, expected);
}

using Worlds = std::vector<std::vector<std::string>>;

void check_worlds(const Question& question, const Worlds& worlds, const std::string& expected,
                  const std::vector<std::string>& order = {}) {
  const proofs::Step step{.rule = Rule::ground, .true_atoms = worlds, .order = order};
  check_judgement(single_step(question, false, step), expected);
}

}  // namespace

TEST_CASE("pairs takes factors with two variables, and relations between them") {
  const std::string soft = "1 F(x,y) ^ S(x)\n";
  check_pairs_of(soft, {{0, 1}, {0}}, only_premise_missing);
  check_pairs_of(soft, {{}, {0}}, "step 0: expected some ascending factors");
  check_pairs_of(soft, {{0, 0, 1}, {0}}, "step 0: expected some ascending factors");
  check_pairs_of(soft, {{0, 2}, {0}}, "step 0: expected some ascending factors");
  for (const char* formula : {"1 F(x,x)\n", "F(x,y) ^ F(y,z) => F(x,z).\n", "1 Likes(x,b)\n"}) {
    check_pairs_of(formula, {{0, 1}, {0}}, "step 0: expected factors with two variables");
  }
  check_pairs_of("size(person) F(x,y)\n", {{0, 1}, {0}}, "step 0: expected weights without a size");
  for (const std::vector<PredicateId>& summed :
       std::vector<std::vector<PredicateId>>{{0, 0}, {1}, {2}, {3}, {9}}) {
    check_pairs_of(soft, {{0, 1}, summed}, "step 0: expected different summed relations");
  }
}

TEST_CASE("pairs sums no atom that another pair or another factor has") {
  const std::string expected = "step 0: expected summed relations that stand between";
  check_pairs_of("1 F(x,y) ^ S(x)\n", {{0}, {0}}, expected);
  check_pairs_of("1 F(x,y) ^ F(x,Anna)\n", {{0, 1}, {0}}, expected);
  check_pairs_of("1 F(x,y) ^ EXIST z F(x,z)\n", {{0, 1}, {0}}, expected);
  check_pairs_of("1 EXIST z (F(x,y) <=> S(z))\n", {{0, 1}, {0}}, expected);
  check_pairs_of("1 F(x,y) ^ EXIST z F(z,z)\n", {{0, 1}, {0}}, only_premise_missing);
}

TEST_CASE("pairs takes no variable that a quantifier binds again") {
  PosedQuestion posed = pose(addition(mutual_friends + "1 F(x,y) ^ EXIST z S(z)\n"));
  posed.problem.factors[1].variables[1].index = 2;
  posed.problem.factors[1].formula =
      posed.problem.graph->parts(posed.problem.factors[1].formula)[2];
  Budget budget;
  CHECK_THROWS_WITH(
      static_cast<void>(proofs::premise_of_pairs(posed.problem, {{0, 1}, {0}}, budget)),
      doctest::Contains("free throughout"));
}

TEST_CASE("pairs makes no given formula with a summed atom") {
  const auto with_base = [](const std::string& more) {
    return addition(mutual_friends + more, "S(person)\nS(x) => S(y).\n");
  };
  check_rewriting(with_base("1 F(x,y) ^ S(x)\n"), Rule::pairs, {{0, 1, 2}, {0}},
                  only_premise_missing);
  for (const char* formula : {"1 F(x,y) ^ B(x)\n", "1 F(x,y) ^ F(x,x)\n"}) {
    check_rewriting(with_base(formula), Rule::pairs, {{0, 1, 2}, {0}},
                    "step 0: expected no other summed atom");
    check_rewriting(with_base(formula), Rule::pairs, {{0, 1}, {0}}, only_premise_missing);
  }
}

TEST_CASE("tables sums predicates that have one atom in each grounding") {
  const auto check_tables_of = [](const std::string& formula, const std::vector<PredicateId>& order,
                                  const std::string& expected) {
    check_rewriting(addition("#child B, C\nB(person)\nC(person, person)\nA(person)\n" + formula),
                    Rule::tables, {.summed = order}, expected);
  };
  const std::string both = "1 A(x) ^ B(x)\n1 B(x) ^ C(x,y)\n";
  const std::string another = "step 0: expected one atom of";
  check_tables_of(both, {1}, only_premise_missing);
  check_tables_of(both, {0}, another);
  for (const std::vector<PredicateId>& order :
       std::vector<std::vector<PredicateId>>{{1, 1}, {2}, {9}}) {
    check_tables_of(both, order, "step 0: expected summed predicates, each once");
  }
  for (const char* formula : {"1 C(x,y) ^ C(y,x)\n", "1 C(x,x)\n", "1 C(x,Anna)\n",
                              "1 EXIST y C(x,y)\n", "1 EXIST z (C(x,y) <=> A(z))\n"}) {
    check_tables_of(formula, {1}, another);
  }
  check_tables_of("size(person) B(x)\n", {0}, "step 0: expected weights without a size");
}

TEST_CASE("a rewriting that only proves cannot refute") {
  for (const Rule rule : {Rule::scopes, Rule::codes, Rule::names}) {
    check_judgement(single_step(addition("B <=> EXIST x A(x).\n"), false, {.rule = rule}),
                    "step 0: expected a proof that the claim fails");
  }
}

TEST_CASE("weightless needs a weight that is exactly zero") {
  const std::string model = "#child B\nB <=> EXIST x A(x).\n";
  check_rewriting(addition(model + "log(6)-log(2)-log(3) A(x)\n"), Rule::weightless, {},
                  only_premise_missing);
  check_rewriting(addition(model + "1e-60 A(x)\n"), Rule::weightless, {},
                  "step 0: expected a factor of weight zero");
}

TEST_CASE("scopes needs individuals, which the unnamed ones may lack") {
  Certificate certificate = single_step(addition("#child B\nB <=> EXIST x (A(x) v A(Anna)).\n"),
                                        true, {.rule = Rule::names, .premises = {1}});
  certificate.steps.push_back({.rule = Rule::scopes});
  check_judgement(certificate, "step 1: expected populations that are never empty");
}

TEST_CASE("names keeps the size at which every member has a name") {
  const PosedQuestion posed = pose(addition("#child B\nB <=> A(Anna).\nEXIST x x != Anna.\n"));
  Budget budget;
  CHECK(least_size(proofs::premise_of_names(posed.problem, budget).vocabulary.populations[0]) == 0);
  check_rewriting(addition("#child B\nA(person)\nsize(person) B <=> A(Anna)\n"), Rule::names, {},
                  "step 0: expected no weight with the size");
}

TEST_CASE("codes takes the constraints of functional predicates, as they are written") {
  const std::string declared = "#child B\n#fixed kind\nkind = {K1, K2, K3}\nK(person, kind)\nB\n";
  const auto check_base = [&](const std::string& base, const std::vector<std::size_t>& factors,
                              const std::string& expected) {
    check_rewriting(addition(declared + base + "#addition\nB <=> EXIST x K(x,K1).\n"), Rule::codes,
                    {.factors = factors}, expected);
  };
  const std::string no_constraint = "step 0: expected constraints of different functional";
  check_base("EXIST=1 k K(x,k).\n", {0}, only_premise_missing);
  check_base("EXIST<=1 k K(x,k).\n", {0}, only_premise_missing);
  check_base("EXIST=1 k K(x,k).\n", {}, "step 0: expected some ascending factors");
  check_base("EXIST=1 k K(x,k).\nEXIST<=1 k K(x,k).\n", {0, 1}, no_constraint);
  for (const char* base :
       {"EXIST=2 k K(x,k).\n", "EXIST k K(x,k).\n", "EXIST=1 k !K(x,k).\n",
        "EXIST=1 k K(Anna,k).\n", "EXIST=1 x K(x,k).\n", "EXIST x EXIST=1 k K(x,k).\n"}) {
    check_base(base, {0}, no_constraint);
  }
  check_rewriting(addition(declared + "EXIST=1 k K(x,k).\nB.\n"), Rule::codes, {.factors = {0}},
                  "step 0: expected a constraint that is given");
  check_rewriting(addition(declared + "1 EXIST=1 k K(x,k)\nB.\n"), Rule::codes, {.factors = {0}},
                  no_constraint);
}

TEST_CASE("ground compares g itself, however small the difference") {
  const std::string chain =
      "#child B, C\nlog(3) A <=> B\nlog(1/2) B ^ C\nlog(1/2) B ^ !C\nlog(1/2) !B ^ C\n";
  const Question sound = addition(chain + "log(1/2) !B ^ !C\n");
  const Question faulty = addition(chain + "log(1/2)+1e-200 !B ^ !C\n");
  check_worlds(faulty, {{"A"}, {}}, "valid", {"C", "B"});
  check_worlds(faulty, {{"A"}, {"A"}}, "step 0: expected values of g that are proved to differ");
  check_worlds(sound, {{"A"}, {}}, "step 0: expected values of g that are proved to differ");
  // The row sums to more than one, but B is even whatever A is.
  check_worlds(addition("#child B, C\n1 A ^ B\n1 A ^ !B\n1 !A\n1 B ^ C\n"), {{"A"}, {}},
               "step 0: expected values of g that are proved to differ");
  check_worlds(faulty, {}, "step 0: expected one world or two");
  check_worlds(faulty, {{"A"}, {}, {}}, "step 0: expected one world or two");
  check_worlds(faulty, {{"A", "B"}, {}},
               "step 0: expected an atom of the formulas that is not summed");
  check_worlds(faulty, {{"D"}, {}}, "step 0: expected an atom of the formulas that is not summed");
  check_worlds(faulty, {{"A"}, {}}, "step 0: expected an atom of the formulas that is summed",
               {"A"});
}

TEST_CASE("ground speaks only of the worlds that the claim does") {
  check_worlds(addition("#child B\n1 A ^ B\n", "A\n!A.\n"), {{"A"}, {}},
               "step 0: expected a world that satisfies the given formulas");
  for (const char* model : {"#child B\n1 A(x) ^ B\n", "#child B\n1 B ^ EXIST x A(x)\n",
                            "#child B\nP(person)\nsize(person) A ^ B\n"}) {
    check_worlds(addition(model), {{}, {}}, "step 0: expected a problem with a unary form");
  }
  const Question impossible = addition("#child B\nA => B.\nA => !B.\n");
  check_worlds(impossible, {{"A"}}, "valid");
  check_worlds(impossible, {{}}, "step 0: expected g = 0");
  const Question wider = comparison(Question::Kind::distribution, "A v C.\n", "A v C v !A.\n1 A\n");
  check_worlds(wider, {{}}, "valid");
  check_worlds(wider, {{"A"}, {}},
               "step 0: expected two worlds that satisfy the required formulas");
  check_worlds(comparison(Question::Kind::distribution, "A v C.\n", "A.\n1 C\n"), {{}},
               "step 0: expected g > 0");
  check_worlds(
      comparison(Question::Kind::conditional, "#child B\n1 A ^ B\n", "#child B\n1 A ^ B\n1 A\n"),
      {{"A"}, {}}, "step 0: expected two worlds with the same held atoms");
}
