#include "formulas/writing/computed_weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {

bool is_huge_exponent(const Expression& expression) {
  const std::optional<std::string> digits = decimal(Weights().value(expression));
  return !digits || cln::abs(parse_decimal(*digits).value()) > Rational(max_double_exponent);
}

bool is_computable(const Expression& weight, const Dialect& dialect) {
  const bool is_exp = weight.kind == Expression::Kind::exp;
  if ((is_exp || weight.kind == Expression::Kind::sqrt) && dialect.name != "pracmln") {
    return false;
  }
  return !(is_exp && sized_domains(weight).empty() && is_huge_exponent(weight.operands.front())) &&
         std::ranges::all_of(weight.operands, [&](const Expression& operand) {
           return is_computable(operand, dialect);
         });
}

// Every number gets a point, since Python 2 rounds a division of whole numbers down. Where one
// size could be divided by another, each is multiplied by such a number.
std::string python_expression(const Expression& weight) {
  const std::string native = to_string(weight);
  const std::string opening = "size(";
  const bool several_sizes = native.find(opening) != native.rfind(opening);
  std::string text;
  for (std::size_t at = 0; at < native.size();) {
    if (native.compare(at, opening.size(), opening) == 0) {
      const std::size_t from = at + opening.size();
      at = native.find(')', from) + 1;
      const std::string call = "domSize(" + native.substr(from, at - from);
      text += several_sizes ? fmt::format("(1.0*{})", call) : call;
      continue;
    }
    if (std::isdigit(static_cast<unsigned char>(native[at])) == 0) {
      text += native[at++];
      continue;
    }
    std::size_t end = native.find_first_not_of("0123456789.", at);
    if (end != std::string::npos && native[end] == 'e') {
      end = native.find_first_not_of("0123456789", end + 2);
    }
    const std::string number = native.substr(at, end - at);
    text += number;
    text += number.find_first_of(".e") == std::string_view::npos ? ".0" : "";
    at += number.size();
  }
  return text;
}

}  // namespace aggcheck
