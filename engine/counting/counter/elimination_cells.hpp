// Finds the cells of a table in which a formula holds.
#pragma once

#include <map>

#include "engine/counting/counter/elimination_form.hpp"

namespace aggcheck::propositional {

/// Sorted places in the list of all values of a scope, in which the first variable changes fastest.
using Cells = std::vector<std::uint32_t>;

[[nodiscard]] Cells complement(const Cells& cells, std::uint64_t count);

class TruthTables {
 public:
  TruthTables(const ShortForm& form, Budget& budget)
      : form_(form), budget_(budget), scopes_(form) {}

  [[nodiscard]] const Scope& scope_of(Node formula) { return scopes_.of(formula); }

  /// Among the cells of the formula's own scope, which must be few enough for a table.
  [[nodiscard]] Cells where(Node formula);

 private:
  // A test is a formula in one variable.
  const Cells& values_where(Node test);
  Cells cells_of_test(Node test, const Scope& scope);
  Cells row(const std::vector<Node>& tests, const Scope& scope);
  const Cells& evaluated(Node formula, const Scope& scope, std::map<Node, Cells>& known);

  const ShortForm& form_;
  Budget& budget_;
  Scopes scopes_;
  std::map<Node, Cells> values_;
};

}  // namespace aggcheck::propositional
