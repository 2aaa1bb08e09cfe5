// A counting circuit has many gates over the same atoms, which a chain would keep side by side. An
// automaton that reads the atoms in turn needs only the count so far.
#pragma once

#include <array>
#include <optional>

#include "engine/counting/counter/elimination_form.hpp"

namespace aggcheck::propositional {

/// It starts in state zero, and reads one test at each step.
struct Automaton {
  struct Step {
    /// A formula in one variable.
    Node test;
    /// For each state before the step, the next one if the test fails and if it holds.
    std::vector<std::array<std::uint32_t, 2>> moves;
    std::uint32_t states_after = 0;
  };

  std::vector<Step> steps;
  /// The last state in which the formula holds, if it can.
  std::optional<std::uint32_t> accepting;
};

/// The places of the pieces that form each circuit: hard pieces that share gates in several
/// variables, or one piece that uses such a gate twice.
[[nodiscard]] std::vector<std::vector<std::size_t>> circuits_in(const ShortForm& form,
                                                                Scopes& scopes);

/// Nothing if it would have too many states or steps.
[[nodiscard]] std::optional<Automaton> automaton_for(Node formula, const ShortForm& form,
                                                     Scopes& scopes, Budget& budget);

}  // namespace aggcheck::propositional
