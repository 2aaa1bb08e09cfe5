#include "formulas/numbers/real.hpp"

#include <doctest/doctest.h>

#include "formulas/budget.hpp"
#include "written.hpp"

using namespace aggcheck;
using written::number;

TEST_CASE("numbers are written as a modeller would") {
  for (const std::string text : {"0",
                                 "0.3",
                                 "1/3",
                                 "-2",
                                 "1e-40",
                                 "log(3)",
                                 "-log(2)",
                                 "log(2/3)",
                                 "log(0.3)",
                                 "log(3)/2",
                                 "log(250/243)/6",
                                 "40*log(2)",
                                 "1+exp(1.5)",
                                 "2*sqrt(2)",
                                 "sqrt(6)",
                                 "w-1",
                                 "w/2",
                                 "log(1-alpha)",
                                 "1/(1+exp(w))",
                                 "(2+exp(w))/(1+exp(w))",
                                 "log(2)-log(1+exp(w))",
                                 "exp(1e18*log(2))"}) {
    CHECK(to_string(number(text)) == text);
  }
}

TEST_CASE("very long integers read back") {
  const Real value = power(Real(7), 40'000) / power(Real(2), 40'000) + number("w");
  CHECK(number(to_string(value)) == value);
}

TEST_CASE("summands add up to the number") {
  const Real value = number("3/2+5*log(2)-w");
  std::vector<Real> parts;
  for (const auto& [monomial, coefficient] : value.summands()) {
    parts.push_back(monomial * coefficient);
  }
  CHECK(parts.size() == 3);
  CHECK(sum(parts) == value);
  CHECK(value.has_parameters());
  CHECK_FALSE(value.rational());
}

TEST_CASE("simplifying cancels denominators") {
  CHECK(simplify(number("1/(1+exp(w))+1/(1+exp(-w))")) == Real(1));
  CHECK(simplify(number("log(1009*1013)-log(1009)")) == number("log(1013)"));
  CHECK(simplify(number("1+exp(w)")) == number("1+exp(w)"));
}

TEST_CASE("arithmetic refuses to grow without bound") {
  CHECK_THROWS_AS((void)power(Real(3), 1'000'000'000'000), BudgetExceeded);
  Real tower = 1;
  const auto build = [&tower] {
    for (int floor = 0; floor < 1000; ++floor) {
      tower = exp(tower);
    }
  };
  CHECK_THROWS_AS(build(), BudgetExceeded);
}
