// The lines of a net, as they are written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formulas/reading/lexer.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

struct Draft;

struct WrittenLiteral {
  std::string predicate;
  std::vector<Argument> arguments;
  bool negated = false;
  Span span;
};

/// Its arguments have no domains yet.
struct WrittenFormula {
  Formula formula;
  /// Where each atom, equality and quantifier is, in the order of a walk from left to right.
  std::vector<Span> places;
  Span span;
};

/// `P(child | parents) = probability`.
struct WrittenRow {
  WrittenLiteral child;
  std::vector<WrittenLiteral> parents;
  Expression probability;
  Span span;
};

/// The probability of a value that is named, or else of truth or of every value.
struct WrittenShare {
  std::optional<std::string> value;
  Expression probability;
  Span span;
};

/// `#combine node rule when guard default shares`.
struct WrittenRule {
  WrittenLiteral node;
  CombiningRule rule = CombiningRule::average;
  std::optional<WrittenFormula> guard;
  std::vector<WrittenShare> fallback;
  Span span;
};

/// `P(child) = probability of formula when guard default share`.
struct WrittenAggregator {
  WrittenLiteral child;
  Expression probability;
  WrittenFormula formula;
  std::optional<WrittenFormula> guard;
  std::vector<WrittenShare> fallback;
  Span span;
};

/// `#frequency node probability`, where the node may be an atom that names a value.
struct WrittenFrequency {
  WrittenLiteral node;
  Expression probability;
};

struct NetText {
  std::vector<WrittenRow> rows;
  std::vector<WrittenAggregator> aggregators;
  std::vector<WrittenRule> rules;
  std::vector<WrittenFrequency> frequencies;

  [[nodiscard]] bool empty() const {
    return rows.empty() && aggregators.empty() && rules.empty() && frequencies.empty();
  }
};

/// Takes one line of a net into the draft. It is in the native syntax, whatever the draft's
/// dialect. Throws InputError for bad syntax.
void take_net_line(TokenCursor& cursor, Draft& draft);

/// Takes all the lines of a net.
[[nodiscard]] Draft parse_net(Source source);

/// What a net's draft declares, with one declaration for each name.
[[nodiscard]] Model declarations_of(const Draft& draft);

/// Whether the file is named `.pbn`, or is not named `.mln` and has a row of a table.
[[nodiscard]] bool is_net(const Source& source);

}  // namespace aggcheck
