#include "engine/verdicts/matching/standing.hpp"

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "engine/verdicts/matching/identities.hpp"

namespace aggcheck {
namespace {

void prove_normalisers(Standing& standing, const std::vector<Problem>& normalisers,
                       std::uint64_t steps, Budget& budget) {
  Budget share = budget.share(steps);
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

Standing standing_in(const Blocks& blocks, const Family& family, Part block, std::uint64_t steps,
                     Budget& budget) {
  Standing standing{.family = family, .block = std::move(block), .agrees = true};
  const Blocks::Premises premises = blocks.premises_of(standing.block);
  if (premises.local) {
    Budget share = budget.share(steps);
    Outcome outcome = prove_comparison(*premises.local, share);
    standing.agrees = outcome.proof.has_value();
    standing.obstacle = std::move(outcome.obstacle);
    if (outcome.proof) {
      standing.local.push_back(std::move(*outcome.proof));
    }
  }
  prove_normalisers(standing, premises.normalisers, standing.agrees ? steps : steps_per_guess,
                    budget);
  return standing;
}

}  // namespace

Standing prove_family(const Family& family, const Blocks& blocks, const Ownership& ownership,
                      std::uint64_t steps, Budget& budget) {
  Standing near = standing_in(blocks, family, ownership.block_of(family, Ownership::Givens::near),
                              steps, budget);
  if (near.proved()) {
    return near;
  }
  Part wider = ownership.block_of(family, Ownership::Givens::connected);
  if (wider.factors == near.block.factors) {
    return near;
  }
  Standing connected = standing_in(blocks, family, std::move(wider), steps, budget);
  return connected.proved() ? std::move(connected) : std::move(near);
}

}  // namespace aggcheck
