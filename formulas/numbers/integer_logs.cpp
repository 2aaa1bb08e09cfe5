#include "formulas/numbers/integer_logs.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"

namespace aggcheck::numbers {
namespace {

bool is_prime(unsigned long value) {
  for (unsigned long divisor = 2; divisor * divisor <= value; ++divisor) {
    if (value % divisor == 0) {
      return false;
    }
  }
  return value > 1;
}

std::size_t words(const Integer& value) {
  return 1 + cln::integer_length(value) / 64;
}

void spend_on_division(const Integer& one, const Integer& other) {
  Allowance::spend(1 + words(one) / 16 + words(one) * words(other) / 64);
}

Real log_atom(const Integer& value) {
  return as_real(make_atom(Atom::Kind::log, value));
}

/// Sharing these logs lets most comparisons end at equal addresses.
const std::vector<std::pair<Integer, Real>>& small_primes() {
  static const auto table = [] {
    std::vector<std::pair<Integer, Real>> primes;
    for (unsigned long candidate = 2; candidate < 1000; ++candidate) {
      if (is_prime(candidate)) {
        primes.emplace_back(candidate, log_atom(candidate));
      }
    }
    return primes;
  }();
  return table;
}

/// Divides by `divisor` as often as possible, and says how often. Squaring keeps high powers quick.
long remove_powers(Integer& value, const Integer& divisor) {
  spend_on_division(value, divisor);
  const cln::cl_I_div_t first = cln::floor2(value, divisor);
  if (!cln::zerop(first.remainder)) {
    return 0;
  }
  value = first.quotient;
  const long count = 1 + 2 * remove_powers(value, divisor * divisor);
  const cln::cl_I_div_t last = cln::floor2(value, divisor);
  if (!cln::zerop(last.remainder)) {
    return count;
  }
  value = last.quotient;
  return count + 1;
}

/// The least integer of which the value is a power. The value is a small prime or has none as a
/// factor, so a proper root has more than nine bits.
Integer least_root(Integer value) {
  for (unsigned degree = 2; degree <= cln::integer_length(value) / 9; ++degree) {
    Integer root;
    while (is_prime(degree)) {
      Allowance::spend(words(value));
      if (!cln::rootp(value, degree, &root)) {
        break;
      }
      value = root;
    }
  }
  return value;
}

}  // namespace

Real integer_log(const Integer& value) {
  std::vector<Real> logs;
  Integer rest = value;
  for (const auto& [prime, logarithm] : small_primes()) {
    if (rest == 1) {
      return sum(logs);
    }
    if (const long count = remove_powers(rest, prime); count != 0) {
      logs.push_back(logarithm * Real(Integer(count)));
    }
  }
  if (rest != 1) {
    constexpr std::size_t quick_words = 4;
    logs.push_back(log_over({words(rest) <= quick_words ? least_root(rest) : rest}, rest));
  }
  return sum(logs);
}

std::vector<Integer> coprime_basis(std::vector<Integer> values) {
  std::vector<Integer> basis;
  while (!values.empty()) {
    Integer value = values.back();
    values.pop_back();
    for (auto member = basis.begin(); member != basis.end() && value != 1; ++member) {
      spend_on_division(value, *member);
      const Integer shared = cln::gcd(value, *member);
      if (shared != 1) {
        Integer rest = *member;
        remove_powers(rest, shared);
        remove_powers(value, shared);
        values.insert(values.end(), {shared, rest, value});
        basis.erase(member);
        value = 1;
        break;
      }
    }
    if (value != 1) {
      basis.push_back(value);
    }
  }
  std::ranges::transform(basis, basis.begin(), least_root);
  return basis;
}

Real log_over(const std::vector<Integer>& basis, Integer value) {
  std::vector<Real> logs;
  for (const Integer& member : basis) {
    if (const long count = remove_powers(value, member); count != 0) {
      logs.push_back(log_atom(member) * Real(Integer(count)));
    }
  }
  return sum(logs);
}

}  // namespace aggcheck::numbers
