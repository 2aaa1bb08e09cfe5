// Each grounding of the predicate's factors has one of its atoms, and each atom is in one grounding
// of each factor. So the sum over all its atoms is a product of one sum for each.
#include "formulas/logic/table_sum.hpp"

#include <algorithm>

#include "formulas/logic/leaf_table.hpp"
#include "formulas/logic/leaves.hpp"

namespace aggcheck {

TableSum::TableSum(const Problem& problem, Budget& budget)
    : vocabulary_(problem.vocabulary), budget_(budget), positions_(vocabulary_.relations.size()) {
  for (Factor factor : problem.factors) {
    factor.formula = graph_->copy(*problem.graph, factor.formula);
    add(std::move(factor));
  }
}

void TableSum::add(Factor factor) {
  for (const PredicateId predicate : predicates_in(*graph_, factor.formula)) {
    budget_.spend(8);
    positions_[predicate].push_back(added_);
  }
  factors_.emplace(added_++, std::move(factor));
}

std::vector<Factor> TableSum::factors_with(PredicateId predicate) const {
  std::vector<Factor> found;
  for (const std::size_t position : positions_[predicate]) {
    if (const auto entry = factors_.find(position); entry != factors_.end()) {
      found.push_back(entry->second);
    }
  }
  return found;
}

void TableSum::sum_out(PredicateId predicate) {
  std::vector<Factor> own = factors_with(predicate);
  for (const std::size_t position : positions_[predicate]) {
    factors_.erase(position);
  }
  Relation& relation = vocabulary_.relations[predicate];
  relation.role = Role::held;
  std::vector<Term> variables;
  std::uint32_t next = unbound_variable(*graph_, own, 0).index;
  for (const DomainId domain : relation.domains) {
    variables.push_back({Term::Kind::variable, domain, next++});
  }
  const auto is_own = [&](Node leaf) {
    return graph_->gate(leaf).kind == Gate::Kind::atom && graph_->gate(leaf).predicate == predicate;
  };
  for (Factor& factor : own) {
    const std::vector<Node> leaves = leaves_of(*graph_, factor.formula, budget_);
    const Gate& atom = graph_->gate(*std::ranges::find_if(leaves, is_own));
    factor.formula = graph_->substitute(factor.formula, atom.terms, variables, budget_);
  }
  const auto stage_of = [&](Node leaf) {
    return is_own(leaf) ? LeafStage::summed : LeafStage::early;
  };
  for (Factor& factor : leaf_table(*graph_, own, stage_of, 1, budget_)) {
    factor.variables = variables;
    add(std::move(factor));
  }
}

Problem TableSum::problem() const {
  Problem result{.vocabulary = vocabulary_, .graph = graph_};
  for (const auto& [position, factor] : factors_) {
    result.factors.push_back(factor);
  }
  return result;
}

}  // namespace aggcheck
