#include "formulas/syntax/expression_printer.hpp"

#include <fmt/format.h>

#include <optional>
#include <span>

#include "formulas/syntax/expression_builders.hpp"

namespace aggcheck {
namespace {

class ExpressionSpeller {
 public:
  explicit ExpressionSpeller(const Spellings& spellings) : spellings_(spellings) {}

  [[nodiscard]] std::string spell(const Expression& expression) const {
    return bare(walk(expression, spellings_.line_break));
  }

 private:
  using Kind = Expression::Kind;
  using Place = Spellings::Place;

  /// How tightly a spelling holds together, loosest first.
  enum class Level { relation, sum, negative, product, power, primary };

  struct Spelled {
    /// Without a leading minus, which a sum turns into a subtraction.
    std::string text;
    Level level = Level::primary;
    bool minus = false;
    /// It has a fraction on its main line.
    bool tall = false;
  };

  template <class... Parts>
  static std::string fill(std::string_view pattern, const Parts&... parts) {
    return fmt::format(fmt::runtime(pattern), parts...);
  }

  [[nodiscard]] std::string bare(const Spelled& part) const {
    return part.minus ? spellings_.sign("-", Place::prefix) + part.text : part.text;
  }

  [[nodiscard]] std::string in_brackets(const Spelled& part) const {
    return fill(part.tall ? spellings_.tall_brackets : spellings_.brackets, bare(part));
  }

  [[nodiscard]] Spelled at(Level needed, Spelled part) const {
    if (part.level >= needed) {
      return part;
    }
    return {.text = in_brackets(part), .tall = part.tall};
  }

  /// Such as "2.5" or "1e-9".
  [[nodiscard]] Spelled numeral(const std::string& digits) const {
    const std::size_t mark = digits.find('e');
    if (mark == std::string::npos || !spellings_.stacked) {
      return {fill(spellings_.digits, digits),
              mark == std::string::npos ? Level::primary : Level::power};
    }
    const std::size_t start = digits.find_first_not_of("+-", mark + 1);
    const Spelled exponent{.text = fill(spellings_.digits, digits.substr(start)),
                           .minus = digits[mark + 1] == '-'};
    return {fill(spellings_.digits, digits.substr(0, mark)) + spellings_.sign("*", Place::tight) +
                fill(spellings_.power, fill(spellings_.digits, "10"), bare(exponent)),
            Level::power};
  }

  [[nodiscard]] Spelled number(const Rational& value) const {
    const Rational size = cln::abs(value);
    const std::optional<std::string> decimal = exact_decimal(size);
    Spelled result;
    if (decimal) {
      result = numeral(*decimal);
    } else {
      result = {fill(spellings_.fraction, numeral(to_string(cln::numerator(size))).text,
                     numeral(to_string(cln::denominator(size))).text),
                Level::product};
      result.tall = true;
    }
    result.minus = cln::minusp(value);
    result.level = result.minus ? Level::negative : result.level;
    return result;
  }

  [[nodiscard]] Spelled name(const std::string& word) const {
    constexpr std::string_view figures = "0123456789";
    if (word.find_first_of(figures) == 0 && word.find_last_of(figures) == word.size() - 1 &&
        word.find_first_not_of("0123456789.e+-") == std::string::npos) {
      return numeral(word);
    }
    const bool underscored = word.size() == 3 && word[1] == '_';
    const bool numbered = word.size() > 1 &&
                          word.find_first_not_of(figures, underscored ? 2 : 1) == std::string::npos;
    if (!spellings_.stacked || !(underscored || numbered)) {
      return {spellings_.name(word)};
    }
    const std::string index = word.substr(underscored ? 2 : 1);
    return {fill(spellings_.index, spellings_.name(word.substr(0, 1)),
                 numbered ? fill(spellings_.digits, index) : spellings_.name(index))};
  }

  /// Appends an operand after the sign, or as the first one. Plus a negative operand is minus.
  void append(Spelled& chain, const Spelled& operand, const std::string& sign, Place place,
              std::string_view line_break) const {
    chain.tall = chain.tall || operand.tall;
    if (chain.text.empty()) {
      chain.text = operand.text;
      chain.minus = operand.minus;
      return;
    }
    const bool subtracts = sign == "+" && operand.minus;
    chain.text += spellings_.sign(subtracts ? "-" : sign, place);
    chain.text += line_break;
    chain.text += subtracts ? operand.text : bare(operand);
  }

  [[nodiscard]] Spelled sum(const std::vector<Expression>& terms,
                            std::string_view line_break) const {
    Spelled result{terms.empty() ? numeral("0").text : "", Level::sum};
    for (const Expression& term : terms) {
      append(result, at(Level::negative, walk(term)), "+", Place::tight, line_break);
    }
    return result;
  }

