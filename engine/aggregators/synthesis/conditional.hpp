// The distribution that a posed addition gives one propositional child of one unary parent.
#pragma once

#include <set>

#include "engine/aggregators/classification/region.hpp"
#include "formulas/aggregators/tree.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::aggregators {

/// The children, and the hidden predicates that a chain of added predicates in common formulas
/// links to one. The formulas without any of them weigh all values of the children alike.
[[nodiscard]] std::set<std::string> linked_to_children(const PosedQuestion& posed);

/// The one unary parent that the one propositional child depends on, if the addition is of that
/// kind. Where several would do, since the child depends on none, it is the first.
[[nodiscard]] std::optional<std::string> sole_parent(const PosedQuestion& posed);

struct Conditional {
  /// P(B = 1), with an arbitrary value where it is not defined.
  Tree probability;
  /// Zero on the splits that the addition is known to rule out, and one on the others.
  Tree defined{Real(1)};
  /// Whether the addition is proved to allow every split.
  bool total = true;
};

/// Nothing if the child depends on more than that parent, or the hidden predicates have no sum in
/// closed form.
[[nodiscard]] std::optional<Conditional> conditional_of(const PosedQuestion& posed,
                                                        const std::string& parent, Budget& budget);

/// P(B = 1) for n1 = 0, ..., size, from the ground formulas; nothing where g is zero. All other
/// parents are false, and all other populations as small as they can be. Empty if the question
/// names more individuals than `size`.
[[nodiscard]] std::vector<std::optional<Real>> ground_conditional(const PosedQuestion& posed,
                                                                  const std::string& parent,
                                                                  std::uint64_t size,
                                                                  Budget& budget);

/// Whether the ground formulas give all the children's atoms together the distribution that those
/// of `original` do, wherever that has one. The sizes are as above, and there is no other parent.
[[nodiscard]] bool has_same_ground_conditional(const PosedQuestion& posed,
                                               const PosedQuestion& original,
                                               const std::string& parent, std::uint64_t size,
                                               Budget& budget);

}  // namespace aggcheck::aggregators
