#include "formulas/aggregators/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <optional>

#include "formulas/aggregators/names.hpp"
#include "formulas/reading/lexer.hpp"

namespace aggcheck::aggregators {
namespace {

using Kind = Tree::Kind;

/// Keeps the recursions over a tree, whose frames are large, within the stack.
constexpr std::size_t deepest_nesting = 200;

struct Builtin {
  Kind kind;
  std::size_t arity;
};

const std::map<std::string, Builtin> builtins = {
    {"n0", {Kind::n0, 0}},           {"n1", {Kind::n1, 0}},       {"n", {Kind::n, 0}},
    {"exp", {Kind::exp, 1}},         {"log", {Kind::log, 1}},     {"if", {Kind::by_sign, 3}},
    {"sigmoid", {Kind::sigmoid, 1}}, {"floor", {Kind::floor, 1}},
};

/// Whether each holds when the left side minus the right is negative, zero and positive.
const std::map<std::string_view, std::array<bool, 3>> relations = {
    {"<", {true, false, false}}, {"<=", {true, true, false}},  {"≤", {true, true, false}},
    {">", {false, false, true}}, {">=", {false, true, true}},  {"≥", {false, true, true}},
    {"=", {false, true, false}}, {"==", {false, true, false}}, {"!=", {true, false, true}},
    {"<>", {true, false, true}}, {"≠", {true, false, true}},
};

/// Names ignore letter case, and `_` stands for `-`.
std::string plain(std::string_view name) {
  std::string result;
  for (const char c : name) {
    result += c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return result;
}

class Parser {
 public:
  using Arguments = std::map<std::string, Tree>;

  /// A definition is read with the arguments and the place of its use.
  explicit Parser(Source source, Arguments arguments = {}, std::optional<Span> use = {})
      : cursor_(std::make_shared<const Source>(std::move(source))),
        arguments_(std::move(arguments)),
        use_(std::move(use)) {}

  Tree whole() {
    const Token first = cursor_.peek();
    Tree tree = disjunction();
    if (!cursor_.peek().is_end()) {
      cursor_.unexpected("an operator or the end", cursor_.peek().is(",")
                                                       ? "write a decimal with a point, as in 0.5"
                                                       : "write a product with '*', as in 2*n1");
    }
    return use_ ? tree : Tree(Kind::sum, {tree}, span_from(first));
  }

 private:
  [[nodiscard]] Span span_from(const Token& first) const {
    return use_ ? *use_ : cursor_.span_from(first);
  }

  [[nodiscard]] Tree truth(bool value) const { return value ? one_ : zero_; }

  void check_depth(std::size_t depth) const {
    if (depth > deepest_nesting) {
      throw InputError({.span = use_ ? *use_ : cursor_.span(cursor_.peek()),
                        .message = "the expression is nested too deeply",
                        .hint = fmt::format("the limit is {} levels", deepest_nesting)});
    }
  }

  bool accept_sign(std::string_view sign) {
    return cursor_.written(cursor_.peek()) == sign && cursor_.accept(cursor_.peek().text);
  }

  /// The plain text of `∧` is `^` too.
  bool accept_power_sign() { return cursor_.written(cursor_.peek()) != "∧" && cursor_.accept("^"); }

  Tree checked(Tree tree) const {
    check_depth(tree.depth());
    return tree;
  }

  bool accept_word(std::string_view word) {
    const bool found = cursor_.peek().is_keyword(word);
    if (found) {
      cursor_.next();
    }
    return found;
  }

  Tree disjunction() {
    Tree tree = conjunction();
    while (accept_word("or") || accept_sign("∨") || cursor_.accept("||") || cursor_.accept("|")) {
      tree = checked(choice(tree, one_, choice(conjunction(), one_, zero_)));
    }
    return tree;
  }

  Tree conjunction() {
    Tree tree = negation();
    while (accept_word("and") || accept_sign("∧") || cursor_.accept("&&") || cursor_.accept("&")) {
      tree = checked(choice(tree, choice(negation(), one_, zero_), zero_));
    }
    return tree;
  }

  Tree negation() {
    std::size_t count = 0;
    while (accept_word("not") || cursor_.accept("!")) {
      ++count;
    }
    const Tree tree = comparison();
    return count == 0 ? tree : choice(tree, truth(count % 2 == 0), truth(count % 2 == 1));
  }

  /// `1 <= n1 <= 3` says both.
  Tree comparison() {
    Tree left = sum();
    std::optional<Tree> all;
    while (relations.contains(cursor_.peek().text)) {
      const std::array<bool, 3>& holds = relations.at(cursor_.next().text);
      const Tree right = sum();
      const Tree test(Kind::by_sign,
                      {left - right, truth(holds[0]), truth(holds[1]), truth(holds[2])});
      all = checked(all ? choice(*all, test, zero_) : test);
      left = right;
    }
    return all.value_or(left);
  }

  Tree sum() {
    std::vector<Tree> terms{product()};
    while (cursor_.peek().is("+") || cursor_.peek().is("-")) {
      const bool adds = cursor_.next().is("+");
      terms.push_back(adds ? product() : -product());
    }
    return terms.size() == 1 ? terms[0] : Tree(Kind::sum, std::move(terms));
  }

  Tree product() {
    const Token first = cursor_.peek();
    std::vector<Tree> factors{signed_power()};
    while (cursor_.peek().is("*") || cursor_.peek().is("/") || cursor_.peek().is("%")) {
      const Token operation = cursor_.next();
      const Token start = cursor_.peek();
      const Tree operand = signed_power();
      if (operation.is("%")) {
        const Tree left(Kind::product, factors);
        factors = {expand(*find_abbreviation("mod"), {left, operand}, span_from(first))};
      } else {
        factors.push_back(operation.is("*") ? operand : reciprocal(operand, span_from(start)));
      }
    }
    return factors.size() == 1 ? factors[0] : Tree(Kind::product, std::move(factors));
  }

  Tree signed_power() {
    bool negative = false;
    while (cursor_.peek().is("-") || cursor_.peek().is("+")) {
      negative = negative != cursor_.next().is("-");
    }
    check_depth(++nesting_);
    const Token first = cursor_.peek();
    Tree tree = primary();
    if (accept_power_sign() || cursor_.accept("**")) {
      const Tree exponent = signed_power();
      tree = Tree(Kind::power, {tree, exponent}, span_from(first));
    }
    --nesting_;
    return checked(negative ? -tree : tree);
  }

  Tree primary() {
    const Token first = cursor_.peek();
    if (first.is_number()) {
      const Real number = cursor_.number();
      if (!cursor_.peek().spaced) {
        cursor_.accept(".");
      }
      return Tree(number);
    }
    // A comparison is 0 or 1 already, so Iverson's brackets only group.
    if (cursor_.accept("(") || cursor_.accept("[")) {
      Tree tree = disjunction();
      cursor_.close(first, first.is("(") ? "')'" : "']'");
      return tree;
    }
    if (!first.is_name()) {
      cursor_.unexpected("a number, a count or a name",
                         "an aggregator is an expression in n0, n1 and n, such as 1 - 0.3^n1");
    }
    return named();
  }

  /// Takes the longest known name, so that `noisy-or` is one and `n-n1` is a difference.
  std::string take_name() {
    constexpr std::size_t most_hyphens = 2;
    std::string name = plain(cursor_.next().text);
    std::string longer = name;
    TokenCursor ahead = cursor_;
    for (std::size_t count = 0; count < most_hyphens && ahead.accept("-"); ++count) {
      longer += "-" + plain(ahead.next().text);
      if (find_abbreviation(longer) != nullptr) {
        name = longer;
        cursor_ = ahead;
      }
    }
    return name;
  }

  std::vector<Tree> argument_list() {
    std::vector<Tree> arguments;
    const Token open = cursor_.peek();
    if (cursor_.accept("(") && !cursor_.accept(")")) {
      do {
        arguments.push_back(disjunction());
      } while (cursor_.accept(","));
      cursor_.close(open, "',' or ')'");
    }
    return arguments;
  }

  Tree named() {
    const Token first = cursor_.peek();
    const std::string name = take_name();
    if (arguments_.contains(name)) {
      return arguments_.at(name);
    }
    const Abbreviation* abbreviation = find_abbreviation(name);
    if (abbreviation == nullptr && !builtins.contains(name)) {
      cursor_.fail(first,
                   fmt::format("'{}' is not a count, a function or an aggregator", first.text),
                   "the counts are n0, n1 and n; the aggregators are and, or, at-least(t), xor, "
                   "at-least-fraction(t), majority, noisy-and(a), noisy-or(a), average and "
                   "logistic(w,w0,w1), with numbers for the letters");
    }
    const std::size_t arity =
        abbreviation != nullptr ? abbreviation->parameters.size() : builtins.at(name).arity;
    const std::vector<Tree> given = argument_list();
    const Span span = span_from(first);
    if (given.size() != arity &&
        (given.size() < arity || abbreviation == nullptr || !abbreviation->repeats)) {
      throw InputError({.span = span,
                        .message = fmt::format("'{}' takes {}, but is given {}", name,
                                               counted(arity, "argument"), given.size()),
                        .hint = usage(name, abbreviation)});
    }
    if (abbreviation != nullptr) {
      return expand(*abbreviation, given, span);
    }
    return name == "if" ? choice(given[0], given[1], given[2])
                        : Tree(builtins.at(name).kind, given, span);
  }

  static std::string usage(const std::string& name, const Abbreviation* abbreviation) {
    if (abbreviation == nullptr) {
      return name == "if" ? "write it as in if(n1 = 0, 0.01, 0.9)"
                          : "write a function as in exp(-n1), and a product with '*'";
    }
    const std::string list = fmt::format("({})", fmt::join(abbreviation->parameters, ","));
    return fmt::format("{}{} stands for {}", name, abbreviation->parameters.empty() ? "" : list,
                       abbreviation->definition);
  }

  [[nodiscard]] Tree expand(const Abbreviation& abbreviation, const std::vector<Tree>& given,
                            const Span& span) const {
    const auto with = [&](const std::vector<Tree>& values) {
      Arguments arguments;
      for (std::size_t place = 0; place < abbreviation.parameters.size(); ++place) {
        arguments.emplace(abbreviation.parameters[place], values[place]);
      }
      return checked(Parser({.text = abbreviation.definition}, arguments, span).whole());
    };
    Tree tree = with(given);
    for (std::size_t place = abbreviation.parameters.size(); place < given.size(); ++place) {
      tree = with({tree, given[place]});
    }
    return tree;
  }

  TokenCursor cursor_;
  Arguments arguments_;
  std::optional<Span> use_;
  std::size_t nesting_ = 0;
  Tree zero_{Real(0)};
  Tree one_{Real(1)};
};

}  // namespace

Tree read_aggregator(Source source) {
  return Parser(std::move(source)).whole();
}

}  // namespace aggcheck::aggregators
