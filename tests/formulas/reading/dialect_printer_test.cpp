#include "formulas/writing/dialect_printer.hpp"

#include <algorithm>
#include <array>

#include "formulas/reading/random_trees.hpp"
#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

namespace {

constexpr unsigned individuals = 3;

/// Grounds a model in one world, whose bits are B, then the atoms of A, then those of R. After them
/// come the atoms of Aux1, Aux2 and so on.
class Grounding {
 public:
  explicit Grounding(std::size_t world) : world_(world) {}

  static constexpr unsigned own_bits = 1 + individuals + individuals * individuals;

  /// The world's log-weight; nothing if it is impossible.
  std::optional<Rational> score(const Model& model) {
    Rational total = 0;
    for (const Statement& statement : model.statements) {
      const auto [holding, failing] =
          tally(statement.formula, free_variables(statement.formula), model.distinct);
      if (statement.weight) {
        total = total + rational_value(*statement.weight).value() * Rational(holding);
      } else if (failing > 0) {
        return std::nullopt;
      }
    }
    return total;
  }

 private:
  using Binding = std::pair<std::string, unsigned>;

  /// How many values of the variables make the formula true, and how many false.
  std::pair<long, long> tally(const Formula& formula, std::vector<Argument> variables, bool apart) {
    if (variables.empty()) {
      return holds(formula) ? std::pair{1, 0} : std::pair{0, 1};
    }
    const std::string name = variables.back().name;
    variables.pop_back();
    std::pair<long, long> counts;
    for (unsigned value = 0; value < individuals; ++value) {
      if (!apart || std::ranges::find(scope_, value, &Binding::second) == scope_.end()) {
        scope_.emplace_back(name, value);
        const auto [holding, failing] = tally(formula, variables, apart);
        counts = {counts.first + holding, counts.second + failing};
        scope_.pop_back();
      }
    }
    return counts;
  }

  [[nodiscard]] unsigned value(const Argument& variable) const {
    const auto binds = [&](const Binding& binding) { return binding.first == variable.name; };
    return std::find_if(scope_.rbegin(), scope_.rend(), binds)->second;
  }

  bool quantifier_holds(const Formula& formula) {
    using Kind = Formula::Kind;
    const auto [holding, failing] = tally(formula.operands[0], formula.arguments, formula.other);
    const auto bound = static_cast<long>(formula.bound);
    if (formula.kind <= Kind::forall) {
      return formula.kind == Kind::exists ? holding > 0 : failing == 0;
    }
    return (holding >= bound || formula.kind == Kind::at_most) &&
           (holding <= bound || formula.kind == Kind::at_least);
  }

  [[nodiscard]] bool atom_holds(const Formula& atom) const {
    unsigned bit = 0;
    if (atom.predicate.starts_with("Aux")) {
      bit = own_bits + individuals * static_cast<unsigned>(atom.predicate.back() - '1');
      bit += atom.arguments.empty() ? 0 : value(atom.arguments[0]);
    } else if (atom.predicate != "B") {
      bit = 1 + value(atom.arguments[0]);
      bit += atom.predicate.starts_with("R") ? individuals * (1 + value(atom.arguments[1])) : 0;
    }
    return (world_ >> bit) % 2 == 1;
  }

  bool holds(const Formula& formula) {
    using Kind = Formula::Kind;
    const auto is_true = [&](const Formula& operand) { return holds(operand); };
    const std::vector<Formula>& operands = formula.operands;
    switch (formula.kind) {
      case Kind::atom:
        return atom_holds(formula);
      case Kind::equality:
        return value(formula.arguments[0]) == value(formula.arguments[1]);
      case Kind::negation:
      case Kind::implication:
        return !holds(operands[0]) || (operands.size() == 2 && holds(operands[1]));
      case Kind::truth:
      case Kind::conjunction:
        return std::ranges::all_of(operands, is_true);
      case Kind::falsity:
      case Kind::disjunction:
        return std::ranges::any_of(operands, is_true);
      case Kind::equivalence:
        return holds(operands[0]) == holds(operands[1]);
      default:
        return quantifier_holds(formula);
    }
  }

