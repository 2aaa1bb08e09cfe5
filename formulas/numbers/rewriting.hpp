// Walks over the atoms of a number, at any depth.
#pragma once

#include <map>
#include <set>

#include "formulas/numbers/form.hpp"

namespace aggcheck::numbers {

using Atoms = std::set<AtomPtr, AtomOrder>;
[[nodiscard]] Atoms atoms_of(const Real& value);

using Replacements = std::map<AtomPtr, Real, AtomOrder>;
/// The number with these atoms replaced. What replaces them is not searched again.
[[nodiscard]] Real replace(const Real& value, Replacements replacements);

/// The number with all its logs of integers written over one coprime basis.
[[nodiscard]] Real on_coprime_basis(const Real& value);

}  // namespace aggcheck::numbers
