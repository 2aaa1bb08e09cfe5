#include "formulas/nets/net_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formulas/aggregators/names.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/reading/declarations.hpp"
#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/includes.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/vocabulary.hpp"
#include "formulas/reading/weight_parser.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

constexpr const char* row_hint = "write a row as in P(Hard(c) | Smart(s), !Takes(s,c)) = 1/2";
constexpr const char* rule_hint =
    "write it as in #combine Hard noisy-or when Takes(s,c) default 1/4";
constexpr const char* aggregator_hint =
    "write it as in P(Hard(c)) = average of Smart(s) when Takes(s,c) default 1/4";

/// `P(`, and after the matching bracket `=`. A predicate may be called P too.
bool starts_row(TokenCursor cursor) {
  if (!cursor.next().is_keyword("p") || !cursor.accept("(")) {
    return false;
  }
  for (std::size_t depth = 1; depth > 0 && !cursor.peek().is_end();) {
    const Token token = cursor.next();
    depth = token.is("(") ? depth + 1 : token.is(")") ? depth - 1 : depth;
    if (token.is_keyword("p") && token.starts_line) {
      return false;
    }
  }
  return cursor.peek().is("=");
}

/// Whether the word `of` follows an operand in the rest of the line.
bool starts_aggregator(TokenCursor cursor) {
  for (bool after_operand = false; !cursor.peek().starts_line;) {
    const Token token = cursor.next();
    if (after_operand && token.is_keyword("of")) {
      return true;
    }
    after_operand =
        token.kind != Token::Kind::symbol || token.is(")") || token.is("]") || token.is(".");
  }
  return false;
}

class NetParser {
 public:
  NetParser(TokenCursor& cursor, Draft& draft) : cursor_(cursor), draft_(draft), text_(draft.net) {}

  void take_line() {
    if (cursor_.peek().is("#")) {
      take_net_directive();
    } else if (starts_row(cursor_) ||
               !(take_domain(cursor_, draft_) || take_predicate(cursor_, draft_))) {
      take_row();
    }
  }

 private:
  bool accept_word(std::string_view word) {
    const bool found = !cursor_.peek().starts_line && cursor_.peek().is_keyword(word);
    if (found) {
      cursor_.next();
    }
    return found;
  }

  /// Before a number, a bracket after a space belongs to the number.
  WrittenLiteral take_literal(bool before_number = false) {
    const Token first = cursor_.peek();
    WrittenLiteral literal{.negated = cursor_.accept("!")};
    literal.predicate = take_name(cursor_, "a predicate");
    const Token open = cursor_.peek();
    if (!open.starts_line && (!open.spaced || !before_number) && cursor_.accept("(")) {
      while (!cursor_.peek().is(")") && literal.arguments.size() <= max_variables &&
             (literal.arguments.empty() || cursor_.accept(","))) {
        literal.arguments.push_back(take_argument(cursor_, draft_.dialect));
      }
      cursor_.close(open, "',' or ')'");
    }
    draft_.grow(1 + literal.arguments.size(), cursor_);
    literal.span = cursor_.span_from(first);
    return literal;
  }

  Expression take_probability(ArithmeticEnd end, const char* hint) {
    if (cursor_.peek().starts_line) {
      cursor_.unexpected("a probability on this line", hint);
    }
    return parse_weight(cursor_, draft_, end);
  }

  void take_row() {
    const Token first = cursor_.peek();
    if (!first.is_keyword("p") || !cursor_.peek(1).is("(")) {
      cursor_.unexpected("a declaration or a row of a table", row_hint);
    }
    cursor_.next();
    const Token open = cursor_.next();
    WrittenRow row{.child = take_literal()};
    if (cursor_.accept("|")) {
      do {
        row.parents.push_back(take_literal());
      } while (cursor_.accept(",") || cursor_.accept("^"));
    }
    cursor_.close(open, row.parents.empty() ? "'|' or ')'" : "',' or ')'");
    cursor_.expect("=", row_hint);
    if (starts_aggregator(cursor_)) {
      take_aggregator(std::move(row), first);
      return;
    }
    refuse_bare_aggregator();
    row.probability = take_probability(ArithmeticEnd::line, row_hint);
    row.span = cursor_.span_from(first);
    expect_line_end(cursor_, "a row stands alone on its line");
    text_.rows.push_back(std::move(row));
  }

  /// One may have an aggregator's name, and be declared on a later line.
  [[nodiscard]] bool may_have_parameters(const std::shared_ptr<const Source>& source) const {
    return !draft_.parameters.empty() || !draft_.model.parameters.empty() ||
           !find_directives(source, "param").empty();
  }

  void refuse_bare_aggregator() const {
    const Token first = cursor_.peek();
    if (!first.is_name() || function_named(first, draft_)) {
      return;
    }
    TokenCursor rest = cursor_;
    const std::string_view name = take_name(rest, "an aggregator");
    const Span span = rest.span_from(first);
    if (aggregators::find_abbreviation(name) != nullptr &&
        (rest.peek().is("(") || !may_have_parameters(span.source))) {
      throw InputError(
          {span, fmt::format("'{}' belongs in an aggregator, which needs 'of' and a formula", name),
           aggregator_hint});
    }
  }

