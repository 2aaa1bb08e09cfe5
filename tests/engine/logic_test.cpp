// The formula graph, the importer, the unary form and its axes.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/models.hpp"

namespace aggcheck::models {
namespace {

constexpr Term x{Term::Kind::variable, 0, 0};
constexpr Term y{Term::Kind::variable, 0, 1};
constexpr Term anna{Term::Kind::constant, 0, 0};
constexpr Term bob{Term::Kind::constant, 0, 1};
constexpr Node truth = Node::truth(true);
constexpr Node falsity = Node::truth(false);

/// Whether two formulas, each with the weight 1, are imported as one node.
bool import_alike(const std::string& first, const std::string& second) {
  const Problem both = problem("A(person)\nB\n1 " + first + "\n1 " + second);
  return both.factors.at(0).formula == both.factors.at(1).formula;
}

Axes axes_for(const std::string& text) {
  Budget budget;
  return axes_of(unary_form(problem(text), budget), budget);
}

}  // namespace

TEST_CASE("the graph applies the identities that need no search") {
  FormulaGraph graph;
  const Node p = graph.atom(0, {x});
  const Node q = graph.atom(1, {});
  CHECK(graph.atom(0, {x}) == p);
  CHECK(graph.atom(0, {y}) != p);
  CHECK(graph.conjunction({p, q, truth, p}) == graph.conjunction({q, p}));
  CHECK(graph.conjunction({graph.conjunction({p, q}), !p}) == falsity);
  CHECK(graph.disjunction({p, q}) == !graph.conjunction({!p, !q}));
  CHECK(graph.equivalence(!p, q) == !graph.equivalence(q, p));
  CHECK(graph.equivalence(p, falsity) == !p);
  CHECK(graph.equality(x, x) == truth);
  CHECK(graph.equality(anna, bob) == falsity);
  CHECK(graph.at_least(0, x, falsity) == truth);
  CHECK_MESSAGE(graph.at_least(1, x, truth) != truth, "the range may be empty");
}

TEST_CASE("substitution is simultaneous, and leaves bound variables alone") {
  FormulaGraph graph;
  Budget budget;
  const Node pair = graph.atom(0, {x, y});
  CHECK(graph.substitute(pair, {x, y}, {y, x}, budget) == graph.atom(0, {y, x}));
  const Node bound = graph.at_least(1, x, pair);
  CHECK(graph.substitute(bound, {x}, {anna}, budget) == bound);
  CHECK(graph.substitute(bound, {y}, {anna}, budget) ==
        graph.at_least(1, x, graph.atom(0, {x, anna})));
}

TEST_CASE("a count adds the listed members to the rest") {
  FormulaGraph graph;
  Budget budget;
  for (std::uint64_t bound = 0; bound <= 8; ++bound) {
    for (std::uint64_t rest = 0; rest <= 2; ++rest) {
      const auto rest_at_least = [&](std::uint64_t k) { return Node::truth(rest >= k); };
      const Node found = graph.at_least_among(bound, {truth, falsity, truth, truth, falsity},
                                              rest_at_least, budget);
      CHECK(found == Node::truth(3 + rest >= bound));
    }
  }
}

TEST_CASE("the importer gives one node to formulas that differ in spelling") {
  CHECK(import_alike("A(x) => B", "B v !A(y)"));
  CHECK(import_alike("FORALL x A(x)", "!(EXIST y !A(y))"));
  CHECK(import_alike("EXIST x (B ^ A(x))", "B ^ EXIST x A(x)"));
  CHECK(import_alike("A(x) ^ EXIST_OTHER y A(y)", "A(x) ^ EXIST y (y != x ^ A(y))"));
  CHECK(import_alike("A(x) ^ EXIST_OTHER x A(x)", "A(x) ^ EXIST_OTHER y A(y)"));
  CHECK_FALSE(import_alike("A(x) ^ EXIST_OTHER y A(y)", "A(x) ^ EXIST y A(y)"));
  CHECK_FALSE(import_alike("EXIST>=2 x (B v A(x))", "B v EXIST>=2 x A(x)"));
}

TEST_CASE("a variable that simplifies away is still grounded") {
  const Problem imported = problem("A(person)\nB\n1 B ^ x = x");
  CHECK(imported.graph->gate(imported.factors.at(0).formula).free.empty());
  CHECK(imported.factors.at(0).variables.size() == 1);
}

TEST_CASE("a named member's atoms are propositions, and a pair of unnamed ones has no form") {
  Budget budget;
  const UnaryForm form = unary_form(problem("B\nB <=> EXIST x Knows(Anna, x)."), budget);
  CHECK(std::ranges::count(form.propositions, "Knows(Anna,Anna)", &Feature::name) == 1);
  CHECK(form.properties.at(0).at(0).name == "Knows(Anna,_)");
  CHECK_THROWS_AS(static_cast<void>(unary_form(problem("B\n1 B ^ Knows(x, y)"), budget)),
                  OutsideFragment);
}

TEST_CASE("types that no formula tells apart share an axis") {
  CHECK(axes_for("B <=> EXIST x (P(x) ^ Q(x) ^ R(x)).").size() == 1 + 2);
  CHECK(axes_for("B <=> (EXIST x P(x)) ^ (EXIST x Q(x)).").size() == 1 + 4);
}

TEST_CASE("hidden properties divide a parent type, with their multiplicities") {
  const Axes axes = axes_for("#hidden N\nB <=> EXIST x (A(x) ^ N(x)).");
  REQUIRE(axes.size() == 4);
  CHECK(axes[0].role == Role::summed);
  CHECK(axes[1].multiplicity == 2);
  CHECK(axes[2].parent == 2);
  CHECK(axes[3].parent == 2);
  CHECK(axes[3].group == 1);
}

}  // namespace aggcheck::models
