// The rules of lifted counting. The first that fits is applied, and each part is remembered.
#pragma once

#include <optional>

#include "engine/counting/counter/kinds.hpp"
#include "engine/counting/counter/signals.hpp"

namespace aggcheck {

/// Why a sum over kinds was not started.
struct TooManyKinds {
  std::size_t kinds = 0;
  std::uint64_t largest_size = 0;
};

class Rules {
 public:
  Rules(FormulaGraph& graph, Progress progress) : graph_(graph), progress_(std::move(progress)) {}

  /// The mean weight of a world. A sum that is estimated to take more than `steps` is not started.
  /// Throws BudgetExceeded then, and OutsideFragment if no rule fits.
  [[nodiscard]] Quantity mean(const LiftedProblem& problem, long precision, std::uint64_t steps,
                              Budget& budget);

  /// The first such sum that the last call met.
  [[nodiscard]] const std::optional<TooManyKinds>& refused() const { return refused_; }

 private:
  /// Factors with variables, whose other atoms are the ground `signals`.
  struct Dependent {
    LiftedFactors factors;
    std::vector<Node> signals;
    QuantityFactors definitions;
  };

  /// One individual of a sort, as the factors on pairs see it.
  struct Specimen {
    Term member;
    std::vector<Node> signals;
    QuantityFactors factors;
  };

  /// A sort, and values of its signals.
  using OneType = std::pair<DomainId, std::vector<bool>>;

  /// Nothing unless the problem is ground, and ends in a hard literal.
  std::optional<Quantity> by_last_atom(const LiftedProblem& problem, Budget& budget);
  Quantity by_parts(const LiftedProblem& problem, Budget& budget);
  Quantity by_first_rule(const LiftedProblem& part, Budget& budget);
  Quantity by_ground_atoms(const LiftedProblem& part, Budget& budget);
  Quantity by_index(const LiftedProblem& part, const std::vector<Term>& index, Budget& budget);
  std::optional<Quantity> by_tuples(const LiftedProblem& part, Budget& budget);
  Quantity by_cohorts(const LiftedProblem& part, DomainId sort, Budget& budget);
  Quantity by_counts(const LiftedProblem& part, Budget& budget);

  Dependent dependent(LiftedFactors factors, Budget& budget);
  Quantity mean_given(const Dependent& factors, const std::vector<bool>& values,
                      const SortSizes& sizes, std::size_t cases, Budget& budget);
  /// Ground factors with the same effect, in worlds that meet the hard ones of `ground`.
  QuantityFactors eliminated(const Dependent& factors, const SortSizes& sizes,
                             const QuantityFactors& ground, Budget& budget);

  /// Nothing if the sum over kinds is too long.
  std::optional<Quantity> by_pairs(const LiftedProblem& part, Budget& budget);
  std::map<DomainId, Specimen> specimens(const LiftedProblem& part, LiftedFactors& mutual,
                                         Budget& budget);
  void fill_pair_table(KindModel& model, const std::vector<OneType>& types,
                       const std::map<DomainId, Specimen>& sorts, const LiftedFactors& mutual,
                       Budget& budget);

  [[nodiscard]] Quantity one() const { return {Real(1), precision_}; }

  FormulaGraph& graph_;
  Progress progress_;
  long precision_ = 0;
  /// What one sum may take, which is less inside another sum.
  std::uint64_t allowed_ = 0;
  std::optional<TooManyKinds> refused_;
  std::map<std::pair<long, LiftedProblem>, Quantity> parts_;
  std::map<std::pair<std::vector<std::uint64_t>, std::vector<Real>>, Quantity> kind_sums_;
  /// The factors and numbers in the keys of both.
  std::size_t remembered_ = 0;
  /// The latest atom that was kept, with the precision and the other factors.
  std::tuple<long, Node, LiftedFactors> last_atom_key_;
  std::optional<AtomTable<Quantity>> last_atom_means_;
};

}  // namespace aggcheck
