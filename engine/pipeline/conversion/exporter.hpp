// From a formula graph back to syntax trees.
#pragma once

#include <map>
#include <set>
#include <string>

#include "formulas/logic/unary_form.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Writes the formulas of one statement, in which each term keeps one name.
class Exporter {
 public:
  /// A tree repeats what a graph shares, so `room` limits the nodes written. Variables avoid the
  /// `reserved` names.
  Exporter(const FormulaGraph& graph, const Vocabulary& vocabulary, Budget& room,
           std::set<std::string> reserved = {});

  /// Negations stand on atoms only. A quantifier over an individual becomes an `_OTHER` one.
  [[nodiscard]] Formula formula(Node node);
  [[nodiscard]] Argument argument(Term term);

 private:
  [[nodiscard]] std::string new_name(DomainId domain);
  [[nodiscard]] Formula literal(const Gate& gate, bool is_negated);
  [[nodiscard]] Formula equivalence(const Gate& gate, bool is_negated);
  [[nodiscard]] Formula quantifier(const Gate& gate, bool is_negated);

  const FormulaGraph& graph_;
  const Vocabulary& vocabulary_;
  Budget& room_;
  std::set<std::string> taken_;
  std::map<Term, std::string> names_;
};

/// The feature's atom in `graph`, with `subject` in the places of the unnamed individual.
[[nodiscard]] Node atom_of(const Feature& feature, Term subject, FormulaGraph& graph);

/// Rewrites a formula over the form's propositions and unary formulas, in place, over the user's
/// predicates.
[[nodiscard]] Node over_predicates(const UnaryForm& form, FormulaGraph& graph, Node node);

}  // namespace aggcheck
