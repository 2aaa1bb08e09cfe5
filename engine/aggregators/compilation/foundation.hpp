// What a specification is compiled on top of.
#pragma once

#include "formulas/budget.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::aggregators {

struct Foundation {
  /// The base's formulas, the specification, and the declarations of both. It has no roles, and the
  /// values of `--set` stand in the place of their parameters.
  Model model;
  Weights weights;
  /// The base in the native syntax, with its comments where it was written so. Empty without one.
  std::string text;
  /// The declarations and directives of `model` that this text lacks.
  Model undeclared;
  /// How the texts were read, and what is likely to be a slip.
  std::vector<Diagnostic> notes;
};

/// Of the question's `spec`, on its `other`. Throws InputError for bad input.
[[nodiscard]] Foundation foundation_of(const Question& question, Budget budget);

}  // namespace aggcheck::aggregators
