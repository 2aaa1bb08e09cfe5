#include "engine/aggregators/synthesis/verification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/classification/support.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "engine/aggregators/synthesis/cancelling.hpp"
#include "engine/aggregators/synthesis/conditional.hpp"
#include "engine/algebra/affordable.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/writing/read_back.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t most_grounded = 3;

const PosedQuestion* original_of(const Goal& goal) {
  const auto* original = std::get_if<std::shared_ptr<const PosedQuestion>>(&goal.wanted);
  return original == nullptr ? nullptr : original->get();
}

/// The question of `equiv --conditional`, where at most one side has hidden predicates of its own.
/// Otherwise the comparison of the two aggregators serves, which can also allow for an error.
bool is_same_conditional(const PosedQuestion& posed, const PosedQuestion& original, Budget budget) {
  std::vector<std::string> hidden = original.hidden;
  for (const std::string& name : posed.hidden) {
    if (find_predicate(original.models, name) == nullptr) {
      hidden.push_back(name);
    }
  }
  const AddedPredicates known{{}, hidden};
  const auto is_known = [&](const std::string& name) { return known.contains(name); };
  const bool both_have_own = hidden.size() > std::max(original.hidden.size(), posed.hidden.size());
  if (both_have_own || !std::ranges::all_of(posed.hidden, is_known)) {
    return false;
  }
  // The base follows the two models, only for its declarations.
  std::vector<Model> models{posed.models[0]};
  std::ranges::copy(original.models, std::back_inserter(models));
  for (Model& model : models) {
    model.children.clear();
    model.hidden.clear();
  }
  Question question = original.question;
  question.kind = Question::Kind::conditional;
  question.split = false;
  question.children = original.children;
  question.hidden = std::move(hidden);
  const PosedQuestion ratio = pose(std::move(question), std::move(models));
  const auto cancels = [&](Budget& share) { return varied_atoms_cancel(ratio.problem, share); };
  return (ratio.small_sizes.empty() &&
          if_affordable(budget, Budget::default_steps / 3, cancels).value_or(false)) ||
         judge(ratio, budget).outcome.holds == Answer::yes;
}

bool is_close_at_all_sizes(const PosedQuestion& posed, const Verdict& verdict, const Goal& goal,
                           Budget& budget) {
  const PosedQuestion* original = original_of(goal);
  const std::optional<Conditional> wanted = original == nullptr
                                                ? Conditional{std::get<Tree>(goal.wanted)}
                                                : conditional_of(*original, goal.parent, budget);
  if (!wanted) {
    return false;
  }
  // Two functions of n agree everywhere if they do on one row.
  if (original == nullptr && !wanted->probability.mentions_split() && verdict.aggregator &&
      verdict.aggregator->saturation.least == 0U) {
    const Tree row = tree_of(verdict.aggregator->odds.restricted(n1_axis, 0, budget));
    const Tree error = misfit(row, wanted->probability, goal.tolerance);
    return is_zero_on(error, domain_of(wanted->probability), budget) == Answer::yes;
  }
  const std::optional<Conditional> encoded = conditional_of(posed, goal.parent, budget);
  if (!encoded) {
    return false;
  }
  const Tree error = misfit(encoded->probability, wanted->probability, goal.tolerance);
  return is_zero_on(choice(wanted->defined, error, Tree()), inhabited(), budget) == Answer::yes;
}

/// An encoding is built from the wanted aggregator, so a fault in finding that would go unseen
/// without a comparison of the ground formulas.
bool is_close_on_ground(const PosedQuestion& posed, const Goal& goal, std::uint64_t size,
                        Budget& budget) {
  const PosedQuestion* original = original_of(goal);
  const auto encoded = ground_conditional(posed, goal.parent, size, budget);
  std::vector<std::optional<Real>> wanted;
  if (original != nullptr) {
    wanted = ground_conditional(*original, goal.parent, size, budget);
  }
  for (std::uint64_t n1 = 0; original == nullptr && n1 <= size; ++n1) {
    wanted.push_back(value_at(std::get<Tree>(goal.wanted), {size - n1, n1}, budget));
  }
  for (std::size_t n1 = 0; n1 < std::min(wanted.size(), encoded.size()); ++n1) {
    if (!wanted[n1]) {
      continue;
    }
    if (!encoded[n1]) {
      return false;
    }
    const Tree error = misfit(Tree(*encoded[n1]), Tree(*wanted[n1]), goal.tolerance);
    if (is_zero_on(error, {region_at({size - n1, n1})}, budget) != Answer::yes) {
      return false;
    }
  }
  return true;
}

