// From syntax trees to a formula graph, with the distinct-individual reading made explicit.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/logic/problem.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Collects the names and formulas of one or more models.
class Importer {
 public:
  /// Registers a model's predicates, as varied ones, and their domains, as open populations.
  void declare(const Model& model);

  /// The statement as a weighed factor, still without its weight. `distinct` is its model's flag.
  [[nodiscard]] Factor import(const Statement& statement, bool distinct);

  /// The hard formula that two formulas agree on every value of their free variables.
  [[nodiscard]] Factor import_agreement(const Statement& left, const Statement& right);

  /// Turns the leading universal quantifiers of a hard formula into free variables.
  void free_universals(Factor& factor) const;

  /// Looks a name up, and registers it if it is new.
  [[nodiscard]] DomainId domain(const std::string& name);
  [[nodiscard]] Term constant(DomainId domain, const std::string& name);

  /// The predicate must have been declared.
  [[nodiscard]] PredicateId predicate(const std::string& name) const;

  [[nodiscard]] Vocabulary& vocabulary() { return vocabulary_; }
  [[nodiscard]] const std::shared_ptr<FormulaGraph>& graph() const { return graph_; }

 private:
  /// The variables and constants in scope, innermost last.
  using Scope = std::vector<std::pair<Argument, Term>>;

  [[nodiscard]] Scope scope_of(const Formula& formula, std::vector<Argument>& numbered);
  [[nodiscard]] Term term(const Argument& argument, const Scope& scope);
  [[nodiscard]] Node convert(const Formula& formula, Scope& scope, std::uint32_t level);
  [[nodiscard]] Node convert_quantifier(const Formula& formula, Scope& scope, std::uint32_t level);
  [[nodiscard]] Node differs_from(Term term, const Scope& scope);
  [[nodiscard]] Node narrow(std::uint64_t bound, Term variable, Node body);

  Vocabulary vocabulary_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  std::map<std::string, DomainId> domains_;
  std::map<std::string, PredicateId> predicates_;
  std::map<std::pair<DomainId, std::string>, std::uint32_t> constants_;
  /// Whether some predicate has several arguments.
  bool has_relation_ = false;
};

}  // namespace aggcheck
