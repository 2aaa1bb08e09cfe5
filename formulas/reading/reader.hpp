// From text to syntax trees. Every function throws InputError for bad input.
#pragma once

#include <vector>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Reads a model file. Weights are not evaluated here; see Weights.
[[nodiscard]] Model read_model(Source source);

/// Reads two files that speak of the same things, such as a base and an addition. Each may rely
/// on the other's declarations, and lists only what it declares or uses. The mark on a functional
/// argument is a constraint, so it stays with the file that has it.
[[nodiscard]] std::vector<Model> read_models(Source first, Source second);

/// Reads bare formulas over one vocabulary, as the hard statements of one model, in order. A free
/// variable has the same domain in all of them. A final `.` is optional.
[[nodiscard]] Model read_formulas(std::vector<Source> sources);

/// Reads one weight; spaces are allowed anywhere. Any name is taken for a parameter.
[[nodiscard]] Expression read_expression(Source source);

}  // namespace aggcheck
