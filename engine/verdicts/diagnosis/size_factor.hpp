// The factor g(n) that a dependent addition leaves, where it is a function of the sizes alone.
#pragma once

#include <string>
#include <vector>

#include "engine/algebra/notation.hpp"
#include "engine/verdicts/deciding/derivation.hpp"

namespace aggcheck {

struct SizeFactor {
  /// "n", or with several populations "n_student".
  AxisNames names;
  std::vector<std::pair<Box, ClosedForm>> pieces;
};

/// The value of g for each range of the numbers of unnamed individuals, where its claim holds.
[[nodiscard]] std::vector<std::pair<Box, ClosedForm>> size_pieces(const Analysis& analysis,
                                                                  Budget& budget);

/// Nothing unless one run of the pipeline proved the claim, and every individual in it is unnamed.
[[nodiscard]] std::optional<SizeFactor> size_factor(const Step& proof, Budget& budget);

}  // namespace aggcheck
