#include "engine/algebra/figure.hpp"

#include "formulas/syntax/expression_builders.hpp"
#include "formulas/syntax/expression_printer.hpp"

namespace aggcheck {
namespace {

Figure shortened(Figure figure, std::size_t longest) {
  if (figure.exact && figure.decimal) {
    const std::string exact = to_string(*figure.exact);
    if (exact == *figure.decimal) {
      figure.decimal.reset();
    } else if (exact.size() > longest) {
      figure.exact.reset();
    }
  }
  return figure;
}

bool is_plain_decimal(const Expression& number) {
  const bool negative = number.kind == Expression::Kind::negation;
  return (negative ? number.operands.front() : number).kind == Expression::Kind::number;
}

Expression as_fraction(const Real& number) {
  const std::optional<Rational> value = number.rational();
  if (!value) {
    return to_expression(number);
  }
  Expression size = build::numeral(to_string(cln::abs(cln::numerator(*value))));
  if (cln::denominator(*value) != 1) {
    size = build::quotient(std::move(size), build::numeral(to_string(cln::denominator(*value))));
  }
  return cln::minusp(*value) ? applied(Expression::Kind::negation, std::move(size), {}) : size;
}

}  // namespace

Expression Figure::equation() const {
  std::vector<Expression> sides;
  if (exact) {
    sides.push_back(*exact);
  }
  if (decimal) {
    sides.push_back(build::numeral(*decimal));
  }
  return build::infix("=", std::move(sides));
}

std::string Figure::text() const {
  return (exact ? "" : qualifier) + to_string(equation());
}

Figure weight_figure(const Real& value, const Valuation& parameters, int digits) {
  constexpr std::size_t longest = 100;
  Figure figure{.exact = to_expression(value), .qualifier = "about "};
  const Real number = substitute(value, parameters);
  if (!number.has_parameters() && !is_plain_decimal(*figure.exact)) {
    figure.decimal = decimal(number, digits);
  }
  return shortened(std::move(figure), longest);
}

Figure fraction_figure(const ExactOrBall& number) {
  constexpr std::size_t longest = 60;
  return shortened(
      {.exact = number.exact ? std::optional(as_fraction(*number.exact)) : std::nullopt,
       .decimal = number.ball ? number.ball->decimal(6) : std::nullopt},
      longest);
}

std::string in_brief(const Real& number) {
  constexpr std::size_t longest = 12;
  Figure figure{.exact = to_expression(number), .qualifier = "about "};
  if (!number.has_parameters() && to_string(*figure.exact).size() > longest) {
    figure.decimal = decimal(number);
  }
  return shortened(std::move(figure), longest).text();
}

}  // namespace aggcheck
