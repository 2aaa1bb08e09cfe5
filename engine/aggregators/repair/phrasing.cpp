#include "engine/aggregators/repair/phrasing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace aggcheck {
namespace {

using Cube = std::map<std::size_t, bool>;

/// What tells one parent type from another: its domain and the multiplicity of each of its types.
using Signature = std::pair<DomainId, std::map<std::vector<bool>, std::uint64_t>>;

std::map<AxisId, Signature> signatures(const Axes& axes, std::size_t formulas) {
  std::map<AxisId, Signature> result;
  for (const Axis& axis : axes) {
    if (axis.domain) {
      std::vector<bool> own = axis.one_type;
      own.resize(formulas);
      result[axis.parent].first = *axis.domain;
      result[axis.parent].second[own] = axis.multiplicity;
    }
  }
  return result;
}

/// Joins cubes that differ in one property only, which keeps them disjoint.
std::vector<Cube> merged(std::set<Cube> cubes, std::size_t properties) {
  for (std::size_t property = 0; property < properties; ++property) {
    std::set<Cube> wider;
    for (Cube cube : cubes) {
      Cube twin = cube;
      twin[property] = !twin[property];
      if (cube.contains(property) && cubes.contains(twin)) {
        cube.erase(property);
      }
      wider.insert(std::move(cube));
    }
    cubes = std::move(wider);
  }
  return {cubes.begin(), cubes.end()};
}

/// Makes each parent property a unary formula, so that each assignment to them is a parent type of
/// its own.
UnaryForm with_all_properties_seen(UnaryForm form) {
  for (const DomainId domain : form.populations) {
    for (PredicateId property = 0; property < form.properties[domain].size(); ++property) {
      if (form.properties[domain][property].role != Role::summed) {
        form.unary_formulas.push_back({domain, form.definitions.atom(property, {})});
      }
    }
  }
  return form;
}

bool stands_in_atom(const Formula& formula, const std::string& variable) {
  const auto has_it = [&](const Formula& operand) { return stands_in_atom(operand, variable); };
  const auto is_it = [&](const Argument& argument) {
    return !argument.constant && argument.name == variable;
  };
  return formula.kind == Formula::Kind::atom ? std::ranges::any_of(formula.arguments, is_it)
                                             : std::ranges::any_of(formula.operands, has_it);
}

}  // namespace

Phrasing::Phrasing(const ProductForm& product, const Vocabulary& whole, Generic generic,
                   Budget& budget)
    : product_(product), whole_(whole), generic_(std::move(generic)) {
  const UnaryForm& form = product.form;
  const Axes assignments = axes_of(with_all_properties_seen(form), budget);
  std::map<Signature, std::set<Cube>> cubes;
  for (const auto& [axis, signature] : signatures(assignments, form.unary_formulas.size())) {
    Cube cube;
    for (std::size_t property = 0; property < assignments[axis].example.size(); ++property) {
      if (form.properties[signature.first][property].role != Role::summed) {
        cube[property] = assignments[axis].example[property];
      }
    }
    cubes[signature].insert(std::move(cube));
  }
  for (const auto& [axis, signature] : signatures(product.axes, form.unary_formulas.size())) {
    members_[axis] = merged(cubes.at(signature), form.properties[signature.first].size());
  }
}

Argument Phrasing::variable_of(DomainId domain, const std::string& name) const {
  return {.name = name, .domain = whole_.populations[domain].name};
}

Argument Phrasing::term(Term constant) const {
  if (const auto variable = generic_.find(constant); variable != generic_.end()) {
    return variable_of(constant.domain, variable->second);
  }
  const Population& population = product_.form.vocabulary.populations[constant.domain];
  return {.name = population.named[constant.index], .domain = population.name, .constant = true};
}

Formula Phrasing::atom(const Feature& feature, const std::string& variable) const {
  Formula result = atom_formula(product_.form.vocabulary.relations[feature.predicate].name);
  for (const Term argument : feature.arguments) {
    const bool named = argument.kind == Term::Kind::constant;
    result.arguments.push_back(named ? term(argument) : variable_of(argument.domain, variable));
  }
  return result;
}

Conjuncts Phrasing::apart(DomainId domain, const std::string& variable, std::size_t named) const {
  Conjuncts conjuncts;
  conjuncts.reserve(named);
  for (std::uint32_t member = 0; member < named; ++member) {
    const Argument other = term({Term::Kind::constant, domain, member});
    conjuncts.push_back(negated(equality_formula(variable_of(domain, variable), other)));
  }
  return conjuncts;
}

// `free` stands at each place of its domain, and the other places are bound.
Formula Phrasing::tautology(const Relation& relation, const Argument& free) const {
  Formula mentioned = atom_formula(relation.name);
  for (const DomainId place : relation.domains) {
    const Argument bound = variable_of(place, fmt::format("t{}", mentioned.arguments.size() + 1));
    mentioned.arguments.push_back(bound.domain == free.domain ? free : bound);
  }
  Formula formula = either_way(mentioned);
  for (const Argument& argument : mentioned.arguments) {
    if (argument != free) {
      formula = quantified(Formula::Kind::forall, argument, std::move(formula));
    }
  }
  return formula;
}

