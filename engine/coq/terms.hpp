// Weights in the shape that Coq gives them when it reads a statement.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/syntax/expression.hpp"

namespace aggcheck::coq {

/// A *term* is an Expression whose numbers are integers, and whose sums and products have two
/// operands. `settings` replace parameters.
[[nodiscard]] Expression term_of(const Expression& weight,
                                 const std::map<std::string, Expression>& settings = {});

[[nodiscard]] Expression term_of(const Rational& number);

/// In the notation of Coq's reals. `names` has the spelling of each parameter.
[[nodiscard]] std::string real_text(const Expression& term,
                                    const std::map<std::string, std::string>& names = {});

/// As an `expression` of Weights.v, where a parameter is its position in the list.
[[nodiscard]] std::string expression_code(const Expression& term,
                                          const std::vector<std::string>& parameters);

[[nodiscard]] bool has_parameter(const Expression& term);

}  // namespace aggcheck::coq
