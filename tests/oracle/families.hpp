// The families of random trials. A seed gives the same trial on every platform.
#pragma once

#include <cstdint>

#include "oracle/trial.hpp"

namespace oracle {

/// One unary parent, which is predicate 0, and one propositional child, which is predicate 1.
[[nodiscard]] Trial one_parent(std::uint64_t seed);
/// The same without quantifiers.
[[nodiscard]] Trial one_parent_unquantified(std::uint64_t seed);

/// Unary and propositional parents, several populations, named constants, functional arguments and
/// fixed domains, with propositional children.
[[nodiscard]] Trial many_parents(std::uint64_t seed);
/// Unary and functional children, and hidden predicates with thresholds.
[[nodiscard]] Trial summed_predicates(std::uint64_t seed);
/// Additions to a base with hard formulas, in a file of its own or split off.
[[nodiscard]] Trial with_base(std::uint64_t seed);
/// Additions that share no predicate, or only the base.
[[nodiscard]] Trial independent_parts(std::uint64_t seed);
/// A child for each course or each person, over a relation.
[[nodiscard]] Trial indexed_child(std::uint64_t seed);
/// Recursive children, a hidden predicate shared between indices, hidden pairs, and hidden weights
/// that are quadratic.
[[nodiscard]] Trial outside_the_fragment(std::uint64_t seed);

/// A child for each pair of people, which is often symmetric.
[[nodiscard]] Trial related_pairs(std::uint64_t seed);
/// Two distributions over a relation, whose formulas may be turned round.
[[nodiscard]] Trial two_relations(std::uint64_t seed);
/// A child that clauses define by a formula over a relation, with the quantifiers in another order.
[[nodiscard]] Trial clauses_and_quantifiers(std::uint64_t seed);
/// A small Bayes net whose nodes may have three values.
[[nodiscard]] Trial many_valued_net(std::uint64_t seed);

[[nodiscard]] Trial two_distributions(std::uint64_t seed);
[[nodiscard]] Trial two_conditionals(std::uint64_t seed);
[[nodiscard]] Trial two_formulas(std::uint64_t seed);

}  // namespace oracle
