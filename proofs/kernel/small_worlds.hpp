// Truth in a world of a few individuals, which are the numbers from zero on.
//
// A universal sentence that some world breaks is broken by the few individuals that its variables
// hold there, and so in a small world too. That is how statements about every size are settled
// here.
#pragma once

#include <functional>
#include <map>

#include "formulas/logic/problem.hpp"

namespace aggcheck::proofs {

/// Absent where it is not known.
using Truth = std::optional<bool>;

/// The individual that each of some terms holds.
using Holding = std::map<Term, std::size_t>;

struct SmallWorld {
  const FormulaGraph& graph;
  /// The number of individuals in each of some domains. A quantifier over any other is not known.
  std::map<DomainId, std::size_t> sizes;
  std::function<Truth(const Gate& atom, const Holding& holding)> atoms;
};

[[nodiscard]] Truth truth_in(const SmallWorld& world, Node formula, const Holding& holding,
                             Budget& budget);

/// Whether the test passes for all individuals that the terms can hold. Those of a domain that is
/// not in `sizes` hold none.
[[nodiscard]] bool for_all_holdings(const std::vector<Term>& terms,
                                    const std::map<DomainId, std::size_t>& sizes, Holding holding,
                                    const std::function<bool(const Holding&)>& test);

/// How many individuals of each domain it takes to break a hard formula, if it is universal: if
/// every quantifier in it amounts to FORALL.
[[nodiscard]] std::optional<std::map<DomainId, std::size_t>> witnesses_needed(
    const FormulaGraph& graph, const Factor& factor, Budget& budget);

}  // namespace aggcheck::proofs
