// Which dialect a text is in.
#pragma once

#include <optional>
#include <string_view>

#include "formulas/reading/lexer.hpp"
#include "formulas/syntax/dialect.hpp"

namespace aggcheck {

[[nodiscard]] inline CommentStyle comment_style(const Dialect& dialect) {
  return {.hash = dialect.wfomc, .nested = dialect.forclift};
}

/// A dialect, and the feature of the text that gives it away.
struct Detection {
  Dialect dialect;
  Span feature;
};

/// The dialect that a feature outside the native syntax points to, if the text has one and no
/// `#dialect` line.
[[nodiscard]] std::optional<Detection> detect_dialect(const std::shared_ptr<const Source>& source);

/// The dialect that the source or else its `#dialect` line names, in the variant that its text
/// uses; native if neither does. The ending .wfomcs yields only to such a line, and to `native`.
[[nodiscard]] Dialect chosen_dialect(const std::shared_ptr<const Source>& source);

}  // namespace aggcheck
