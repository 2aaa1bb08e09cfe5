// The rules that take a problem apart.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/logic/abstraction.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {
namespace {

using Use = Factor::Use;

bool is_summed(const Problem& problem, PredicateId predicate) {
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  return predicate < relations.size() && relations[predicate].role == Role::summed;
}

std::vector<Node> gates_of(const Problem& problem, std::size_t factor, Budget& budget) {
  std::vector<Node> gates = problem.graph->parts(problem.factors[factor].formula);
  budget.spend(4 * gates.size());
  return gates;
}

std::set<PredicateId> predicates_of(const Problem& problem, const std::vector<std::size_t>& factors,
                                    Budget& budget) {
  std::set<PredicateId> predicates;
  for (const std::size_t factor : factors) {
    for (const Node node : gates_of(problem, factor, budget)) {
      if (problem.graph->gate(node).kind == Gate::Kind::atom) {
        predicates.insert(problem.graph->gate(node).predicate);
      }
    }
  }
  return predicates;
}

/// A world that breaks a hard formula of a later part weighs nothing, whatever this part gives it.
void require_later_hard_formulas(const Part& part, const std::vector<std::size_t>& later_uses,
                                 const Problem& problem) {
  for (const std::size_t factor : part.assumed) {
    if (factor >= later_uses.size() || later_uses[factor] == 0 || problem.factors[factor].weight ||
        problem.factors[factor].use != Use::weighed) {
      throw Rejection("assumed factors that are weighed, hard and in a later part",
                      fmt::format("factor {}", factor));
    }
  }
}

/// How many of the parts have each factor. Each must sum what it mentions of the summed predicates
/// or leave that to a later part, so that g can be summed part by part, from the first on.
std::vector<std::size_t> uses_in(const std::vector<Part>& parts, const Problem& problem,
                                 Budget& budget) {
  std::vector<std::size_t> uses(problem.factors.size());
  std::set<PredicateId> summed;
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    for (const PredicateId predicate : part->summed) {
      if (!is_summed(problem, predicate) || !summed.insert(predicate).second) {
        throw Rejection("summed predicates, each in one part",
                        fmt::format("predicate {}", predicate));
      }
    }
    require_later_hard_formulas(*part, uses, problem);
    std::size_t next = 0;
    for (const std::size_t factor : part->factors) {
      if (factor < next || factor >= uses.size()) {
        throw Rejection(fmt::format("ascending factors below {}", uses.size()),
                        fmt::format("factor {}", factor));
      }
      ++uses[factor];
      next = factor + 1;
    }
    for (const PredicateId predicate : predicates_of(problem, part->factors, budget)) {
      if (is_summed(problem, predicate) && !summed.contains(predicate)) {
        throw Rejection(fmt::format("part {} or a later one to sum '{}'", parts.rend() - part - 1,
                                    problem.vocabulary.relations[predicate].name),
                        "none that does");
      }
    }
  }
  return uses;
}

/// Keeps, for each summed predicate, the places at which all its atoms have the chosen variable.
void narrow_places(std::map<PredicateId, std::set<std::size_t>>& places, const Problem& problem,
                   std::size_t factor, Term chosen, Budget& budget) {
  for (const Node node : gates_of(problem, factor, budget)) {
    const Gate& gate = problem.graph->gate(node);
    if (gate.kind == Gate::Kind::at_least && gate.terms[0] == chosen) {
      throw Rejection("a chosen variable that is free throughout its factor",
                      fmt::format("a quantifier over it in factor {}", factor));
    }
    if (gate.kind != Gate::Kind::atom || !is_summed(problem, gate.predicate)) {
      continue;
    }
    const auto [entry, is_new] = places.try_emplace(gate.predicate);
    for (std::size_t place = 0; place < gate.terms.size(); ++place) {
      if (gate.terms[place] != chosen) {
        entry->second.erase(place);
      } else if (is_new) {
        entry->second.insert(place);
      }
    }
    if (entry->second.empty()) {
      throw Rejection(fmt::format("one place at which all atoms of '{}' have the chosen variable",
                                  problem.vocabulary.relations[gate.predicate].name),
                      fmt::format("none left after factor {}", factor));
    }
  }
}

}  // namespace

Goal subgoal(Goal::Kind kind, Problem problem, Budget& budget) {
  for (const Population& population : problem.vocabulary.populations) {
    budget.spend(4 + 2 * population.named.size());
  }
  return {.kind = kind, .problem = std::make_shared<const Problem>(std::move(problem))};
}

