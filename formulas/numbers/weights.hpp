// The exact values of written weights.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/numbers/evaluation.hpp"
#include "formulas/numbers/zero_test.hpp"
#include "formulas/syntax/expression.hpp"

namespace aggcheck {

/// The parameters of one question, with sample values at which all of its weights are defined.
/// The numbers made here carry those samples, which is how `is_zero` can say `no` about them.
class Weights {
 public:
  /// No parameters.
  Weights() = default;

  /// `weights` are all the weights of the question. `settings` replaces parameters by numbers,
  /// which must be in range. Throws InputError where no values make every weight defined.
  /// The samples keep the `limits` defined too, which get no note.
  Weights(const std::vector<Parameter>& parameters, const std::vector<const Expression*>& weights,
          const std::map<std::string, Expression>& settings = {},
          const std::vector<Expression>& limits = {});

  /// Throws InputError, with the place, for an unknown parameter, a division by zero, the log or
  /// root of a negative number, or a number beyond the limits.
  [[nodiscard]] Real value(const Expression& weight) const;

  [[nodiscard]] const numbers::Bindings& bindings() const { return bindings_; }

  /// The first sample: simple values for the parameters that are not set.
  [[nodiscard]] Valuation example() const;

  /// One note for each weight that is not proved to be defined over the whole range.
  [[nodiscard]] const std::vector<Diagnostic>& notes() const;

 private:
  numbers::Bindings bindings_;
  std::vector<Valuation> samples_;
  std::vector<Diagnostic> notes_;
};

}  // namespace aggcheck
