#include "engine/algebra/polynomial.hpp"

#include <algorithm>

#include "formulas/invariant.hpp"

namespace aggcheck {
namespace {

/// Gathers terms, and adds up each coefficient once.
class TermSum {
 public:
  void add(Powers powers, const Real& coefficient) {
    parts_[std::move(powers)].push_back(coefficient);
  }

  [[nodiscard]] Polynomial total() const {
    Polynomial::Terms terms;
    for (const auto& [powers, parts] : parts_) {
      terms.emplace_hint(terms.end(), powers, parts.size() == 1 ? parts[0] : sum(parts));
    }
    return Polynomial(std::move(terms));
  }

 private:
  std::map<Powers, std::vector<Real>> parts_;
};

/// Equal monomials must have equal powers, or the zero test would keep their terms apart.
bool is_monomial(const Powers& powers) {
  using Power = Powers::value_type;
  return std::ranges::adjacent_find(powers, std::greater_equal(), &Power::first) == powers.end() &&
         std::ranges::find(powers, 0U, &Power::second) == powers.end();
}

/// Entry k is the number of maps from `degree` things onto k: n^degree = sum of entry k * C(n, k).
std::vector<Integer> surjections(std::uint32_t degree) {
  std::vector<Integer> counts{1};
  for (std::uint32_t things = 1; things <= degree; ++things) {
    counts.emplace_back(0);
    for (std::uint32_t k = things; k > 0; --k) {
      counts[k] = Integer(k) * (counts[k] + counts[k - 1]);
    }
    counts[0] = 0;
  }
  return counts;
}

}  // namespace

Polynomial::Polynomial(const Real& constant) : Polynomial(Terms{{Powers(), constant}}) {}

Polynomial::Polynomial(Terms terms) : terms_(std::move(terms)) {
  std::erase_if(terms_, [](const auto& term) { return term.second == Real(); });
  for (const auto& [powers, coefficient] : terms_) {
    invariant(is_monomial(powers), "the axes of a monomial ascend, each with a positive exponent");
  }
}

Polynomial Polynomial::variable(AxisId axis) {
  return Polynomial(Terms{{Powers{{axis, 1}}, Real(1)}});
}

Real Polynomial::constant_term() const {
  const auto term = terms_.find({});
  return term == terms_.end() ? Real() : term->second;
}

bool Polynomial::is_constant() const {
  return terms_.empty() || terms_.rbegin()->first.empty();
}

std::uint32_t Polynomial::degree() const {
  std::uint32_t highest = 0;
  for (const auto& [powers, coefficient] : terms_) {
    std::uint32_t total = 0;
    for (const auto& [axis, exponent] : powers) {
      total += exponent;
    }
    highest = std::max(highest, total);
  }
  return highest;
}

bool Polynomial::mentions(AxisId axis) const {
  return std::ranges::any_of(terms_, [&](const auto& term) {
    return std::ranges::find(term.first, axis, &Powers::value_type::first) != term.first.end();
  });
}

Polynomial operator+(const Polynomial& left, const Polynomial& right) {
  Polynomial::Terms terms = left.terms();
  for (const auto& [powers, coefficient] : right.terms()) {
    const auto [entry, is_new] = terms.try_emplace(powers, coefficient);
    if (!is_new) {
      entry->second = entry->second + coefficient;
    }
  }
  return Polynomial(std::move(terms));
}

Polynomial operator-(const Polynomial& left, const Polynomial& right) {
  return left + Real(-1) * right;
}

Polynomial operator*(const Real& factor, const Polynomial& polynomial) {
  Polynomial::Terms terms = polynomial.terms();
  for (auto& [powers, coefficient] : terms) {
    coefficient = factor * coefficient;
  }
  return Polynomial(std::move(terms));
}

Polynomial sum(const std::vector<Polynomial>& polynomials) {
  TermSum terms;
  for (const Polynomial& polynomial : polynomials) {
    for (const auto& [powers, coefficient] : polynomial.terms()) {
      terms.add(powers, coefficient);
    }
  }
  return terms.total();
}

Polynomial pin(const Polynomial& polynomial, const Box& box) {
  if (polynomial.is_constant()) {
    return polynomial;
  }
  TermSum terms;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    Powers remaining;
    Integer factor = 1;
    for (const auto& [axis, exponent] : powers) {
      invariant(axis < box.size(), "a box has a side for each axis of a polynomial");
      if (box[axis].single()) {
        factor = factor * cln::expt_pos(Integer(box[axis].low), exponent);
      } else {
        remaining.emplace_back(axis, exponent);
      }
    }
    if (factor != 0) {
      terms.add(std::move(remaining), Real(factor) * coefficient);
    }
  }
  return terms.total();
}

Real evaluate(const Polynomial& polynomial, const Point& point) {
  return pin(polynomial, box_at(point)).constant_term();
}

Polynomial falling_factorial(AxisId axis, std::uint32_t k, Budget& budget) {
  // The coefficients have about k digits.
  budget.spend(std::uint64_t{k} * k * (1 + k / 64));
  std::vector<Integer> coefficients{1};
  for (std::uint32_t taken = 0; taken < k; ++taken) {
    coefficients.insert(coefficients.begin(), 0);
    for (std::uint32_t degree = 0; degree <= taken; ++degree) {
      coefficients[degree] = coefficients[degree] - Integer(taken) * coefficients[degree + 1];
    }
  }
  Polynomial::Terms terms{{Powers(), Real(coefficients[0])}};
  for (std::uint32_t degree = 1; degree <= k; ++degree) {
    terms.emplace(Powers{{axis, degree}}, Real(coefficients[degree]));
  }
  return Polynomial(std::move(terms));
}

Polynomial::Terms binomial_coefficients(const Polynomial& polynomial, Budget& budget) {
  TermSum terms;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    std::vector<std::pair<Powers, Integer>> products{{{}, 1}};
    for (const auto& [axis, exponent] : powers) {
      budget.spend((4 * products.size() + exponent) * exponent);
      const std::vector<Integer> counts = surjections(exponent);
      std::vector<std::pair<Powers, Integer>> longer;
      for (const auto& [chosen, factor] : products) {
        for (std::uint32_t k = 1; k <= exponent; ++k) {
          longer.emplace_back(chosen, factor * counts[k]);
          longer.back().first.emplace_back(axis, k);
        }
      }
      products = std::move(longer);
    }
    for (const auto& [chosen, factor] : products) {
      terms.add(chosen, Real(factor) * coefficient);
    }
  }
  return terms.total().terms();
}

}  // namespace aggcheck
