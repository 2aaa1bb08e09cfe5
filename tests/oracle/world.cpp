#include "oracle/world.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace oracle {
namespace {

using Kind = Formula::Kind;

/// Evaluates formulas by their definition, one individual at a time.
class Evaluator {
 public:
  Evaluator(const World& world, const std::vector<Term>& constants, Effort& effort)
      : world_(world), effort_(effort) {
    for (const Term constant : constants) {
      scope_[depth_++] = {constant.population, value(constant)};
    }
  }

  void bind(Term variable, std::size_t member) {
    values_[variable.population][variable.index] = member;
  }

  /// Calls `visit` with the variables from `next` on holding each choice of individuals.
  template <class Visit>
  void ground(const std::vector<Term>& variables, std::size_t next, bool distinct, Visit& visit) {
    if (next == variables.size()) {
      visit();
      return;
    }
    for_each_value(variables[next], distinct,
                   [&] { ground(variables, next + 1, distinct, visit); });
  }

  bool holds(const Formula& formula) {
    effort_.spend();
    const std::vector<Formula>& operands = formula.operands;
    switch (formula.kind) {
      case Kind::truth:
        return true;
      case Kind::atom:
        return atom_holds(formula);
      case Kind::equality:
        return value(formula.terms[0]) == value(formula.terms[1]);
      case Kind::negation:
        return !holds(operands[0]);
      case Kind::conjunction:
        return holds(operands[0]) && holds(operands[1]);
      case Kind::disjunction:
        return holds(operands[0]) || holds(operands[1]);
      case Kind::implication:
        return !holds(operands[0]) || holds(operands[1]);
      case Kind::equivalence:
        return holds(operands[0]) == holds(operands[1]);
      default:
        return quantifier_holds(formula);
    }
  }

 private:
  using Held = std::pair<std::size_t, std::size_t>;

  [[nodiscard]] std::size_t value(Term term) const {
    if (!term.constant) {
      return values_[term.population][term.index];
    }
    const std::vector<std::size_t>& named = world_.naming()[term.population];
    return static_cast<std::size_t>(std::ranges::find(named, term.index) - named.begin());
  }

  [[nodiscard]] bool in_scope(Held held) const {
    return std::count(scope_.data(), scope_.data() + depth_, held) > 0;
  }

  template <class Visit>
  void for_each_value(Term variable, bool others_only, const Visit& visit) {
    std::size_t& slot = values_[variable.population][variable.index];
    const std::size_t shadowed = slot;
    for (std::size_t member = 0; member < world_.sizes()[variable.population]; ++member) {
      const Held held{variable.population, member};
      if (!others_only || !in_scope(held)) {
        slot = member;
        scope_.at(depth_++) = held;
        visit();
        --depth_;
      }
    }
    slot = shadowed;
  }

  [[nodiscard]] bool atom_holds(const Formula& formula) const {
    std::size_t position = 0;
    for (const Term term : formula.terms) {
      position = position * world_.sizes()[term.population] + value(term);
    }
    return world_.atoms(formula.predicate)[position] != 0;
  }

  bool quantifier_holds(const Formula& formula) {
    std::size_t satisfying = 0;
    std::size_t failing = 0;
    for_each_value(formula.terms[0], formula.other,
                   [&] { ++(holds(formula.operands[0]) ? satisfying : failing); });
    switch (formula.kind) {
      case Kind::exists:
        return satisfying > 0;
      case Kind::forall:
        return failing == 0;
      case Kind::at_least:
        return satisfying >= formula.bound;
      case Kind::at_most:
        return satisfying <= formula.bound;
      default:
        return satisfying == formula.bound;
    }
  }

  const World& world_;
  Effort& effort_;
  std::array<std::array<std::size_t, variables_per_population>, max_populations> values_{};
  std::array<Held, 16> scope_;
  std::size_t depth_ = 0;
};

/// The population and number of the atom's unnamed individual, if it has one and the predicate
/// has no other argument in a population that grows.
std::optional<std::pair<std::size_t, std::size_t>> subject_of(const World& world,
                                                              const Predicate& predicate,
                                                              const Tuple& individuals) {
  std::vector<std::pair<std::size_t, std::size_t>> subjects;
  for (std::size_t slot = 0; slot < individuals.size(); ++slot) {
    if (!world.vocabulary().populations[predicate.populations[slot]].fixed) {
      subjects.emplace_back(predicate.populations[slot], individuals[slot]);
    }
  }
  if (subjects.size() != 1 || subjects[0].second < world.naming()[subjects[0].first].size()) {
    return std::nullopt;
  }
  return subjects[0];
}

}  // namespace

