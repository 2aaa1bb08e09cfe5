#include "reports/error_json.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "formulas/syntax/unicode.hpp"

namespace aggcheck::reports {
namespace {

/// Counted from 1, in characters, as on standard error.
std::size_t column_of(const Span& span) {
  std::string_view before = std::string_view(span.source->text).substr(0, span.offset);
  while (line_length(before) < before.size()) {
    before.remove_prefix(line_length(before));
    before.remove_prefix(line_break_length(before));
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  before.remove_prefix(before.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  return columns(before) + 1;
}

}  // namespace

Json error_json(const Diagnostic& error) {
  const Span& span = error.span;
  // An empty span at the start stands for the whole file.
  const bool has_place = span.source && (span.offset > 0 || span.length > 0);
  return {{"error", error.message},
          {"file", span.source ? Json(span.source->name) : Json()},
          {"line", has_place ? Json(span.line()) : Json()},
          {"column", has_place ? Json(column_of(span)) : Json()},
          {"hint", error.hint.empty() ? Json() : Json(error.hint)}};
}

Json file_error_json(const std::string& path, const Diagnostic& error) {
  Json fields = error_json(error);
  fields["error_file"] = std::exchange(fields["file"], path);
  return fields;
}

std::string error_line(const Diagnostic& error, const Style& style) {
  return json_line(error_json(error), style);
}

}  // namespace aggcheck::reports
