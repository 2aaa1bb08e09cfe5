// The models beyond one parent, and the comparisons, against full grounding.
#include "oracle/families.hpp"

#include <doctest/doctest.h>

#include "properties/comparison.hpp"

namespace aggcheck::properties {

TEST_CASE("random models: many parents") {
  compare_family(oracle::many_parents);
}

TEST_CASE("random models: summed predicates") {
  compare_family(oracle::summed_predicates);
}

TEST_CASE("random models: a base") {
  compare_family(oracle::with_base);
}

TEST_CASE("random models: independent parts") {
  compare_family(oracle::independent_parts);
}

TEST_CASE("random models: an indexed child") {
  compare_family(oracle::indexed_child);
}

TEST_CASE("random models: outside the fragment") {
  compare_family(oracle::outside_the_fragment);
}

TEST_CASE("random models: two distributions") {
  compare_family(oracle::two_distributions);
}

TEST_CASE("random models: two conditionals") {
  compare_family(oracle::two_conditionals);
}

TEST_CASE("random models: two formulas") {
  compare_family(oracle::two_formulas);
}

}  // namespace aggcheck::properties
