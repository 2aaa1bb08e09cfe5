// The LaTeX half of printer.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "formulas/writing/notation.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

bool is_letter(char c) {
  return std::isalpha(static_cast<unsigned char>(c)) != 0;
}

std::string latex_name(const std::string& name) {
  const std::size_t index = name.find_last_not_of("0123456789") + 1;
  if (index == 1 && is_letter(name.front())) {
    return name.size() == 1 ? name : fmt::format("{}_{{{}}}", name.front(), name.substr(1));
  }
  return fmt::format(R"(\textit{{{}}})", latex_text(name));
}

std::string latex_parameter(const std::string& name) {
  static const std::set<std::string_view> greek = {
      "alpha",  "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa",
      "lambda", "mu",   "nu",    "rho",   "sigma",   "tau",  "phi", "psi",   "omega"};
  return greek.contains(name) ? "\\" + name : latex_name(name);
}

std::string latex_binder(const Formula& quantified) {
  std::string marks = quantified.other ? R"(_{\neq})" : "";
  if (quantified.kind == Formula::Kind::at_least) {
    marks += fmt::format(R"(^{{\geq {}}})", quantified.bound);
  } else if (quantified.kind == Formula::Kind::at_most) {
    marks += fmt::format(R"(^{{\leq {}}})", quantified.bound);
  } else if (quantified.kind == Formula::Kind::exactly) {
    marks += fmt::format("^{{={}}}", quantified.bound);
  }
  return fmt::format(R"(\{}{} {}\, )",
                     quantified.kind == Formula::Kind::forall ? "forall" : "exists", marks,
                     latex_name(quantified.arguments.front().name));
}

std::string latex_number(const Rational& number) {
  const std::optional<std::string> decimal = exact_decimal(number);
  if (!decimal) {
    return fmt::format(R"({}\frac{{{}}}{{{}}})", cln::minusp(number) ? "-" : "",
                       to_string(cln::abs(cln::numerator(number))),
                       to_string(cln::denominator(number)));
  }
  const std::size_t mark = decimal->find('e');
  if (mark == std::string::npos) {
    return *decimal;
  }
  return fmt::format(R"({} \cdot 10^{{{}}})", decimal->substr(0, mark), decimal->substr(mark + 1));
}

std::string bracketed(const std::string& text) {
  return fmt::format(R"(\left({}\right))", text);
}

std::string latex_factor(const Expression& factor) {
  const std::string text = to_latex(factor);
  return factor.kind == Expression::Kind::sum || text.starts_with('-') ? bracketed(text) : text;
}

std::string latex_sum(const std::vector<Expression>& terms) {
  std::string text;
  for (const Expression& term : terms) {
    const std::string part = to_latex(term);
    if (text.empty()) {
      text = part;
    } else {
      text += part.starts_with('-') ? " - " + part.substr(1) : " + " + part;
    }
  }
  return terms.empty() ? "0" : text;
}

/// One side of a fraction bar, which is bracket enough for a lone factor.
std::string latex_factors(const std::vector<const Expression*>& factors, bool in_fraction) {
  if (factors.size() == 1 && in_fraction) {
    return to_latex(*factors.front());
  }
  std::string text;
  for (const Expression* factor : factors) {
    text += text.empty() ? "" : R"( \cdot )";
    text += latex_factor(*factor);
  }
  return factors.empty() ? "1" : text;
}

std::string latex_product(const std::vector<Expression>& factors) {
  std::vector<const Expression*> above;
  std::vector<const Expression*> below;
  for (const Expression& factor : factors) {
    if (factor.kind == Expression::Kind::reciprocal) {
      below.push_back(&factor.operands.front());
    } else {
      above.push_back(&factor);
    }
  }
  if (below.empty()) {
    return latex_factors(above, false);
  }
  return fmt::format(R"(\frac{{{}}}{{{}}})", latex_factors(above, true),
                     latex_factors(below, true));
}

}  // namespace

std::string to_latex(const Expression& expression) {
  switch (expression.kind) {
    case Expression::Kind::number:
      return latex_number(expression.number);
    case Expression::Kind::parameter:
      return latex_parameter(expression.parameter);
    case Expression::Kind::sum:
      return latex_sum(expression.operands);
    case Expression::Kind::product:
      return latex_product(expression.operands);
    case Expression::Kind::negation:
      return "-" + latex_factor(expression.operands.front());
    case Expression::Kind::reciprocal:
      return fmt::format(R"(\frac{{1}}{{{}}})", to_latex(expression.operands.front()));
    case Expression::Kind::sqrt:
      return fmt::format(R"(\sqrt{{{}}})", to_latex(expression.operands.front()));
    default:
      return (expression.kind == Expression::Kind::log ? R"(\ln)" : R"(\exp)") +
             bracketed(to_latex(expression.operands.front()));
  }
}

std::string to_latex(const Formula& formula) {
  return spell(formula, {.negation = R"(\neg )",
                         .conjunction = R"( \wedge )",
                         .disjunction = R"( \vee )",
                         .implication = R"( \Rightarrow )",
                         .equivalence = R"( \Leftrightarrow )",
                         .unequal = R"( \neq )",
                         .truth = R"(\top)",
                         .falsity = R"(\bot)",
                         .predicate = latex_name,
                         .argument = [](const Argument& term) { return latex_name(term.name); },
                         .binder = latex_binder});
}

std::string latex_text(std::string_view text) {
  // Braces after a character keep it from forming a ligature with the next one.
  static const std::map<char, std::string_view> escapes = {{'\\', R"(\textbackslash{})"},
                                                           {'^', R"(\textasciicircum{})"},
                                                           {'~', R"(\textasciitilde{})"},
                                                           {'<', R"(\textless{})"},
                                                           {'>', R"(\textgreater{})"},
                                                           {'|', R"(\textbar{})"},
                                                           {'`', R"(\textasciigrave{})"},
                                                           {'"', R"(\texttt{"})"},
                                                           {'[', "{[}"},
                                                           {']', "{]}"}};
  std::string result;
  for (const char c : text) {
    if (const auto escape = escapes.find(c); escape != escapes.end()) {
      result += escape->second;
    } else if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) {
      result += {'\\', c};
    } else if (c == '-' && result.ends_with('-')) {
      result += "{}-";
    } else {
      result += std::iscntrl(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
    }
  }
  return result;
}

}  // namespace aggcheck
