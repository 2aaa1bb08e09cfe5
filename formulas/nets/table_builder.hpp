// From the rows and the rule of one node to its complete table.
#pragma once

#include "formulas/nets/net.hpp"
#include "formulas/nets/net_names.hpp"

namespace aggcheck {

/// A node that knows only its values.
[[nodiscard]] NetNode blank_node(PredicateId id, const NetNames& names);

/// Throws InputError unless the arguments, less the functional one, are different variables.
void require_variables(const WrittenLiteral& literal, const NetNames& names);

/// The probabilities of the node's values after `default`.
[[nodiscard]] std::vector<Expression> default_of(PredicateId id,
                                                 const std::vector<WrittenShare>& shares,
                                                 const NetNames& names);

/// Those of a node that is true with this probability.
[[nodiscard]] std::vector<Expression> with_complement(Expression probability);

/// The node of these rows, which are all of one predicate, without its rule and its guard. Whether
/// its numbers are probabilities is not looked at.
[[nodiscard]] SpecNode table_node(const std::vector<const WrittenRow*>& rows,
                                  const NetNames& names);

}  // namespace aggcheck
