// The normalizer, the unquantifier, the product form and its sums.
#include <doctest/doctest.h>

#include "engine/models.hpp"
#include "engine/pipeline/product_form/multinomial.hpp"
#include "engine/pipeline/product_form/summation.hpp"

namespace aggcheck::models {
namespace {

Term variable(std::uint32_t index) {
  return {Term::Kind::variable, 0, index};
}

Term individual(std::uint32_t index) {
  return {Term::Kind::individual, 0, index};
}

ProductForm product_of(const std::string& formulas) {
  Budget budget;
  return product_form(one_parent(formulas), budget);
}

/// The total weight of the ways to give `left` individuals the options from `next` on.
Integer ways(const std::vector<int>& factors, const std::vector<Option>& options, std::size_t next,
             unsigned left) {
  if (next == options.size()) {
    return left == 0 ? 1 : 0;
  }
  Integer total = 0;
  Integer factor = 1;
  for (unsigned taken = 0; taken <= left; ++taken, factor = factor * factors[next]) {
    if (taken >= options[next].count.low && taken <= options[next].count.high) {
      total += cln::binomial(left, taken) * factor * ways(factors, options, next + 1, left - taken);
    }
  }
  return total;
}

}  // namespace

TEST_CASE("a clause with 12 variables is normalized without walking its partitions") {
  FormulaGraph graph;
  std::vector<Term> variables;
  std::vector<Node> literals;
  for (std::uint32_t index = 0; index < 12; ++index) {
    variables.push_back(variable(index));
    literals.push_back(graph.atom(0, {variable(index)}));
  }
  Budget budget(20'000);
  const std::vector<DistinctFormula> forms =
      Normalizer(graph, budget)
          .normalize(graph.disjunction(literals), variables, {}, Node::truth(false));
  Integer partitions = 0;
  for (const DistinctFormula& form : forms) {
    partitions += form.copies;
  }
  CHECK(forms.size() == 12);
  CHECK_MESSAGE(partitions == 4'213'597, "the twelfth Bell number");
}

TEST_CASE("a quantifier is split into the constants, the free variables and the others") {
  FormulaGraph graph;
  Budget budget;
  const Term named{Term::Kind::constant, 0, 0};
  const auto holds = [&](Term term) { return graph.atom(0, {term}); };
  const Node formula = graph.conjunction(
      {!graph.equality(variable(0), named), graph.at_least(1, variable(1), holds(variable(1)))});
  const std::vector<DistinctFormula> forms =
      Normalizer(graph, budget).normalize(formula, {variable(0)}, {named}, Node::truth(false));
  REQUIRE(forms.size() == 1);
  CHECK(forms[0].scope == Scope{named, individual(0)});
  const Node others = graph.at_least(1, individual(1), holds(individual(1)));
  CHECK(forms[0].formula == graph.disjunction({holds(named), holds(individual(0)), others}));
}

TEST_CASE("Example 3: FORALL_OTHER x A(x) is false from S = 1 on") {
  ProductForm product = product_of("#distinct\n1 FORALL_OTHER x A(x)");
  Budget budget;
  Unquantifier unquantifier(product.form.graph, product.axes, budget);
  REQUIRE(product.distinct.at(0).size() == 1);
  CHECK(product.distinct[0][0].formula != Node::truth(false));
  CHECK(unquantifier.unquantified(product.distinct[0][0].formula) == Node::truth(false));
  CHECK(threshold(product) == 1);
}

TEST_CASE("the threshold counts the variables in scope, not the free ones of the body") {
  CHECK(threshold(product_of("1 B ^ A(x) ^ A(y)")) == 0);
  CHECK(threshold(product_of("1 A(x) ^ A(y) ^ EXIST_OTHER z A(z)")) == 3);
  CHECK(threshold(product_of("B <=> EXIST>=1000000 x A(x).")) == 1'000'000);
}

TEST_CASE("a theta counts the orders of its individuals") {
  const ProductForm product = product_of("3 B ^ A(x) ^ A(y)\nB => A(x).");
  const std::map<Powers, std::optional<Real>> expected{
      {{{n0_axis, 1}}, std::nullopt}, {{{n1_axis, 1}}, Real(3)}, {{{n1_axis, 2}}, Real(6)}};
  CHECK(log_thetas(product, {1, 5, 5}) == expected);
  CHECK(log_thetas(product, {0, 5, 5}).empty());
  CHECK_FALSE(product.log_u.at({1, 1, 4}).has_value());
  CHECK(evaluate(product.log_u.at({1, 0, 4}).value(), {1, 0, 4}) == Real(48));
}

TEST_CASE("multinomial sums equal the sums written out, for all limits on the counts") {
  const std::vector<int> factors{2, 3, 1};
  const std::vector<Interval> limits{{}, {0, 0}, {2, unbounded}, {1, 3}};
  for (std::size_t choice = 0; choice < 64; ++choice) {
    std::vector<Option> options;
    for (std::size_t option = 0; option < factors.size(); ++option) {
      options.push_back({log(Real(factors[option])), limits[(choice >> (2 * option)) % 4]});
    }
    Budget budget;
    const Piecewise<ClosedForm> total = multinomial_sum(options, 0, budget);
    for (unsigned size = 0; size <= 10; ++size) {
      INFO("choice ", choice, ", size ", size);
      const Integer expected = ways(factors, options, 0, size);
      CHECK(same(evaluate(total.at({size}), {size}), Real(expected)));
      CHECK(total.at({size}).terms().empty() == (expected == 0));
    }
  }
}

TEST_CASE("hidden causes are summed in closed form, unless their weight is quadratic") {
  Budget budget;
  const Problem causes = problem("#hidden N\nN(x) => A(x).\nlog(2) N(x)\nB <=> EXIST x N(x).");
  const ProductForm product = product_form(causes, budget);
  Point point(product.axes.size());
  point[product.axes[1].parent] = 4;
  point[product.axes.back().parent] = 5;
  CHECK(same(evaluate(sum_out(product, budget).at(point), point), Real(243)));

  const ProductForm pairs = product_form(problem("#hidden N\nB\n1 N(x) ^ N(y)"), budget);
  CHECK_THROWS_AS(static_cast<void>(sum_out(pairs, budget)), OutsideFragment);
}

}  // namespace aggcheck::models
