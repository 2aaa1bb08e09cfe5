#include "engine/verdicts/matching/mismatch_search.hpp"

#include <algorithm>
#include <set>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "engine/verdicts/matching/balance.hpp"
#include "formulas/matching/blocks.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_plan = 6'000'000;
/// For trying points one by one, at each choice of sizes.
constexpr std::uint64_t steps_for_points = 1'000'000;
constexpr std::uint64_t most_extra_members = 40;

/// The open populations that the children's arguments range over.
std::set<DomainId> index_populations(const Vocabulary& vocabulary) {
  std::set<DomainId> domains;
  for (const Relation& relation : vocabulary.relations) {
    for (const DomainId domain : relation.domains) {
      if (relation.role == Role::varied &&
          vocabulary.populations[domain].extent == Population::Extent::open) {
        domains.insert(domain);
      }
    }
  }
  return domains;
}

/// Whether each member has children and formulas of its own, so that one member shows any mismatch.
bool one_member_suffices(Problem problem, DomainId domain) {
  for (Relation& relation : problem.vocabulary.relations) {
    relation.role = relation.role == Role::varied ? Role::summed : relation.role;
  }
  for (Factor& factor : problem.factors) {
    factor.use = Factor::Use::weighed;
  }
  return separable(problem, domain);
}

/// The probability that a child is true is easier to read than that it is false.
Point with_true_children(const Balance& balance, Point point, Budget& budget) {
  const Axes& axes = balance.product().axes;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (!axes[axis].domain && axes[axis].role == Role::varied && point[axis] == 0) {
      point[axis] = 1;
      point[axis] = balance.difference_at(point, budget) ? 1 : 0;
    }
  }
  return point;
}

Mismatch mismatch_at(const Balance& balance, const Point& point, const Weights& weights,
                     Budget& budget) {
  const ProductForm& product = balance.product();
  const Probabilities found = balance.difference_at(point, budget).value();
  const auto simplified = [](const std::optional<Real>& value) {
    return value ? std::optional(simplify(*value)) : std::nullopt;
  };
  Mismatch mismatch{.size = individuals_at(product, point),
                    .inputs = assignment_at(product, point),
                    .model = simplified(found.model),
                    .reference = simplified(found.reference),
                    .parameters = weights.example()};
  const std::vector<std::uint64_t> sizes = sizes_at(product, point);
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    const Population& population = product.form.vocabulary.populations[domain];
    if (population.extent != Population::Extent::fixed) {
      mismatch.sizes.emplace_back(population.name, sizes[domain]);
    }
  }
  mismatch.inputs.propositions.clear();
  for (AxisId axis = 0; axis < product.form.propositions.size(); ++axis) {
    const Feature& atom = product.form.propositions[axis];
    if (atom.role != Role::summed) {
      (atom.role == Role::varied ? mismatch.children : mismatch.inputs.propositions)
          .emplace_back(atom.name, point[axis] > 0);
    }
  }
  std::ranges::sort(mismatch.children);
  std::ranges::sort(mismatch.inputs.propositions);
  const Real gap = found.model.value_or(Real()) - found.reference.value_or(Real());
  for (const auto& [name, value] : nonzero_at(gap).value_or(Valuation())) {
    mismatch.parameters[name] = value;
  }
  return mismatch;
}

/// Goes up through the sizes of the closed populations.
class MismatchAscent {
 public:
  MismatchAscent(const Comparison& comparison, const std::set<DomainId>& closed,
                 const Weights& weights, Budget& budget)
      : comparison_(comparison),
        weights_(weights),
        budget_(budget.share(steps_per_plan)),
        fewest_(fewest_members(comparison.problem.vocabulary)) {
    for (const DomainId domain : closed) {
      const std::uint64_t least = least_size(comparison.problem.vocabulary.populations[domain]);
      least_.emplace(domain, least);
      if (!one_member_suffices(comparison.problem, domain)) {
        growing_.push_back(domain);
      }
    }
  }

