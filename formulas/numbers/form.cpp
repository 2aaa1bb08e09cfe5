#include "formulas/numbers/form.hpp"

#include <algorithm>

#include "formulas/numbers/allowance.hpp"

namespace aggcheck::numbers {
namespace {

constexpr std::size_t size_limit = 4'000'000;
constexpr int depth_limit = 40;
constexpr long power_limit = 100'000;

void include(Measure& whole, const Measure& part) {
  whole.size += part.size;
  whole.depth = std::max(whole.depth, part.depth);
  if (whole.samples == nullptr) {
    whole.samples = part.samples;
  }
}

std::size_t words(const Rational& value) {
  return 1 + bit_length(value) / 64;
}

int sign_of(const Rational& value) {
  return cln::compare(value, Rational(0));
}

Measure measure_of(const Monomial& monomial) {
  Measure measure = Form::measure(monomial.exponent);
  for (const Factor& factor : monomial.factors) {
    if (std::abs(factor.power) > power_limit) {
      throw BudgetExceeded("number-size", "an exact number has too high a power");
    }
    include(measure, Form::measure(factor.atom->argument));
    include(measure, {.samples = factor.atom->samples.get()});
  }
  if (++measure.depth > depth_limit) {
    throw BudgetExceeded("number-size", "an exact number is nested too deeply");
  }
  return measure;
}

}  // namespace

const std::vector<Term>& Form::terms(const Real& value) {
  static const std::vector<Term> none;
  return value.terms_ ? value.terms_->list : none;
}

Measure Form::measure(const Real& value) {
  Measure measure = value.terms_ ? value.terms_->measure : Measure{};
  measure.size += words(value.constant_);
  return measure;
}

Real Form::make(const Rational& constant, std::vector<Term> terms) {
  Real result(constant);
  if (terms.empty()) {
    return result;
  }
  Measure measure;
  std::size_t work = 0;
  for (const Term& term : terms) {
    const std::size_t length = words(term.coefficient);
    include(measure, term.monomial->measure);
    measure.size += length;
    work += 1 + length / 8;
  }
  if (measure.size > size_limit) {
    throw BudgetExceeded("number-size", "an exact number has too many terms or digits");
  }
  Allowance::spend(work);
  result.terms_ = std::make_shared<const Terms>(Terms{std::move(terms), measure});
  return result;
}

int order(const Atom& left, const Atom& right) {
  if (&left == &right) {
    return 0;
  }
  if (left.kind != right.kind) {
    return left.kind < right.kind ? -1 : 1;
  }
  if (left.kind == Atom::Kind::parameter) {
    return left.parameter.name.compare(right.parameter.name);
  }
  return order(left.argument, right.argument);
}

int order(const Monomial& left, const Monomial& right) {
  if (&left == &right) {
    return 0;
  }
  // Later atoms weigh more, so that single atoms come in their own order.
  auto one = left.factors.rbegin();
  auto other = right.factors.rbegin();
  for (; one != left.factors.rend() || other != right.factors.rend(); ++one, ++other) {
    const int later = one == left.factors.rend()      ? -1
                      : other == right.factors.rend() ? 1
                                                      : order(*one->atom, *other->atom);
    const long difference = (later >= 0 ? one->power : 0) - (later <= 0 ? other->power : 0);
    if (difference != 0) {
      return difference < 0 ? -1 : 1;
    }
  }
  return order(left.exponent, right.exponent);
}

int order(const Real& left, const Real& right) {
  const std::vector<Term>& ones = Form::terms(left);
  const std::vector<Term>& others = Form::terms(right);
  auto one = ones.rbegin();
  auto other = others.rbegin();
  for (; &ones != &others && (one != ones.rend() || other != others.rend()); ++one, ++other) {
    const int later = one == ones.rend()       ? -1
                      : other == others.rend() ? 1
                                               : order(*one->monomial, *other->monomial);
    if (later != 0) {
      return later > 0 ? sign_of(one->coefficient) : -sign_of(other->coefficient);
    }
    if (one->coefficient != other->coefficient) {
      return cln::compare(one->coefficient, other->coefficient);
    }
  }
  return cln::compare(Form::constant(left), Form::constant(right));
}

std::size_t term_count(const Real& value) {
  return Form::terms(value).size() + (cln::zerop(Form::constant(value)) ? 0 : 1);
}

std::vector<Term> all_terms(const Real& value) {
  static const auto one = std::make_shared<const Monomial>();
  std::vector<Term> terms;
  if (!cln::zerop(Form::constant(value))) {
    terms.push_back({Form::constant(value), one});
  }
  terms.insert(terms.end(), Form::terms(value).begin(), Form::terms(value).end());
  return terms;
}

Real as_real(const Term& term) {
  if (term.monomial->is_one() || cln::zerop(term.coefficient)) {
    return term.coefficient;
  }
  return Form::make(0, {term});
}

Real as_real(const Rational& coefficient, Monomial monomial) {
  monomial.measure = measure_of(monomial);
  return as_real(Term{coefficient, std::make_shared<const Monomial>(std::move(monomial))});
}

Real as_real(const AtomPtr& atom) {
  if (atom->kind == Atom::Kind::divisor) {
    return atom->argument;
  }
  return as_real(1, {.factors = {{atom, 1}}});
}

AtomPtr make_atom(Atom::Kind kind, const Real& argument) {
  return std::make_shared<const Atom>(Atom{.kind = kind, .argument = argument});
}

const Real* log_argument(const Term& term) {
  const Monomial& monomial = *term.monomial;
  if (monomial.factors.size() != 1 || monomial.exponent != Real()) {
    return nullptr;
  }
  const Factor& factor = monomial.factors.front();
  const bool plain = factor.power == 1 && factor.atom->kind == Atom::Kind::log;
  return plain ? &factor.atom->argument : nullptr;
}

std::optional<Integer> integer_log_argument(const Term& term) {
  const Real* argument = log_argument(term);
  if (argument == nullptr || !Form::terms(*argument).empty()) {
    return std::nullopt;
  }
  // The log of a fraction is always split, so a rational argument is an integer.
  return cln::numerator(Form::constant(*argument));
}

std::vector<Term> compound_logs(const Real& value) {
  std::vector<Term> logs = Form::terms(value);
  std::erase_if(logs, [](const Term& term) {
    return log_argument(term) == nullptr || integer_log_argument(term);
  });
  return logs;
}

}  // namespace aggcheck::numbers
