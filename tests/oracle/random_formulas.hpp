// Random formulas and weights, and rewritings that keep their meaning.
#pragma once

#include <vector>

#include "oracle/random.hpp"
#include "oracle/trial.hpp"

namespace oracle {

/// In an atom of a palette, an argument to be filled with any term of the population.
[[nodiscard]] constexpr Term blank(std::size_t population) {
  return {.population = population, .index = variables_per_population};
}

/// What a random formula may be made of.
struct Palette {
  std::vector<Formula> atoms;
  /// The free variables and the constants that may fill a blank.
  std::vector<Term> terms;
  /// How deeply quantifiers may nest.
  int depth = 2;
  /// Bound variables are numbered from here. From zero they shadow free ones.
  std::size_t first_bound = 0;
  /// Whether there may be EXIST_OTHER and FORALL_OTHER.
  bool others = true;
};

/// A formula with about `size` atoms.
[[nodiscard]] Formula random_formula(Random& random, const Palette& palette, int size);

/// An equivalent formula with the same constants and free variables.
[[nodiscard]] Formula rewritten(Random& random, Formula formula);

/// The same formula, with tautologies that show the population of each variable that is only
/// compared or never used.
[[nodiscard]] Formula with_populations_shown(Formula formula, const Vocabulary& vocabulary);

/// Never zero.
[[nodiscard]] Weight random_weight(Random& random);

/// The logs of two probabilities that add up to one.
[[nodiscard]] std::pair<Weight, Weight> random_coin(Random& random);

/// Other statements that give the same distribution. Conditions that they are split on come from
/// the palette, whose terms are ignored.
[[nodiscard]] std::vector<Statement> disguised(Random& random,
                                               const std::vector<Statement>& statements,
                                               const Palette& palette);

}  // namespace oracle
