// Formulas built from their parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

[[nodiscard]] Formula negated(Formula operand);
/// The negation, without doubling one.
[[nodiscard]] Formula opposite(Formula formula);
/// A conjunction or disjunction of at least one operand; a lone operand stands for itself.
[[nodiscard]] Formula joined(Formula::Kind kind, std::vector<Formula> operands);
[[nodiscard]] Formula joined(Formula::Kind kind, Formula left, Formula right);
[[nodiscard]] Formula quantified(Formula::Kind kind, Argument variable, Formula body,
                                 std::uint64_t bound = 0);

/// Formulas that all hold. None means true.
using Conjuncts = std::vector<Formula>;

[[nodiscard]] Conjuncts operator+(Conjuncts left, const Conjuncts& right);

[[nodiscard]] Formula atom_formula(std::string predicate, std::vector<Argument> arguments = {});
[[nodiscard]] Formula equality_formula(Argument left, Argument right);

/// The formula, or its opposite.
[[nodiscard]] Formula with_value(Formula formula, bool value);
[[nodiscard]] Formula conjunction_of(Conjuncts conjuncts);
/// That one of the options holds. A lone option stands for itself.
[[nodiscard]] Conjuncts one_of(const std::vector<Conjuncts>& options);
/// `f v !f`, which is true but has the free variables and the predicates of `f`.
[[nodiscard]] Formula either_way(const Formula& formula);

/// That from `low` to `high` values of the variable satisfy the body. There may be no upper end.
[[nodiscard]] Conjuncts count_between(std::uint64_t low, std::optional<std::uint64_t> high,
                                      const Argument& variable, const Formula& body);

/// The formula with a free variable replaced by one that it does not have.
[[nodiscard]] Formula with_argument(Formula formula, const Argument& from, const Argument& to);

}  // namespace aggcheck
