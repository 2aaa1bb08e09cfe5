// A formula that is asked of a model, and so may use nothing but the model's predicates.
#pragma once

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// A hard statement in the native syntax. Its constants may be new. Throws InputError for bad
/// input, such as a free variable.
[[nodiscard]] Statement read_closed_formula(Source source, const Model& model);

}  // namespace aggcheck
