// From the text of a parametrized Bayes net to its tables.
#pragma once

#include "formulas/nets/net.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Reads the question's source, with its settings and its fixed domains. Throws InputError for bad
/// input, and for a predicate that has no node.
[[nodiscard]] Net read_net(const Question& question);

}  // namespace aggcheck
