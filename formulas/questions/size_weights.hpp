// Questions whose weights depend on the sizes of populations.
//
// The problem of such a question speaks of large sizes, and has a symbol for each. What happens at
// a smaller size is another problem, with the number put in.
#pragma once

#include "formulas/questions/question.hpp"

namespace aggcheck {

[[nodiscard]] bool has_size_weights(const std::vector<Model>& models);

/// The open populations whose sizes the weights of the question have.
[[nodiscard]] std::vector<DomainId> sized_populations(const PosedQuestion& posed);

/// `pose`, for models that have such weights.
[[nodiscard]] PosedQuestion pose_with_size_weights(Question question, std::vector<Model> models);

/// The question whose weights have these numbers for sizes. A formula whose weight is then log(0)
/// is a hard one. The populations stay open, so the result is right only at those sizes.
[[nodiscard]] PosedQuestion with_sizes(const PosedQuestion& posed, const KnownSizes& sizes);

/// The problem of that question, with those populations closed.
[[nodiscard]] Problem problem_at(const PosedQuestion& posed, const KnownSizes& sizes);

/// Throws InputError for a weight with an undeclared `n`, which was likely meant as a size.
void refuse_bare_size(const std::vector<Model>& models);

}  // namespace aggcheck
