#include "engine/algebra/notation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck {
namespace {

std::string monomial(const Powers& powers, const AxisNames& names) {
  std::vector<std::string> factors;
  for (const auto& [axis, exponent] : powers) {
    factors.push_back(exponent == 1 ? names[axis] : fmt::format("{}^{}", names[axis], exponent));
  }
  return fmt::format("{}", fmt::join(factors, "*"));
}

std::string times(const std::string& coefficient, const std::string& rest) {
  if (rest.empty() || coefficient == "1") {
    return rest.empty() ? coefficient : rest;
  }
  return coefficient == "-1" ? "-" + rest : bracketed(coefficient, "+-") + "*" + rest;
}

std::string sum_text(const std::vector<std::string>& terms) {
  std::string text;
  for (const std::string& term : terms) {
    if (text.empty()) {
      text = term;
    } else {
      text += term.starts_with('-') ? " - " + term.substr(1) : " + " + term;
    }
  }
  return text.empty() ? "0" : text;
}

/// A power such as 2^n for each term whose base is shorter than its log, and exp of the rest.
std::string growth(const Polynomial& exponent, const AxisNames& names) {
  std::vector<std::string> factors;
  Polynomial::Terms rest;
  for (const auto& [powers, rate] : exponent.terms()) {
    const std::string rate_text = to_string(rate);
    const std::string base =
        rate_text.find("log(") == std::string::npos ? "" : to_string(exp(rate));
    if (base.empty() || base.size() > rate_text.size()) {
      rest.emplace(powers, rate);
    } else {
      factors.push_back(bracketed(base, "+-*/") + "^" + bracketed(monomial(powers, names), "*^"));
    }
  }
  if (!rest.empty()) {
    factors.push_back(fmt::format("exp({})", to_string(Polynomial(std::move(rest)), names)));
  }
  return fmt::format("{}", fmt::join(factors, "*"));
}

}  // namespace

std::string bracketed(const std::string& text, std::string_view operators) {
  int depth = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    depth += text[place] == '(' ? 1 : 0;
    depth -= text[place] == ')' ? 1 : 0;
    if (depth == 0 && place > 0 && operators.find(text[place]) != std::string_view::npos) {
      return "(" + text + ")";
    }
  }
  return text;
}

std::string to_string(const Polynomial& polynomial, const AxisNames& names) {
  std::multimap<std::uint32_t, std::string> by_degree;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    std::uint32_t degree = 0;
    for (const auto& [axis, exponent] : powers) {
      degree += exponent;
    }
    by_degree.emplace(degree, times(to_string(coefficient), monomial(powers, names)));
  }
  std::vector<std::string> terms;
  terms.reserve(by_degree.size());
  for (const auto& [degree, term] : by_degree) {
    terms.push_back(term);
  }
  return sum_text(terms);
}

std::string to_string(const ClosedForm& form, const AxisNames& names) {
  std::vector<std::string> terms;
  for (const auto& [exponent, coefficient] : form.terms()) {
    terms.push_back(times(to_string(coefficient, names), growth(exponent, names)));
  }
  return sum_text(terms);
}

std::string to_string(const Box& cell, const AxisNames& names) {
  std::vector<std::string> limits;
  for (AxisId axis = 0; axis < cell.size(); ++axis) {
    const Interval& range = cell[axis];
    const std::string& name = names[axis];
    if (name.empty() || range == Interval()) {
      continue;
    }
    if (range.single()) {
      limits.push_back(fmt::format("{} = {}", name, range.low));
    } else if (!range.bounded()) {
      limits.push_back(fmt::format("{} >= {}", name, range.low));
    } else if (range.low == 0) {
      limits.push_back(fmt::format("{} <= {}", name, range.high));
    } else {
      limits.push_back(fmt::format("{} <= {} <= {}", range.low, name, range.high));
    }
  }
  return fmt::format("{}", fmt::join(limits, ", "));
}

}  // namespace aggcheck
