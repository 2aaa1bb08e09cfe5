#include "formulas/writing/printer.hpp"

#include <fmt/format.h>

#include <set>

#include "formulas/writing/notation.hpp"

namespace aggcheck {
namespace {

/// How tightly a spelling holds together, loosest first. A leading minus counts as a sum.
enum class Level { sum, product, primary };

struct Spelled {
  std::string text;
  Level level = Level::primary;

  [[nodiscard]] std::string at(Level needed) const {
    return level < needed ? "(" + text + ")" : text;
  }
};

Spelled spell(const Expression& expression);

Spelled spell_number(const Rational& number) {
  const std::optional<std::string> decimal = exact_decimal(number);
  const Level level = decimal ? Level::primary : Level::product;
  return {decimal ? *decimal : to_string(number), cln::minusp(number) ? Level::sum : level};
}

Spelled spell_sum(const std::vector<Expression>& terms) {
  std::string text;
  for (const Expression& term : terms) {
    const std::string part =
        spell(term).at(term.kind == Expression::Kind::sum ? Level::product : Level::sum);
    text += text.empty() || part.starts_with('-') ? "" : "+";
    text += part;
  }
  return {terms.empty() ? "0" : text, Level::sum};
}

Spelled spell_product(const std::vector<Expression>& factors) {
  std::string text;
  bool negative = false;
  for (const Expression& factor : factors) {
    if (factor.kind == Expression::Kind::reciprocal) {
      text += text.empty() ? "1/" : "/";
      text += spell(factor.operands.front()).at(Level::primary);
    } else if (text.empty() && factor.kind == Expression::Kind::number) {
      text = spell_number(factor.number).text;
      negative = cln::minusp(factor.number);
    } else {
      text += text.empty() ? "" : "*";
      text += spell(factor).at(Level::primary);
    }
  }
  return {factors.empty() ? "1" : text, negative ? Level::sum : Level::product};
}

Spelled spell(const Expression& expression) {
  switch (expression.kind) {
    case Expression::Kind::number:
      return spell_number(expression.number);
    case Expression::Kind::parameter:
      return {expression.parameter};
    case Expression::Kind::sum:
      return spell_sum(expression.operands);
    case Expression::Kind::product:
      return spell_product(expression.operands);
    case Expression::Kind::negation:
      return {"-" + spell(expression.operands.front()).at(Level::product), Level::sum};
    case Expression::Kind::reciprocal:
      return {"1/" + spell(expression.operands.front()).at(Level::primary), Level::product};
    default:
      const Expression::Kind kind = expression.kind;
      const char* name = kind == Expression::Kind::log   ? "log"
                         : kind == Expression::Kind::exp ? "exp"
                                                         : "sqrt";
      return {fmt::format("{}({})", name, spell(expression.operands.front()).text)};
  }
}

std::string directive(const Parameter& parameter) {
  const auto& [name, lower, upper, span] = parameter;
  if (!lower && !upper) {
    return fmt::format("#param {}", name);
  }
  return fmt::format("#param {} in {}{},{}{}", name, lower && lower->included ? '[' : '(',
                     lower ? spell_number(lower->value).text : "-inf",
                     upper ? spell_number(upper->value).text : "inf",
                     upper && upper->included ? ']' : ')');
}

/// A domain without members needs a line only if no declaration of a predicate brings it in.
std::string domain_declarations(const Model& model) {
  std::set<std::string_view> mentioned = {implicit_domain};
  for (const Predicate& predicate : model.predicates) {
    for (const Predicate::Slot& slot : predicate.slots) {
      mentioned.insert(slot.domain);
    }
  }
  std::string text;
  for (const Domain& domain : model.domains) {
    if (!domain.constants.empty() || !mentioned.contains(domain.name)) {
      text += to_string(domain) + "\n";
    }
  }
  return text;
}

}  // namespace

std::string to_string(const Expression& expression) {
  return spell(expression).text;
}

std::string to_string(const Formula& formula) {
  return spell(formula, Notation{});
}

std::string to_string(const Statement& statement) {
  const std::string formula = to_string(statement.formula);
  return statement.weight ? to_string(*statement.weight) + " " + formula : formula + ".";
}

std::string to_string(const Domain& domain) {
  std::vector<std::string> members;
  members.reserve(domain.constants.size());
  for (const std::string& name : domain.constants) {
    members.push_back(native_argument({.name = name, .constant = true}));
  }
  return fmt::format("{} = {{{}}}", domain.name, fmt::join(members, ", "));
}

std::string to_string(const Predicate& predicate) {
  std::string text = predicate.name;
  for (const Predicate::Slot& slot : predicate.slots) {
    text += &slot == &predicate.slots.front() ? "(" : ", ";
    text += slot.domain;
    if (slot.values != Predicate::Values::any) {
      text += slot.values == Predicate::Values::exactly_one ? '!' : '?';
    }
  }
  return predicate.slots.empty() ? text : text + ")";
}

std::vector<std::string> directive_lines(const Model& model) {
  std::vector<std::string> lines;
  if (model.distinct) {
    lines.emplace_back("#distinct");
  }
  const auto add_list = [&](std::string_view word, const std::vector<std::string>& names) {
    if (!names.empty()) {
      lines.push_back(fmt::format("#{} {}", word, fmt::join(names, " ")));
    }
  };
  add_list("child", model.children);
  add_list("hidden", model.hidden);
  add_list("fixed", model.fixed);
  for (const Parameter& parameter : model.parameters) {
    lines.push_back(directive(parameter));
  }
  return lines;
}

std::string to_string(const Model& model) {
  std::string text;
  for (const std::string& line : directive_lines(model)) {
    text += line + "\n";
  }
  text += domain_declarations(model);
  for (const Predicate& predicate : model.predicates) {
    text += to_string(predicate) + "\n";
  }
  text += text.empty() || model.statements.empty() ? "" : "\n";
  for (std::size_t line = 0; line <= model.statements.size(); ++line) {
    text += line == model.addition_from ? "#addition\n" : "";
    text += line < model.statements.size() ? to_string(model.statements[line]) + "\n" : "";
  }
  return text;
}

}  // namespace aggcheck
