// "At most one" comes as pieces !(X ^ Y), where X and Y are disjunctions of atoms, both when it is
// written pair by pair and when a counting quantifier is grounded.
#include "engine/counting/counter/elimination_values.hpp"

#include <map>
#include <set>

namespace aggcheck::propositional {
namespace {

using Atoms = std::vector<PredicateId>;

/// The atoms of a formula that is one atom or a disjunction of atoms. Otherwise none.
Atoms disjoined_atoms(const FormulaGraph& graph, Node formula) {
  const Gate& gate = graph.gate(formula);
  if (!formula.negated()) {
    return gate.kind == Gate::Kind::atom ? Atoms{gate.predicate} : Atoms();
  }
  if (gate.kind != Gate::Kind::conjunction) {
    return {};
  }
  Atoms atoms;
  for (const Node operand : gate.operands) {
    if (!operand.negated() || graph.gate(operand).kind != Gate::Kind::atom) {
      return {};
    }
    atoms.push_back(graph.gate(operand).predicate);
  }
  return atoms;
}

/// For each atom, those that cannot hold with it, sorted.
std::map<PredicateId, Atoms> rivals_in(const FormulaGraph& graph, const std::vector<Piece>& pieces,
                                       Budget& budget) {
  std::map<PredicateId, Atoms> rivals;
  const auto exclude = [&](const Atoms& atoms, const Atoms& others) {
    budget.spend(atoms.size() * others.size() / 2);
    for (const PredicateId atom : atoms) {
      Atoms& known = rivals[atom];
      known.insert(known.end(), others.begin(), others.end());
    }
  };
  for (const Piece& piece : pieces) {
    const Gate& gate = graph.gate(piece.formula);
    const bool denies_conjunction = piece.formula.negated() && gate.kind == Gate::Kind::conjunction;
    if (piece.hard && denies_conjunction && gate.operands.size() == 2) {
      const Atoms ones = disjoined_atoms(graph, gate.operands[0]);
      const Atoms others = disjoined_atoms(graph, gate.operands[1]);
      exclude(ones, others);
      exclude(others, ones);
    }
  }
  for (auto& [atom, others] : rivals) {
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
  }
  return rivals;
}

}  // namespace

std::vector<Alternatives> alternatives_in(const FormulaGraph& graph,
                                          const std::vector<Piece>& pieces, Budget& budget) {
  const std::map<PredicateId, Atoms> rivals = rivals_in(graph, pieces, budget);
  std::set<PredicateId> taken;
  // Each candidate that is free and excludes all those before it.
  const auto exclusive_among = [&](const Atoms& candidates) {
    Atoms chosen;
    for (const PredicateId candidate : candidates) {
      const auto entry = rivals.find(candidate);
      const auto is_rival = [&](PredicateId atom) {
        budget.spend();
        return std::ranges::binary_search(entry->second, atom);
      };
      if (entry != rivals.end() && !taken.contains(candidate) &&
          std::ranges::find(chosen, candidate) == chosen.end() &&
          std::ranges::all_of(chosen, is_rival)) {
        chosen.push_back(candidate);
      }
    }
    return chosen;
  };
  std::vector<Alternatives> found;
  const auto take = [&](const Atoms& atoms, bool exhaustive) {
    taken.insert(atoms.begin(), atoms.end());
    found.push_back({atoms, exhaustive});
  };
  for (const Piece& piece : pieces) {
    const Atoms clause = piece.hard ? disjoined_atoms(graph, piece.formula) : Atoms();
    if (clause.size() > 1 && exclusive_among(clause) == clause) {
      take(clause, true);
    }
  }
  for (const auto& [atom, others] : rivals) {
    if (taken.contains(atom)) {
      continue;
    }
    Atoms candidates{atom};
    candidates.insert(candidates.end(), others.begin(), others.end());
    // To merge a mere pair saves little, and ties the neighbours of both together.
    if (const Atoms chosen = exclusive_among(candidates); chosen.size() > 2) {
      take(chosen, false);
    }
  }
  return found;
}

}  // namespace aggcheck::propositional
