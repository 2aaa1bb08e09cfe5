#include "formulas/numbers/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formulas/invariant.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/form.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck::numbers {
namespace {

using Kind = Expression::Kind;

constexpr std::uint64_t steps_per_weight = 3 * attempt_steps;
constexpr std::size_t coefficient_bits_limit = 1U << 20U;

/// Charges for the arithmetic on long fractions, which is quadratic in their length.
Real checked(Real value) {
  for (const Term& term : all_terms(value)) {
    const std::size_t bits = bit_length(term.coefficient);
    if (bits > coefficient_bits_limit) {
      throw BudgetExceeded("number-size", "an exact number has too many digits");
    }
    const std::size_t below = cln::integer_length(cln::denominator(term.coefficient));
    Allowance::spend(1 + bits / 256 + (bits / 64) * (below / 64) / 32);
  }
  return value;
}

bool are_alike(const Expression& left, const Expression& right) {
  return left.kind == right.kind && left.number == right.number &&
         left.parameter == right.parameter &&
         std::ranges::equal(left.operands, right.operands, are_alike);
}

class Evaluator {
 public:
  explicit Evaluator(const Bindings& bindings) : bindings_(bindings) {}

  Evaluation run(const Expression& weight) {
    const Real value = value_of(weight);
    return {value, std::move(conditions_)};
  }

 private:
  Real value_of(const Expression& weight) {
    try {
      return checked(apply(weight));
    } catch (const BudgetExceeded& limit) {
      throw InputError({weight.span,
                        fmt::format("this number is beyond the limits: {}", limit.what()),
                        "write it in a shorter form, such as exp(100*log(2)) for a power"});
    } catch (const std::domain_error& error) {
      throw InputError({weight.span, fmt::format("this number is {}", error.what()), ""});
    }
  }

  Real apply(const Expression& weight) {
    switch (weight.kind) {
      case Kind::number:
        return weight.number;
      case Kind::parameter:
        return bound_value(weight);
      case Kind::sum:
        return sum_of(weight.operands);
      case Kind::product:
        return product_of(weight.operands);
      case Kind::negation:
        return -value_of(weight.operands.front());
      case Kind::reciprocal:
        return Real(1) / allowed_operand(weight);
      case Kind::log:
        return log(allowed_operand(weight));
      case Kind::sqrt:
        return root_of(weight);
      default:
        break;
    }
    invariant(weight.kind == Kind::exp, "a weight has no power, call or comparison");
    return exp(value_of(weight.operands.front()));
  }

  Real root_of(const Expression& call) {
    const Expression* base = inside_absolute_value(call);
    if (base == nullptr) {
      return sqrt(allowed_operand(call));
    }
    const Real value = value_of(*base);
    const Signs signs = possible_signs(value);
    if (signs.negative && signs.positive) {
      return sqrt(value * value);
    }
    return signs.negative ? -value : value;
  }

  [[nodiscard]] Real bound_value(const Expression& name) const {
    const auto found = bindings_.find(name.parameter);
    if (found == bindings_.end() && sized_domain(name.parameter)) {
      throw InputError({name.span, fmt::format("{} cannot be used here", name.parameter),
                        "only the weight of a formula can depend on a size"});
    }
    if (found == bindings_.end()) {
      throw InputError(
          {name.span, fmt::format("unknown parameter '{}'", name.parameter),
           fmt::format("use a number, or declare it with '#param {}'", name.parameter)});
    }
    return found->second;
  }

  /// Adding by halves keeps a long sum quick, and checks its size as it grows.
  Real sum_of(std::span<const Expression> terms) {
    if (terms.size() <= 1) {
      return terms.empty() ? Real() : value_of(terms.front());
    }
    const Real first = sum_of(terms.first(terms.size() / 2));
    return checked(first + sum_of(terms.subspan(terms.size() / 2)));
  }

  Real product_of(const std::vector<Expression>& factors) {
    Real product = 1;
    for (const Expression& factor : factors) {
      product = checked(factor.kind == Kind::reciprocal ? product / allowed_operand(factor)
                                                        : product * value_of(factor));
    }
    return product;
  }

  Real allowed_operand(const Expression& call) {
    const Condition condition{call.kind, value_of(call.operands.front()), call.span};
    const Signs signs = possible_signs(condition.operand);
    const bool varies = condition.operand.has_parameters();
    if ((signs & condition.allowed()) == Signs{}) {
      throw InputError({call.span, fault(condition, signs), hint(condition)});
    }
    if (!condition.is_met_by(signs)) {
      if (!varies) {
        throw InputError(
            {call.span,
             fmt::format("cannot decide whether {} is {}", condition.subject(), condition.demand()),
             "it is zero or very near it, or too large; write it in a simpler form"});
      }
      conditions_.push_back(condition);
    }
    return condition.operand;
  }

  static std::string fault(const Condition& condition, const Signs& signs) {
    if (condition.operation == Kind::reciprocal) {
      return "division by zero";
    }
    const char* what = !signs.negative ? "zero"
                       : signs.zero    ? "a number that is never positive"
                                       : "a negative number";
    return fmt::format("{} of {}", condition.operation == Kind::log ? "log" : "sqrt", what);
  }

  static std::string hint(const Condition& condition) {
    const bool as_hard = condition.operation == Kind::log && condition.operand == Real();
    return fmt::format("{} must be {}{}", condition.subject(), condition.demand(),
                       as_hard ? "; to forbid something, write a hard formula" : "");
  }

  const Bindings& bindings_;
  std::vector<Condition> conditions_;
};

}  // namespace

Signs Condition::allowed() const {
  return {
      .negative = operation == Kind::reciprocal, .zero = operation == Kind::sqrt, .positive = true};
}

std::string Condition::subject() const {
  if (operation == Kind::reciprocal) {
    return "the divisor";
  }
  return operation == Kind::log ? "the argument of log" : "the argument of sqrt";
}

std::string Condition::demand() const {
  if (operation == Kind::reciprocal) {
    return "non-zero";
  }
  return operation == Kind::log ? "positive" : "at least zero";
}

const Expression* inside_absolute_value(const Expression& weight) {
  if (weight.kind != Kind::sqrt || weight.operands[0].kind != Kind::product) {
    return nullptr;
  }
  const std::vector<Expression>& factors = weight.operands[0].operands;
  return factors.size() == 2 && are_alike(factors[0], factors[1]) ? &factors.front() : nullptr;
}

Evaluation evaluate(const Expression& weight, const Bindings& bindings) {
  const Allowance allowance(steps_per_weight);
  return Evaluator(bindings).run(weight);
}

}  // namespace aggcheck::numbers
