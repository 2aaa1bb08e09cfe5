// The gate for a model that is only written in another dialect: its text is read back, as a user
// would read it, and compared with the model.
#pragma once

#include "formulas/budget.hpp"
#include "formulas/numbers/zero_test.hpp"
#include "formulas/writing/dialect_printer.hpp"

namespace aggcheck::aggregators {

struct TranslationCheck {
  /// Whether the text, with each rounded weight put right, gives the model's predicates the same
  /// distribution at all sizes, and has its directives.
  Answer same = Answer::undecided;
  /// If that is undecided: no world with this many individuals or fewer tells the two apart.
  std::optional<std::uint64_t> compared_up_to;
  /// Unless the answer is yes, a sentence without a final stop.
  std::string reason;
};

/// Throws BudgetExceeded only for the timeout.
[[nodiscard]] TranslationCheck check_translation(const Model& model, const PrintedModel& printed,
                                                 Budget& budget);

}  // namespace aggcheck::aggregators
