#include "formulas/matching/blocks.hpp"

#include <algorithm>

#include "formulas/logic/unary_form.hpp"

namespace aggcheck {
namespace {

std::set<std::string> own_names(const Problem& problem, const Part& block) {
  std::set<std::string> names;
  for (const PredicateId predicate : block.summed) {
    names.insert(problem.vocabulary.relations[predicate].name);
  }
  return names;
}

bool mentions_any(const Problem& problem, std::size_t factor, const std::set<PredicateId>& some) {
  return std::ranges::any_of(predicates_in(*problem.graph, problem.factors[factor].formula),
                             [&](PredicateId predicate) { return some.contains(predicate); });
}

/// Whether two models have just the same factors in the block, which then has nothing hidden.
bool is_shared(const Comparison& whole, const Part& block) {
  using Key = std::tuple<std::optional<Real>, Node, std::vector<Term>>;
  std::map<Factor::Use, std::multiset<Key>> sides;
  for (const std::size_t position : block.factors) {
    const Factor& factor = whole.problem.factors[position];
    sides[factor.use].emplace(factor.weight, factor.formula, factor.variables);
  }
  return !whole.specified && sides[Factor::Use::weighed] == sides[Factor::Use::reference];
}

/// Appends one copy of a law for each value of the index variables that are left.
void ground_law(const std::shared_ptr<const Law>& law, const std::vector<Factor>& counts,
                FormulaGraph& graph, Comparison& result, Budget& budget) {
  std::vector<Factor>& factors = result.problem.factors;
  budget.spend(10 * counts.size());
  if (counts[0].variables.empty()) {
    result.laws.push_back({law, factors.size()});
    for (const Factor& count : counts) {
      factors.push_back(count);
      factors.back().count = factors.size() - 1;
    }
    return;
  }
  const Term variable = counts[0].variables[0];
  const Population& population = result.problem.vocabulary.populations[variable.domain];
  if (population.extent == Population::Extent::open) {
    throw OutsideFragment(law->span, "the child's index cannot be fixed in all of its formulas");
  }
  for (std::uint32_t member = 0; member < population.named.size(); ++member) {
    std::vector<Factor> instances = counts;
    for (Factor& count : instances) {
      const Term named{Term::Kind::constant, variable.domain, member};
      count.formula = graph.substitute(count.formula, {variable}, {named}, budget);
      std::erase(count.variables, variable);
    }
    ground_law(law, instances, graph, result, budget);
  }
}

class InnerRelations {
 public:
  InnerRelations(const Problem& problem, Budget& budget)
      : source_(*problem.graph), budget_(budget), result_(problem) {}

