// Encodings for a dialect that splits a weight over the clauses of its formula.
#pragma once

#include "engine/aggregators/synthesis/encoder.hpp"

namespace aggcheck::aggregators {

/// The same encoding, in which each soft formula that Alchemy cannot weigh as a whole is a
/// conjunction of literals. Hard formulas define a hidden atom for each of its other conjuncts.
/// `model` has the declarations.
[[nodiscard]] Encoding with_named_conditions(Encoding encoding, const Site& site,
                                             const Model& model);

}  // namespace aggcheck::aggregators
