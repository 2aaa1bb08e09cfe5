#include "formulas/syntax/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck {
namespace {

/// How many bytes of a line are shown on each side of the place.
constexpr std::size_t reach = 80;
constexpr std::size_t longest_message = 1000;

bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

std::size_t characters(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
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

/// `:line:column`, and the line with its caret.
std::pair<std::string, std::string> locate(const Span& span) {
  const std::string_view text = span.source->text;
  std::string_view before = text.substr(0, span.offset);
  std::string_view after = text.substr(before.size());
  before.remove_prefix(before.find_last_of("\r\n") + 1);
  if (before.starts_with("\xEF\xBB\xBF")) {
    before.remove_prefix(3);
  }
  after = after.substr(0, after.find_first_of("\r\n"));
  const std::string left = clip_start(before, reach);
  const std::size_t width = characters(after.substr(0, std::min<std::size_t>(span.length, reach)));
  const std::string line = std::to_string(span.line());
  return {fmt::format(":{}:{}", line, characters(before) + 1),
          fmt::format("\n  {} | {}\n  {} | {}^{}", line, printable(left + clip_end(after, reach)),
                      std::string(line.size(), ' '), std::string(characters(left), ' '),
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
  if (!source) {
    return 0;
  }
  const std::string& text = source->text;
  std::size_t line = 1;
  for (std::size_t at = 0; at < offset && at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
      ++line;
    }
  }
  return line;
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
