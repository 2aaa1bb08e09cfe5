// Relational logistic regression (Theorem 5): P(B = 1) is the sigmoid of the total weight of the
// true groundings, which on every cell is a polynomial in the counts.
#pragma once

#include "engine/aggregators/classification/classification.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::aggregators {

/// A cell on which the log-odds is not the polynomial of the interior.
struct Exception {
  Cell cell;
  Polynomial log_odds;
};

/// The polynomials are on the axes of n0 and n1.
struct Regression {
  /// The parent's name.
  std::string parent;
  /// The least S such that the polynomial holds wherever n0, n1 >= S.
  std::uint64_t threshold = 0;
  Polynomial polynomial;
  std::vector<Exception> exceptions;
  Piecewise<Odds> odds;
};

/// For a question of the kind `model`. Throws InputError unless its formulas are all soft and speak
/// of one unary predicate and no named individual.
[[nodiscard]] Regression regression_of(const PosedQuestion& posed, Budget& budget);

}  // namespace aggcheck::aggregators
