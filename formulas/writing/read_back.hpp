// From a text for another tool back to the terms of the model that it was written for.
#pragma once

#include "formulas/writing/renaming.hpp"

namespace aggcheck {

/// Reads the text, gives each thing its old name, and takes the one constant argument off each
/// predicate that is a proposition in `original`. Throws InputError if it cannot be read.
[[nodiscard]] Model read_translation(const Source& text, const NameChanges& renamed,
                                     const Model& original);

}  // namespace aggcheck
