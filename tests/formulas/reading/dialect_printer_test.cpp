#include "formulas/writing/dialect_printer.hpp"

#include <algorithm>

#include "formulas/reading/weight_parser.hpp"
#include "formulas/reading/random_trees.hpp"
#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

namespace {

constexpr unsigned individuals = 3;

/// Grounds a model in one world, whose bits are B, then the atoms of A, then those of R.
class Grounding {
 public:
  explicit Grounding(std::size_t world) : world_(world) {}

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
    if (atom.predicate != "B") {
      bit = 1 + value(atom.arguments[0]);
      bit += atom.predicate == "R" ? individuals * (1 + value(atom.arguments[1])) : 0;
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
    Grounding world(random.below(std::size_t{1} << 13U));
    const std::optional<Rational> first = world.score(left);
    const std::optional<Rational> second = world.score(right);
    if (first.has_value() != second.has_value() || (first && gap && *gap != *first - *second)) {
      return false;
    }
    gap = first ? *first - *second : gap;
  }
  return true;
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
  for (const char* dialect : {"alchemy", "forclift", "pracmln", "probcog", "wfomc"}) {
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
        INFO(to_string(model), text);
        REQUIRE(weigh_alike(model, model_of(text, dialect), random));
      }
    }
    CHECK(expressed > 70);
  }
}

TEST_CASE("each dialect has its own spelling") {
  const std::string text = "#child B\nA(person)\nB\nlog(1/2) B ^ FORALL x A(x)";
  CHECK(printed(text, "native").text == to_string(model_of(text)));
  CHECK(printed(text, "pracmln").text ==
        "// aggcheck --child B\nunit = {It}\nA(person)\nB(unit)\n\n"
        "log(1.0/2.0) B(It) ^ !(EXIST x (!A(x)))\n");
  CHECK(printed(text, "wfomc").text ==
        "#child B\n-0.69314718055994531 B & (\\forall X: (A(X)))\n\nperson = 10\n");
  CHECK(printed("EXIST>=2 x A(x).", "forclift").text ==
        "individual = 10 {}\nA(individual)\n\n"
        "(EXIST x (A(x) ^ (EXIST y (A(y) ^ !(y = x))))).\n");
  CHECK(printed("2 B ^ EXIST x A(x)", "alchemy").text ==
        "B\nA(individual)\n\n2 B\n2 (EXIST x (A(x)))\n-2 B v (EXIST x (A(x)))\n");
}

TEST_CASE("rounding is reported") {
  CHECK(printed("log(2) B", "alchemy").rounded);
  check_says(rendered(printed("1/3 B", "forclift").notes), "rounded to 17 digits");
  CHECK_FALSE(printed("1/4 B\nlog(exp(2)) B", "alchemy").rounded);
  CHECK_FALSE(printed("log(2) B", "probcog").rounded);
}

TEST_CASE("what a dialect cannot express is named") {
  check_says(refusal(model_of("#param w\nw B"), "pracmln"), "the symbolic weight 'w'");
  check_says(refusal(model_of("EXIST>=50 x A(x)."), "forclift"), "a count of 50");
  check_says(refusal(model_of("1 EXIST>=2 x A(x)"), "alchemy"), "would split it over clauses");
  check_says(refusal(model_of("1 A(x) ^ x != y"), "wfomc"), "equality");
  check_says(refusal(model_of("T(s, c)\nT(x, y)."), "wfomc"), "more than one domain");
  check_says(refusal(model_of("G(s, g!)"), "forclift"), "the functional argument");
  check_says(refusal(model_of("B."), "tuffy"), "there is no dialect 'tuffy'");
}
