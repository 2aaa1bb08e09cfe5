// WFOMC parses any formula, but counts only those in Scott's normal form with two variables.
#pragma once

#include <vector>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// A model in the parts of a WFOMC file.
struct WfomcForm {
  /// Its statements have at most the variables x and y, and no quantifier except in the hard
  /// formulas `EXIST y f` and `EXIST=k y f`, where `f` has none. It has one domain.
  Model model;
  /// Counting quantifiers over one unary atom.
  std::vector<Formula> cardinalities;
  /// Unary literals about a constant.
  std::vector<Formula> evidence;
  /// The hidden predicates that were added. The others determine them.
  std::vector<std::string> auxiliaries;
};

/// A form with the partition function and the marginals of a model whose statements are lowered.
/// Throws InputError for what has none.
[[nodiscard]] WfomcForm wfomc_form(Model model);

}  // namespace aggcheck
