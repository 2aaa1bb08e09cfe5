// The formulas that the axes of an instance stand for, with the variables that the user wrote.
#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/pipeline/product_form/product_form.hpp"
#include "engine/verdicts/describing/instance.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck::describing {

/// How the file speaks of one predicate.
struct Usage {
  const Predicate* declaration = nullptr;
  std::vector<const Formula*> atoms;
  std::vector<const Formula*> statements;
};

/// For each predicate of the vocabulary. They point into the models.
[[nodiscard]] std::vector<Usage> usages_of(const std::vector<Model>& models,
                                           const Vocabulary& vocabulary);

class Wording {
 public:
  Wording(const Vocabulary& whole, const std::vector<Usage>& usages, const Family& family);

  /// The child with a variable at each place.
  [[nodiscard]] const Formula& child() const { return child_; }

  /// A formula over the question's predicates, and the variables that `Instance` uses.
  [[nodiscard]] Formula formula(const FormulaGraph& graph, Node node, Budget& budget);

 private:
  const std::string& name(Term variable, const std::string& wish);

  const Vocabulary& whole_;
  /// Where names for the counted variables are looked for.
  std::vector<const Formula*> statements_;
  std::map<Term, std::string> names_;
  std::set<std::string> taken_;
  Formula child_;
};

/// A short formula in `instance.graph` for the individuals of some parent types of one population.
[[nodiscard]] Node formula_of_types(const std::set<AxisId>& types, const ProductForm& product,
                                    Instance& instance, Budget& budget);

}  // namespace aggcheck::describing
