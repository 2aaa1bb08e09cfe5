#include "proofs/kernel/forms.hpp"

#include <algorithm>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::proofs {
namespace {

constexpr std::uint64_t steps_per_term = 4;
constexpr std::size_t max_terms = 2'000'000;

void add_term(Polynomial& total, const Degrees& degrees, const Real& coefficient) {
  const auto [entry, is_new] = total.try_emplace(degrees, coefficient);
  if (!is_new) {
    entry->second = entry->second + coefficient;
  }
  if (entry->second == Real()) {
    total.erase(entry);
  }
  if (total.size() > max_terms) {
    throw BudgetExceeded("memory", "a polynomial has too many terms");
  }
}

Degrees times(Degrees left, const Degrees& right) {
  for (const auto& [axis, degree] : right) {
    const auto place = std::ranges::lower_bound(left, axis, {}, &Degrees::value_type::first);
    if (place != left.end() && place->first == axis) {
      place->second += degree;
    } else {
      left.emplace(place, axis, degree);
    }
  }
  return left;
}

bool is_proved_zero(const Polynomial& polynomial, Budget& budget) {
  budget.spend(10 * steps_per_term * polynomial.size());
  return std::ranges::all_of(
      polynomial, [](const auto& entry) { return is_zero(entry.second) == Answer::yes; });
}

}  // namespace

Polynomial linear(const std::vector<AxisId>& axes, const Real& constant) {
  Polynomial result;
  add_term(result, {}, constant);
  for (const AxisId axis : axes) {
    add_term(result, {{axis, 1}}, 1);
  }
  return result;
}

Real constant_term(const Polynomial& polynomial) {
  const auto entry = polynomial.find({});
  return entry == polynomial.end() ? Real() : entry->second;
}

void add_to(Polynomial& total, const Polynomial& more, const Real& factor) {
  const bool scaled = factor != Real(1);
  for (const auto& [degrees, coefficient] : more) {
    add_term(total, degrees, scaled ? factor * coefficient : coefficient);
  }
}

Polynomial product(const Polynomial& left, const Polynomial& right, Budget& budget) {
  budget.spend(steps_per_term * left.size() * right.size());
  Polynomial result;
  for (const auto& [first, first_coefficient] : left) {
    for (const auto& [second, second_coefficient] : right) {
      add_term(result, times(first, second), first_coefficient * second_coefficient);
    }
  }
  return result;
}

Polynomial binomial(AxisId axis, std::uint64_t k, Budget& budget) {
  Polynomial result = linear({}, 1);
  for (std::uint64_t taken = 0; taken < k; ++taken) {
    // The coefficients have about `taken` digits.
    budget.spend(taken * taken / 16);
    Polynomial next;
    add_to(next, linear({axis}, -Real(Integer(taken))), Rational(1) / Integer(taken + 1));
    result = product(result, next, budget);
  }
  return result;
}

Form term(const Polynomial& coefficient, Polynomial exponent) {
  Polynomial scaled;
  add_to(scaled, coefficient, exponent.contains({}) ? exp(constant_term(exponent)) : Real(1));
  exponent.erase(Degrees());
  Form result;
  if (!scaled.empty()) {
    result.emplace(std::move(exponent), std::move(scaled));
  }
  return result;
}

Polynomial polynomial_of(const Form& form) {
  return form.empty() ? Polynomial() : form.at({});
}

void add_to(Form& total, const Form& more, const Real& factor) {
  for (const auto& [exponent, coefficient] : more) {
    const auto entry = total.try_emplace(exponent).first;
    add_to(entry->second, coefficient, factor);
    if (entry->second.empty()) {
      total.erase(entry);
    }
  }
}

Form product(const Form& left, const Form& right, Budget& budget) {
  Form result;
  for (const auto& [left_exponent, left_coefficient] : left) {
    for (const auto& [right_exponent, right_coefficient] : right) {
      budget.spend(steps_per_term * (left_exponent.size() + right_exponent.size()));
      Polynomial exponent = left_exponent;
      add_to(exponent, right_exponent);
      add_to(result,
             term(product(left_coefficient, right_coefficient, budget), std::move(exponent)));
    }
  }
  return result;
}

std::uint64_t length(const Form& form) {
  std::uint64_t total = 0;
  for (const auto& [exponent, coefficient] : form) {
    total += steps_per_term * (exponent.size() + coefficient.size());
  }
  return total;
}

bool mentions(const Form& form, AxisId axis) {
  const auto has_axis = [&](const Polynomial::value_type& entry) {
    return std::ranges::binary_search(entry.first, axis, {}, &Degrees::value_type::first);
  };
  return std::ranges::any_of(form, [&](const Form::value_type& entry) {
    return std::ranges::any_of(entry.first, has_axis) ||
           std::ranges::any_of(entry.second, has_axis);
  });
}

Form substitute(const Form& form, const std::function<Polynomial(AxisId)>& image, Budget& budget) {
  std::map<AxisId, std::vector<Polynomial>> powers;
  const auto power_of = [&](AxisId axis, std::uint32_t degree) -> const Polynomial& {
    std::vector<Polynomial>& known = powers[axis];
    while (known.size() < degree) {
      known.push_back(known.empty() ? image(axis) : product(known.back(), known[0], budget));
    }
    return known[degree - 1];
  };
  const auto replaced = [&](const Polynomial& polynomial) {
    Polynomial total;
    for (const auto& [degrees, coefficient] : polynomial) {
      Polynomial monomial = linear({}, 1);
      for (const auto& [axis, degree] : degrees) {
        monomial = product(monomial, power_of(axis, degree), budget);
      }
      add_to(total, monomial, coefficient);
    }
    return total;
  };
  Form result;
  for (const auto& [exponent, coefficient] : form) {
    add_to(result, term(replaced(coefficient), replaced(exponent)));
  }
  return result;
}

bool vanishes(const Form& form, Budget& budget) {
  Form classes;
  for (const Form::value_type& next : form) {
    const auto same = std::ranges::find_if(classes, [&](const Form::value_type& earlier) {
      Polynomial difference = earlier.first;
      add_to(difference, next.first, -1);
      return is_proved_zero(difference, budget);
    });
    add_to(same == classes.end() ? classes[next.first] : same->second, next.second);
  }
  return std::ranges::all_of(
      classes, [&](const Form::value_type& sum) { return is_proved_zero(sum.second, budget); });
}

}  // namespace aggcheck::proofs
