// Seeded random syntax trees over the predicates B, A(person) and R(person, person).
#pragma once

#include <random>

#include "formulas/syntax/model.hpp"

namespace aggcheck::testing {

class RandomTrees {
 public:
  RandomTrees(unsigned seed, std::vector<Argument> terms) : bits_(seed), terms_(std::move(terms)) {}

  std::size_t below(std::size_t bound) { return bits_() % bound; }

  Formula formula(int depth) {
    using Kind = Formula::Kind;
    const auto kind = static_cast<Kind>(below(depth == 0 ? 4 : 14));
    if (kind <= Kind::equality && below(3) > 0) {
      return atom();
    }
    Formula result{.kind = kind == Kind::atom ? Kind::equality : kind};
    std::size_t operands = kind <= Kind::equality ? 0 : kind == Kind::negation ? 1 : 2;
    if (result.kind == Kind::equality) {
      result.arguments = {term(), term()};
    } else if (is_quantifier(kind)) {
      result.arguments = {terms_[below(2)]};
      result.bound = kind >= Kind::at_least ? below(3) : 0;
      result.other = below(4) == 0;
      operands = 1;
    } else if (kind == Kind::conjunction || kind == Kind::disjunction) {
      operands += below(2);
    }
    while (result.operands.size() < operands) {
      result.operands.push_back(formula(depth - 1));
    }
    return result;
  }

  /// Without functions, so that it has a rational value.
  Expression arithmetic(int depth) {
    using Kind = Expression::Kind;
    const auto kind = static_cast<Kind>(below(depth == 0 ? 2 : 6));
    if (kind <= Kind::parameter) {
      const Rational numerator = static_cast<long>(below(41)) - 20;
      return {.number = numerator / Rational(static_cast<long>(below(8)) + 1)};
    }
    Expression result{.kind = kind};
    const std::size_t operands = kind <= Kind::product ? 1 + below(3) : 1;
    while (result.operands.size() < operands) {
      result.operands.push_back(arithmetic(depth - 1));
    }
    return result;
  }

  /// The declarations, and no statements.
  static Model vocabulary() {
    return {.domains = {{"person"}},
            .predicates = {{"B"}, {"A", {{"person"}}}, {"R", {{"person"}, {"person"}}}}};
  }

 private:
  Argument term() { return terms_[below(terms_.size())]; }

  Formula atom() {
    const std::size_t arity = below(3);
    Formula result{.kind = Formula::Kind::atom, .predicate = std::string(1, "BAR"[arity])};
    while (result.arguments.size() < arity) {
      result.arguments.push_back(term());
    }
    return result;
  }

  std::mt19937 bits_;
  /// The first two are variables.
  std::vector<Argument> terms_;
};

}  // namespace aggcheck::testing
