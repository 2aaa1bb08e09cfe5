// The meaning of a formula of the unary form, as a function of the counts.
//
// A formula cannot tell apart two individuals of one type unless it mentions them. So a variable
// holds one of the individuals that the formula mentions so far, or else any other of some type,
// and one such stands for them all. Each result is right wherever the mentioned individuals exist.
#pragma once

#include <span>

#include "proofs/kernel/functions.hpp"

namespace aggcheck::proofs {

class Groundings {
 public:
  /// Adds to the graph of a unary form. The space has that form's axes.
  Groundings(FormulaGraph& graph, Space& space) : graph_(graph), space_(space) {}

  /// How many values of the variables make the formula true.
  [[nodiscard]] Function count(Node formula, std::span<const Term> variables);

  /// The set on which none does.
  [[nodiscard]] Function none(Node formula, std::span<const Term> variables);

 private:
  /// Some values of a variable: `mentioned` individuals, and all of some types but for `taken`.
  struct Values {
    std::uint64_t mentioned = 0;
    std::vector<AxisId> types;
    std::uint64_t taken = 0;
  };
  using Key = std::pair<Node, std::vector<Term>>;

  /// What the formula becomes when the variable has a value, and for which values it does.
  [[nodiscard]] std::map<Node, Values> instances(Node formula, Term variable);
  [[nodiscard]] Node assign(Node formula, Term variable, Term individual);
  [[nodiscard]] Function truth(Node formula);
  [[nodiscard]] Function truth_of_gate(const Gate& gate);
  [[nodiscard]] Function reaches(Function number, std::uint64_t bound);

  FormulaGraph& graph_;
  Space& space_;
  std::map<Node, Function> truths_;
  std::map<Key, Function> counts_;
  std::map<Key, Function> nones_;
};

}  // namespace aggcheck::proofs
