// Where the grammars of MLN tools give one text different meanings. What only one tool can write,
// and cannot be mistaken, needs no setting and is taken in every dialect.
#pragma once

#include <optional>
#include <string_view>

#include "formulas/reading/lexer.hpp"
#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck {

struct Dialect {
  /// Which arguments are variables: `x`, `?x` or `X`.
  enum class Variables { lower_case, question_mark, upper_case };

  /// As `--dialect` takes it.
  std::string_view name;
  /// As messages call it.
  std::string_view title;
  CommentStyle comments;
  Variables variables = Variables::lower_case;
  /// `a v b ^ c` is `(a v b) ^ c`.
  bool or_binds_tighter = false;
  /// A quantifier covers just the bracket after it, not the rest of the formula.
  bool bracket_scope = false;
  /// Weights are Python expressions, with `logx`, `float('inf')` and `$v`; also `count(...)`, `e?`
  /// and `EXISTS`.
  bool python = false;
  /// `$v` is replaced as if it stood in brackets.
  bool bracketed_macros = false;
  /// `<=` between formulas, a suffix `, x != y`, factors on declarations, and `d = 9 {A}`.
  bool forclift = false;
  /// `~ & | -> <->` grouping to the right, `\exists X:`, `d = 9`, evidence, and no declarations.
  bool wfomc = false;
  /// A soft formula shares its weight among its clauses.
  bool splits_weights = false;
};

/// Throws InputError for a name that `--dialect` does not take.
[[nodiscard]] const Dialect& dialect_named(std::string_view name);

/// A dialect, and the feature of the text that gives it away.
struct Detection {
  Dialect dialect;
  Span feature;
};

/// The dialect that a feature outside the native syntax points to, if the text has one.
[[nodiscard]] std::optional<Detection> detect_dialect(const std::shared_ptr<const Source>& source);

/// The dialect that the source names, in the variant that its text uses; native if it names none.
[[nodiscard]] Dialect chosen_dialect(const std::shared_ptr<const Source>& source);

}  // namespace aggcheck
