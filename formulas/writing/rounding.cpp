#include "formulas/writing/rounding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formulas/budget.hpp"
#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

constexpr int bound_digits = 2;

/// The least number of two digits that is at least the positive `value`.
Rational raised_to_digits(const Rational& value) {
  const Rational ten = 10;
  const Rational least = cln::expt(ten, bound_digits - 1);
  Rational unit = 1;
  while (value < least * unit) {
    unit = unit / ten;
  }
  while (value >= ten * least * unit) {
    unit = unit * ten;
  }
  return cln::ceiling1(value / unit) * unit;
}

/// At least the absolute value of the error. The digits of a ball are off by less than one unit in
/// the last place.
Rational error_bound(const RoundedWeight& rounding) {
  constexpr int digits = 6;
  const Real error = Weights().value(rounding.exact) - Real(rounding.written);
  if (const std::optional<Rational> exact = error.rational()) {
    return cln::abs(*exact);
  }
  const std::optional<std::string> near = decimal(error, digits);
  if (!near) {
    throw BudgetExceeded("precision", "the error of a rounded weight could not be bounded");
  }
  return cln::abs(parse_decimal(*near).value()) * (1 + cln::expt(Rational(10), 1 - digits));
}

std::string bound_text(const Rational& value) {
  return cln::zerop(value) ? "0" : decimal(Real(raised_to_digits(value)), bound_digits + 1).value();
}

}  // namespace

RoundingCost cost_of(const std::vector<RoundedWeight>& roundings) {
  std::map<std::vector<std::string>, Rational> coefficients;
  for (const RoundedWeight& rounding : roundings) {
    std::vector<std::string> domains = rounding.domains;
    std::ranges::sort(domains);
    Rational& coefficient = coefficients.try_emplace(std::move(domains), 0).first->second;
    coefficient = coefficient + error_bound(rounding);
  }
  std::vector<std::string> terms;
  terms.reserve(coefficients.size());
  Rational at_example = 0;
  for (const auto& [domains, coefficient] : coefficients) {
    std::string& term = terms.emplace_back(bound_text(coefficient));
    Rational value = parse_decimal(term).value();
    for (const std::string& domain : domains) {
      term += fmt::format("*{}", size_name(domain));
      value = value * RoundingCost::example_members;
    }
    at_example = at_example + value;
  }
  return {fmt::format("{}", fmt::join(terms, " + ")), bound_text(at_example)};
}

std::string to_string(const RoundingCost& cost) {
  std::string text =
      fmt::format("no probability changes by more than a factor exp({})", cost.exponent);
  if (cost.exponent != cost.at_example) {
    text += fmt::format(", which is at most exp({}) while no domain has more than {} members",
                        cost.at_example, RoundingCost::example_members);
  }
  return text;
}

}  // namespace aggcheck
