// Each child is proved by itself, the last first. Those that resist are proved together with their
// parents, as where one weight serves two children. What still resists is searched.
#include "engine/verdicts/matching/match.hpp"

#include <algorithm>
#include <numeric>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "engine/verdicts/matching/identities.hpp"
#include "engine/verdicts/matching/mismatch_search.hpp"
#include "engine/verdicts/matching/ownership.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck {
namespace {

using Givens = Ownership::Givens;
using Clusters = std::vector<const Cluster*>;

constexpr std::uint64_t steps_per_node = 200'000;
/// For the normalisers of a block that is not proved anyway, and for each guess at compensation.
constexpr std::uint64_t steps_per_guess = 1'000'000;

/// How far a family's block is proved.
struct Standing {
  Family family;
  Part block;
  /// The proof of the local comparison, if the block has one.
  std::vector<Step> local;
  std::vector<Step> normalisers;
  bool agrees = false;
  bool normalised = false;
  Obstacle obstacle;

  [[nodiscard]] bool proved() const { return agrees && normalised; }
};

void absorb(Family& family, const Family& more) {
  family.children.insert(family.children.end(), more.children.begin(), more.children.end());
  family.clusters.insert(family.clusters.end(), more.clusters.begin(), more.clusters.end());
}

class Matcher {
 public:
  Matcher(const Comparison& whole, const Weights& weights, Budget& budget)
      : whole_(whole),
        weights_(weights),
        budget_(budget),
        blocks_(whole),
        ownership_(whole, blocks_) {
    for (Family& family : ownership_.families()) {
      standings_.push_back({.family = std::move(family)});
    }
    find_owners();
  }

  MatchOutcome run(Budget& for_search) && {
    for (std::size_t position = standings_.size(); position-- > 0;) {
      Standing standing = standing_of(standings_[position].family);
      standings_[position] =
          standing.normalised ? std::move(standing) : compensated(std::move(standing), position);
    }
    prove_groups();
    const auto open = std::ranges::find_if_not(standings_, &Standing::proved);
    if (open == standings_.end()) {
      return {.matches = Answer::yes, .proof = joined_step({.rule = Step::Rule::nodes}, {})};
    }
    const std::vector<bool> suspects = suspected();
    Family rest;
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      absorb(rest, suspects[position] ? standings_[position].family : Family());
    }
    const Part block = ownership_.block_of(rest, Givens::all);
    MatchOutcome outcome = search_mismatch(blocks_.comparison_of(block), weights_, for_search);
    if (outcome.proof) {
      outcome.proof = joined_step(std::move(*outcome.proof), suspects);
      outcome.proof->parts.push_back(block);
    } else {
      open->obstacle.covered = outcome.obstacle.covered;
      outcome.obstacle = open->obstacle;
    }
    return outcome;
  }

