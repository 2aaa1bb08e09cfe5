#include "formulas/nets/net_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/questions/slips.hpp"
#include "formulas/reading/vocabulary.hpp"

namespace aggcheck {
namespace {

bool is_functional(const Predicate::Slot& slot) {
  return slot.values == Predicate::Values::exactly_one;
}

/// `place` is that of the formula's first atom, equality or quantifier, and moves past them all.
void add_atoms(const Formula& formula, std::vector<Span>::const_iterator& place,
               std::vector<WrittenLiteral>& literals) {
  if (formula.kind == Formula::Kind::atom) {
    literals.push_back({formula.predicate, formula.arguments, false, *place++});
  } else if (formula.kind == Formula::Kind::equality || is_quantifier(formula.kind)) {
    ++place;
  }
  for (const Formula& operand : formula.operands) {
    add_atoms(operand, place, literals);
  }
}

/// The first `declared` predicates of the model have declarations.
std::vector<Diagnostic> slips_in_net(const std::vector<WrittenLiteral>& literals,
                                     const Model& model, std::size_t declared) {
  Lookalikes names;
  names.add(model);
  std::map<std::string_view, const Predicate*> by_name;
  std::vector<const Predicate*> undeclared;
  for (const Predicate& predicate : model.predicates) {
    if (by_name.size() >= declared) {
      undeclared.push_back(&predicate);
    }
    by_name.emplace(predicate.name, &predicate);
  }
  for (const WrittenLiteral& literal : literals) {
    const std::vector<Predicate::Slot>& slots = by_name.at(literal.predicate)->slots;
    for (std::size_t place = 0; place < slots.size(); ++place) {
      Argument argument = literal.arguments[place];
      argument.domain = slots[place].domain;
      names.add(argument, literal.span);
    }
  }
  std::vector<Diagnostic> warnings = names.warnings();
  std::ranges::move(missing_declarations(undeclared, declared), std::back_inserter(warnings));
  return warnings;
}

}  // namespace

std::vector<WrittenLiteral> literals_of(const NetText& text) {
  std::vector<WrittenLiteral> literals;
  const auto add = [&](const WrittenFormula& written) {
    auto place = written.places.begin();
    add_atoms(written.formula, place, literals);
  };
  for (const WrittenRow& row : text.rows) {
    literals.push_back(row.child);
    literals.insert(literals.end(), row.parents.begin(), row.parents.end());
  }
  for (const WrittenAggregator& line : text.aggregators) {
    literals.push_back(line.child);
    add(line.formula);
    if (line.guard) {
      add(*line.guard);
    }
  }
  for (const WrittenRule& rule : text.rules) {
    if (rule.guard) {
      add(*rule.guard);
    }
  }
  return literals;
}

NetNames::NetNames(const NetText& text, Model declarations, Home home,
                   const std::vector<std::string>& fixed)
    : model_(std::move(declarations)), home_(home), declared_(model_.predicates.size()) {
  const std::vector<WrittenLiteral> literals = literals_of(text);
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
  const std::string loose_domain = populations.empty() ? implicit_domain : sole;
  if (home == Home::base) {
    for (const WrittenRow& row : text.rows) {
      declare_if_new(row.child, loose_domain);
    }
    for (const WrittenAggregator& line : text.aggregators) {
      declare_if_new(line.child, loose_domain);
    }
  }
  for (const WrittenLiteral& literal : literals) {
    if (home == Home::own_file) {
      declare_if_new(literal, loose_domain);
    }
    use(literal);
  }
  if (home != Home::own_file) {
    return;
  }
  warnings_ = slips_in_net(literals, model_, declared_);
  for (const WrittenRow& row : text.rows) {
    list_values(row.child);
    for (const WrittenLiteral& parent : row.parents) {
      list_values(parent);
    }
  }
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
  if (found == slots.end()) {
    return std::nullopt;
  }
  const Span& declaration = model_.predicates[predicate].span;
  if (std::ranges::count_if(slots, is_functional) > 1) {
    throw InputError({declaration, "a node has at most one functional argument",
                      "that argument holds its value, as in Grade(student, grade!)"});
  }
  const Population& values = vocabulary_.populations[domain_named(found->domain)];
  if (home_ != Home::own_file && values.extent == Population::Extent::open) {
    throw InputError(
        {declaration,
         fmt::format("a table needs the values of '{}'", model_.predicates[predicate].name),
         fmt::format("list them, as in '{} = {{High, Low}}'", values.name)});
  }
  return found - slots.begin();
}

void NetNames::add_arguments(const Formula& formula, const Span& span) {
  for (const Argument& argument : formula.arguments) {
    const DomainId home = domain(argument.domain, span);
    if (argument.constant) {
      name_member(home, argument.name);
      static_cast<void>(constant(home, argument.name, span));
    }
  }
  for (const Formula& operand : formula.operands) {
    add_arguments(operand, span);
  }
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

DomainId NetNames::domain(const std::string& name, const Span& span) {
  const auto [entry, is_new] = domains_.try_emplace(name, static_cast<DomainId>(domains_.size()));
  if (is_new) {
    vocabulary_.populations.push_back({.name = name});
    if (find_domain(model_, name) == nullptr) {
      model_.domains.push_back({.name = name, .span = span});
    }
  }
  return entry->second;
}

void NetNames::declare(const Predicate& predicate) {
  Relation relation{.name = predicate.name};
  for (const Predicate::Slot& slot : predicate.slots) {
    relation.domains.push_back(domain(slot.domain, predicate.span));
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

void NetNames::declare_if_new(const WrittenLiteral& literal, const std::string& loose_domain) {
  if (predicates_.contains(literal.predicate)) {
    return;
  }
  if (loose_domain.empty() && !literal.arguments.empty()) {
    throw InputError({literal.span, fmt::format("'{}' is not declared", literal.predicate),
                      "with several populations, declare it, as in Takes(student, course)"});
  }
  const std::vector<Predicate::Slot> slots(literal.arguments.size(), {.domain = loose_domain});
  model_.predicates.push_back({literal.predicate, slots, literal.span});
  declare(model_.predicates.back());
}

void NetNames::use(const WrittenLiteral& literal) {
  if (!predicates_.contains(literal.predicate)) {
    throw InputError({literal.span,
                      fmt::format("the model has no predicate '{}'", literal.predicate),
                      "check its spelling and letter case, or declare it"});
  }
  const PredicateId id = predicate(literal);
  const std::vector<DomainId> domains = vocabulary_.relations[id].domains;
  if (domains.size() != literal.arguments.size()) {
    throw InputError({literal.span,
                      fmt::format("'{}' takes {}, but is given {}", literal.predicate,
                                  counted(domains.size(), "argument"), literal.arguments.size()),
                      "see " + place_name(model_.predicates[id].span, literal.span)});
  }
  for (std::size_t place = 0; place < domains.size(); ++place) {
    if (literal.arguments[place].constant) {
      name_member(domains[place], literal.arguments[place].name);
    }
  }
}

// Values that no declaration lists are those that the net names.
void NetNames::list_values(const WrittenLiteral& literal) {
  const PredicateId id = predicate(literal);
  const std::optional<std::size_t> place = value_place(id);
  if (!place) {
    return;
  }
  Population& values = vocabulary_.populations[vocabulary_.relations[id].domains[*place]];
  if (values.extent == Population::Extent::open) {
    values.extent = Population::Extent::fixed;
    std::ranges::find(model_.domains, values.name, &Domain::name)->constants = values.named;
  }
}

}  // namespace aggcheck
