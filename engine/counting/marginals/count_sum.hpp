// A total weight, as a sum over the numbers of individuals of each type.
#pragma once

#include <map>
#include <optional>

#include "engine/algebra/closed_form.hpp"
#include "engine/algebra/piecewise.hpp"
#include "engine/counting/marginals/query.hpp"

namespace aggcheck {

/// The weight of one way to give the individuals their types: `factor`, times each base to the
/// power of its axis. It has the empty factor exactly where it is zero.
struct CountWeight {
  ClosedForm factor;
  std::map<AxisId, ClosedForm> bases;

  friend auto operator<=>(const CountWeight&, const CountWeight&) = default;
};

struct Summand {
  /// Zero on the axes of propositions, which are summed already.
  Box cell;
  CountWeight weight;
};

/// The axes whose counts add up to the unnamed individuals of one population.
struct TypeGroup {
  DomainId domain = 0;
  std::uint64_t named = 0;
  std::vector<AxisId> types;
};

/// The sum, over the points of each cell, of the weight times the multinomial coefficients.
struct CountSum {
  std::size_t axes = 0;
  std::vector<TypeGroup> groups;
  std::vector<Summand> summands;
  /// How many ground atoms the sum covers, as a polynomial in the sizes.
  Polynomial atoms;
};

/// How many ground atoms the form's features with one role stand for, as a polynomial in the sizes.
[[nodiscard]] Polynomial atoms_with(Role role, const UnaryForm& form);

/// The size of a population less its named members.
[[nodiscard]] Polynomial unnamed_in(const Vocabulary& vocabulary, DomainId domain);

/// Sums `weight` over the values of the propositions and the counts of all other axes.
[[nodiscard]] CountSum count_sum(const Piecewise<CountWeight>& weight, const Axes& axes,
                                 const Vocabulary& vocabulary, Budget& budget);

/// What the other types leave for one, when they may hold `others` of `total` individuals.
[[nodiscard]] Interval leftover(Interval own, Interval others, std::uint64_t total);

/// The least box around the points of the cell that have these sizes, if it has any.
[[nodiscard]] std::optional<Box> narrowed(Box cell, const std::vector<TypeGroup>& groups,
                                          const Sizes& sizes);

[[nodiscard]] bool is_positive(const CountSum& sum, const Sizes& sizes);

}  // namespace aggcheck
