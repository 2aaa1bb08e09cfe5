// Halpern's principle: does the marginal equal the class-level value at every size?
#pragma once

#include <string>

#include "engine/counting/marginals/marginal.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

struct SizedValue {
  Sizes sizes;
  ExactOrBall value;
};

struct Equivalence {
  Answer holds = Answer::undecided;
  /// With `no`: the failing size with the fewest individuals among those that could be settled.
  std::optional<SizedValue> counterexample;
  /// Whether all smaller sizes were settled.
  bool proved_first = false;
  /// Unless it holds: all sizes with up to `tried` members of open populations are settled, and
  /// `agreeing` are those of them at which the two are proved equal.
  std::uint64_t tried = 0;
  std::vector<Sizes> agreeing;
  /// The open populations that are proved to have no bearing on the marginal.
  std::vector<DomainId> without_bearing;
  /// As all populations grow at one pace.
  std::optional<ExactOrBall> limit;
  /// Why it is undecided.
  std::string obstacle;
  /// It holds since it does at the least size, and the model is projective.
  bool by_projectivity = false;
};

/// The closed forms, unless there are none or they take too long.
[[nodiscard]] std::optional<std::vector<MarginalForm>> affordable_forms(Marginal& marginal,
                                                                        Budget& budget);

/// The marginal at the smallest size at which a world is possible; nothing if there is proved to be
/// none. Throws BudgetExceeded if the search for one ends first.
[[nodiscard]] std::optional<SizedValue> first_value(Marginal& marginal, const Box& within,
                                                    Budget& budget);

/// With parameters, `yes` is for all their values, and `no` for some.
[[nodiscard]] Equivalence compare_with(const ExactOrBall& class_level, Marginal& marginal,
                                       const Box& within, Budget& budget);

}  // namespace aggcheck
