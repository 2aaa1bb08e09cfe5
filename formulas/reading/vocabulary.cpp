#include "formulas/reading/vocabulary.hpp"

#include <fmt/format.h>

#include "formulas/reading/unweighted.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

void add_members(Domain& domain, const std::vector<std::string>& members, NameSet& seen) {
  for (const std::string& member : members) {
    if (seen.insert(member).second) {
      domain.constants.push_back(member);
    }
  }
}

/// One entry for each name, with the members of all its entries.
std::vector<Domain> merged(const std::vector<Domain>& domains) {
  std::vector<Domain> result;
  std::map<std::string_view, std::pair<std::size_t, NameSet>> known;
  for (const Domain& domain : domains) {
    const auto [entry, is_new] = known.try_emplace(domain.name, result.size(), NameSet{});
    if (is_new) {
      result.push_back({.name = domain.name, .span = domain.span});
    }
    add_members(result[entry->second.first], domain.constants, entry->second.second);
  }
  return result;
}

Predicate unmarked(Predicate predicate) {
  for (Predicate::Slot& slot : predicate.slots) {
    slot.values = Predicate::Values::any;
  }
  return predicate;
}

void declare(Declared& declared, const Predicate& predicate) {
  const Predicate& first = declared.predicates.try_emplace(predicate.name, predicate).first->second;
  if (first.slots != predicate.slots) {
    throw InputError(
        {predicate.span,
         fmt::format("'{}' is declared again, differently, or is a formula with neither a weight "
                     "nor a full stop",
                     predicate.name),
         fmt::format("{} declares it as {}; {}", place_name(first.span, predicate.span),
                     to_string(first), unweighted_hint)});
  }
}

bool same_end(const std::optional<Bound>& left, const std::optional<Bound>& right) {
  if (!left || !right) {
    return !left && !right;
  }
  return left->value == right->value && left->included == right->included;
}

void declare(Declared& declared, const Parameter& parameter) {
  const Parameter& first = declared.parameters.try_emplace(parameter.name, parameter).first->second;
  if (!same_end(first.lower, parameter.lower) || !same_end(first.upper, parameter.upper)) {
    throw InputError({parameter.span,
                      fmt::format("'{}' is declared again with another range", parameter.name),
                      fmt::format("{} declares it first", place_name(first.span, parameter.span))});
  }
}

// A repeated line may be a hard formula that lost its full stop.
void drop_repeated_predicates(Draft& draft) {
  std::map<std::string, const Source*> seen;
  std::erase_if(draft.model.predicates, [&](const Predicate& predicate) {
    const auto [first, is_new] = seen.try_emplace(predicate.name, predicate.span.source.get());
    if (!is_new && first->second == predicate.span.source.get()) {
      draft.note("repeat", {predicate.span,
                            fmt::format("'{}' is read as declared a second time", predicate.name),
                            "as a formula it would need a weight, a full stop or --unweighted"});
    }
    return !is_new;
  });
}

/// Alchemy's `person motherOf(person)` has the shape of a soft formula.
void refuse_function_declarations(const Draft& draft, const Declared& declared) {
  for (const DraftStatement& entry : draft.statements) {
    const Statement& statement = entry.statement;
    if (!statement.weight || declared.parameters.contains(statement.weight->parameter)) {
      continue;
    }
    const std::string& result = statement.weight->parameter;
    if (declared.domains.contains(result) ||
        (!result.empty() &&
         std::ranges::count(statement.formula.arguments, result, &Argument::name) > 0)) {
      throw InputError(
          {statement.span, "a function declaration is not supported",
           "use a predicate with a functional argument, such as Mother(person, person!)"});
    }
  }
}

}  // namespace

Declared gather_declarations(std::vector<Draft>& drafts) {
  Declared declared;
  std::vector<Domain> domains;
  for (Draft& draft : drafts) {
    const Model& model = draft.model;
    domains.insert(domains.end(), model.domains.begin(), model.domains.end());
    Declared own;
    for (const Predicate& predicate : model.predicates) {
      declare(own, predicate);
      declare(declared, unmarked(predicate));
      for (const Predicate::Slot& slot : predicate.slots) {
        domains.push_back({.name = slot.domain, .span = predicate.span});
        if (slot.values != Predicate::Values::any) {
          declared.ranges.insert(slot.domain);
        }
      }
    }
    for (const Parameter& parameter : model.parameters) {
      declare(declared, parameter);
    }
    draft.model.domains = merged(draft.model.domains);
    drop_repeated_predicates(draft);
    NameSet seen;
    std::erase_if(draft.model.parameters,
                  [&](const Parameter& parameter) { return !seen.insert(parameter.name).second; });
  }
  for (Domain& domain : merged(domains)) {
    const std::string name = domain.name;
    declared.domains.emplace(name, std::move(domain));
  }
  for (const Draft& draft : drafts) {
    refuse_function_declarations(draft, declared);
  }
  return declared;
}

std::string place_name(const Span& span, const Span& from) {
  if (!span.source) {
    return "the other model";
  }
  const bool elsewhere = !from.source || span.source->name != from.source->name;
  return fmt::format("line {}{}", span.line(), elsewhere ? " of " + span.source->name : "");
}

}  // namespace aggcheck
