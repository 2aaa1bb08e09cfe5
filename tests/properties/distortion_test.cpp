// Both bounds on the distortion, by each method, against full grounding.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/counting/distortion/harm.hpp"
#include "engine/verdicts/distortion/peeling.hpp"
#include "oracle/families.hpp"
#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

using distortion::Bounds;
using distortion::guess;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double oracle_noise = 1e-9;

/// With w = 1/2 and alpha = 1/4.
double log_of_total(const oracle::Total& total) {
  const std::array<double, oracle::unit_count> units{0.1,
                                                     std::log(2) / 2,
                                                     std::log(3),
                                                     std::log(5),
                                                     std::log(7),
                                                     0.5,
                                                     std::log(0.25),
                                                     std::log(0.75),
                                                     std::log(1 + std::exp(1))};
  long double sum = 0;
  for (const auto& [weight, copies] : total) {
    long double exponent = 0;
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
      exponent += units.at(unit) * static_cast<double>(weight.times.at(unit));
    }
    sum += static_cast<long double>(copies) * std::exp(exponent);
  }
  return static_cast<double>(std::log(sum));
}

/// Nothing if the base allows no world.
std::optional<double> grounded_distortion(const oracle::Trial& trial, const oracle::Tuple& sizes) {
  oracle::World world(trial.vocabulary, oracle::naming_of(trial), sizes);
  const oracle::Scales scales(trial);
  oracle::Effort steps(60'000);
  std::vector<double> logs;
  oracle::Assignments(world, {oracle::Role::parent}, true).all([&] {
    steps.spend(20);
    const oracle::Weighing weighing = scales.weigh(world, steps);
    if (!weighing.reference.empty()) {
      logs.push_back(log_of_total(weighing.value) - log_of_total(weighing.reference));
    }
    return true;
  });
  if (logs.empty()) {
    return std::nullopt;
  }
  const auto [least, most] = std::ranges::minmax(logs);
  return std::isinf(least) ? endless : most - least;
}

void check_enclosed(const Bounds& bounds, double truth, const std::string& method) {
  INFO(method);
  CHECK(guess(bounds.lower) <= truth + oracle_noise);
  CHECK(guess(bounds.upper) >= truth - oracle_noise);
}

/// Returns whether the bounds of the gauge meet.
bool check_methods(const Problem& problem, const Sizes& sizes, std::optional<double> truth) {
  Budget budget;
  for (const auto children : {distortion::Children::apart, distortion::Children::together}) {
    distortion::Planner planner(children, sizes, 50'000, budget);
    // So few children would never be taken one by one to the last.
    for (const auto& plan : {planner.plan(problem), distortion::one_by_one(problem, 0, planner)}) {
      const Bounds bounds = plan->bounds(sizes, sizes.empty() ? 0 : sizes[0] % 3, budget);
      check_enclosed(truth ? bounds : Bounds(), truth.value_or(0), "a plan");
    }
  }
  const distortion::Effort effort{50'000, 100'000, 200, true};
  distortion::Gauge gauge([&](const Sizes& /*sizes*/) { return problem; }, false, sizes, effort,
                          budget);
  const Bounds bounds = gauge.bounds(sizes, distortion::never_enough);
  check_enclosed(bounds, truth.value_or(0), "the gauge");
  return distortion::is_tight(bounds);
}

/// Nothing if grounding is too dear.
std::optional<bool> check_distortion(const oracle::Trial& trial, std::uint64_t seed,
                                     std::size_t most_extra) {
  const Problem problem = distortion::with_parameters(
      pose(question_of(trial)).problem, {{"w", Rational(1) / 2}, {"alpha", Rational(1) / 4}});
  const std::vector<Population>& populations = problem.vocabulary.populations;
  const oracle::Naming naming = oracle::naming_of(trial);
  for (std::size_t extra = 1 + seed % most_extra + 1; extra-- > 0;) {
    Sizes sizes = corner(distortion::possible_sizes(problem.vocabulary));
    oracle::Tuple grounded;
    for (const oracle::Population& population : trial.vocabulary.populations) {
      const std::size_t least = std::max<std::size_t>(naming[grounded.size()].size(), 1);
      grounded.push_back(population.fixed ? least : least + extra);
      const auto own = std::ranges::find(populations, population.name, &Population::name);
      if (own != populations.end()) {
        sizes[static_cast<std::size_t>(own - populations.begin())] = grounded.back();
      }
    }
    try {
      return check_methods(problem, sizes, grounded_distortion(trial, grounded));
    } catch (const oracle::Exhausted&) {
      // A smaller size may do.
    }
  }
  return std::nullopt;
}

void check_distortions(Family family, std::size_t most_extra, std::uint64_t percent_tight) {
  std::uint64_t compared = 0;
  std::uint64_t tight = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + model_count() / 25; ++seed) {
    const oracle::Trial trial = family(seed);
    const std::string context = fmt::format("seed {}\n{}", seed, describe(trial));
    INFO(context);
    if (const std::optional<bool> meets = check_distortion(trial, seed, most_extra)) {
      ++compared;
      tight += *meets ? 1U : 0U;
    }
  }
  MESSAGE(fmt::format("{} compared; the bounds meet for {}", compared, tight));
  CHECK(compared >= model_count() / 50);
  CHECK(100 * tight >= percent_tight * compared);
}

}  // namespace

TEST_CASE("the distortion: one parent") {
  check_distortions(oracle::one_parent, 8, 90);
}

TEST_CASE("the distortion: many parents") {
  check_distortions(oracle::many_parents, 4, 70);
}

TEST_CASE("the distortion: summed predicates") {
  check_distortions(oracle::summed_predicates, 3, 70);
}

TEST_CASE("the distortion: a base") {
  check_distortions(oracle::with_base, 4, 70);
}

TEST_CASE("the distortion: independent parts") {
  check_distortions(oracle::independent_parts, 3, 70);
}

TEST_CASE("the distortion: an indexed child") {
  check_distortions(oracle::indexed_child, 2, 70);
}

TEST_CASE("the distortion: outside the fragment") {
  check_distortions(oracle::outside_the_fragment, 2, 50);
}

}  // namespace aggcheck::properties
