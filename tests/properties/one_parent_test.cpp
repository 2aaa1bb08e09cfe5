// The paper's fragment against grounding: the verdict, every pass, and Theorems 1 to 4.
#include "oracle/one_parent.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "formulas/reading/reader.hpp"
#include "oracle/families.hpp"
#include "properties/comparison.hpp"
#include "properties/passes.hpp"

namespace aggcheck::properties {
namespace {

constexpr std::size_t most_parents = 10;

/// The paper's k + q: no formula can tell counts apart beyond it.
std::uint64_t syntactic_threshold(const oracle::Trial& trial) {
  std::uint64_t highest = 0;
  for (const oracle::Statement& statement : trial.model.statements) {
    const std::size_t own =
        free_variables(statement.formula).size() + quantifier_depth(statement.formula);
    highest = std::max<std::uint64_t>(highest, own);
  }
  return highest;
}

bool is_same(const LogFactor& left, const LogFactor& right) {
  return left && right ? is_zero(*left - *right) == Answer::yes : !left && !right;
}

void check_point(const oracle::Trial& trial, const Comparison& comparison, const Point& point,
                 oracle::Effort& left) {
  INFO("B = ", point[child_axis], ", n0 = ", point[n0_axis], ", n1 = ", point[n1_axis]);
  LogFactor expected;
  if (const auto grounded =
          oracle::log_u(trial, point[child_axis] == 1, {point[n0_axis], point[n1_axis]}, left)) {
    expected = comparison.posed.weights.value(read_expression({.text = text_of(*grounded)}));
  }
  const ProductForm& product = comparison.verdict.aggregator->analysis->product;
  CHECK_MESSAGE(is_same(from_distinct_form(product, point), expected), "Theorem 1");
  if (std::min(point[n0_axis], point[n1_axis]) >= threshold(product)) {
    CHECK_MESSAGE(is_same(from_unquantified_form(product, point), expected), "Theorem 3");
  }
  CHECK(is_same(from_thetas(product, point), expected));
  CHECK(is_same(from_polynomial(product, point), expected));
}

void check_passes(const oracle::Trial& trial, const Comparison& comparison) {
  const std::uint64_t last = threshold(comparison.verdict.aggregator->analysis->product);
  CHECK(last <= syntactic_threshold(trial));
  oracle::Effort left = effort();
  // Every cell, and one step beyond its corner.
  for (std::uint64_t n = 1; n <= 2 * (last + 1); ++n) {
    for (std::uint64_t n1 = 0; n1 <= n; ++n1) {
      if (std::max(n - n1, n1) <= last + 1) {
        check_point(trial, comparison, {0, n - n1, n1}, left);
        check_point(trial, comparison, {1, n - n1, n1}, left);
      }
    }
  }
}

void check_saturation_witnesses(const oracle::Trial& trial, const Saturation& found) {
  REQUIRE(found.witnesses.size() == 2);
  const oracle::Split first{found.witnesses[0][n0_axis], found.witnesses[0][n1_axis]};
  const oracle::Split second{found.witnesses[1][n0_axis], found.witnesses[1][n1_axis]};
  CHECK(first.n0 + first.n1 == second.n0 + second.n1);
  oracle::Effort left = effort();
  const bool witnesses_differ = aggregator_differs(trial, first, second, left);
  CHECK(witnesses_differ);
  if (found.least) {
    CHECK(std::min({first.n0, first.n1, second.n0, second.n1}) + 1 == *found.least);
    return;
  }
  // Beyond k + q the log-odds is one polynomial, of degree three at most. If it is a function of n
  // on this grid, it is so everywhere.
  const std::size_t start = syntactic_threshold(trial);
  bool differs = false;
  for (std::size_t step = 0; step < 9 && !differs; ++step) {
    const oracle::Split corner{start + step / 3, start + step % 3};
    differs =
        aggregator_differs(trial, {corner.n0 + 1, corner.n1}, {corner.n0, corner.n1 + 1}, left);
  }
  CHECK_MESSAGE(differs, "the aggregator is saturated");
}

void check_saturation(const oracle::Trial& trial, const Comparison& comparison) {
  const Saturation& found = comparison.verdict.aggregator->saturation;
  CHECK(found.saturated == (found.least ? Answer::yes : Answer::no));
  CHECK(found.depends_on_parents == (found.least == 0 ? Answer::no : Answer::yes));
  if (comparison.verdict.outcome.holds == Answer::yes) {
    CHECK_MESSAGE(found.least.has_value(), "Theorem 4");
  }
  if (found.least) {
    CHECK(least_saturation_seen(trial, effort(), most_parents) <= *found.least);
  }
  if (found.least != 0) {
    check_saturation_witnesses(trial, found);
  }
}

void check_aggregator(const oracle::Trial& trial, const Comparison& comparison) {
  REQUIRE(comparison.verdict.aggregator.has_value());
  CHECK(comparison.verdict.outcome.smallest);
  for (const auto check : {check_passes, check_saturation}) {
    try {
      check(trial, comparison);
    } catch (const oracle::Exhausted&) {
      continue;
    }
  }
}

}  // namespace

TEST_CASE("random models: one parent") {
  compare_family(oracle::one_parent, check_aggregator);
}

TEST_CASE("random models: one parent, without quantifiers") {
  const auto check = [](const oracle::Trial& trial, const Comparison& comparison) {
    check_aggregator(trial, comparison);
    if (comparison.verdict.outcome.holds == Answer::yes) {
      CHECK_MESSAGE(comparison.verdict.aggregator->saturation.least == 0, "Theorem 2");
    }
  };
  compare_family(oracle::one_parent_unquantified, check);
}

}  // namespace aggcheck::properties
