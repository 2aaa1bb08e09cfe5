// The one counter: the total weight of all worlds of a problem at given sizes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/algebra/exact_or_ball.hpp"
#include "engine/counting/marginals/query.hpp"
#include "engine/verdicts/deciding/search.hpp"

namespace aggcheck {

/// Unnamed individuals of one population with the same unary evidence.
struct EvidenceGroup {
  DomainId domain = 0;
  std::uint64_t size = 0;
  std::map<PredicateId, bool> literals;
};

/// Every factor is weighed, and every predicate of the vocabulary is summed. No weight has a size
/// in it. The sizes include named and grouped members.
struct CountingProblem {
  Problem problem;
  Sizes sizes;
  std::vector<EvidenceGroup> groups;
};

/// It remembers the parts that it has counted, so that a numerator, its denominator and a range of
/// sizes share work.
class Counter {
 public:
  /// `progress` is told the percentage that is done of a long sum.
  explicit Counter(Progress progress = {});
  Counter(Counter&&) noexcept;
  Counter& operator=(Counter&&) noexcept;
  ~Counter();

  /// Nothing if it is proved that there is no world. Exact while short, else a ball that is tight
  /// to 20 digits. Out of reach, it throws BudgetExceeded, which names the formula in the way.
  [[nodiscard]] std::optional<ExactOrBall> count(const CountingProblem& counted, Budget& budget);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace aggcheck
