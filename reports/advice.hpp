// What to try where there is no answer, or a bad one. A report ends with it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/verdicts/deciding/derivation.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::reports {

/// "What to try:", and each step on an indented line. A step is a sentence without its stop.
[[nodiscard]] std::string steps_text(const std::vector<std::string>& steps);

/// The step that suits a limit of this name, whichever command met it.
[[nodiscard]] std::string what_to_try(std::string_view limit);

/// The steps for a question about a model that was left undecided.
[[nodiscard]] std::vector<std::string> what_to_try(const Obstacle& obstacle,
                                                   const PosedQuestion& posed);

/// The steps where there is no side effect, but the match with a specification is open.
[[nodiscard]] std::vector<std::string> what_to_try_for_match(const Obstacle& obstacle);

/// What became of `repair`, when it was tried on a model with a side effect.
struct RepairTrials {
  /// Command lines that gave a model; empty where none did.
  std::string exact;
  std::string approximate;
  /// A limit ended a trial that the command itself might finish.
  bool cut_short = false;
};

/// The commands that work, or else what to do without them.
[[nodiscard]] std::string repair_advice(const RepairTrials& trials, Fault fault);

}  // namespace aggcheck::reports
