#include "engine/aggregators/repair/phrasing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "formulas/writing/notation.hpp"

namespace aggcheck {
namespace {

using Words = std::vector<std::string>;
using Cube = std::map<std::size_t, bool>;

/// What tells one parent type from another: its domain and the ways to each of its types.
using Signature = std::pair<DomainId, std::map<std::vector<bool>, std::uint64_t>>;

std::map<AxisId, Signature> signatures(const Axes& axes, std::size_t traits) {
  std::map<AxisId, Signature> result;
  for (const Axis& axis : axes) {
    if (axis.domain) {
      std::vector<bool> own = axis.traits;
      own.resize(traits);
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

/// Makes each parent property a trait, so that each assignment to them is a parent type of its own.
UnaryForm with_all_properties_seen(UnaryForm form) {
  for (const DomainId domain : form.populations) {
    for (PredicateId property = 0; property < form.properties[domain].size(); ++property) {
      if (form.properties[domain][property].role != Role::summed) {
        form.traits.push_back({domain, form.definitions.atom(property, {})});
      }
    }
  }
  return form;
}

std::string conjunction(const Words& conjuncts) {
  const std::string text = fmt::format("{}", fmt::join(conjuncts, " ^ "));
  return conjuncts.size() == 1 ? text : "(" + text + ")";
}

}  // namespace

Phrasing::Phrasing(const ProductForm& product, const Vocabulary& whole, Generic generic,
                   Budget& budget)
    : product_(product), whole_(whole), generic_(std::move(generic)) {
  const UnaryForm& form = product.form;
  const Axes assignments = axes_of(with_all_properties_seen(form), budget);
  std::map<Signature, std::set<Cube>> cubes;
  for (const auto& [axis, signature] : signatures(assignments, form.traits.size())) {
    Cube cube;
    for (std::size_t property = 0; property < assignments[axis].example.size(); ++property) {
      if (form.properties[signature.first][property].role != Role::summed) {
        cube[property] = assignments[axis].example[property];
      }
    }
    cubes[signature].insert(std::move(cube));
  }
  for (const auto& [axis, signature] : signatures(product.axes, form.traits.size())) {
    members_[axis] = merged(cubes.at(signature), form.properties[signature.first].size());
  }
}

std::string Phrasing::term(Term constant) const {
  const auto variable = generic_.find(constant);
  const Population& population = product_.form.vocabulary.populations[constant.domain];
  return variable != generic_.end()
             ? variable->second
             : native_argument({.name = population.named[constant.index], .constant = true});
}

std::string Phrasing::literal(const Feature& feature, bool value,
                              const std::string& variable) const {
  Words arguments;
  for (const Term argument : feature.arguments) {
    arguments.push_back(argument.kind == Term::Kind::constant ? term(argument) : variable);
  }
  const std::string atom =
      (value ? "" : "!") + product_.form.vocabulary.relations[feature.predicate].name;
  return arguments.empty() ? atom : fmt::format("{}({})", atom, fmt::join(arguments, ","));
}

Words Phrasing::apart(DomainId domain, const std::string& variable, std::size_t named) const {
  Words conjuncts;
  for (std::uint32_t member = 0; member < named; ++member) {
    conjuncts.push_back(
        fmt::format("{} != {}", variable, term({Term::Kind::constant, domain, member})));
  }
  return conjuncts;
}

// A variable needs an atom to show its domain, unless there is only one.
std::string Phrasing::mention(DomainId domain, const std::string& variable) const {
  const auto has_domain = [&](const Relation& relation) {
    return std::ranges::find(relation.domains, domain) != relation.domains.end();
  };
  const auto relation = std::ranges::find_if(whole_.relations, has_domain);
  if (whole_.populations.size() > 1 && relation != whole_.relations.end()) {
    return tautology(*relation, domain, variable);
  }
  return fmt::format("{0} = {0}", variable);
}

Words Phrasing::unnamed(DomainId domain, const std::string& variable) const {
  const std::size_t named = product_.form.vocabulary.populations[domain].named.size();
  Words conjuncts = apart(domain, variable, named);
  conjuncts.push_back(mention(domain, variable));
  return conjuncts;
}

Words Phrasing::of_type(AxisId parent, const std::string& variable) const {
  const DomainId domain = *product_.axes[parent].domain;
  std::vector<Words> cases;
  for (const Cube& cube : members_.at(parent)) {
    Words& literals = cases.emplace_back();
    for (const auto& [property, value] : cube) {
      literals.push_back(literal(product_.form.properties[domain][property], value, variable));
    }
  }
  if (cases[0].empty()) {
    return unnamed(domain, variable);
  }
  Words conjuncts = cases[0];
  if (cases.size() > 1) {
    Words disjuncts;
    std::ranges::transform(cases, std::back_inserter(disjuncts), conjunction);
    conjuncts = {fmt::format("({})", fmt::join(disjuncts, " v "))};
  }
  const std::size_t named = product_.form.vocabulary.populations[domain].named.size();
  std::ranges::copy(apart(domain, variable, named), std::back_inserter(conjuncts));
  return conjuncts;
}

Words Phrasing::cell(const Box& box) const {
  Words conjuncts;
  const Box whole = all_parents(product_.axes);
  for (AxisId axis = 0; axis < box.size(); ++axis) {
    const Interval& range = box[axis];
    if (range == whole[axis]) {
      continue;
    }
    if (!product_.axes[axis].domain) {
      conjuncts.push_back(literal(product_.form.propositions[axis], range.low > 0, ""));
      continue;
    }
    const std::string body = conjunction(of_type(axis, "u"));
    if (range.high == 0 || range == Interval{1, unbounded}) {
      conjuncts.push_back(fmt::format("{}(EXIST u {})", range.high == 0 ? "!" : "", body));
    } else if (range.single()) {
      conjuncts.push_back(fmt::format("(EXIST={} u {})", range.low, body));
    } else {
      if (range.low > 0) {
        conjuncts.push_back(fmt::format("(EXIST>={} u {})", range.low, body));
      }
      if (range.bounded()) {
        conjuncts.push_back(fmt::format("(EXIST<={} u {})", range.high, body));
      }
    }
  }
  return conjuncts;
}

Words Phrasing::for_each_index(const Words& conjuncts) const {
  const std::string text = fmt::format("{}", fmt::join(conjuncts, " "));
  Words more;
  for (const auto& entry : generic_) {
    const Term constant = entry.first;
    const std::string& variable = entry.second;
    std::ranges::copy(apart(constant.domain, variable, constant.index), std::back_inserter(more));
    const auto stands_in_atom = [&](const char* pattern) {
      return text.find(fmt::format(fmt::runtime(pattern), variable)) != std::string::npos;
    };
    if (std::ranges::none_of(std::array{"({})", "({},", ",{})", ",{},"}, stands_in_atom)) {
      more.push_back(mention(constant.domain, variable));
    }
  }
  return more;
}

std::string tautology(const Relation& relation, std::optional<DomainId> domain,
                      const std::string& variable) {
  Words arguments;
  Words bound;
  for (const DomainId place : relation.domains) {
    arguments.push_back(place == domain ? variable : fmt::format("t{}", arguments.size() + 1));
    if (place != domain) {
      bound.push_back(arguments.back());
    }
  }
  const std::string atom = arguments.empty()
                               ? relation.name
                               : fmt::format("{}({})", relation.name, fmt::join(arguments, ","));
  const std::string either = fmt::format("({0} v !{0})", atom);
  return bound.empty() ? either : fmt::format("(FORALL {} {})", fmt::join(bound, ","), either);
}

}  // namespace aggcheck