// A variable needs an atom to show its domain, unless there is only one.
Formula Phrasing::mention(DomainId domain, const std::string& variable) const {
  const auto has_domain = [&](const Relation& relation) {
    return std::ranges::find(relation.domains, domain) != relation.domains.end();
  };
  const auto relation = std::ranges::find_if(whole_.relations, has_domain);
  const Argument argument = variable_of(domain, variable);
  if (whole_.populations.size() > 1 && relation != whole_.relations.end()) {
    return tautology(*relation, argument);
  }
  return equality_formula(argument, argument);
}

Conjuncts Phrasing::unnamed(DomainId domain, const std::string& variable) const {
  const std::size_t named = product_.form.vocabulary.populations[domain].named.size();
  return apart(domain, variable, named) + Conjuncts{mention(domain, variable)};
}

Conjuncts Phrasing::of_type(AxisId parent, const std::string& variable) const {
  const DomainId domain = *product_.axes[parent].domain;
  std::vector<Conjuncts> cases;
  for (const Cube& cube : members_.at(parent)) {
    Conjuncts& literals = cases.emplace_back();
    for (const auto& [property, value] : cube) {
      literals.push_back(
          with_value(atom(product_.form.properties[domain][property], variable), value));
    }
  }
  if (cases[0].empty()) {
    return unnamed(domain, variable);
  }
  const std::size_t named = product_.form.vocabulary.populations[domain].named.size();
  return one_of(cases) + apart(domain, variable, named);
}

Conjuncts Phrasing::cell(const Box& box) const {
  Conjuncts conjuncts;
  const Box whole = all_parents(product_.axes);
  for (AxisId axis = 0; axis < box.size(); ++axis) {
    const Interval& range = box[axis];
    if (range == whole[axis]) {
      continue;
    }
    const std::optional<DomainId> domain = product_.axes[axis].domain;
    if (!domain) {
      conjuncts.push_back(with_value(atom(product_.form.propositions[axis], ""), range.low > 0));
      continue;
    }
    const auto high = range.bounded() ? std::optional(range.high) : std::nullopt;
    conjuncts = conjuncts + count_between(range.low, high, variable_of(*domain, "u"),
                                          conjunction_of(of_type(axis, "u")));
  }
  return conjuncts;
}

// An atom over the formula's own variables needs no quantifier, which few dialects could weigh.
std::optional<Formula> Phrasing::added_atom(const Conjuncts& conjuncts) const {
  const UnaryForm& form = product_.form;
  std::vector<Formula> atoms;
  for (const Feature& proposition : form.propositions) {
    if (proposition.role == Role::summed) {
      atoms.push_back(atom(proposition, ""));
    }
  }
  for (const Argument& variable : free_variables(conjunction_of(conjuncts))) {
    for (const DomainId domain : form.populations) {
      for (const Feature& property : form.properties[domain]) {
        if (property.role == Role::summed && variable == variable_of(domain, variable.name)) {
          atoms.push_back(atom(property, variable.name));
        }
      }
    }
  }
  // Under #distinct a constant would take its individual from the variables.
  const auto plain = std::ranges::find_if(
      atoms, [](const Formula& candidate) { return named_constants(candidate).empty(); });
  return plain != atoms.end() ? std::optional(*plain) : std::nullopt;
}

Formula Phrasing::added_fact(const Conjuncts& conjuncts) const {
  if (std::optional<Formula> plain = added_atom(conjuncts)) {
    return std::move(*plain);
  }
  const auto added = std::ranges::find(whole_.relations, Role::summed, &Relation::role);
  if (added == whole_.relations.end()) {
    return conjunction_of({});
  }
  Formula some = atom_formula(added->name);
  for (const DomainId place : added->domains) {
    some.arguments.push_back(variable_of(place, fmt::format("t{}", some.arguments.size() + 1)));
  }
  for (const Argument& variable : std::vector(some.arguments)) {
    some = quantified(Formula::Kind::exists, variable, std::move(some));
  }
  return some;
}

Formula Phrasing::about_added(const Conjuncts& conjuncts) const {
  if (const std::optional<Formula> plain = added_atom(conjuncts)) {
    return either_way(*plain);
  }
  return tautology(*std::ranges::find(whole_.relations, Role::summed, &Relation::role), {});
}

Conjuncts Phrasing::for_each_index(const Conjuncts& conjuncts) const {
  Conjuncts more;
  for (const auto& [constant, variable] : generic_) {
    more = more + apart(constant.domain, variable, constant.index);
    if (!stands_in_atom(conjunction_of(conjuncts), variable)) {
      more.push_back(mention(constant.domain, variable));
    }
  }
  return more;
}

}  // namespace aggcheck
