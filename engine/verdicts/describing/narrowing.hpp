// Two ways to keep the table of a wide child from having a row for every choice of its atoms.
#pragma once

#include <optional>
#include <vector>

#include "formulas/logic/unary_form.hpp"

namespace aggcheck::describing {

/// The atoms of the factors that have only constants.
[[nodiscard]] std::vector<Feature> ground_atoms_of(const Problem& problem);

/// The problem in whose soft formulas each atom of a group also says that the group's others are
/// false. Where at most one is true that changes nothing, and all other choices now weigh the same.
[[nodiscard]] Problem with_exclusive(const Problem& problem,
                                     const std::vector<std::vector<Feature>>& groups,
                                     Budget& budget);

/// The factors in parts that share no summed atom, of which those with an atom of the child over
/// named members are returned. Nothing if one of those speaks of an unnamed individual.
[[nodiscard]] std::optional<std::vector<Problem>> named_parts(const Problem& problem,
                                                              PredicateId child, Budget& budget);

}  // namespace aggcheck::describing
