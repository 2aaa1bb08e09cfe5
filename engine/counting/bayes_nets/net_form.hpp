// The marginal of a net's ground atom, in closed form in the sizes of the open populations.
#pragma once

#include "engine/counting/bayes_nets/grounding.hpp"
#include "engine/counting/marginals/marginal.hpp"

namespace aggcheck {

/// `vocabulary` is the net's, with the atom's individuals named and some populations closed. The
/// form starts, in each open population, at the least size from which its form is right.
/// A sum over counts has no closed form: it needs `sizes`, and the form is then right only at
/// those. Throws NeedsGrounding.
[[nodiscard]] MarginalForm net_form(const Net& net, const Vocabulary& vocabulary,
                                    const NodeAtom& atom, Value value,
                                    const std::optional<Sizes>& sizes, Budget& budget);

}  // namespace aggcheck
