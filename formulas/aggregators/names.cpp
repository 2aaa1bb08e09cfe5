#include "formulas/aggregators/names.hpp"

#include <algorithm>

namespace aggcheck::aggregators {

const Abbreviation* find_abbreviation(std::string_view name) {
  static const std::vector<Abbreviation> table = {
      {"and", {}, "n0 = 0"},
      {"or", {}, "n1 >= 1"},
      {"at-least", {"t"}, "n1 >= t"},
      {"at-most", {"t"}, "n1 <= t"},
      {"exactly", {"t"}, "n1 = t"},
      {"xor", {}, "mod(n1, 2)"},
      {"at-least-fraction", {"t"}, "n1/n >= t"},
      {"majority", {}, "if(n1 = n0, 1/2, n1 > n0)"},
      {"noisy-and", {"a"}, "a^n0"},
      {"noisy-or", {"a"}, "1 - a^n1"},
      {"average", {}, "n1/n"},
      {"logistic", {"w", "w0", "w1"}, "sigmoid(w + w0*n0 + w1*n1)"},
      {"true", {}, "1"},
      {"false", {}, "0"},
      {"e", {}, "exp(1)"},
      {"ln", {"x"}, "log(x)"},
      {"sqrt", {"x"}, "x^0.5"},
      {"pow", {"x", "y"}, "x^y"},
      {"tanh", {"x"}, "2*sigmoid(2*x) - 1"},
      {"abs", {"x"}, "if(x < 0, -x, x)"},
      {"min", {"x", "y"}, "if(x < y, x, y)", true},
      {"max", {"x", "y"}, "if(x < y, y, x)", true},
      {"ceil", {"x"}, "-floor(-x)"},
      {"round", {"x"}, "floor(x + 1/2)"},
      {"mod", {"x", "y"}, "x - y*floor(x/y)"},
  };
  const auto found = std::ranges::find(table, name, &Abbreviation::name);
  return found == table.end() ? nullptr : &*found;
}

}  // namespace aggcheck::aggregators
