// Verdicts, numbers and worlds in words, for all the reports that mention them.
#pragma once

#include <string>

#include "engine/algebra/notation.hpp"
#include "engine/pipeline/limit_analyzer/saturation.hpp"
#include "engine/verdicts/deciding/counterexample.hpp"
#include "formulas/numbers/ball.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

/// The names of the axes of `one_parent_problem`.
[[nodiscard]] const AxisNames& count_names();

/// "dependent", "not-dependent", "equivalent", "different" or "undecided".
[[nodiscard]] std::string verdict_word(Question::Kind kind, Answer answer);

/// What the verdict means, as a sentence that starts in lower case.
[[nodiscard]] std::string verdict_sentence(const PosedQuestion& posed, const Outcome& outcome);

/// Green, red or yellow for the answer, if the style takes colour.
[[nodiscard]] std::string coloured(const Style& style, Answer answer, const std::string& text);

/// P(B = 1) on a cell: "0", "3/4", "sigmoid(0.3*n1)".
[[nodiscard]] Expression probability_expression(const Odds& odds);

/// "2 courses".
[[nodiscard]] std::string members_text(std::uint64_t count, const std::string& population);

/// Whether a ratio is better written by its distance from one.
[[nodiscard]] bool is_near_one(const Ball& ratio);
/// "1.25", or "1 - 3.6e-8".
[[nodiscard]] std::string ratio_text(const Ball& ratio);

/// "1 student, 2 courses".
[[nodiscard]] std::string sizes_text(const Counterexample& counterexample);

/// "Noise; 1 person with A(x); 2 persons with !A(x)".
[[nodiscard]] std::string world_text(const World& world);

/// "file:line", and the first line of what is there, cut if it is long.
[[nodiscard]] std::string place_text(const Span& span);
[[nodiscard]] std::string excerpt(const Span& span);

/// "A", "A and B", "A, B and C"; a long list is cut.
[[nodiscard]] std::string list_text(const std::vector<std::string>& items);

/// "undecided: ... (limit: ...)".
[[nodiscard]] std::string limit_text(const BudgetExceeded& limit);

/// The whole report of a command that a limit stopped.
[[nodiscard]] std::string limit_report(const BudgetExceeded& limit, const Style& style);

}  // namespace aggcheck::reports
