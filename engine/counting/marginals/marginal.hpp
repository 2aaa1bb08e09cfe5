// The probability of one ground atom, as a function of the sizes.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/algebra/exact_or_ball.hpp"
#include "engine/algebra/quotient.hpp"
#include "engine/counting/marginals/query.hpp"

namespace aggcheck {

/// A closed form that holds on a box of sizes. Axis i is the size of domain i.
struct MarginalForm {
  Box sizes;
  Quotient probability;
  /// Whether a world is proved to be possible at each of the sizes. If not, the form is right
  /// wherever one is.
  bool has_worlds = true;
};

/// An object keeps what it has worked out, so that a range of sizes costs little more than one.
class Marginal {
 public:
  Marginal() = default;
  Marginal(const Marginal&) = delete;
  Marginal& operator=(const Marginal&) = delete;
  virtual ~Marginal() = default;

  /// Nothing if no world is possible. The sizes must be among those of `sizes_for`.
  [[nodiscard]] virtual std::optional<ExactOrBall> at(const Sizes& sizes, Budget& budget) = 0;

  /// Forms that cover all sizes at which a world is possible, if there is a closed form. They may
  /// overlap.
  [[nodiscard]] virtual std::optional<std::vector<MarginalForm>> forms(Budget& budget) = 0;

  /// False for a population that is proved to have no bearing on the value.
  [[nodiscard]] virtual bool may_depend_on(DomainId domain) const = 0;

  /// The largest number that a quantifier counts to. Sizes below it may all look alike.
  [[nodiscard]] virtual std::uint64_t largest_bound() const { return 0; }
};

}  // namespace aggcheck
