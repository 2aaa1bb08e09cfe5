#include "formulas/numbers/weights.hpp"

#include <doctest/doctest.h>

#include "written.hpp"

using namespace aggcheck;
using namespace aggcheck::written;

namespace {

template <typename Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

void check_error(const std::string& text, const std::string& expected) {
  const std::string error = error_of([&] { (void)number(text); });
  CAPTURE(error.substr(0, 300));
  CHECK(error.find(expected) != std::string::npos);
}

std::string nested(const std::string& before, const std::string& after, int depth) {
  std::string text = "2";
  for (int level = 0; level < depth; ++level) {
    text.insert(0, before).append(after);
  }
  return text;
}

}  // namespace

TEST_CASE("a weight that is never defined is an error with its place") {
  check_error("1+log(0)", "weight:1:3: error: log of zero");
  check_error("log(1-2)", "log of a negative number");
  check_error("sqrt(alpha-1)", "sqrt of a negative number");
  check_error("1/(sqrt(8)-2*sqrt(2))", "division by zero");
  check_error("1/(1/(1+exp(w))+1/(1+exp(-w))-1)", "division by zero");
  check_error("log(-p)", "never positive");
  check_error("log(w)+log(-w)", "found no values");
  check_error("2*gamma", "weight:1:3: error: unknown parameter 'gamma'");
  check_error("1/(log(1+exp(-1e9))-exp(-1e9))", "cannot decide");
}

TEST_CASE("numbers that explode are refused") {
  check_error(nested("exp(", ")", 100), "beyond the limits");
  check_error(nested("log(3+", ")", 100), "beyond the limits");
  check_error(nested("1e9999*", "", 100), "beyond the limits");
}

TEST_CASE("only a weight that may be undefined gets a note") {
  for (const std::string text : {"log(1-alpha)", "log(1/(1+exp(3*w)))", "sqrt(p)", "1/r"}) {
    CHECK(weights_for(text).notes().empty());
  }
  for (const std::string text : {"log(w)", "log(p)", "1/w", "log(1-alpha-beta)"}) {
    CHECK(weights_for(text).notes().size() == 1);
  }
}

TEST_CASE("the example makes every weight defined") {
  for (const std::string text :
       {"log(w-1e30)", "log(w-100)+log(100.001-w)", "log(0.01-alpha-beta-p)", "log(v-w-50)+log(w)",
        "sqrt(-w*w)", "1/(w-1)", "log(log(log(w)))"}) {
    CAPTURE(text);
    const Weights weights = weights_for(text);
    CHECK(sign(exp(substitute(weights.value(expression(text)), weights.example()))) == 1);
  }
  CHECK(weights_for("w").example().at("alpha") == Rational(1) / 2);
  CHECK(Weights().example().empty());
}

TEST_CASE("settings replace parameters") {
  const auto set = [](const std::string& name, const std::string& text) {
    return Weights(parameters(), {}, {{name, expression(text)}});
  };
  CHECK(set("alpha", "log(2)").value(expression("exp(alpha)")) == Real(2));
  CHECK_FALSE(set("p", "1").example().contains("p"));
  CHECK(error_of([&] { set("alpha", "1"); }).find("its range is (0,1)") != std::string::npos);
  CHECK(error_of([&] { set("gamma", "1"); }).find("no parameter 'gamma'") != std::string::npos);
}

TEST_CASE("a parameter declared twice meets both ranges") {
  const Weights weights({{"w", Bound{0}}, {"w", std::nullopt, Bound{1}}}, {});
  CHECK(sign(weights.value(expression("w*(1-w)"))) == 1);
  CHECK_THROWS_AS(Weights({{"w", Bound{1}}, {"w", std::nullopt, Bound{1}}}, {}), InputError);
  CHECK(Weights({{"w", Bound{2, true}, Bound{2, true}}}, {}).value(expression("w")) == Real(2));
}

TEST_CASE("a number from elsewhere must be defined somewhere that the weights are") {
  const Weights weights = weights_for("log(w)");
  CHECK_NOTHROW((void)weights.value(expression("log(v)")));
  CHECK_THROWS_AS((void)weights.value(expression("log(-w)")), InputError);
}
