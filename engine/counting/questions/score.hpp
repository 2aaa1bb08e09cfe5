// How well a model or net fits a database.
#pragma once

#include "engine/counting/questions/subject.hpp"
#include "engine/counting/scores/frequencies.hpp"

namespace aggcheck {

/// A likelihood is the log of zero only if a factor of it is proved to be zero: a hard formula that
/// the database breaks, an entry of a table, or a marginal.
struct Score {
  MarginalScore marginals;
  LogLikelihood cll;

  [[nodiscard]] bool is_complete() const { return !marginals.mll.limit && !cll.limit; }
};

/// Throws InputError if a parameter has no value. Each likelihood takes a share of `overall`.
[[nodiscard]] Score score_of(const Subject& subject, const Database& database, Budget& overall,
                             const Progress& progress = {});

}  // namespace aggcheck
