// Reading the values of a child's parents, as `--counts` gives them to `eval --of`.
#pragma once

#include "engine/verdicts/describing/conditional.hpp"
#include "formulas/questions/question.hpp"
#include "formulas/questions/size_ranges.hpp"

namespace aggcheck::describing {

struct ParentValues {
  Point point;
  /// Those of the sizes in the weights that are given, or that the counts settle.
  DomainSizes sizes;
};

/// Reads "3,2" or "k = 2, Rain = true, size(person) = 5". Throws InputError.
[[nodiscard]] ParentValues read_parents(const std::string& text, const Conditional& conditional,
                                        const PosedQuestion& posed);

[[nodiscard]] std::string without_blanks(std::string text);

}  // namespace aggcheck::describing
