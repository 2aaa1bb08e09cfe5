#include "formulas/syntax/model.hpp"

#include <algorithm>
#include <set>

namespace aggcheck {
namespace {

/// Gathers the unbound arguments of one kind, each once.
class Collector {
 public:
  explicit Collector(bool constants) : constants_(constants) {}

  std::vector<Argument> collect(const Formula& formula) && {
    visit(formula);
    return std::move(found_);
  }

 private:
  void visit(const Formula& formula) {
    if (is_quantifier(formula.kind)) {
      const auto binding = bound_.insert(formula.arguments.front().name);
      visit(formula.operands.front());
      bound_.erase(binding);
      return;
    }
    for (const Argument& argument : formula.arguments) {
      if (argument.constant == constants_ && (constants_ || !bound_.contains(argument.name)) &&
          seen_.emplace(argument.name, argument.domain).second) {
        found_.push_back(argument);
      }
    }
    for (const Formula& operand : formula.operands) {
      visit(operand);
    }
  }

  bool constants_;
  std::multiset<std::string_view> bound_;
  std::set<std::pair<std::string_view, std::string_view>> seen_;
  std::vector<Argument> found_;
};

template <typename Named>
const Named* find_named(const std::vector<Named>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found == list.end() ? nullptr : &*found;
}

}  // namespace

bool is_quantifier(Formula::Kind kind) {
  return kind >= Formula::Kind::exists;
}

std::vector<Argument> free_variables(const Formula& formula) {
  return Collector(false).collect(formula);
}

std::vector<Argument> named_constants(const Formula& formula) {
  return Collector(true).collect(formula);
}

void add_predicate_names(const Formula& formula, NameSet& names) {
  if (formula.kind == Formula::Kind::atom) {
    names.insert(formula.predicate);
  }
  for (const Formula& operand : formula.operands) {
    add_predicate_names(operand, names);
  }
}

const Predicate* find_predicate(const Model& model, const std::string& name) {
  return find_named(model.predicates, name);
}

const Domain* find_domain(const Model& model, const std::string& name) {
  return find_named(model.domains, name);
}

const Predicate* narrowest_predicate(const Model& model, const std::optional<std::string>& domain) {
  const Predicate* best = nullptr;
  for (const Predicate& predicate : model.predicates) {
    const bool fits =
        !domain || std::ranges::count(predicate.slots, *domain, &Predicate::Slot::domain) > 0;
    if (fits && (best == nullptr || predicate.slots.size() < best->slots.size())) {
      best = &predicate;
    }
  }
  return best;
}

void add_argument_names(const Formula& formula, NameSet& names) {
  for (const Argument& argument : formula.arguments) {
    names.insert(argument.name);
  }
  for (const Formula& operand : formula.operands) {
    add_argument_names(operand, names);
  }
}

bool skips_individuals(const Formula& formula) {
  return formula.other || std::ranges::any_of(formula.operands, skips_individuals);
}

bool has_functional_argument(const Predicate& predicate) {
  return std::ranges::any_of(predicate.slots, [](const Predicate::Slot& slot) {
    return slot.values != Predicate::Values::any;
  });
}

}  // namespace aggcheck
