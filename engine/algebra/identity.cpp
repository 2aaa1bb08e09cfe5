#include "engine/algebra/identity.hpp"

#include <algorithm>

#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck {
namespace {

/// What one zero test of an irrational number takes, in steps.
constexpr std::uint64_t steps_per_test = 40;

/// A size is tied to the counts, so terms that seem unlike may cancel.
bool has_size_term(const Polynomial& polynomial) {
  return std::ranges::any_of(polynomial.terms(),
                             [](const auto& term) { return has_size(term.second); });
}

struct Classes {
  ClosedForm form;
  /// Whether the exponents of different classes are proved to differ.
  bool separated = true;
};

Classes classes_of(const ClosedForm& form, Budget& budget) {
  Classes classes;
  std::vector<const Polynomial*> leaders;
  for (const auto& [exponent, coefficient] : form.terms()) {
    const Polynomial* leader = &exponent;
    for (const Polynomial* earlier : leaders) {
      budget.spend(steps_per_test + 4 * exponent.length());
      const Answer same = is_zero(exponent - *earlier);
      classes.separated = classes.separated && same != Answer::undecided;
      if (same == Answer::yes) {
        leader = earlier;
        break;
      }
    }
    if (leader == &exponent) {
      leaders.push_back(leader);
    }
    classes.form += ClosedForm(coefficient, *leader);
  }
  return classes;
}

}  // namespace

Answer is_zero(const Polynomial& polynomial) {
  Answer result = Answer::yes;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    const Answer answer = is_zero(coefficient);
    if (answer == Answer::no) {
      return has_size_term(polynomial) ? Answer::undecided : answer;
    }
    result = answer == Answer::undecided ? answer : result;
  }
  return result;
}

ClosedForm by_class(const ClosedForm& form, Budget& budget) {
  return classes_of(form, budget).form;
}

bool depends_on_size(const ClosedForm& form) {
  return std::ranges::any_of(form.terms(), [](const auto& term) {
    return has_size_term(term.first) || has_size_term(term.second);
  });
}

Answer vanishes(const ClosedForm& form, Budget& budget) {
  const Classes classes = classes_of(form, budget);
  budget.spend(steps_per_test * classes.form.length());
  Answer result = Answer::yes;
  for (const auto& [exponent, coefficient] : classes.form.terms()) {
    const Answer answer = is_zero(coefficient);
    if (answer == Answer::no) {
      return classes.separated && !depends_on_size(form) ? Answer::no : Answer::undecided;
    }
    result = answer == Answer::undecided ? answer : result;
  }
  return result;
}

}  // namespace aggcheck
