// Soft formulas as sums of clauses, for Alchemy; see lowering.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formulas/syntax/clause_shapes.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

constexpr std::size_t max_clause_parts = 10;

/// A formula as a Boolean function of its atoms and outermost quantifiers, which are turned so that
/// each is a clause.
class BooleanFunction {
 public:
  /// False if a part is no clause either way round, or the parts are too many.
  bool add_parts(const Formula& formula) {
    if (!formula.arguments.empty() || formula.operands.empty()) {
      const bool positive = is_one_clause(formula);
      const auto [entry, is_new] = indexes_.try_emplace(to_string(formula), parts_.size());
      if (is_new) {
        parts_.push_back(positive ? formula : negated(formula));
      }
      leaves_[&formula] = {entry->second, positive};
      return is_one_clause(parts_.back()) && parts_.size() <= max_clause_parts;
    }
    return std::ranges::all_of(formula.operands,
                               [&](const Formula& operand) { return add_parts(operand); });
  }

  [[nodiscard]] const std::vector<Formula>& parts() const { return parts_; }

  /// The value when just the parts in the bit set `failing` are false.
  [[nodiscard]] bool value(const Formula& formula, std::size_t failing) const {
    if (const auto leaf = leaves_.find(&formula); leaf != leaves_.end()) {
      return ((failing >> leaf->second.first) % 2 == 0) == leaf->second.second;
    }
    const auto holds = [&](const Formula& operand) { return value(operand, failing); };
    const std::vector<Formula>& operands = formula.operands;
    switch (formula.kind) {
      case Kind::negation:
        return !holds(operands[0]);
      case Kind::conjunction:
        return std::ranges::all_of(operands, holds);
      case Kind::disjunction:
        return std::ranges::any_of(operands, holds);
      case Kind::implication:
        return !holds(operands[0]) || holds(operands[1]);
      default:
        return holds(operands[0]) == holds(operands[1]);
    }
  }

 private:
  std::vector<Formula> parts_;
  std::map<std::string, std::size_t> indexes_;
  std::map<const Formula*, std::pair<std::size_t, bool>> leaves_;
};

/// For each bit set of parts, the coefficient of "they all fail" in the function.
std::vector<long> moebius_coefficients(const BooleanFunction& function, const Formula& formula) {
  std::vector<long> coefficients(std::size_t{1} << function.parts().size());
  for (std::size_t set = 0; set < coefficients.size(); ++set) {
    coefficients[set] = function.value(formula, set) ? 1 : 0;
  }
  for (std::size_t bit = 1; bit < coefficients.size(); bit *= 2) {
    for (std::size_t set = 0; set < coefficients.size(); ++set) {
      coefficients[set] -= (set & bit) != 0 ? coefficients[set - bit] : 0;
    }
  }
  return coefficients;
}

}  // namespace

// Inclusion and exclusion: "these parts all fail" is one minus their disjunction, which is a
// clause.
std::vector<Statement> as_whole_clauses(const Statement& statement, const Dialect& dialect) {
  if (is_unsplit_in_alchemy(statement.formula)) {
    return {statement};
  }
  const auto refuse = [&] {
    cannot_express(dialect,
                   fmt::format("a weight on all of '{}': it would split it over clauses",
                               to_string(statement.formula)),
                   statement.span);
  };
  BooleanFunction function;
  if (!function.add_parts(statement.formula)) {
    refuse();
  }
  const std::vector<long> coefficients = moebius_coefficients(function, statement.formula);
  std::vector<Statement> clauses;
  for (std::size_t set = 1; set < coefficients.size(); ++set) {
    if (coefficients[set] == 0) {
      continue;
    }
    std::vector<Formula> literals;
    for (std::size_t part = 0; part < function.parts().size(); ++part) {
      if ((set >> part) % 2 == 1) {
        literals.push_back(function.parts()[part]);
      }
    }
    Formula clause = joined(Kind::disjunction, std::move(literals));
    // With fewer free variables it would be counted fewer times.
    if (free_variables(clause).size() != free_variables(statement.formula).size()) {
      refuse();
    }
    Expression weight = applied(Expression::Kind::product, *statement.weight, {});
    weight.operands.push_back({.number = -coefficients[set]});
    clauses.push_back({std::move(weight), std::move(clause), statement.span});
  }
  return clauses;
}

}  // namespace aggcheck
