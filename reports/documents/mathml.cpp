#include "reports/documents/mathml.hpp"

#include <fmt/format.h>

#include <map>

#include "formulas/writing/notation.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::reports {
namespace {

using Replacements = std::map<char, std::string_view>;

constexpr std::string_view line_break = "</math><wbr><math>";

std::string replaced(std::string_view text, const Replacements& replacements) {
  std::string result;
  for (const char c : text) {
    const auto found = replacements.find(c);
    result += found == replacements.end() ? std::string_view(&c, 1) : found->second;
  }
  return result;
}

std::string identifier(const std::string& name) {
  return fmt::format("<mi>{}</mi>", is_greek(name) ? "&" + name + ";" : html_text(name));
}

std::string mathml_sign(const std::string& text, Spellings::Place place) {
  static const std::map<std::string, std::string> signs = {
      {"*", "&sdot;"}, {"-", "&minus;"}, {">=", "&ge;"}, {"<=", "&le;"}, {"!=", "&ne;"}};
  const auto sign = signs.find(text);
  return fmt::format(R"(<mo form="{}">{}</mo>)",
                     place == Spellings::Place::prefix ? "prefix" : "infix",
                     sign == signs.end() ? html_text(text) : sign->second);
}

constexpr Spellings mathml_spellings{
    .name = identifier,
    .sign = mathml_sign,
    .digits = "<mn>{}</mn>",
    .fraction = "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
    .power = "<msup><mrow>{}</mrow><mrow>{}</mrow></msup>",
    .index = "<msub>{}<mrow>{}</mrow></msub>",
    .binomial = R"(<mrow><mo>(</mo><mfrac linethickness="0"><mrow>{}</mrow><mrow>{}</mrow></mfrac>)"
                "<mo>)</mo></mrow>",
    .exp = "<msup><mrow><mi>e</mi></mrow><mrow>{}</mrow></msup>",
    .root = "<msqrt>{}</msqrt>",
    .log = "<mi>ln</mi>",
    .brackets = R"(<mo stretchy="false">(</mo>{}<mo stretchy="false">)"
                ")</mo>",
    .tall_brackets = "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
    .line_break = line_break};

/// The punctuation that `spell` adds is marked up afterwards, so a name must have none left.
std::string user_name(const std::string& name) {
  static const Replacements punctuation = {{'(', "&#40;"}, {')', "&#41;"}, {',', "&#44;"}};
  return fmt::format("<mi>{}</mi>", replaced(html_text(name), punctuation));
}

std::string binder(const Formula& quantified) {
  using Kind = Formula::Kind;
  const Kind kind = quantified.kind;
  const char* relation = kind == Kind::at_least ? "&ge;" : kind == Kind::at_most ? "&le;" : "=";
  const bool counts = kind != Kind::exists && kind != Kind::forall;
  return fmt::format(
      R"(<msubsup><mi mathvariant="normal">{}</mi><mtext>{}</mtext><mtext>{}</mtext></msubsup>)"
      R"({}<mspace width="0.2em"></mspace>)",
      kind == Kind::forall ? "&forall;" : "&exist;", quantified.other ? "&ne;" : "",
      counts ? fmt::format("{}{}", relation, quantified.bound) : "",
      user_name(quantified.arguments.front().name));
}

std::string connective(std::string_view sign) {
  return fmt::format(R"(<mo form="infix" stretchy="false">{}</mo>{})", sign, line_break);
}

}  // namespace

std::string html_text(std::string_view text) {
  static const Replacements entities = {
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  return replaced(text, entities);
}

std::string to_mathml(const Expression& expression) {
  return "<math>" + spell(expression, mathml_spellings) + "</math>";
}

std::string to_mathml(const Formula& formula) {
  static const std::string conjunction = connective("&and;");
  static const std::string disjunction = connective("&or;");
  static const std::string implication = connective("&rArr;");
  static const std::string equivalence = connective("&hArr;");
  static const Replacements punctuation = {{'(', "<mo stretchy=\"false\">(</mo>"},
                                           {')', "<mo stretchy=\"false\">)</mo>"},
                                           {',', "<mo>,</mo>"}};
  const std::string spelled =
      spell(formula, {.negation = R"(<mo form="prefix">&not;</mo>)",
                      .conjunction = conjunction,
                      .disjunction = disjunction,
                      .implication = implication,
                      .equivalence = equivalence,
                      .equal = "<mo>=</mo>",
                      .unequal = "<mo>&ne;</mo>",
                      .truth = "<mi>true</mi>",
                      .falsity = "<mi>false</mi>",
                      .predicate = user_name,
                      .argument = [](const Argument& term) { return user_name(term.name); },
                      .binder = binder});
  return "<math>" + replaced(spelled, punctuation) + "</math>";
}

}  // namespace aggcheck::reports
