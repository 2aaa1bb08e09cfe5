// What a file uses, checked against what is declared.
#pragma once

#include "formulas/reading/vocabulary.hpp"

namespace aggcheck {

/// The members of each domain: those that are declared, then those that only formulas name.
using Members = std::map<std::string, std::vector<std::string>, std::less<>>;

/// Adds to the draft's model the domains, predicates and parameters that it uses without declaring
/// them. Refuses or notes the names that are likely to be slips.
[[nodiscard]] Members list_used_names(Draft& draft, const Declared& declared);

}  // namespace aggcheck
