// One walk over a formula serves every output language; a notation supplies the spellings.
#pragma once

#include <string>
#include <string_view>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// A constant that could be taken for anything else is put in quotation marks.
[[nodiscard]] std::string native_argument(const Argument& argument);
/// Such as `EXIST>=3 x `.
[[nodiscard]] std::string native_binder(const Formula& quantified);

/// The defaults are those of the native syntax.
struct Notation {
  std::string_view negation = "!";
  std::string_view conjunction = " ^ ";
  std::string_view disjunction = " v ";
  std::string_view implication = " => ";
  std::string_view equivalence = " <=> ";
  std::string_view equal = " = ";
  /// If empty, an inequality is spelled as a negated equality.
  std::string_view unequal = " != ";
  std::string_view truth = "true";
  std::string_view falsity = "false";
  std::string (*predicate)(const std::string&) = [](const std::string& name) { return name; };
  std::string (*argument)(const Argument&) = native_argument;
  /// Spells a quantifier with its variable.
  std::string (*binder)(const Formula&) = native_binder;
  std::string_view comma = ", ";
};

/// Brackets stand wherever two dialects would group differently, and both ways round a quantifier.
[[nodiscard]] std::string spell(const Formula& formula, const Notation& notation);

/// The native syntax with no space between arguments, for use within a sentence.
[[nodiscard]] std::string spell_compactly(const Formula& formula);

}  // namespace aggcheck
