// The values of the parameters that count, as conditions, and what follows from those for signs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/algebra/solving/shapes.hpp"
#include "formulas/numbers/evaluation.hpp"

namespace aggcheck::algebra {

/// Each is defined where those before it are met.
using Conditions = std::vector<numbers::Condition>;

[[nodiscard]] numbers::Condition positive(const Real& value);
[[nodiscard]] numbers::Condition not_negative(const Real& value);
[[nodiscard]] numbers::Condition not_zero(const Real& value);

/// That the value lies in the range of each declaration of the name.
[[nodiscard]] Conditions in_range(const std::string& name, const Real& value,
                                  const std::vector<Parameter>& parameters);

/// Leaves out a condition that always holds, or that one of the list implies at a glance.
void add_unless_known(Conditions& conditions, const numbers::Condition& condition);

/// That the values of `--set` are defined and in range, as far as that is not proved.
[[nodiscard]] Conditions settings_are_valid(const std::map<std::string, std::string>& settings,
                                            const std::vector<Parameter>& parameters,
                                            const numbers::Bindings& bindings);

/// Finds signs factor by factor, and remembers the factors.
class SignFinder {
 public:
  [[nodiscard]] const Factorisation& factors(const Real& value, Budget& budget);

  /// Holds each sign that the number takes where the conditions are met, and perhaps others.
  [[nodiscard]] numbers::Signs signs(const Real& value, const Conditions& known, Budget& budget);

  /// The same for a number that is a factor already.
  [[nodiscard]] numbers::Signs signs_of_factor(const Real& factor, const Conditions& known,
                                               Budget& budget);

 private:
  numbers::Signs in_whole_range(const Real& value);
  numbers::Signs allowed_by(const numbers::Condition& condition, const Real& factor,
                            Budget& budget);

  std::map<Real, Factorisation> factors_;
  std::map<Real, numbers::Signs> signs_;
};

}  // namespace aggcheck::algebra
