// The side conditions of the rules that rewrite a problem, with the premise that each sets. They
// throw Rejection if a condition fails.
#pragma once

#include "formulas/logic/subproblems.hpp"

namespace aggcheck::proofs {

/// Whether all the predicate's atoms in the factor are one, which stands in no quantifier and has
/// just the factor's variables, none of which is bound again.
[[nodiscard]] bool has_one_atom_for_each_grounding(const FormulaGraph& graph, const Factor& factor,
                                                   PredicateId predicate);

[[nodiscard]] Problem premise_of_pairs(const Problem& problem, const Part& taken, Budget& budget);
[[nodiscard]] Problem premise_of_tables(const Problem& problem,
                                        const std::vector<PredicateId>& order, Budget& budget);
[[nodiscard]] Problem premise_of_scopes(const Problem& problem, Budget& budget);
[[nodiscard]] Problem premise_of_codes(const Problem& problem,
                                       const std::vector<std::size_t>& constraints, Budget& budget);
[[nodiscard]] Problem premise_of_names(const Problem& problem, Budget& budget);

}  // namespace aggcheck::proofs
