#include <algorithm>

#include "formulas/budget.hpp"
#include "formulas/reading/random_trees.hpp"
#include "formulas/reading/reading.hpp"
#include "formulas/reading/weight_parser.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

namespace {

bool same(const Formula& left, const Formula& right) {
  return left.kind == right.kind && left.predicate == right.predicate &&
         left.arguments == right.arguments && left.bound == right.bound &&
         left.other == right.other && std::ranges::equal(left.operands, right.operands, same);
}

}  // namespace

TEST_CASE("a printed model reads back as the same model") {
  // Names that are also keywords, or that only quotation marks make constants.
  RandomTrees random(1, {{"x", "person"},
                         {"v", "person"},
                         {"true", "person"},
                         {"exist", "person"},
                         {"inf", "person"},
                         {"V", "person", true},
                         {"7", "person", true},
                         {"x", "person", true},
                         {"it's \xC3\xA9", "person", true}});
  for (int round = 0; round < 1500; ++round) {
    Model model = RandomTrees::vocabulary();
    for (int line = 0; line < 3; ++line) {
      model.statements.push_back({.formula = random.formula(static_cast<int>(random.below(4)))});
      if (random.below(2) == 0) {
        model.statements.back().weight = random.arithmetic(3);
      }
    }
    const std::string text = to_string(model);
    INFO(text);
    const Model back = model_of(text);
    REQUIRE(back.statements.size() == 3);
    for (std::size_t line = 0; line < 3; ++line) {
      const Statement& written = model.statements[line];
      REQUIRE(same(back.statements[line].formula, written.formula));
      REQUIRE(back.statements[line].weight.has_value() == written.weight.has_value());
      if (written.weight) {
        REQUIRE((rational_value(*back.statements[line].weight) == rational_value(*written.weight)));
      }
    }
  }
}

TEST_CASE("decimals are exact") {
  const auto exact = [](const char* text) { return to_string(parse_decimal(text).value()); };
  CHECK(exact("-1.5e-3") == "-3/2000");
  CHECK(exact(".5") == "1/2");
  CHECK(exact("+012.E1") == "120");
  for (const char* text : {"", ".", "-", "1e", "e1", "1.2.3", "#x10", "1,5", "1 ", "--1"}) {
    CHECK_FALSE(parse_decimal(text).has_value());
  }
  CHECK_THROWS_AS(static_cast<void>(parse_decimal("1e99999999999999999999")), BudgetExceeded);
  for (const char* text : {"0", "-0.125", "1200", "12.5", "0.001", "1e-40", "-1.25e30"}) {
    CHECK(exact_decimal(parse_decimal(text).value()).value() == text);
  }
  CHECK_FALSE(exact_decimal(Rational(1) / Rational(6)).has_value());
}

TEST_CASE("LaTeX") {
  const Statement statement =
      model_of("-log(1-alpha)/2 B v !EXIST>=2 x1 is_a(x1, y)").statements[0];
  CHECK(to_latex(*statement.weight) == R"(-\frac{\ln (1-{\alpha})}{2})");
  CHECK(to_latex(statement.formula) ==
        R"(B \vee \neg (\exists^{\geq 2} x_{1}\, (\textit{is\_a}(x_{1}, y))))");
  CHECK(to_latex(read_expression({.text = "1-(a-b)"})) == R"(1-({a}-{b}))");
  CHECK(latex_text("\\input{a} 5% $x^2") ==
        R"(\textbackslash{}input\{a\} 5\% \$x\textasciicircum{}2)");
}
