// The identity lemma, constancy and saturation.
#include <doctest/doctest.h>

#include "engine/models.hpp"

namespace aggcheck::models {
namespace {

/// n0 and n1, of one population.
const Axes two_counts{{.domain = 0}, {.domain = 0, .parent = 1}};

ClosedForm power_of(int base, const Polynomial& exponent) {
  return exponential(log(Real(base)) * exponent);
}

/// Of the function that is `within` on the box and `outside` elsewhere.
Constancy constancy_of(const Box& box, const ClosedForm& within,
                       const std::optional<ClosedForm>& outside) {
  Budget budget;
  return constancy(PartialForm(inside(box), {outside, within}), two_counts, budget);
}

std::uint64_t size_of(const Constancy& refuted) {
  REQUIRE(refuted.witnesses.size() == 2);
  CHECK(individuals(two_counts, refuted.witnesses[0]) ==
        individuals(two_counts, refuted.witnesses[1]));
  return individuals(two_counts, refuted.witnesses[0]);
}

Saturation saturation_of(const std::string& formulas) {
  Budget budget;
  const ProductForm product = product_form(one_parent(formulas), budget);
  return saturation(odds_of(product, budget), product.axes, budget);
}

}  // namespace

TEST_CASE("a closed form vanishes iff each class does") {
  Budget budget;
  const Polynomial n = count(0);
  const ClosedForm six = product(power_of(2, n), power_of(3, n), budget);
  CHECK(vanishes(six - power_of(6, n), budget) == Answer::yes);
  CHECK(vanishes(power_of(2, n + constant(1)) - power_of(2, n) - power_of(2, n), budget) ==
        Answer::yes);
  // These agree at n = 0 and 1, and at n = 1 and 2.
  CHECK(vanishes(power_of(2, product({n, n}, budget)) - power_of(2, n), budget) == Answer::no);
  CHECK(vanishes(power_of(2, n) - ClosedForm(Real(2) * n), budget) == Answer::no);
}

TEST_CASE("constancy accepts any function of the size") {
  const ClosedForm of_size = power_of(2, count(0) + count(1));
  CHECK(constancy_of(Box(2), of_size, std::nullopt).answer == Answer::yes);
  CHECK(constancy_of({{0, 0}, {}}, power_of(2, count(1)), of_size).answer == Answer::yes);
  CHECK_MESSAGE(
      constancy_of({{3, 3}, {}}, power_of(5, count(1)), std::nullopt).answer == Answer::yes,
      "one point for each size");
}

TEST_CASE("constancy finds the smallest difference, however late") {
  const ClosedForm one(Real(1));
  CHECK(size_of(constancy_of({{400, unbounded}, {600, unbounded}}, ClosedForm(Real(2)), one)) ==
        1000);
  Budget budget;
  const ClosedForm late = exponential(falling_factorial(1, 9, budget));
  CHECK(size_of(constancy_of(Box(2), late, std::nullopt)) == 9);
}

TEST_CASE("a polynomial that vanishes on a short interval is no difference") {
  Budget budget;
  const ClosedForm one(Real(1));
  const ClosedForm cubic = exponential(falling_factorial(1, 3, budget));
  CHECK(constancy_of({{}, {0, 2}}, cubic, one).answer == Answer::yes);
  CHECK(size_of(constancy_of({{}, {0, 3}}, cubic, one)) == 3);
}

TEST_CASE("the least saturation") {
  CHECK(saturation_of("1 B ^ x = x").least == 0);
  CHECK(saturation_of("1 B ^ x = x").depends_on_parents == Answer::no);
  CHECK(saturation_of("B <=> EXIST x A(x).").least == 1);
  CHECK(saturation_of("B <=> EXIST=5 x A(x).").least == 6);
  CHECK_MESSAGE(saturation_of("B <=> EXIST>=2 x A(x).\n1 EXIST>=9 x A(x)").least == 2,
                "below the syntactic threshold");
  CHECK_MESSAGE(saturation_of("B <=> EXIST x A(x).\nEXIST x A(x).").least == 0,
                "splits where g is zero are ignored");
  const Saturation logistic = saturation_of("1 B ^ A(x)");
  CHECK(logistic.saturated == Answer::no);
  CHECK_FALSE(logistic.least.has_value());
  CHECK(logistic.depends_on_parents == Answer::yes);
}

}  // namespace aggcheck::models
