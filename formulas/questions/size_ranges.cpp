#include "formulas/questions/size_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/budget.hpp"
#include "formulas/numbers/zero_test.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

using numbers::Bindings;

constexpr std::uint64_t most_small_sizes = 64;
constexpr std::size_t most_size_cases = 5000;

/// Whether all that depends on a size is proved to be defined, for all values of the parameters.
/// An absolute value counts only once its sign is settled, so that large sizes have one formula.
bool is_proved_finite(const Expression& weight, const Bindings& bindings) {
  using Operation = Expression::Kind;
  if (sized_domains(weight).empty()) {
    return true;
  }
  const auto is_finite = [&](const Expression& part) { return is_proved_finite(part, bindings); };
  if (!std::ranges::all_of(weight.operands, is_finite)) {
    return false;
  }
  if (weight.kind != Operation::reciprocal && weight.kind != Operation::log &&
      weight.kind != Operation::sqrt) {
    return true;
  }
  const auto signs_of = [&](const Expression& part) {
    return numbers::possible_signs(numbers::evaluate(part, bindings).value);
  };
  if (const Expression* base = numbers::inside_absolute_value(weight)) {
    const numbers::Signs signs = signs_of(*base);
    return !signs.negative || !signs.positive;
  }
  return numbers::Condition{.operation = weight.kind}.is_met_by(signs_of(weight.operands[0]));
}

/// Each way to hold some populations below `large`, with the fewest individuals first.
std::vector<DomainSizes> cases_below(const DomainSizes& least, const DomainSizes& large) {
  std::vector<DomainSizes> cases(1);
  for (const auto& [domain, from] : large) {
    const std::size_t others = cases.size();
    for (std::uint64_t size = least.at(domain); size < from; ++size) {
      for (std::size_t other = 0; other < others; ++other) {
        DomainSizes one = cases[other];
        one.emplace(domain, size);
        cases.push_back(std::move(one));
      }
      if (cases.size() > most_size_cases) {
        throw BudgetExceeded("size weights", "the weights have exceptions at too many sizes");
      }
    }
  }
  cases.erase(cases.begin());
  return cases;
}

std::string where_text(const DomainSizes& sizes) {
  std::vector<std::string> equations;
  equations.reserve(sizes.size());
  for (const auto& [domain, size] : sizes) {
    equations.push_back(fmt::format("{} = {}", size_name(domain), size));
  }
  return fmt::format("{}", fmt::join(equations, " and "));
}

/// Throws InputError if it is proved not to be.
bool is_proved_defined_at(const Expression& weight, const DomainSizes& sizes,
                          const Bindings& bindings) {
  try {
    if (forbids(weight, bindings)) {
      return true;
    }
    static_cast<void>(numbers::evaluate(weight, bindings));
    return is_proved_finite(weight, bindings);
  } catch (const InputError& error) {
    Diagnostic fault = error.diagnostic();
    fault.message += " where " + where_text(sizes);
    fault.hint = "a weight must be a number or log(0) at every size that a population can have";
    throw InputError(std::move(fault));
  }
}

BudgetExceeded not_proved_defined(const Expression& weight) {
  const std::string place =
      weight.span.source ? fmt::format(" on line {}", weight.span.line()) : "";
  return {"size weights",
          fmt::format("the weight{} is not proved to be defined at every size, for all values of "
                      "its parameters",
                      place)};
}

}  // namespace

Parameter size_parameter(const std::string& domain, std::uint64_t least) {
  return {.name = size_name(domain), .lower = Bound{Integer(least), true}};
}

SizeRanges size_ranges(const std::vector<const Expression*>& weights, const DomainSizes& least,
                       const SizeSymbols& symbols) {
  SizeRanges ranges{.large = least};
  Bindings bindings;
  const auto is_finite = [&](const Expression* weight) {
    static_cast<void>(numbers::evaluate(*weight, bindings));
    return is_proved_finite(*weight, bindings);
  };
  auto doubtful = weights.end();
  for (std::uint64_t round = 0; round <= most_small_sizes; ++round) {
    bindings = symbols(ranges.large);
    doubtful = std::ranges::find_if_not(weights, is_finite);
    if (doubtful == weights.end()) {
      break;
    }
    for (const auto& [domain, span] : sized_domains(**doubtful)) {
      if (ranges.large.contains(domain)) {
        ++ranges.large[domain];
      }
    }
  }
  ranges.small = cases_below(least, ranges.large);
  for (const DomainSizes& sizes : ranges.small) {
    const Bindings own = with_numbers(bindings, sizes);
    for (auto weight = weights.begin(); weight != weights.end(); ++weight) {
      if (!is_proved_defined_at(**weight, sizes, own)) {
        doubtful = std::min(doubtful, weight);
      }
    }
  }
  if (doubtful != weights.end()) {
    throw not_proved_defined(**doubtful);
  }
  return ranges;
}

bool forbids(const Expression& weight, const Bindings& bindings) {
  const std::vector<Expression>& parts = weight.operands;
  const auto is_infinite = [&](const Expression& part) { return forbids(part, bindings); };
  const auto value_of = [&](const Expression& part) {
    return numbers::evaluate(part, bindings).value;
  };
  const auto keeps_sign = [&](const Expression& part) {
    if (is_infinite(part)) {
      return true;
    }
    const Real value = value_of(part);
    return is_proved_finite(part, bindings) &&
           (weight.kind == Expression::Kind::sum || sign(value) == 1);
  };
  switch (weight.kind) {
    case Expression::Kind::log:
      return !sized_domains(weight).empty() && is_zero(value_of(parts[0])) == Answer::yes &&
             is_proved_finite(parts[0], bindings);
    case Expression::Kind::sum:
      return std::ranges::any_of(parts, is_infinite) && std::ranges::all_of(parts, keeps_sign);
    case Expression::Kind::product:
      return std::ranges::count_if(parts, is_infinite) == 1 &&
             std::ranges::all_of(parts, keeps_sign);
    default:
      return false;
  }
}

Bindings with_numbers(Bindings bindings, const DomainSizes& sizes) {
  for (const auto& [domain, size] : sizes) {
    bindings[size_name(domain)] = Real(Integer(size));
  }
  return bindings;
}

}  // namespace aggcheck
