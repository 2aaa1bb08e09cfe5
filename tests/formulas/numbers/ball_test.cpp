#include "formulas/numbers/ball.hpp"

#include <doctest/doctest.h>

#include "written.hpp"

using namespace aggcheck;
using written::number;

TEST_CASE("decimals have the right digits") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"0.5", "0.5"},
      {"100", "100"},
      {"-2/3", "-0.666667"},
      {"log(2)", "0.693147"},
      {"0.9999999", "1"},
      {"1.2e4000", "1.2e+4000"},
      {"-123456789012345678901234567890", "-1.23457e+29"},
      {"exp(1e-4000)-1", "1e-4000"},
      {"exp(1e18*log(10))", "1e+1000000000000000000"},
      {"exp(1e18*log(2))*2+1-exp((1e18+1)*log(2))", "1"},
      {"1/(1+sqrt(2))-sqrt(2)+1", "0"}};
  for (const auto& [text, digits] : cases) {
    CHECK(decimal(number(text)).value_or("none") == digits);
  }
  CHECK(decimal(number("exp(1)"), 25) == "2.718281828459045235360287");
  CHECK_FALSE(decimal(number("exp(exp(exp(100)))")));
}

TEST_CASE("a wide ball has no sign or decimal") {
  const Ball third(Rational(1) / 3);
  CHECK_FALSE((third - third).sign());
  CHECK_FALSE(third.decimal(30));
  CHECK((third - Ball(1)).sign() == -1);
}

TEST_CASE("an undefined operation stays undefined") {
  CHECK_FALSE((Ball(1) / Ball(0) * Ball(0) + Ball(1)).sign());
  CHECK_FALSE((log(Ball(0)) * Ball(0) + Ball(1)).sign());
  CHECK_FALSE(exp(sqrt(Ball(-1))).sign());
}

TEST_CASE("operations in place keep the greater precision") {
  Ball value(1);
  value /= Ball(3, 256);
  value *= 7UL;
  value /= 2UL;
  CHECK(value.decimal(30) == "1.16666666666666666666666666667");
  CHECK(max(value, Ball(2)).decimal(6) == "2");
  CHECK(min(value, Ball(2)).approximate() == doctest::Approx(7.0 / 6));
}
