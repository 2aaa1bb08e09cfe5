// From a specification to a model file that is proved to meet it, without a side effect.
#pragma once

#include "engine/aggregators/compilation/draft.hpp"

namespace aggcheck::aggregators {

struct Compilation {
  Draft draft;
  /// Absent if a node has no encoding, or the text did not pass the gate.
  std::optional<Written> written;
  /// What the user must know of it. They are comments in its text too.
  std::vector<std::string> notes;
  /// Why a complete draft did not pass the gate.
  std::string reason;
};

/// Throws BudgetExceeded if the model is too large to build or to check.
[[nodiscard]] Compilation compile(const Foundation& foundation, const Wishes& wishes,
                                  const Budget& budget);

struct Synthesis {
  Design design;
  /// Present exactly if `design.found` is `yes`.
  std::optional<Written> written;
  /// What the user must know of it. They are comments in its text too.
  std::vector<std::string> notes;
};

/// Compiles the one node `P(B) = aggregator of A(x)`. `title` is how the user wrote it.
[[nodiscard]] Synthesis synthesize(const Expression& aggregator, const std::string& title,
                                   const Wishes& wishes, const Budget& budget);

}  // namespace aggcheck::aggregators
