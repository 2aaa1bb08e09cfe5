#include "engine/aggregators/compilation/bounds.hpp"

#include <algorithm>

#include "engine/verdicts/deciding/prover.hpp"
#include "formulas/questions/question.hpp"
#include "formulas/syntax/input_limits.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t steps_per_bound = Budget::default_steps / 20;

Formula no_more_than(std::uint64_t most, const Site& site) {
  const Instances instances(site);
  return conjunction_of(instances.count_in({0, most}, instances.any()));
}

/// How many individuals the formula's quantifiers can single out.
std::uint64_t individuals_counted(const Formula& formula) {
  std::uint64_t count = is_quantifier(formula.kind) ? std::max<std::uint64_t>(formula.bound, 1) : 0;
  for (const Formula& operand : formula.operands) {
    count += individuals_counted(operand);
  }
  return count;
}

}  // namespace

Bounds::Bounds(const Model& model, std::optional<std::uint64_t> offered, const Budget& budget)
    : model_(model), offered_(offered), budget_(budget) {
  for (const SpecNode& node : model.specification) {
    children_.insert(node.predicate);
  }
  std::ranges::copy_if(model.statements, std::back_inserter(hard_),
                       [](const Statement& statement) { return !statement.weight; });
}

std::optional<std::uint64_t> Bounds::of(const Site& site) {
  const auto [entry, is_new] = known_.try_emplace(to_string(no_more_than(0, site)));
  std::optional<std::uint64_t>& most = entry->second;
  if (is_new) {
    most = least_proved(site);
    if (offered_ && can_be_added(site) && (!most || *most > *offered_)) {
      most = offered_;
      added_.push_back({.formula = no_more_than(*most, site)});
    }
  }
  return most;
}

bool Bounds::can_be_added(const Site& site) const {
  NameSet names;
  add_predicate_names(site.guard.value_or(Formula()), names);
  const bool has_all_variables =
      site.guard && to_string(Instances(site).any()) == to_string(*site.guard);
  return !names.empty() && has_all_variables &&
         std::ranges::none_of(names,
                              [&](const std::string& name) { return children_.contains(name); });
}

// A hard formula without an added predicate is a dependent addition iff it rules out no world that
// the base allows.
bool Bounds::follows_from_base(const Formula& claim) const {
  const std::string unused = "#child";
  Model model{.domains = model_.domains,
              .predicates = {{.name = unused}},
              .statements = hard_,
              .children = {unused},
              .fixed = model_.fixed};
  model.addition_from = hard_.size();
  model.statements.push_back({.formula = claim});
  NameSet used;
  for (const Statement& statement : model.statements) {
    add_predicate_names(statement.formula, used);
  }
  std::ranges::copy_if(model_.predicates, std::back_inserter(model.predicates),
                       [&](const Predicate& predicate) {
                         return used.contains(predicate.name) || has_functional_argument(predicate);
                       });
  Budget budget = budget_;
  Budget share = budget.share(steps_per_bound);
  return prove(pose({}, {std::move(model)}).problem, share).holds == Answer::yes;
}

std::optional<std::uint64_t> Bounds::least_proved(const Site& site) const {
  // A guess at what a bound cannot exceed. A wrong guess loses a bound, and proves none.
  std::uint64_t high = 1;
  for (const Statement& statement : hard_) {
    high += individuals_counted(statement.formula) + free_variables(statement.formula).size() +
            named_constants(statement.formula).size();
  }
  const Instances instances(site);
  for (const Argument& variable : instances.variables()) {
    const Domain* domain = find_domain(model_, variable.domain);
    high *= domain == nullptr ? 1 : std::max<std::size_t>(domain->constants.size(), 1);
    high = std::min<std::uint64_t>(high, max_counting_bound);
  }
  const auto holds = [&](std::uint64_t most) {
    try {
      return follows_from_base(no_more_than(most, site));
    } catch (const BudgetExceeded& limit) {
      if (limit.is_timeout()) {
        throw;
      }
      return false;
    }
  };
  if (!holds(high)) {
    return std::nullopt;
  }
  for (std::uint64_t low = 1; low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return high;
}

}  // namespace aggcheck::aggregators
