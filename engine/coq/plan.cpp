#include "engine/coq/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "engine/coq/codes.hpp"
#include "engine/coq/features.hpp"
#include "engine/coq/goal.hpp"
#include "engine/coq/not_covered.hpp"

namespace aggcheck::coq {
namespace {

using Rule = Step::Rule;
/// For each line, the position of one of its variables.
using Chosen = std::map<std::size_t, std::size_t>;

/// For each factor of a step's problem, the factor of the question's problem that it comes from.
using Origins = std::vector<std::size_t>;

std::string table_code(const auto& table) {
  std::vector<std::string> entries;
  entries.reserve(table.size());
  for (const auto& [key, value] : table) {
    entries.push_back(fmt::format("({}, {})", key, value));
  }
  return fmt::format("[{}]", fmt::join(entries, "; "));
}

std::string parts_code(const Goal& first, const std::string& early, const std::string& late) {
  return fmt::format("ByParts [{}] [{}] ({})\n  ({})", fmt::join(first.open, "; "),
                     fmt::join(first.summed, "; "), early, late);
}

/// The engine takes the named members in order, and Coq the latest first.
std::string cases_code(std::vector<std::string> cases, std::size_t named) {
  if (std::ranges::count(cases, cases.front()) == std::ssize(cases)) {
    return "fun _ => " + cases.front();
  }
  std::reverse(cases.begin(), cases.begin() + static_cast<std::ptrdiff_t>(named));
  return fmt::format("fun case => nth case [{}] ByCells", fmt::join(cases, "; "));
}

std::string_view method_of(Rule rule) {
  switch (rule) {
    case Rule::order:
      return "a hidden order";
    case Rule::recursion:
      return "a recursion along an order";
    case Rule::parentless:
      return "a relation that is added without parents";
    case Rule::pairs:
    case Rule::scopes:
      return "a sum over pairs of individuals";
    default:
      return "a method for wide models";
  }
}

class Planner {
 public:
  Planner(const Claim& claim, const Problem& problem, Budget& budget)
      : claim_(claim), problem_(problem), budget_(budget) {}

  /// Lines that cancel come off first. Hard ones come last instead, so that all may assume them.
  std::string whole(const Step& proof) {
    Origins origins(problem_.factors.size());
    std::iota(origins.begin(), origins.end(), 0);
    std::vector<Labels> soft;
    std::vector<Labels> hard;
    Goal goal = goal_of(claim_);
    if (claim_.compares && goal.summed.empty() && claim_.lines.size() == 1 &&
        !claim_.lines[0].weight && proof.rule == Rule::cells) {
      return at_each_grounding(goal);
    }
    LabelSet others = goal.open;
    for (const Labels& group : claim_.cancelling) {
      (claim_.lines[group[0]].weight ? soft : hard).push_back(group);
      if (!claim_.lines[group[0]].weight) {
        std::ranges::for_each(group, [&](std::size_t label) { others.erase(label); });
      }
    }
    const auto rest = [&](const Goal& left) { return follow(proof, origins, left, false); };
    if (hard.empty()) {
      return cancel(soft, std::move(goal), rest);
    }
    const auto [early, late] = split(claim_, goal, others, goal.summed);
    return parts_code(early, cancel(soft, early, rest),
                      cancel(hard, late, [](const Goal&) { return "Assuming [] ByCells"; }));
  }

 private:
  using Continuation = std::function<std::string(const Goal&)>;

  std::string cancel(const std::vector<Labels>& groups, Goal goal, const Continuation& rest) {
    std::string plan;
    for (const Labels& group : groups) {
      auto [early, late] = split(claim_, goal, {group.begin(), group.end()}, {});
      early.given.clear();
      plan += fmt::format("ByParts [{}] [] ({})\n  (", fmt::join(group, "; "), cancel_one(early));
      goal = std::move(late);
    }
    return plan + rest(goal) + std::string(groups.size(), ')');
  }

  std::string cancel_one(const Goal& goal) {
    budget_.spend(100);
    const Line& first = claim_.lines[*goal.open.begin()];
    const auto is_alike = [&](std::size_t label) {
      return clause_code(claim_, claim_.lines[label]) == clause_code(claim_, first);
    };
    if (std::ranges::all_of(goal.open, is_alike)) {
      return "ByCancelling";
    }
    return at_each_grounding(goal);
  }

