#include "formulas/reading/file_parser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/reading/declarations.hpp"
#include "formulas/reading/formula_parser.hpp"
#include "formulas/reading/includes.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/tuffy_lines.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/reading/weight_parser.hpp"
#include "formulas/reading/wfomc_lines.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

bool has_word_of(TokenCursor cursor) {
  while (!cursor.peek().starts_line && !cursor.peek().is_keyword("of")) {
    cursor.next();
  }
  return !cursor.peek().starts_line;
}

/// `P(f) = 0.2` asks pracmln and ProbCog to fit a weight.
void refuse_probability_constraint(const TokenCursor& cursor) {
  const Token& first = cursor.peek();
  if (!(first.is("P") || first.is("R") || first.is("SE")) || !cursor.peek(1).is("(")) {
    return;
  }
  TokenCursor rest = cursor;
  rest.next();
  std::size_t brackets = 0;
  do {
    const Token token = rest.next();
    brackets += token.is("(") ? 1 : 0;
    brackets -= token.is(")") ? 1 : 0;
  } while (brackets > 0 && !rest.peek().starts_line);
  if (rest.peek().is("=") && rest.peek(1).is_number()) {
    cursor.fail(first, "a probability constraint is not supported",
                "give the fitted weight instead; if the file is a Bayes net, 'marginal' reads it");
  }
  if (first.is("P") && rest.peek().is("=") && has_word_of(rest)) {
    cursor.fail(
        first, "this is a line of a net, not a formula",
        "put #spec before it; if the file is a net, 'compile', 'marginal' and --spec read it");
  }
}

/// Forclift's `, x != y` leaves out the groundings that fail it.
void take_grounding_constraints(TokenCursor& cursor, Draft& draft, DraftStatement& entry,
                                bool soft_unless_stopped) {
  std::vector<Formula> conditions;
  while (draft.dialect.forclift && cursor.accept(",")) {
    if (cursor.peek(1).is_keyword("in")) {
      cursor.fail(cursor.peek(1), "a constraint to a sub-domain is not supported",
                  "a constraint after a formula is x != y or x = y");
    }
    if (!starts_comparison(cursor, draft.dialect)) {
      cursor.unexpected("a constraint such as x != y", "a conjunction is written with ^");
    }
    DraftStatement condition = parse_formula(cursor, draft);
    entry.places.insert(entry.places.end(), condition.places.begin(), condition.places.end());
    conditions.push_back(std::move(condition.statement.formula));
  }
  if (!conditions.empty()) {
    Formula all = joined(Kind::conjunction, std::move(conditions));
    Formula& formula = entry.statement.formula;
    const bool soft = soft_unless_stopped && !cursor.peek().is(".");
    formula = soft ? joined(Kind::conjunction, std::move(formula), std::move(all))
                   : joined(Kind::disjunction, std::move(formula), negated(std::move(all)));
  }
}

void expect_formula_after_weight(const TokenCursor& cursor, const Draft& draft,
                                 const Span& weight) {
  const Token& token = cursor.peek();
  if (token.is_end() || (token.starts_line && !draft.dialect.wfomc && !draft.dialect.tuffy)) {
    throw InputError(
        {weight, "this weight has no formula", "the formula follows on the same line"});
  }
  const bool sign =
      (token.is("+") && !draft.dialect.tuffy) || token.is("-") || token.is("/") || token.is("**");
  if (sign || (token.is("*") && (cursor.peek(1).spaced || cursor.peek(1).is_number()))) {
    cursor.fail(token, "a weight has spaces only inside brackets", "write it as 1-w or as (1 - w)");
  }
  if (!token.spaced && token.is_name() &&
      (!begins_in_upper_case(token.text) || names_weight(token, draft))) {
    cursor.fail(token, "this name runs into the weight before it",
                "write a product as 2*w, and put a space before the formula");
  }
  if (!token.spaced && (token.is_number() || token.is(".") || token.is(","))) {
    cursor.fail(token, "this is not a number", "write a weight as in 1.5 or -2e-3");
  }
}

