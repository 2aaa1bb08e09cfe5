#include "formulas/nets/net_text.hpp"

#include <fmt/format.h>

#include "formulas/reading/declarations.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/vocabulary.hpp"
#include "formulas/reading/weight_parser.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

constexpr const char* row_hint = "write a row as in P(Hard(c) | Smart(s), !Takes(s,c)) = 1/2";
constexpr const char* rule_hint =
    "write it as in #combine Hard noisy-or when Takes(s,c) default 1/4";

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

class NetParser {
 public:
  explicit NetParser(Source source) : cursor_(std::make_shared<const Source>(std::move(source))) {}

  NetText run() && {
    if (cursor_.peek().is_end()) {
      cursor_.fail(cursor_.peek(), "the file is empty", row_hint);
    }
    while (!cursor_.peek().is_end()) {
      take_line();
    }
    std::vector<Draft> drafts;
    drafts.push_back(std::move(draft_));
    static_cast<void>(gather_declarations(drafts));
    text_.model = std::move(drafts[0].model);
    return std::move(text_);
  }

 private:
  void take_line() {
    if (cursor_.peek().is("#")) {
      take_net_directive();
    } else if (starts_row(cursor_) ||
               !(take_domain(cursor_, draft_) || take_predicate(cursor_, draft_))) {
      take_row();
    }
  }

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
    row.probability = take_probability(ArithmeticEnd::line, row_hint);
    row.span = cursor_.span_from(first);
    expect_line_end(cursor_, "a row stands alone on its line");
    text_.rows.push_back(std::move(row));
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

  Rule take_rule_name() {
    if (accept_word("average")) {
      return Rule::average;
    }
    if (accept_word("noisy") && cursor_.accept("-")) {
      if (accept_word("or")) {
        return Rule::noisy_or;
      }
      if (accept_word("and")) {
        return Rule::noisy_and;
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
    if (accept_word("when")) {
      rule.guard = take_literal();
    }
    if (accept_word("default")) {
      rule.fallback = take_shares();
    }
    rule.span = cursor_.span_from(hash);
    expect_line_end(cursor_, rule_hint);
    text_.rules.push_back(std::move(rule));
  }

  TokenCursor cursor_;
  Draft draft_;
  NetText text_;
};

}  // namespace

NetText parse_net(Source source) {
  return NetParser(std::move(source)).run();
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
