// A question as Semantics.v puts it: every line of the models, as it was written.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/questions/question.hpp"

namespace aggcheck::coq {

/// Positions in `Claim::lines`.
using Labels = std::vector<std::size_t>;

struct Line {
  /// The base or the old model is what there was before; the addition or the new model comes after.
  enum class Side { before, after };

  Side side = Side::after;
  /// A term, with the settings put in. Absent for a hard formula.
  std::optional<Expression> weight;
  Formula formula;
  std::vector<Argument> variables;
  Span span;
  /// The predicate whose functional argument this line spells out.
  std::optional<Predicate> marked;
};

struct Claim {
  bool compares = false;
  /// The summed predicates are the added ones.
  Vocabulary vocabulary;
  std::map<std::string, DomainId> populations;
  std::map<std::string, PredicateId> predicates;
  std::vector<Line> lines;
  /// The lines that each factor of the question's problem stands for.
  std::vector<Labels> of_factor;
  /// Lines of a comparison that say the same, and cancel.
  std::vector<Labels> cancelling;
  /// The parameters that are left in the weights, and every range that is declared for one.
  std::vector<std::string> parameters;
  std::vector<Parameter> ranges;

  [[nodiscard]] bool is_added(const std::string& predicate) const {
    return vocabulary.relations[predicates.at(predicate)].role == Role::summed;
  }
};

/// Throws NotCovered for a question that Semantics.v cannot state.
[[nodiscard]] Claim claim_of(const PosedQuestion& posed);

}  // namespace aggcheck::coq
