// Verdicts, numbers and worlds in words, for all the reports that mention them.
#pragma once

#include <string>

#include "engine/algebra/figure.hpp"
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

/// How a report opens: "No side effect", "B is a dependent variable".
struct Headline {
  std::string label;
  std::string fact;
  /// A sentence that says what the fact means, where that is not plain.
  std::string meaning;
};

[[nodiscard]] Headline headline_of(const PosedQuestion& posed, const Outcome& outcome);

/// The children and the hidden predicates, as a list.
[[nodiscard]] std::string added_text(const PosedQuestion& posed);

/// Green, red or yellow for the answer, if the style takes colour.
[[nodiscard]] std::string coloured(const Style& style, Answer answer, const std::string& text);

/// P(B = 1) on a cell: "0", "3/4", "sigmoid(0.3*n1)".
[[nodiscard]] Expression probability_expression(const Odds& odds);

/// "2 courses", or "2 members of c" for a name that is not known to be a noun.
[[nodiscard]] std::string members_text(std::uint64_t count, const std::string& population);
/// The same for a count that has a name: "k courses".
[[nodiscard]] std::string members_text(const std::string& count, const std::string& population);

/// Whether a ratio is better written by its distance from one.
[[nodiscard]] bool is_near_one(const Ball& ratio);
/// "1.25", or "1 - 3.6e-8".
[[nodiscard]] std::string ratio_text(const Ball& ratio);

/// Enough digits to tell the two values apart, within reason.
[[nodiscard]] int digits_to_differ(const Counterexample& counterexample);

/// The value of a world of the counterexample. It has no exact form if that is too long to find or
/// to read.
[[nodiscard]] Figure value_figure(const Counterexample& found, const World& world, int digits = 6);

/// "1 student, 2 courses".
[[nodiscard]] std::string sizes_text(const Counterexample& counterexample);

/// "Noise; 1 person with A(x); 2 persons with !A(x)".
[[nodiscard]] std::string world_text(const World& world);

/// "file:line", and the first line of what is there, cut if it is long.
[[nodiscard]] std::string place_text(const Span& span);
[[nodiscard]] std::string excerpt(const Span& span);

/// "A", "A and B", "A, B and C"; a long list is cut.
[[nodiscard]] std::string list_text(const std::vector<std::string>& items);

/// The text as one argument of a command that is to be copied into a shell.
[[nodiscard]] std::string shell_word(const std::string& text);

/// "undecided: ... (limit: ...)", and under it what to try. It has no final line break.
[[nodiscard]] std::string limit_text(const BudgetExceeded& limit);

/// The whole report of a command that a limit stopped.
[[nodiscard]] std::string limit_report(const BudgetExceeded& limit, const Style& style);

}  // namespace aggcheck::reports
