#include "formulas/reading/formula_parser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/reading/quantifiers.hpp"
#include "formulas/reading/templates.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/wfomc_lines.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

/// The order axioms that WFOMC builds in.
bool is_built_in_order(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return name == "LEQ" || stem == "PRED" || name == "CIRCULAR_PRED";
}

/// Whether the `v` or `|` that begins a line goes on with the line before. It may instead be a
/// weight, a predicate or a cardinality constraint.
bool continues_disjunction(const TokenCursor& cursor, const Draft& draft) {
  const Token& sign = cursor.peek();
  const Token after = cursor.peek(1);
  if (draft.dialect.wfomc) {
    return after.spaced || !cursor.peek(2).is("|");
  }
  return !draft.parameters.contains(sign.text) && !draft.predicates.contains(sign.text) &&
         after.spaced && !after.starts_line && starts_formula(after) && !after.is_keyword("v");
}

std::optional<Kind> connective_at(const TokenCursor& cursor, const Draft& draft, bool bracketed) {
  const Token& token = cursor.peek();
  const bool is_wfomc = draft.dialect.wfomc;
  if (token.is(is_wfomc ? "&" : "^") || (draft.dialect.tuffy && !bracketed && token.is(","))) {
    return Kind::conjunction;
  }
  if ((is_wfomc ? token.is("|") : token.is_keyword("v")) &&
      (bracketed || !token.starts_line || continues_disjunction(cursor, draft))) {
    return Kind::disjunction;
  }
  if (token.is(is_wfomc ? "->" : "=>") || (draft.dialect.forclift && token.is("<="))) {
    return Kind::implication;
  }
  return token.is(is_wfomc ? "<->" : "<=>") ? std::optional(Kind::equivalence) : std::nullopt;
}

class FormulaParser {
 public:
  FormulaParser(TokenCursor& cursor, Draft& draft)
      : cursor_(cursor), draft_(draft), dialect_(draft.dialect) {}

  DraftStatement parse() && {
    const Token first = cursor_.peek();
    result_.statement.formula = climb(operand(), 0).formula;
    // Whatever else stops the formula is the likelier cause, and the caller names it.
    if (cursor_.peek().starts_line || cursor_.peek().is(".")) {
      refuse_open_comma();
    }
    refuse_compared_variables();
    note_shared_template_variable(result_, unmarked_, cursor_.span_from(first), draft_);
    return std::move(result_);
  }

 private:
  struct Parsed {
    Formula formula;
    std::size_t height = 0;
    /// It is made by a connective, and no bracket closes it off.
    bool open = false;
    /// The sign, if it is an implication that no bracket closes off.
    std::string_view arrow;
  };

  [[nodiscard]] std::optional<Kind> connective() const {
    const Token& token = cursor_.peek();
    if (conditions_ > 0 && (token.is_keyword("and") || token.is("&&"))) {
      return Kind::conjunction;
    }
    if (conditions_ > 0 && (token.is_keyword("or") || token.is("||"))) {
      return Kind::disjunction;
    }
    return connective_at(cursor_, draft_, brackets_ > 0);
  }

  /// Tuffy's comma is an "and" only in a list of literals that `=>` ends.
  void check_comma(Kind kind, const Token& sign) {
    if (!dialect_.tuffy || brackets_ > 0) {
      return;
    }
    if (sign.is(",") && !past_antecedent_) {
      open_comma_ = sign;
    } else if (sign.is(",")) {
      refuse_comma(sign);
    } else if (kind != Kind::conjunction) {
      if (kind != Kind::implication) {
        refuse_open_comma();
      }
      open_comma_.reset();
      past_antecedent_ = true;
    }
  }

  [[noreturn]] void refuse_comma(const Token& comma) const {
    cursor_.fail(comma, "a comma between formulas stands only in the list before '=>'",
                 "Tuffy's clauses have the form p, q => r v s; elsewhere, write 'and' as ^");
  }