  std::size_t world_;
  std::vector<Binding> scope_;
};

/// Whether the log-weights differ by one constant in some random worlds.
bool weigh_alike(const Model& left, const Model& right, RandomTrees& random) {
  std::optional<Rational> gap;
  for (int sample = 0; sample < 8; ++sample) {
    Grounding world(random.below(std::size_t{1} << Grounding::own_bits));
    const std::optional<Rational> first = world.score(left);
    const std::optional<Rational> second = world.score(right);
    if (first.has_value() != second.has_value() || (first && gap && *gap != *first - *second)) {
      return false;
    }
    gap = first ? *first - *second : gap;
  }
  return true;
}

/// The log-weights of the world's possible extensions to the hidden predicates.
std::vector<Rational> extensions(const Model& model, std::size_t world) {
  std::size_t atoms = 0;
  for (std::size_t index = 0; index < model.hidden.size(); ++index) {
    const bool unary = !find_predicate(model, model.hidden[index])->slots.empty();
    atoms |= (unary ? (std::size_t{1} << individuals) - 1 : 1) << (individuals * index);
  }
  std::vector<Rational> scores;
  for (std::size_t bits = 0; bits <= atoms; ++bits) {
    if ((bits & ~atoms) == 0) {
      if (const auto score = Grounding(world | bits << Grounding::own_bits).score(model)) {
        scores.push_back(*score);
      }
    }
  }
  return scores;
}

PrintedModel printed(const std::string& text, const char* dialect) {
  return print_in_dialect(model_of(text), dialect);
}

std::string refusal(const Model& model, const char* dialect) {
  try {
    static_cast<void>(print_in_dialect(model, dialect));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("a model printed in a dialect reads back with the same distribution") {
  for (const char* dialect : {"alchemy", "forclift", "pracmln", "probcog"}) {
    RandomTrees random(2, {{"x", "person"}, {"v", "person"}});
    int expressed = 0;
    for (int round = 0; round < 200; ++round) {
      Model model = RandomTrees::vocabulary();
      model.distinct = random.below(4) == 0;
      model.statements.push_back({.formula = random.formula(2)});
      if (random.below(4) > 0) {
        model.statements.back().weight = Expression{.number = 3};
      }
      if (refusal(model, dialect).empty()) {
        ++expressed;
        const std::string text = print_in_dialect(model, dialect).text;
        const Model back = model_of(text);
        INFO(to_string(model), text);
        // The tests of `export` cover the texts that have hidden predicates.
        REQUIRE((!back.hidden.empty() || weigh_alike(model, back, random)));
      }
    }
    CHECK(expressed > 70);
  }
}

TEST_CASE("in a model for WFOMC each possible world has one extension, of the same weight") {
  RandomTrees random(3, {{"x", "person"}, {"v", "person"}});
  int extended = 0;
  for (int round = 0; round < 800; ++round) {
    Model model = RandomTrees::vocabulary();
    model.statements.push_back({.formula = random.formula(2)});
    if (random.below(2) > 0) {
      model.statements.back().weight = Expression{.number = 3};
    }
    if (!refusal(model, "wfomc").empty()) {
      continue;
    }
    const std::string text = print_in_dialect(model, "wfomc").text;
    const Model back = model_of(text);
    extended += back.hidden.empty() ? 0 : 1;
    INFO(to_string(model), text);
    for (int sample = 0; sample < 4 && back.hidden.size() <= 3; ++sample) {
      const std::size_t world = random.below(std::size_t{1} << Grounding::own_bits);
      const bool alike = extensions(model, world) == extensions(back, world);
      REQUIRE(alike);
    }
  }
  CHECK(extended > 30);
}

TEST_CASE("each dialect has its own spelling") {
  const std::string text = "#child B\nA(person)\nB\nlog(1/2) B ^ FORALL x A(x)";
  CHECK(printed(text, "native").text == to_string(model_of(text)));
  CHECK(printed(text, "pracmln").text ==
        "// For pracmln, with the grammar PRACGrammar.\n// aggcheck: #dialect prac\n"
        "// aggcheck: #child B\n// aggcheck: #fixed unit\nunit = {It}\nA(person)\nB(unit)\n\n"
        "log(1.0/2.0) B(It) ^ !(EXIST ?x (!A(?x)))\n");
  CHECK(printed("EXIST>=2 x A(x).\nA(Ann).", "forclift").text ==
        "// For Forclift, without its flag --alchemy, which would split the weights.\n"
        "// aggcheck: #dialect forclift\nindividual = 10 {Ann}\nA(individual)\n\n"
        "(EXIST x (A(x) ^ (EXIST y (A(y) ^ !(y = x))))).\nA(Ann).\n");
}

TEST_CASE("for Alchemy a soft formula becomes clauses that it does not split") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"2 B ^ EXIST x A(x)", "2 B; 2 (EXIST x (A(x))); -2 B v (EXIST x (A(x)))"},
      {"2 R(x,y) => (A(x) <=> A(y))", "2 !R(x, y) v A(x) v !A(y); 2 !R(x, y) v !A(x) v A(y)"},
      {"2 B ^ EXIST y R(x,y)",
       "2 B v R(x, x); 2 B v !R(x, x); 2 (EXIST y (R(x, y))); -2 B v (EXIST y (R(x, y)))"},
      {"2 EXIST y R(x,y) ^ A(y)", "2 Whole1(x); Whole1(x) <=> (EXIST y (R(x, y) ^ A(y)))."},
  };
  for (const auto& [text, clauses] : cases) {
    CHECK(reread(printed(text, "alchemy").text) == clauses);
  }
}

