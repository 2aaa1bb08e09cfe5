// Rewrites statements without what only the native syntax has.
#pragma once

#include <optional>
#include <vector>

#include "formulas/syntax/dialect.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Throws the InputError that says what the dialect lacks.
[[noreturn]] void cannot_express(const Dialect& dialect, std::string_view construct,
                                 const Span& span);

/// The statement's formula without `#distinct`, `_OTHER`, truth values, and the quantifiers that
/// the dialect lacks. Its variables have plain names, and none is shadowed.
[[nodiscard]] Formula lowered(const Statement& statement, const Model& model,
                              const Dialect& dialect);

/// Soft statements that Alchemy does not split and that together weigh every world as the lowered
/// `statement` does, up to a factor that depends on the sizes alone. Nothing if no short list does.
[[nodiscard]] std::optional<std::vector<Statement>> whole_clauses_of(const Statement& statement);

/// The same where no clause needs copies for a variable that it lacks. Throws InputError otherwise.
[[nodiscard]] std::vector<Statement> as_whole_clauses(const Statement& statement,
                                                      const Dialect& dialect);

}  // namespace aggcheck
