#include "engine/verdicts/diagnosis/harm.hpp"

#include "engine/pipeline/limit_analyzer/saturation.hpp"

namespace aggcheck {
namespace {

/// A polynomial whose coefficients are enclosed once, to be evaluated at many points.
class EnclosedPolynomial {
 public:
  EnclosedPolynomial(const Polynomial& polynomial, const Valuation& parameters) {
    // Expanded terms are up to 1000^degree, which is ten bits a degree, and they cancel.
    const long precision = 128 + 10 * static_cast<long>(polynomial.degree());
    for (const auto& [powers, coefficient] : polynomial.terms()) {
      terms_.emplace_back(powers, enclose(substitute(coefficient, parameters), precision));
    }
  }

  [[nodiscard]] Ball at(const Point& point, Budget& budget) const {
    Ball total;
    for (const auto& [powers, coefficient] : terms_) {
      Ball term = coefficient;
      for (const auto& [axis, exponent] : powers) {
        budget.spend(exponent);
        for (std::uint32_t factor = 0; factor < exponent; ++factor) {
          term *= point[axis];
        }
      }
      total += term;
    }
    return total;
  }

 private:
  std::vector<std::pair<Powers, Ball>> terms_;
};

class EnclosedG {
 public:
  EnclosedG(const Piecewise<ClosedForm>& g, const Valuation& parameters)
      : g_(g), parameters_(parameters) {}

  /// Nothing where g is zero.
  std::optional<Ball> at(const Point& point, Budget& budget) {
    const auto [entry, is_new] = cells_.try_emplace(g_.diagram().at(point));
    if (is_new) {
      for (const auto& [exponent, coefficient] : g_.at(point).terms()) {
        entry->second.emplace_back(EnclosedPolynomial(exponent, parameters_),
                                   EnclosedPolynomial(coefficient, parameters_));
      }
    }
    Ball total;
    for (const auto& [exponent, coefficient] : entry->second) {
      total += coefficient.at(point, budget) * exp(exponent.at(point, budget));
    }
    return entry->second.empty() ? std::nullopt : std::optional(total);
  }

 private:
  const Piecewise<ClosedForm>& g_;
  const Valuation& parameters_;
  std::map<Diagram::Label, std::vector<std::pair<EnclosedPolynomial, EnclosedPolynomial>>> cells_;
};

Harm harm_at(std::uint64_t size, EnclosedG& g, Budget& budget) {
  std::optional<Ball> largest;
  std::optional<Ball> smallest;
  bool some_zero = false;
  Ball worlds(1, 128);
  Ball total;
  Ball true_parents;
  for (std::uint64_t n1 = 0; n1 <= size; ++n1) {
    if (const std::optional<Ball> value = g.at({0, size - n1, n1}, budget)) {
      largest = max(largest.value_or(*value), *value);
      smallest = min(smallest.value_or(*value), *value);
      Ball weight = worlds * *value;
      total += weight;
      weight *= n1;
      true_parents += weight;
    } else {
      some_zero = true;
    }
    worlds *= size - n1;
    worlds /= n1 + 1;
  }
  if (!largest) {
    return {.size = size};
  }
  total *= size;
  return {.size = size,
          .ratio = some_zero ? std::nullopt : std::optional(*largest / *smallest),
          .marginal = true_parents / total};
}

}  // namespace

std::vector<Harm> harm_of(const Analysis& analysis, const Valuation& parameters, Budget& budget) {
  constexpr std::uint64_t steps = 1'000'000;
  Budget share = budget.share(steps);
  EnclosedG g(analysis.g, parameters);
  std::vector<Harm> rows;
  try {
    for (const std::uint64_t size : {1U, 10U, 100U, 1000U}) {
      rows.push_back(harm_at(size, g, share));
    }
  } catch (const BudgetExceeded&) {
    // The table only illustrates the verdict, so it ends where it gets dear.
  }
  return rows;
}

}  // namespace aggcheck
