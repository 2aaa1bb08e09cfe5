// `check --solve`.
#pragma once

#include "cli/command.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::cli {

[[nodiscard]] Flag solve_flag();

/// Finds the values of the unknown weights that remove the side effect, and prints them.
[[nodiscard]] Status solve_and_report(const Invocation& invocation, Question question);

}  // namespace aggcheck::cli
