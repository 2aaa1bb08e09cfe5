// Formulas that the program adds to a model, with the comments that explain them.
#pragma once

#include <string>
#include <vector>

#include "formulas/syntax/constructors.hpp"

namespace aggcheck::aggregators {

struct Passage {
  /// One line each.
  std::vector<std::string> comments;
  std::vector<Statement> statements;
};

using Passages = std::vector<Passage>;

/// The passage with a comment for each note, which is a sentence without a final stop.
[[nodiscard]] Passage with_notes(Passage passage, const std::vector<std::string>& notes);

/// In the native syntax, with an empty line between two passages.
[[nodiscard]] std::string text_of(const Passages& passages);

/// The same weights, with `p v !p` and `x = x` among the conjuncts of a soft formula turned into
/// one formula for each case. A dialect that splits weights over clauses takes only those. The
/// atoms for `x = x` come from `parents`.
[[nodiscard]] Passages by_cases(Passages passages, const std::vector<Predicate>& parents);

}  // namespace aggcheck::aggregators
