#include <algorithm>

#include "formulas/budget.hpp"
#include "formulas/reading/random_trees.hpp"
#include "formulas/reading/reading.hpp"
#include "formulas/reading/weight_parser.hpp"
#include "formulas/syntax/expression_builders.hpp"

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

TEST_CASE("one tree is spelled as text and as LaTeX") {
  using build::name;
  using build::numeral;
  const Expression n = name("n1");
  const Expression third = build::quotient(numeral(1), numeral(3));
  struct Spelling {
    Expression tree;
    const char* text;
    const char* latex;
  };
  const std::vector<Spelling> spellings = {
      {build::infix("+", {n, read_expression({.text = "-1-w"})}), "n1 - 1-w", "{n}_{1}-1-{w}"},
      {build::power(third, build::product({n, n})), "(1/3)^(n1*n1)",
       R"({\left(\frac{1}{3}\right)}^{{n}_{1}\cdot {n}_{1}})"},
      {build::power(numeral("1e-9"), n), "(1e-9)^n1", R"({(1\cdot {10}^{-9})}^{{n}_{1}})"},
      {build::power(numeral("-2"), n), "(-2)^n1", "{(-2)}^{{n}_{1}}"},
      {read_expression({.text = "(a+b)/(2*c)"}), "(a+b)/(2*c)", R"(\frac{{a}+{b}}{2\cdot {c}})"},
      {build::binomial(n, numeral(2)), "C(n1,2)", R"(\binom{{n}_{1}}{2})"},
      {build::indexed("theta", {name("b"), numeral(0)}), "theta[b,0]", R"({\theta}_{{b},0})"},
      {build::infix("<=", {numeral(1), n, numeral(2)}), "1 <= n1 <= 2", R"(1\leq {n}_{1}\leq 2)"},
      {name("1$/x"), "1$/x", R"({\textit{1\$/x}})"}};
  for (const Spelling& spelling : spellings) {
    CHECK(to_string(spelling.tree) == spelling.text);
    CHECK(to_latex(spelling.tree) == spelling.latex);
  }
}
