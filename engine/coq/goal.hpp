// What Plans.v has left to prove at a step. It sees formulas as they were written, where the engine
// sees them simplified, so a step that is right for the engine has to be tried on them again.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "engine/coq/claim.hpp"

namespace aggcheck::coq {

using LabelSet = std::set<std::size_t>;

struct Goal {
  std::set<PredicateId> summed;
  /// The lines whose factors make up g or its reference, and the hard lines that may be assumed.
  LabelSet open;
  LabelSet given;
  /// For each line, the member at which an index holds one of its variables.
  std::map<std::size_t, std::map<std::size_t, std::size_t>> pinned;
  /// How many members of each population have a name.
  std::vector<std::size_t> named;
};

/// A line with the leading universal quantifiers of a hard formula turned into free variables.
struct Opened {
  std::vector<Argument> variables;
  const Formula* body = nullptr;
};

[[nodiscard]] Opened opened(const Line& line);

[[nodiscard]] Goal goal_of(const Claim& claim);

/// Those of the predicates that one of the lines mentions.
[[nodiscard]] std::set<PredicateId> mentioned(const Claim& claim, const LabelSet& lines,
                                              const std::set<PredicateId>& predicates);

/// The goals of `ByParts`. Throws NotCovered if the rest mentions what the first part sums.
[[nodiscard]] std::pair<Goal, Goal> split(const Claim& claim, const Goal& goal,
                                          const LabelSet& first,
                                          const std::set<PredicateId>& summed);

/// For each summed predicate, a place at which all its atoms have their line's chosen variable.
/// Throws NotCovered if there is none.
[[nodiscard]] std::map<PredicateId, std::size_t> index_places(
    const Claim& claim, const Goal& goal, const std::map<std::size_t, std::size_t>& chosen);

/// If each line is about one member of the population at a time and names none, the position of
/// its variable for that member. The goal then holds iff it holds for each member alone.
[[nodiscard]] std::optional<std::map<std::size_t, std::size_t>> own_variables(const Claim& claim,
                                                                              const Goal& goal,
                                                                              DomainId domain);

}  // namespace aggcheck::coq
