// One walk over an expression serves every output language; a table supplies the spellings.
#pragma once

#include <string>
#include <string_view>

#include "formulas/syntax/expression.hpp"

namespace aggcheck {

/// Each pattern is for fmt, with the parts in reading order.
struct Spellings {
  /// Where a sign stands: before an operand, or between two without or with spaces.
  enum class Place { prefix, tight, spaced };

  /// Both must escape what they are given.
  std::string (*name)(const std::string&);
  std::string (*sign)(const std::string&, Place);
  /// Fractions, exponents and the indices of `n0` and `U_b` leave the line, and need no brackets.
  bool stacked = true;
  std::string_view digits;
  std::string_view fraction;
  std::string_view power;
  std::string_view index;
  std::string_view binomial;
  std::string_view exp;
  std::string_view root;
  /// The function's name alone.
  std::string_view log;
  std::string_view brackets;
  std::string_view tall_brackets;
  /// Follows each sign between terms that is outside all brackets.
  std::string_view line_break;
};

[[nodiscard]] std::string spell(const Expression& expression, const Spellings& spellings);

/// A weight has no spaces, so that it can stand before a formula. Certificates hold this form.
[[nodiscard]] std::string to_string(const Expression& expression);

}  // namespace aggcheck