/// Marks a formula that has neither a weight nor a full stop as soft, or else refuses it.
void take_as_unweighted(DraftStatement& entry, const Draft& draft) {
  Statement& statement = entry.statement;
  if (is_closed_world_declaration(statement.formula, draft)) {
    throw InputError({statement.span,
                      "this is a template without a weight, or Tuffy's closed-world declaration",
                      "--dialect tuffy reads the declaration; for a template, declare the "
                      "predicate first, and give a weight or --unweighted"});
  }
  if (draft.dialect.one_sentence) {
    throw InputError({statement.span, "this is neither a line of factors nor evidence",
                      "after the domain come lines such as '2.7 1 aux', '|P| = 2' and 'P(a)'"});
  }
  if (!draft.unweighted) {
    const bool is_template = entry.has_both_signs || !entry.per_member.empty();
    throw InputError({statement.span,
                      fmt::format("this {} has neither a weight nor a full stop",
                                  is_template ? "template" : "formula"),
                      fmt::format("put a weight before it, or a full stop after it to make it "
                                  "hard; {}",
                                  unweighted_hint)});
  }
  entry.unweighted = true;
}

void take_statement_end(TokenCursor& cursor, Draft& draft, DraftStatement& entry, bool weighted) {
  const Token& token = cursor.peek();
  const Statement& statement = entry.statement;
  if (token.is(".")) {
    if (statement.weight) {
      const bool word = statement.weight->kind == Expression::Kind::parameter &&
                        !draft.parameters.contains(statement.weight->parameter);
      cursor.fail(token, "a formula has a weight or a full stop, not both",
                  word ? fmt::format("'{}' is read as a weight; the connectives are ! ^ v => <=>",
                                     statement.weight->parameter)
                       : "remove the full stop for a soft formula, or the weight for a hard one");
    }
    cursor.next();
  } else if (draft.dialect.wfomc && !weighted && !draft.model.domains.empty() &&
             is_evidence(statement.formula) && (token.starts_line || token.is(","))) {
    cursor.accept(",");
    draft.note("evidence", {statement.span, "the evidence is read as hard formulas",
                            "remove it to ask about the model alone"});
  } else if (!token.starts_line) {
    refuse_token(cursor, draft.dialect, "a connective or the end of the formula",
                 "a line holds one formula, after its weight");
  } else if (!weighted) {
    take_as_unweighted(entry, draft);
  }
}

bool is_decimal(const Expression& weight) {
  const bool negative = weight.kind == Expression::Kind::negation;
  return (negative ? weight.operands.front() : weight).kind == Expression::Kind::number;
}

void take_statement(TokenCursor& cursor, Draft& draft) {
  if (draft.dialect.tuffy) {
    take_clause_marks(cursor, draft);
  }
  const Token first = cursor.peek();
  refuse_probability_constraint(cursor);
  const bool weighted = starts_with_weight(cursor, draft);
  std::optional<int> infinity;
  std::optional<Expression> weight;
  if (weighted) {
    infinity = take_infinity(cursor, draft);
    if (!infinity) {
      weight = parse_weight(cursor, draft, ArithmeticEnd::space);
    }
    draft.beyond_alchemy = draft.beyond_alchemy || !weight || !is_decimal(*weight);
    expect_formula_after_weight(cursor, draft, cursor.span_from(first));
  }
  DraftStatement entry = parse_formula(cursor, draft);
  if (infinity.value_or(0) < 0) {
    entry.statement.formula = negated(std::move(entry.statement.formula));
  }
  take_grounding_constraints(cursor, draft, entry, !infinity);
  entry.statement.weight = std::move(weight);
  entry.statement.span = cursor.span_from(first);
  if (draft.dialect.tuffy) {
    refuse_existential_comparison(entry);
  }
  const bool stop = cursor.peek().is(".");
  take_statement_end(cursor, draft, entry, weighted);
  if (stop) {
    entry.statement.span = cursor.span_from(first);
  }
  draft.grow(sizeof(DraftStatement) / sizeof(Formula), cursor);
  draft.statements.push_back(std::move(entry));
}