Naming naming_of(const Trial& trial) {
  std::set<Term> named;
  for (const Model* model : {&trial.model, &trial.other}) {
    for (const Statement& statement : model->statements) {
      named.merge(free_terms(statement.formula));
    }
  }
  Naming naming;
  for (const Population& population : trial.vocabulary.populations) {
    std::vector<std::size_t> constants;
    for (std::size_t index = 0; index < population.constants.size(); ++index) {
      if (population.fixed || named.contains({naming.size(), index, true})) {
        constants.push_back(index);
      }
    }
    naming.push_back(constants);
  }
  return naming;
}

World::World(const Vocabulary& vocabulary, Naming naming, Tuple sizes)
    : vocabulary_(&vocabulary), naming_(std::move(naming)), sizes_(std::move(sizes)) {
  for (std::size_t predicate = 0; predicate < vocabulary.predicates.size(); ++predicate) {
    atoms_.emplace_back(arguments(predicate).size());
  }
}

char& World::atom(std::size_t predicate, const Tuple& individuals) {
  std::size_t position = 0;
  for (std::size_t slot = 0; slot < individuals.size(); ++slot) {
    const std::size_t population = vocabulary_->predicates[predicate].populations[slot];
    position = position * sizes_[population] + individuals[slot];
  }
  return atoms_[predicate].at(position);
}

std::vector<Tuple> World::arguments(std::size_t predicate) const {
  std::vector<Tuple> tuples(1);
  for (const std::size_t population : vocabulary_->predicates[predicate].populations) {
    std::vector<Tuple> longer;
    for (const Tuple& tuple : tuples) {
      for (std::size_t member = 0; member < sizes_[population]; ++member) {
        longer.push_back(tuple);
        longer.back().push_back(member);
      }
    }
    tuples = std::move(longer);
  }
  return tuples;
}

Assignments::Assignments(World& world, const std::vector<Role>& roles, bool up_to_symmetry) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<char*>> properties;
  const std::vector<Predicate>& predicates = world.vocabulary().predicates;
  for (std::size_t predicate = 0; predicate < predicates.size(); ++predicate) {
    if (std::ranges::find(roles, predicates[predicate].role) == roles.end()) {
      continue;
    }
    for (const Tuple& individuals : world.arguments(predicate)) {
      char* atom = &world.atom(predicate, individuals);
      const auto subject = subject_of(world, predicates[predicate], individuals);
      if (up_to_symmetry && subject) {
        properties[*subject].push_back(atom);
      } else {
        blocks_.push_back({.atoms = {atom}});
      }
    }
  }
  for (const auto& [subject, atoms] : properties) {
    const bool first = subject.second == world.naming()[subject.first].size();
    blocks_.push_back({.atoms = atoms, .sorted = !first});
  }
}

bool Assignments::assign(std::size_t next, std::size_t previous,
                         const std::function<bool()>& visit) const {
  if (next == blocks_.size()) {
    return visit();
  }
  const Block& block = blocks_[next];
  const std::size_t end = std::size_t{1} << block.atoms.size();
  for (std::size_t code = block.sorted ? previous : 0; code < end; ++code) {
    for (std::size_t bit = 0; bit < block.atoms.size(); ++bit) {
      *block.atoms[bit] = static_cast<char>((code >> bit) & 1U);
    }
    if (!assign(next + 1, code, visit)) {
      return false;
    }
  }
  return true;
}

bool holds(const Formula& formula, const Binding& binding, const World& world, Effort& effort) {
  Evaluator evaluator(world, {}, effort);
  for (const auto& [variable, member] : binding) {
    evaluator.bind(variable, member);
  }
  return evaluator.holds(formula);
}

Grounder::Grounder(Statement statement, bool distinct)
    : statement_(std::move(statement)), distinct_(distinct) {
  for (const Term term : free_terms(statement_.formula)) {
    (term.constant ? constants_ : variables_).push_back(term);
  }
}

std::optional<Weight> Grounder::weigh(const World& world, Effort& effort) const {
  effort.spend(4);
  Evaluator evaluator(world, constants_, effort);
  std::int64_t satisfied = 0;
  std::int64_t broken = 0;
  auto count = [&] { ++(evaluator.holds(statement_.formula) ? satisfied : broken); };
  evaluator.ground(variables_, 0, distinct_, count);
  if (statement_.weight) {
    return satisfied * *statement_.weight;
  }
  return broken == 0 ? std::optional(Weight()) : std::nullopt;
}

std::optional<Weight> weigh(const std::vector<Grounder>& statements, const World& world,
                            Effort& effort) {
  effort.spend(4);
  Weight total;
  for (const Grounder& statement : statements) {
    const std::optional<Weight> own = statement.weigh(world, effort);
    if (!own) {
      return std::nullopt;
    }
    total = total + *own;
  }
  return total;
}

}  // namespace oracle
