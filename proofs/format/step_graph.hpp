// The steps as a graph, with an edge from the claim to each conclusion and from each step to each
// of its premises.
#pragma once

#include "proofs/format/statement.hpp"

namespace aggcheck::proofs {

/// All the steps, each before its premises. Throws Rejection for a missing step, a cycle, and a
/// step that is not used exactly once.
[[nodiscard]] std::vector<std::size_t> steps_in_order(const Certificate& certificate);

/// The graph in Graphviz's language, under the statement. Throws Rejection for a missing step.
[[nodiscard]] std::string to_dot(const Certificate& certificate, const ProvedStatement& statement);

}  // namespace aggcheck::proofs