  MatchOutcome run() && {
    const std::uint64_t most = growing_.empty() ? 0 : most_extra_members;
    std::uint64_t extra = 0;
    try {
      for (; extra <= most && fewest_ + extra < std::min(open_from_, smallest_found()); ++extra) {
        distribute(0, extra, least_);
      }
    } catch (const BudgetExceeded& limit) {
      static_cast<void>(given_up(limit));
    } catch (const OutsideFragment&) {
      // A plan that closes more may get further.
    }
    if (!growing_.empty() || extra == 0) {
      open_from_ = std::min(open_from_, fewest_ + extra);
    }
    if (best_.mismatch) {
      best_.mismatch->smallest = open_from_ >= best_.mismatch->size;
    } else if (open_from_ > fewest_ && fewest_ > 0) {
      best_.obstacle.covered = open_from_ == unbounded ? fewest_ : open_from_ - 1;
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] std::uint64_t smallest_found() const {
    return best_.mismatch ? best_.mismatch->size : unbounded;
  }

  /// Tries each way to share `extra` members among the growing populations from `next` on.
  void distribute(std::size_t next, std::uint64_t extra, KnownSizes sizes) {
    if (next == growing_.size()) {
      settle(sizes);
      return;
    }
    for (std::uint64_t own = next + 1 == growing_.size() ? extra : 0; own <= extra; ++own) {
      sizes[growing_[next]] = least_.at(growing_[next]) + own;
      distribute(next + 1, extra - own, sizes);
    }
  }

  void settle(const KnownSizes& sizes) {
    Comparison sized = comparison_;
    for (const auto& [domain, size] : sizes) {
      sized.problem = close_population(std::move(sized.problem), domain, size);
    }
    const Balance balance(with_ground_laws(sized, {}, budget_), budget_);
    const bool has_circuits = std::ranges::all_of(
        sized.laws, [](const PlacedLaw& placed) { return placed.law->probability.has_value(); });
    Budget share = budget_.share(has_circuits ? steps_per_plan : steps_for_points);
    const Agreement found = balance.agreement(share);
    if (!found.point) {
      return;
    }
    const std::uint64_t size = individuals_at(balance.product(), *found.point);
    if (found.holds != Answer::no || !found.least) {
      open_from_ = std::min(open_from_, found.holds == Answer::no ? fewest_ : size);
    }
    if (found.holds == Answer::no && size < smallest_found()) {
      const ProductForm& product = balance.product();
      const Point point = with_true_children(balance, *found.point, budget_);
      std::vector<std::string> axes = proofs::axis_names(product.form, product.axes);
      best_ = {.matches = Answer::no,
               .proof = Step{.rule = Step::Rule::mismatch,
                             .closed = sizes,
                             .axes = std::move(axes),
                             .point = point},
               .mismatch = mismatch_at(balance, point, weights_, budget_)};
    }
  }

  const Comparison& comparison_;
  const Weights& weights_;
  Budget budget_;
  std::uint64_t fewest_;
  KnownSizes least_;
  std::vector<DomainId> growing_;
  /// The fewest individuals at which something is left unsettled.
  std::uint64_t open_from_ = unbounded;
  MatchOutcome best_;
};

}  // namespace

MatchOutcome search_mismatch(const Comparison& comparison, const Weights& weights, Budget& budget) {
  const std::set<DomainId> indices = index_populations(comparison.problem.vocabulary);
  std::set<DomainId> all = populations_in_use(comparison.problem);
  all.insert(indices.begin(), indices.end());
  MatchOutcome first = MismatchAscent(comparison, indices, weights, budget).run();
  if (all == indices || (first.mismatch && first.mismatch->smallest)) {
    return first;
  }
  MatchOutcome second = MismatchAscent(comparison, all, weights, budget).run();
  if (first.mismatch && (!second.mismatch || second.mismatch->size > first.mismatch->size)) {
    return first;
  }
  second.obstacle.covered = std::max(first.obstacle.covered, second.obstacle.covered);
  return second;
}

}  // namespace aggcheck