  WrittenFormula take_formula(const char* hint) {
    const Token first = cursor_.peek();
    if (first.starts_line) {
      cursor_.unexpected("a formula on this line", hint);
    }
    DraftStatement entry = parse_formula(cursor_, draft_);
    entry.statement.span = cursor_.span_from(first);
    WrittenFormula written{.formula = std::move(entry.statement.formula),
                           .span = entry.statement.span};
    if (entry.has_both_signs || !entry.per_member.empty()) {
      throw InputError(
          {written.span, "a template stands for several formulas", "remove its '+' and '*'"});
    }
    if (skips_individuals(written.formula)) {
      throw InputError({written.span, "a net has no quantifier with _OTHER",
                        "say whom it skips, as in EXIST y (y != x ^ A(y))"});
    }
    for (const DraftStatement::Place place : entry.places) {
      written.places.push_back(entry.span_of(place));
    }
    return written;
  }

  /// What a rule and an aggregator may end in.
  template <typename Line>
  void take_guard_and_default(Line& line, const char* hint) {
    if (accept_word("when")) {
      line.guard = take_formula(hint);
    }
    if (accept_word("default")) {
      line.fallback = take_shares();
    }
  }

  /// `head` is the line up to its `=`.
  void take_aggregator(WrittenRow head, const Token& first) {
    if (!head.parents.empty()) {
      throw InputError(
          {head.parents.front().span, "an aggregator's parents stand after 'of'", aggregator_hint});
    }
    WrittenAggregator line{.child = std::move(head.child),
                           .probability = aggregators::parse_aggregator(cursor_)};
    draft_.grow(node_count(line.probability), cursor_);
    if (!accept_word("of")) {
      cursor_.unexpected("an operator or 'of'",
                         "write a product as 2*n1, and a name as at-least(2)");
    }
    line.formula = take_formula(aggregator_hint);
    take_guard_and_default(line, aggregator_hint);
    line.span = cursor_.span_from(first);
    if (!cursor_.peek().starts_line) {
      refuse_token(cursor_, draft_.dialect, "the end of the line", aggregator_hint);
    }
    text_.aggregators.push_back(std::move(line));
  }

  void take_net_directive() {
    const Token hash = cursor_.peek();
    const Token name = cursor_.peek(1);
    if (name.is_keyword("param")) {
      take_directive(cursor_, draft_);
      return;
    }
    if (!name.is_keyword("combine") && !name.is_keyword("frequency")) {
      cursor_.fail(hash, fmt::format("a net has no directive '#{}'", name.text),
                   "there are #combine, #frequency and #param; a comment begins with //");
    }
    cursor_.next();
    cursor_.next();
    if (name.is_keyword("combine")) {
      take_rule(hash);
    } else {
      take_frequency();
    }
  }

  void take_frequency() {
    constexpr const char* hint =
        "write it as in #frequency Hard 1/2 or #frequency Grade(s,High) 1/4";
    WrittenFrequency frequency{.node = take_literal(true)};
    frequency.probability = take_probability(ArithmeticEnd::line, hint);
    expect_line_end(cursor_, hint);
    text_.frequencies.push_back(std::move(frequency));
  }

  CombiningRule take_rule_name() {
    if (accept_word("average")) {
      return CombiningRule::average;
    }
    if (accept_word("noisy") && cursor_.accept("-")) {
      if (accept_word("or")) {
        return CombiningRule::noisy_or;
      }
      if (accept_word("and")) {
        return CombiningRule::noisy_and;
      }
    }
    cursor_.unexpected("a combining rule", "the rules are average, noisy-or and noisy-and");
  }

  /// One probability, or a list such as `High=1/4 Low=3/4`.
  std::vector<WrittenShare> take_shares() {
    std::vector<WrittenShare> shares;
    while (!cursor_.peek().starts_line && cursor_.peek(1).is("=")) {
      const Token first = cursor_.peek();
      WrittenShare share{.value = take_member(cursor_, draft_.dialect)};
      cursor_.next();
      share.probability = take_probability(ArithmeticEnd::space, rule_hint);
      share.span = cursor_.span_from(first);
      shares.push_back(std::move(share));
    }
    if (shares.empty()) {
      const Expression probability = take_probability(ArithmeticEnd::line, rule_hint);
      shares.push_back({.probability = probability, .span = probability.span});
    }
    return shares;
  }

  void take_rule(const Token& hash) {
    WrittenRule rule{.node = take_literal()};
    rule.rule = take_rule_name();
    take_guard_and_default(rule, rule_hint);
    rule.span = cursor_.span_from(hash);
    expect_line_end(cursor_, rule_hint);
    text_.rules.push_back(std::move(rule));
  }

  TokenCursor& cursor_;
  Draft& draft_;
  NetText& text_;
};

}  // namespace

void take_net_line(TokenCursor& cursor, Draft& draft) {
  const Dialect dialect = std::exchange(draft.dialect, dialects::native);
  NetParser(cursor, draft).take_line();
  draft.dialect = dialect;
}

Draft parse_net(Source source) {
  TokenCursor cursor(std::make_shared<const Source>(std::move(source)));
  if (cursor.peek().is_end()) {
    cursor.fail(cursor.peek(), "the file is empty", row_hint);
  }
  Draft draft{.dialect = dialects::native};
  while (!cursor.peek().is_end()) {
    take_net_line(cursor, draft);
  }
  return draft;
}

Model declarations_of(const Draft& draft) {
  std::vector<Draft> drafts{{.model = draft.model, .topics = draft.topics}};
  static_cast<void>(gather_declarations(drafts));
  return std::move(drafts[0].model);
}

bool is_net(const Source& source) {
  if (source.name.ends_with(".pbn") || source.name.ends_with(".mln")) {
    return source.name.ends_with(".pbn");
  }
  for (TokenCursor cursor(std::make_shared<const Source>(source)); !cursor.peek().is_end();
       cursor.skip_line()) {
    if (starts_row(cursor)) {
      return true;
    }
  }
  return false;
}

}  // namespace aggcheck
