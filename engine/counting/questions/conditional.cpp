// The probability is Z1 / (Z0 + Z1), where Z1 is the total weight of the worlds that meet the
// conditions and the event, and Z0 that of those that meet the conditions and its negation.
#include "engine/counting/questions/conditional.hpp"

#include <algorithm>

#include "engine/counting/bayes_nets/net_factors.hpp"
#include "engine/counting/counter/shares.hpp"
#include "engine/verdicts/deciding/predicate_graph.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {
namespace {

/// A larger fixed domain with unary evidence is counted as a population, so that it has groups.
constexpr std::size_t most_members_kept_fixed = 16;

NameSet predicates_to_count(const Subject& subject, const Inquiry& inquiry,
                            const Statement& event) {
  const std::vector<Relation>& relations = subject.vocabulary().relations;
  NameSet names;
  for (PredicateId id = 0; id < relations.size(); ++id) {
    if (subject.net() == nullptr || inquiry.evidence.closed.contains(id)) {
      names.insert(relations[id].name);
    }
  }
  add_predicate_names(event.formula, names);
  for (const Statement& statement : inquiry.given) {
    add_predicate_names(statement.formula, names);
  }
  for (const Fact& fact : inquiry.evidence.facts) {
    names.insert(relations[fact.predicate].name);
  }
  return subject.net() == nullptr ? names : with_ancestors(names, subject.model().specification);
}

/// The fixed population as an open one, without the members after the last that a formula names.
Population reopened(Population population, const Model& model) {
  std::vector<const Formula*> formulas;
  for (const Statement& statement : model.statements) {
    formulas.push_back(&statement.formula);
  }
  for (const SpecNode& node : model.specification) {
    std::ranges::copy(formulas_in(node), std::back_inserter(formulas));
  }
  NameSet used;
  for (const Formula* formula : formulas) {
    for (const Argument& constant : named_constants(*formula)) {
      used.insert(constant.name);
    }
  }
  while (!population.named.empty() && !used.contains(population.named.back())) {
    population.named.pop_back();
  }
  population.extent = Population::Extent::open;
  return population;
}

Importer importer_for(const Subject& subject, const NameSet& predicates, const Evidence& evidence) {
  Vocabulary vocabulary = subject.vocabulary();
  std::set<DomainId> with_unary_facts;
  for (const Fact& fact : evidence.facts) {
    if (fact.arguments.size() == 1) {
      with_unary_facts.insert(fact.arguments[0].domain);
    }
  }
  for (const DomainId domain : with_unary_facts) {
    Population& population = vocabulary.populations[domain];
    if (population.extent == Population::Extent::fixed &&
        population.named.size() > most_members_kept_fixed) {
      population = reopened(std::move(population), subject.model());
    }
  }
  return importer_over(vocabulary, subject.model(), predicates);
}

/// Of the parts that share no predicate with the last factor, it matters only whether their hard
/// formulas can be met.
void drop_unrelated_weights(Problem& problem) {
  std::vector<bool> unrelated(problem.factors.size());
  for (const Part& part : independent_parts(problem, PredicateGraph(problem))) {
    for (const std::size_t position : part.factors) {
      unrelated[position] = part.factors.back() + 1 != problem.factors.size();
    }
  }
  std::vector<Factor> kept;
  for (std::size_t position = 0; position < unrelated.size(); ++position) {
    if (!unrelated[position] || !problem.factors[position].weight) {
      kept.push_back(std::move(problem.factors[position]));
    }
  }
  problem.factors = std::move(kept);
}

}  // namespace

ConditionalProbability::ConditionalProbability(const Subject& subject, const Inquiry& inquiry,
                                               const Statement& event, Counter& counter)
    : subject_(subject),
      inquiry_(inquiry),
      counter_(counter),
      predicates_(predicates_to_count(subject, inquiry, event)),
      importer_(importer_for(subject, predicates_, inquiry.evidence)),
      holds_(importer_.import(event, false)),
      fails_(importer_.import({.formula = negated(event.formula), .span = event.span}, false)) {
  for (const Statement& statement : inquiry.given) {
    given_.push_back(importer_.import(statement, false));
  }
  // It comes last, when it is known who needs a name.
  evidence_ = import_evidence(inquiry.evidence, importer_);
}

std::optional<ExactOrBall> ConditionalProbability::at(const Sizes& sizes, Budget& overall) {
  if (inquiry_.evidence.contradicts_itself) {
    return std::nullopt;
  }
  CountingProblem counted = conditioned(sizes, overall);
  counted.problem.factors.push_back(holds_);
  drop_unrelated_weights(counted.problem);
  const std::optional<ExactOrBall> with = count(counted, overall);
  counted.problem.factors.back() = fails_;
  return share_of(with, count(counted, overall), overall);
}

std::optional<ExactOrBall> ConditionalProbability::total_weight(const Sizes& sizes,
                                                                Budget& overall) {
  return count(conditioned(sizes, overall), overall);
}

CountingProblem ConditionalProbability::conditioned(const Sizes& sizes, Budget& overall) const {
  Importer importer = importer_;
  std::vector<Factor> factors;
  if (const Net* net = subject_.net()) {
    Budget budget = overall.share(Budget::default_steps);
    factors = net_factors(*net, predicates_, sizes, importer, budget);
  } else {
    Problem model = subject_.mln_at(sizes);
    factors = std::move(model.factors);
    for (Factor& factor : factors) {
      factor.formula = importer.graph()->copy(*model.graph, factor.formula);
    }
  }
  factors.insert(factors.end(), given_.begin(), given_.end());
  factors.insert(factors.end(), evidence_.factors.begin(), evidence_.factors.end());
  return {.problem = Problem{.vocabulary = importer.vocabulary(),
                             .graph = importer.graph(),
                             .factors = std::move(factors)},
          .sizes = sizes,
          .groups = evidence_.groups_at(sizes, importer.vocabulary())};
}

std::optional<ExactOrBall> ConditionalProbability::count(const CountingProblem& counted,
                                                         Budget& overall) {
  Budget budget = overall.share(Budget::default_steps);
  return counter_.count(counted, budget);
}

}  // namespace aggcheck