TEST_CASE("WFOMC gets Scott's normal form, and every predicate keeps a rule") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"B <=> EXIST x A(x).", "A(X) -> B.\n(\\exists X: (B -> A(X))).\n0 A(X)\n\nd = 10\n"},
      {"2 EXIST y A(x) ^ A(y)",
       "# aggcheck: #hidden Aux1\nA(X) & A(Y) -> Aux1(X).\n"
       "(\\exists Y: (Aux1(X) -> A(X) & A(Y))).\n2 Aux1(X)\n\nd = 10\n"},
      {"EXIST<=1 x A(x).", "0 A(X)\n\nd = 10\n|A| <= 1\n"},
      {"d = {Ann, Bo}\n!A(Ann).\n1 A(x)", "1 A(X)\n\nd = {ann, bo}\n~A(ann)\n"},
      {"1 A(x) <=> A(y)", "1 (~A(X) | A(Y)) & (A(X) | ~A(Y))\n\nd = 10\n"},
  };
  for (const auto& [text, expected] : cases) {
    CHECK(printed("A(d)\n" + text, "wfomc").text ==
          "# For WFOMC, in a file whose name ends in .mln.\n# aggcheck: #dialect wfomc\n" +
              expected);
  }
}

TEST_CASE("a model for pracmln keeps the grammar that it was read in") {
  const std::string head = "d = {anna}\na(d)\n";
  check_says(printed(head + "1 a(?x) v a(anna)", "pracmln").text, head + "\n1 a(?x) v a(anna)\n");
  const std::string standard = print_in_dialect(model_of("1 a(x)", "pracmln"), "pracmln").text;
  check_says(standard, "StandardGrammar");
  check_says(standard, "\n1 a(x)\n");
  CHECK(reread(printed("1 a(\"anna\")", "pracmln").text) == "1 a(\"anna\")");
}

