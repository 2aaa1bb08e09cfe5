// The rules that rewrite a problem into one other. The file that makes each premise says why it is
// sound.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/logic/pair_sum.hpp"
#include "formulas/logic/scopes.hpp"
#include "formulas/logic/separate_names.hpp"
#include "formulas/logic/table_sum.hpp"
#include "formulas/logic/value_codes.hpp"
#include "formulas/logic/weightless.hpp"
#include "formulas/numbers/size_symbols.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/rewritings.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {
namespace {

void require_some_factors(const Problem& problem, const std::vector<std::size_t>& factors) {
  if (factors.empty() || factors.back() >= problem.factors.size() ||
      std::ranges::adjacent_find(factors, std::greater_equal()) != factors.end()) {
    throw Rejection(fmt::format("some ascending factors below {}", problem.factors.size()),
                    fmt::format("[{}]", fmt::join(factors, ", ")));
  }
}

std::multiset<DomainId> domains_among(const std::vector<Term>& variables) {
  std::multiset<DomainId> domains;
  for (const Term variable : variables) {
    domains.insert(variable.domain);
  }
  return domains;
}

void require_two_variables(const Problem& problem, const Part& taken) {
  const std::multiset<DomainId> pair = domains_among(problem.factors[taken.factors[0]].variables);
  for (const std::size_t position : taken.factors) {
    const Factor& factor = problem.factors[position];
    if (pair.size() != 2 || domains_among(factor.variables) != pair ||
        factor.variables[0] == factor.variables[1]) {
      throw Rejection("factors with two variables, of the same populations in each",
                      fmt::format("factor {}", position));
    }
    if (factor.weight && has_size(*factor.weight)) {
      throw Rejection("weights without a size", fmt::format("one in factor {}", position));
    }
  }
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  for (const PredicateId predicate : taken.summed) {
    if (predicate >= relations.size() || relations[predicate].role != Role::summed ||
        std::ranges::count(taken.summed, predicate) != 1 ||
        !std::ranges::is_permutation(relations[predicate].domains, pair)) {
      throw Rejection("different summed relations between those populations",
                      fmt::format("predicate {}", predicate));
    }
  }
}

/// But for the diagonal, an atom that the pairs sum belongs to the grounding's own pair.
void require_own_atoms(const Problem& problem, const Part& taken, std::size_t position,
                       Budget& budget) {
  const Factor& factor = problem.factors[position];
  const bool is_taken = std::ranges::binary_search(taken.factors, position);
  std::set<Node> with_pair_atom;
  for (const Node node : problem.graph->parts(factor.formula)) {
    const Gate& gate = problem.graph->gate(node);
    budget.spend(4 + gate.operands.size());
    const bool is_quantifier = gate.kind == Gate::Kind::at_least;
    if (is_taken && is_quantifier && std::ranges::count(factor.variables, gate.terms[0]) > 0) {
      throw Rejection("two variables that are free throughout their factor",
                      fmt::format("a quantifier over one in factor {}", position));
    }
    const bool is_pair_atom = gate.kind == Gate::Kind::atom &&
                              std::ranges::count(taken.summed, gate.predicate) > 0 &&
                              gate.terms[0] != gate.terms[1];
    const bool has_one = std::ranges::any_of(
        gate.operands, [&](Node operand) { return with_pair_atom.contains(operand.positive()); });
    if ((is_pair_atom &&
         (!is_taken || !std::ranges::is_permutation(gate.terms, factor.variables))) ||
        (has_one && is_quantifier)) {
      throw Rejection("summed relations that stand between the two variables, in no quantifier",
                      fmt::format("another atom in factor {}", position));
    }
    if (is_pair_atom || has_one) {
      with_pair_atom.insert(node);
    }
  }
}

/// The given and required formulas that the table yields must have no summed predicate. So what is
/// summed but not between the two variables, such as a diagonal, must not be in it.
void require_plain_table(const Problem& problem, const Part& taken) {
  const auto is_weighed = [&](std::size_t position) {
    return problem.factors[position].use == Factor::Use::weighed;
  };
  if (std::ranges::all_of(taken.factors, is_weighed)) {
    return;
  }
  for (const std::size_t position : taken.factors) {
    for (const Node node : problem.graph->parts(problem.factors[position].formula)) {
      const Gate& gate = problem.graph->gate(node);
      if (gate.kind == Gate::Kind::atom &&
          problem.vocabulary.relations[gate.predicate].role == Role::summed &&
          (std::ranges::count(taken.summed, gate.predicate) == 0 || gate.free.size() < 2)) {
        throw Rejection("no other summed atom beside a given or required factor",
                        fmt::format("one in factor {}", position));
      }
    }
  }
}

}  // namespace

Problem premise_of_pairs(const Problem& problem, const Part& taken, Budget& budget) {
  require_some_factors(problem, taken.factors);
  require_two_variables(problem, taken);
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    require_own_atoms(problem, taken, position, budget);
  }
  require_plain_table(problem, taken);
  return with_pairs_summed(problem, taken, budget);
}

