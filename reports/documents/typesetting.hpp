// From the program's linear notation to two-dimensional mathematics.
//
// `a/b` becomes a fraction, `a^b` and `exp(b)` powers, `C(n,k)` a binomial coefficient, and `n0`,
// `U_b` and `theta[b,k]` names with an index. `~` stands for "approximately".
#pragma once

#include <string>
#include <string_view>

namespace aggcheck::reports {

/// The spellings of one output language. Each pattern is for fmt, with the parts in reading order.
struct MathStyle {
  /// Both must escape what they are given.
  std::string (*name)(const std::string&);
  std::string (*symbol)(const std::string&, bool prefix);
  std::string_view number;
  std::string_view function;
  std::string_view fraction;
  std::string_view power;
  std::string_view index;
  std::string_view root;
  std::string_view binomial;
  std::string_view brackets;
  std::string_view tall_brackets;
  /// Follows each operator that is outside all brackets.
  std::string_view line_break;
};

/// Takes any text: what it does not know is set as a symbol.
[[nodiscard]] std::string typeset(std::string_view notation, const MathStyle& style);

/// Whether the name is that of a Greek letter, as `alpha` is.
[[nodiscard]] bool is_greek(const std::string& name);

}  // namespace aggcheck::reports
