#include "proofs/kernel/worlds.hpp"

#include "formulas/logic/subproblems.hpp"
#include "proofs/kernel/weighing.hpp"

namespace aggcheck::proofs {
namespace {

constexpr std::uint64_t steps_per_look = 1'000'000;
constexpr std::uint64_t most_extra_members = 2;

Answer has_unary_world(const Problem& problem, Budget& budget) {
  try {
    Budget share = budget.share(steps_per_look);
    return weigh(problem, share).given.is_zero() ? Answer::no : Answer::yes;
  } catch (const OutsideFragment&) {
    return Answer::undecided;
  } catch (const BudgetExceeded&) {
    return Answer::undecided;
  }
}

Problem with_few_members(Problem problem, std::uint64_t extra) {
  for (DomainId domain = 0; domain < problem.vocabulary.populations.size(); ++domain) {
    const Population& population = problem.vocabulary.populations[domain];
    if (population.extent == Population::Extent::open) {
      const std::uint64_t size = least_size(population) + extra;
      problem = close_population(std::move(problem), domain, size);
    }
  }
  return problem;
}

/// What the formulas say when each free variable holds the first member of its domain. Every
/// population has one, so these consequences hold in every world.
Problem about_first_members(Problem problem, Budget& budget) {
  const auto graph = std::make_shared<FormulaGraph>();
  for (Factor& factor : problem.factors) {
    std::vector<Term> members;
    for (const Term variable : factor.variables) {
      const bool has_name = !problem.vocabulary.populations[variable.domain].named.empty();
      members.push_back(has_name ? Term{Term::Kind::constant, variable.domain, 0}
                                 : name_new_member(problem.vocabulary, variable.domain));
    }
    factor.formula = graph->substitute(graph->copy(*problem.graph, factor.formula),
                                       factor.variables, members, budget);
    factor.variables.clear();
  }
  problem.graph = graph;
  return problem;
}

Part given_factors(const Problem& problem) {
  Part part;
  for (std::size_t factor = 0; factor < problem.factors.size(); ++factor) {
    if (problem.factors[factor].use == Factor::Use::given) {
      part.factors.push_back(factor);
    }
  }
  return part;
}

/// Whether those of the formulas that have a unary form contradict each other.
bool has_unary_contradiction(const Problem& given, Budget& budget) {
  Part unary = given_factors(given);
  std::erase_if(unary.factors, [&](std::size_t factor) {
    return has_unary_world(problem_of(given, {.factors = {factor}}), budget) == Answer::undecided;
  });
  return has_unary_world(problem_of(given, unary), budget) == Answer::no;
}

}  // namespace

Answer allows_a_world(const Problem& problem, Budget& budget) {
  const Problem given = problem_of(problem, given_factors(problem));
  if (given.factors.empty()) {
    return Answer::yes;
  }
  Budget share = budget.share(10 * steps_per_look);
  if (const Answer whole = has_unary_world(given, share); whole != Answer::undecided) {
    return whole;
  }
  for (std::uint64_t extra = 0; extra <= most_extra_members; ++extra) {
    if (has_unary_world(with_few_members(given, extra), share) == Answer::yes) {
      return Answer::yes;
    }
  }
  try {
    const bool refuted = has_unary_contradiction(given, share) ||
                         has_unary_contradiction(about_first_members(given, share), share);
    return refuted ? Answer::no : Answer::undecided;
  } catch (const BudgetExceeded&) {
    return Answer::undecided;
  }
}

}  // namespace aggcheck::proofs
