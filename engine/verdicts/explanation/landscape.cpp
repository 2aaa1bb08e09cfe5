#include "engine/verdicts/explanation/landscape.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/algebra/enclosed.hpp"
#include "engine/pipeline/product_form/summation.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "engine/verdicts/evaluation/factors.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t small_counts = 12;
constexpr long precision = 1024;

bool has_two_counts(const ProductForm& product) {
  const Axes& axes = product.axes;
  const std::vector<AxisId> types = parent_types(axes);
  return types.size() == 2 && axes[types[0]].group == axes[types[1]].group &&
         world_axes(axes) == types;
}

std::array<std::string, 2> type_labels(const ProductForm& product) {
  const std::vector<AxisId> types = parent_types(product.axes);
  return {axis_label(product, types[0]), axis_label(product, types[1])};
}

/// The analysis that the verdict rests on, if it is one of all the added formulas at all sizes.
const Analysis* whole_analysis(const Step& step) {
  if (step.rule == Step::Rule::parts && step.premises.size() == 1) {
    return whole_analysis(step.premises[0]);
  }
  return step.closed.empty() && !step.ground ? step.analysis.get() : nullptr;
}

std::vector<std::uint64_t> counts_shown(const Landscape& landscape) {
  std::set<std::uint64_t> counts;
  const auto add_around = [&](std::uint64_t middle, std::uint64_t reach) {
    for (std::uint64_t count = middle - std::min(middle, reach); count <= middle + reach; ++count) {
      counts.insert(count);
    }
  };
  add_around(0, small_counts);
  add_around(landscape.threshold, 2);
  for (const Split& split : landscape.counterexample) {
    add_around(split[0], 1);
    add_around(split[1], 1);
  }
  return {counts.begin(), counts.end()};
}

/// Zero where the ball cannot be told from zero, and nothing if it has no finite value.
std::optional<double> as_double(const Ball& ball) {
  if (!ball.is_finite() || !std::isfinite(ball.approximate())) {
    return std::nullopt;
  }
  return ball.sign() ? ball.approximate() : 0;
}

class Sampler {
 public:
  Sampler(const ProductForm& product, std::optional<AxisId> child, Valuation values, Budget& budget)
      : product_(product),
        g_(sum_out(product, budget)),
        types_(parent_types(product.axes)),
        child_(child),
        values_(std::move(values)),
        budget_(budget) {
    if (child) {
      u_ = factor_by_child(product, *child, budget);
    }
  }

  Sample at(const Split& split) {
    Sample sample{.counts = split, .kind = kind_at(split)};
    if (sample.kind != Sample::Kind::possible) {
      return sample;
    }
    Point point = point_at(split);
    const Ball g = enclosed(g_, point);
    sample.side_effect = as_double(log(g / reference(split[0] + split[1])));
    if (child_) {
      point[*child_] = 1;
      sample.probability = as_double(enclosed(u_, point) / g);
    }
    return sample;
  }

 private:
  [[nodiscard]] Point point_at(const Split& split) const {
    Point point(product_.axes.size());
    point[types_[0]] = split[0];
    point[types_[1]] = split[1];
    return point;
  }

  Sample::Kind kind_at(const Split& split) {
    budget_.spend(4);
    const Point point = point_at(split);
    if (product_.given.at(point) == 0) {
      return Sample::Kind::excluded;
    }
    return g_.at(point).terms().empty() ? Sample::Kind::impossible : Sample::Kind::possible;
  }

  Ball enclosed(const Piecewise<ClosedForm>& function, const Point& point) {
    const ClosedForm& form = function.at(point);
    budget_.spend(200 * form.length());
    return EnclosedForm(form, precision, values_).at(point);
  }

  /// Some split of the size must be possible.
  const Ball& reference(std::uint64_t size) {
    if (!references_.contains(size)) {
      Split split{size, 0};
      while (kind_at(split) != Sample::Kind::possible) {
        split = {split[0] - 1, split[1] + 1};
      }
      references_.emplace(size, enclosed(g_, point_at(split)));
    }
    return references_.at(size);
  }

  const ProductForm& product_;
  Piecewise<ClosedForm> g_;
  std::vector<AxisId> types_;
  std::optional<AxisId> child_;
  Valuation values_;
  Budget& budget_;
  Piecewise<ClosedForm> u_;
  std::map<std::uint64_t, Ball> references_;
};

/// Nothing if the counterexample is told in other counts than the picture's.
std::vector<Split> witnesses_in(const Outcome& outcome, const ProductForm& drawn) {
  if (outcome.holds != Answer::no) {
    return {};
  }
  const Analysis& analysis = *witness_of(*outcome.proof).analysis;
  if (!has_two_counts(analysis.product) || type_labels(analysis.product) != type_labels(drawn)) {
    return {};
  }
  const std::vector<AxisId> types = parent_types(analysis.product.axes);
  std::vector<Split> splits;
  for (const Point& point : analysis.violation->points) {
    splits.push_back({point[types[0]], point[types[1]]});
  }
  return splits;
}

std::optional<Landscape> sampled(const ProductForm& product, const PosedQuestion& posed,
                                 const Outcome& outcome, Budget& budget) {
  if (!has_two_counts(product)) {
    return std::nullopt;
  }
  Landscape landscape{.types = type_labels(product),
                      .threshold = threshold(product),
                      .counterexample = witnesses_in(outcome, product),
                      .parameters = posed.weights.example()};
  landscape.counts = counts_shown(landscape);
  const std::vector<AxisId> children = child_axes(product, posed);
  std::optional<AxisId> child;
  if (children.size() == 1) {
    child = children[0];
    landscape.child = product.form.propositions[*child].name;
  }
  Sampler sampler(product, child, landscape.parameters, budget);
  for (const std::uint64_t n0 : landscape.counts) {
    for (const std::uint64_t n1 : landscape.counts) {
      landscape.samples.push_back(sampler.at({n0, n1}));
    }
  }
  return landscape;
}

}  // namespace

std::optional<Landscape> landscape_of(const PosedQuestion& posed, const Verdict& verdict,
                                      Budget& budget) {
  const Outcome& outcome = verdict.outcome;
  if (!outcome.proof || !sized_populations(posed).empty()) {
    return std::nullopt;
  }
  const Analysis* whole = whole_analysis(*outcome.proof);
  if (whole != nullptr && has_two_counts(whole->product)) {
    return sampled(whole->product, posed, outcome, budget);
  }
  // The addition alone may show a side effect that a base hides, and is not drawn then.
  const bool has_base = has_given(posed.problem);
  if (has_base && (!verdict.aggregator || verdict.aggregator->analysis->holds != outcome.holds)) {
    return std::nullopt;
  }
  try {
    return sampled(addition_of(posed, budget).product, posed, outcome, budget);
  } catch (const OutsideFragment&) {
    return std::nullopt;
  }
}

}  // namespace aggcheck
