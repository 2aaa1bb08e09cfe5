// Whole files, line by line.
#pragma once

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// Adds to the draft all that the file and the files that it includes say.
void parse_file(const std::shared_ptr<const Source>& source, Draft& draft);

/// Adds the one formula that the text holds, as a hard statement.
void parse_lone_formula(const std::shared_ptr<const Source>& source, Draft& draft);

}  // namespace aggcheck