  /// For lines with the same variables and nothing to sum, it holds as many of those as it must.
  std::string at_each_grounding(const Goal& goal) {
    const Line& first = claim_.lines[*goal.open.begin()];
    try {
      return by_cells(goal, {}, false);
    } catch (const NotCovered&) {
      const auto pins = goal.pinned.find(*goal.open.begin());
      const std::size_t next = pins == goal.pinned.end() ? 0 : pins->second.size();
      const std::vector<Argument> variables = opened(first).variables;
      if (next >= variables.size()) {
        throw;
      }
      Chosen chosen;
      for (const std::size_t label : goal.open) {
        chosen.emplace(label, next);
      }
      return by_index(
          goal, claim_.populations.at(variables[next].domain), chosen,
          [&](std::size_t, const Goal& instance) { return at_each_grounding(instance); });
    }
  }

  [[nodiscard]] LabelSet lines_of(const Origins& origins) const {
    LabelSet lines;
    for (const std::size_t factor : origins) {
      lines.insert(claim_.of_factor[factor].begin(), claim_.of_factor[factor].end());
    }
    return lines;
  }

  /// Of the lines that may be assumed, it keeps those that are `wanted`.
  std::string by_cells(Goal goal, const LabelSet& wanted, bool abstracted) {
    std::erase_if(goal.given, [&](std::size_t label) { return !wanted.contains(label); });
    return fmt::format("Assuming [{}] ({})", fmt::join(goal.given, "; "),
                       member_by_member(goal, abstracted));
  }

  /// Cells for one member at a time are far fewer than cells for counts of members.
  std::string member_by_member(const Goal& goal, bool abstracted) {
    budget_.spend(100 + 10 * goal.open.size());
    for (DomainId domain = 0; domain < goal.named.size(); ++domain) {
      const bool is_open = claim_.vocabulary.populations[domain].extent == Population::Extent::open;
      const std::optional<Chosen> chosen = own_variables(claim_, goal, domain);
      try {
        if (is_open && chosen && !goal.open.empty()) {
          return by_index(goal, domain, *chosen, [&](std::size_t, const Goal& instance) {
            return member_by_member(instance, abstracted);
          });
        }
      } catch (const NotCovered&) {
        // The members share a summed atom, so they have to be counted together.
        continue;
      }
    }
    require_cells(claim_, goal, abstracted);
    return "ByCells";
  }

  std::string by_index(const Goal& goal, DomainId domain, const Chosen& chosen,
                       const std::function<std::string(std::size_t, const Goal&)>& prove) {
    const std::set<PredicateId> used = mentioned(claim_, goal.open, goal.summed);
    if (used != goal.summed) {
      const Goal early = split(claim_, goal, goal.open, used).first;
      return parts_code(early, by_index(early, domain, chosen, prove), "Assuming [] ByCells");
    }
    Chosen slots;
    for (const auto& [label, variable] : chosen) {
      const Line& line = claim_.lines[label];
      const std::vector<Argument> variables = opened(line).variables;
      if (variable >= variables.size() ||
          claim_.populations.at(variables[variable].domain) != domain) {
        throw NotCovered({line.span, "this hard formula has a FORALL that is not at its front",
                          "write its universal variables as free ones"});
      }
      slots.emplace(label, named_constants(line.formula).size() + variable);
    }
    const std::string places = table_code(index_places(claim_, goal, chosen));
    const bool is_open = claim_.vocabulary.populations[domain].extent == Population::Extent::open;
    std::vector<std::string> cases;
    for (std::size_t member = 0; member < goal.named[domain] + (is_open ? 1 : 0); ++member) {
      Goal instance = goal;
      instance.named[domain] = std::max(goal.named[domain], member + 1);
      for (const auto& [label, variable] : chosen) {
        instance.pinned[label][variable] = member;
      }
      cases.push_back(prove(member, instance));
    }
    return fmt::format("ByIndex {} {} {} ({})", domain, table_code(slots), places,
                       cases_code(std::move(cases), goal.named[domain]));
  }

  std::string follow_index(const Step& step, const Origins& origins, const Goal& goal,
                           bool abstracted) {
    Chosen chosen;
    for (std::size_t factor = 0; factor < origins.size(); ++factor) {
      if (const std::optional<Term>& variable = step.index.chosen[factor]) {
        const std::vector<Term>& all = problem_.factors[origins[factor]].variables;
        for (const std::size_t label : claim_.of_factor[origins[factor]]) {
          chosen.emplace(label, std::ranges::find(all, *variable) - all.begin());
        }
      }
    }
    return by_index(goal, step.index.domain, chosen, [&](std::size_t member, const Goal& instance) {
      return follow(step.premises.at(member), origins, instance, abstracted);
    });
  }

