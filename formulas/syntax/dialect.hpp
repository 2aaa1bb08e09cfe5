// Where the grammars of MLN tools give one text different meanings. What only one tool can write,
// and cannot be mistaken, needs no setting and is taken in every dialect.
#pragma once

#include <string_view>

#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck {

struct Dialect {
  /// Which arguments are variables: `x`, `?x` or `X`.
  enum class Variables { lower_case, question_mark, upper_case };

  /// As `--dialect` takes it.
  std::string_view name;
  /// As `#dialect` takes it: the name, or that of a variant.
  std::string_view grammar = name;
  /// As messages call it.
  std::string_view title;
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
  /// `~ & | -> <->`, `\exists X:`, `d = 9`, evidence, and no declarations.
  bool wfomc = false;
  /// A soft formula shares its weight among its clauses.
  bool splits_weights = false;
  /// The formulas are one closed sentence without a full stop, and lines `2.7 1 aux` give factors.
  bool one_sentence = false;
  /// `*p(d name)` declares, `p, q => r` is a clause, and conditions stand in `[...]`.
  bool tuffy = false;
};

namespace dialects {

inline constexpr Dialect native{.name = "native", .title = "the native syntax"};
inline constexpr Dialect alchemy{.name = "alchemy", .title = "Alchemy", .splits_weights = true};
inline constexpr Dialect forclift{.name = "forclift", .title = "Forclift", .forclift = true};
inline constexpr Dialect pracmln{.name = "pracmln",
                                 .title = "pracmln's standard grammar",
                                 .or_binds_tighter = true,
                                 .bracket_scope = true,
                                 .python = true};
inline constexpr Dialect prac{.name = "pracmln",
                              .grammar = "prac",
                              .title = "pracmln's PRAC grammar",
                              .variables = Dialect::Variables::question_mark,
                              .bracket_scope = true,
                              .python = true};
inline constexpr Dialect probcog{.name = "probcog",
                                 .title = "ProbCog",
                                 .or_binds_tighter = true,
                                 .bracket_scope = true,
                                 .python = true,
                                 .bracketed_macros = true};
inline constexpr Dialect wfomc{.name = "wfomc",
                               .title = "WFOMC",
                               .variables = Dialect::Variables::upper_case,
                               .bracket_scope = true,
                               .wfomc = true};
inline constexpr Dialect wfomcs{.name = "wfomc",
                                .grammar = "wfomcs",
                                .title = "WFOMC's .wfomcs format",
                                .variables = Dialect::Variables::upper_case,
                                .bracket_scope = true,
                                .wfomc = true,
                                .one_sentence = true};
inline constexpr Dialect tuffy{.name = "tuffy", .title = "Tuffy", .tuffy = true};

}  // namespace dialects

/// Throws InputError for a name that is no `grammar`.
[[nodiscard]] const Dialect& dialect_named(std::string_view name, const Span& span = {});

}  // namespace aggcheck
