// The lines of a net, as they are written.
#pragma once

#include "formulas/nets/net.hpp"

namespace aggcheck {

struct WrittenLiteral {
  std::string predicate;
  std::vector<Argument> arguments;
  bool negated = false;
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
  Rule rule = Rule::average;
  std::optional<WrittenLiteral> guard;
  std::vector<WrittenShare> fallback;
  Span span;
};

/// `#frequency node probability`, where the node may be an atom that names a value.
struct WrittenFrequency {
  WrittenLiteral node;
  Expression probability;
};

struct NetText {
  /// With one declaration for each name.
  Model model;
  std::vector<WrittenRow> rows;
  std::vector<WrittenRule> rules;
  std::vector<WrittenFrequency> frequencies;
};

/// Throws InputError for bad syntax.
[[nodiscard]] NetText parse_net(Source source);

/// Whether the file is named `.pbn`, or is not named `.mln` and has a row of a table.
[[nodiscard]] bool is_net(const Source& source);

}  // namespace aggcheck