bool has_one_atom_for_each_grounding(const FormulaGraph& graph, const Factor& factor,
                                     PredicateId predicate) {
  std::set<Node> with_atom;
  std::size_t atoms = 0;
  for (const Node node : graph.parts(factor.formula)) {
    const Gate& gate = graph.gate(node);
    const bool is_own = gate.kind == Gate::Kind::atom && gate.predicate == predicate;
    const bool has_it = std::ranges::any_of(
        gate.operands, [&](Node operand) { return with_atom.contains(operand.positive()); });
    if (is_own && (++atoms > 1 || gate.free.size() != gate.terms.size() ||
                   !std::ranges::is_permutation(gate.terms, factor.variables))) {
      return false;
    }
    if (gate.kind == Gate::Kind::at_least &&
        (has_it || std::ranges::count(factor.variables, gate.terms[0]) > 0)) {
      return false;
    }
    if (is_own || has_it) {
      with_atom.insert(node);
    }
  }
  return true;
}

Problem premise_of_tables(const Problem& problem, const std::vector<PredicateId>& order,
                          Budget& budget) {
  TableSum tables(problem, budget);
  for (const PredicateId predicate : order) {
    const std::vector<Relation>& relations = tables.vocabulary().relations;
    if (predicate >= relations.size() || relations[predicate].role != Role::summed) {
      throw Rejection("summed predicates, each once", fmt::format("predicate {}", predicate));
    }
    for (const Factor& factor : tables.factors_with(predicate)) {
      if (factor.weight && has_size(*factor.weight)) {
        throw Rejection("weights without a size",
                        fmt::format("one with '{}'", relations[predicate].name));
      }
      if (!has_one_atom_for_each_grounding(tables.graph(), factor, predicate)) {
        throw Rejection(
            fmt::format(
                "one atom of '{}' in each factor, over just its variables and in no quantifier",
                relations[predicate].name),
            "another factor");
      }
    }
    tables.sum_out(predicate);
  }
  return tables.problem();
}

Problem premise_of_scopes(const Problem& problem, Budget& budget) {
  for (const Population& population : problem.vocabulary.populations) {
    if (population.extent == Population::Extent::open ? least_size(population) == 0
                                                      : population.named.empty()) {
      throw Rejection("populations that are never empty", fmt::format("'{}'", population.name));
    }
  }
  return abstraction_by_scopes(problem, budget);
}

// Each world that meets the given constraints has a code. The assignments of a summed predicate
// that meet its constraint are its codes, one for one, and the others weigh nothing.
Problem premise_of_codes(const Problem& problem, const std::vector<std::size_t>& constraints,
                         Budget& budget) {
  require_some_factors(problem, constraints);
  std::set<PredicateId> coded;
  for (const std::size_t position : constraints) {
    const Factor& factor = problem.factors[position];
    const std::optional<ValueConstraint> constraint = value_constraint(problem, factor);
    if (!constraint || !coded.insert(constraint->predicate).second) {
      throw Rejection("constraints of different functional predicates",
                      fmt::format("factor {}", position));
    }
    const bool sums = problem.vocabulary.relations[constraint->predicate].role == Role::summed;
    if (factor.use != (sums ? Factor::Use::weighed : Factor::Use::given)) {
      throw Rejection("a constraint that is given, unless its predicate is summed",
                      fmt::format("factor {}", position));
    }
  }
  return with_values_coded(problem, constraints, budget);
}

Problem premise_of_names(const Problem& problem, Budget& budget) {
  for (const auto& [domain, symbol] : sizes_in_weights(problem.vocabulary, problem.factors)) {
    const Population& population = problem.vocabulary.populations[domain];
    if (!population.named.empty()) {
      throw Rejection("no weight with the size of a population that has names",
                      fmt::format("that of '{}'", population.name));
    }
  }
  return with_names_apart(problem, budget);
}

Goals check_weightless(const Step& /*step*/, const Goal& goal, Context& context) {
  std::optional<Problem> premise = without_zero_weights(*goal.problem);
  if (!premise) {
    throw Rejection("a factor of weight zero", "none");
  }
  return {subgoal(goal.kind, std::move(*premise), context.budget)};
}

Goals check_pairs(const Step& step, const Goal& goal, Context& context) {
  Budget& budget = context.budget;
  return {subgoal(goal.kind, premise_of_pairs(*goal.problem, step.taken, budget), budget)};
}

Goals check_tables(const Step& step, const Goal& goal, Context& context) {
  Budget& budget = context.budget;
  return {subgoal(goal.kind, premise_of_tables(*goal.problem, step.taken.summed, budget), budget)};
}

Goals check_scopes(const Step& /*step*/, const Goal& goal, Context& context) {
  return {subgoal(goal.kind, premise_of_scopes(*goal.problem, context.budget), context.budget)};
}

Goals check_codes(const Step& step, const Goal& goal, Context& context) {
  Budget& budget = context.budget;
  return {subgoal(goal.kind, premise_of_codes(*goal.problem, step.taken.factors, budget), budget)};
}

Goals check_names(const Step& /*step*/, const Goal& goal, Context& context) {
  return {subgoal(goal.kind, premise_of_names(*goal.problem, context.budget), context.budget)};
}

}  // namespace aggcheck::proofs
