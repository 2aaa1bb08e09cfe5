// Variable elimination, on tables that list only the cells that may not be zero. So hard formulas
// make tables short, and an empty table is a proof of zero even in ball arithmetic.
#pragma once

#include <type_traits>

#include "engine/counting/counter/elimination_order.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

/// What one operation on the number costs.
[[nodiscard]] std::uint64_t steps_for(const Real& number);
[[nodiscard]] std::uint64_t steps_for(const Ball& number);

namespace propositional {

/// A ball in a packed table needs no memory of its own, so it is cheaper than elsewhere.
template <class Number>
[[nodiscard]] std::uint64_t steps_for_entry(const Number& number) {
  return std::is_same_v<Number, Ball> ? 3 : steps_for(number);
}

/// The values of a scope in one word, with the first variable in the lowest bits.
using Key = std::uint64_t;

template <class Number>
struct PackedTable {
  /// All different.
  Scope scope;
  /// All different, in any order.
  std::vector<Key> keys;
  std::vector<Number> numbers;
};

/// The scope must fit in a key.
[[nodiscard]] Key pack(const std::vector<std::uint32_t>& values, const Scope& scope,
                       const ValueCounts& sizes);
[[nodiscard]] std::vector<std::uint32_t> unpack(Key key, const Scope& scope,
                                                const ValueCounts& sizes);

/// The product of the tables, summed over the variables that occur in them and are not kept. Its
/// scope is `kept`, which must all occur. Throws TooWide. For Real and Ball.
template <class Number>
[[nodiscard]] PackedTable<Number> sum_tables(std::vector<PackedTable<Number>> tables,
                                             const ValueCounts& sizes, const Scope& kept,
                                             Budget& budget);

}  // namespace propositional
}  // namespace aggcheck
