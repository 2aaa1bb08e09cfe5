#include "formulas/syntax/clause_shapes.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

/// Whether the formula, or its negation, is a disjunction of literals, perhaps under EXIST.
bool is_clause(const Formula& formula, bool positive, bool allow_exists) {
  if (formula.operands.empty()) {
    return true;
  }
  if (is_quantifier(formula.kind)) {
    if (!allow_exists || formula.kind != (positive ? Kind::exists : Kind::forall)) {
      return false;
    }
  } else if (formula.kind == Kind::equivalence ||
             (formula.kind != Kind::negation && is_conjunctive(formula.kind, positive))) {
    return false;
  }
  for (std::size_t index = 0; index < formula.operands.size(); ++index) {
    if (!is_clause(formula.operands[index], positive == keeps_sign(formula, index), allow_exists)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool keeps_sign(const Formula& formula, std::size_t index) {
  return formula.kind != Kind::negation && (formula.kind != Kind::implication || index == 1);
}

bool is_conjunctive(Kind kind, bool positive) {
  return (kind == Kind::conjunction) == positive;
}

bool is_one_clause(const Formula& formula) {
  return is_clause(formula, true, true);
}

bool is_unsplit_in_alchemy(const Formula& formula) {
  return is_one_clause(formula) || is_clause(formula, false, false);
}

}  // namespace aggcheck
