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

/// Reads a net, as a model with declarations, parameters, a specification and no statements.
[[nodiscard]] Model read_specification(Source source);

/// Reads the files as `read_model` or `read_models` does. The last gets the net for its
/// specification, in place of its `#spec` lines, and the declarations that the net needs.
[[nodiscard]] std::vector<Model> read_with_specification(std::vector<Source> sources, Source net);

/// Reads a model to which the net's nodes are still to be added. It gets the net for its
/// specification, and the declarations of both.
[[nodiscard]] Model read_on_base(Source base, Source net);

/// Reads bare formulas over one vocabulary, as the hard statements of one model, in order. A free
/// variable has the same domain in all of them. A final `.` is optional.
[[nodiscard]] Model read_formulas(std::vector<Source> sources);

/// Reads one weight; spaces are allowed anywhere. Any name is taken for a parameter.
[[nodiscard]] Expression read_expression(Source source);

}  // namespace aggcheck
