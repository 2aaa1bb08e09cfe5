#include "formulas/syntax/constructors.hpp"

#include <algorithm>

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

Conjuncts operator+(Conjuncts left, const Conjuncts& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Formula atom_formula(std::string predicate, std::vector<Argument> arguments) {
  return {.kind = Formula::Kind::atom,
          .predicate = std::move(predicate),
          .arguments = std::move(arguments)};
}

Formula equality_formula(Argument left, Argument right) {
  return {.kind = Formula::Kind::equality, .arguments = {std::move(left), std::move(right)}};
}

Formula with_value(Formula formula, bool value) {
  return value ? std::move(formula) : opposite(std::move(formula));
}

Formula conjunction_of(Conjuncts conjuncts) {
  return conjuncts.empty() ? Formula() : joined(Formula::Kind::conjunction, std::move(conjuncts));
}

Conjuncts one_of(const std::vector<Conjuncts>& options) {
  if (options.empty()) {
    return {Formula{.kind = Formula::Kind::falsity}};
  }
  if (options.size() == 1) {
    return options[0];
  }
  std::vector<Formula> disjuncts;
  std::ranges::transform(options, std::back_inserter(disjuncts), conjunction_of);
  return {joined(Formula::Kind::disjunction, std::move(disjuncts))};
}

Formula either_way(const Formula& formula) {
  return joined(Formula::Kind::disjunction, formula, opposite(formula));
}

Conjuncts count_between(std::uint64_t low, std::optional<std::uint64_t> high,
                        const Argument& variable, const Formula& body) {
  const Formula some = quantified(Formula::Kind::exists, variable, body);
  if (high == low) {
    return {low == 0 ? negated(some) : quantified(Formula::Kind::exactly, variable, body, low)};
  }
  Conjuncts conjuncts;
  if (low > 0) {
    conjuncts.push_back(low == 1 ? some : quantified(Formula::Kind::at_least, variable, body, low));
  }
  if (high) {
    conjuncts.push_back(quantified(Formula::Kind::at_most, variable, body, *high));
  }
  return conjuncts;
}

Formula with_argument(Formula formula, const Argument& from, const Argument& to) {
  if (is_quantifier(formula.kind) && formula.arguments.front().name == from.name) {
    return formula;
  }
  std::ranges::replace(formula.arguments, from, to);
  for (Formula& operand : formula.operands) {
    operand = with_argument(std::move(operand), from, to);
  }
  return formula;
}

}  // namespace aggcheck
