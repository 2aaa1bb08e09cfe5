// Random identities: a true one never gets `no`, and a false one never gets `yes`.
#include <doctest/doctest.h>

#include <random>

#include "formulas/numbers/ball.hpp"
#include "written.hpp"

using namespace aggcheck;
using namespace aggcheck::written;

namespace {

constexpr unsigned seeds = 150;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string positive(int depth) {
    if (depth == 0) {
      return pick({"2", "3", "0.5", "12", "(2/3)", "1009", "1022117", "1018081", "alpha",
                   "(1-alpha)", "r", "(2-p)", "exp(w)", "exp(1.5)"});
    }
    return fill(pick({"(P+P)", "(P*P)", "(P/P)", "sqrt(P)", "exp(A/2000)", "log(1+P)", "P"}),
                depth);
  }

  std::string any(int depth) {
    if (depth == 0) {
      return pick({"w", "v", "p", "(-1)", "0.25", "log(6)", "(alpha-beta)", "sqrt(p)"});
    }
    return fill(pick({"(A+A)", "(A-P)", "(A*A)", "(A/P)", "log(P)", "sqrt(1+p*P)", "A"}), depth);
  }

  /// Replaces X and Y by one positive number each, and S and T by any numbers.
  std::string instance(const std::string& law, int depth) {
    const std::map<char, std::string> parts{
        {'X', positive(depth)}, {'Y', positive(depth)}, {'S', any(depth)}, {'T', any(depth)}};
    std::string text;
    for (const char letter : law) {
      text += parts.contains(letter) ? parts.at(letter) : std::string(1, letter);
    }
    return text;
  }

 private:
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }

  std::string fill(const std::string& pattern, int depth) {
    std::string text;
    for (const char letter : pattern) {
      text += letter == 'P'   ? positive(depth - 1)
              : letter == 'A' ? any(depth - 1)
                              : std::string(1, letter);
    }
    return text;
  }

  std::mt19937 random_;
};

/// Evaluates the written tree directly, sharing nothing with the exact forms.
Ball direct(const Expression& weight, const Valuation& values) {
  using Kind = Expression::Kind;
  constexpr long precision = 4096;
  if (weight.operands.empty()) {
    return Ball(weight.kind == Kind::number ? weight.number : values.at(weight.parameter),
                precision);
  }
  Ball result = direct(weight.operands.front(), values);
  for (std::size_t index = 1; index < weight.operands.size(); ++index) {
    const Ball next = direct(weight.operands[index], values);
    result = weight.kind == Kind::sum ? result + next : result * next;
  }
  switch (weight.kind) {
    case Kind::negation:
      return Ball(0) - result;
    case Kind::reciprocal:
      return Ball(1) / result;
    case Kind::log:
      return log(result);
    case Kind::exp:
      return exp(result);
    case Kind::sqrt:
      return sqrt(result);
    default:
      return result;
  }
}

Valuation random_point(unsigned seed) {
  std::mt19937 random(seed);
  const auto share = [&] { return Rational(static_cast<long>(1 + random() % 100)) / 101; };
  return {{"alpha", share()}, {"beta", share()},      {"p", share()},
          {"r", share() * 5}, {"v", share() * 8 - 4}, {"w", share() * 8 - 4}};
}

}  // namespace

TEST_CASE("random instances of true laws are zero, and are not once they are disturbed") {
  const std::vector<std::string> laws{"log(X*Y)-log(X)-log(Y)",
                                      "log(X/Y)+log(Y)-log(X)",
                                      "exp(log(X)+log(Y))-X*Y",
                                      "exp(S+T)-exp(S)*exp(T)",
                                      "log(exp(S)*X+exp(S)*Y)-S-log(X+Y)",
                                      "S/X+T/Y-(S*Y+T*X)/(X*Y)",
                                      "X/(X+Y)+Y/(X+Y)-1",
                                      "sqrt(X)*sqrt(Y)-sqrt(X*Y)",
                                      "sqrt(X*X)-X",
                                      "exp(S*log(X*Y))-exp(S*log(X))*exp(S*log(Y))",
                                      "exp(1e18*log(X))*X-exp((1e18+1)*log(X))"};
  unsigned proved = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const int depth = seed % 3 == 0 ? 2 : 1;
    const std::string text = Generator(seed).instance(laws[seed % laws.size()], depth);
    CAPTURE(text);
    const Real value = number(text);
    const Answer answer = is_zero(value);
    CHECK(answer != Answer::no);
    CHECK(sign(value).value_or(0) == 0);
    CHECK(is_zero(value + number("1e-30*exp(w)")) != Answer::yes);
    proved += answer == Answer::yes ? 1 : 0;
  }
  CHECK(proved >= seeds * 95 / 100);
}

TEST_CASE("random numbers keep their value and sign, and read back") {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const std::string text = Generator(seed).any(3);
    CAPTURE(text);
    const Real value = number(text);
    const Valuation point = random_point(seed);
    const Ball expected = direct(expression(text), point);
    REQUIRE(expected.is_finite());
    for (const Real& form : {value, simplify(value)}) {
      const Ball actual = enclose(substitute(form, point), 4096);
      CHECK(actual.is_finite());
      CHECK_FALSE((actual - expected).sign());
    }
    if (const std::optional<int> proved = sign(value)) {
      CHECK(expected.sign().value_or(0) == *proved);
    }
    CHECK(is_zero(number(to_string(value)) - value) == Answer::yes);
  }
}
