// Builds models that are dependent by construction, and then spoils some of them. Uniformly random
// models are almost never dependent, so they would test one verdict only.
#pragma once

#include <string>
#include <vector>

#include "oracle/random_formulas.hpp"

namespace oracle {

struct ModelBuilder {
  explicit ModelBuilder(std::uint64_t seed) : random(seed) {}

  /// With `named`, formulas may name its constants.
  std::size_t add_population(Population population, bool named = false);

  /// Declares a predicate, and returns its atom with blank arguments.
  Formula declare(Predicate predicate);

  /// Declares a parent, which formulas may use from now on.
  void add_parent(Predicate predicate);

  /// A formula over the palette, in which the given variables may be free.
  [[nodiscard]] Formula formula(const std::vector<Term>& variables, int most_atoms = 3);

  /// Adds statements under which the atom's two values have a total weight that depends on the
  /// sizes alone. Its arguments are the variables that the conditions may use.
  void define(const Formula& child);

  /// Adds statements whose factors cancel.
  void add_cancelling(const std::vector<Term>& variables);

  [[nodiscard]] Statement random_statement(const std::vector<Term>& variables);

  /// Changes the model a little, often in a way that small sizes do not show.
  void spoil(const std::vector<Term>& variables);

  /// Sometimes gives the parameters values, and makes the populations of all variables plain.
  [[nodiscard]] Trial finish();

  Random random;
  Trial trial;
  /// Its terms are the constants that formulas may name.
  Palette palette;
};

}  // namespace oracle
