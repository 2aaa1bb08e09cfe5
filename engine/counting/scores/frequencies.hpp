// The class-level frequencies of a database, the model's marginals, and the marginal likelihood.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/counting/marginals/marginal.hpp"
#include "formulas/nets/database.hpp"

namespace aggcheck {

/// The log of a probability, which may be zero or may be out of reach.
struct LogLikelihood {
  /// Absent for the log of zero, and when there is a limit.
  std::optional<ExactOrBall> value;
  std::optional<BudgetExceeded> limit;
};

/// A predicate, or one value of a predicate that has several.
struct Frequency {
  std::string name;
  Integer true_atoms;
  Integer atoms;
  /// The mean marginal of those atoms, if it is within reach and a world is possible.
  std::optional<ExactOrBall> marginal;
};

struct MarginalScore {
  std::vector<Frequency> frequencies;
  /// The sum over ground atoms of ln P(X = x). A functional predicate counts once for each choice
  /// of its other arguments.
  LogLikelihood mll;
};

using MarginalOf = std::function<std::unique_ptr<Marginal>(const Query&, Budget&)>;

[[nodiscard]] Sizes sizes_of(const Database& database);

/// `vocabulary` is the model's own. Its weights must have no parameters.
[[nodiscard]] MarginalScore score_marginals(const Database& database, const Vocabulary& vocabulary,
                                            const MarginalOf& marginal_of, Budget& budget);

}  // namespace aggcheck