  void refuse_open_comma() const {
    if (open_comma_) {
      refuse_comma(*open_comma_);
    }
  }

  /// Forclift would take `x <= y` for an implication between two propositions.
  void refuse_compared_variables() const {
    for (const auto& [name, sign] : beside_arrow_) {
      if (std::ranges::find(variables_, name) != variables_.end()) {
        cursor_.fail(sign, "an order comparison is not supported",
                     "individuals are compared only by = and !=");
      }
    }
  }

  [[nodiscard]] int binding(Kind kind) const {
    if (kind == Kind::conjunction || kind == Kind::disjunction) {
      return (kind == Kind::disjunction) == dialect_.or_binds_tighter ? 4 : 3;
    }
    return kind == Kind::implication ? 2 : 1;
  }

  /// Extends `left` over the connectives that bind more tightly than `floor`.
  Parsed climb(Parsed left, int floor) {
    for (auto kind = connective(); kind && binding(*kind) > floor; kind = connective()) {
      const Token sign = cursor_.next();
      check_comma(*kind, sign);
      // Forclift reads `a <= b <= c` as `(c => b) => a`.
      const bool rightwards = sign.is("<=");
      depth_ += rightwards ? 1 : 0;
      check_nesting(depth_, cursor_, sign);
      Parsed right = climb(operand(), binding(*kind) - (rightwards ? 1 : 0));
      depth_ -= rightwards ? 1 : 0;
      check_grouping(*kind, sign, left);
      check_grouping(*kind, sign, right);
      left = join(*kind, sign, std::move(left), std::move(right));
      left.arrow = *kind == Kind::implication ? sign.text : "";
    }
    return left;
  }

  Parsed join(Kind kind, const Token& sign, Parsed left, Parsed right) {
    if (left.open && left.formula.kind == kind && binding(kind) > 2) {
      left.formula.operands.push_back(std::move(right.formula));
      left.height = std::max(left.height, right.height + 1);
      check_nesting(left.height, cursor_, sign);
      return left;
    }
    const std::size_t height = std::max(left.height, right.height) + 1;
    // Swapping the sides of `a <= b` would put the places out of order.
    Formula pair = sign.is("<=") ? joined(Kind::disjunction, std::move(left.formula),
                                          negated(std::move(right.formula)))
                                 : joined(kind, std::move(left.formula), std::move(right.formula));
    return node(std::move(pair), height, sign, !sign.is("<="));
  }

  Parsed node(Formula formula, std::size_t height, const Token& token, bool open = false) {
    check_nesting(height, cursor_, token);
    draft_.grow(1, cursor_);
    return {std::move(formula), height, open};
  }

  void check_chain(const Token& sign, std::string_view other_arrow) {
    if (dialect_.wfomc) {
      cursor_.fail(sign,
                   "WFOMC groups a chain 'a -> b -> c' to the left or to the right, depending on "
                   "its operands",
                   "write '(a -> b) -> c' or 'a -> (b -> c)'");
    }
    if (!sign.is(other_arrow)) {
      cursor_.fail(sign, "a chain has both '=>' and '<='", "put one of them in brackets");
    }
    draft_.note("chain", {cursor_.span(sign),
                          sign.is("<=") ? "'a <= b <= c' is read as '(c => b) => a'"
                                        : "'a => b => c' is read as '(a => b) => c'",
                          "tools differ on this; brackets settle it"});
  }

  void check_grouping(Kind kind, const Token& sign, const Parsed& side) {
    if (kind == Kind::implication && !side.arrow.empty()) {
      check_chain(sign, side.arrow);
    } else if (side.open && binding(kind) == 3 && binding(side.formula.kind) == 4 &&
               !dialect_.wfomc && conditions_ == 0) {
      const bool tighter = dialect_.or_binds_tighter;
      draft_.note_reading(
          "precedence",
          {cursor_.span(sign),
           fmt::format("'a v b ^ c' is read as '{}'", tighter ? "(a v b) ^ c" : "a v (b ^ c)"),
           fmt::format("--dialect {} reads it the other way; brackets settle it",
                       tighter ? "native" : "probcog, or pracmln without ?x,")});
    }
  }

