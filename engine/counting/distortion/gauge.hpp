// The distortion of an addition at given sizes, bounded from both sides.
#pragma once

#include "engine/counting/distortion/contrast.hpp"
#include "engine/verdicts/diagnosis/harm.hpp"
#include "engine/verdicts/distortion/planner.hpp"

namespace aggcheck::distortion {

/// How hard each method tries.
struct Effort {
  /// For one run of the pipeline.
  std::uint64_t steps_per_piece = 0;
  /// For a plan, or for the counts at one size. A long model gets more.
  std::uint64_t steps_per_method = 0;
  std::uint64_t cuts = 0;
  /// Whether even many children are summed together.
  bool is_full = false;
};

inline constexpr Effort light_effort{150'000, 400'000, 60};
inline constexpr Effort full_effort{8'000'000, 20'000'000, 4000, true};

/// Whether any bound but the quickest is dear.
[[nodiscard]] bool is_long(const Problem& problem);

[[nodiscard]] Problem with_parameters(Problem problem, const Valuation& parameters);

/// A method that meets a limit adds nothing. Only the timeout throws.
class Gauge {
 public:
  /// Gives a problem of dependence without parameters, which holds at the sizes.
  using Source = std::function<Problem(const Sizes&)>;

  /// Unless the problem `changes` with the sizes, it is planned once, to do best at `probe`.
  Gauge(Source source, bool changes, Sizes probe, Effort effort, Budget& budget);

  /// The upper bound of the cheapest method, with so many cuts.
  [[nodiscard]] Extended quick_bound(const Sizes& sizes, std::uint64_t cuts);

  /// It tries one method after another, until the bounds are `enough` or agree.
  [[nodiscard]] Bounds bounds(const Sizes& sizes, const Enough& enough);

  [[nodiscard]] std::optional<Culprit> culprit(const Sizes& sizes);

 private:
  template <class Work>
  void try_method(Work work);
  void prepare(const Sizes& sizes);
  [[nodiscard]] Bounds planned(Children children, const Sizes& sizes,
                               const std::vector<std::uint64_t>& cuts, const Enough& enough);
  [[nodiscard]] Bounds grounded(const Sizes& sizes);
  /// The largest comes first.
  [[nodiscard]] std::vector<Share> shares(const Sizes& sizes);

  Source source_;
  bool changes_;
  Sizes probe_;
  Effort effort_;
  Budget& budget_;
  std::optional<Problem> problem_;
  /// Null if planning met a limit.
  std::map<Children, PlanPointer> plans_;
  Counter counter_;
};

}  // namespace aggcheck::distortion
