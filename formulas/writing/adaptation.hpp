// Rewriting a model to the constructs that another tool has, with the same distribution.
#pragma once

#include <string>
#include <vector>

#include "formulas/syntax/dialect.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

struct AdaptedModel {
  Model model;
  /// As in PrintedModel.
  std::vector<std::size_t> ends;
};

/// Adds to `notes` what had to change. Throws InputError, naming the construct, if the dialect
/// cannot express the model.
[[nodiscard]] AdaptedModel adapted_to(const Dialect& dialect, Model model,
                                      std::vector<Diagnostic>& notes);

/// Adds a note, unless there is one with that message.
void note_once(std::vector<Diagnostic>& notes, std::string message, std::string hint);

}  // namespace aggcheck
