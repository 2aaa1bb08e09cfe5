#include <doctest/doctest.h>

#include "support/program.hpp"

using support::contains;
using support::run;

namespace {

/// The three levels and the saturation, such as "no exact exact 1".
std::string summary(const nlohmann::json& fields) {
  std::string text;
  for (const char* name : {"without_quantifiers", "with_quantifiers", "with_hidden"}) {
    text += fields.at(name).get<std::string>() + " ";
  }
  return text + fields.at("saturation").dump();
}

void expect(const std::string& expected, const std::vector<std::string>& aggregators) {
  for (const std::string& aggregator : aggregators) {
    CAPTURE(aggregator);
    const support::Result result = run({"classify", "--json", aggregator});
    REQUIRE(result.status == 0);
    CHECK(summary(result.json()) == expected);
    CHECK(result.json()["range_proved"] == true);
  }
}

void expect_error(const std::string& aggregator, const std::string& place,
                  const std::string& cause) {
  const support::Result result = run({"classify", aggregator});
  CAPTURE(aggregator);
  CAPTURE(result.err);
  CHECK(result.status == 2);
  CHECK(contains(result.err, "aggregator:" + place));
  CHECK(contains(result.err, cause));
}

}  // namespace

TEST_CASE("the table of the usual aggregators is computed") {
  const nlohmann::json table = run({"classify", "--table", "--json"}).json();
  std::vector<std::string> found;
  for (const nlohmann::json& row : table["rows"]) {
    found.push_back(summary(row));
  }
  const std::string hopeless = "no no unknown null";
  const std::string near = "no approximate approximate null";
  CHECK(found == std::vector<std::string>{"no exact exact 1", "no exact exact 1",
                                          "no exact exact 3", hopeless, hopeless, hopeless,
                                          "no approximate exact null", "no approximate exact null",
                                          "no no exact null", near, hopeless, near, hopeless});
  CHECK(contains(run({"classify", "--table"}).out, "noisy OR"));
}

TEST_CASE("degenerate parameters change the row") {
  expect("no exact exact 1", {"noisy-or(0)", "noisy-and(0)", "at-least-fraction(1)"});
  expect("exact exact exact 0", {"noisy-or(1)", "noisy-and(1)", "at-least-fraction(0)",
                                 "at-least(0)", "logistic(1,2,2)", "logistic(1,0,0)"});
  expect("no approximate approximate null", {"logistic(0,0,1)", "logistic(3,-1,-2)"});
}

TEST_CASE("functions of the size") {
  expect("exact exact exact 0", {"0.3", "2^n/(1+2^n)", "sigmoid(n^2 - 7*n)",
                                 "if(n < 4, 1/(n+1), 1)", "n0/n + n1/n", "(1 + tanh(n))/2"});
  expect("approximate exact exact 0", {"n >= 3", "n = 1", "n >= 1000000", "if(n < 4, 1/n, 0)",
                                       "if(n = 2, 0.5, sigmoid(n))", "n0 + n1 >= 3"});
  expect("approximate approximate approximate 0",
         {"1/n", "mod(n,2)/n", "1/sqrt(n)", "n*0.5^n", "1/log(n+2)", "sigmoid(n)^2"});
  expect("approximate approximate exact 0", {"0.5^n"});
  expect("approximate approximate approximate 0", {"exp(-1/n)"});
  expect("no exact exact 0", {"if(n < 5, 0.3, 0.5)"});
  expect("no approximate exact 0", {"n/(2*n+1)"});
  expect("no no unknown 0", {"mod(n,2)", "(1 + (-1)^n)/2", "n % 3 = 0"});
}

TEST_CASE("constants and sigmoids on the unbounded cells") {
  expect("no exact exact 1", {"if(n1 >= 1, sigmoid(n), sigmoid(-n))", "if(n1 = 0, 0.01, 0.9)",
                              "0^n1", "min(n1, 1)", "n0 > 0 and n1 > 0", "floor(n1/n)"});
  expect("no exact exact 2",
         {"if(n < 5, n1/n, 0.5)", "min(n0, n1) >= 2", "not (n1 < 2 or n0 < 1)"});
  expect("no exact exact 4", {"1 <= n1 <= 3", "min(1, n1/4)", "n1^2 > 10"});
  expect("no exact exact 1000000", {"at-least(1000000)"});
  expect("no approximate approximate 1",
         {"if(n1 >= 1, sigmoid(n), 0)", "if(n1 >= 1, sigmoid(n), sigmoid(n + 1))",
          "if(n1 >= 1, sigmoid(n), sigmoid(-2*n))", "if(n1 = 0, 1/n, 0.5)"});
}

