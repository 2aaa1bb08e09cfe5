// Finding out what the children of a model are.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "engine/verdicts/describing/conditional.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::describing {

/// The conditionals of the added predicates with these names, in that order. They hold in every
/// world that the base allows, whatever the outcome of the question is. Each predicate may spend
/// `steps_each`; a limit never throws, but becomes the obstacle of the predicates that it stops.
[[nodiscard]] std::vector<Conditional> conditionals_of(const PosedQuestion& posed,
                                                       const Outcome& outcome,
                                                       const std::vector<std::string>& names,
                                                       std::uint64_t steps_each, Budget& budget);

}  // namespace aggcheck::describing
