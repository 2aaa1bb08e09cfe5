// Closed forms in the sizes, divided by factors such as n and n - 1.
#pragma once

#include <map>

#include "engine/algebra/quotient.hpp"

namespace aggcheck {

/// A sum of closed forms, each over its own product of linear factors.
class SizeFraction {
 public:
  /// The size of a domain, less a number.
  using Linear = std::pair<DomainId, std::uint64_t>;

  SizeFraction() = default;
  explicit SizeFraction(const ClosedForm& form) : parts_{{{}, form}} {}

  [[nodiscard]] SizeFraction over(Linear divisor) const;
  [[nodiscard]] SizeFraction times(const SizeFraction& other, Budget& budget) const;
  SizeFraction& operator+=(const SizeFraction& other);

  /// The sum over a common denominator, with the linear factors cancelled that can be.
  [[nodiscard]] Quotient quotient(Budget& budget) const;

 private:
  using Divisors = std::map<Linear, std::uint32_t>;
  std::map<Divisors, ClosedForm> parts_;
};

[[nodiscard]] Polynomial polynomial_of(SizeFraction::Linear linear);

}  // namespace aggcheck
