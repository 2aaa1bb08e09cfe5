// Each child is proved by itself, the last first. Those that resist are proved together with their
// parents, as where one weight serves two children. What still resists is searched.
#include "engine/verdicts/matching/match.hpp"

#include <algorithm>

#include "engine/algebra/disjoint_sets.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "engine/verdicts/matching/mismatch_search.hpp"
#include "engine/verdicts/matching/standing.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck {
namespace {

using Givens = Ownership::Givens;
/// A flag for each standing.
using Selection = std::vector<bool>;

constexpr std::uint64_t steps_per_node = 200'000;

void absorb(Family& family, const Family& more) {
  family.children.insert(family.children.end(), more.children.begin(), more.children.end());
  family.clusters.insert(family.clusters.end(), more.clusters.begin(), more.clusters.end());
}

void add_block(Step& step, const Standing& standing) {
  step.parts.push_back(standing.block);
  std::ranges::copy(standing.local, std::back_inserter(step.premises));
  std::ranges::copy(standing.normalisers, std::back_inserter(step.premises));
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
    const Obstacle obstacle = open->obstacle;
    std::vector<std::size_t> unproved;
    parents_.reserve(standings_.size());
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      parents_.push_back(parents_of(standings_[position]));
      if (!standings_[position].proved()) {
        unproved.push_back(position);
      }
    }
    const Selection suspects = suspected(unproved);
    // A child may be right only on the values that its parents can have.
    if (std::ranges::count(suspects, true) > 1) {
      if (Standing together = standing_of(merged(suspects), 3 * steps_per_guess);
          together.proved()) {
        Step proof = joined_step({.rule = Step::Rule::nodes}, suspects);
        add_block(proof, together);
        return {.matches = Answer::yes, .proof = std::move(proof)};
      }
    }
    // Many wrong children are too much to sum at once, and the last of them may show it alone.
    MatchOutcome local;
    if (const Selection few = suspected({unproved.back()}); few != suspects) {
      local = refuted_in(few, for_search);
    }
    if (local.mismatch) {
      local.mismatch->smallest = local.mismatch->size == fewest_members(whole_.problem.vocabulary);
      if (local.mismatch->smallest) {
        return local;
      }
    }
    MatchOutcome outcome = refuted_in(suspects, for_search);
    if (local.mismatch && (!outcome.mismatch || outcome.mismatch->size > local.mismatch->size)) {
      return local;
    }
    const std::optional<std::uint64_t> covered = outcome.obstacle.covered;
    outcome.obstacle = outcome.proof ? Obstacle() : obstacle;
    outcome.obstacle.covered = covered;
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

  Standing standing_of(const Family& family, std::uint64_t steps = steps_per_attempt / 2) {
    return prove_family(family, blocks_, ownership_, steps, budget_);
  }

  [[nodiscard]] std::vector<Clusters> guesses_for(const Standing& standing,
                                                  std::size_t position) const {
    const std::set<PredicateId> family = blocks_.family_of(standing.block);
    Clusters candidates;
    for (const std::size_t parent : parents_of(standing)) {
      std::ranges::copy_if(standings_[parent].family.clusters, std::back_inserter(candidates),
                           [&](const Cluster* cluster) {
                             return parent < position &&
                                    std::ranges::includes(family, cluster->visible);
                           });
    }
    return ownership_.compensations(standing.family, candidates);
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
    DisjointSets groups(standings_.size());
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      if (involves_parents(standings_[position])) {
        for (const std::size_t parent : parents_of(standings_[position])) {
          groups.join(position, parent);
        }
      }
    }
    std::vector<Standing> result;
    for (const std::vector<std::size_t>& members : groups.classes()) {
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

  [[nodiscard]] Family merged(const Selection& chosen) const {
    Family family;
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      if (chosen[position]) {
        absorb(family, standings_[position].family);
      }
    }
    return family;
  }

  /// The blocks, and all that build on them.
  [[nodiscard]] Selection downstream_of(Selection chosen) const {
    for (bool grown = true; grown;) {
      grown = false;
      for (std::size_t position = 0; position < standings_.size(); ++position) {
        if (!chosen[position] && std::ranges::any_of(parents_[position], [&](std::size_t parent) {
              return chosen[parent];
            })) {
          chosen[position] = true;
          grown = true;
        }
      }
    }
    return chosen;
  }

  /// The blocks to search with these. Each child that they mention but leave out can have any
  /// value and does not depend on them, and all the blocks that build on them are proved.
  [[nodiscard]] Selection suspected(const std::vector<std::size_t>& seeds) const {
    Selection suspects(standings_.size(), !whole_.specified);
    for (const std::size_t seed : seeds) {
      suspects[seed] = true;
      for (const std::size_t parent : parents_[seed]) {
        suspects[parent] = suspects[parent] || !standings_[seed].normalised;
      }
    }
    const auto is_positive = [&](PredicateId child) {
      return blocks_.law_of(child)->law->positive;
    };
    for (Selection before; whole_.specified && before != suspects;) {
      before = suspects;
      const Selection downstream = downstream_of(suspects);
      for (std::size_t position = standings_.size(); position-- > 0;) {
        if (!suspects[position] && (!downstream[position] || standings_[position].proved())) {
          continue;
        }
        suspects[position] = true;
        for (const std::size_t parent : parents_[position]) {
          suspects[parent] = suspects[parent] || downstream[parent] ||
                             !std::ranges::all_of(standings_[parent].family.children, is_positive);
        }
      }
    }
    return suspects;
  }

  MatchOutcome refuted_in(const Selection& suspects, Budget& budget) const {
    const Part block = ownership_.block_of(merged(suspects), Givens::all);
    MatchOutcome outcome = search_mismatch(blocks_.comparison_of(block), weights_, budget);
    if (!outcome.proof) {
      return outcome;
    }
    Step& step = *outcome.proof;
    Selection upstream = downstream_of(suspects);
    upstream.flip();
    Selection left_out = suspects;
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      left_out[position] = suspects[position] || upstream[position];
    }
    if (left_out != suspects) {
      step.ignored = {0};
      step.parts.push_back(ownership_.block_of(merged(upstream), Givens::near));
    }
    step = joined_step(std::move(step), left_out);
    step.parts.push_back(block);
    return outcome;
  }

  /// The step with the blocks that are not left out, and their proofs.
  [[nodiscard]] Step joined_step(Step step, const Selection& left_out) const {
    for (std::size_t position = 0; position < standings_.size(); ++position) {
      if (left_out.empty() || !left_out[position]) {
        add_block(step, standings_[position]);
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
  /// The positions of each standing's parents, once the standings are final.
  std::vector<std::vector<std::size_t>> parents_;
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
