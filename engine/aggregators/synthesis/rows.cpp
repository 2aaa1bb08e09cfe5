#include "engine/aggregators/synthesis/rows.hpp"

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::aggregators {

bool is_exactly(const Real& number, const Real& other) {
  return is_zero(number - other) == Answer::yes;
}

Statement with_factor(const Real& factor, Conjuncts formula) {
  const Expression weight{.kind = Expression::Kind::log,
                          .operands = {to_expression(simplify(factor))}};
  return {.weight = weight, .formula = conjunction_of(std::move(formula))};
}

std::vector<Statement> row_statements(const std::vector<Formula>& values,
                                      const std::vector<Real>& probabilities,
                                      const Conjuncts& condition) {
  const auto certain = [&](const Formula& outcome) {
    return Statement{.formula = condition.empty() ? outcome
                                                  : joined(Formula::Kind::implication,
                                                           conjunction_of(condition), outcome)};
  };
  std::vector<Statement> statements;
  for (std::size_t value = 0; value < values.size(); ++value) {
    if (is_exactly(probabilities[value], 1)) {
      return {certain(values[value])};
    }
    statements.push_back(
        is_exactly(probabilities[value], 0)
            ? certain(opposite(values[value]))
            : with_factor(probabilities[value], Conjuncts{values[value]} + condition));
  }
  return statements;
}

}  // namespace aggcheck::aggregators
