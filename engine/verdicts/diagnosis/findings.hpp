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
  /// These two take the counter, so `engine/counting/distortion` adds them.
  Harm harm;
  std::optional<Tolerance> tolerance;
  std::vector<Rounding> roundings;
  /// It holds only because no world is possible.
  bool vacuous = false;
};

/// Each hint has steps of its own, which its arithmetic spends too, and is dropped when they end.
void hint(const Budget& question, std::uint64_t steps, const std::function<void(Budget&)>& find);

/// A brief report stops at the counterexample, and a `described` one adds what the children are.
/// The rest costs more than most verdicts do.
enum class Detail { brief, described, full };

[[nodiscard]] Findings findings_of(PosedQuestion posed, Detail detail, Budget& budget,
                                   const Progress& progress = {});

/// The same for a verdict that is known. It keeps the deadline of `budget`.
[[nodiscard]] Findings findings_of(PosedQuestion posed, Verdict verdict, Detail detail,
                                   const Budget& budget);

/// As for the verdict, but with the tolerance in place of each exact answer that it covers.
[[nodiscard]] Answer overall_answer(const Findings& findings);

}  // namespace aggcheck
