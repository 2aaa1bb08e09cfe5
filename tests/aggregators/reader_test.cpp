#include "formulas/aggregators/reader.hpp"

#include <doctest/doctest.h>

#include <array>

#include "formulas/reading/lexer.hpp"

namespace aggcheck::aggregators {

TEST_CASE("an aggregator within a line ends where it cannot go on") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"noisy-or(a) of A(x)", "noisy-or(a)", "of"},
      {"or of A(x) when G(x)", "or", "of"},
      {"(or) and not and of A(x)", "(or) and not and", "of"},
      {"or\n(1)", "or", "("},
      {"n1 > 0\n- 1", "n1 > 0", "-"},
      {"n1\n= 1", "n1", "="},
      {"or\nor", "or", "or"},
      {"min(1\n- a, 0.5) of", "min(1\n- a, 0.5)", "of"},
  };
  for (const auto& row : cases) {
    TokenCursor cursor(std::make_shared<const Source>(Source{.text = row[0]}));
    CHECK(std::string(parse_aggregator(cursor).span.text()) == row[1]);
    CHECK(std::string(cursor.peek().text) == row[2]);
  }
}

TEST_CASE("the parameters of an aggregator keep their letter case") {
  TokenCursor cursor(std::make_shared<const Source>(Source{.text = "a_b + A_b"}));
  const Expression aggregator = parse_aggregator(cursor);
  const Tree terms = tree_of(aggregator, {{"a_b", Real(2)}, {"A_b", Real(3)}}).operands()[0];
  CHECK((terms.operands()[0].number() == Real(2) && terms.operands()[1].number() == Real(3)));
  CHECK_THROWS_AS(static_cast<void>(tree_of(aggregator, {{"a_b", Real(2)}})), InputError);
}

}  // namespace aggcheck::aggregators
