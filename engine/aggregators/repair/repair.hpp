// The same conditional distribution, without the side effect.
#pragma once

#include "engine/aggregators/synthesis/synthesis.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

struct Repair {
  enum class Method {
    unchanged,    ///< the model was dependent already
    compensated,  ///< formulas are appended to the user's own
    synthesized,  ///< the aggregator is encoded anew
    pruned,       ///< formulas that do not bear on the children are left out, and others appended
    copied,       ///< the formulas are copied for each split, and a hidden order picks the true one
  };

  /// `no`: it is proved that no model meets the wishes.
  Answer found = Answer::undecided;
  Method method = Method::unchanged;
  /// Present exactly with `yes`.
  std::optional<aggregators::Written> written;
  /// What the user must know of it. They are comments in its text too.
  std::vector<std::string> notes;
  /// Otherwise why there is none, and which flags would give one.
  std::string reason;
  std::vector<std::string> options;
};

/// Each method that is tried gets the whole budget.
[[nodiscard]] Repair repair(const PosedQuestion& posed, const aggregators::Wishes& wishes,
                            const Budget& budget);

}  // namespace aggcheck
