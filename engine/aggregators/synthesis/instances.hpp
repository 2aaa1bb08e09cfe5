// Formulas about the instances of a site: the values of its counted variables that the guard
// admits.
#pragma once

#include "engine/aggregators/synthesis/encoder.hpp"

namespace aggcheck::aggregators {

class Instances {
 public:
  /// The site must outlive this.
  explicit Instances(const Site& site);

  [[nodiscard]] const std::vector<Argument>& variables() const { return variables_; }

  /// That the counted variables are an instance. All of them occur in it.
  [[nodiscard]] Formula any() const;
  /// That they are one at which the parent formula has the value.
  [[nodiscard]] Conjuncts with(bool value) const;
  /// That there is an instance. It takes a guard.
  [[nodiscard]] Formula some() const;

  /// That the number of values of the counted variables that satisfy the body lies in the interval.
  /// Throws BudgetExceeded if that is too long to write.
  [[nodiscard]] Conjuncts count_in(const Interval& count, const Formula& body) const;

  /// The formula about other counted variables, whose names end in the number and are new.
  [[nodiscard]] Formula about_others(Formula formula, std::size_t number) const;

  /// Whether no atom bears on n, so that a factor that depends on n is no side effect.
  [[nodiscard]] bool has_fixed_number() const;

  /// The conjuncts of the guard that have a counted variable, unless an atom bears on them. The
  /// instances are then all the values that satisfy these, or none.
  [[nodiscard]] std::optional<Conjuncts> fixed_candidates() const;

  /// Whether one variable is counted, and no quantifier lies within the guard or the parent.
  [[nodiscard]] bool are_plain() const;

  [[nodiscard]] bool occur_in(const Formula& formula) const;

 private:
  const Site& site_;
  std::vector<Argument> variables_;
};

/// The operands of a conjunction, at any depth. `true` has none.
[[nodiscard]] Conjuncts conjuncts_in(const Formula& formula);

/// Declares a hidden predicate over the child's arguments and the variables, and returns its atom.
[[nodiscard]] Formula declare_hidden(Encoding& encoding, const Site& site,
                                     const std::string& purpose,
                                     const std::vector<Argument>& variables);

}  // namespace aggcheck::aggregators
