// Soft formulas as sums of clauses, for Alchemy; see lowering.hpp.
#include <algorithm>
#include <array>
#include <map>

#include "formulas/syntax/clause_shapes.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

constexpr std::size_t max_clause_parts = 10;
constexpr std::size_t max_padded_clauses = 8;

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

void add_atoms(const Formula& formula, std::vector<const Formula*>& atoms) {
  if (formula.kind == Kind::atom) {
    atoms.push_back(&formula);
  }
  for (const Formula& operand : formula.operands) {
    add_atoms(operand, atoms);
  }
}

/// The first atom that has the variable, whose name no quantifier uses. Null if there is none.
const Formula* atom_with(const Argument& variable, const Formula& formula) {
  std::vector<const Formula*> atoms;
  add_atoms(formula, atoms);
  const auto found = std::ranges::find_if(atoms, [&](const Formula* atom) {
    return std::ranges::count(atom->arguments, variable) > 0;
  });
  return found == atoms.end() ? nullptr : *found;
}

/// An atom of the formula that has the variable, with free variables in place of bound ones.
std::optional<Formula> padding_for(const Argument& variable, const Formula& formula) {
  const std::vector<Argument> free = free_variables(formula);
  const Formula* found = atom_with(variable, formula);
  if (found == nullptr) {
    return std::nullopt;
  }
  Formula atom = *found;
  for (Argument& argument : atom.arguments) {
    if (argument.constant || std::ranges::count(free, argument) > 0) {
      continue;
    }
    const auto other = std::ranges::find(free, argument.domain, &Argument::domain);
    if (other == free.end()) {
      return std::nullopt;
    }
    argument = *other;
  }
  return atom;
}

/// A clause with fewer free variables than the formula would be counted fewer times, and Alchemy
/// finds a variable's domain in an atom. Of `c v p` and `c v !p`, both hold where c does and
/// one elsewhere, so the two count c once for each value of p's variables too.
std::optional<std::vector<Formula>> padded(std::vector<Formula> literals, const Formula& formula,
                                           std::size_t most) {
  std::vector<Formula> clauses{{.kind = Kind::disjunction, .operands = std::move(literals)}};
  for (const Argument& variable : free_variables(formula)) {
    if (atom_with(variable, clauses.front()) != nullptr) {
      continue;
    }
    const std::optional<Formula> atom = padding_for(variable, formula);
    if (!atom || clauses.size() >= most) {
      return std::nullopt;
    }
    std::vector<Formula> doubled;
    for (const Formula& clause : clauses) {
      for (const bool value : {true, false}) {
        doubled.emplace_back(clause).operands.push_back(with_value(*atom, value));
      }
    }
    clauses = std::move(doubled);
  }
  for (Formula& clause : clauses) {
    clause = joined(Kind::disjunction, std::move(clause.operands));
  }
  return clauses;
}

Statement times(long coefficient, const Statement& statement, Formula formula) {
  Expression weight = applied(Expression::Kind::product, *statement.weight, {});
  weight.operands.push_back({.number = coefficient});
  return {std::move(weight), std::move(formula), statement.span};
}

// Inclusion and exclusion: "these parts all fail" is one minus their disjunction, which is a
// clause.
std::optional<std::vector<Statement>> by_inclusion(const BooleanFunction& function,
                                                   const Statement& statement,
                                                   std::size_t most_copies) {
  const std::vector<long> coefficients = moebius_coefficients(function, statement.formula);
  std::vector<Statement> statements;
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
    std::optional<std::vector<Formula>> clauses =
        padded(std::move(literals), statement.formula, most_copies);
    if (!clauses) {
      return std::nullopt;
    }
    for (Formula& clause : *clauses) {
      statements.push_back(times(-coefficients[set], statement, std::move(clause)));
    }
  }
  return statements;
}

/// One clause for each row of the truth table in which the formula has the rarer value. The clause
/// fails in just that row. Nothing if a part is a quantifier, whose negation is no clause.
std::optional<std::vector<Statement>> by_rows(const BooleanFunction& function,
                                              const Statement& statement) {
  const std::vector<Formula>& parts = function.parts();
  if (!std::ranges::all_of(parts, [](const Formula& part) { return part.operands.empty(); })) {
    return std::nullopt;
  }
  std::array<std::vector<std::size_t>, 2> rows;
  for (std::size_t failing = 0; failing < std::size_t{1} << parts.size(); ++failing) {
    rows.at(function.value(statement.formula, failing) ? 1 : 0).push_back(failing);
  }
  const bool mostly_false = rows[1].size() < rows[0].size();
  std::vector<Statement> statements;
  for (const std::size_t failing : rows.at(mostly_false ? 1 : 0)) {
    std::vector<Formula> literals;
    literals.reserve(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
      literals.push_back(with_value(parts[part], (failing >> part) % 2 == 1));
    }
    statements.push_back(
        times(mostly_false ? -1 : 1, statement, joined(Kind::disjunction, std::move(literals))));
  }
  return statements;
}

}  // namespace

std::optional<std::vector<Statement>> whole_clauses_of(const Statement& statement) {
  if (is_unsplit_in_alchemy(statement.formula)) {
    return std::vector{statement};
  }
  BooleanFunction function;
  if (!function.add_parts(statement.formula)) {
    return std::nullopt;
  }
  std::optional<std::vector<Statement>> rows = by_rows(function, statement);
  std::optional<std::vector<Statement>> sums =
      by_inclusion(function, statement, max_padded_clauses);
  return !sums || (rows && rows->size() <= sums->size()) ? std::move(rows) : std::move(sums);
}

std::vector<Statement> as_whole_clauses(const Statement& statement, const Dialect& dialect) {
  if (is_unsplit_in_alchemy(statement.formula)) {
    return {statement};
  }
  BooleanFunction function;
  std::optional<std::vector<Statement>> clauses =
      function.add_parts(statement.formula) ? by_inclusion(function, statement, 1) : std::nullopt;
  if (!clauses) {
    cannot_express(dialect, "a weight on all of this formula", statement.span);
  }
  return std::move(*clauses);
}

}  // namespace aggcheck
