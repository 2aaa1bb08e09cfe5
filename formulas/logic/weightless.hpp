// A formula of weight zero multiplies every world by one.
#pragma once

#include <optional>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The problem without the factors whose weight is proved to be zero. Nothing if there is none.
[[nodiscard]] std::optional<Problem> without_zero_weights(const Problem& problem);

}  // namespace aggcheck
