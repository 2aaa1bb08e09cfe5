#include "formulas/aggregators/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <optional>

#include "formulas/aggregators/names.hpp"
#include "formulas/reading/arithmetic.hpp"

namespace aggcheck::aggregators {
namespace {

using Kind = Tree::Kind;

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
const std::map<std::string, std::array<bool, 3>> relations = {
    {"<", {true, false, false}}, {"<=", {true, true, false}}, {"=", {false, true, false}},
    {">", {false, false, true}}, {">=", {false, true, true}}, {"!=", {true, false, true}},
};

/// Names ignore letter case, and `_` stands for `-`.
std::string plain(std::string_view name) {
  std::string result;
  for (const char c : name) {
    result += c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return result;
}

bool is_abbreviation(std::string_view name) {
  return find_abbreviation(plain(name)) != nullptr;
}

/// The result is a sum of one term, whose span takes in any brackets round that term.
Expression parse_until(ArithmeticEnd end, TokenCursor& cursor) {
  const Token first = cursor.peek();
  Draft draft;
  Expression term =
      parse_arithmetic(cursor, draft, {Grammar::Language::aggregator, end, is_abbreviation});
  return applied(Expression::Kind::sum, std::move(term), cursor.span_from(first));
}

std::string usage(const std::string& name, const Abbreviation* abbreviation) {
  if (abbreviation == nullptr) {
    return name == "if" ? "write it as in if(n1 = 0, 0.01, 0.9)"
                        : "write a function as in exp(-n1), and a product with '*'";
  }
  const std::string list = fmt::format("({})", fmt::join(abbreviation->parameters, ","));
  return fmt::format("{}{} stands for {}", name, abbreviation->parameters.empty() ? "" : list,
                     abbreviation->definition);
}

InputError unknown_name(const Expression& use) {
  Span name = use.span;
  name.length = static_cast<std::uint32_t>(
      name.text().substr(0, name.text().find_first_of("( \t\r\n")).size());
  return InputError(
      {.span = name,
       .message = fmt::format("'{}' is not a count, a function or an aggregator", use.parameter),
       .hint = "the counts are n0, n1 and n; the aggregators are and, or, at-least(t), xor, "
               "at-least-fraction(t), majority, noisy-and(a), noisy-or(a), average and "
               "logistic(w,w0,w1), with numbers for the letters; a specification may also have "
               "parameters, each declared as in '#param a'"});
}

class TreeBuilder {
 public:
  using Arguments = std::map<std::string, Tree>;

  /// A definition is read with the arguments and the place of its use.
  explicit TreeBuilder(Arguments arguments, std::optional<Span> use = {})
      : arguments_(std::move(arguments)), use_(std::move(use)) {}

  [[nodiscard]] Tree lower(const Expression& expression) const {
    Tree tree = lower_root(expression);
    check_aggregator_depth(tree.depth(), place_of(expression));
    return tree;
  }

 private:
  [[nodiscard]] const Span& place_of(const Expression& expression) const {
    return use_ ? *use_ : expression.span;
  }

  [[nodiscard]] Tree truth(bool value) const { return value ? one_ : zero_; }

  [[nodiscard]] std::vector<Tree> operands_of(const Expression& expression) const {
    std::vector<Tree> trees;
    trees.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) {
      trees.push_back(lower(operand));
    }
    return trees;
  }

  [[nodiscard]] Tree lower_root(const Expression& expression) const {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
      case Expression::Kind::number:
        return Tree(Real(expression.number));
      case Expression::Kind::sum:
        return operands.size() == 1 ? lower(operands[0]) : Tree(Kind::sum, operands_of(expression));
      case Expression::Kind::product:
        return Tree(Kind::product, operands_of(expression));
      case Expression::Kind::negation:
        return -lower(operands[0]);
      case Expression::Kind::reciprocal:
        return reciprocal(lower(operands[0]), place_of(expression));
      case Expression::Kind::power:
        return Tree(Kind::power, operands_of(expression), place_of(expression));
      case Expression::Kind::log:
        return named("log", expression);
      case Expression::Kind::exp:
        return named("exp", expression);
      case Expression::Kind::sqrt:
        return named("sqrt", expression);
      case Expression::Kind::infix:
        return is_comparison(expression) ? compared(expression).holds : connected(expression);
      case Expression::Kind::parameter:
        if (arguments_.contains(expression.parameter)) {
          return arguments_.at(expression.parameter);
        }
        break;
      case Expression::Kind::call:
        if (expression.parameter == "!") {
          return choice(lower(operands[0]), zero_, one_);
        }
        break;
    }
    return named(plain(expression.parameter), expression);
  }

