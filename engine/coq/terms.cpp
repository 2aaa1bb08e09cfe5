#include "engine/coq/terms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/coq/not_covered.hpp"

namespace aggcheck::coq {
namespace {

using Operation = Expression::Kind;

Expression integer_term(const Rational& value) {
  return {.kind = Operation::number, .number = value};
}

Expression operation_on(Operation kind, std::vector<Expression> operands) {
  return {.kind = kind, .operands = std::move(operands)};
}

Expression ratio_term(const Rational& above, const Rational& below) {
  return operation_on(
      Operation::product,
      {integer_term(above), operation_on(Operation::reciprocal, {integer_term(below)})});
}

/// The decimal that Coq reads as this very term, if it is an integer over a power of ten.
std::optional<std::string> as_decimal(const Expression& term) {
  if (term.kind != Operation::product || term.operands[0].kind != Operation::number ||
      term.operands[1].kind != Operation::reciprocal ||
      term.operands[1].operands[0].kind != Operation::number) {
    return std::nullopt;
  }
  const std::string below = to_string(term.operands[1].operands[0].number);
  const std::size_t places = below.size() - 1;
  std::string digits = to_string(cln::abs(term.operands[0].number));
  if (places == 0 || below != '1' + std::string(places, '0') || digits.back() == '0') {
    return std::nullopt;
  }
  digits.insert(0, places + 1 - std::min(digits.size(), places + 1), '0');
  digits.insert(digits.size() - places, ".");
  return cln::minusp(term.operands[0].number) ? '-' + digits : digits;
}

/// From the loosest binding to the tightest.
enum class Binds { sum, product, sign, function, atom };

class RealPrinter {
 public:
  explicit RealPrinter(const std::map<std::string, std::string>& names) : names_(names) {}

  [[nodiscard]] std::string text(const Expression& term, Binds least) const {
    const auto [spelling, binds] = spelled(term);
    return binds < least ? '(' + spelling + ')' : spelling;
  }

 private:
  using Spelling = std::pair<std::string, Binds>;

  [[nodiscard]] Spelling chain(const Expression& term, Operation inverse, std::string_view signs,
                               Binds binds) const {
    const Expression& last = term.operands[1];
    const bool is_inverted = last.kind == inverse;
    const Binds tighter = binds == Binds::sum ? Binds::product : Binds::function;
    return {fmt::format("{} {} {}", text(term.operands[0], binds), signs[is_inverted ? 1 : 0],
                        text(is_inverted ? last.operands[0] : last, tighter)),
            binds};
  }

  [[nodiscard]] Spelling spelled(const Expression& term) const {
    const std::optional<std::string> numeral =
        term.kind == Operation::number ? to_string(term.number) : as_decimal(term);
    if (numeral) {
      return {*numeral, numeral->front() == '-' ? Binds::sign : Binds::atom};
    }
    switch (term.kind) {
      case Operation::parameter:
        return {names_.at(term.parameter), Binds::atom};
      case Operation::sum:
        return chain(term, Operation::negation, "+-", Binds::sum);
      case Operation::product:
        return chain(term, Operation::reciprocal, "*/", Binds::product);
      case Operation::negation:
        return {"- " + text(term.operands[0], Binds::function), Binds::sign};
      case Operation::reciprocal:
        return {"/ " + text(term.operands[0], Binds::function), Binds::sign};
      case Operation::log:
        return {"ln " + text(term.operands[0], Binds::atom), Binds::function};
      case Operation::exp:
        return {"exp " + text(term.operands[0], Binds::atom), Binds::function};
      default:
        return {"sqrt " + text(term.operands[0], Binds::atom), Binds::function};
    }
  }

  const std::map<std::string, std::string>& names_;
};

/// Coq takes a minus sign before a numeral as a part of it.
Expression negative_of(Expression term) {
  if (term.kind == Operation::number) {
    return integer_term(-term.number);
  }
  if (as_decimal(term)) {
    term.operands[0].number = -term.operands[0].number;
    return term;
  }
  return operation_on(Operation::negation, {std::move(term)});
}

std::string_view constructor_of(Operation kind) {
  switch (kind) {
    case Operation::sum:
      return "Sum";
    case Operation::product:
      return "Product";
    case Operation::negation:
      return "Negation";
    case Operation::reciprocal:
      return "Reciprocal";
    case Operation::log:
      return "Ln";
    case Operation::exp:
      return "Exp";
    default:
      return "Sqrt";
  }
}

}  // namespace

Expression term_of(const Rational& number) {
  if (cln::denominator(number) == 1) {
    return integer_term(number);
  }
  if (!exact_decimal(number)) {
    return ratio_term(cln::numerator(number), cln::denominator(number));
  }
  Rational scale = 10;
  while (cln::denominator(number * scale) != 1) {
    scale = scale * 10;
  }
  return ratio_term(number * scale, scale);
}

Expression term_of(const Expression& weight, const std::map<std::string, Expression>& settings) {
  if (weight.kind == Operation::number) {
    return term_of(weight.number);
  }
  if (weight.kind == Operation::parameter) {
    const auto setting = settings.find(weight.parameter);
    return setting == settings.end() ? weight : term_of(setting->second, settings);
  }
  if (weight.kind > Operation::sqrt) {
    throw NotCovered({weight.span, "this weight has a function that the Coq library lacks"});
  }
  Expression term = term_of(weight.operands.at(0), settings);
  if (weight.kind == Operation::negation) {
    return negative_of(std::move(term));
  }
  if (weight.kind != Operation::sum && weight.kind != Operation::product) {
    return operation_on(weight.kind, {std::move(term)});
  }
  for (std::size_t place = 1; place < weight.operands.size(); ++place) {
    const Expression& next = weight.operands[place];
    const bool subtracts = weight.kind == Operation::sum && next.kind == Operation::negation;
    Expression operand = subtracts ? operation_on(next.kind, {term_of(next.operands[0], settings)})
                                   : term_of(next, settings);
    term = operation_on(weight.kind, {std::move(term), std::move(operand)});
  }
  return term;
}

std::string real_text(const Expression& term, const std::map<std::string, std::string>& names) {
  return RealPrinter(names).text(term, Binds::sum);
}

std::string expression_code(const Expression& term, const std::vector<std::string>& parameters) {
  if (term.kind == Operation::number) {
    return fmt::format(fmt::runtime(cln::minusp(term.number) ? "Integer ({})" : "Integer {}"),
                       to_string(term.number));
  }
  if (term.kind == Operation::parameter) {
    return fmt::format("Param {}",
                       std::ranges::find(parameters, term.parameter) - parameters.begin());
  }
  std::string code(constructor_of(term.kind));
  for (const Expression& operand : term.operands) {
    code += fmt::format(" ({})", expression_code(operand, parameters));
  }
  return code;
}

bool has_parameter(const Expression& term) {
  return term.kind == Operation::parameter || std::ranges::any_of(term.operands, has_parameter);
}

}  // namespace aggcheck::coq
