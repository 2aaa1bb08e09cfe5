#include "oracle/one_parent.hpp"

#include <algorithm>

namespace oracle {
namespace {

struct Factors {
  Total off;
  Total on;
};

Factors factors_at(const Trial& trial, Split split, Effort& effort) {
  const auto total = [&](bool child) {
    const std::optional<Weight> factor = log_u(trial, child, split, effort);
    return factor ? Total{{*factor, 1}} : Total();
  };
  return {total(false), total(true)};
}

// Where g is zero, so are both products.
bool differ(const Factors& first, const Factors& second) {
  return !same_value(first.on * second.off, second.on * first.off);
}

}  // namespace

std::optional<Weight> log_u(const Trial& trial, bool child, Split split, Effort& effort) {
  World world(trial.vocabulary, naming_of(trial), {split.n0 + split.n1});
  for (std::size_t individual = 0; individual < split.n1; ++individual) {
    world.atom(0, {individual}) = 1;
  }
  world.atom(1, {}) = child ? 1 : 0;
  std::vector<Grounder> statements;
  statements.reserve(trial.model.statements.size());
  for (const Statement& statement : trial.model.statements) {
    statements.emplace_back(statement, trial.model.distinct);
  }
  const std::optional<Weight> total = weigh(statements, world, effort);
  return total ? std::optional(with_settings(*total, trial.settings)) : std::nullopt;
}

bool aggregator_differs(const Trial& trial, Split first, Split second, Effort& effort) {
  const Factors factors = factors_at(trial, first, effort);
  return differ(factors, factors_at(trial, second, effort));
}

std::size_t least_saturation_seen(const Trial& trial, Effort effort, std::size_t most) {
  std::size_t least = 0;
  try {
    for (std::size_t n = 1; n <= most; ++n) {
      std::vector<Factors> by_n1;
      for (std::size_t n1 = 0; n1 <= n; ++n1) {
        by_n1.push_back(factors_at(trial, {n - n1, n1}, effort));
        for (std::size_t fewer = 0; fewer < n1; ++fewer) {
          if (differ(by_n1[fewer], by_n1[n1])) {
            least = std::max(least, std::min(fewer, n - n1) + 1);
          }
        }
      }
    }
  } catch (const Exhausted&) {
    return least;
  }
  return least;
}

}  // namespace oracle
