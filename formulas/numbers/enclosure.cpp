#include "formulas/numbers/enclosure.hpp"

#include <unordered_map>

#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/cancellation.hpp"
#include "formulas/numbers/form.hpp"

namespace aggcheck {
namespace numbers {
namespace {

constexpr long lowest_precision = 64;
constexpr long precision_growth = 4;

class Encloser {
 public:
  Encloser(const Valuation& values, long precision) : values_(values), precision_(precision) {}

  Ball operator()(const Real& value) {
    Ball total(Form::constant(value), precision_);
    for (const Term& term : Form::terms(value)) {
      Ball product(term.coefficient, precision_);
      Allowance::spend(words() + bit_length(term.coefficient) / 64);
      for (const Factor& factor : term.monomial->factors) {
        product *= power(of_atom(*factor.atom), factor.power);
      }
      if (term.monomial->exponent != Real()) {
        spend_on_function();
        product *= exp((*this)(term.monomial->exponent));
      }
      total += product;
    }
    return total;
  }

 private:
  [[nodiscard]] std::uint64_t words() const { return static_cast<std::uint64_t>(precision_) / 64; }

  void spend_on_function() const { Allowance::spend(4 + words() * (2 + words() / 32)); }

  const Ball& of_atom(const Atom& atom) {
    const auto known = atoms_.find(&atom);
    return known != atoms_.end() ? known->second
                                 : atoms_.emplace(&atom, compute(atom)).first->second;
  }

  Ball compute(const Atom& atom) {
    spend_on_function();
    switch (atom.kind) {
      case Atom::Kind::log:
        return log((*this)(atom.argument));
      case Atom::Kind::root:
        return sqrt((*this)(atom.argument));
      case Atom::Kind::divisor:
        return (*this)(atom.argument);
      case Atom::Kind::parameter:
        break;
    }
    const auto value = values_.find(atom.parameter.name);
    return value == values_.end() ? Ball(1) / Ball(0) : Ball(value->second, precision_);
  }

  const Valuation& values_;
  long precision_;
  std::unordered_map<const Atom*, Ball> atoms_;
};

std::optional<std::string> decimal_by_balls(const Real& value, int digits, long highest) {
  // Spare bits make the last digit the nearest one, unless the number is all but a tie.
  const long lowest = lowest_precision + 4L * digits;
  for (long precision = lowest; precision <= lowest + highest; precision *= 2) {
    if (std::optional<std::string> text = enclose(value, precision).decimal(digits)) {
      return text;
    }
  }
  return std::nullopt;
}

}  // namespace

Ball enclose_at(const Real& value, const Valuation& values, long precision) {
  return Encloser(values, precision)(value);
}

std::optional<int> sign_by_balls(const Real& value, long precision) {
  for (long bits = lowest_precision; bits <= precision; bits *= precision_growth) {
    if (const std::optional<int> sign = enclose(value, bits).sign()) {
      return sign;
    }
  }
  return std::nullopt;
}

const std::vector<Valuation>& samples_of(const Real& value) {
  static const Samples no_parameters(1);
  return value.has_parameters() ? *Form::measure(value).samples : no_parameters;
}

const Valuation* plainly_nonzero_at(const Real& value) {
  for (const Valuation& sample : samples_of(value)) {
    if (enclose_at(value, sample, lowest_precision).sign()) {
      return &sample;
    }
  }
  return nullptr;
}

}  // namespace numbers

Ball enclose(const Real& value, long precision) {
  return numbers::enclose_at(value, {}, precision);
}

std::optional<std::string> decimal(const Real& value, int digits) {
  using namespace numbers;
  if (std::optional<std::string> text = decimal_by_balls(value, digits, quick_precision)) {
    return text;
  }
  if (is_zero(value) == Answer::yes) {
    return "0";
  }
  const Real shorter = attempt(value, [&] { return reduced(value); });
  return attempt(
      std::optional<std::string>(),
      [&] { return decimal_by_balls(shorter, digits, highest_precision); }, 10 * attempt_steps);
}

}  // namespace aggcheck
