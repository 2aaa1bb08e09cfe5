// What an encoding costs once it is grounded.
#pragma once

#include "engine/aggregators/synthesis/encoder.hpp"

namespace aggcheck::aggregators {

/// The number of ground atoms, such as `size(venue)*size(person)`.
[[nodiscard]] std::string atoms_of(const std::vector<Predicate>& predicates);

/// The hidden atoms and the ground formulas, with an example, as a sentence without a final stop.
[[nodiscard]] std::string price_of(const Encoding& encoding);

}  // namespace aggcheck::aggregators
