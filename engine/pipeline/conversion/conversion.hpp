// Theorem 1 for whole models, in both directions. Declarations and directives stay as they are.
#pragma once

#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Atoms, arguments and connectives in a converted model. Beyond it, BudgetExceeded is thrown.
inline constexpr std::uint64_t max_converted_size = 1'000'000;

/// The question's first model as a DI-MLN with the same distribution at every size. It has no
/// equality, but for tautologies about a domain that no predicate has.
[[nodiscard]] Model to_distinct(const PosedQuestion& posed, Budget& budget);

/// The same as an ordinary MLN: without `#distinct` and without `_OTHER`.
[[nodiscard]] Model to_ordinary(const PosedQuestion& posed);

}  // namespace aggcheck
