#include "proofs/kernel/verifier.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/numbers/allowance.hpp"
#include "formulas/questions/one_parent.hpp"
#include "formulas/questions/projectivity.hpp"
#include "proofs/format/step_graph.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {
namespace {

struct RuleEntry {
  Rule rule;
  Goal::Kind proves;
  Goals (*check)(const Step&, const Goal&, Context&);
  /// Its premise holds exactly if the problem does, so it proves a failure too.
  bool reversible = false;
};

constexpr std::array<RuleEntry, rule_names.size()> rules{{
    {Rule::cells, Goal::Kind::holds, check_cells},
    {Rule::parts, Goal::Kind::holds, check_parts},
    {Rule::index, Goal::Kind::holds, check_index},
    {Rule::abstract, Goal::Kind::holds, check_abstract},
    {Rule::parentless, Goal::Kind::holds, check_parentless},
    {Rule::order, Goal::Kind::holds, check_order},
    {Rule::recursion, Goal::Kind::holds, check_recursion},
    {Rule::witness, Goal::Kind::fails, check_witness},
    {Rule::reduce, Goal::Kind::fails, check_reduce},
    {Rule::isolate, Goal::Kind::fails, check_isolate},
    {Rule::saturated, Goal::Kind::saturated, check_saturated},
    {Rule::unsaturated, Goal::Kind::unsaturated, check_unsaturated},
    {Rule::interior, Goal::Kind::never, check_interior},
    {Rule::sizes, Goal::Kind::by_size, check_sizes},
    {Rule::nodes, Goal::Kind::matches, check_nodes},
    {Rule::instances, Goal::Kind::agrees, check_instances},
    {Rule::identity, Goal::Kind::agrees, check_identity},
    {Rule::mismatch, Goal::Kind::differs, check_mismatch},
    {Rule::weightless, Goal::Kind::holds, check_weightless, true},
    {Rule::pairs, Goal::Kind::holds, check_pairs, true},
    {Rule::tables, Goal::Kind::holds, check_tables, true},
    {Rule::scopes, Goal::Kind::holds, check_scopes},
    {Rule::codes, Goal::Kind::holds, check_codes},
    {Rule::names, Goal::Kind::holds, check_names},
    {Rule::ground, Goal::Kind::fails, check_ground},
}};

std::string_view proof_of(Goal::Kind kind) {
  constexpr std::array<std::string_view, 9> names{"a proof that the claim holds",
                                                  "a proof that the claim fails",
                                                  "a proof of saturation",
                                                  "a proof that S is the least",
                                                  "a proof that there is no S",
                                                  "a proof by small and large sizes",
                                                  "a proof that the conditionals match",
                                                  "a proof that the conditionals differ",
                                                  "a proof that a block agrees"};
  return names.at(static_cast<std::size_t>(kind));
}

PosedQuestion posed_again(const Question& question) {
  try {
    return pose(question);
  } catch (const InputError& error) {
    throw Rejection("a question that can be read", error.what());
  }
}

/// Every rule relies on this, and passes it on to its premises.
void require_plain_constraints(const Problem& problem) {
  const auto is_summed = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role == Role::summed;
  };
  for (const Factor& factor : problem.factors) {
    if (factor.use != Factor::Use::weighed &&
        (factor.weight ||
         std::ranges::any_of(predicates_in(*problem.graph, factor.formula), is_summed))) {
      throw Rejection("given and required formulas that are hard and have no summed predicate",
                      std::string(factor.span.text()));
    }
  }
}

Goal::Kind goal_of_verdict(const std::string& verdict, const PosedQuestion& posed) {
  const std::string_view yes = verdict_name(posed.question.kind, true);
  const std::string_view no = verdict_name(posed.question.kind, false);
  if (verdict != yes && verdict != no) {
    throw Rejection(fmt::format("the verdict '{}' or '{}'", yes, no), fmt::format("'{}'", verdict));
  }
  return verdict == yes ? Goal::Kind::holds : Goal::Kind::fails;
}

Goals goals_of(const Claim& claim, const PosedQuestion& posed) {
  require_plain_constraints(posed.problem);
  if (!posed.small_sizes.empty()) {
    if (claim.saturation) {
      throw Rejection("weights that are finite at all sizes, for a claim of saturation", "others");
    }
    return {{.kind = Goal::Kind::by_size,
             .problem = std::make_shared<const Problem>(posed.problem),
             .question = &posed,
             .in_each_case = goal_of_verdict(claim.verdict, posed)}};
  }
  std::shared_ptr<const Problem> addition;
  if (std::optional<Problem> alone = one_parent_problem(posed)) {
    addition = std::make_shared<const Problem>(std::move(*alone));
  }
  const bool whole = addition && is_whole(*addition, posed.problem);
  Goals goals{{.kind = goal_of_verdict(claim.verdict, posed),
               .problem = whole ? addition : std::make_shared<const Problem>(posed.problem)}};
  if (!claim.saturation) {
    return goals;
  }
  if (!addition) {
    throw Rejection("one unary parent and one propositional child, for a claim of saturation",
                    "another question");
  }
  const std::optional<std::uint64_t> least = *claim.saturation;
  goals.push_back({least ? Goal::Kind::saturated : Goal::Kind::never, addition, least.value_or(0)});
  if (least.value_or(0) > 0) {
    goals.push_back({Goal::Kind::unsaturated, addition, *least - 1});
  }
  return goals;
}

