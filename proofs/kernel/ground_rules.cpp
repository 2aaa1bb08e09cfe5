// The rule that refutes a claim by weighing one or two worlds in which every member has a name.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formulas/logic/leaves.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/ground_sum.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {
namespace {

class GroundScales {
 public:
  /// The value of each atom that is not summed.
  using Values = std::vector<bool>;

  GroundScales(const Problem& problem, const std::vector<std::string>& order, Budget& budget)
      : ground_(ground_problem(problem, budget)), budget_(budget) {
    for (std::size_t atom = 0; atom < ground_.atoms.size(); ++atom) {
      numbers_.emplace(ground_.atoms[atom].name, atom);
      ranks_.push_back(order.size() + atom);
    }
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      ranks_[number_of(order[rank], true)] = rank;
    }
  }

  [[nodiscard]] Values world_with(const std::vector<std::string>& true_atoms) {
    Values world(ground_.atoms.size());
    for (const std::string& name : true_atoms) {
      world[number_of(name, false)] = true;
    }
    if (!satisfies(world, Factor::Use::given)) {
      throw Rejection("a world that satisfies the given formulas", "one that does not");
    }
    return world;
  }

  [[nodiscard]] bool satisfies(const Values& world, Factor::Use use) {
    return std::ranges::all_of(ground_.factors, [&](const Factor& factor) {
      return factor.use != use || formula_in(world, factor) == Node::truth(true);
    });
  }

  void require_same_held_atoms(const Values& first, const Values& second) const {
    for (std::size_t atom = 0; atom < first.size(); ++atom) {
      if (ground_.atoms[atom].role == Role::held && first[atom] != second[atom]) {
        throw Rejection("two worlds with the same held atoms",
                        fmt::format("'{}' in one alone", ground_.atoms[atom].name));
      }
    }
  }

  /// Values of the parameters at which the weights are defined.
  [[nodiscard]] const std::vector<Valuation>& samples() const {
    for (const Factor& factor : ground_.factors) {
      if (factor.weight && factor.weight->has_parameters()) {
        return numbers::samples_of(*factor.weight);
      }
    }
    return numbers::samples_of(Real());
  }

  /// g, but for a power of two that all worlds share. Nothing if it is zero.
  std::optional<Ball> weight_of(const Values& world, const Valuation& sample, long precision) {
    std::vector<WeightedFormula> formulas;
    for (const Factor& factor : ground_.factors) {
      if (factor.use == Factor::Use::weighed) {
        formulas.push_back({.formula = formula_in(world, factor)});
      }
      if (factor.weight) {
        budget_.spend(static_cast<std::uint64_t>(precision));
        formulas.back().factor = exp(numbers::enclose_at(*factor.weight, sample, precision));
      }
    }
    return mean_weight(ground_, formulas, ranks_, precision, budget_);
  }

 private:
  [[nodiscard]] std::size_t number_of(const std::string& name, bool summed) const {
    const auto found = numbers_.find(name);
    if (found == numbers_.end() || (ground_.atoms[found->second].role == Role::summed) != summed) {
      throw Rejection(fmt::format("an atom of the formulas that is {}summed", summed ? "" : "not "),
                      fmt::format("'{}'", name));
    }
    return found->second;
  }

  Node formula_in(const Values& world, const Factor& factor) {
    const auto value_of = [&](Node leaf) {
      const PredicateId atom = ground_.graph.gate(leaf).predicate;
      return ground_.atoms[atom].role == Role::summed ? std::nullopt
                                                      : std::optional<bool>(world[atom]);
    };
    return with_values(ground_.graph, factor.formula, value_of, budget_);
  }

  GroundProblem ground_;
  Budget& budget_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::size_t> ranks_;
};

/// Two balls that do not meet prove a difference, however small it is.
bool are_proved_unequal(GroundScales& scales, const GroundScales::Values& first,
                        const GroundScales::Values& second) {
  for (long precision = numbers::quick_precision; precision <= numbers::highest_precision;
       precision *= 4) {
    for (const Valuation& sample : scales.samples()) {
      const std::optional<Ball> one = scales.weight_of(first, sample, precision);
      const std::optional<Ball> other = scales.weight_of(second, sample, precision);
      if ((one.value_or(Ball()) - other.value_or(Ball())).sign()) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Goals check_ground(const Step& step, const Goal& goal, Context& context) {
  if (step.true_atoms.empty() || step.true_atoms.size() > 2) {
    throw Rejection("one world or two", counted(step.true_atoms.size(), "world"));
  }
  GroundScales scales(*closed_problem(step, goal, context.budget), step.order, context.budget);
  const GroundScales::Values first = scales.world_with(step.true_atoms.front());
  const bool allowed = scales.satisfies(first, Factor::Use::required);
  if (step.true_atoms.size() == 1) {
    const bool positive =
        scales.weight_of(first, scales.samples().front(), numbers::quick_precision).has_value();
    if (positive == allowed) {
      throw Rejection(allowed ? "g = 0" : "g > 0", allowed ? "a positive value" : "zero");
    }
    return {};
  }
  const GroundScales::Values second = scales.world_with(step.true_atoms.back());
  if (!allowed || !scales.satisfies(second, Factor::Use::required)) {
    throw Rejection("two worlds that satisfy the required formulas", "one that does not");
  }
  scales.require_same_held_atoms(first, second);
  if (!are_proved_unequal(scales, first, second)) {
    throw Rejection("values of g that are proved to differ", "two that no precision tells apart");
  }
  return {};
}

}  // namespace aggcheck::proofs
