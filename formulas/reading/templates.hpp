// Templates: `+x` stands for each member of its domain, and `*f` for both `f` and `!f`.
#pragma once

#include <vector>

#include "formulas/reading/used_names.hpp"

namespace aggcheck {

/// The statements that `entry` stands for, each with the full weight.
[[nodiscard]] std::vector<Statement> expand_template(DraftStatement entry, const Members& members,
                                                     Draft& draft);

}  // namespace aggcheck
