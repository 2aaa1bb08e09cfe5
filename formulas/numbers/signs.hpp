// The signs that a number can take as its parameters vary over their ranges.
#pragma once

#include "formulas/numbers/real.hpp"

namespace aggcheck::numbers {

/// A set of signs.
struct Signs {
  bool negative = false;
  bool zero = false;
  bool positive = false;

  [[nodiscard]] static Signs any() { return {true, true, true}; }
  [[nodiscard]] static Signs of(int sign) { return {sign<0, sign == 0, sign> 0}; }

  /// The only member, if there is just one.
  [[nodiscard]] std::optional<int> single() const;

  friend Signs operator&(const Signs& left, const Signs& right) {
    return {left.negative && right.negative, left.zero && right.zero,
            left.positive && right.positive};
  }
  friend bool operator==(const Signs&, const Signs&) = default;
};

/// Holds each sign that the number takes where it is defined, and perhaps others. Never throws.
[[nodiscard]] Signs possible_signs(const Real& value);

}  // namespace aggcheck::numbers
