// Comparing the numbers that a step hands over with the checker's own. They are used for nothing
// else, so no verdict rests on one.
#pragma once

#include "formulas/numbers/weights.hpp"
#include "proofs/kernel/weighing.hpp"

namespace aggcheck::proofs {

/// Reads numbers over the parameters of one question.
class Numbers {
 public:
  Numbers(const Weights& weights, Budget& budget) : weights_(weights), budget_(budget) {}

  /// Throws Rejection if the text is not a number.
  [[nodiscard]] const Real& value(const std::string& text);

 private:
  const Weights& weights_;
  Budget& budget_;
  std::map<std::string, Real> known_;
};

/// Throws Rejection unless the step's axes are the weighing's, its cells cover every count, and its
/// thetas give U on each of them.
void require_product_form(const Step& step, const Weighing& weighing, Numbers& numbers);

}  // namespace aggcheck::proofs