  [[nodiscard]] Spelled infix(const Expression& chain, std::string_view line_break) const {
    const std::string& sign = chain.parameter;
    Spelled result{.level = sign == "+" ? Level::sum : Level::relation};
    for (const Expression& operand : chain.operands) {
      Level needed = sign == "," ? Level::relation : Level::sum;
      if (sign == "/") {
        needed = result.text.empty() ? Level::negative : Level::power;
      }
      append(result, at(needed, walk(operand, line_break)), sign, Place::spaced, line_break);
    }
    return result;
  }

  /// A fraction bar takes all the factors before it.
  [[nodiscard]] Spelled product(std::span<const Expression> factors) const {
    Spelled result{.level = Level::product};
    std::optional<std::string> lone_factor = numeral("1").text;
    for (const Expression& factor : factors) {
      const bool is_first = result.text.empty();
      if (factor.kind == Kind::reciprocal) {
        const Spelled below = walk(factor.operands.front());
        if (spellings_.stacked) {
          result.text = fill(spellings_.fraction, lone_factor.value_or(result.text), bare(below));
        } else {
          result.text +=
              fill(spellings_.fraction, is_first ? "1" : "", at(Level::power, below).text);
        }
        result.tall = true;
        lone_factor.reset();
        continue;
      }
      const Spelled part = walk(factor);
      const bool is_coefficient = is_first && factor.kind == Kind::number;
      append(result, is_coefficient ? part : at(Level::power, part), "*", Place::tight, "");
      lone_factor = is_first && !is_coefficient ? std::optional(bare(part)) : std::nullopt;
    }
    result.text = factors.empty() ? numeral("1").text : result.text;
    result.level = result.minus ? Level::negative : Level::product;
    return result;
  }

  [[nodiscard]] Spelled power(const Expression& base, const Expression& exponent) const {
    const Spelled below = at(Level::primary, walk(base));
    const Spelled above = walk(exponent);
    return {.text = fill(spellings_.power, below.text,
                         spellings_.stacked ? bare(above) : at(Level::primary, above).text),
            .level = Level::power,
            .tall = below.tall};
  }

  [[nodiscard]] Spelled call(const Expression& applied_function) const {
    const std::string& function = applied_function.parameter;
    const std::vector<Expression>& operands = applied_function.operands;
    if (function == build::binomial_function) {
      return {.text = fill(spellings_.binomial, bare(walk(operands[0])), bare(walk(operands[1]))),
              .tall = true};
    }
    const bool is_index = function == build::index_function;
    Spelled list;
    for (std::size_t position = is_index ? 1 : 0; position < operands.size(); ++position) {
      append(list, walk(operands[position]), ",", is_index ? Place::tight : Place::spaced, "");
    }
    if (is_index) {
      return {fill(spellings_.index, walk(operands[0]).text, bare(list))};
    }
    return {.text = name(function).text + in_brackets(list), .tall = list.tall};
  }

  [[nodiscard]] Spelled unary(Kind kind, const Spelled& operand) const {
    if (kind == Kind::negation) {
      return {.text = at(Level::product, operand).text,
              .level = Level::negative,
              .minus = true,
              .tall = operand.tall};
    }
    if (kind == Kind::log) {
      return {.text = std::string(spellings_.log) + in_brackets(operand), .tall = operand.tall};
    }
    return {.text = fill(kind == Kind::exp ? spellings_.exp : spellings_.root, bare(operand)),
            .tall = kind == Kind::sqrt && operand.tall};
  }

  [[nodiscard]] Spelled walk(const Expression& expression, std::string_view line_break = "") const {
    switch (expression.kind) {
      case Kind::number:
        return number(expression.number);
      case Kind::parameter:
        return name(expression.parameter);
      case Kind::sum:
        return sum(expression.operands, line_break);
      case Kind::product:
        return product(expression.operands);
      case Kind::reciprocal:
        return product({&expression, 1});
      case Kind::power:
        return power(expression.operands[0], expression.operands[1]);
      case Kind::call:
        return call(expression);
      case Kind::infix:
        return infix(expression, line_break);
      default:
        return unary(expression.kind, walk(expression.operands.front()));
    }
  }

  const Spellings& spellings_;
};

std::string plain_sign(const std::string& sign, Spellings::Place place) {
  if (place != Spellings::Place::spaced) {
    return sign;
  }
  return sign == "," ? ", " : " " + sign + " ";
}

constexpr Spellings plain_spellings{.name = [](const std::string& name) { return name; },
                                    .sign = plain_sign,
                                    .stacked = false,
                                    .digits = "{}",
                                    .fraction = "{}/{}",
                                    .power = "{}^{}",
                                    .index = "{}[{}]",
                                    .binomial = "C({},{})",
                                    .exp = "exp({})",
                                    .root = "sqrt({})",
                                    .log = "log",
                                    .brackets = "({})",
                                    .tall_brackets = "({})"};

}  // namespace

std::string spell(const Expression& expression, const Spellings& spellings) {
  return ExpressionSpeller(spellings).spell(expression);
}

std::string to_string(const Expression& expression) {
  return spell(expression, plain_spellings);
}

}  // namespace aggcheck