 private:
  void find_owners() {
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      for (const PredicateId child : standings_[position].family.children) {
        owners_[child] = position;
      }
    }
  }

  [[nodiscard]] std::vector<std::size_t> parents_of(const Standing& standing) const {
    std::vector<std::size_t> parents;
    for (const PredicateId child : blocks_.foreign_children(standing.block)) {
      parents.push_back(owners_.at(child));
    }
    return parents;
  }

  void prove_normalisers(Standing& standing, const std::vector<Problem>& normalisers,
                         std::uint64_t steps) {
    Budget share = budget_.share(steps);
    for (const Problem& normaliser : normalisers) {
      Outcome outcome;
      try {
        outcome = prove(normaliser, share);
      } catch (const BudgetExceeded& limit) {
        outcome = given_up(limit);
      }
      if (outcome.holds == Answer::no) {
        outcome.obstacle.reason =
            "the formulas of a child are not proved to leave the "
            "distribution of its parents as it was";
      }
      if (outcome.holds != Answer::yes) {
        standing.obstacle = standing.agrees ? outcome.obstacle : standing.obstacle;
        return;
      }
      standing.normalisers.push_back(std::move(*outcome.proof));
    }
    standing.normalised = true;
  }

  Standing standing_of(const Family& family, Part block, std::uint64_t steps) {
    Standing standing{.family = family, .block = std::move(block), .agrees = true};
    const Blocks::Premises premises = blocks_.premises_of(standing.block);
    if (premises.local) {
      Budget share = budget_.share(steps);
      Outcome outcome = prove_comparison(*premises.local, share);
      standing.agrees = outcome.proof.has_value();
      standing.obstacle = std::move(outcome.obstacle);
      if (outcome.proof) {
        standing.local.push_back(std::move(*outcome.proof));
      }
    }
    prove_normalisers(standing, premises.normalisers, standing.agrees ? steps : steps_per_guess);
    return standing;
  }

  Standing standing_of(const Family& family, std::uint64_t steps = steps_per_attempt / 2) {
    Standing near = standing_of(family, ownership_.block_of(family, Givens::near), steps);
    if (near.proved()) {
      return near;
    }
    Part wider = ownership_.block_of(family, Givens::connected);
    if (wider.factors == near.block.factors) {
      return near;
    }
    Standing connected = standing_of(family, std::move(wider), steps);
    return connected.proved() ? std::move(connected) : std::move(near);
  }

  /// The choices among its parents' clusters that may be there to cancel a block's side effect:
  /// those written after its own, then all, then any few.
  [[nodiscard]] std::vector<Clusters> guesses_for(const Standing& standing,
                                                  std::size_t position) const {
    constexpr std::size_t most_combined = 5;
    const std::set<PredicateId> family = blocks_.family_of(standing.block);
    Clusters candidates;
    for (const std::size_t parent : parents_of(standing)) {
      std::ranges::copy_if(standings_[parent].family.clusters, std::back_inserter(candidates),
                           [&](const Cluster* cluster) {
                             return parent < position &&
                                    std::ranges::includes(family, cluster->visible);
                           });
    }
    const auto is_counting = [&](const Cluster* cluster) {
      const FormulaGraph& graph = *whole_.problem.graph;
      return std::ranges::any_of(
          graph.parts(whole_.problem.factors[cluster->part.factors[0]].formula),
          [&](Node part) { return graph.gate(part).kind == Gate::Kind::at_least; });
    };
    const auto is_later = [&](const Cluster* cluster) {
      return !standing.family.clusters.empty() && cluster > standing.family.clusters[0];
    };
    std::vector<Clusters> guesses;
    const auto add = [&](const auto& test) {
      Clusters guess;
      std::ranges::copy_if(candidates, std::back_inserter(guess), test);
      if (!guess.empty() && std::ranges::find(guesses, guess) == guesses.end()) {
        guesses.push_back(std::move(guess));
      }
    };
    add(is_later);
    add(is_counting);
    add([](const Cluster*) { return true; });
    for (unsigned bits = 1; candidates.size() <= most_combined && bits >> candidates.size() == 0;
         ++bits) {
      add([&](const Cluster* cluster) {
        return ((bits >> (std::ranges::find(candidates, cluster) - candidates.begin())) & 1U) != 0;
      });
    }
    return guesses;
  }

  Standing compensated(Standing standing, std::size_t position) {
    for (const Clusters& guess :
         standing.agrees ? guesses_for(standing, position) : std::vector<Clusters>()) {
      Family family = standing.family;
      absorb(family, {.clusters = guess});
      Standing wider = standing_of(family, steps_per_guess);
      if (!wider.proved()) {
        continue;
      }
      for (const std::size_t parent : parents_of(standing)) {
        std::erase_if(standings_[parent].family.clusters, [&](const Cluster* cluster) {
          return std::ranges::find(guess, cluster) != guess.end();
        });
      }
      return wider;
    }
    return standing;
  }

  /// A block that changes its parents' distribution may be made up for by theirs. Two models may
  /// even build their children in different orders.
  [[nodiscard]] bool involves_parents(const Standing& standing) const {
    return whole_.specified ? !standing.normalised : !standing.proved();
  }

  void prove_groups() {
    std::vector<std::size_t> leaders(standings_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::size_t position) {
      while (leaders[position] != position) {
        position = leaders[position] = leaders[leaders[position]];
      }
      return position;
    };
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      if (involves_parents(standings_[position])) {
        for (const std::size_t parent : parents_of(standings_[position])) {
          const std::size_t leader = leader_of(position);
          leaders[leader_of(parent)] = leader;
        }
      }
    }
    std::map<std::size_t, std::vector<std::size_t>> groups;
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      groups[leader_of(position)].push_back(position);
    }
    std::vector<Standing> result;
    for (const auto& [leader, members] : groups) {
      Family family;
      for (const std::size_t member : members) {
        absorb(family, standings_[member].family);
      }
      Standing together =
          members.size() > 1 ? standing_of(family, 3 * steps_per_guess) : Standing();
      if (together.proved()) {
        result.push_back(std::move(together));
        continue;
      }
      for (const std::size_t member : members) {
        result.push_back(std::move(standings_[member]));
      }
    }
    standings_ = std::move(result);
    find_owners();
  }

  /// The blocks that the search must look at. Each child that they mention but leave out can have
  /// any value, and does not depend on them.
  [[nodiscard]] std::vector<bool> suspected() const {
    std::vector<bool> suspects(standings_.size(), !whole_.specified);
    std::vector<std::vector<std::size_t>> parents;
    parents.reserve(standings_.size());
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      parents.push_back(parents_of(standings_[position]));
      suspects[position] = suspects[position] || !standings_[position].proved();
      for (const std::size_t parent : parents.back()) {
        suspects[parent] = suspects[parent] || !standings_[position].normalised;
      }
    }
    const auto is_positive = [&](PredicateId child) {
      return blocks_.law_of(child)->law->positive;
    };
    for (bool grown = whole_.specified; grown;) {
      grown = false;
      std::vector<bool> downstream = suspects;
      for (const PlacedLaw& placed : whole_.laws) {
        const std::size_t owner = owners_.at(placed.law->child);
        for (const std::size_t parent : parents[owner]) {
          downstream[owner] = downstream[owner] || downstream[parent];
        }
      }
      for (std::size_t position = standings_.size(); position-- > 0;) {
        for (const std::size_t parent : parents[position]) {
          if (suspects[position] && !suspects[parent] &&
              (downstream[parent] ||
               !std::ranges::all_of(standings_[parent].family.children, is_positive))) {
            suspects[parent] = true;
            grown = true;
          }
        }
      }
    }
    return suspects;
  }

  /// The step with the blocks that are not left out, and their proofs.
  Step joined_step(Step step, const std::vector<bool>& left_out) {
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      if (left_out.empty() || !left_out[position]) {
        Standing& standing = standings_[position];
        step.parts.push_back(std::move(standing.block));
        std::ranges::move(standing.local, std::back_inserter(step.premises));
        std::ranges::move(standing.normalisers, std::back_inserter(step.premises));
      }
    }
    return step;
  }

  const Comparison& whole_;
  const Weights& weights_;
  Budget& budget_;
  Blocks blocks_;
  Ownership ownership_;
  std::vector<Standing> standings_;
  /// The position of each child's standing.
  std::map<PredicateId, std::size_t> owners_;
};

