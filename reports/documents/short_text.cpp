#include "reports/documents/short_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::reports {

void refuse_short(const std::string& reason) {
  throw BudgetExceeded("short proof", "the verdict has no short proof, since " + reason);
}

Text short_math(Expression expression) {
  constexpr std::size_t longest = 160;
  if (to_string(expression).size() > longest) {
    refuse_short("a closed form is too long");
  }
  return math(std::move(expression));
}

Text short_logic(Formula formula) {
  constexpr std::size_t longest = 500;
  if (to_string(formula).size() > longest) {
    refuse_short("a formula is too long");
  }
  return logic(std::move(formula));
}

Text in_series(std::vector<Text> items) {
  if (items.size() < 2) {
    return join(items);
  }
  const Text last = std::move(items.back());
  items.pop_back();
  return prose("{} and {}", {join(items), last});
}

Text predicates_text(const std::vector<std::string>& names) {
  std::vector<Text> items;
  items.reserve(names.size());
  for (const std::string& name : names) {
    items.push_back(logic(atom_formula(name)));
  }
  return in_series(std::move(items));
}

Text numbers_text(std::vector<std::size_t> positions) {
  std::ranges::sort(positions);
  if (positions.size() > 2 && positions.back() - positions.front() + 1 == positions.size()) {
    return words(fmt::format("({}) to ({})", positions.front() + 1, positions.back() + 1));
  }
  std::vector<Text> items;
  items.reserve(positions.size());
  for (const std::size_t position : positions) {
    items.push_back(words(fmt::format("({})", position + 1)));
  }
  return in_series(std::move(items));
}

}  // namespace aggcheck::reports
