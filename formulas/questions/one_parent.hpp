// The setting of the paper within a question: one unary parent and one propositional child.
#pragma once

#include <optional>

#include "formulas/questions/question.hpp"

namespace aggcheck {

/// The addition alone, if it has one unary parent, one propositional child, nothing hidden and no
/// named member. Both are observed, so its axes are the child, n0 and n1.
[[nodiscard]] std::optional<Problem> one_parent_problem(const PosedQuestion& posed);

/// Whether that addition is the whole problem, so that one analysis serves for both.
[[nodiscard]] bool is_whole(const Problem& addition, const Problem& problem);

}  // namespace aggcheck
