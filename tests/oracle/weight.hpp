// The oracle's exact numbers. A weight is a whole combination of a few units, so the factors of a
// world multiply by adding vectors, and sums of factors are polynomials.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <string>

namespace oracle {

/// The parameter `w` is any real number, and `alpha` lies in (0,1).
enum Unit : std::size_t {
  tenth,
  log_root_2,
  log_3,
  log_5,
  log_7,
  parameter_w,
  log_alpha,
  log_1_minus_alpha,
  log_1_plus_e,
  unit_count,
};

struct Weight {
  std::array<std::int64_t, unit_count> times{};

  friend auto operator<=>(const Weight&, const Weight&) = default;
};

[[nodiscard]] Weight weight(Unit unit, std::int64_t times = 1);
/// The log of a fraction whose only prime factors are 2, 3, 5 and 7.
[[nodiscard]] Weight log_of(int numerator, int denominator = 1);
[[nodiscard]] Weight operator+(Weight left, const Weight& right);
[[nodiscard]] Weight operator-(const Weight& left, const Weight& right);
[[nodiscard]] Weight operator*(std::int64_t factor, Weight value);

/// A value for each of some units that depend on a parameter.
using Settings = std::map<Unit, Weight>;
[[nodiscard]] Weight with_settings(Weight value, const Settings& settings);

/// In the native syntax, without spaces.
[[nodiscard]] std::string text_of(const Weight& value);

/// How often e^weight is added, for each weight. A total of no terms is zero.
using Total = std::map<Weight, std::int64_t>;

[[nodiscard]] Total operator*(const Total& left, const Total& right);
/// Whether the two are the same number for all values of the parameters.
[[nodiscard]] bool same_value(const Total& left, const Total& right);

}  // namespace oracle
