// The weights of ground worlds, by the counter's variable elimination.
#pragma once

#include <vector>

#include "engine/counting/counter/elimination.hpp"
#include "formulas/logic/ground_problem.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

/// A value for each atom of a ground problem. Those of the summed ones mean nothing.
using GroundWorld = std::vector<bool>;
/// Numbers of atoms or of factors, ascending.
using GroundPositions = std::vector<std::uint32_t>;

class GroundWeights {
 public:
  GroundWeights(const Problem& problem, Budget& budget);

  [[nodiscard]] const GroundProblem& ground() const { return ground_; }
  [[nodiscard]] bool is_summed(std::uint32_t atom) const {
    return ground_.atoms[atom].role == Role::summed;
  }
  [[nodiscard]] const GroundPositions& atoms_of(std::uint32_t factor) const {
    return atoms_of_[factor];
  }
  [[nodiscard]] const GroundPositions& factors_of(std::uint32_t atom) const {
    return factors_of_[atom];
  }

  /// The atoms of these factors that are summed, or those that are not.
  [[nodiscard]] GroundPositions atoms_among(const GroundPositions& factors, bool summed) const;

  /// The factors with one of the atoms, and those that summed atoms link to them. All the others
  /// give a factor of g that does not change with these atoms.
  [[nodiscard]] GroundPositions reach_of(const GroundPositions& atoms, Budget& budget) const;

  /// A world that satisfies the given and required formulas, near to the wished one, if any does.
  [[nodiscard]] std::optional<GroundWorld> allowed_near(GroundWorld wish, Budget& budget);

  [[nodiscard]] bool satisfies(const GroundWorld& world, std::uint32_t factor, Budget& budget);

  /// The summed product of the factors for each choice of the open atoms that it does not make
  /// zero, with the other atoms as in the world. Summed atoms that then drop out are not counted.
  /// Parameters have their first sample values.
  [[nodiscard]] AtomTable<Ball> table_of(const GroundPositions& factors, const GroundWorld& world,
                                         const GroundPositions& open, long precision,
                                         Budget& budget);

  /// The mean of the factors' product over their summed atoms.
  [[nodiscard]] Real exact_mean(const GroundPositions& factors, const GroundWorld& world,
                                Budget& budget);
  [[nodiscard]] Ball enclosed_mean(const GroundPositions& factors, const GroundWorld& world,
                                   long precision, Budget& budget);

  /// The names of summed atoms, so that each separates those after it as well as can be told.
  [[nodiscard]] std::vector<std::string> separating_order(Budget& budget) const;

 private:
  [[nodiscard]] Node formula_in(const GroundWorld& world, std::uint32_t factor,
                                const GroundPositions& open, Budget& budget);
  [[nodiscard]] std::vector<GroundFactor<Ball>> enclosed(const GroundPositions& factors,
                                                         const GroundWorld& world,
                                                         const GroundPositions& open,
                                                         long precision, Budget& budget);
  template <class Number>
  [[nodiscard]] Number mean_of(const std::vector<GroundFactor<Number>>& factors, Budget& budget);
  [[nodiscard]] bool meet(Node formula, GroundWorld& world, std::size_t depth, Budget& budget);

  GroundProblem ground_;
  std::vector<GroundPositions> atoms_of_;
  std::vector<GroundPositions> factors_of_;
  /// The factor of each weight, at each precision.
  std::map<std::pair<long, Real>, Ball> exponentials_;
};

}  // namespace aggcheck
