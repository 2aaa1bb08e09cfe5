#include "engine/coq/goal.hpp"

#include <algorithm>

#include "engine/coq/not_covered.hpp"

namespace aggcheck::coq {
namespace {

using Places = std::map<PredicateId, std::set<std::size_t>>;

[[noreturn]] void refuse_unsimplified(const Line& line) {
  throw NotCovered({line.span, "aggcheck's proof rests on a simpler form of this formula",
                    "drop the parts of it that make no difference, and move quantifiers inwards"});
}

void keep_places_of(const Argument& index, const Formula& formula, const Claim& claim,
                    Places& places) {
  if (formula.kind == Formula::Kind::atom) {
    const auto own = places.find(claim.predicates.at(formula.predicate));
    if (own != places.end()) {
      std::erase_if(own->second,
                    [&](std::size_t place) { return formula.arguments[place] != index; });
    }
  }
  for (const Formula& operand : formula.operands) {
    keep_places_of(index, operand, claim, places);
  }
}

void add_arguments_in(const std::string& population, const Formula& formula,
                      std::set<std::string>& names) {
  for (const Argument& argument : formula.arguments) {
    if (argument.domain == population) {
      names.insert(argument.name);
    }
  }
  for (const Formula& operand : formula.operands) {
    add_arguments_in(population, operand, names);
  }
}

}  // namespace

Opened opened(const Line& line) {
  Opened result{line.variables, &line.formula};
  bool demanded = true;
  while (!line.weight) {
    const Formula& formula = *result.body;
    const bool is_existential = formula.kind == Formula::Kind::exists ||
                                (formula.kind == Formula::Kind::at_least && formula.bound == 1);
    if (formula.kind == Formula::Kind::negation) {
      demanded = !demanded;
    } else if (demanded ? formula.kind == Formula::Kind::forall : is_existential) {
      result.variables.push_back(formula.arguments[0]);
    } else {
      break;
    }
    result.body = formula.operands.data();
  }
  return result;
}

Goal goal_of(const Claim& claim) {
  Goal goal;
  for (const auto& [name, number] : claim.predicates) {
    if (claim.is_added(name)) {
      goal.summed.insert(number);
    }
  }
  for (std::size_t label = 0; label < claim.lines.size(); ++label) {
    const Line& line = claim.lines[label];
    if (claim.compares || line.side == Line::Side::after) {
      goal.open.insert(label);
    } else if (!line.weight) {
      goal.given.insert(label);
    }
  }
  for (const Population& population : claim.vocabulary.populations) {
    goal.named.push_back(population.named.size());
  }
  return goal;
}

std::set<PredicateId> mentioned(const Claim& claim, const LabelSet& lines,
                                const std::set<PredicateId>& predicates) {
  NameSet names;
  for (const std::size_t label : lines) {
    add_predicate_names(claim.lines[label].formula, names);
  }
  std::set<PredicateId> found = predicates;
  std::erase_if(found, [&](PredicateId predicate) {
    return !names.contains(claim.vocabulary.relations[predicate].name);
  });
  return found;
}

std::pair<Goal, Goal> split(const Claim& claim, const Goal& goal, const LabelSet& first,
                            const std::set<PredicateId>& summed) {
  Goal early = goal;
  Goal late = goal;
  std::erase_if(early.summed, [&](PredicateId own) { return !summed.contains(own); });
  std::erase_if(late.summed, [&](PredicateId own) { return summed.contains(own); });
  std::erase_if(early.open, [&](std::size_t label) { return !first.contains(label); });
  std::erase_if(late.open, [&](std::size_t label) { return first.contains(label); });
  for (const std::size_t label : late.open) {
    const Line& line = claim.lines[label];
    if (!mentioned(claim, {label}, early.summed).empty()) {
      refuse_unsimplified(line);
    }
    if (!line.weight && line.side == Line::Side::after) {
      early.given.insert(label);
    }
  }
  return {std::move(early), std::move(late)};
}

std::map<PredicateId, std::size_t> index_places(const Claim& claim, const Goal& goal,
                                                const std::map<std::size_t, std::size_t>& chosen) {
  Places places;
  for (const PredicateId predicate : goal.summed) {
    std::set<std::size_t>& own = places[predicate];
    while (own.size() < claim.vocabulary.relations[predicate].domains.size()) {
      own.insert(own.size());
    }
  }
  const auto has_none = [](const auto& entry) { return entry.second.empty(); };
  for (const std::size_t label : goal.open) {
    const Line& line = claim.lines[label];
    if (!chosen.contains(label)) {
      refuse_unsimplified(line);
    }
    keep_places_of(opened(line).variables.at(chosen.at(label)), line.formula, claim, places);
    if (std::ranges::any_of(places, has_none)) {
      refuse_unsimplified(line);
    }
  }
  std::map<PredicateId, std::size_t> first;
  for (const auto& [predicate, own] : places) {
    first.emplace(predicate, *own.begin());
  }
  return first;
}

std::optional<std::map<std::size_t, std::size_t>> own_variables(const Claim& claim,
                                                                const Goal& goal, DomainId domain) {
  const std::string& population = claim.vocabulary.populations[domain].name;
  std::map<std::size_t, std::size_t> chosen;
  for (const LabelSet* labels : {&goal.open, &goal.given}) {
    for (const std::size_t label : *labels) {
      std::set<std::string> names;
      add_arguments_in(population, claim.lines[label].formula, names);
      if (names.empty() && labels == &goal.given) {
        continue;
      }
      const std::vector<Argument> variables = opened(claim.lines[label]).variables;
      const auto own = std::ranges::find(variables, population, &Argument::domain);
      const auto position = static_cast<std::size_t>(own - variables.begin());
      const bool is_pinned =
          goal.pinned.contains(label) && goal.pinned.at(label).contains(position);
      if (names.size() != 1 || own == variables.end() || is_pinned) {
        return std::nullopt;
      }
      chosen.emplace(label, position);
    }
  }
  return chosen.empty() ? std::nullopt : std::optional(chosen);
}

}  // namespace aggcheck::coq
