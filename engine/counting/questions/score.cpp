#include "engine/counting/questions/score.hpp"

#include <fmt/format.h>

#include "engine/counting/scores/conditionals.hpp"

namespace aggcheck {

Score score_of(const Subject& subject, const Database& database, Budget& overall,
               const Progress& progress) {
  if (const std::vector<Parameter> unset = subject.free_parameters(); !unset.empty()) {
    throw InputError({unset[0].span, fmt::format("a score needs a value for '{}'", unset[0].name),
                      fmt::format("give it as in --set {}=0.5", unset[0].name)});
  }
  const auto marginal_of = [&](const Query& query, Budget& budget) {
    return subject.marginal(query, budget, progress);
  };
  Budget for_marginals = overall.share(Budget::default_steps);
  Budget for_conditionals = overall.share(Budget::default_steps);
  return {.marginals = score_marginals(database, subject.vocabulary(), marginal_of, for_marginals),
          .cll = subject.net() != nullptr
                     ? conditional_likelihood(*subject.net(), database, for_conditionals)
                     : conditional_likelihood(subject.mln_at(sizes_of(database)), database,
                                              for_conditionals)};
}

}  // namespace aggcheck
