#include "formulas/budget.hpp"

#include <doctest/doctest.h>

using namespace aggcheck;

TEST_CASE("a budget ends when its steps are spent") {
  Budget budget(10);
  budget.spend(10);
  CHECK_THROWS_AS(budget.spend(1), BudgetExceeded);
}

TEST_CASE("a share is charged to the budget that it came from") {
  Budget budget(10);
  Budget share = budget.share(8);
  share.spend(8);
  CHECK_THROWS_AS(budget.spend(3), BudgetExceeded);
}
