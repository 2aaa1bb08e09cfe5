// The probability of a closed formula, given formulas and evidence.
#pragma once

#include "engine/counting/questions/evidence.hpp"
#include "engine/counting/questions/inquiry.hpp"
#include "engine/counting/questions/subject.hpp"

namespace aggcheck {

/// It must not outlive what it is made from. The sizes must be `within` those of the inquiry.
class ConditionalProbability {
 public:
  ConditionalProbability(const Subject& subject, const Inquiry& inquiry, const Statement& event,
                         Counter& counter);

  /// Nothing if it is proved that no world meets the conditions. Each count takes a share of
  /// `overall`.
  [[nodiscard]] std::optional<ExactOrBall> at(const Sizes& sizes, Budget& overall);

  /// The total weight of the worlds that meet the conditions. For a net, it is their probability.
  [[nodiscard]] std::optional<ExactOrBall> total_weight(const Sizes& sizes, Budget& overall);

 private:
  [[nodiscard]] CountingProblem conditioned(const Sizes& sizes, Budget& overall) const;
  [[nodiscard]] std::optional<ExactOrBall> count(const CountingProblem& counted, Budget& overall);

  const Subject& subject_;
  const Inquiry& inquiry_;
  Counter& counter_;
  /// All of a model's. Of a net's, those that are spoken of, and their ancestors.
  NameSet predicates_;
  Importer importer_;
  Factor holds_;
  Factor fails_;
  std::vector<Factor> given_;
  CountedEvidence evidence_;
};

}  // namespace aggcheck
