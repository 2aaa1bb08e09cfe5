// The same conditional distribution, without the side effect.
#pragma once

#include "engine/aggregators/synthesis/synthesis.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

struct Repair {
  enum class Method {
    unchanged,    ///< the model was dependent already
    compensated,  ///< formulas are appended to the user's text
    synthesized,  ///< the aggregator is encoded anew
  };

  Answer found = Answer::undecided;
  Method method = Method::unchanged;
  /// With `yes`: a native model that the engine has proved dependent.
  Source model;
  /// False when it matches the aggregator only within epsilon.
  bool exact = true;
  /// Otherwise why there is none, and which flags would give one.
  std::string reason;
  std::vector<std::string> options;
};

/// Of the wishes, only `epsilon` and `allow_hidden` are read.
[[nodiscard]] Repair repair(const PosedQuestion& posed, aggregators::Wishes wishes, Budget& budget);

}  // namespace aggcheck
