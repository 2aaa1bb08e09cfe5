// Formulas, as native text, that pick out the types and cells of a product form.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/pipeline/product_form/product_form.hpp"

namespace aggcheck {

/// The constants that stand for any member of an index, each with the variable that replaces it.
using Generic = std::map<Term, std::string>;

class Phrasing {
 public:
  /// `whole` is the vocabulary of the question, of which the product may have only a part.
  Phrasing(const ProductForm& product, const Vocabulary& whole, Generic generic, Budget& budget);

  /// Conjuncts that hold exactly on a cell of g.
  [[nodiscard]] std::vector<std::string> cell(const Box& box) const;

  /// Conjuncts that say that the variable holds an unnamed individual of the parent type.
  [[nodiscard]] std::vector<std::string> of_type(AxisId parent, const std::string& variable) const;

  /// The same for any type of the domain.
  [[nodiscard]] std::vector<std::string> unnamed(DomainId domain,
                                                 const std::string& variable) const;

  /// Conjuncts that ground a formula once for each value of the generic variables, given the
  /// conjuncts that it has already.
  [[nodiscard]] std::vector<std::string> for_each_index(
      const std::vector<std::string>& conjuncts) const;

 private:
  /// The value that each of some properties must have.
  using Cube = std::map<std::size_t, bool>;

  [[nodiscard]] std::string mention(DomainId domain, const std::string& variable) const;
  [[nodiscard]] std::string term(Term constant) const;
  [[nodiscard]] std::string literal(const Feature& feature, bool value,
                                    const std::string& variable) const;
  [[nodiscard]] std::vector<std::string> apart(DomainId domain, const std::string& variable,
                                               std::size_t named) const;

  const ProductForm& product_;
  const Vocabulary& whole_;
  Generic generic_;
  std::map<AxisId, std::vector<Cube>> members_;
};

/// A formula that is always true and mentions the relation, with `variable` free at each place of
/// the domain, if one is given.
[[nodiscard]] std::string tautology(const Relation& relation, std::optional<DomainId> domain = {},
                                    const std::string& variable = "");

}  // namespace aggcheck
