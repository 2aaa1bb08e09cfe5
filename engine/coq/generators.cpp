// This follows `quotient_of` and `exponential_of` of Weights.v, and notes what they will look for.
#include "engine/coq/generators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/coq/not_covered.hpp"
#include "engine/coq/terms.hpp"

namespace aggcheck::coq {
namespace {

class GeneratorSearch {
 public:
  GeneratorSearch(const Claim& claim, const Weights& weights) : claim_(claim), weights_(weights) {}

  void add(const Line& line) {
    span_ = line.span;
    exponential(1, line.weight.value());
  }

  [[nodiscard]] std::vector<std::string> generators() const {
    std::vector<std::string> texts;
    texts.reserve(values_.size() + exponents_.size() + roots_.size());
    for (const std::string& code : values_) {
      texts.push_back(fmt::format("Itself ({})", code));
    }
    for (const auto& [code, degree] : exponents_) {
      texts.push_back(fmt::format("ExpOver ({}) {}", code, to_string(degree)));
    }
    for (const auto& [prime, degree] : roots_) {
      texts.push_back(fmt::format("Root {} {}", to_string(prime), to_string(degree)));
    }
    return texts;
  }

 private:
  using Operation = Expression::Kind;

  [[noreturn]] void refuse(const std::string& reason) const {
    throw NotCovered({span_, "Coq could not compare this weight with the others: " + reason,
                      "write equal products and roots in one way, or give them a parameter"});
  }

  /// Terms that share no monomial are independent.
  void require_new_monomials(const Expression& term, std::set<Real>& taken) const {
    const std::vector<std::pair<Real, Rational>> summands = weights_.value(term).summands();
    const auto is_new = [&](const auto& summand) { return taken.insert(summand.first).second; };
    if (summands.empty() || !std::ranges::all_of(summands, is_new)) {
      refuse("a part of it is a multiple of a part that is written differently");
    }
  }

  void opaque_value(const Expression& term) {
    if (values_.insert(expression_code(term, claim_.parameters)).second) {
      require_new_monomials(term, in_values_);
    }
  }

  void opaque_exponential(const Rational& factor, const Expression& term) {
    const auto [entry, is_new] =
        exponents_.try_emplace(expression_code(term, claim_.parameters), 1);
    entry->second = cln::lcm(entry->second, cln::denominator(factor));
    if (is_new) {
      require_new_monomials(term, in_exponents_);
    }
  }

  void root_of(Integer number, const Integer& degree) {
    constexpr unsigned long largest_divisor = 100'000;
    const auto note = [&](const Integer& prime) {
      Integer& known = roots_.try_emplace(prime, 1).first->second;
      known = cln::lcm(known, degree);
    };
    for (Integer divisor = 2; divisor * divisor <= number; ++divisor) {
      if (divisor > largest_divisor) {
        refuse("it has the root of a number that is too long to factor");
      }
      for (; cln::zerop(cln::mod(number, divisor)); number = cln::exquo(number, divisor)) {
        note(divisor);
      }
    }
    if (number > 1) {
      note(number);
    }
  }

  void fractional_power(const Expression& base, const Rational& exponent) {
    const std::optional<Rational> fraction = rational_value(base);
    if (!fraction || !cln::plusp(*fraction)) {
      refuse("it has a root of something other than a positive fraction");
    }
    root_of(cln::numerator(*fraction), cln::denominator(exponent));
    root_of(cln::denominator(*fraction), cln::denominator(exponent));
  }

  void value(const Expression& term) {
    if (term.kind == Operation::exp) {
      exponential(1, term.operands[0]);
    } else if (term.kind == Operation::sqrt) {
      fractional_power(term.operands[0], Rational(1) / 2);
    } else if (term.kind == Operation::parameter || term.kind == Operation::log) {
      opaque_value(term);
    } else {
      std::ranges::for_each(term.operands, [&](const Expression& operand) { value(operand); });
    }
  }

  void exponential_of_product(const Rational& factor, const Expression& term) {
    if (const std::optional<Rational> left = rational_value(term.operands[0])) {
      exponential(factor * *left, term.operands[1]);
    } else if (const std::optional<Rational> right = rational_value(term.operands[1])) {
      exponential(factor * *right, term.operands[0]);
    } else {
      opaque_exponential(factor, term);
    }
  }

  /// For exp(factor * term).
  void exponential(const Rational& factor, const Expression& term) {
    constexpr int largest_power = 1000;
    if (const std::optional<Rational> number = rational_value(term)) {
      opaque_exponential(factor * *number, term_of(1));
    } else if (term.kind == Operation::sum) {
      exponential(factor, term.operands[0]);
      exponential(factor, term.operands[1]);
    } else if (term.kind == Operation::negation) {
      exponential(-factor, term.operands[0]);
    } else if (term.kind == Operation::product) {
      exponential_of_product(factor, term);
    } else if (term.kind != Operation::log) {
      opaque_exponential(factor, term);
    } else if (cln::abs(factor) > largest_power) {
      refuse("it has a power too large to multiply out");
    } else if (cln::denominator(factor) == 1) {
      value(term.operands[0]);
    } else {
      fractional_power(term.operands[0], factor);
    }
  }

  const Claim& claim_;
  const Weights& weights_;
  Span span_;
  std::set<std::string> values_;
  std::map<std::string, Integer> exponents_;
  std::map<Integer, Integer> roots_;
  /// A rational value is no generator.
  std::set<Real> in_values_{Real(1)};
  std::set<Real> in_exponents_;
};

}  // namespace

std::string generators_of(const Claim& claim, const Weights& weights) {
  GeneratorSearch search(claim, weights);
  for (const Line& line : claim.lines) {
    if (line.weight && (claim.compares || line.side == Line::Side::after)) {
      search.add(line);
    }
  }
  return fmt::format("[{}]", fmt::join(search.generators(), "; "));
}

}  // namespace aggcheck::coq