TEST_CASE("for pracmln every predicate is in a formula") {
  check_says(printed("T(s, c)\nA(s)\n1 A(x)", "pracmln").text, "\n1 A(?x)\n0 T(?x, ?y)\n");
}

TEST_CASE("a name that the tool cannot take is changed, without a clash and with a note") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"#child P\n1 P(x) v P_(x)", "pracmln", "#child P__2\nP__2(individual)\nP_(individual)"},
      {"Person = {A}\nperson = {A}\nS(Person, person)", "probcog", "S(person_2, person)"},
      {"1 a-b(x) v a_b(x) v PRED1(x) v True_1(x)", "wfomc",
       "a_b_2(x) v a_b(x) v N_PRED1(x) v N_True_1(x)"},
      {"d = {\"a b\", A_b, \"\", \"1.5\"}\nS(d)", "forclift", "d = {A_b_2, A_b, N_, N_1_5}"},
      {"d = {A}\nA(d)\nx(d)\n1 A(A) v x(z)", "alchemy", "1 A(A_2) v x(y)"},
      {"1 Zoé(x) v Zoè(x)", "pracmln", "1 Zo__2(x) v Zo_(x)"},
  };
  for (const auto& [text, dialect, part] : cases) {
    const PrintedModel result = print_in_dialect(model_of(text), dialect);
    check_says(to_string(model_of(result.text)), part);
    check_says(rendered(result.notes), "cannot take the name");
    const Model restored = with_names(model_of(result.text), inverse(result.renamed));
    CHECK(restored.predicates.front().name == model_of(text).predicates.front().name);
  }
}

TEST_CASE("rounding is reported") {
  CHECK(printed("log(2) B", "alchemy").rounded);
  check_says(rendered(printed("1/3 B", "forclift").notes), "rounded to 17 digits");
  CHECK_FALSE(printed("1/4 B\nlog(exp(2)) B", "alchemy").rounded);
  CHECK_FALSE(printed("log(2) B", "probcog").rounded);
  check_says(printed("log(1+exp(1e-40)) B", "pracmln").text, "log(1.0+exp(1e-40)) B(It)");
  CHECK(printed("log(1+exp(800)) B", "pracmln").rounded);
}

TEST_CASE("the cost of rounding is the sum of the errors over all groundings, rounded up") {
  // 1/3 loses 3.33...e-18, and 2/3 gains as much.
  const auto cost = printed("R(p, c)\n1/3 R(x,y)\n2/3 !R(x,y)\n0.5 B\n1/3 B", "forclift").cost;
  REQUIRE(cost);
  CHECK(cost->exponent == "3.4e-18 + 6.7e-18*size(c)*size(p)");
  CHECK(cost->at_example == "6.8e-12");
  // log(2) = 0.693147180559945309417...
  CHECK(printed("log(2) B", "alchemy").cost->exponent == "5.9e-19");
}

TEST_CASE("what a dialect cannot express is named") {
  check_says(refusal(model_of("#param w\nw B"), "pracmln"), "the symbolic weight 'w'");
  check_says(refusal(model_of("EXIST>=50 x A(x)."), "forclift"), "a count of 50");
  check_says(refusal(model_of("1 A(x) ^ x != y"), "wfomc"), "equality");
  check_says(refusal(model_of("B <=> EXIST>=2 x A(x)."), "wfomc"), "a count inside a formula");
  check_says(refusal(model_of("1 R(x,y) ^ R(y,z)"), "wfomc"), "more than two variables");
  check_says(refusal(model_of("1 A(Ann)"), "wfomc"), "a constant");
  check_says(refusal(model_of("800 A(x)"), "wfomc"), "a weight beyond 700");
  check_says(refusal(model_of("T(s, c)\nT(x, y)."), "wfomc"), "more than one domain");
  check_says(refusal(model_of("G(s, g!)"), "forclift"), "the functional argument");
  check_says(refusal(model_of("B."), "tuffy"), "read, but not written");
}
