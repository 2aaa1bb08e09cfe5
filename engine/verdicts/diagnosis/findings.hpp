// A verdict with its diagnosis.
#pragma once

#include "engine/verdicts/deciding/counterexample.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "engine/verdicts/describing/conditional.hpp"
#include "engine/verdicts/diagnosis/case_table.hpp"
#include "engine/verdicts/diagnosis/harm.hpp"
#include "engine/verdicts/diagnosis/rounding.hpp"
#include "engine/verdicts/diagnosis/size_factor.hpp"

namespace aggcheck {

/// A verdict, and all that its report says about it.
struct Findings {
  PosedQuestion posed;
  Verdict verdict;
  std::optional<Counterexample> counterexample;
  std::vector<describing::Conditional> conditionals;
  std::vector<Case> cases;
  std::optional<SizeFactor> size_factor;
  std::vector<Harm> harm;
  std::vector<Rounding> roundings;
  /// It holds only because no world is possible.
  bool vacuous = false;
};

/// A brief report stops at the counterexample, and a `described` one adds what the children are.
/// The rest costs more than most verdicts do.
enum class Detail { brief, described, full };

[[nodiscard]] Findings findings_of(PosedQuestion posed, Detail detail, Budget& budget,
                                   const Progress& progress = {});

}  // namespace aggcheck
