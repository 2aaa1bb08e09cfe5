// Sums and products.
#include "formulas/numbers/real.hpp"

#include <algorithm>
#include <bit>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/products.hpp"

namespace aggcheck {

using namespace numbers;

namespace {

/// Bounds the total size of the products of terms, before like terms are collected.
constexpr std::size_t product_limit = 8'000'000;
constexpr std::size_t power_bits_limit = 1U << 22U;

bool by_monomial(const Term& left, const Term& right) {
  return order(*left.monomial, *right.monomial) < 0;
}

Real collect(const Rational& constant, std::vector<Term> sorted) {
  std::size_t kept = 0;
  for (std::size_t next = 0; next < sorted.size();) {
    Term term = std::move(sorted[next++]);
    for (; next < sorted.size() && order(*term.monomial, *sorted[next].monomial) == 0; ++next) {
      term.coefficient = term.coefficient + sorted[next].coefficient;
    }
    if (!cln::zerop(term.coefficient)) {
      sorted[kept++] = std::move(term);
    }
  }
  sorted.resize(kept);
  return Form::make(constant, std::move(sorted));
}

Real scaled(const Real& value, const Rational& factor) {
  if (cln::zerop(factor)) {
    return {};
  }
  if (factor == 1) {
    return value;
  }
  std::vector<Term> terms = Form::terms(value);
  for (Term& term : terms) {
    term.coefficient = term.coefficient * factor;
  }
  return Form::make(Form::constant(value) * factor, std::move(terms));
}

}  // namespace

Real::Real() = default;
Real::Real(const Rational& value) : constant_(value) {}
Real::Real(int value) : constant_(static_cast<long>(value)) {}

std::optional<Rational> Real::rational() const {
  return terms_ ? std::nullopt : std::optional(constant_);
}

std::vector<std::pair<Real, Rational>> Real::summands() const {
  std::vector<std::pair<Real, Rational>> result;
  for (const Term& term : all_terms(*this)) {
    result.emplace_back(as_real(Term{1, term.monomial}), term.coefficient);
  }
  return result;
}

bool Real::has_parameters() const {
  return terms_ && terms_->measure.samples != nullptr;
}

std::strong_ordering operator<=>(const Real& left, const Real& right) {
  return order(left, right) <=> 0;
}

bool operator==(const Real& left, const Real& right) {
  return left.constant_ == right.constant_ &&
         (left.terms_ == right.terms_ || (left.terms_ && right.terms_ && order(left, right) == 0));
}

Real operator+(const Real& left, const Real& right) {
  const std::vector<Term>& ones = Form::terms(left);
  const std::vector<Term>& others = Form::terms(right);
  const Rational constant = Form::constant(left) + Form::constant(right);
  if (ones.empty() || others.empty()) {
    return Form::with_constant(ones.empty() ? right : left, constant);
  }
  std::vector<Term> terms;
  terms.reserve(ones.size() + others.size());
  std::merge(ones.begin(), ones.end(), others.begin(), others.end(), std::back_inserter(terms),
             by_monomial);
  return collect(constant, std::move(terms));
}

Real operator-(const Real& value) {
  return scaled(value, -1);
}

Real operator-(const Real& left, const Real& right) {
  return left + -right;
}

Real sum(const std::vector<Real>& terms) {
  Rational constant = 0;
  std::vector<Term> all;
  for (const Real& term : terms) {
    constant = constant + Form::constant(term);
    all.insert(all.end(), Form::terms(term).begin(), Form::terms(term).end());
  }
  Allowance::spend(all.size() * std::bit_width(all.size()) / 2);
  std::sort(all.begin(), all.end(), by_monomial);
  return collect(constant, std::move(all));
}

Real operator*(const Real& left, const Real& right) {
  if (Form::terms(right).empty()) {
    return scaled(left, Form::constant(right));
  }
  if (Form::terms(left).empty()) {
    return scaled(right, Form::constant(left));
  }
  std::size_t room = product_limit;
  const auto use = [&room](std::size_t size) {
    if (size > room) {
      throw BudgetExceeded("number-size", "a product of exact numbers has too many terms");
    }
    room -= size;
  };
  constexpr std::size_t overhead = 24;
  use(overhead * term_count(left) * term_count(right));
  std::vector<Real> products;
  const std::vector<Term> others = all_terms(right);
  for (const Term& one : all_terms(left)) {
    for (const Term& other : others) {
      products.push_back(
          normal_form(one.coefficient * other.coefficient, times(*one.monomial, *other.monomial)));
      use(Form::measure(products.back()).size);
    }
  }
  return sum(products);
}

Real power(const Real& base, long exponent) {
  if (exponent < 0) {
    return power(Real(1) / base, -exponent);
  }
  if (exponent <= 1) {
    return exponent == 0 ? Real(1) : base;
  }
  const Real half = power(base, exponent / 2);
  for (const Term& term : all_terms(half)) {
    const std::size_t bits = bit_length(term.coefficient);
    if (2 * bits > power_bits_limit) {
      throw BudgetExceeded("number-size", "a power has too many digits");
    }
    Allowance::spend(bits / 64);
  }
  return exponent % 2 == 0 ? half * half : half * half * base;
}

}  // namespace aggcheck