  void mark_place(const Token& first) {
    result_.places.push_back({first.offset, cursor_.span_from(first).length});
  }

  /// A bracket that only goes with a negation or a quantifier is no further level of nesting.
  Parsed operand(bool after_prefix = false) {
    const Token first = cursor_.peek();
    if (first.is("(")) {
      return bracket(after_prefix);
    }
    if (first.is("[") && dialect_.tuffy) {
      ++conditions_;
      Parsed condition = bracket(false);
      --conditions_;
      return condition;
    }
    if (first.is("+") && dialect_.tuffy) {
      cursor_.fail(first, "a literal with '+', over Tuffy's stored atoms, is not supported",
                   "remove the '+' to range over all atoms");
    }
    if (first.is(dialect_.wfomc ? "~" : "!") || cursor_.written(first) == "¬" ||
        (first.is("*") && !dialect_.wfomc && !dialect_.tuffy) ||
        (first.is_keyword("not") && conditions_ > 0)) {
      cursor_.next();
      check_nesting(++depth_, cursor_, first);
      Parsed inner = operand(true);
      --depth_;
      Formula negation = negated(std::move(inner.formula));
      negation.other = first.is("*");
      result_.has_both_signs = result_.has_both_signs || negation.other;
      return node(std::move(negation), inner.height + 1, first);
    }
    return starts_quantifier(cursor_, draft_) ? quantifier() : leaf();
  }

  Parsed bracket(bool after_prefix) {
    const Token open = cursor_.next();
    const std::size_t level = after_prefix || starts_quantifier(cursor_, draft_) ? 0 : 1;
    check_nesting(depth_ += level, cursor_, open);
    ++brackets_;
    Parsed inner = climb(operand(), 0);
    close(open, open.is("(") ? "a connective or ')'" : "a connective or ']'");
    --brackets_;
    depth_ -= level;
    inner.open = false;
    inner.arrow = "";
    return inner;
  }

  void close(const Token& open, std::string_view expected) {
    const Token& token = cursor_.peek();
    if (!token.is(")") && !token.is(".") && !token.starts_line && !token.is("]") &&
        !token.is("}")) {
      refuse_token(cursor_, dialect_, expected,
                   fmt::format("the bracket '{}' before it is still open", open.text));
    }
    cursor_.close(open, expected);
  }

  Parsed quantifier() {
    const Token first = cursor_.peek();
    QuantifierHead head = take_quantifier_head(cursor_, draft_);
    for (const Argument& variable : head.variables) {
      count_variable(variable, first);
      mark_place(first);
    }
    check_nesting(++depth_, cursor_, first);
    Parsed body = quantifier_body(first);
    --depth_;
    while (!head.variables.empty()) {
      body = node(counted_formula(head.count, std::move(head.variables.back()),
                                  std::move(body.formula), head.other),
                  body.height + 1, first);
      head.variables.pop_back();
    }
    return body;
  }

  Parsed quantifier_body(const Token& word) {
    const bool bracketed = cursor_.peek().is("(");
    const bool nested = starts_quantifier(cursor_, draft_);
    Parsed body = operand(true);
    if (!connective()) {
      return body;
    }
    const bool just_bracket = dialect_.bracket_scope;
    if (just_bracket && !bracketed && !nested) {
      cursor_.fail(word, "it is not clear how far this quantifier reaches",
                   fmt::format("in {}, put what it covers in brackets{}", dialect_.title,
                               word.is_keyword("exists") ? ", or write the native EXIST" : ""));
    }
    if (bracketed && !dialect_.wfomc) {
      draft_.note_reading(
          "reach",
          {cursor_.span(cursor_.peek()),
           just_bracket ? "the quantifier is read as covering just its bracket"
                        : "the quantifier is read as reaching past its bracket, to the end",
           fmt::format("--dialect {} reads it the other way; a bracket round the quantifier "
                       "settles it",
                       just_bracket ? "native" : "pracmln or probcog")});
    }
    return just_bracket ? std::move(body) : climb(std::move(body), 0);
  }

