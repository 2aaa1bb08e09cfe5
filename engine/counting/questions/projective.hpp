// Whether a model means the same at every size, and what follows for its marginals.
#pragma once

#include "engine/counting/marginals/equivalence.hpp"
#include "engine/counting/questions/subject.hpp"
#include "engine/verdicts/diagnosis/findings.hpp"

namespace aggcheck {

/// `posed` is a Question::Kind::projectivity. Unless the answer is yes, the findings are those on
/// the population that fails first, or else on one that is undecided. Each population takes up to
/// `steps` of `overall`.
[[nodiscard]] Findings decide_projectivity(const PosedQuestion& posed, std::uint64_t steps,
                                           Budget& overall, const Progress& progress = {});

/// `compare_with`, for which one size stands for all if the marginal has no closed form and the
/// subject is proved to be projective. `class_level` must be the subject's.
[[nodiscard]] Equivalence compare_at_all_sizes(const Subject& subject,
                                               const ExactOrBall& class_level, Marginal& marginal,
                                               const Box& within, Budget& budget);

}  // namespace aggcheck
