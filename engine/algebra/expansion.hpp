// Expansion and substitution. This is the only door to GiNaC.
#pragma once

#include <map>
#include <vector>

#include "engine/algebra/polynomial.hpp"

namespace aggcheck {

/// What each of some axes is replaced by.
using Substitution = std::map<AxisId, Polynomial>;

[[nodiscard]] Polynomial product(const std::vector<Polynomial>& factors, Budget& budget);

/// Replaces all the axes at once.
[[nodiscard]] Polynomial substitute(const Polynomial& polynomial, const Substitution& images,
                                    Budget& budget);

}  // namespace aggcheck
