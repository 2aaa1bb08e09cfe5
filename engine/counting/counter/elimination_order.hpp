// The order in which variables are summed out. It is chosen before any tables are multiplied.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "formulas/budget.hpp"

namespace aggcheck::propositional {

/// Variables are numbered from zero, and so are the values of each.
using Variable = std::uint32_t;
using Scope = std::vector<Variable>;
using ValueCounts = std::vector<std::uint32_t>;

/// The values of a table's variables must fit in one word, and its entries in memory.
inline constexpr unsigned most_key_bits = 63;
inline constexpr std::uint64_t most_entries = 1'500'000;

[[nodiscard]] inline unsigned bits_for(std::uint32_t values) {
  return static_cast<unsigned>(std::bit_width(std::max(values, 2U) - 1));
}

[[nodiscard]] bool fits_in_key(const Scope& scope, const ValueCounts& sizes);

/// The number of ways to give values to the variables, or a number that no table reaches.
[[nodiscard]] std::uint64_t cells_of(const Scope& scope, const ValueCounts& sizes);

/// Some table would be too large.
class TooWide : public BudgetExceeded {
 public:
  explicit TooWide(std::size_t culprit)
      : BudgetExceeded("width", "too many atoms depend on one another to sum them in tables"),
        culprit_(culprit) {}

  /// The place, among those given to the function that threw, of a table or factor in the way.
  [[nodiscard]] std::size_t culprit() const { return culprit_; }

 private:
  std::size_t culprit_;
};

struct Shape {
  Scope scope;
  /// Whether the table has an entry in every cell.
  bool full = false;
};

/// The refusal that blames the widest table with this variable.
[[nodiscard]] TooWide too_wide_at(Variable variable, const std::vector<Shape>& shapes);

/// The variables that occur and are not kept, each time the one of least fill. Throws TooWide if
/// the tables of this order are sure to be too large.
[[nodiscard]] std::vector<Variable> order_by_fill(const std::vector<Shape>& shapes,
                                                  const ValueCounts& sizes, const Scope& kept,
                                                  Budget& budget);

}  // namespace aggcheck::propositional
