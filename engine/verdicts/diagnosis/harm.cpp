#include "engine/verdicts/diagnosis/harm.hpp"

#include <algorithm>

#include "engine/algebra/enclosed.hpp"
#include "engine/pipeline/limit_analyzer/saturation.hpp"

namespace aggcheck {
namespace {

/// Expanded terms are up to 1000^degree, which is ten bits a degree, and they cancel.
long precision_for(const ClosedForm& form) {
  std::uint32_t degree = 0;
  for (const auto& [exponent, coefficient] : form.terms()) {
    degree = std::max({degree, exponent.degree(), coefficient.degree()});
  }
  return 128 + 10 * static_cast<long>(degree);
}

class EnclosedG {
 public:
  EnclosedG(const Piecewise<ClosedForm>& g, const Valuation& parameters)
      : g_(g), parameters_(parameters) {}

  /// Nothing where g is zero.
  std::optional<Ball> at(const Point& point, Budget& budget) {
    const Diagram::Label label = g_.diagram().at(point);
    const ClosedForm& form = g_.value(label);
    if (form.terms().empty()) {
      return std::nullopt;
    }
    const EnclosedForm& enclosed =
        cells_.try_emplace(label, form, precision_for(form), parameters_).first->second;
    budget.spend(enclosed.steps());
    return enclosed.at(point);
  }

 private:
  const Piecewise<ClosedForm>& g_;
  const Valuation& parameters_;
  std::map<Diagram::Label, EnclosedForm> cells_;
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
