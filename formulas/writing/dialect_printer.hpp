// Models in the syntax of other tools.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formulas/syntax/model.hpp"
#include "formulas/writing/renaming.hpp"
#include "formulas/writing/rounding.hpp"

namespace aggcheck {

struct PrintedModel {
  std::string text;
  /// Whether a weight had to be rounded, so that the text is only close to the model.
  bool rounded = false;
  /// What had to change, rounding included.
  std::vector<Diagnostic> notes;
  /// From the model's names to those in the text.
  NameChanges renamed;
  /// For each statement of the model, how many formulas the text has up to the last one that stands
  /// for it. Empty if the text does not keep the statements apart.
  std::vector<std::size_t> ends;
  /// The weights that were rounded, and if there are any, what that costs.
  std::vector<RoundedWeight> roundings;
  std::optional<RoundingCost> cost;
};

/// A text to which the dialect's tool gives the model's distribution. `dialect` is as `--dialect`
/// takes it, or empty for the native syntax. Throws InputError, naming the construct, if the
/// dialect cannot express the model. The directives stand in comments, which the reader takes up
/// again. pracmln gets its PRAC grammar, unless the model was read in the standard one.
[[nodiscard]] PrintedModel print_in_dialect(const Model& model, std::string_view dialect);

}  // namespace aggcheck
