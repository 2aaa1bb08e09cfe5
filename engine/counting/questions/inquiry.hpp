// What `marginal` is asked: events, what they are conditioned on, and the members that they name.
#pragma once

#include "engine/counting/marginals/query.hpp"
#include "formulas/nets/facts.hpp"

namespace aggcheck {

struct InquiryText {
  /// A predicate, an atom, or a closed formula.
  Source query;
  std::vector<Source> given;
  std::optional<Source> evidence;
  /// Lists of predicates, with commas.
  std::vector<Source> closed;
};

struct Inquiry {
  /// Closed formulas, in which each individual has a name. There is at least one.
  std::vector<Statement> events;
  /// The same events in the model's own vocabulary, if they are atoms and nothing is known.
  std::vector<Query> atoms;
  std::vector<Statement> given;
  Evidence evidence;
  /// The sizes that have room for all who are spoken of.
  Box within;
  /// How many members of each population are named or declared. It may lie below `within`.
  Sizes members;

  [[nodiscard]] bool is_conditional() const { return !given.empty() || evidence.source; }
  /// Those of the members, where `within` has them, and else the least.
  [[nodiscard]] Sizes usual_sizes() const;
};

/// Throws InputError for bad input.
[[nodiscard]] Inquiry read_inquiry(InquiryText text, const Model& model,
                                   const Vocabulary& vocabulary);

}  // namespace aggcheck
