#include "engine/verdicts/deciding/search.hpp"

#include <algorithm>
#include <set>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "engine/verdicts/deciding/prover.hpp"

namespace aggcheck {
namespace {

using Domains = std::set<DomainId>;
using Sizes = std::map<DomainId, std::uint64_t>;

constexpr std::uint64_t steps_per_ascent = 10'000'000;
constexpr std::uint64_t max_extra_individuals = 40;

bool is_open(const Problem& problem, DomainId domain) {
  return problem.vocabulary.populations[domain].extent == Population::Extent::open;
}

/// Few populations whose closing leaves no atom over two unnamed individuals. Separable ones are
/// closed first, because two of their sizes stand for all.
Domains populations_to_close(const Problem& problem) {
  Domains closed;
  for (const Node node : gates_of(problem)) {
    const Gate& gate = problem.graph->gate(node);
    std::vector<DomainId> open;
    for (const Term term : gate.free) {
      if (gate.kind == Gate::Kind::atom && term.kind == Term::Kind::variable &&
          is_open(problem, term.domain) && !closed.contains(term.domain)) {
        open.push_back(term.domain);
      }
    }
    if (open.size() > 1) {
      const auto spared =
          std::ranges::find_if(open, [&](DomainId domain) { return !separable(problem, domain); });
      open.erase(spared == open.end() ? open.begin() : spared);
      closed.insert(open.begin(), open.end());
    }
  }
  return closed;
}

/// Goes up through the sizes of some populations, and leaves the others to the pipeline.
class Ascent {
 public:
  Ascent(const Problem& problem, const Domains& closed, Budget& budget)
      : problem_(problem),
        budget_(budget.share(steps_per_ascent)),
        fewest_(fewest_members(problem.vocabulary)),
        is_ground_(closed == populations_in_use(problem)) {
    for (const DomainId domain : closed) {
      const std::uint64_t least = least_size(problem.vocabulary.populations[domain]);
      ranges_.emplace_back(domain, Interval{least, separable(problem, domain) ? 2 : unbounded});
    }
  }

  Outcome run(const Progress& progress) && {
    std::uint64_t extra = 0;
    for (; extra <= max_extra_individuals && !is_beaten(extra); ++extra) {
      if (progress) {
        progress(fewest_ + extra);
      }
      if (!distribute(0, extra, {})) {
        break;
      }
    }
    if (best_.proof) {
      best_.smallest = best_.smallest && (is_beaten(extra) || extra > most_extra());
    } else if (extra > 0) {
      best_.obstacle.covered = fewest_ + extra - 1;
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool is_beaten(std::uint64_t extra) const {
    return best_.proof && counterexample_size(*best_.proof) <= fewest_ + extra;
  }

  [[nodiscard]] std::uint64_t most_extra() const {
    Interval total{0, 0};
    for (const auto& [domain, range] : ranges_) {
      total = total + range;
    }
    return total.high - total.low;
  }

  /// Tries each way to share `extra` individuals among the populations from `next` on.
  bool distribute(std::size_t next, std::uint64_t extra, Sizes sizes) {
    if (next == ranges_.size()) {
      return extra > 0 || settle(sizes);
    }
    const auto& [domain, range] = ranges_[next];
    const std::uint64_t first = next + 1 == ranges_.size() ? extra : 0;
    for (std::uint64_t own = first; own <= extra && range.low + own <= range.high; ++own) {
      sizes[domain] = range.low + own;
      if (!distribute(next + 1, extra - own, sizes)) {
        return false;
      }
    }
    return true;
  }

  bool settle(const Sizes& sizes) {
    Outcome outcome =
        is_ground_ ? settle_ground(problem_, sizes, budget_) : attempt(problem_, budget_, sizes);
    const Answer holds = outcome.holds;
    if (holds == Answer::no &&
        (!best_.proof || counterexample_size(*outcome.proof) < counterexample_size(*best_.proof))) {
      outcome.smallest = outcome.smallest && best_.smallest;
      best_ = std::move(outcome);
    }
    return holds != Answer::undecided;
  }

  const Problem& problem_;
  Budget budget_;
  std::uint64_t fewest_;
  bool is_ground_;
  std::vector<std::pair<DomainId, Interval>> ranges_;
  Outcome best_;
};

}  // namespace

std::uint64_t fewest_members(const Vocabulary& vocabulary) {
  std::uint64_t total = 0;
  for (const Population& population : vocabulary.populations) {
    total += population.extent == Population::Extent::fixed ? 0 : least_size(population);
  }
  return total;
}

Domains populations_in_use(const Problem& problem) {
  std::vector<Term> terms;
  for (const Factor& factor : problem.factors) {
    terms.insert(terms.end(), factor.variables.begin(), factor.variables.end());
  }
  for (const Node node : gates_of(problem)) {
    const Gate& gate = problem.graph->gate(node);
    terms.insert(terms.end(), gate.terms.begin(), gate.terms.end());
  }
  Domains domains;
  for (const Term term : terms) {
    if (term.kind == Term::Kind::variable && is_open(problem, term.domain)) {
      domains.insert(term.domain);
    }
  }
  for (const auto& [domain, symbol] : sizes_in_weights(problem.vocabulary, problem.factors)) {
    domains.insert(domain);
  }
  return domains;
}

Outcome search(const Problem& problem, Obstacle obstacle, Budget& budget,
               const Progress& progress) {
  std::vector<Domains> plans{populations_to_close(problem), populations_in_use(problem)};
  plans.erase(std::unique(plans.begin(), plans.end()), plans.end());
  std::erase(plans, Domains());
  Outcome best;
  for (const Domains& closed : plans) {
    Outcome outcome = Ascent(problem, closed, budget).run(progress);
    obstacle.covered = std::max(obstacle.covered, outcome.obstacle.covered);
    if (outcome.proof &&
        (!best.proof || counterexample_size(*outcome.proof) <= counterexample_size(*best.proof))) {
      best = std::move(outcome);
    }
    if (best.proof && best.smallest) {
      break;
    }
  }
  best.obstacle = std::move(obstacle);
  return best;
}

}  // namespace aggcheck
