#include "engine/coq/worlds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/coq/not_covered.hpp"
#include "engine/coq/summing_order.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::coq {
namespace {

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
std::vector<GroundAtom> idle_values(const Claim& claim, const Sizes& sizes, Budget& budget) {
  std::vector<GroundAtom> atoms;
  for (std::size_t label = 0; label < claim.lines.size(); ++label) {
    const Line& line = claim.lines[label];
    const auto has_line = [&](const Labels& own) { return std::ranges::count(own, label) > 0; };
    if (!line.marked || std::ranges::any_of(claim.of_factor, has_line)) {
      continue;
    }
    Sizes members;
    for (const Predicate::Slot& slot : line.marked->slots) {
      const bool is_value = slot.values != Predicate::Values::any;
      members.push_back(is_value ? 1 : sizes[claim.populations.at(slot.domain)]);
    }
    const std::vector<GroundAtom> own =
        atoms_over(claim.predicates.at(line.marked->name), members, budget);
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
                        const Counterexample& counterexample, Budget& budget) {
  require_whole_worlds(claim, refutation);
  const ProductForm& product = witness_of(refutation).analysis->product;
  const Sizes sizes = sizes_at(product, counterexample.worlds.back().point);
  std::string code =
      fmt::format("Counterexample {} [{}]", doublings_for(counterexample), fmt::join(sizes, "; "));
  code += "\n  " + atoms_code(claim, summing_order(claim, sizes, budget));
  for (const World* world : {&counterexample.worlds.front(), &counterexample.worlds.back()}) {
    std::vector<GroundAtom> atoms = true_atoms_at(claim, product, world->point);
    std::ranges::copy(idle_values(claim, sizes, budget), std::back_inserter(atoms));
    code += "\n  " + atoms_code(claim, atoms);
  }
  return code;
}

}  // namespace aggcheck::coq
