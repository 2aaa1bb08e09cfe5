// Text and mathematics for an HTML page.
#pragma once

#include <string>
#include <string_view>

#include "formulas/syntax/model.hpp"

namespace aggcheck::reports {

/// Any text, made to stay text in an element or a quoted attribute.
[[nodiscard]] std::string html_text(std::string_view text);

/// Browsers do not break MathML over lines, so each result is a run of short `math` elements.
[[nodiscard]] std::string to_mathml(const Expression& expression);
[[nodiscard]] std::string to_mathml(const Formula& formula);

}  // namespace aggcheck::reports
