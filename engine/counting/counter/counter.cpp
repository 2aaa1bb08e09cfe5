#include "engine/counting/counter/counter.hpp"

#include "engine/counting/marginals/mln_marginal.hpp"

namespace aggcheck {

struct Counter::Memory {
  Progress progress;
};

Counter::Counter(Progress progress) : memory_(new Memory{std::move(progress)}) {}
Counter::Counter(Counter&&) noexcept = default;
Counter& Counter::operator=(Counter&&) noexcept = default;
Counter::~Counter() = default;

std::optional<ExactOrBall> Counter::count(const CountingProblem& counted, Budget& budget) {
  Problem problem = counted.problem;
  const auto graph = std::make_shared<FormulaGraph>(*problem.graph);
  problem.graph = graph;
  for (const EvidenceGroup& group : counted.groups) {
    for (std::uint64_t member = 0; member < group.size; ++member) {
      budget.spend(1000);
      const Term name = name_new_member(problem.vocabulary, group.domain);
      for (const auto& [predicate, value] : group.literals) {
        problem.factors.push_back({.formula = graph->atom(predicate, {name}).negated_if(!value)});
      }
    }
  }
  ExactOrBall total = partition_function(problem, counted.sizes, budget);
  return total.ball && !total.ball->sign() ? std::nullopt : std::optional(std::move(total));
}

}  // namespace aggcheck
