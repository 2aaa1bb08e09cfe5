#include "engine/coq/worlds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/coq/not_covered.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::coq {
namespace {

using Sizes = std::vector<std::uint64_t>;
/// A predicate of the claim, and a member for each of its places.
using GroundAtom = std::pair<PredicateId, std::vector<std::uint64_t>>;

/// How many atoms Coq looks up in about a minute.
const Integer most_lookups = 400'000'000;

Integer size_of(const Claim& claim, const Sizes& sizes, const std::string& population) {
  return sizes[claim.populations.at(population)];
}

Integer lookups_in(const Formula& formula, const Claim& claim, const Sizes& sizes) {
  Integer lookups = 1;
  for (const Formula& operand : formula.operands) {
    lookups += lookups_in(operand, claim, sizes);
  }
  return is_quantifier(formula.kind) ? lookups * size_of(claim, sizes, formula.arguments[0].domain)
                                     : lookups;
}

/// Coq grounds every line in every world of the added atoms, and searches a list for each atom.
void require_small(const Claim& claim, const Sizes& sizes, std::size_t true_atoms) {
  constexpr int most_added_atoms = 30;
  Integer added = 0;
  for (const Relation& relation : claim.vocabulary.relations) {
    Integer atoms = relation.role == Role::summed ? 1 : 0;
    for (const DomainId domain : relation.domains) {
      atoms *= sizes[domain];
    }
    added += atoms;
  }
  Integer lookups = 0;
  for (const Line& line : claim.lines) {
    Integer own = lookups_in(line.formula, claim, sizes);
    for (const Argument& variable : line.variables) {
      own *= size_of(claim, sizes, variable.domain);
    }
    lookups += own;
  }
  if (added > most_added_atoms ||
      cln::ash(lookups, added) * (added + true_atoms + 1) > most_lookups) {
    throw NotCovered({.message = fmt::format(
                          "the counterexample, with {} added ground atoms, is too large for Coq "
                          "to compute from the definitions",
                          to_string(added))});
  }
}

/// How often Coq may double its 64 bits: once more than it takes here to tell the worlds apart.
int doublings_for(const Counterexample& counterexample) {
  constexpr int most_doublings = 7;
  const auto weight_at = [&](const World& world, long bits) {
    return enclose(substitute(world.weight, counterexample.parameters), bits);
  };
  for (int doublings = 2; doublings <= most_doublings; ++doublings) {
    const long bits = 32L << doublings;
    const Ball gap = weight_at(counterexample.worlds.front(), bits) -
                     weight_at(counterexample.worlds.back(), bits);
    if (counterexample.fault != Fault::side_effect || gap.sign().value_or(0) != 0) {
      return doublings;
    }
  }
  throw NotCovered({.message = "the two worlds differ too little for Coq to compute it"});
}

/// A sum over pairs leaves worlds that do not say how individuals are related.
void require_whole_worlds(const Claim& claim, const Step& step) {
  const auto relates = [](const Relation& relation) {
    return relation.role != Role::summed && relation.domains.size() > 1;
  };
  if (step.rule == Step::Rule::pairs && std::ranges::any_of(claim.vocabulary.relations, relates)) {
    throw NotCovered({.message = "the counterexample rests on a sum over pairs of individuals, "
                                 "which the Coq library has no rule for"});
  }
  if (!step.premises.empty()) {
    require_whole_worlds(claim, step.premises.back());
  }
}

/// Individuals without a name follow the named ones, type by type.
std::vector<GroundAtom> true_atoms_at(const Claim& claim, const ProductForm& product,
                                      const Point& point) {
  const UnaryForm& form = product.form;
  std::vector<GroundAtom> atoms;
  const auto add = [&](const Feature& feature, std::uint64_t unnamed) {
    const auto predicate = claim.predicates.find(form.vocabulary.relations[feature.predicate].name);
    if (predicate == claim.predicates.end() || claim.is_added(predicate->first)) {
      return;
    }
    GroundAtom& atom = atoms.emplace_back(predicate->second, std::vector<std::uint64_t>());
    for (const Term& argument : feature.arguments) {
      atom.second.push_back(argument.kind == Term::Kind::constant ? argument.index : unnamed);
    }
  };
  Sizes used;
  for (const Population& population : form.vocabulary.populations) {
    used.push_back(population.named.size());
  }
  for (AxisId axis = 0; axis < point.size(); ++axis) {
    const Axis& type = product.axes[axis];
    if (!type.domain && point[axis] > 0) {
      add(form.propositions[axis], 0);
    }
    for (std::uint64_t copy = 0; type.domain && copy < point[axis]; ++copy) {
      const std::uint64_t member = used[*type.domain]++;
      for (std::size_t property = 0; property < type.example.size(); ++property) {
        if (type.example[property]) {
          add(form.properties[*type.domain][property], member);
        }
      }
    }
  }
  return atoms;
}

/// A functional predicate that plays no part still needs a value, and takes the first.
std::vector<GroundAtom> idle_values(const Claim& claim, const Sizes& sizes) {
  std::vector<GroundAtom> atoms;
  for (std::size_t label = 0; label < claim.lines.size(); ++label) {
    const Line& line = claim.lines[label];
    const auto has_line = [&](const Labels& own) { return std::ranges::count(own, label) > 0; };
    if (!line.marked || std::ranges::any_of(claim.of_factor, has_line)) {
      continue;
    }
    std::vector<GroundAtom> own{{claim.predicates.at(line.marked->name), {}}};
    for (const Predicate::Slot& slot : line.marked->slots) {
      const bool is_value = slot.values != Predicate::Values::any;
      const std::uint64_t members = is_value ? 1 : sizes[claim.populations.at(slot.domain)];
      std::vector<GroundAtom> longer;
      for (const GroundAtom& atom : own) {
        for (std::uint64_t member = 0; member < members; ++member) {
          longer.emplace_back(atom).second.push_back(member);
        }
      }
      own = std::move(longer);
    }
    atoms.insert(atoms.end(), own.begin(), own.end());
  }
  return atoms;
}

std::string atoms_code(const Claim& claim, const std::vector<GroundAtom>& atoms) {
  std::vector<std::string> texts;
  for (const auto& [predicate, members] : atoms) {
    std::vector<std::string> individuals;
    for (const DomainId domain : claim.vocabulary.relations[predicate].domains) {
      individuals.push_back(fmt::format("({}, {})", domain, members[individuals.size()]));
    }
    texts.push_back(fmt::format("(p{}, [{}])", predicate, fmt::join(individuals, "; ")));
  }
  return fmt::format("[{}]", fmt::join(texts, "; "));
}

}  // namespace

std::string worlds_code(const Claim& claim, const Step& refutation,
                        const Counterexample& counterexample) {
  require_whole_worlds(claim, refutation);
  const ProductForm& product = witness_of(refutation).analysis->product;
  const Sizes sizes = sizes_at(product, counterexample.worlds.back().point);
  require_small(claim, sizes, 0);
  std::string code =
      fmt::format("Counterexample {} [{}]", doublings_for(counterexample), fmt::join(sizes, "; "));
  for (const World* world : {&counterexample.worlds.front(), &counterexample.worlds.back()}) {
    std::vector<GroundAtom> atoms = true_atoms_at(claim, product, world->point);
    std::ranges::copy(idle_values(claim, sizes), std::back_inserter(atoms));
    require_small(claim, sizes, atoms.size());
    code += "\n  " + atoms_code(claim, atoms);
  }
  return code;
}

}  // namespace aggcheck::coq
