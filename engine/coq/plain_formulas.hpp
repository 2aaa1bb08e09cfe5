// What a model file says by a mark or a special quantifier, in the plain logic of Semantics.v.
#pragma once

#include <optional>

#include "formulas/syntax/model.hpp"

namespace aggcheck::coq {

/// The formula of a statement, with inequalities for `#distinct` and for the quantifiers over other
/// individuals. No variable hides another.
[[nodiscard]] Formula plain_formula(const Statement& statement, bool distinct);

/// The hard formula that a functional argument stands for.
[[nodiscard]] std::optional<Formula> one_value(const Predicate& predicate);

}  // namespace aggcheck::coq
