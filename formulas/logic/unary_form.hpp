// A problem restated over propositions and properties of single, unnamed individuals.
//
// Variables and quantifiers are expanded over the named members of their domain, and afterwards
// range over the unnamed ones only, of which there may be none. An atom is then a proposition, or
// a property of one unnamed individual, or else the problem has no unary form.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

/// The problem lies outside what a method covers.
class OutsideFragment : public std::runtime_error {
 public:
  /// `reason` completes the sentence "In this formula, ...".
  OutsideFragment(Span span, const std::string& reason)
      : std::runtime_error(reason), span_(std::move(span)) {}

  /// The formula in the way, if there is one.
  [[nodiscard]] const Span& span() const { return span_; }

 private:
  Span span_;
};

/// A proposition such as `Smokes(Anna)`, or a property such as `Friends(Anna,_)`.
struct Feature {
  PredicateId predicate = 0;
  /// Constants, and a variable of index 0 wherever the unnamed individual stands.
  std::vector<Term> arguments;
  Role role = Role::varied;
  std::string name;
};

/// A Boolean function of one individual's properties. Formulas see individuals through these
/// alone, so individuals of one *1-type*, which agree on all of them, need not be told apart.
struct UnaryFormula {
  DomainId domain = 0;
  /// In `UnaryForm::definitions`, where atom number i is property i of the domain.
  Node definition;
};

struct UnaryForm {
  Vocabulary vocabulary;
  std::vector<Feature> propositions;
  /// For each domain.
  std::vector<std::vector<Feature>> properties;
  /// The open populations that matter to the problem, ascending.
  std::vector<DomainId> populations;
  std::vector<UnaryFormula> unary_formulas;
  FormulaGraph definitions;
  /// Here atom number i is proposition i if it has no argument, and unary formula i if it has one.
  FormulaGraph graph;
  /// Equal ones are merged. Variables range over the unnamed individuals.
  std::vector<Factor> factors;
};

/// An atom in the user's names, with `unnamed` for each argument that is not a constant.
[[nodiscard]] std::string atom_text(const Vocabulary& vocabulary, PredicateId predicate,
                                    const std::vector<Term>& arguments, const std::string& unnamed);

/// Throws OutsideFragment for an atom over two unnamed individuals.
[[nodiscard]] UnaryForm unary_form(const Problem& problem, Budget& budget);

/// Whether an unnamed individual has an atom of a varied predicate.
[[nodiscard]] bool has_varied_properties(const UnaryForm& form);

/// How many ground atoms of summed predicates no feature stands for, given the number of unnamed
/// individuals in each domain. No formula tests them, so each one doubles g.
[[nodiscard]] Integer untested_summed_atoms(const UnaryForm& form,
                                            const std::vector<std::uint64_t>& unnamed);

}  // namespace aggcheck
