// The pipeline, from a problem to the answer to its claim at all sizes.
#pragma once

#include <optional>

#include "engine/pipeline/limit_analyzer/constancy.hpp"
#include "engine/pipeline/product_form/product_form.hpp"

namespace aggcheck {

enum class Fault {
  side_effect,  ///< g differs between two worlds
  impossible,   ///< g is zero in a world that should stay possible
  possible,     ///< g is positive in a world that should stay impossible
};

struct Violation {
  Fault fault = Fault::side_effect;
  /// On the axes of g: two for a side effect, otherwise one.
  std::vector<Point> points;
  /// Whether the claim is proved for all smaller numbers of individuals.
  bool least = true;
};

struct Analysis {
  ProductForm product;
  Piecewise<ClosedForm> g;
  /// Of g, where the given and required formulas hold and it is positive.
  Constancy constancy;
  Answer holds = Answer::undecided;
  /// Present exactly when `holds` is `no`.
  std::optional<Violation> violation;
};

/// Throws OutsideFragment when the problem has no unary form or g has no closed form.
[[nodiscard]] Analysis analyse(const Problem& problem, Budget& budget);

}  // namespace aggcheck
