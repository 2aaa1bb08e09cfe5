// The coordinates of a world, up to a permutation of the unnamed individuals: the value of each
// proposition, then the number of individuals of each type.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formulas/logic/unary_form.hpp"

namespace aggcheck {

using AxisId = std::uint32_t;

/// A population's size as weights have it. It is `named` plus the counts on its axes.
struct SizeSymbol {
  std::string name;
  Real value;
  std::uint64_t named = 0;
};

/// Axis i is proposition i, with the values 0 and 1, for as long as there are propositions.
///
/// The other axes count types, which nest in three levels of consecutive axes:
/// - A *group* holds the individuals whose held properties leave the same parent types open. With
///   no held property it is the whole population. g may depend on the size of each group.
/// - A *parent type* holds those of a group whose held and varied properties leave the same 1-types
///   open, with the same multiplicities. g is a function of the counts of parent types, each of
///   which takes the place of its first axis.
/// - A *type* holds those of a parent type whose summed properties give the same 1-type.
struct Axis {
  /// Absent for a proposition.
  std::optional<DomainId> domain;
  /// Of a proposition.
  Role role = Role::varied;
  /// The first axis of the group and of the parent type; for a proposition, itself.
  AxisId group = 0;
  AxisId parent = 0;
  /// The value of each of the form's unary formulas; false for those of other domains.
  std::vector<bool> one_type;
  /// How many values of one individual's summed properties give this type.
  std::uint64_t multiplicity = 1;
  /// The domain's properties for one individual of this type. The examples of one group have the
  /// same held properties, and those of one parent type the same varied ones too.
  std::vector<bool> example;
  /// Present if a weight depends on the size of the domain.
  std::optional<SizeSymbol> size;
};

using Axes = std::vector<Axis>;

/// Throws BudgetExceeded when there are too many properties or types.
[[nodiscard]] Axes axes_of(const UnaryForm& form, Budget& budget);

/// Whether a weight depends on a size.
[[nodiscard]] bool has_sizes(const Axes& axes);

/// The number with the sizes that these counts give.
[[nodiscard]] Real with_sizes_at(const Real& value, const Axes& axes,
                                 const std::vector<std::uint64_t>& counts);

}  // namespace aggcheck
