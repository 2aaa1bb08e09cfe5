// Each size gets a quick upper bound. Only those that may hold the greatest distortion are looked
// at more closely, and with full effort only while the answer is open.
#include "engine/counting/distortion/tolerance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/aggregators/classification/node_ranges.hpp"
#include "engine/counting/distortion/harm.hpp"
#include "engine/counting/marginals/sized_marginal.hpp"
#include "engine/verdicts/distortion/near_match.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck::distortion {
namespace {

constexpr long limit_precision = 256;
constexpr std::uint64_t steps_for_first_verdict = 500'000;
constexpr std::uint64_t steps_for_second_verdict = 5'000'000;
constexpr std::uint64_t steps_per_size = 3000;
constexpr std::uint64_t most_quick_cuts = 30;
constexpr std::uint64_t quick_cuts_in_all = 6000;
/// So many sizes get the best bounds that the effort gives, even when the answer is known.
constexpr std::size_t sizes_in_full = 2;
constexpr std::size_t most_children_described = 20;
/// Balls around an exact zero are narrower than this, and the errors of rounding are not.
constexpr double seems_exact = 1e-25;

bool is_positive(const Extended& value) {
  return !value || value->sign() == 1;
}

class Survey {
 public:
  Survey(const PosedQuestion& posed, const std::vector<Sizes>& sizes, Ball limit,
         const Budget& question)
      : posed_(posed),
        sizes_(sizes),
        limit_(std::move(limit)),
        clock_(question.deadline_only()),
        bounds_(sizes.size()) {}

  void take_in(const Verdict& verdict) {
    for (std::size_t index = 0; index < sizes_.size(); ++index) {
      if (is_spared(verdict, sizes_[index], posed_.problem.vocabulary)) {
        bounds_[index] = exactly(Ball());
      }
    }
  }

  void measure(const Effort& effort) {
    const std::uint64_t steps = effort.is_full ? 2 * Budget::default_steps : Budget::default_steps;
    Budget budget = clock_.share(steps + steps_per_size * sizes_.size());
    Gauge gauge([&](const Sizes& sizes) { return model_for(posed_, sizes); },
                has_size_weights(posed_.models), sizes_.back(), effort, budget);
    const std::uint64_t cuts =
        std::min<std::uint64_t>(most_quick_cuts, quick_cuts_in_all / sizes_.size());
    for (std::size_t index = sizes_.size(); index-- > 0;) {
      if (is_within(bounds_[index], limit_) != Answer::yes) {
        bounds_[index] =
            narrower(bounds_[index], {.upper = gauge.quick_bound(sizes_[index], cuts)});
      }
    }
    refine(gauge, effort);
    if (!culprit_) {
      culprit_ = gauge.culprit(sizes_[worst()]);
    }
  }

  [[nodiscard]] Bounds greatest() const {
    return std::accumulate(bounds_.begin(), bounds_.end(), exactly(Ball()), greater);
  }

  [[nodiscard]] Answer answer() const { return is_within(greatest(), limit_); }

  /// Of equals, the last.
  [[nodiscard]] std::size_t worst() const {
    const Extended Bounds::*side = answer() == Answer::no ? &Bounds::lower : &Bounds::upper;
    std::size_t best = 0;
    for (std::size_t index = 0; index < bounds_.size(); ++index) {
      best = guess(bounds_[index].*side) >= guess(bounds_[best].*side) ? index : best;
    }
    return best;
  }

  [[nodiscard]] const std::optional<Culprit>& culprit() const { return culprit_; }

 private:
  /// By falling upper bound, but the least sizes come early: more methods reach them.
  [[nodiscard]] std::vector<std::size_t> by_promise() const {
    std::vector<std::size_t> order(sizes_.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](std::size_t index) { return guess(bounds_[index].upper); });
    if (order.size() > sizes_in_full) {
      std::stable_partition(order.begin() + sizes_in_full, order.end(),
                            [](std::size_t index) { return index < 3; });
    }
    return order;
  }

  void refine(Gauge& gauge, const Effort& effort) {
    const Enough settles = [&](const Bounds& bounds) {
      return is_within(bounds, limit_) != Answer::undecided;
    };
    Bounds best = exactly(Ball());
    std::size_t looks = 0;
    std::size_t failures = 0;
    for (const std::size_t index : by_promise()) {
      Bounds& bounds = bounds_[index];
      const bool in_full = !effort.is_full && looks++ < sizes_in_full && !is_long(posed_.problem);
      const bool may_lead = guess(bounds.upper) > guess(best.lower) && !is_tight(bounds);
      if (!may_lead || (!in_full && settles(bounds))) {
        continue;
      }
      bounds =
          narrower(bounds, gauge.bounds(sizes_[index], in_full ? Enough(never_enough) : settles));
      best = greater(best, bounds);
      failures += settles(bounds) ? 0U : 1U;
      // One size that stays open rules out a yes, and a no is likeliest at the first few.
      if ((!in_full && is_within(best, limit_) == Answer::no) || failures > sizes_in_full + 3) {
        return;
      }
    }
  }

