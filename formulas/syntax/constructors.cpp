#include "formulas/syntax/constructors.hpp"

namespace aggcheck {

Formula negated(Formula operand) {
  Formula negation{.kind = Formula::Kind::negation};
  negation.operands.push_back(std::move(operand));
  return negation;
}

Formula opposite(Formula formula) {
  return formula.kind == Formula::Kind::negation ? std::move(formula.operands.front())
                                                 : negated(std::move(formula));
}

Formula joined(Formula::Kind kind, std::vector<Formula> operands) {
  if (operands.size() == 1) {
    return std::move(operands.front());
  }
  return {.kind = kind, .operands = std::move(operands)};
}

Formula joined(Formula::Kind kind, Formula left, Formula right) {
  Formula pair{.kind = kind};
  pair.operands.reserve(2);
  pair.operands.push_back(std::move(left));
  pair.operands.push_back(std::move(right));
  return pair;
}

Formula quantified(Formula::Kind kind, Argument variable, Formula body, std::uint64_t bound) {
  Formula formula{.kind = kind, .arguments = {std::move(variable)}, .bound = bound};
  formula.operands.push_back(std::move(body));
  return formula;
}

}  // namespace aggcheck
