// Diagrams, polynomials, and the algebra behind GiNaC.
#include <doctest/doctest.h>

#include "engine/models.hpp"

namespace aggcheck::models {
namespace {

const Axes three_counts{{.domain = 0}, {.domain = 0, .parent = 1}, {.domain = 0, .parent = 2}};

std::vector<Point> small_points() {
  std::vector<Point> points;
  for (std::uint64_t code = 0; code < 216; ++code) {
    points.push_back({code % 6, code / 6 % 6, code / 36});
  }
  return points;
}

}  // namespace

TEST_CASE("conditions hold at exactly their points") {
  Budget budget;
  const Condition many = sum_at_least({0, 2}, 4, budget);
  const Condition box = inside({{1, 3}, {2, unbounded}, {}});
  const Condition without = both(many, negation(box, budget), budget);
  const Condition some = either(many, box, budget);
  const Condition pinned = restrict(many, 0, 3, budget);
  for (const Point& point : small_points()) {
    const bool is_many = point[0] + point[2] >= 4;
    const bool in_box = point[0] >= 1 && point[0] <= 3 && point[1] >= 2;
    CHECK((without.at(point) == 1) == (is_many && !in_box));
    CHECK((some.at(point) == 1) == (is_many || in_box));
    CHECK((pinned.at(point) == 1) == (point[2] >= 1));
  }
  CHECK(either(many, negation(many, budget), budget) == always());
  CHECK(last_threshold(many, three_counts) == 4);
}

TEST_CASE("the cells of a diagram partition the space, and carry its labels") {
  Budget budget;
  const Condition condition =
      agreement(sum_at_least({0, 1}, 3, budget), sum_at_least({1, 2}, 2, budget), budget);
  std::map<Point, int> visits;
  const auto visit = [&](const Box& cell, Diagram::Label label) {
    const Condition within = inside(cell);
    for (const Point& point : small_points()) {
      if (within.at(point) == 1) {
        ++visits[point];
        CHECK(condition.at(point) == label);
      }
    }
  };
  for_each_cell(condition, Box(3), visit, budget);
  for (const Point& point : small_points()) {
    CHECK(visits[point] == 1);
  }
}

TEST_CASE("the least point has the fewest individuals, not the first coordinates") {
  Budget budget;
  const Condition two_boxes =
      either(inside({{0, 0}, {7, 9}, {}}), inside({{2, 5}, {}, {3, 3}}), budget);
  CHECK(least_point(two_boxes, three_counts) == Point{2, 0, 3});
  CHECK_FALSE(least_point(never(), three_counts).has_value());
}

TEST_CASE("a piecewise sum joins the cells that have one value") {
  Budget budget;
  const Condition some = sum_at_least({0}, 1, budget);
  const Piecewise<Polynomial> first(some, {count(1), count(2)});
  const Piecewise<Polynomial> second(some, {count(2), count(1)});
  const Piecewise<Polynomial> total = sum_of<Polynomial>({first, second}, budget);
  CHECK(total.values() == std::vector{count(1) + count(2)});
}

TEST_CASE("polynomials in the basis of binomial coefficients") {
  Budget budget;
  const Polynomial falling = falling_factorial(0, 3, budget);
  CHECK(evaluate(falling, {10}) == Real(720));
  CHECK(evaluate(falling, {2}) == Real());
  CHECK(binomial_coefficients(falling, budget) == Polynomial::Terms{{{{0, 3}}, Real(6)}});
  CHECK(binomial_coefficients(product({count(0), count(0)}, budget), budget) ==
        Polynomial::Terms{{{{0, 1}}, Real(1)}, {{{0, 2}}, Real(2)}});
}

TEST_CASE("expansion keeps irrational coefficients exact") {
  Budget budget;
  const Polynomial root = constant(sqrt(Real(2)));
  const Polynomial expanded = product({count(0) + root, count(0) - root}, budget);
  CHECK(is_zero(expanded - product({count(0), count(0)}, budget) + constant(2)) == Answer::yes);
}

TEST_CASE("substitution replaces all axes at once, by zero too") {
  Budget budget;
  const Polynomial original = product({count(0), count(0), count(1)}, budget) + constant(5);
  const Polynomial swapped =
      substitute(original, {{0, count(1) + constant(1)}, {1, count(0)}}, budget);
  CHECK(evaluate(swapped, {2, 3}) == Real(37));
  CHECK(substitute(original, {{0, Polynomial()}}, budget) == constant(5));
  CHECK(pin(original, {{3, 3}, {}}) == Real(9) * count(1) + constant(5));
}

TEST_CASE("an expansion is paid for before it is made") {
  Budget budget;
  std::vector<Polynomial> counts;
  for (AxisId axis = 0; axis < 30; ++axis) {
    counts.push_back(count(axis));
  }
  const Polynomial high(Polynomial::Terms{{{{0, 30}}, Real(1)}});
  CHECK_THROWS_AS(static_cast<void>(substitute(high, {{0, sum(counts)}}, budget)), BudgetExceeded);
}

}  // namespace aggcheck::models
