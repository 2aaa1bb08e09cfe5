// The wording of a number, for every message, report and format.
#pragma once

#include <optional>
#include <string>
#include "engine/algebra/exact_or_ball.hpp"

namespace aggcheck {

/// What is shown of a number: its exact form, unless that is long and a decimal can stand for it,
/// and its decimal, unless that says nothing more.
struct Figure {
  std::optional<Expression> exact;
  std::optional<std::string> decimal;
  /// What goes before a decimal that stands alone.
  std::string qualifier;

  /// "1+exp(1.2) = 4.32012", without the qualifier.
  [[nodiscard]] Expression equation() const;
  [[nodiscard]] std::string text() const;
};

/// A weight, as a modeller would write it. The decimal is for these values of its parameters.
[[nodiscard]] Figure weight_figure(const Real& value, const Valuation& parameters = {},
                                   int digits = 6);

/// A probability or another result of counting, where a rational is a fraction: "39/64 = 0.609375".
[[nodiscard]] Figure fraction_figure(const ExactOrBall& number);

/// For use within a sentence: the exact form if it is very short, and else the decimal.
[[nodiscard]] std::string in_brief(const Real& number);

}  // namespace aggcheck