  std::string follow_parts(const Step& step, const Origins& origins, Goal goal, bool abstracted) {
    std::string plan;
    for (std::size_t index = 0; index < step.parts.size(); ++index) {
      const Part& part = step.parts[index];
      Origins own;
      for (const std::size_t factor : part.factors) {
        own.push_back(origins[factor]);
      }
      const LabelSet lines = lines_of(own);
      for (const std::size_t factor : part.assumed) {
        own.push_back(origins[factor]);
      }
      const Step& premise = step.premises[index];
      if (index + 1 == step.parts.size()) {
        return plan + follow(premise, own, goal, abstracted) + std::string(index, ')');
      }
      std::set<PredicateId> summed;
      for (const PredicateId predicate : part.summed) {
        summed.insert(claim_.predicates.at(step.problem.vocabulary.relations[predicate].name));
      }
      auto [early, late] = split(claim_, goal, lines, summed);
      plan += fmt::format("ByParts [{}] [{}] ({})\n  (", fmt::join(early.open, "; "),
                          fmt::join(early.summed, "; "), follow(premise, own, early, abstracted));
      goal = std::move(late);
    }
    return by_cells(goal, lines_of(origins), abstracted);
  }

  std::string follow_weightless(const Step& step, const Origins& origins, const Goal& goal,
                                bool abstracted) {
    std::vector<Labels> weightless;
    Origins others;
    for (std::size_t factor = 0; factor < origins.size(); ++factor) {
      const std::optional<Real>& weight = step.problem.factors[factor].weight;
      if (weight && is_zero(*weight) == Answer::yes) {
        weightless.push_back(claim_.of_factor[origins[factor]]);
      } else {
        others.push_back(origins[factor]);
      }
    }
    return cancel(weightless, goal, [&](const Goal& left) {
      return follow(step.premises.at(0), others, left, abstracted);
    });
  }

  /// What the engine takes as given has to be so for Coq too.
  void require_assumptions(const Step& step, const Origins& origins, const Goal& goal) const {
    const auto is_given = [&](std::size_t label) { return goal.given.contains(label); };
    for (std::size_t factor = 0; factor < origins.size(); ++factor) {
      if (step.problem.factors[factor].use == Factor::Use::given &&
          std::ranges::none_of(claim_.of_factor[origins[factor]], is_given)) {
        throw NotCovered({step.problem.factors[factor].span,
                          "the proof assumes this formula where the Coq library cannot"});
      }
    }
  }

  std::string follow_rule(const Step& step, const Origins& origins, const Goal& goal,
                          bool abstracted) {
    switch (step.rule) {
      case Rule::parts:
        return follow_parts(step, origins, goal, abstracted);
      case Rule::index:
        return follow_index(step, origins, goal, abstracted);
      case Rule::weightless:
        return follow_weightless(step, origins, goal, abstracted);
      case Rule::abstract:
        return follow(step.premises.at(0), origins, goal, true);
      default:
        throw NotCovered({.message = fmt::format("the proof rests on {}, which the Coq library "
                                                 "has no rule for",
                                                 method_of(step.rule))});
    }
  }

  /// Cells decide any goal without relations, so they stand in where a step cannot be followed.
  std::string follow(const Step& step, const Origins& origins, const Goal& goal, bool abstracted) {
    budget_.spend(100 + 10 * claim_.lines.size());
    require_assumptions(step, origins, goal);
    if (step.rule == Rule::cells) {
      return by_cells(goal, lines_of(origins), abstracted);
    }
    try {
      return follow_rule(step, origins, goal, abstracted);
    } catch (const NotCovered& obstacle) {
      try {
        return by_cells(goal, lines_of(origins), abstracted);
      } catch (const NotCovered&) {
        throw obstacle;
      }
    }
  }

  const Claim& claim_;
  const Problem& problem_;
  Budget& budget_;
};

}  // namespace

std::string plan_of(const Claim& claim, const Problem& problem, const Step& proof, Budget& budget) {
  return Planner(claim, problem, budget).whole(proof);
}

}  // namespace aggcheck::coq