Goal goal_of_match(bool matches, const PosedQuestion& posed, Budget& budget) {
  const Goal::Kind kind = matches ? Goal::Kind::matches : Goal::Kind::differs;
  if (posed.small_sizes.empty()) {
    return comparison_goal(kind, posed, {}, budget);
  }
  return {.kind = Goal::Kind::by_size, .question = &posed, .in_each_case = kind};
}

/// Whether the proof of the verdict, past any division by size, begins with `nodes`.
bool begins_with_nodes(const Certificate& certificate) {
  const std::vector<std::size_t>* first = &certificate.conclusions;
  if (!first->empty() && certificate.steps[first->front()].rule == Rule::sizes) {
    first = &certificate.steps[first->front()].premises;
  }
  return !first->empty() && certificate.steps[first->front()].rule == Rule::nodes;
}

Goals goals_of(const Certificate& certificate, const PosedQuestion& posed, Budget& budget) {
  const Claim& claim = certificate.claim;
  Goals goals = goals_of(claim, posed);
  // The ratio of two models that both hide predicates can prove them equivalent, but not different.
  const bool holds = goal_of_verdict(claim.verdict, posed) == Goal::Kind::holds;
  if (!posed.refutable && (!holds || begins_with_nodes(certificate))) {
    goals[0] = goal_of_match(holds, posed, budget);
  }
  if (!claim.matches_spec) {
    return goals;
  }
  if (posed.specification.empty()) {
    throw Rejection("a specification, for a claim about one", "none");
  }
  if (claim.matches_spec != "yes" && claim.matches_spec != "no") {
    throw Rejection("the match 'yes' or 'no'", fmt::format("'{}'", *claim.matches_spec));
  }
  goals.push_back(goal_of_match(claim.matches_spec == "yes", posed, budget));
  return goals;
}

/// Gives each goal to the step that is to prove it.
void assign(Goals goals, const std::vector<std::size_t>& steps, std::map<std::size_t, Goal>& open,
            std::string_view noun) {
  if (goals.size() != steps.size()) {
    throw Rejection(counted(goals.size(), noun), std::to_string(steps.size()));
  }
  for (std::size_t position = 0; position < goals.size(); ++position) {
    open.emplace(steps[position], std::move(goals[position]));
  }
}

Goals check(const Step& step, const Goal& goal, Context& context) {
  const RuleEntry& entry = *std::ranges::find(rules, step.rule, &RuleEntry::rule);
  if (entry.proves != goal.kind && !(entry.reversible && goal.kind == Goal::Kind::fails)) {
    throw Rejection(std::string(proof_of(goal.kind)), std::string(proof_of(entry.proves)));
  }
  try {
    return entry.check(step, goal, context);
  } catch (const OutsideFragment& outside) {
    throw Rejection("a problem with a unary form", fmt::format("that {}", outside.what()));
  } catch (const std::domain_error& error) {
    throw Rejection("numbers that are defined", error.what());
  }
}

}  // namespace

Verified verify(const Certificate& certificate, Budget& budget) {
  const std::vector<std::size_t> order = steps_in_order(certificate);
  PosedQuestion posed = posed_again(certificate.question);
  Budget clock = budget.deadline_only();
  const numbers::Allowance timed(clock);
  Context context(posed.weights, budget);
  std::map<std::size_t, Goal> open;
  Goals goals = goals_of(certificate, posed, budget);
  const std::vector<PosedQuestion> cases = growth_cases(posed);
  for (const PosedQuestion& grown : cases) {
    std::ranges::move(goals_of(certificate.claim, grown), std::back_inserter(goals));
  }
  assign(std::move(goals), certificate.conclusions, open, "conclusion");
  for (const std::size_t number : order) {
    const Step& step = certificate.steps[number];
    try {
      assign(check(step, open.at(number), context), step.premises, open, "premise");
    } catch (const Rejection& rejection) {
      throw Rejection(rejection.expected, rejection.found, number);
    }
    open.erase(number);
  }
  if (!open.empty()) {
    throw Rejection("a proof of every goal", "a step that was never checked", open.begin()->first);
  }
  return {certificate.claim, std::move(posed)};
}

}  // namespace aggcheck::proofs