bool meets_goal(const PosedQuestion& posed, const Verdict& verdict, const Goal& goal,
                Budget& budget) {
  const PosedQuestion* original = original_of(goal);
  if (goal.children.empty() || (original != nullptr && goal.tolerance == Real() &&
                                is_same_conditional(posed, *original, budget))) {
    return true;
  }
  bool close = !goal.parent.empty() && is_close_at_all_sizes(posed, verdict, goal, budget);
  for (std::uint64_t size = 1; close && size <= most_grounded; ++size) {
    close = is_close_on_ground(posed, goal, size, budget);
  }
  return close;
}

/// The size up to which the ground formulas meet the goal, unless they fail to.
std::optional<std::uint64_t> compared_on_ground(const PosedQuestion& posed, const Goal& goal,
                                                Budget& budget) {
  const PosedQuestion* original = original_of(goal);
  for (std::uint64_t size = 1; size <= most_grounded; ++size) {
    bool agrees = false;
    const auto limit =
        run_on_share(budget, Budget::default_steps / most_grounded, [&](Budget& share) {
          agrees = original == nullptr
                       ? is_close_on_ground(posed, goal, size, share)
                       : has_same_ground_conditional(posed, *original, goal.parent, size, share);
        });
    if (limit && size == 1) {
      throw BudgetExceeded(*limit);
    }
    if (!agrees) {
      return limit ? std::optional(size - 1) : std::nullopt;
    }
  }
  return most_grounded;
}

/// The search for a mismatch is the comparison at small sizes that a construction's theorem needs.
Verification verify_match(const MatchOutcome& match, Written written) {
  if (match.matches == Answer::yes) {
    return {.written = std::move(written)};
  }
  if (match.matches == Answer::no) {
    return {.reason = "the text that was built does not match the specification"};
  }
  if (!written.goal.by_construction || !match.obstacle.covered) {
    const auto is_blamed = [&](const SpecNode& node) {
      return match.obstacle.span.source && node.span.offset == match.obstacle.span.offset;
    };
    const Specification& nodes = written.models[0].specification;
    const auto blamed = std::ranges::find_if(nodes, is_blamed);
    const std::string child = blamed == nodes.end() ? "" : blamed->predicate;
    return {.reason = fmt::format("the text that was built could not be proved to match the "
                                  "specification{}{}: {}",
                                  child.empty() ? "" : " of ", child, match.obstacle.reason),
            .unmatched = child};
  }
  written.compared_up_to = match.obstacle.covered;
  return {.written = std::move(written)};
}

Verification verify_posed(const PosedQuestion& posed, const Goal& goal, Budget& budget) {
  if (!std::ranges::is_permutation(posed.children, goal.children)) {
    return {.reason = "the text that was built has other children than the question"};
  }
  // Each of the two proofs has as many steps as the command that gives it alone.
  Budget for_goal = budget;
  const Verdict verdict = judge(posed, budget);
  if (const Obstacle& obstacle = verdict.outcome.obstacle; !obstacle.limit.empty()) {
    throw BudgetExceeded(obstacle.limit, "the model is too large to check: " + obstacle.reason);
  }
  if (verdict.outcome.holds != Answer::yes) {
    return {.reason = "the text that was built could not be proved dependent"};
  }
  Written written{.source = posed.question.source, .models = posed.models, .goal = goal};
  if (verdict.aggregator) {
    written.saturation = verdict.aggregator->saturation.least;
  }
  if (std::holds_alternative<Specified>(goal.wanted)) {
    return verdict.match ? verify_match(*verdict.match, std::move(written))
                         : Verification{.reason = "the text that was built has no specification"};
  }
  if (goal.by_construction) {
    written.compared_up_to = compared_on_ground(posed, goal, for_goal);
  }
  if (goal.by_construction ? !written.compared_up_to
                           : !meets_goal(posed, verdict, goal, for_goal)) {
    return {.reason = "the text that was built could not be proved to have the wanted conditional"};
  }
  return {.written = std::move(written)};
}

Verification unreadable(const InputError& error) {
  return {.reason = "the text that was built cannot be read back: " + error.diagnostic().message};
}

}  // namespace

Verification verify(const Source& text, const Goal& goal, Budget& budget) {
  Question question = goal.frame;
  question.source = text;
  try {
    return verify_posed(pose(std::move(question)), goal, budget);
  } catch (const InputError& error) {
    return unreadable(error);
  }
}

Verification verify_translation(const Source& text, const NameChanges& renamed,
                                const Written& original, Budget& budget) {
  Question question = original.goal.frame;
  question.source = text;
  try {
    // The base was not translated, so it cannot be read together with this text.
    std::vector<Model> models = original.models;
    models[0] = read_translation(text, renamed, models[0]);
    return verify_posed(pose(std::move(question), std::move(models)), original.goal, budget);
  } catch (const InputError& error) {
    return unreadable(error);
  }
}

}  // namespace aggcheck::aggregators
