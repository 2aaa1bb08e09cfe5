// Numbers from text, for the tests of this folder.
#pragma once

#include <string>
#include <vector>

#include "formulas/numbers/weights.hpp"
#include "formulas/reading/reader.hpp"

namespace aggcheck::written {

inline Expression expression(const std::string& text) {
  return read_expression({.name = "weight", .text = text});
}

/// alpha and beta in (0,1), p in [0,1], r > 0, and w and v unbounded.
inline const std::vector<Parameter>& parameters() {
  static const std::vector<Parameter> all{{"alpha", Bound{0}, Bound{1}},
                                          {"beta", Bound{0}, Bound{1}},
                                          {"p", Bound{0, true}, Bound{1, true}},
                                          {"r", Bound{0}},
                                          {"v"},
                                          {"w"}};
  return all;
}

inline Weights weights_for(const std::string& text) {
  const Expression weight = expression(text);
  return {parameters(), {&weight}};
}

inline Real number(const std::string& text) {
  return weights_for(text).value(expression(text));
}

}  // namespace aggcheck::written
