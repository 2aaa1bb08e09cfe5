// A *feature* is what Features.v treats as an atom. It is a fact if all its individuals have names,
// and otherwise a property of the one that has none.
#include "engine/coq/features.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/coq/codes.hpp"
#include "engine/coq/not_covered.hpp"

namespace aggcheck::coq {
namespace {

/// Coq's time about doubles with each fact, and with each half of a property.
constexpr std::size_t most_features = 18;

/// Which formulas over the parents are taken as a whole.
enum class View { coarse, quantifiers, fine };

class FeatureCount {
 public:
  FeatureCount(const Claim& claim, const Goal& goal, View view)
      : claim_(claim), goal_(goal), view_(view) {
    for (const LabelSet* labels : {&goal.open, &goal.given}) {
      for (const std::size_t label : *labels) {
        add_line(label);
      }
    }
  }

  /// A line with an atom that is no feature.
  [[nodiscard]] const Line* relating() const { return relating_; }

  [[nodiscard]] bool is_small() const { return cost_ <= 2 * most_features; }

 private:
  void add_line(std::size_t label) {
    line_ = &claim_.lines[label];
    const Opened line = opened(*line_);
    pins_.clear();
    if (const auto own = goal_.pinned.find(label); own != goal_.pinned.end()) {
      for (const auto& [variable, member] : own->second) {
        pins_.emplace_back(line.variables[variable], member);
      }
    }
    add(*line.body);
  }

  [[nodiscard]] std::optional<std::size_t> member_at(const Argument& argument) const {
    if (argument.constant) {
      return member_number(claim_, argument);
    }
    const auto pin = std::ranges::find(pins_, argument, &std::pair<Argument, std::size_t>::first);
    return pin == pins_.end() ? std::nullopt : std::optional(pin->second);
  }

  [[nodiscard]] bool may_lack_a_name(const Argument& argument) const {
    const Population& own = claim_.vocabulary.populations[claim_.populations.at(argument.domain)];
    return !member_at(argument) && own.extent == Population::Extent::open;
  }

  [[nodiscard]] bool is_whole(const Formula& formula) const {
    if (formula.kind == Formula::Kind::atom) {
      return true;
    }
    if (view_ == View::fine || formula.kind == Formula::Kind::negation ||
        (view_ == View::quantifiers && !is_quantifier(formula.kind))) {
      return false;
    }
    NameSet names;
    add_predicate_names(formula, names);
    return !names.empty() && std::ranges::none_of(names, [&](const std::string& name) {
      return goal_.summed.contains(claim_.predicates.at(name));
    });
  }

  void add(const Formula& formula) {
    if (is_whole(formula)) {
      std::vector<Argument> scope = named_constants(formula);
      std::ranges::copy(free_variables(formula), std::back_inserter(scope));
      if (std::ranges::count_if(scope, [&](const auto& own) { return may_lack_a_name(own); }) < 2) {
        add_instances(formula, scope);
        return;
      }
      if (formula.kind == Formula::Kind::atom) {
        relating_ = line_;
      }
    }
    for (const Formula& operand : formula.operands) {
      add(operand);
    }
  }

  void add_instances(const Formula& formula, const std::vector<Argument>& scope) {
    const bool is_atom = formula.kind == Formula::Kind::atom;
    const auto is_marked = [&](const Line& line) {
      return line.marked && line.marked->name == formula.predicate;
    };
    const std::size_t fact_cost = std::ranges::any_of(claim_.lines, is_marked) ? 1 : 2;
    std::vector<std::string> members;
    const auto describe = [&] {
      std::vector<std::string> held;
      for (const Argument& argument : is_atom ? formula.arguments : scope) {
        held.push_back(
            members[static_cast<std::size_t>(std::ranges::find(scope, argument) - scope.begin())]);
      }
      return fmt::format("{} {}",
                         is_atom ? formula.predicate : formula_code(claim_, formula, scope),
                         fmt::join(held, " "));
    };
    const auto choose = [&](const auto& again, bool is_property) -> void {
      if (members.size() == scope.size()) {
        if (features_.insert(describe()).second) {
          cost_ += is_property ? 4 : fact_cost;
        }
        return;
      }
      const Argument& next = scope[members.size()];
      const std::optional<std::size_t> pinned = member_at(next);
      const std::size_t named = goal_.named[claim_.populations.at(next.domain)];
      const std::size_t end = pinned ? *pinned + 1 : named + (may_lack_a_name(next) ? 1 : 0);
      for (std::size_t member = pinned.value_or(0); member < end && is_small(); ++member) {
        members.push_back(std::to_string(member));
        again(again, is_property || member == named);
        members.pop_back();
      }
    };
    choose(choose, false);
  }

  const Claim& claim_;
  const Goal& goal_;
  View view_;
  const Line* line_ = nullptr;
  std::vector<std::pair<Argument, std::size_t>> pins_;
  const Line* relating_ = nullptr;
  std::set<std::string> features_;
  /// In halves of a fact, which is what one value of a functional argument counts for.
  std::size_t cost_ = 0;
};

}  // namespace

void require_cells(const Claim& claim, const Goal& goal, bool abstracted) {
  const FeatureCount finest(claim, goal, abstracted ? View::quantifiers : View::fine);
  if (const Line* line = finest.relating()) {
    throw NotCovered({line->span,
                      "this formula relates two individuals in a way that the Coq library has no "
                      "rule for"});
  }
  if (!finest.is_small() && !FeatureCount(claim, goal, View::coarse).is_small()) {
    throw NotCovered(
        {.message = fmt::format(
             "Coq would take too long: one step of the proof has more than {} atoms, where one "
             "about every individual counts twice",
             most_features)});
  }
}

}  // namespace aggcheck::coq
