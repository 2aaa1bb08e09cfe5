// The LaTeX half of printer.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "formulas/syntax/size_names.hpp"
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
  if (const std::optional<std::string> domain = sized_domain(name)) {
    return fmt::format(R"(\mathrm{{size}}({}))", latex_name(*domain));
  }
  return "{" + (is_greek(name) ? "\\" + name : latex_name(name)) + "}";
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

std::string latex_sign(const std::string& sign, Spellings::Place /*place*/) {
  static const std::map<std::string, std::string> commands = {
      {"*", R"(\cdot )"}, {">=", R"(\geq )"}, {"<=", R"(\leq )"}, {"!=", R"(\neq )"}};
  if (const auto command = commands.find(sign); command != commands.end()) {
    return command->second;
  }
  const bool is_plain = sign.find_first_not_of("+-/=<>,") == std::string::npos;
  return is_plain ? sign : fmt::format(R"(\text{{ {} }})", latex_text(sign));
}

constexpr Spellings latex_spellings{.name = latex_parameter,
                                    .sign = latex_sign,
                                    .digits = "{}",
                                    .fraction = R"(\frac{{{}}}{{{}}})",
                                    .power = "{{{}}}^{{{}}}",
                                    .index = "{}_{{{}}}",
                                    .binomial = R"(\binom{{{}}}{{{}}})",
                                    .exp = "{{{{e}}}}^{{{}}}",
                                    .root = R"(\sqrt{{{}}})",
                                    .log = R"(\ln )",
                                    .brackets = "({})",
                                    .tall_brackets = R"(\left({}\right))"};

}  // namespace

bool is_greek(const std::string& name) {
  static const std::set<std::string_view> greek = {
      "alpha",  "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa",
      "lambda", "mu",   "nu",    "rho",   "sigma",   "tau",  "phi", "psi",   "omega"};
  return greek.contains(name);
}

std::string to_latex(const Expression& expression) {
  return spell(expression, latex_spellings);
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
