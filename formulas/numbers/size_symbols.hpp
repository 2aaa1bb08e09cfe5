// The sizes of populations inside a number. Arithmetic treats one as a parameter with a lower
// bound, but no value can be chosen for it, so it never helps to prove a number non-zero.
#pragma once

#include <map>
#include <string>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

/// The symbol of each parameter and size in the number, by its name.
[[nodiscard]] std::map<std::string, Real> symbols_in(const Real& value);

/// The symbol of each size in the number, by the name of its domain.
[[nodiscard]] std::map<std::string, Real> size_symbols(const Real& value);

[[nodiscard]] bool has_size(const Real& value);

/// Whether it is proved that, for some values of the parameters, the number is not zero at any
/// sizes that are large enough.
[[nodiscard]] bool is_nonzero_at_large_sizes(const Real& value);

/// The values of the parameters alone.
[[nodiscard]] Valuation without_sizes(Valuation values);

}  // namespace aggcheck
