#include "formulas/syntax/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/syntax/unicode.hpp"

namespace aggcheck {
namespace {

/// How many bytes of a line are shown on each side of the place.
constexpr std::size_t reach = 80;
constexpr std::size_t longest_message = 1000;

bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

std::string clip_end(std::string_view text, std::size_t length) {
  if (text.size() <= length) {
    return std::string(text);
  }
  while (length > 0 && continues_character(text[length])) {
    --length;
  }
  return std::string(text.substr(0, length)) + "...";
}

std::string clip_start(std::string_view text, std::size_t length) {
  if (text.size() <= length) {
    return std::string(text);
  }
  text.remove_prefix(text.size() - length);
  while (!text.empty() && continues_character(text.front())) {
    text.remove_prefix(1);
  }
  return "..." + std::string(text);
}

/// Tabs would move the caret, and other control characters would command the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return text;
}

struct LineStart {
  std::size_t number = 1;
  std::size_t offset = 0;
};

/// The line that holds the byte at `offset`.
LineStart line_of(std::string_view text, std::size_t offset) {
  LineStart line;
  for (std::size_t at = 0; at < std::min(offset, text.size());) {
    const std::size_t length = line_break_length(text.substr(at));
    at += std::max<std::size_t>(length, 1);
    if (length > 0 && at <= offset) {
      line = {line.number + 1, at};
    }
  }
  return line;
}

/// `:line:column`, and the line with its caret.
std::pair<std::string, std::string> locate(const Span& span) {
  const std::string_view text = span.source->text;
  std::string_view before = text.substr(0, span.offset);
  std::string_view after = text.substr(before.size());
  const LineStart start = line_of(text, span.offset);
  before.remove_prefix(start.offset);
  if (before.starts_with("\xEF\xBB\xBF")) {
    before.remove_prefix(3);
  }
  after = after.substr(0, line_length(after));
  const std::string left = clip_start(before, reach);
  const std::size_t width = columns(after.substr(0, std::min<std::size_t>(span.length, reach)));
  const std::string line = std::to_string(start.number);
  return {fmt::format(":{}:{}", line, columns(before) + 1),
          fmt::format("\n  {} | {}\n  {} | {}^{}", line, printable(left + clip_end(after, reach)),
                      std::string(line.size(), ' '), std::string(columns(left), ' '),
                      std::string(std::max<std::size_t>(width, 1) - 1, '~'))};
}

}  // namespace

std::string_view Span::text() const {
  if (!source || offset > source->text.size()) {
    return {};
  }
  return std::string_view(source->text).substr(offset, length);
}

std::size_t Span::line() const {
  return source ? line_of(source->text, offset).number : 0;
}

std::string render(const Diagnostic& diagnostic, std::string_view severity) {
  const Span& span = diagnostic.span;
  std::string place;
  std::string excerpt;
  if (span.source) {
    if (span.offset > 0 || span.length > 0) {
      std::tie(place, excerpt) = locate(span);
    }
    place = span.source->name + place + ": ";
  }
  std::string text = fmt::format("{}{}: {}{}", place, severity,
                                 clip_end(diagnostic.message, longest_message), excerpt);
  if (!diagnostic.hint.empty()) {
    text += "\n  hint: " + clip_end(diagnostic.hint, longest_message);
  }
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace aggcheck
