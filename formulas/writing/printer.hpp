// From syntax trees to text. The native text reads back as the same model.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formulas/syntax/expression_printer.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

[[nodiscard]] std::string to_string(const Formula& formula);
[[nodiscard]] std::string to_string(const Statement& statement);
/// The declarations, such as `grade = {High, Low}` and `Grade(student, grade!)`.
[[nodiscard]] std::string to_string(const Domain& domain);
[[nodiscard]] std::string to_string(const Predicate& predicate);
[[nodiscard]] std::string to_string(const Model& model);

/// The condition of a row, with commas between its literals.
[[nodiscard]] std::string parents_text(const Formula& condition);

/// The node as a net has it: its rows and its rule, or its aggregator.
[[nodiscard]] std::vector<std::string> net_lines(const SpecNode& node);

/// The model's directives, such as `#child B`, without line breaks.
[[nodiscard]] std::vector<std::string> directive_lines(const Model& model);

/// For LaTeX's math mode.
[[nodiscard]] std::string to_latex(const Expression& expression);
[[nodiscard]] std::string to_latex(const Formula& formula);

/// Whether the name is that of a Greek letter, as `alpha` is.
[[nodiscard]] bool is_greek(const std::string& name);

/// Any text, made to stay text in LaTeX's text mode.
[[nodiscard]] std::string latex_text(std::string_view text);

}  // namespace aggcheck
