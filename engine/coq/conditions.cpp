#include "engine/coq/conditions.hpp"

#include <algorithm>
#include <set>

#include "engine/coq/terms.hpp"

namespace aggcheck::coq {
namespace {

bool is_linear(const Expression& term) {
  using enum Expression::Kind;
  if (term.kind == parameter || rational_value(term)) {
    return true;
  }
  const auto is_rational = [](const Expression& part) { return rational_value(part).has_value(); };
  const bool scales = term.kind == product && std::ranges::any_of(term.operands, is_rational);
  return (scales || term.kind == sum || term.kind == negation) &&
         std::ranges::all_of(term.operands, is_linear);
}

/// As far as the tactic `prove_positive` of Proving.v is sure to see it.
bool is_plainly_positive(const Expression& term, const Weights& ranges) {
  using enum Expression::Kind;
  if (is_linear(term) || !has_parameter(term)) {
    return sign(ranges.value(term)) == 1;
  }
  const auto is_positive = [&](const Expression& part) {
    return is_plainly_positive(part, ranges);
  };
  const bool keeps_sign = term.kind != negation && term.kind != log;
  return term.kind == exp || (keeps_sign && std::ranges::all_of(term.operands, is_positive));
}

/// The parts of a term that are not defined everywhere, innermost first.
void add_partial_terms(const Expression& term, std::vector<Expression>& found) {
  using enum Expression::Kind;
  for (const Expression& operand : term.operands) {
    add_partial_terms(operand, found);
  }
  if (term.kind == log || term.kind == reciprocal || term.kind == sqrt) {
    found.push_back(term);
  }
}

std::vector<Expression> partial_terms(const Claim& claim) {
  std::vector<Expression> found;
  for (const Line& line : claim.lines) {
    if (line.weight) {
      add_partial_terms(*line.weight, found);
    }
  }
  return found;
}

}  // namespace

std::vector<Expression> doubtful_terms(const Claim& claim) {
  const Weights ranges(claim.ranges, {});
  std::set<std::string> seen;
  std::vector<Expression> terms = partial_terms(claim);
  std::erase_if(terms, [&](const Expression& term) {
    const Expression& operand = term.operands[0];
    return !has_parameter(operand) || is_plainly_positive(operand, ranges) ||
           !seen.insert(expression_code(term, claim.parameters)).second;
  });
  return terms;
}

}  // namespace aggcheck::coq
