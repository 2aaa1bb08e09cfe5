// Putting a question to the engine, for `check`, `equiv` and `expect`.
#pragma once

#include <functional>

#include "cli/command.hpp"
#include "engine/verdicts/diagnosis/findings.hpp"
#include "reports/batch_report.hpp"

namespace aggcheck::cli {

/// The brief findings on one of several questions, or what stopped them, which stops no other
/// question. `ask` gives the question, and may read files for it.
[[nodiscard]] reports::BatchResult decide_briefly(const Invocation& invocation,
                                                  const std::function<Question()>& ask);

/// Decides one question and prints its full report.
[[nodiscard]] Status decide_and_report(const Invocation& invocation, Question question);

}  // namespace aggcheck::cli
