// Halpern's principle for ground atoms: whether it holds at all sizes, and which values of a
// parameter make it hold at given ones.
#pragma once

#include "engine/algebra/roots.hpp"
#include "engine/counting/marginals/equivalence.hpp"
#include "engine/counting/questions/subject.hpp"

namespace aggcheck {

/// Whether one ground atom keeps its class-level value.
struct Principle {
  std::string atom;
  /// The sizes that have room for it.
  Box within;
  ClassLevel class_level;
  Equivalence equivalence;
  bool unique_parents = false;
  std::vector<MarginalForm> closed_form;
  /// Of a counterexample: values of the parameters at which it is one, or else the marginal less
  /// the class-level value, if that is within reach.
  Valuation failing_values;
  std::optional<Ball> difference;

  [[nodiscard]] Answer answer() const { return equivalence.holds; }
};

/// The values of a parameter that make the two equal at one size.
struct Solution {
  std::string atom;
  Sizes sizes;
  ExactOrBall class_level;
  std::string unknown;
  Roots roots;
  /// Whether other parameters have no value either.
  bool has_others = false;

  [[nodiscard]] Answer answer() const { return roots.exist; }
};

/// One for each query. Each takes a share of `overall`.
[[nodiscard]] std::vector<Principle> decide_principle(const Subject& subject,
                                                      const std::vector<Query>& queries,
                                                      Budget& overall);

/// One for each query and size. Throws InputError if `unknown` is no free parameter, or if no world
/// has the atom at one of the sizes.
[[nodiscard]] std::vector<Solution> solve_principle(const Subject& subject,
                                                    const std::vector<Query>& queries,
                                                    const std::vector<Sizes>& sizes,
                                                    const std::string& unknown, Budget& overall);

/// The result that stands for all: the first that fails, else the first that is undecided.
template <class Result>
[[nodiscard]] const Result& decisive(const std::vector<Result>& results) {
  for (const Answer answer : {Answer::no, Answer::undecided}) {
    for (const Result& result : results) {
      if (result.answer() == answer) {
        return result;
      }
    }
  }
  return results.front();
}

}  // namespace aggcheck
