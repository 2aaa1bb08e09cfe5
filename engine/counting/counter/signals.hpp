// Signals: all that some factors see of one individual, or of the ground atoms. A signal is a
// largest subformula that speaks of nothing else, so its many atoms make only two cases.
#pragma once

#include <map>
#include <vector>

#include "engine/counting/counter/elimination.hpp"
#include "engine/counting/counter/lifted.hpp"
#include "engine/counting/counter/quantity.hpp"

namespace aggcheck {

using QuantityFactors = std::vector<GroundFactor<Quantity>>;

/// Some table would be too large. `predicates` are those of a formula that feeds it.
struct TooEntangled : BudgetExceeded {
  TooEntangled(const BudgetExceeded& limit, std::vector<PredicateId> in_the_way)
      : BudgetExceeded(limit), predicates(std::move(in_the_way)) {}

  std::vector<PredicateId> predicates;
};

/// The factor's formula is taken as ground.
[[nodiscard]] GroundFactor<Quantity> ground_factor(const LiftedFactor& factor, long precision);

/// The formula with an atom in place of each largest subformula that has just `width` variables,
/// which is zero or one. That atom has the subformula's variable.
[[nodiscard]] Node with_signals(FormulaGraph& graph, Node formula, std::size_t width,
                                Budget& budget);

/// The hard factor that gives a ground signal its meaning. Nothing for an atom that stands for
/// itself.
[[nodiscard]] std::optional<GroundFactor<Quantity>> definition_of(FormulaGraph& graph, Node signal,
                                                                  long precision, Budget& budget);

/// For each choice of values of the kept atoms, the mean over all worlds of the product of the
/// factors, taken as zero in the worlds with other values. Signals must come with definitions.
[[nodiscard]] AtomTable<Quantity> mean_table(const FormulaGraph& graph,
                                             const QuantityFactors& factors,
                                             const std::vector<Node>& kept, long precision,
                                             Budget& budget);

[[nodiscard]] Quantity ground_mean(const FormulaGraph& graph, const QuantityFactors& factors,
                                   long precision, Budget& budget);

}  // namespace aggcheck
