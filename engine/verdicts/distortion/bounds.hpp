// Bounds on the distortion D = ln(max g / min g), over the worlds of one size that the base allows.
// It is infinite if g is zero in one of them, and zero if there is none.
#pragma once

#include <cstdint>
#include <optional>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::distortion {

/// A ball around a number, or nothing for infinity.
using Extended = std::optional<Ball>;

/// D lies between the two numbers that these enclose. By default they say nothing.
struct Bounds {
  Extended lower = Ball();
  Extended upper;
};

[[nodiscard]] inline Bounds exactly(const Extended& value) {
  return {value, value};
}

[[nodiscard]] Bounds added(const Bounds& left, const Bounds& right);
[[nodiscard]] Bounds times(Bounds bounds, std::uint64_t factor);
/// Of one distortion, for which both hold.
[[nodiscard]] Bounds narrower(const Bounds& left, const Bounds& right);
/// Of the greater of two distortions.
[[nodiscard]] Bounds greater(const Bounds& left, const Bounds& right);
/// After g is multiplied, or each of its summands is, by something whose distortion is `error` at
/// most.
[[nodiscard]] Bounds blurred(const Bounds& bounds, const Extended& error);

/// Whether D is at most the limit, if the balls prove that or the opposite.
[[nodiscard]] Answer is_within(const Bounds& bounds, const Ball& limit);

/// A number near it, to steer a search by.
[[nodiscard]] double guess(const Extended& value);
/// Whether the two bounds seem to agree in nine digits, so that more work would add nothing.
[[nodiscard]] bool is_tight(const Bounds& bounds);

/// A decimal of so many digits that is proved to be no smaller, or no greater, than a number that
/// is not negative. The one may be infinite. The other is finite even for infinity.
[[nodiscard]] double rounded_up(const Extended& value, int digits);
[[nodiscard]] double rounded_down(const Extended& value, int digits);

}  // namespace aggcheck::distortion
