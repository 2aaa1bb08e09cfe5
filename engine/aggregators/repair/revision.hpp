// The user's model on its way to a repair. Each change is made to the syntax trees, and the text is
// written once, at the end.
#pragma once

#include "engine/aggregators/synthesis/passage.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

struct Revision {
  /// The question about the model as it is now, which states the roles that are in force.
  PosedQuestion posed;
  /// The user's own text, for as long as it says the same as the model.
  std::optional<Source> text;
  /// What was changed, as comments for the file.
  std::vector<std::string> changes;
};

[[nodiscard]] Revision revision_of(const PosedQuestion& posed);

/// The same question about another model, with that model's roles.
[[nodiscard]] PosedQuestion posed_about(const PosedQuestion& posed, Model model);

/// The values of `--set` take the place of their parameters, so that the file holds without them.
[[nodiscard]] Revision with_settings(Revision revision);

/// Without those formulas of the addition that no added predicate links to a child, and without
/// their hidden predicates. They weigh all values of the children alike. Nothing if there are none.
[[nodiscard]] std::optional<Revision> without_unlinked(const Revision& revision);

/// The declarations and, under --split, the base. There is no hidden predicate left.
[[nodiscard]] Model without_addition(const PosedQuestion& posed);

/// A native text in the place of the question's file.
[[nodiscard]] Source in_place_of(const PosedQuestion& posed, std::string text);

/// The model's text, followed by the passage.
[[nodiscard]] Source source_with(const Revision& revision, aggregators::Passage passage);

}  // namespace aggcheck