  Problem run() && {
    for (Factor& factor : result_.factors) {
      factor.formula = image(factor.formula);
    }
    result_.graph = graph_;
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::ptrdiff_t individuals_in(const Gate& gate) const {
    return std::ranges::count_if(gate.free, [&](Term term) {
      return term.kind == Term::Kind::variable &&
             result_.vocabulary.populations[term.domain].extent == Population::Extent::open;
    });
  }

  bool is_inner_relation(Node node) {
    if (source_.gate(node).kind != Gate::Kind::at_least ||
        individuals_in(source_.gate(node)) == 0) {
      return false;
    }
    bool relates = false;
    for (const Node part : source_.parts(node)) {
      budget_.spend(4);
      const Gate& gate = source_.gate(part);
      if (gate.kind == Gate::Kind::atom) {
        if (result_.vocabulary.relations[gate.predicate].role != Role::held) {
          return false;
        }
        relates = relates || individuals_in(gate) > 1;
      }
    }
    return relates;
  }

  /// The formula with each variable numbered by its last place in the scope.
  Node shape_of(Node node, std::vector<Term> scope) {
    Gate gate = source_.gate(node);
    budget_.spend(8 + scope.size());
    if (gate.kind == Gate::Kind::at_least) {
      scope.push_back(gate.terms[0]);
    }
    for (Term& term : gate.terms) {
      if (term.kind == Term::Kind::variable) {
        term.index = static_cast<std::uint32_t>(scope.rend() -
                                                std::find(scope.rbegin(), scope.rend(), term));
      }
    }
    return shapes_.rebuild(gate, [&](Node part) { return shape_of(part, scope); })
        .negated_if(node.negated());
  }

  Node atom_for(Node node) {
    std::vector<Term> variables = source_.gate(node).free;
    std::erase_if(variables, [](Term term) { return term.kind != Term::Kind::variable; });
    Relation relation{.name = "quantifier " + std::to_string(predicates_.size()),
                      .role = Role::held};
    for (const Term variable : variables) {
      relation.domains.push_back(variable.domain);
    }
    std::vector<Relation>& relations = result_.vocabulary.relations;
    const auto [entry, is_new] =
        predicates_.try_emplace({shape_of(node, variables), relation.domains}, relations.size());
    if (is_new) {
      relations.push_back(std::move(relation));
    }
    return graph_->atom(entry->second, variables);
  }

  Node image(Node node) {
    auto entry = images_.find(node.positive());
    if (entry == images_.end()) {
      budget_.spend(4);
      const Node result =
          is_inner_relation(node)
              ? atom_for(node.positive())
              : graph_->rebuild(source_.gate(node), [&](Node part) { return image(part); });
      entry = images_.emplace(node.positive(), result).first;
    }
    return entry->second.negated_if(node.negated());
  }

  const FormulaGraph& source_;
  Budget& budget_;
  Problem result_;
  std::shared_ptr<FormulaGraph> graph_ = std::make_shared<FormulaGraph>();
  FormulaGraph shapes_;
  std::map<std::pair<Node, std::vector<DomainId>>, PredicateId> predicates_;
  std::map<Node, Node> images_;
};

}  // namespace

Blocks::Blocks(const Comparison& whole) : whole_(whole) {
  for (const PlacedLaw& placed : whole.laws) {
    laws_.emplace(placed.law->child, &placed);
  }
}

const PlacedLaw* Blocks::law_of(PredicateId predicate) const {
  const auto found = laws_.find(predicate);
  return found == laws_.end() ? nullptr : found->second;
}

std::vector<std::size_t> Blocks::with_counts(const Part& block) const {
  std::vector<std::size_t> factors = block.factors;
  for (const PredicateId predicate : block.summed) {
    const PlacedLaw* placed = law_of(predicate);
    for (std::size_t count = 0; placed != nullptr && count < placed->law->counts; ++count) {
      factors.push_back(placed->first + count);
    }
  }
  std::ranges::sort(factors);
  return factors;
}

std::set<PredicateId> Blocks::family_of(const Part& block) const {
  std::set<PredicateId> family;
  for (const std::size_t factor : with_counts(block)) {
    const std::vector<PredicateId> found =
        predicates_in(*whole_.problem.graph, whole_.problem.factors[factor].formula);
    family.insert(found.begin(), found.end());
  }
  return family;
}

std::vector<PredicateId> Blocks::foreign_children(const Part& block) const {
  std::set<PredicateId> family = family_of(block);
  for (const PredicateId own : block.summed) {
    family.erase(own);
  }
  std::erase_if(family, [&](PredicateId predicate) {
    return whole_.problem.vocabulary.relations[predicate].role != Role::varied;
  });
  return {family.begin(), family.end()};
}

Comparison Blocks::comparison_of(const Part& block) const {
  const std::vector<std::size_t> factors = with_counts(block);
  Comparison local{.problem = problem_of(whole_.problem, {factors, block.summed}),
                   .specified = whole_.specified};
  const std::set<std::string> own = own_names(whole_.problem, block);
  for (Relation& relation : local.problem.vocabulary.relations) {
    relation.role = own.contains(relation.name) ? relation.role : Role::held;
  }
  for (const PredicateId predicate : block.summed) {
    if (const PlacedLaw* placed = law_of(predicate)) {
      const auto first = std::ranges::lower_bound(factors, placed->first) - factors.begin();
      local.laws.push_back({placed->law, static_cast<std::size_t>(first)});
    }
  }
  return local;
}

Problem Blocks::normaliser_of(const Part& block, Factor::Use side) const {
  const std::set<PredicateId> own(block.summed.begin(), block.summed.end());
  Part part{block.factors, block.summed};
  std::erase_if(part.factors, [&](std::size_t factor) {
    const Factor::Use use = whole_.problem.factors[factor].use;
    return use != side && use != Factor::Use::given;
  });
  Problem problem = problem_of(whole_.problem, part);
  const std::set<std::string> names = own_names(whole_.problem, block);
  for (Relation& relation : problem.vocabulary.relations) {
    relation.role = names.contains(relation.name) ? Role::summed : relation.role;
  }
  for (std::size_t position = 0; position < part.factors.size(); ++position) {
    Factor::Use& use = problem.factors[position].use;
    if (use == side || mentions_any(whole_.problem, part.factors[position], own)) {
      use = Factor::Use::weighed;
    }
  }
  return problem;
}

Blocks::Premises Blocks::premises_of(const Part& block) const {
  if (is_shared(whole_, block)) {
    return {};
  }
  const Problem& problem = whole_.problem;
  const std::set<PredicateId> own(block.summed.begin(), block.summed.end());
  Part core{block.factors, block.summed};
  std::erase_if(core.factors, [&](std::size_t factor) {
    return problem.factors[factor].use != Factor::Use::given && !mentions_any(problem, factor, own);
  });
  Premises premises;
  if (std::ranges::any_of(own, [&](PredicateId predicate) {
        return problem.vocabulary.relations[predicate].role == Role::varied;
      })) {
    premises.local = comparison_of(core);
  }
  if (!premises.local || core.factors != block.factors || !foreign_children(block).empty()) {
    premises.normalisers.push_back(normaliser_of(block, Factor::Use::weighed));
    if (!whole_.specified) {
      premises.normalisers.push_back(normaliser_of(block, Factor::Use::reference));
    }
  }
  return premises;
}

Comparison with_ground_laws(const Comparison& comparison, const std::vector<std::size_t>& ignored,
                            Budget& budget) {
  const Problem& problem = comparison.problem;
  const auto graph = std::make_shared<FormulaGraph>();
  Comparison result{.problem = {.vocabulary = problem.vocabulary, .graph = graph},
                    .specified = comparison.specified};
  std::vector<Factor> copies = problem.factors;
  for (std::size_t position = 0; position < copies.size(); ++position) {
    Factor& factor = copies[position];
    factor.formula = graph->copy(*problem.graph, factor.formula);
    if (factor.use != Factor::Use::counted && !std::ranges::binary_search(ignored, position)) {
      result.problem.factors.push_back(factor);
    }
  }
  for (const PlacedLaw& placed : comparison.laws) {
    const auto first = copies.begin() + static_cast<std::ptrdiff_t>(placed.first);
    const auto end = first + static_cast<std::ptrdiff_t>(placed.law->counts);
    ground_law(placed.law, {first, end}, *graph, result, budget);
  }
  return result;
}

Problem without_inner_relations(const Problem& problem, Budget& budget) {
  return InnerRelations(problem, budget).run();
}

}  // namespace aggcheck
