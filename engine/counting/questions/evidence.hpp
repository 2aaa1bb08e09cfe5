// Evidence in the form that the counter takes.
#pragma once

#include "engine/counting/counter/counter.hpp"
#include "formulas/logic/importer.hpp"
#include "formulas/nets/facts.hpp"

namespace aggcheck {

struct CountedEvidence {
  /// Hard formulas.
  std::vector<Factor> factors;
  std::vector<EvidenceGroup> groups;
  /// For each population, the literals of an individual that no fact is about.
  std::vector<std::map<PredicateId, bool>> by_default;

  /// The groups, with one for the rest of each population that has a closed predicate.
  [[nodiscard]] std::vector<EvidenceGroup> groups_at(const Sizes& sizes,
                                                     const Vocabulary& vocabulary) const;
};

/// A member of an open population stays without a name, unless the importer has one for it already
/// or a fact relates it to another. The importer has the populations of the evidence, in order. It
/// may get predicates that are defined by others, which change no count.
[[nodiscard]] CountedEvidence import_evidence(const Evidence& evidence, Importer& importer);

}  // namespace aggcheck
