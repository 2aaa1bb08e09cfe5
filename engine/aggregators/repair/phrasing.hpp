// Formulas that pick out the types and cells of a product form.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/pipeline/product_form/product_form.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {

/// The constants that stand for any member of an index, each with the variable that replaces it.
using Generic = std::map<Term, std::string>;

class Phrasing {
 public:
  /// `whole` is the vocabulary of the question, of which the product may have only a part.
  Phrasing(const ProductForm& product, const Vocabulary& whole, Generic generic, Budget& budget);

  /// Conjuncts that hold exactly on a cell of g.
  [[nodiscard]] Conjuncts cell(const Box& box) const;

  /// Conjuncts that say that the variable holds an unnamed individual of the parent type.
  [[nodiscard]] Conjuncts of_type(AxisId parent, const std::string& variable) const;

  /// The same for any type of the domain.
  [[nodiscard]] Conjuncts unnamed(DomainId domain, const std::string& variable) const;

  /// A true conjunct with a summed predicate, which adds no grounding to the other conjuncts.
  [[nodiscard]] Formula about_added(const Conjuncts& conjuncts) const;

  /// The same, but it may be true or false.
  [[nodiscard]] Formula added_fact(const Conjuncts& conjuncts) const;

  /// Conjuncts that ground a formula once for each value of the generic variables, given the
  /// conjuncts that it has already.
  [[nodiscard]] Conjuncts for_each_index(const Conjuncts& conjuncts) const;

 private:
  /// The value that each of some properties must have.
  using Cube = std::map<std::size_t, bool>;

  [[nodiscard]] Argument variable_of(DomainId domain, const std::string& name) const;
  [[nodiscard]] Argument term(Term constant) const;
  [[nodiscard]] Formula mention(DomainId domain, const std::string& variable) const;
  [[nodiscard]] Formula tautology(const Relation& relation, const Argument& free) const;
  [[nodiscard]] std::optional<Formula> added_atom(const Conjuncts& conjuncts) const;
  [[nodiscard]] Formula atom(const Feature& feature, const std::string& variable) const;
  [[nodiscard]] Conjuncts apart(DomainId domain, const std::string& variable,
                                std::size_t named) const;

  const ProductForm& product_;
  const Vocabulary& whole_;
  Generic generic_;
  std::map<AxisId, std::vector<Cube>> members_;
};

}  // namespace aggcheck
