// The rules that take a comparison apart; formulas/matching/comparison.hpp states its claim.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/matching/blocks.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/rules.hpp"

namespace aggcheck::proofs {
namespace {

/// Each factor but the given and counted ones is in one block, and so is each child. A block
/// mentions no hidden predicate but its own.
void require_blocks(const std::vector<Part>& parts, const Problem& problem, const Blocks& blocks,
                    Budget& budget) {
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  std::vector<std::size_t> uses(problem.factors.size());
  std::set<PredicateId> owned;
  for (const Part& block : parts) {
    for (const PredicateId predicate : block.summed) {
      if (predicate >= relations.size() || relations[predicate].role == Role::held ||
          !owned.insert(predicate).second) {
        throw Rejection("children and hidden predicates, each in one block",
                        fmt::format("predicate {}", predicate));
      }
    }
    std::size_t next = 0;
    for (const std::size_t factor : block.factors) {
      if (factor < next || factor >= uses.size() ||
          problem.factors[factor].use == Factor::Use::counted) {
        throw Rejection("ascending factors of the models", fmt::format("factor {}", factor));
      }
      budget.spend(20 * problem.graph->parts(problem.factors[factor].formula).size());
      ++uses[factor];
      next = factor + 1;
    }
    const std::set<PredicateId> own(block.summed.begin(), block.summed.end());
    for (const PredicateId predicate : blocks.family_of(block)) {
      if (relations[predicate].role == Role::summed && !own.contains(predicate)) {
        throw Rejection(fmt::format("'{}' in one block alone", relations[predicate].name),
                        "a block that mentions it but does not list it");
      }
    }
  }
  for (std::size_t factor = 0; factor < uses.size(); ++factor) {
    const Factor::Use use = problem.factors[factor].use;
    if (use != Factor::Use::given && use != Factor::Use::counted && uses[factor] != 1) {
      throw Rejection(fmt::format("factor {} in exactly one block", factor),
                      "it in " + counted(uses[factor], "block"));
    }
  }
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (relations[predicate].role == Role::varied && !owned.contains(predicate)) {
      throw Rejection(fmt::format("a block with '{}'", relations[predicate].name), "none");
    }
  }
}

// The local comparison gives u = K * r, with a K that may depend on other children. Summing out the
// block's own children leaves K times the sum of r, which is one for laws. So K depends on the
// inputs alone if these sums do.
void add_premises(Goals& goals, const Blocks& blocks, const Part& block) {
  Blocks::Premises premises = blocks.premises_of(block);
  if (premises.local) {
    goals.push_back({.kind = Goal::Kind::agrees,
                     .comparison = std::make_shared<const Comparison>(std::move(*premises.local))});
  }
  for (Problem& normaliser : premises.normalisers) {
    goals.push_back({.problem = std::make_shared<const Problem>(std::move(normaliser))});
  }
}

/// Each world of the block must extend to one in which all the other blocks are positive.
void require_extensible(const Part& block, const Problem& problem, const Blocks& blocks) {
  std::set<PredicateId> children(block.summed.begin(), block.summed.end());
  for (const PredicateId child : blocks.foreign_children(block)) {
    const PlacedLaw* placed = blocks.law_of(child);
    if (placed == nullptr || !placed->law->positive) {
      throw Rejection("a last block whose other children can have any value",
                      problem.vocabulary.relations[child].name);
    }
    children.insert(child);
  }
  const auto is_outside = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role == Role::varied &&
           !children.contains(predicate);
  };
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Factor& factor = problem.factors[position];
    if (factor.use == Factor::Use::given && !std::ranges::binary_search(block.factors, position) &&
        std::ranges::none_of(predicates_in(*problem.graph, factor.formula), is_outside)) {
      throw Rejection("every given factor in the last block, but for those of other children",
                      fmt::format("factor {} missing", position));
    }
  }
}

}  // namespace

Goal comparison_goal(Goal::Kind kind, const PosedQuestion& posed, const KnownSizes& sizes,
                     Budget& budget) {
  try {
    return {.kind = kind,
            .comparison = std::make_shared<const Comparison>(comparison_of(posed, sizes, budget))};
  } catch (const OutsideFragment& outside) {
    throw Rejection("a specification of the added predicates", outside.what());
  }
}

// No two blocks share a hidden predicate, so both u and r are the products of their own.
Goals check_nodes(const Step& step, const Goal& goal, Context& context) {
  const Blocks blocks(*goal.comparison);
  require_blocks(step.parts, goal.comparison->problem, blocks, context.budget);
  Goals goals;
  for (const Part& block : step.parts) {
    add_premises(goals, blocks, block);
  }
  return goals;
}

// The other blocks are as specified, so they cancel wherever their laws are positive. If the whole
// claim held, that of the last block would hold too. An ignored block mentions no other child, so
// with its own held at values that its laws allow it is a constant, right or wrong.
Goals check_mismatch(const Step& step, const Goal& goal, Context& context) {
  const Comparison& whole = *goal.comparison;
  if (step.parts.empty() || (!whole.specified && step.parts.size() > 1)) {
    throw Rejection(whole.specified ? "a block that differs" : "one block, for two models",
                    counted(step.parts.size(), "block"));
  }
  const Blocks blocks(whole);
  require_blocks(step.parts, whole.problem, blocks, context.budget);
  require_extensible(step.parts.back(), whole.problem, blocks);
  Comparison last = blocks.comparison_of(step.parts.back());
  const Goal open{.problem = std::make_shared<const Problem>(std::move(last.problem))};
  last.problem = *closed_problem(step, open, context.budget);
  require_difference(step, last, context.budget);
  Goals goals;
  for (std::size_t block = 0; block + 1 < step.parts.size(); ++block) {
    if (std::ranges::find(step.ignored, block) == step.ignored.end()) {
      add_premises(goals, blocks, step.parts[block]);
    } else if (!blocks.foreign_children(step.parts[block]).empty()) {
      throw Rejection("an ignored block that mentions no other child",
                      fmt::format("block {}", block));
    }
  }
  return goals;
}

// As for `index`, u and r are products with one factor for each member. So is a law, if all of its
// counts fix the same variable of the child.
Goals check_instances(const Step& step, const Goal& goal, Context& context) {
  const Comparison& comparison = *goal.comparison;
  Goals goals = check_index(step, {.problem = {goal.comparison, &comparison.problem}}, context);
  for (const PlacedLaw& placed : comparison.laws) {
    for (std::size_t count = 1; count < placed.law->counts; ++count) {
      if (step.chosen[placed.first + count] != step.chosen[placed.first]) {
        throw Rejection("one variable of the child in all counts of its law",
                        fmt::format("another in factor {}", placed.first + count));
      }
    }
  }
  for (Goal& instance : goals) {
    instance = {.kind = Goal::Kind::agrees,
                .comparison = std::make_shared<const Comparison>(
                    Comparison{*instance.problem, comparison.specified, comparison.laws})};
  }
  return goals;
}

}  // namespace aggcheck::proofs
