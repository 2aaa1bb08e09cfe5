#include "formulas/nets/net_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/questions/slips.hpp"

namespace aggcheck {
namespace {

bool is_functional(const Predicate::Slot& slot) {
  return slot.values != Predicate::Values::any;
}

std::vector<const WrittenLiteral*> literals_of(const NetText& text) {
  std::vector<const WrittenLiteral*> literals;
  for (const WrittenRow& row : text.rows) {
    literals.push_back(&row.child);
    for (const WrittenLiteral& parent : row.parents) {
      literals.push_back(&parent);
    }
  }
  for (const WrittenRule& rule : text.rules) {
    if (rule.guard) {
      literals.push_back(&*rule.guard);
    }
  }
  return literals;
}

/// `model` is that of the text, followed by the predicates that it does not declare.
std::vector<Diagnostic> slips_in_net(const NetText& text, const Model& model) {
  Lookalikes names;
  names.add(model);
  std::map<std::string_view, const Predicate*> by_name;
  std::vector<const Predicate*> undeclared;
  for (const Predicate& predicate : model.predicates) {
    if (by_name.size() >= text.model.predicates.size()) {
      undeclared.push_back(&predicate);
    }
    by_name.emplace(predicate.name, &predicate);
  }
  for (const WrittenLiteral* literal : literals_of(text)) {
    const std::vector<Predicate::Slot>& slots = by_name.at(literal->predicate)->slots;
    for (std::size_t place = 0; place < slots.size(); ++place) {
      Argument argument = literal->arguments[place];
      argument.domain = slots[place].domain;
      names.add(argument, literal->span);
    }
  }
  std::vector<Diagnostic> warnings = names.warnings();
  std::ranges::move(missing_declarations(undeclared, text.model.predicates.size()),
                    std::back_inserter(warnings));
  return warnings;
}

}  // namespace

NetNames::NetNames(const NetText& text, const std::vector<std::string>& fixed)
    : model_(text.model) {
  std::vector<DomainId> value_domains;
  for (const Predicate& predicate : model_.predicates) {
    declare(predicate);
    for (const Predicate::Slot& slot : predicate.slots) {
      if (is_functional(slot)) {
        value_domains.push_back(domain(slot.domain));
        fix(value_domains.back());
      }
    }
  }
  for (const std::string& name : fixed) {
    fix(domain(name));
    if (vocabulary_.populations[domain(name)].named.empty()) {
      throw InputError({.message = fmt::format("--fixed {}: no members are declared", name),
                        .hint = fmt::format("list them, as in '{} = {{Anna, Bob}}'", name)});
    }
  }
  std::vector<std::string> populations;
  for (const auto& [name, id] : domains_) {
    if (std::ranges::find(value_domains, id) == value_domains.end()) {
      populations.push_back(name);
    }
  }
  const std::string sole = populations.size() == 1 ? populations[0] : "";
  for (const WrittenLiteral* literal : literals_of(text)) {
    use(*literal, populations.empty() ? implicit_domain : sole);
  }
  // Values that no declaration lists are those that the rows name.
  for (const DomainId values : value_domains) {
    vocabulary_.populations[values].extent = Population::Extent::fixed;
  }
  warnings_ = slips_in_net(text, model_);
}

PredicateId NetNames::predicate(const WrittenLiteral& literal) const {
  const auto entry = predicates_.find(literal.predicate);
  if (entry == predicates_.end()) {
    throw InputError({literal.span, fmt::format("the net has no node '{}'", literal.predicate),
                      "a node is a predicate with a table"});
  }
  return entry->second;
}

std::optional<std::size_t> NetNames::value_place(PredicateId predicate) const {
  const std::vector<Predicate::Slot>& slots = model_.predicates[predicate].slots;
  const auto found = std::ranges::find_if(slots, is_functional);
  return found == slots.end() ? std::nullopt : std::optional<std::size_t>(found - slots.begin());
}

Term NetNames::constant(DomainId domain, const std::string& name, const Span& span) const {
  const auto entry = constants_.find({domain, name});
  if (entry == constants_.end()) {
    const Population& population = vocabulary_.populations[domain];
    throw InputError({span, fmt::format("'{}' is not a member of {}", name, population.name),
                      fmt::format("its members are {}", fmt::join(population.named, ", "))});
  }
  return {Term::Kind::constant, domain, entry->second};
}

DomainId NetNames::domain(const std::string& name) {
  const auto [entry, is_new] = domains_.try_emplace(name, static_cast<DomainId>(domains_.size()));
  if (is_new) {
    vocabulary_.populations.push_back({.name = name});
  }
  return entry->second;
}

void NetNames::declare(const Predicate& predicate) {
  if (std::ranges::count_if(predicate.slots, is_functional) > 1) {
    throw InputError({predicate.span, "a node has at most one functional argument",
                      "that argument holds its value, as in Grade(student, grade!)"});
  }
  Relation relation{.name = predicate.name};
  for (const Predicate::Slot& slot : predicate.slots) {
    relation.domains.push_back(domain(slot.domain));
  }
  predicates_.emplace(predicate.name, static_cast<PredicateId>(predicates_.size()));
  vocabulary_.relations.push_back(std::move(relation));
}

void NetNames::fix(DomainId domain) {
  const Domain* declared = find_domain(model_, vocabulary_.populations[domain].name);
  if (declared != nullptr && !declared->constants.empty()) {
    for (const std::string& member : declared->constants) {
      name_member(domain, member);
    }
    vocabulary_.populations[domain].extent = Population::Extent::fixed;
  }
}

void NetNames::name_member(DomainId domain, const std::string& name) {
  Population& population = vocabulary_.populations[domain];
  if (population.extent == Population::Extent::open &&
      constants_.try_emplace({domain, name}, static_cast<std::uint32_t>(population.named.size()))
          .second) {
    population.named.push_back(name);
  }
}

void NetNames::use(const WrittenLiteral& literal, const std::string& loose_domain) {
  if (!predicates_.contains(literal.predicate)) {
    if (loose_domain.empty() && !literal.arguments.empty()) {
      throw InputError({literal.span, fmt::format("'{}' is not declared", literal.predicate),
                        "with several populations, declare it, as in Takes(student, course)"});
    }
    const std::vector<Predicate::Slot> slots(literal.arguments.size(), {.domain = loose_domain});
    model_.predicates.push_back({literal.predicate, slots, literal.span});
    declare(model_.predicates.back());
  }
  const PredicateId id = predicate(literal);
  const std::vector<DomainId> domains = vocabulary_.relations[id].domains;
  if (domains.size() != literal.arguments.size()) {
    throw InputError({literal.span,
                      fmt::format("'{}' takes {}, but is given {}", literal.predicate,
                                  counted(domains.size(), "argument"), literal.arguments.size()),
                      fmt::format("see line {}", model_.predicates[id].span.line())});
  }
  for (std::size_t place = 0; place < domains.size(); ++place) {
    if (literal.arguments[place].constant) {
      name_member(domains[place], literal.arguments[place].name);
    }
  }
}

}  // namespace aggcheck