  const PosedQuestion& posed_;
  const std::vector<Sizes>& sizes_;
  Ball limit_;
  Budget clock_;
  std::vector<Bounds> bounds_;
  std::optional<Culprit> culprit_;
};

/// The parameters that are not set, if the addition has any.
std::vector<std::string> open_parameters(const PosedQuestion& posed, const Sizes& sizes) {
  std::vector<std::string> names;
  if (weights_have_parameters(model_for(posed, sizes))) {
    for (const auto& [name, value] : posed.weights.example()) {
      if (!sized_domain(name)) {
        names.push_back(name);
      }
    }
  }
  return names;
}

Tolerance tolerance_for(const Real& limit, const std::vector<Sizes>& all) {
  Tolerance tolerance{.limit = limit, .span = box_at(all.front())};
  for (const Sizes& sizes : all) {
    for (std::size_t domain = 0; domain < sizes.size(); ++domain) {
      Interval& side = tolerance.span[domain];
      side = {std::min(side.low, sizes[domain]), std::max(side.high, sizes[domain])};
    }
  }
  Integer points = 1;
  for (const Interval& side : tolerance.span) {
    points = points * Integer(side.high - side.low + 1);
  }
  tolerance.fills_span = points == Integer(all.size());
  return tolerance;
}

/// The exact verdict and the bounds take turns, each with more steps, while they can add anything.
Verdict settle(const PosedQuestion& posed, const std::vector<std::string>& parameters,
               Survey& survey, Budget& budget, const Progress& progress) {
  Budget clock = budget.deadline_only();
  Budget first = clock.share(parameters.empty() ? steps_for_first_verdict : Budget::default_steps);
  Verdict verdict = judge(posed, first, progress);
  survey.take_in(verdict);
  if (verdict.outcome.holds == Answer::yes) {
    return verdict;
  }
  // `judge` takes the timeout for one more limit.
  clock.spend(steps_for_first_verdict);
  if (!parameters.empty()) {
    throw InputError(
        {.message = fmt::format("--tolerance needs a value for {}", fmt::join(parameters, ", ")),
         .hint = fmt::format("give it as in --set {}=0.5", parameters[0])});
  }
  survey.measure(light_effort);
  const auto judge_again = [&](std::uint64_t steps) {
    const Bounds found = survey.greatest();
    const bool is_rounded = survey.answer() == Answer::yes && guess(found.upper) > seems_exact;
    if (verdict.outcome.holds == Answer::undecided && !is_positive(found.lower) && !is_rounded) {
      Budget share = clock.share(steps);
      verdict = judge(posed, share, progress);
      survey.take_in(verdict);
    }
  };
  if (survey.answer() == Answer::undecided) {
    judge_again(steps_for_second_verdict);
  }
  if (survey.answer() == Answer::undecided) {
    survey.measure(full_effort);
  }
  judge_again(Budget::default_steps);
  return verdict;
}

}  // namespace

Findings findings_within(PosedQuestion posed, const Real& limit, const std::vector<Sizes>& sizes,
                         Detail detail, Budget& budget, const Progress& progress) {
  const Ball most = enclose(limit, limit_precision);
  Tolerance tolerance = tolerance_for(limit, sizes);
  check_specification(posed.specification, posed.weights, budget);
  // The match is a question of its own, which `judge` would ask each time.
  Specification specification = std::exchange(posed.specification, {});
  Survey survey(posed, sizes, most, budget);
  Verdict verdict = settle(posed, open_parameters(posed, sizes.back()), survey, budget, progress);
  tolerance.distortion = survey.greatest();
  tolerance.holds = survey.answer();
  tolerance.worst = sizes[survey.worst()];
  posed.specification = std::move(specification);

  if (!posed.specification.empty()) {
    const std::optional<NearMatch> near = near_match(posed, sizes, budget);
    if (near) {
      tolerance.match_error = near->error;
      tolerance.covers_match = is_within({.upper = near->error}, most) == Answer::yes;
    }
    if (near && near->is_dependent && verdict.outcome.holds != Answer::yes) {
      tolerance.distortion = narrower(tolerance.distortion, {.upper = near->error});
      tolerance.holds = is_within(tolerance.distortion, most);
    }
    // Rounding may have changed nothing that matters, and the exact answer says more.
    const bool may_match = verdict.outcome.holds == Answer::yes;
    verdict.match = tolerance.covers_match && !may_match ? MatchOutcome() : match_of(posed, budget);
    tolerance.covers_match = tolerance.covers_match && verdict.match->matches != Answer::yes;
  }
  if (verdict.outcome.holds != Answer::yes) {
    // Describing many children would take longer than the answer did.
    const bool is_long = posed.children.size() > most_children_described;
    detail = is_long ? Detail::brief : std::min(detail, Detail::described);
  }
  Findings findings = findings_of(std::move(posed), std::move(verdict), detail, budget);
  findings.harm.culprit = survey.culprit();
  findings.tolerance = std::move(tolerance);
  return findings;
}

}  // namespace aggcheck::distortion
