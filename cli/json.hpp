// The output for programs.
#pragma once

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "formulas/numbers/real.hpp"

namespace aggcheck::cli {

using Json = nlohmann::ordered_json;

/// Prints the object on one line, after the field `schema`.
void print_json(const Console& console, const Json& fields);

/// The verdict `undecided`, with the reason and the name of the limit.
[[nodiscard]] Json limit_json(const BudgetExceeded& limit);

/// The nearest double, for display only; null if the number has parameters or is too large.
[[nodiscard]] Json nearest_json(const Real& value);

/// The same, but null too for a number that is too small, since a factor of zero forbids a world.
[[nodiscard]] Json approximate_json(const Real& value);

}  // namespace aggcheck::cli