TEST_CASE("limits along rows, columns and in the interior") {
  expect("no approximate exact null", {"1 - 0.99*0.3^n1", "exp(-n1)", "0.3^n0 * 0.6^n1"});
  expect("no approximate approximate null",
         {"1/(1+n1)", "sigmoid(n0*n1)", "1 - 0.5^min(n0,n1)", "n1/n^2", "sigmoid(n0*n1 - 5*n)",
          "mod(n1,2)/n", "sigmoid(n1 - n0)/n"});
  expect("no no exact null", {"n1/(n+1)", "(n1+1)/(n+2)", "0.1 + 0.8*average"});
  expect("no no unknown null",
         {"n1^2/n^2", "sigmoid(n1^2 - n0)", "n1 = n0", "n1 - n0 >= 2", "abs(n1 - n0)/n",
          "mod(n0,2)*0.5^n1", "4*n0*n1/n^2", "n1 = 2*n0 + 7", "floor(n1/2) = n1/2"});
  expect("no no unknown 4", {"if(n1 = 3, mod(n0,2), 0)"});
}

TEST_CASE("narrow directions decide the limit of a regression") {
  expect("no no unknown null", {"sigmoid((n1 - 7*n0)^2)", "1/(1 + ((n0 - n1 - 2)*n)^2)",
                                "sigmoid((n1 - 4*n0)*(n1 - 4.1*n0))"});
  expect("no approximate approximate null", {"sigmoid(n0^2 - 1.99*n0*n1 + n1^2)"});
}

TEST_CASE("aggregators that cannot be cut into quotients are still refuted") {
  for (const char* aggregator :
       {"n1^2 > n0", "sigmoid(4*n1/n - 2)", "n1/n >= 1/sqrt(2)", "at-least-fraction(0.001)",
        "sqrt(n1/n)", "n1 = 0 and n0 > 1e6 or n1 > n0 + 1e6"}) {
    CAPTURE(aggregator);
    const nlohmann::json fields = run({"classify", aggregator, "--json"}).json();
    CHECK(fields["with_quantifiers"] == "no");
    CHECK(fields["without_quantifiers"] == "no");
  }
}

TEST_CASE("what is not proved is unknown") {
  const support::Result result =
      run({"classify", "if(n1 = 0, mod(floor(n*sqrt(2)), 2) = 0, 0)", "--json"});
  CHECK(result.status == 0);
  CHECK(result.json()["with_quantifiers"] == "unknown");
  CHECK(result.json()["range_proved"] == false);
  CHECK(contains(result.err, "neither proved nor refuted"));
}

TEST_CASE("a no comes with two sequences and the error that no encoding can beat") {
  const nlohmann::json witness = run({"classify", "average", "--json"}).json()["witness"];
  CHECK(witness["sequences"][0]["counts"] == "(9*t, t)");
  CHECK(witness["sequences"][0]["limit"] == 0.1);
  CHECK(witness["sequences"][1]["limit"] == 0.9);
  CHECK(witness["least_error"] == 0.4);
}

TEST_CASE("names ignore case and may be parts of an expression") {
  expect("no exact exact 1", {"OR", "1 - And", "0.5*or", "or and not and", "(n-n1) = 0"});
  expect("no approximate exact null", {"Noisy_Or(0.3)", "1 - noisy-or(1/3)"});
}

TEST_CASE("a malformed expression is refused with its place") {
  expect_error("1 - 0.3^", "1:9", "expected a number");
  expect_error("n2/n", "1:1", "'n2' is not a count");
  expect_error("2 n1", "1:3", "'*'");
  expect_error("if(n1 = 0, 1)", "1:1", "takes 3 arguments");
  expect_error("noisy-or", "1:1", "1 - a^n1");
  expect_error("sigmoid(n1", "1:8", "never closed");
  expect_error(std::string(5000, '('), "1:", "nested too deeply");
  CHECK(run({"classify"}).status == 2);
}

TEST_CASE("an expression that is no probability is refused with the counts") {
  expect_error("n1/1000", "1:1", "above 1 at n0 = 0, n1 = 1001");
  expect_error("noisy-or(1.5)", "1:1", "below 0 at n0 = 0, n1 = 1");
  expect_error("1.001^n1/1e6", "1:1", "above 1 at n0 = 0, n1 = 13823");
  expect_error("min(1, n1/n0)", "1:11", "undefined at n0 = 0, n1 = 1");
  expect_error("sigmoid(log(n1))", "1:9", "undefined at n0 = 1, n1 = 0");
  expect_error("sigmoid(1/(n1 - 3*n0 - 50))", "1:11", "n0 = 0, n1 = 50");
  expect_error("abs((-0.5)^(n/2))", "1:5", "whole powers");
  expect_error("log(n)/100", "1:1", "above 1");
}