  void count_variable(const Argument& argument, const Token& token) {
    if (argument.constant || std::ranges::find(variables_, argument.name) != variables_.end()) {
      return;
    }
    variables_.push_back(argument.name);
    if (variables_.size() > max_variables) {
      cursor_.fail(token, fmt::format("the formula has more than {} variables", max_variables),
                   "that is the limit; EXIST>=k counts with one variable");
    }
  }

  Argument argument() {
    const bool per_member = !dialect_.wfomc && !dialect_.tuffy && cursor_.accept("+");
    const Token first = cursor_.peek();
    Argument result = take_argument(cursor_, dialect_);
    draft_.grow(1, cursor_);
    if (cursor_.peek().is("(") && !cursor_.peek().starts_line) {
      refuse_function(first);
    }
    if (per_member) {
      mark_per_member(result, cursor_.span(first), dialect_, result_);
    } else if (!result.constant) {
      unmarked_.insert(result.name);
    }
    count_variable(result, first);
    return result;
  }

  [[noreturn]] void refuse_function(const Token& name) const {
    cursor_.fail(name, fmt::format("a function, here '{}', is not supported", name.text),
                 "use a predicate with a functional argument, such as Mother(person, person!)");
  }

  Parsed leaf() {
    const Token first = cursor_.peek();
    if (starts_comparison(cursor_, dialect_) || (first.is("+") && !dialect_.wfomc)) {
      return comparison();
    }
    if (!first.is_name()) {
      refuse_token(cursor_, dialect_, "a formula", "an atom such as A(x) should stand here");
    }
    if (conditions_ > 0) {
      refuse_condition();
    }
    if (dialect_.wfomc && starts_exactly_one(cursor_)) {
      return exactly_one();
    }
    if (first.is("count") && cursor_.peek(1).is("(") && cursor_.peek(3).is("(")) {
      if (!dialect_.python) {
        cursor_.fail(first, "a cardinality constraint is not supported in this form",
                     "count individuals with a quantifier, as in 'EXIST=3 x r(x).'");
      }
      return count_constraint();
    }
    Formula result = atom();
    if (result.arguments.empty() && cursor_.peek().is("<=")) {
      beside_arrow_.emplace_back(result.predicate, cursor_.peek());
    }
    if (is_comparison(cursor_.peek()) && !cursor_.peek().starts_line) {
      refuse_function(first);
    }
    if ((first.is_keyword("true") || first.is_keyword("false")) &&
        cursor_.text_from(first) == first.text && !draft_.predicates.contains(first.text)) {
      return node({.kind = first.is_keyword("true") ? Kind::truth : Kind::falsity}, 0, first);
    }
    mark_place(first);
    return node(std::move(result), 0, first);
  }

  /// Between Tuffy's square brackets, only comparisons of individuals are supported.
  [[noreturn]] void refuse_condition() {
    const Token first = cursor_.next();
    if (cursor_.peek().is("(")) {
      refuse_function(first);
    }
    refuse_token(cursor_, dialect_, "'=' or '!='", "a condition compares two individuals");
  }

  Parsed exactly_one() {
    constexpr std::size_t height = 4;
    const Token first = cursor_.peek();
    Conjuncts parts = take_exactly_one(cursor_, draft_);
    // The quantifier, the atoms of the disjunction, and two for each pair.
    const std::size_t atoms = std::max<std::size_t>(parts.front().operands.size(), 1);
    for (std::size_t place = 0; place < 1 + atoms + 2 * (parts.size() - 1); ++place) {
      mark_place(first);
    }
    const Argument variable = free_variables(parts.front()).front();
    return node(quantified(Kind::forall, variable, conjunction_of(std::move(parts))), height,
                first);
  }

