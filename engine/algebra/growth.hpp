// Which term of a closed form outgrows the others, and the limit that follows.
//
// All is said of one path to infinity, on which each count grows as a high power of the next. There
// the monomial with the highest powers of the earliest axes outgrows the others of a polynomial,
// and the exponential of a polynomial that rises outgrows every monomial. With one count, the path
// is just that count growing.
#pragma once

#include <optional>

#include "engine/algebra/quotient.hpp"

namespace aggcheck {

/// `coefficient * powers * exp(exponent)`.
struct GrowthTerm {
  Polynomial exponent;
  Powers powers;
  Real coefficient;
};

struct Limit {
  /// -1 or 1 for an infinite limit.
  int infinite = 0;
  Real value;
};

/// The polynomial without the terms that are proved zero.
[[nodiscard]] Polynomial without_zeros(const Polynomial& polynomial);

/// The sign far out on the path, if it is proved for all values of the parameters.
[[nodiscard]] std::optional<int> eventual_sign(const Polynomial& polynomial);

/// Its coefficient is zero if the form vanishes, and is otherwise proved not to be, for some values
/// of the parameters. Nothing if a sign cannot be settled.
[[nodiscard]] std::optional<GrowthTerm> dominant_term(const ClosedForm& form, Budget& budget);

/// The limit on the path, for all values of the parameters. Nothing if none is proved.
[[nodiscard]] std::optional<Limit> limit_of(const Quotient& quotient, Budget& budget);

}  // namespace aggcheck
