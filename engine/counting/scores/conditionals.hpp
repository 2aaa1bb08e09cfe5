// The conditional log-likelihood: the sum over ground atoms of ln P(X = x | all the others).
#pragma once

#include "engine/counting/scores/frequencies.hpp"

namespace aggcheck {

/// `enclosure` gives nothing for the log of zero. A limit that it meets is kept in the result.
[[nodiscard]] LogLikelihood likelihood_of(
    const std::function<std::optional<Ball>(long precision)>& enclosure);

/// The weights must have no parameters. The value is absent if the database is impossible.
[[nodiscard]] LogLikelihood conditional_likelihood(const Problem& model, const Database& database,
                                                   Budget& budget);
[[nodiscard]] LogLikelihood conditional_likelihood(const Net& net, const Database& database,
                                                   Budget& budget);

}  // namespace aggcheck
