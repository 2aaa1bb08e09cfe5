// The mean of a product is the product of the means of parts that share no atom, and the mean of a
// part is halfway between those for the two values of one atom. Parts are remembered, so along a
// good order the work is exponential only in the width. An atom that drops out changes no mean.
#include "proofs/kernel/ground_sum.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "formulas/logic/leaves.hpp"

namespace aggcheck::proofs {
namespace {

class GroundMean {
 public:
  /// What is left of some formulas, each with its position.
  using Remains = std::vector<std::pair<std::uint32_t, Node>>;

  GroundMean(GroundProblem& ground, const std::vector<WeightedFormula>& formulas,
             const std::vector<std::size_t>& ranks, long precision, Budget& budget)
      : ground_(ground), formulas_(formulas), ranks_(ranks), one_(1, precision), budget_(budget) {}

  std::optional<Ball> of(const Remains& remains, std::size_t depth) {
    Ball product = one_;
    Remains open;
    for (const auto& [position, formula] : remains) {
      const std::optional<Ball>& factor = formulas_[position].factor;
      if (formula.positive() != Node::truth(true)) {
        open.emplace_back(position, formula);
      } else if (formula.negated() && !factor) {
        return std::nullopt;
      } else if (!formula.negated() && factor) {
        product *= *factor;
      }
    }
    for (const auto& [root, part] : parts_of(open)) {
      const std::optional<Ball>& mean = of_part(part, depth);
      if (!mean) {
        return std::nullopt;
      }
      product *= *mean;
    }
    return product;
  }

 private:
  /// The stack has room for this many atoms that are taken one within the other.
  static constexpr std::size_t most_depth = 5'000;

  const std::vector<std::uint32_t>& atoms_of(Node formula) {
    const auto [entry, is_new] = atoms_.try_emplace(formula.gate());
    if (is_new) {
      entry->second = ground_.atoms_in(formula, budget_);
    }
    return entry->second;
  }

  std::map<std::size_t, Remains> parts_of(const Remains& remains) {
    boost::disjoint_sets_with_storage<> linked(remains.size());
    std::unordered_map<std::uint32_t, std::size_t> first_with;
    for (std::size_t next = 0; next < remains.size(); ++next) {
      const std::vector<std::uint32_t>& atoms = atoms_of(remains[next].second);
      budget_.spend(4 + atoms.size());
      for (const std::uint32_t atom : atoms) {
        linked.union_set(next, first_with.try_emplace(atom, next).first->second);
      }
    }
    std::map<std::size_t, Remains> parts;
    for (std::size_t next = 0; next < remains.size(); ++next) {
      parts[linked.find_set(next)].push_back(remains[next]);
    }
    return parts;
  }

  const std::optional<Ball>& of_part(const Remains& part, std::size_t depth) {
    if (const auto known = means_.find(part); known != means_.end()) {
      return known->second;
    }
    if (depth > most_depth) {
      throw BudgetExceeded("width", "too many summed atoms depend on one another");
    }
    std::uint32_t first = atoms_of(part[0].second)[0];
    for (const auto& [position, formula] : part) {
      for (const std::uint32_t atom : atoms_of(formula)) {
        first = ranks_[atom] < ranks_[first] ? atom : first;
      }
    }
    std::optional<Ball> mean;
    for (const bool value : {false, true}) {
      Remains remains = part;
      for (auto& [position, formula] : remains) {
        if (std::ranges::count(atoms_of(formula), first) > 0) {
          formula =
              with_value(ground_.graph, formula, ground_.graph.atom(first, {}), value, budget_);
        }
      }
      if (std::optional<Ball> half = of(remains, depth + 1)) {
        *half /= 2UL;
        mean = mean ? *mean + *half : *half;
      }
    }
    budget_.spend(40);
    return means_.emplace(part, std::move(mean)).first->second;
  }

  GroundProblem& ground_;
  const std::vector<WeightedFormula>& formulas_;
  const std::vector<std::size_t>& ranks_;
  Ball one_;
  Budget& budget_;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> atoms_;
  std::map<Remains, std::optional<Ball>> means_;
};

}  // namespace

std::optional<Ball> mean_weight(GroundProblem& ground, const std::vector<WeightedFormula>& formulas,
                                const std::vector<std::size_t>& ranks, long precision,
                                Budget& budget) {
  GroundMean::Remains all;
  all.reserve(formulas.size());
  for (std::uint32_t position = 0; position < formulas.size(); ++position) {
    all.emplace_back(position, formulas[position].formula);
  }
  return GroundMean(ground, formulas, ranks, precision, budget).of(all, 0);
}

}  // namespace aggcheck::proofs