// Summing the first part leaves a positive function of the sizes and the held atoms where its
// required formulas hold, and zero elsewhere. That factor leaves the other sums, and so on.
Goals check_parts(const Step& step, const Goal& goal, Context& context) {
  const Problem& problem = *goal.problem;
  const std::vector<std::size_t> uses = uses_in(step.parts, problem, context.budget);
  for (std::size_t factor = 0; factor < uses.size(); ++factor) {
    if (problem.factors[factor].use != Use::given && uses[factor] != 1) {
      throw Rejection(fmt::format("factor {} in exactly one part", factor),
                      "it in " + counted(uses[factor], "part"));
    }
  }
  Goals goals;
  for (const Part& part : step.parts) {
    goals.push_back(subgoal(Goal::Kind::holds, problem_of(problem, part), context.budget));
  }
  return goals;
}

// The earlier parts require nothing, so they multiply the last one's g by a positive constant.
Goals check_reduce(const Step& step, const Goal& goal, Context& context) {
  Goals goals = check_parts(step, goal, context);
  if (goals.empty()) {
    throw Rejection("a part that fails", "no parts");
  }
  for (std::size_t factor = 0; factor < goal.problem->factors.size(); ++factor) {
    if (goal.problem->factors[factor].use != Use::weighed &&
        !std::ranges::binary_search(step.parts.back().factors, factor)) {
      throw Rejection("every given and required factor in the last part",
                      fmt::format("factor {} missing", factor));
    }
  }
  goals.back().kind = Goal::Kind::fails;
  return goals;
}

// At the size at which the part fails, either the other factors' g is zero throughout, which is a
// failure too, or it is positive in some world, which carries the part's failure over.
Goals check_isolate(const Step& step, const Goal& goal, Context& context) {
  const Problem& problem = *goal.problem;
  if (step.parts.size() != 1) {
    throw Rejection("one part", counted(step.parts.size(), "part"));
  }
  const std::vector<std::size_t> uses = uses_in(step.parts, problem, context.budget);
  const std::set<PredicateId> own = predicates_of(problem, step.parts[0].factors, context.budget);
  const auto is_own = [&](PredicateId predicate) { return own.contains(predicate); };
  for (std::size_t factor = 0; factor < uses.size(); ++factor) {
    if (problem.factors[factor].use != Use::weighed) {
      throw Rejection("no given or required factor", fmt::format("factor {}", factor));
    }
    if (uses[factor] == 0 &&
        std::ranges::any_of(predicates_of(problem, {factor}, context.budget), is_own)) {
      throw Rejection("a part that shares no predicate with the other factors",
                      fmt::format("one shared with factor {}", factor));
    }
  }
  return {subgoal(Goal::Kind::fails, problem_of(problem, step.parts[0]), context.budget)};
}

// The copies for two members share no summed atom, so g is the product of their own g.
Goals check_index(const Step& step, const Goal& goal, Context& context) {
  const Problem& problem = *goal.problem;
  const std::size_t domains = problem.vocabulary.populations.size();
  if (step.domain >= domains || step.chosen.size() != problem.factors.size()) {
    throw Rejection(
        fmt::format("a domain below {} and {}", domains, counted(problem.factors.size(), "choice")),
        fmt::format("domain {} and {}", step.domain, counted(step.chosen.size(), "choice")));
  }
  Index index{.domain = step.domain};
  std::map<PredicateId, std::set<std::size_t>> places;
  for (const Factor& factor : problem.factors) {
    const std::size_t position = index.chosen.size();
    const std::optional<std::size_t> choice = step.chosen[position];
    if (!choice && factor.use == Use::given) {
      index.chosen.emplace_back();
      continue;
    }
    if (!choice || *choice >= factor.variables.size() ||
        factor.variables[*choice].domain != step.domain) {
      throw Rejection(fmt::format("a variable of domain {} in factor {}", step.domain, position),
                      choice ? fmt::format("position {}", *choice) : "none");
    }
    index.chosen.emplace_back(factor.variables[*choice]);
    narrow_places(places, problem, position, factor.variables[*choice], context.budget);
  }
  Goals goals;
  for (Problem& instance : cases_of(problem, index, context.budget)) {
    goals.push_back(subgoal(Goal::Kind::holds, std::move(instance), context.budget));
  }
  return goals;
}

// Every world is a world of the abstraction too, with the same g.
Goals check_abstract(const Step& /*step*/, const Goal& goal, Context& context) {
  std::optional<Problem> abstraction = abstraction_of(*goal.problem, context.budget);
  if (!abstraction) {
    throw Rejection("a quantified subformula without summed predicates", "none");
  }
  return {subgoal(Goal::Kind::holds, std::move(*abstraction), context.budget)};
}

}  // namespace aggcheck::proofs