  Formula atom() {
    const Token first = cursor_.peek();
    Formula result{.kind = Kind::atom, .predicate = std::string(take_name(cursor_, "an atom"))};
    if (dialect_.python && cursor_.peek().is("|")) {
      cursor_.fail(cursor_.peek(), "a template over predicates, 'p|q(x)', is not supported",
                   "write the formula once for each predicate");
    }
    if (cursor_.peek().is("(") && !cursor_.peek().starts_line) {
      const Token open = cursor_.next();
      if (!cursor_.peek().is(")")) {
        do {
          result.arguments.push_back(argument());
        } while (cursor_.accept(","));
      }
      close(open, "',' or ')'");
    }
    if (dialect_.forclift) {
      refuse_repeated_template_variable(result, cursor_.span_from(first));
    }
    draft_.arities.try_emplace(result.predicate, result.arguments.size());
    if (dialect_.wfomc && result.arguments.size() == 2 && is_built_in_order(result.predicate)) {
      cursor_.fail(first, fmt::format("the order axiom '{}' is not supported", result.predicate),
                   "a verdict needs individuals that are interchangeable");
    }
    return result;
  }

  Parsed comparison() {
    const Token first = cursor_.peek();
    Formula equality{.kind = Kind::equality};
    equality.arguments.push_back(argument());
    if (!is_comparison(cursor_.peek())) {
      cursor_.unexpected("'=' or '!='", "'+' marks a variable of a template");
    }
    const bool equal = cursor_.next().is("=");
    equality.arguments.push_back(argument());
    mark_place(first);
    return equal ? node(std::move(equality), 0, first)
                 : node(negated(std::move(equality)), 1, first);
  }

  /// `count(p(x,y)|x) = 2` counts over the variables that are not named after the bar.
  Parsed count_constraint() {
    const Token first = cursor_.next();
    const Token open = cursor_.expect("(");
    Formula body = atom();
    std::vector<Argument> counted = free_variables(body);
    if (cursor_.accept("|")) {
      do {
        std::erase(counted, argument());
      } while (cursor_.accept(","));
    }
    cursor_.close(open);
    const std::optional<Count> count = take_count(cursor_);
    if (!count || counted.size() != 1) {
      cursor_.fail(first, "this cardinality constraint is not a counting quantifier",
                   "only a count over one variable is supported, as in count(p(x,y)|x) = 2");
    }
    mark_place(first);
    mark_place(first);
    return node(counted_formula(*count, counted.front(), std::move(body)), 1, first);
  }

  TokenCursor& cursor_;
  Draft& draft_;
  const Dialect& dialect_;
  DraftStatement result_;
  std::vector<std::string> variables_;
  NameSet unmarked_;
  std::size_t depth_ = 0;
  std::size_t brackets_ = 0;
  /// How many of the brackets are Tuffy's square ones.
  std::size_t conditions_ = 0;
  std::optional<Token> open_comma_;
  bool past_antecedent_ = false;
  /// Each bare name before a `<=`, with that sign.
  std::vector<std::pair<std::string, Token>> beside_arrow_;
};

}  // namespace

bool starts_formula(const Token& token) {
  if (token.kind != Token::Kind::symbol) {
    return !token.is_end();
  }
  return token.text.size() == 1 &&
         std::string_view("(!*~\\?").find(token.text) != std::string::npos;
}

bool continues_formula(const TokenCursor& cursor, const Draft& draft) {
  return connective_at(cursor, draft, false).has_value();
}

DraftStatement parse_formula(TokenCursor& cursor, Draft& draft) {
  return FormulaParser(cursor, draft).parse();
}

}  // namespace aggcheck
