// Marginals and the partition function of a Markov logic network.
#pragma once

#include <memory>

#include "engine/counting/marginals/marginal.hpp"
#include "engine/verdicts/deciding/search.hpp"

namespace aggcheck {

/// `model` is the problem of a Question::Kind::model.
[[nodiscard]] std::unique_ptr<Marginal> mln_marginal(const Problem& model, const Query& query,
                                                     Budget& budget, const Progress& progress = {});

/// The total weight of all worlds.
[[nodiscard]] ExactOrBall partition_function(const Problem& model, const Sizes& sizes,
                                             Budget& budget, const Progress& progress = {});

}  // namespace aggcheck
