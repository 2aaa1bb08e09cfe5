#include "engine/coq/summing_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/coq/codes.hpp"
#include "engine/coq/not_covered.hpp"
#include "engine/counting/counter/elimination_order.hpp"

namespace aggcheck::coq {
namespace {

using propositional::Variable;
using AtomSet = std::set<Variable>;

/// Coq searches a list for each atom of each ground formula, and a tree can double with each atom.
constexpr std::size_t most_ground_parts = 2'000'000;
constexpr std::size_t most_added_atoms = 1000;
constexpr std::size_t most_atoms_in_a_tree = 14;

[[noreturn]] void refuse_as_large(const std::string& reason) {
  throw NotCovered({.message = "the counterexample is too large for Coq: " + reason});
}

/// Which added atoms each grounding of each line mentions.
class GroundScopes {
 public:
  GroundScopes(const Claim& claim, const Sizes& sizes, const std::vector<GroundAtom>& atoms)
      : claim_(claim), sizes_(sizes) {
    for (const GroundAtom& atom : atoms) {
      numbers_.emplace(atom, static_cast<Variable>(numbers_.size()));
    }
    for (const Line& line : claim.lines) {
      if (claim.compares || line.side == Line::Side::after || !line.weight) {
        add_groundings(line);
      }
    }
  }

  [[nodiscard]] const std::set<AtomSet>& scopes() const { return scopes_; }

 private:
  void for_each_member(const Argument& variable, const auto& visit) {
    for (std::uint64_t member = 0; member < sizes_[claim_.populations.at(variable.domain)];
         ++member) {
      held_.emplace_back(variable, member);
      visit();
      held_.pop_back();
    }
  }

  void add_groundings(const Line& line) {
    if (held_.size() < line.variables.size()) {
      for_each_member(line.variables[held_.size()], [&] { add_groundings(line); });
      return;
    }
    AtomSet scope;
    add_atoms(line.formula, scope);
    scopes_.insert(std::move(scope));
  }

  [[nodiscard]] std::uint64_t member_of(const Argument& argument) const {
    return argument.constant
               ? member_number(claim_, argument)
               : std::ranges::find(held_, argument, &std::pair<Argument, std::uint64_t>::first)
                     ->second;
  }

  void add_atoms(const Formula& formula, AtomSet& scope) {
    if (++parts_ > most_ground_parts) {
      refuse_as_large(fmt::format("its ground formulas have over {} parts", most_ground_parts));
    }
    if (is_quantifier(formula.kind)) {
      for_each_member(formula.arguments[0], [&] { add_atoms(formula.operands[0], scope); });
      return;
    }
    if (formula.kind == Formula::Kind::atom && claim_.is_added(formula.predicate)) {
      GroundAtom atom{claim_.predicates.at(formula.predicate), {}};
      for (const Argument& argument : formula.arguments) {
        atom.second.push_back(member_of(argument));
      }
      scope.insert(numbers_.at(atom));
    }
    for (const Formula& operand : formula.operands) {
      add_atoms(operand, scope);
    }
  }

  const Claim& claim_;
  const Sizes& sizes_;
  std::map<GroundAtom, Variable> numbers_;
  std::vector<std::pair<Argument, std::uint64_t>> held_;
  std::set<AtomSet> scopes_;
  std::size_t parts_ = 0;
};

void require_narrow(std::set<AtomSet> scopes, const std::vector<Variable>& order) {
  for (const Variable atom : order) {
    AtomSet joint;
    std::erase_if(scopes, [&](const AtomSet& scope) {
      const bool has_atom = scope.contains(atom);
      if (has_atom) {
        joint.insert(scope.begin(), scope.end());
      }
      return has_atom;
    });
    if (joint.size() > most_atoms_in_a_tree) {
      refuse_as_large(
          fmt::format("over {} added atoms have to be summed together", most_atoms_in_a_tree));
    }
    joint.erase(atom);
    scopes.insert(std::move(joint));
  }
}

std::vector<GroundAtom> added_atoms(const Claim& claim, const Sizes& sizes, Budget& budget) {
  std::vector<GroundAtom> atoms;
  for (PredicateId predicate = 0; predicate < claim.vocabulary.relations.size(); ++predicate) {
    const Relation& relation = claim.vocabulary.relations[predicate];
    Sizes members;
    for (const DomainId domain : relation.domains) {
      members.push_back(sizes[domain]);
    }
    if (relation.role == Role::summed) {
      std::ranges::copy(atoms_over(predicate, members, budget), std::back_inserter(atoms));
    }
  }
  if (atoms.size() > most_added_atoms) {
    refuse_as_large(fmt::format("it has over {} added atoms", most_added_atoms));
  }
  return atoms;
}

}  // namespace

std::vector<GroundAtom> atoms_over(PredicateId predicate, const Sizes& members, Budget& budget) {
  std::vector<GroundAtom> atoms{{predicate, {}}};
  for (const std::uint64_t count : members) {
    std::vector<GroundAtom> longer;
    for (const GroundAtom& atom : atoms) {
      for (std::uint64_t member = 0; member < count; ++member) {
        budget.spend(100);
        longer.emplace_back(atom).second.push_back(member);
      }
    }
    atoms = std::move(longer);
  }
  return atoms;
}

std::vector<GroundAtom> summing_order(const Claim& claim, const Sizes& sizes, Budget& budget) {
  const std::vector<GroundAtom> atoms = added_atoms(claim, sizes, budget);
  std::set<AtomSet> scopes = GroundScopes(claim, sizes, atoms).scopes();
  // An atom that no formula mentions is summed too.
  for (Variable atom = 0; atom < atoms.size(); ++atom) {
    scopes.insert({atom});
  }
  std::vector<propositional::Shape> shapes;
  shapes.reserve(scopes.size());
  for (const AtomSet& scope : scopes) {
    if (scope.size() > most_atoms_in_a_tree) {
      refuse_as_large(
          fmt::format("one ground formula has over {} added atoms", most_atoms_in_a_tree));
    }
    shapes.push_back({.scope = {scope.begin(), scope.end()}});
  }
  const std::vector<Variable> order =
      propositional::order_by_fill(shapes, propositional::ValueCounts(atoms.size(), 2), {}, budget);
  require_narrow(std::move(scopes), order);
  std::vector<GroundAtom> backwards;
  std::transform(order.rbegin(), order.rend(), std::back_inserter(backwards),
                 [&](Variable atom) { return atoms[atom]; });
  return backwards;
}

}  // namespace aggcheck::coq
