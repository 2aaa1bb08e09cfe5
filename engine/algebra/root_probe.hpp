// What can be proved of an equation at one value of its unknown, or on one stretch of values.
#pragma once

#include <optional>
#include <vector>

#include "engine/algebra/roots.hpp"

namespace aggcheck::algebra {

/// The work of evaluating the equation once.
inline constexpr std::uint64_t steps_per_sample = 2000;

/// Nothing if the number is nowhere defined, or is out of reach.
[[nodiscard]] std::optional<numbers::Evaluation> evaluated(const Expression& written,
                                                           const numbers::Bindings& bindings);

class RootProbe {
 public:
  RootProbe(const Equation& equation, Budget& budget);

  [[nodiscard]] const Equation& equation() const { return equation_; }
  /// The equation's formula.
  [[nodiscard]] const Expression& written() const { return written_; }
  /// Those of the equation, with the ends of the unknown's range.
  [[nodiscard]] const std::vector<numbers::Condition>& conditions() const { return conditions_; }

  /// The bindings with the unknown held between two ends.
  [[nodiscard]] numbers::Bindings between(const std::optional<Bound>& lower,
                                          const std::optional<Bound>& upper) const;

  [[nodiscard]] numbers::Bindings with_unknown(const Real& value) const;

  /// `yes` if all that the bindings can stand for is in the domain, and `no` if none of it is.
  [[nodiscard]] Answer in_domain(const numbers::Bindings& bindings);

  /// Whether, for some values of the other parameters, all that the bindings give the unknown is in
  /// the domain.
  [[nodiscard]] bool is_admissible(const numbers::Bindings& bindings);

  /// Whether a formula of f is proved to be defined on all of the domain that the bindings cover.
  [[nodiscard]] bool is_defined(const Expression& written, const numbers::Bindings& bindings) const;

  /// The sign of f at a point, for all values of the other parameters. Nothing if it is not proved,
  /// or the point is outside the domain.
  [[nodiscard]] std::optional<int> sign_at(const Rational& point);

  /// Nothing unless the point, at which f is zero, is proved to be in the domain.
  [[nodiscard]] std::optional<ExactOrBall> as_root(const Rational& zero);

 private:
  const Equation& equation_;
  Real unknown_;
  Expression written_;
  std::vector<numbers::Condition> conditions_;
  /// The operand of each condition, in written form.
  std::vector<Expression> operands_;
  Budget& budget_;
};

}  // namespace aggcheck::algebra
