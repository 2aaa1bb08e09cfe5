// The marginal of a model whose weights depend on the sizes.
#pragma once

#include <memory>

#include "engine/counting/marginals/marginal.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// The model whose weights are those at these sizes.
[[nodiscard]] Problem model_for(const PosedQuestion& posed, const Sizes& sizes);

/// Each size is counted with its own weights, so there is a closed form only where they cancel. It
/// must not outlive the question.
[[nodiscard]] std::unique_ptr<Marginal> sized_marginal(const PosedQuestion& posed,
                                                       const Query& query,
                                                       const Progress& progress);

}  // namespace aggcheck
