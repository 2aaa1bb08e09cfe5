// Bringing together what a problem says about one individual.
//
// Each Boolean function of one individual that stands alone becomes a unary formula, and k of them
// can make 2^k types. `A(x) => B.` and `C(x) => B.` have two, where `A(x) v C(x) => B.` has one.
#pragma once

#include <optional>
#include <unordered_map>

#include "formulas/logic/problem.hpp"

namespace aggcheck {

class Subjects {
 public:
  explicit Subjects(const FormulaGraph& graph) : graph_(graph) {}

  /// The one variable of a formula that is a Boolean function of that variable's properties.
  [[nodiscard]] std::optional<Term> of(Node node);

 private:
  const FormulaGraph& graph_;
  std::unordered_map<std::uint32_t, std::optional<Term>> known_;
};

/// The same problem, in which hard clauses that differ only in what they say about their one
/// variable are joined, and so are the existential quantifiers of one disjunction.
[[nodiscard]] Problem gathered(const Problem& problem, Budget& budget);

}  // namespace aggcheck
