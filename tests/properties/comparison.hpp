// The one place where a verdict is held against the oracle.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "engine/verdicts/deciding/verdict.hpp"
#include "oracle/survey.hpp"

namespace aggcheck::properties {

/// How many subformulas the oracle may evaluate for one purpose: AGGCHECK_EFFORT.
[[nodiscard]] oracle::Effort effort();

/// The seeds of a family: AGGCHECK_SEED and AGGCHECK_MODELS.
[[nodiscard]] std::uint64_t first_seed();
[[nodiscard]] std::uint64_t model_count();

[[nodiscard]] Question question_of(const oracle::Trial& trial);

struct Comparison {
  PosedQuestion posed;
  Verdict verdict;
  oracle::Survey survey;
};

/// Puts the trial to the engine and to the oracle, and fails the test wherever they disagree
/// or the checker rejects the certificate.
[[nodiscard]] Comparison compare(const oracle::Trial& trial);

using Family = oracle::Trial (*)(std::uint64_t);
using FurtherChecks = std::function<void(const oracle::Trial&, const Comparison&)>;

/// Compares AGGCHECK_MODELS trials, with the seeds from AGGCHECK_SEED on. A failure shows the seed
/// and the model. Both verdicts must be common, or the comparison would prove little.
void compare_family(Family family, const FurtherChecks& further = {});

}  // namespace aggcheck::properties
