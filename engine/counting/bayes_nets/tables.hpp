// The tables of a ground net, which list only their non-zero entries.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "engine/counting/counter/elimination_tables.hpp"
#include "formulas/budget.hpp"
#include "formulas/nets/net.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck {

using VariableId = std::uint32_t;

template <class Number>
struct TableOf {
  /// All different.
  std::vector<VariableId> variables;
  std::map<std::vector<Value>, Number> entries;

  /// The value that an entry's key gives to one of the variables.
  [[nodiscard]] Value value_of(VariableId variable, const std::vector<Value>& key) const {
    return key.at(
        static_cast<std::size_t>(std::ranges::find(variables, variable) - variables.begin()));
  }
};
using Table = TableOf<Real>;

/// Fills a table whose list of variables may name one twice, as when a guard is also a parent.
class TableBuilder {
 public:
  explicit TableBuilder(const std::vector<VariableId>& variables);

  /// Adds to an entry, unless it gives two values to one variable.
  void add(const std::vector<Value>& values, const Real& number, Budget& budget);

  [[nodiscard]] Table finish() &&;

 private:
  Table table_;
  std::vector<std::size_t> columns_;
};

/// The product of the tables, summed over all variables that are not kept.
[[nodiscard]] Table sum_product(std::vector<Table> tables, const std::set<VariableId>& kept,
                                Budget& budget);
[[nodiscard]] TableOf<Ball> sum_product(std::vector<TableOf<Ball>> tables,
                                        const std::set<VariableId>& kept, Budget& budget);

/// The tables must have no parameters.
[[nodiscard]] std::vector<TableOf<Ball>> enclose(const std::vector<Table>& tables, long precision,
                                                 Budget& budget);

}  // namespace aggcheck