MatchOutcome match_at(const PosedQuestion& posed, const KnownSizes& sizes, Budget& budget) {
  try {
    Budget clock = budget.deadline_only();
    Budget for_numbers = budget.deadline_only();
    const numbers::Allowance timed(for_numbers);
    Budget for_proofs = clock.share(Budget::default_steps + steps_per_node * posed.children.size());
    const Comparison whole = comparison_of(posed, sizes, for_proofs);
    return Matcher(whole, posed.weights, for_proofs).run(clock);
  } catch (const OutsideFragment& outside) {
    return {.obstacle = {.span = outside.span(), .reason = outside.what()}};
  } catch (const BudgetExceeded& limit) {
    return {.obstacle = {.reason = limit.what(), .limit = limit.limit()}};
  }
}

}  // namespace

MatchOutcome match_of(const PosedQuestion& posed, Budget& budget) {
  if (posed.small_sizes.empty()) {
    return match_at(posed, {}, budget);
  }
  std::vector<KnownSizes> cases = posed.small_sizes;
  cases.emplace_back();
  Step proof{.rule = Step::Rule::sizes};
  std::optional<MatchOutcome> refuted;
  std::optional<Obstacle> obstacle;
  bool smallest = true;
  for (const KnownSizes& sizes : cases) {
    MatchOutcome outcome = match_at(posed, sizes, budget);
    if (outcome.matches == Answer::yes) {
      proof.premises.push_back(std::move(*outcome.proof));
    } else if (outcome.matches == Answer::undecided) {
      outcome.obstacle.covered.reset();
      obstacle = obstacle.value_or(outcome.obstacle);
    } else {
      smallest = smallest && outcome.mismatch->smallest;
      if (!refuted || outcome.mismatch->size < refuted->mismatch->size) {
        outcome.proof =
            Step{.rule = Step::Rule::sizes, .closed = sizes, .premises = {*outcome.proof}};
        refuted = std::move(outcome);
      }
    }
  }
  if (refuted) {
    refuted->mismatch->smallest = smallest && !obstacle;
    return std::move(*refuted);
  }
  return obstacle ? MatchOutcome{.obstacle = *obstacle}
                  : MatchOutcome{.matches = Answer::yes, .proof = std::move(proof)};
}

}  // namespace aggcheck