  static bool is_comparison(const Expression& expression) {
    return expression.kind == Expression::Kind::infix && relations.contains(expression.parameter);
  }

  [[nodiscard]] Tree connected(const Expression& connective) const {
    const std::vector<Tree> sides = operands_of(connective);
    const Tree right = choice(sides[1], one_, zero_);
    return connective.parameter == "or" ? choice(sides[0], one_, right)
                                        : choice(sides[0], right, zero_);
  }

  struct Chain {
    Tree holds;
    Tree last;
  };

  /// `1 <= n1 <= 3` says both.
  [[nodiscard]] Chain compared(const Expression& comparison) const {
    const Expression& first = comparison.operands[0];
    const bool chained = is_comparison(first);
    const Chain before = chained ? compared(first) : Chain{one_, lower(first)};
    const Tree right = lower(comparison.operands[1]);
    const std::array<bool, 3>& holds = relations.at(comparison.parameter);
    const Tree test(Kind::by_sign,
                    {before.last - right, truth(holds[0]), truth(holds[1]), truth(holds[2])});
    return {chained ? choice(before.holds, test, zero_) : test, right};
  }

  [[nodiscard]] Tree named(const std::string& name, const Expression& use) const {
    const Abbreviation* abbreviation = find_abbreviation(name);
    if (abbreviation == nullptr && !builtins.contains(name)) {
      throw unknown_name(use);
    }
    const std::size_t arity =
        abbreviation != nullptr ? abbreviation->parameters.size() : builtins.at(name).arity;
    const std::vector<Tree> given = operands_of(use);
    const Span& span = place_of(use);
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

  [[nodiscard]] static Tree expand(const Abbreviation& abbreviation, const std::vector<Tree>& given,
                                   const Span& span) {
    TokenCursor cursor(std::make_shared<const Source>(Source{.text = abbreviation.definition}));
    const Expression definition = parse_aggregator(cursor);
    const auto with = [&](const std::vector<Tree>& values) {
      Arguments arguments;
      for (std::size_t place = 0; place < abbreviation.parameters.size(); ++place) {
        arguments.emplace(abbreviation.parameters[place], values[place]);
      }
      return TreeBuilder(std::move(arguments), span).lower(definition);
    };
    Tree tree = with(given);
    for (std::size_t place = abbreviation.parameters.size(); place < given.size(); ++place) {
      tree = with({tree, given[place]});
    }
    return tree;
  }

  Arguments arguments_;
  std::optional<Span> use_;
  Tree zero_{Real(0)};
  Tree one_{Real(1)};
};

}  // namespace

Expression parse_aggregator(TokenCursor& cursor) {
  return parse_until(ArithmeticEnd::line, cursor);
}

Tree tree_of(const Expression& aggregator, const std::map<std::string, Real>& parameters) {
  const TreeBuilder builder(TreeBuilder::Arguments(parameters.begin(), parameters.end()));
  return Tree(Kind::sum, {builder.lower(aggregator)}, aggregator.span);
}

std::string name_of(const Expression& expression) {
  return expression.kind == Expression::Kind::infix ? "" : plain(expression.parameter);
}

Expression written_aggregator(Source source) {
  TokenCursor cursor(std::make_shared<const Source>(std::move(source)));
  return parse_until(ArithmeticEnd::text, cursor);
}

Tree read_aggregator(Source source) {
  TokenCursor cursor(std::make_shared<const Source>(std::move(source)));
  // An unknown name is the better message for `at least 3`, so names are looked up first.
  Tree tree = tree_of(parse_until(ArithmeticEnd::text, cursor));
  if (!cursor.peek().is_end()) {
    cursor.unexpected("an operator or the end", cursor.peek().is(",")
                                                    ? "write a decimal with a point, as in 0.5"
                                                    : "write a product with '*', as in 2*n1");
  }
  return tree;
}

}  // namespace aggcheck::aggregators