class FileParser {
 public:
  FileParser(const Source& root, Draft& draft) : root_(root), draft_(draft) {}

  /// `key` is the file's in Source::includes, and empty for the outermost file.
  void parse(TokenCursor cursor, const std::string& key) {
    open_.push_back(key);
    while (!cursor.peek().is_end()) {
      if (cursor.peek().is("#")) {
        const Token name = cursor.peek(1);
        name.is_keyword("include") && !name.spaced ? include(cursor, key)
                                                   : take_directive(cursor, draft_);
      } else if (draft_.dialect.one_sentence && draft_.model.domains.empty()) {
        take_sentence(cursor, draft_);
      } else if (!take_domain(cursor, draft_) && !take_predicate(cursor, draft_) &&
                 !take_macro(cursor, draft_) &&
                 !(draft_.dialect.wfomc && take_wfomc_constraint(cursor, draft_))) {
        take_statement(cursor, draft_);
      }
    }
    open_.pop_back();
  }

 private:
  void include(TokenCursor& cursor, const std::string& includer) {
    const Token first = cursor.next();
    cursor.next();
    if (cursor.peek().is("<") && !draft_.dialect.python && !draft_.dialect_given) {
      cursor.unexpected("the name of a file", "write #include \"other.mln\"");
    }
    const std::string key = take_include_key(cursor, includer);
    const Span span = cursor.span_from(first);
    if (is_foreign_include(key)) {
      throw InputError({span,
                        fmt::format("including {} is not supported",
                                    key.ends_with(".db") ? "evidence" : "linked-in functions"),
                        "only a model file can be included"});
    }
    if (!root_.includes.contains(key)) {
      throw InputError({span,
                        fmt::format("cannot find the file '{}'", included_path(root_.name, key)),
                        "its path is taken from the folder of the file that includes it"});
    }
    if (std::ranges::find(open_, key) != open_.end()) {
      throw InputError({span, "this file includes itself", "remove one #include of the circle"});
    }
    bytes_ += root_.includes.at(key).size();
    if (++included_ > max_includes || bytes_ > max_input_bytes) {
      throw InputError(
          {span, "the included files are too many or too long",
           fmt::format("the limits are {} files and {} MB", max_includes, max_input_megabytes)});
    }
    parse(TokenCursor(included_source(root_, key), comment_style(draft_.dialect)), key);
  }

  const Source& root_;
  Draft& draft_;
  std::vector<std::string> open_;
  std::size_t included_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

void parse_file(const std::shared_ptr<const Source>& source, Draft& draft) {
  const TokenCursor cursor(source, comment_style(draft.dialect));
  if (cursor.peek().is_end()) {
    cursor.fail(cursor.peek(), "the file is empty: it has no formula and no declaration",
                "a small model is the line 'B <=> EXIST x A(x).'");
  }
  FileParser(*source, draft).parse(cursor, "");
  note_closed_world(draft);
}

void parse_lone_formula(const std::shared_ptr<const Source>& source, Draft& draft) {
  TokenCursor cursor(source, comment_style(draft.dialect));
  const Token first = cursor.peek();
  DraftStatement entry = parse_formula(cursor, draft);
  entry.statement.span = cursor.span_from(first);
  cursor.accept(".");
  if (!cursor.peek().is_end()) {
    refuse_token(cursor, draft.dialect, "a connective or the end of the formula",
                 "give one formula, without a weight");
  }
  if (entry.has_both_signs || !entry.per_member.empty()) {
    cursor.fail(first, "a template stands for several formulas", "remove its '+' and '*'");
  }
  draft.statements.push_back(std::move(entry));
}

}  // namespace aggcheck
