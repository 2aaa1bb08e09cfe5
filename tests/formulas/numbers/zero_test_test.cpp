#include "formulas/numbers/zero_test.hpp"

#include <doctest/doctest.h>

#include "written.hpp"

using namespace aggcheck;
using written::number;

namespace {

void check_answers(Answer expected, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(is_zero(number(text)) == expected);
  }
}

void check_signs(std::optional<int> expected, const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(sign(number(text)) == expected);
  }
}

}  // namespace

TEST_CASE("rationals, roots and logs of rationals cancel") {
  check_answers(Answer::yes, {
                                 "0.1+0.2-0.3",
                                 "log(6)-log(2)-log(3)",
                                 "exp(3*log(2))-8",
                                 "sqrt(2)*sqrt(3)-sqrt(6)",
                                 "sqrt(8)-2*sqrt(2)",
                                 "1/(1+sqrt(2))-sqrt(2)+1",
                                 "log(1000003*1000033)-log(1000003)-log(1000033)",
                                 "sqrt(1000003*1000003*1000033)-1000003*sqrt(1000033)",
                                 "sqrt((1e90+7)*(1e90+7))-1e90-7",
                                 "exp(log(1009*1013))/1009-1013",
                                 "exp(log(1e-4000))-1e-4000",
                             });
}

TEST_CASE("logs of sums cancel") {
  check_answers(Answer::yes,
                {
                    "log(2/(1+exp(w)))+log(1+exp(w))-log(2)",
                    "log(2+2*exp(w))-log(2)-log(1+exp(w))",
                    "log(1+exp(-w))+w-log(1+exp(w))",
                    "log(alpha+(1-alpha))",
                    "exp(log(1-alpha))+exp(log(alpha))-1",
                    "log(1-1/(1+exp(w)))-w+log(1+exp(w))",
                    "log((1+exp(1.5))/(2*exp(1.5)))+log(2)-log(1+exp(-1.5))",
                    "log((1-alpha)*(1-beta))-log(1-alpha)-log(1-beta)",
                    "log(w*v)-log(w)-log(v)",
                    "log(w*w)-2*log(-w)",
                    "log(1+sqrt(2))+log(sqrt(2)-1)",
                    "1e18*log(1+2*exp(w)+exp(2*w))-2e18*log(1+exp(w))+log(1+r)-log(2+2*r)+log(2)",
                    "v*log(1+2*exp(w)+exp(2*w))-2*v*log(1+exp(w))",
                    "exp(v*log(1+2*r+r*r))-exp(2*v*log(1+r))",
                    "exp(1/(1+exp(w))+1/(1+exp(-w)))-exp(1)",
                    "sqrt(3+2*sqrt(2))-1-sqrt(2)",
                    "sqrt(1+2*exp(w)+exp(2*w))-1-exp(w)",
                    "sqrt(w)-exp(log(w)/2)",
                    "sqrt(4*p)*sqrt(p)-2*p",
                });
}

TEST_CASE("huge powers cancel without being multiplied out") {
  check_answers(
      Answer::yes,
      {
          "exp(1e18*log(2))*2-exp((1e18+1)*log(2))",
          "exp(1e18*log(6))-exp(1e18*log(2))*exp(1e18*log(3))",
          "exp(1e9*log(1+r))*(1+r)-exp((1e9+1)*log(1+r))+3*exp(1e8*log(3))-exp((1e8+1)*log(3))",
          "exp(1e18*log(alpha))/alpha-exp((1e18-1)*log(alpha))",
          "log(exp(1e18*log(2))+exp((1e18+1)*log(2)))-1e18*log(2)-log(3)",
          "exp(9000*log(10))-1e9000",
      });
  const Real base = number("1+exp(w)");
  CHECK(is_zero(exp(log(base) * 100) - power(base, 100)) == Answer::yes);
}

TEST_CASE("near misses are not zero") {
  check_answers(Answer::no, {
                                "0.693147-log(2)",
                                "exp(1e-4000)-1",
                                "exp(1e-9999*1e-9999*1e-9999)-1",
                                "log(1+1e-4000)",
                                "exp(1e18*log(2))+1-exp(1e18*log(2))",
                                "exp(1e18*log(2))*2+1-exp((1e18+1)*log(2))",
                                "sqrt(1e400+1)-1e200",
                                "log(1+exp(1e-300))-log(2)",
                                "log(1+exp(-1000))",
                                "exp(exp(exp(100)))",
                                "exp(1e9999)-exp(1e9998)",
                                "exp(1e-4000*w)-1",
                                "(w-1)*(w-2)*(w+1)*(2*w-1)*(w-3)",
                                "w-v",
                                "sqrt(w*w)-w",
                                "sqrt(3-2*sqrt(2))-1+sqrt(2)",
                                "log(w*w)/2-log(sqrt(w*w))+w-sqrt(w*w)",
                            });
}

TEST_CASE("what neither cancellation nor balls settle is undecided") {
  check_answers(Answer::undecided, {"log(1+exp(-1e9))-exp(-1e9)"});
}

TEST_CASE("a witness is in range, and the number is not zero there") {
  const Real value = number("(alpha-0.5)*log(w-100)");
  const Valuation witness = nonzero_at(value).value_or(Valuation());
  REQUIRE(witness.size() == written::parameters().size());
  CHECK(witness.at("w") > 100);
  CHECK(witness.at("alpha") < 1);
  CHECK(is_zero(substitute(value, witness)) == Answer::no);
  CHECK(nonzero_at(number("log(2)")) == Valuation());
  CHECK_FALSE(nonzero_at(number("w-w")));
}

TEST_CASE("a pole is no witness") {
  const Real w = number("w");
  const Valuation witness = nonzero_at(Real(1) / (w - 1)).value_or(Valuation{{"w", 1}});
  CHECK(witness.at("w") != 1);
}

TEST_CASE("signs hold over the whole range") {
  check_signs(1, {"1-alpha", "1-alpha*beta", "1-(1-alpha)*(1-beta)", "alpha*(1-alpha)", "2-p",
                  "1+w*w", "1-exp(-r)", "1-1/(1+exp(w))", "log(1+exp(w))", "log(1+2/r)",
                  "log(1+exp(-1e9))", "exp(1e-4000)-1", "exp(exp(exp(100)))-1"});
  check_signs(-1, {"log(alpha)", "log(1-alpha)", "sqrt(2)-1.4142135623730951"});
  check_signs(0, {"1/(1+exp(w))+1/(1+exp(-w))-1"});
  check_signs(std::nullopt, {"w", "p", "1-p", "w*w", "alpha-beta", "log(r)", "sqrt(p)",
                             "(2*alpha-1)*(2*alpha-1)", "exp(w)-1"});
}

TEST_CASE("substitution replaces only the given parameters") {
  CHECK(substitute(number("log(1-alpha)+w"), {{"alpha", Rational(1) / 4}}) == number("log(3/4)+w"));
}
