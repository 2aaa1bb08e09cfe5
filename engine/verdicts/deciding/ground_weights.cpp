#include "engine/verdicts/deciding/ground_weights.hpp"

#include <algorithm>
#include <set>

#include "engine/counting/counter/lifted.hpp"
#include "formulas/logic/leaves.hpp"
#include "formulas/numbers/enclosure.hpp"

namespace aggcheck {

GroundWeights::GroundWeights(const Problem& problem, Budget& budget)
    : ground_(ground_problem(problem, budget)), factors_of_(ground_.atoms.size()) {
  for (std::uint32_t factor = 0; factor < ground_.factors.size(); ++factor) {
    atoms_of_.push_back(ground_.atoms_in(ground_.factors[factor].formula, budget));
    for (const std::uint32_t atom : atoms_of_.back()) {
      factors_of_[atom].push_back(factor);
    }
  }
}

GroundPositions GroundWeights::atoms_among(const GroundPositions& factors, bool summed) const {
  std::set<std::uint32_t> atoms;
  for (const std::uint32_t factor : factors) {
    std::ranges::copy_if(atoms_of_[factor], std::inserter(atoms, atoms.end()),
                         [&](std::uint32_t atom) { return is_summed(atom) == summed; });
  }
  return {atoms.begin(), atoms.end()};
}

GroundPositions GroundWeights::reach_of(const GroundPositions& atoms, Budget& budget) const {
  std::set<std::uint32_t> factors;
  std::set<std::uint32_t> seen(atoms.begin(), atoms.end());
  GroundPositions waiting = atoms;
  while (!waiting.empty()) {
    const GroundPositions& neighbours = factors_of_[waiting.back()];
    waiting.pop_back();
    budget.spend(neighbours.size());
    for (const std::uint32_t factor : neighbours) {
      if (factors.insert(factor).second) {
        std::ranges::copy_if(
            atoms_of_[factor], std::back_inserter(waiting),
            [&](std::uint32_t atom) { return is_summed(atom) && seen.insert(atom).second; });
      }
    }
  }
  return {factors.begin(), factors.end()};
}

bool GroundWeights::meet(Node formula, GroundWorld& world, std::size_t depth, Budget& budget) {
  constexpr std::size_t most_depth = 5'000;
  if (formula.positive() == Node::truth(true) || depth > most_depth) {
    return formula == Node::truth(true);
  }
  const Node leaf = leaves_of(ground_.graph, formula, budget).front();
  const PredicateId atom = ground_.graph.gate(leaf).predicate;
  const auto value_of = [&](Node other) {
    return std::optional<bool>(world[ground_.graph.gate(other).predicate]);
  };
  // Most constraints are met as the world is, or by one change.
  for (int tries = 0; tries < 2; ++tries) {
    if (with_values(ground_.graph, formula, value_of, budget) == Node::truth(true)) {
      return true;
    }
    world[atom] = !world[atom];
  }
  for (int tries = 0; tries < 2; ++tries) {
    if (meet(with_value(ground_.graph, formula, leaf, world[atom], budget), world, depth + 1,
             budget)) {
      return true;
    }
    world[atom] = !world[atom];
  }
  return false;
}

std::optional<GroundWorld> GroundWeights::allowed_near(GroundWorld wish, Budget& budget) {
  GroundPositions constraints;
  std::vector<GroundPositions> scopes;
  for (std::uint32_t factor = 0; factor < ground_.factors.size(); ++factor) {
    if (ground_.factors[factor].use != Factor::Use::weighed) {
      constraints.push_back(factor);
      scopes.push_back(atoms_of_[factor]);
    }
  }
  for (const std::vector<std::size_t>& linked : linked_classes(scopes)) {
    std::vector<Node> formulas;
    formulas.reserve(linked.size());
    for (const std::size_t position : linked) {
      formulas.push_back(ground_.factors[constraints[position]].formula);
    }
    if (!meet(ground_.graph.conjunction(formulas), wish, 0, budget)) {
      return std::nullopt;
    }
  }
  return wish;
}

Node GroundWeights::formula_in(const GroundWorld& world, std::uint32_t factor,
                               const GroundPositions& open, Budget& budget) {
  const auto value_of = [&](Node leaf) {
    const std::uint32_t atom = ground_.graph.gate(leaf).predicate;
    const bool is_open = is_summed(atom) || std::ranges::binary_search(open, atom);
    return is_open ? std::nullopt : std::optional<bool>(world[atom]);
  };
  return with_values(ground_.graph, ground_.factors[factor].formula, value_of, budget);
}

bool GroundWeights::satisfies(const GroundWorld& world, std::uint32_t factor, Budget& budget) {
  return formula_in(world, factor, {}, budget) == Node::truth(true);
}

std::vector<GroundFactor<Ball>> GroundWeights::enclosed(const GroundPositions& factors,
                                                        const GroundWorld& world,
                                                        const GroundPositions& open, long precision,
                                                        Budget& budget) {
  const Ball one(1, precision);
  std::vector<GroundFactor<Ball>> result;
  for (const std::uint32_t factor : factors) {
    const Node formula = formula_in(world, factor, open, budget);
    const std::optional<Real>& weight = ground_.factors[factor].weight;
    if (!weight) {
      result.push_back({formula, one, Ball(0, precision)});
    } else if (formula != Node::truth(false)) {
      const auto [entry, is_new] = exponentials_.try_emplace({precision, *weight});
      if (is_new) {
        budget.spend(static_cast<std::uint64_t>(precision / 8));
        const Valuation& sample = numbers::samples_of(*weight).front();
        entry->second = exp(numbers::enclose_at(*weight, sample, precision));
      }
      result.push_back({formula, entry->second, one});
    }
  }
  return result;
}

AtomTable<Ball> GroundWeights::table_of(const GroundPositions& factors, const GroundWorld& world,
                                        const GroundPositions& open, long precision,
                                        Budget& budget) {
  std::vector<Node> kept;
  kept.reserve(open.size());
  for (const std::uint32_t atom : open) {
    kept.push_back(ground_.graph.atom(atom, {}));
  }
  return sum_out_atoms(ground_.graph, enclosed(factors, world, open, precision, budget), kept,
                       budget);
}

template <class Number>
Number GroundWeights::mean_of(const std::vector<GroundFactor<Number>>& factors, Budget& budget) {
  std::set<Node> atoms;
  for (const GroundFactor<Number>& factor : factors) {
    const std::vector<Node> own = leaves_of(ground_.graph, factor.formula, budget);
    atoms.insert(own.begin(), own.end());
  }
  const AtomTable<Number> table = sum_out_atoms(ground_.graph, factors, {}, budget);
  const Number worlds(Rational(cln::ash(1, static_cast<long>(atoms.size()))));
  return table.empty() ? Number() : table.begin()->second / worlds;
}

Real GroundWeights::exact_mean(const GroundPositions& factors, const GroundWorld& world,
                               Budget& budget) {
  std::vector<GroundFactor<Real>> exact;
  exact.reserve(factors.size());
  for (const std::uint32_t factor : factors) {
    const std::optional<Real>& weight = ground_.factors[factor].weight;
    exact.push_back(
        {formula_in(world, factor, {}, budget), exp(weight.value_or(0)), weight ? 1 : 0});
  }
  return mean_of(exact, budget);
}

Ball GroundWeights::enclosed_mean(const GroundPositions& factors, const GroundWorld& world,
                                  long precision, Budget& budget) {
  return mean_of(enclosed(factors, world, {}, precision, budget), budget);
}

// What elimination would sum last separates the rest. A long formula would make all its atoms
// neighbours, although it has few different remainders, so it has no say.
std::vector<std::string> GroundWeights::separating_order(Budget& budget) const {
  constexpr std::size_t longest = 16;
  std::set<GroundPositions> scopes;
  for (std::uint32_t factor = 0; factor < ground_.factors.size(); ++factor) {
    scopes.insert(atoms_among({factor}, true));
  }
  std::vector<propositional::Shape> shapes;
  for (const GroundPositions& scope : scopes) {
    if (scope.size() > 1 && scope.size() <= longest) {
      shapes.push_back({.scope = scope});
    }
  }
  std::vector<std::string> names;
  try {
    const propositional::ValueCounts sizes(ground_.atoms.size(), 2);
    for (const std::uint32_t atom : propositional::order_by_fill(shapes, sizes, {}, budget)) {
      names.push_back(ground_.atoms[atom].name);
    }
  } catch (const propositional::TooWide&) {
    // Any order is sound.
  }
  std::ranges::reverse(names);
  return names;
}

}  // namespace aggcheck
