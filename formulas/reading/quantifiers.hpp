// The heads of quantifiers: `EXIST x,y`, `EXIST>=3 x`, `\forall X:`.
#pragma once

#include <optional>
#include <vector>

#include "formulas/reading/draft.hpp"

namespace aggcheck {

/// A comparison with a number, as a counting quantifier: `< 3` is "at most 2".
struct Count {
  Formula::Kind kind = Formula::Kind::exactly;
  std::uint64_t bound = 0;
  bool negated = false;
};

struct QuantifierHead {
  Count count;
  bool other = false;
  std::vector<Argument> variables;
};

/// Whether the cursor is at a quantifier, and not at a predicate or variable of the same name.
[[nodiscard]] bool starts_quantifier(const TokenCursor& cursor, const Draft& draft);
[[nodiscard]] QuantifierHead take_quantifier_head(TokenCursor& cursor, Draft& draft);

/// Takes a comparison and a number, if the cursor is at a comparison.
[[nodiscard]] std::optional<Count> take_count(TokenCursor& cursor);

[[nodiscard]] Formula counted_formula(const Count& count, Argument variable, Formula body,
                                      bool other = false);

}  // namespace aggcheck
