#include "formulas/logic/weightless.hpp"

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

std::optional<Problem> without_zero_weights(const Problem& problem) {
  Problem result = problem;
  const auto is_weightless = [](const Factor& factor) {
    return factor.weight && is_zero(*factor.weight) == Answer::yes;
  };
  if (std::erase_if(result.factors, is_weightless) == 0) {
    return std::nullopt;
  }
  return result;
}

}  // namespace aggcheck
