// Templates: `+x` stands for each member of its domain, and `*f` for both `f` and `!f`.
#pragma once

#include <vector>

#include "formulas/reading/used_names.hpp"

namespace aggcheck {

/// Records a variable that has a `+`. To pracmln and ProbCog it is another variable than the one
/// without, and to Forclift another one in each atom, so there it gets a name of its own.
void mark_per_member(Argument& variable, const Span& span, const Dialect& dialect,
                     DraftStatement& entry);

/// Forclift makes wrong copies of an atom in which a variable with a `+` stands twice.
void refuse_repeated_template_variable(const Formula& atom, const Span& span);

/// Says so where `+x` and one of the `unmarked` variables are read as one.
void note_shared_template_variable(const DraftStatement& entry, const NameSet& unmarked,
                                   const Span& span, Draft& draft);

/// The statements that `entry` stands for, each with the full weight.
[[nodiscard]] std::vector<Statement> expand_template(DraftStatement entry, const Members& members,
                                                     Draft& draft);

}  // namespace aggcheck
