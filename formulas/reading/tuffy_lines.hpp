// What only Tuffy has around its clauses. The clauses themselves go through the one formula parser.
#pragma once

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// Moves past the marks before a declared predicate, and says whether they close its world.
bool take_declaration_marks(TokenCursor& cursor);

/// Moves past a `[Label] "text"` and the `@` of a fixed weight. Throws InputError, naming it, for a
/// line of Tuffy's that is no clause with a number for its weight.
void take_clause_marks(TokenCursor& cursor, Draft& draft);

/// Throws InputError if the clause compares a variable that its `EXIST` binds.
void refuse_existential_comparison(const DraftStatement& entry);

/// Says how the closed-world marks were read, if the file has any.
void note_closed_world(Draft& draft);

}  // namespace aggcheck
