// Which members of the populations need names.
#pragma once

#include <set>
#include <vector>

#include "engine/counting/counter/counter.hpp"

namespace aggcheck {

/// Factors that are linked by their predicates, and the evidence on those predicates.
struct CountedPart {
  std::vector<Factor> factors;
  std::vector<EvidenceGroup> groups;
};

/// Unnamed individuals with factors of their own. In these, `individual` stands for any of them.
struct OwnFactors {
  Term individual;
  std::uint64_t size = 0;
  std::vector<Factor> factors;
};

struct NamedPart {
  /// Each names the members that the factors mention, or all if it is grounded.
  std::vector<Population> populations;
  std::vector<Factor> factors;
  std::vector<OwnFactors> cohorts;
};

/// Members that no formula names are unnamed individuals, in a fixed domain too. With
/// `forgets_names`, so are those that are named only in formulas about them alone.
[[nodiscard]] NamedPart with_needed_names(const CountedPart& part, const Sizes& sizes,
                                          const std::set<DomainId>& grounded, bool forgets_names,
                                          FormulaGraph& graph, Budget& budget);

}  // namespace aggcheck
