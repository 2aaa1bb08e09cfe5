#include "reports/documents/document.hpp"

#include <fmt/format.h>

#include "formulas/syntax/expression_builders.hpp"
#include "formulas/syntax/expression_printer.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t longest_expression = 600;

void append(Text& text, const Text& more) {
  text.insert(text.end(), more.begin(), more.end());
}

}  // namespace

Text words(std::string text) {
  return {Run{.kind = Run::Kind::words, .text = std::move(text)}};
}

Text code(std::string text) {
  return {Run{.kind = Run::Kind::code, .text = std::move(text)}};
}

Text math(Expression expression) {
  std::string text = to_string(expression);
  if (text.size() > longest_expression) {
    return words(fmt::format("(an expression of {} characters)", text.size()));
  }
  return {
      Run{.kind = Run::Kind::math, .text = std::move(text), .expression = std::move(expression)}};
}

Text symbol(std::string name) {
  return math(build::name(std::move(name)));
}

Text logic(Formula formula) {
  return {Run{.kind = Run::Kind::logic, .formula = std::move(formula)}};
}

Text prose(std::string_view pattern, const std::vector<Text>& arguments) {
  Text text;
  std::size_t used = 0;
  for (std::size_t mark = 0; (mark = pattern.find_first_of("${")) != std::string_view::npos;) {
    const bool is_symbol = pattern[mark] == '$';
    const std::size_t end = pattern.find(is_symbol ? '$' : '}', mark + 1);
    append(text, words(std::string(pattern.substr(0, mark))));
    append(text, is_symbol ? symbol(std::string(pattern.substr(mark + 1, end - mark - 1)))
                           : arguments.at(used++));
    pattern.remove_prefix(end + 1);
  }
  append(text, words(std::string(pattern)));
  return text;
}

Text join(const std::vector<Text>& items, const std::string& separator) {
  Text text;
  for (const Text& item : items) {
    append(text, text.empty() ? Text() : words(separator));
    append(text, item);
  }
  return text;
}

}  // namespace aggcheck::reports
