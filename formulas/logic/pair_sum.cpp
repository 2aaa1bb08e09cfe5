// No two pairs share an atom that is summed here, so the sum over all those atoms is a product of
// one sum r for each pair. In one population r(x,y) = r(y,x), so each direction gets half of log r.
#include "formulas/logic/pair_sum.hpp"

#include <algorithm>

#include "formulas/logic/leaf_table.hpp"
#include "formulas/logic/leaves.hpp"

namespace aggcheck {
namespace {

class PairSum {
 public:
  PairSum(const Problem& problem, const Part& part, Budget& budget)
      : problem_(problem), part_(part), budget_(budget) {
    const std::vector<Term>& first = problem.factors[part.factors[0]].variables;
    x_ = unbound_variable(*problem.graph, problem.factors, first[0].domain);
    y_ = {Term::Kind::variable, first[1].domain, x_.index + 1};
  }

  Problem run() && {
    Problem result{.vocabulary = problem_.vocabulary, .graph = graph_};
    for (std::size_t position = 0; position < problem_.factors.size(); ++position) {
      Factor factor = problem_.factors[position];
      factor.formula = with_diagonals_unary(*problem_.graph, factor.formula);
      if (!std::ranges::binary_search(part_.factors, position)) {
        result.factors.push_back(std::move(factor));
        continue;
      }
      const bool is_turned = factor.variables[0].domain != x_.domain;
      add_direction(factor, is_turned ? std::vector{y_, x_} : std::vector{x_, y_});
      if (is_one_population()) {
        add_direction(factor, {y_, x_});
        const Node equal = graph_->substitute(factor.formula, factor.variables, {x_, x_}, budget_);
        factor.formula = with_diagonals_unary(*graph_, equal);
        factor.variables = {x_};
        result.factors.push_back(std::move(factor));
      }
    }
    add_table(result.factors);
    for (const PredicateId predicate : part_.summed) {
      Relation& relation = result.vocabulary.relations[predicate];
      relation.domains.pop_back();
      relation.role = is_one_population() ? Role::summed : Role::held;
    }
    return result;
  }

 private:
  [[nodiscard]] bool is_one_population() const { return x_.domain == y_.domain; }

  [[nodiscard]] bool is_taken(const Gate& gate) const {
    return gate.kind == Gate::Kind::atom && std::ranges::count(part_.summed, gate.predicate) > 0;
  }

  Node with_diagonals_unary(const FormulaGraph& from, Node formula) {
    const auto image = [&](const Gate& atom) {
      const bool is_diagonal = is_taken(atom) && atom.terms.front() == atom.terms.back();
      return graph_->atom(atom.predicate, is_diagonal ? std::vector{atom.terms[0]} : atom.terms);
    };
    return with_atoms(from, formula, *graph_, image, budget_);
  }

  void add_direction(Factor factor, const std::vector<Term>& pair) {
    factor.formula = graph_->substitute(factor.formula, factor.variables, pair, budget_);
    if (is_one_population()) {
      factor.formula =
          with_value(*graph_, factor.formula, graph_->equality(x_, y_), false, budget_);
    }
    directions_.push_back(std::move(factor));
  }

  void add_table(std::vector<Factor>& factors) {
    const auto stage_of = [&](Node leaf) {
      if (!graph_->mentions(leaf, x_) || !graph_->mentions(leaf, y_)) {
        return LeafStage::early;
      }
      return is_taken(graph_->gate(leaf)) ? LeafStage::summed : LeafStage::late;
    };
    const int ways = is_one_population() ? 2 : 1;
    const Node distinct = is_one_population() ? !graph_->equality(x_, y_) : Node::truth(true);
    const std::size_t atoms = part_.summed.size() * static_cast<std::size_t>(ways);
    for (Factor& factor : leaf_table(*graph_, directions_, stage_of, atoms, budget_)) {
      if (factor.weight) {
        factor.weight = *factor.weight / Real(ways);
        factor.formula = graph_->conjunction({distinct, factor.formula});
      } else {
        factor.formula = graph_->disjunction({!distinct, factor.formula});
      }
      factor.variables = {x_, y_};
      factors.push_back(std::move(factor));
    }
  }

  const Problem& problem_;
  const Part& part_;
  Budget& budget_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  Term x_;
  Term y_;
  /// The part's factors over the pair, in each direction.
  std::vector<Factor> directions_;
};

}  // namespace

Problem with_pairs_summed(const Problem& problem, const Part& part, Budget& budget) {
  return PairSum(problem, part, budget).run();
}

}  // namespace aggcheck
