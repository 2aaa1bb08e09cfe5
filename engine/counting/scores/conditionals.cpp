// An atom's conditional probability depends only on the ground factors that change with it, and a
// factor can change only with an atom that its evaluation reads. So each ground factor is evaluated
// once, and then again for each other value of each atom that it read.
#include "engine/counting/scores/conditionals.hpp"

#include <algorithm>
#include <set>

#include "engine/counting/bayes_nets/grounding.hpp"

namespace aggcheck {
namespace {

/// The value of a ground factor; nothing for zero.
using GroundFactor = std::function<std::optional<Ball>()>;

class Conditionals {
 public:
  Conditionals(const Database& database, long precision, Budget& budget)
      : database_(database), precision_(precision), budget_(budget) {}

  [[nodiscard]] const Database& database() const { return database_; }
  [[nodiscard]] long precision() const { return precision_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

  Value read(const NodeAtom& atom) {
    budget_.spend(2);
    if (!change_) {
      read_.insert(atom);
    }
    return change_ && change_->first == atom ? change_->second : database_.value_of(atom);
  }

  void add(const GroundFactor& factor) {
    budget_.spend(4);
    read_.clear();
    const std::optional<Ball> actual = factor();
    if (!actual) {
      possible_ = false;
      return;
    }
    for (const NodeAtom& atom : read_) {
      const Value values = database_.shapes[atom.node].values;
      budget_.spend(std::uint64_t{4} * values);
      std::vector<Ball>& odds = odds_.try_emplace(atom, values, Ball(1, precision_)).first->second;
      for (Value value = 0; value < values; ++value) {
        if (value != database_.value_of(atom)) {
          change_ = {atom, value};
          odds[value] *= factor().value_or(Ball()) / *actual;
        }
      }
    }
    change_.reset();
  }

  /// Nothing if some factor is zero.
  [[nodiscard]] std::optional<Ball> log_likelihood() const {
    std::vector<Integer> unread;
    for (PredicateId predicate = 0; predicate < database_.shapes.size(); ++predicate) {
      unread.push_back(database_.groundings(predicate));
    }
    Ball total;
    for (const auto& [atom, odds] : odds_) {
      unread[atom.node] = unread[atom.node] - 1;
      Ball all;
      for (const Ball& one : odds) {
        all += one;
      }
      total -= log(all);
    }
    for (PredicateId predicate = 0; predicate < unread.size(); ++predicate) {
      const Ball values(Integer(database_.shapes[predicate].values), precision_);
      total -= Ball(unread[predicate]) * log(values);
    }
    return possible_ ? std::optional(total) : std::nullopt;
  }

 private:
  const Database& database_;
  long precision_;
  Budget& budget_;
  bool possible_ = true;
  std::set<NodeAtom> read_;
  std::optional<std::pair<NodeAtom, Value>> change_;
  /// The weight of the world with each value of an atom, over that of the database.
  std::map<NodeAtom, std::vector<Ball>> odds_;
};

/// Calls `visit` with each choice of members for the variables.
void for_each_grounding(const std::vector<Term>& variables, const Vocabulary& vocabulary,
                        const std::function<void(const Instance&)>& visit, Instance chosen = {}) {
  if (chosen.size() == variables.size()) {
    visit(chosen);
    return;
  }
  const std::vector<Term> members = named_members(vocabulary, variables[chosen.size()].domain);
  chosen.emplace_back();
  for (const Term member : members) {
    chosen.back() = member;
    for_each_grounding(variables, vocabulary, visit, chosen);
  }
}

/// The formulas of a model, in the database.
class Formulas {
 public:
  Formulas(const FormulaGraph& graph, Conditionals& world) : graph_(graph), world_(world) {}

  void add(const Factor& factor) {
    const Ball when_true = exp(enclose(factor.weight.value_or(Real()), world_.precision()));
    const std::optional<Ball> when_false = factor.weight ? std::optional(Ball(1)) : std::nullopt;
    for_each_grounding(factor.variables, world_.database().vocabulary, [&](const Instance& chosen) {
      for (std::size_t place = 0; place < chosen.size(); ++place) {
        bound_[factor.variables[place]] = chosen[place];
      }
      world_.add([&] { return holds(factor.formula) ? when_true : when_false; });
    });
  }

 private:
  [[nodiscard]] std::vector<Term> members_in(std::vector<Term> terms) const {
    for (Term& term : terms) {
      term = term.kind == Term::Kind::constant ? term : bound_.at(term);
    }
    return terms;
  }

  bool holds(Node node) { return gate_holds(graph_.gate(node)) != node.negated(); }

  bool gate_holds(const Gate& gate) {
    world_.budget().spend();
    switch (gate.kind) {
      case Gate::Kind::atom: {
        const auto [atom, value] = split_value(world_.database().shapes[gate.predicate],
                                               gate.predicate, members_in(gate.terms));
        return world_.read(atom) == value;
      }
      case Gate::Kind::equality: {
        const std::vector<Term> sides = members_in(gate.terms);
        return sides[0] == sides[1];
      }
      case Gate::Kind::equivalence:
        return holds(gate.operands[0]) == holds(gate.operands[1]);
      case Gate::Kind::at_least:
        return has_witnesses(gate);
      default:
        return std::ranges::all_of(gate.operands, [&](Node operand) { return holds(operand); });
    }
  }

  bool has_witnesses(const Gate& gate) {
    const Term variable = gate.terms[0];
    const Term outer = bound_[variable];
    std::uint64_t found = 0;
    for (const Term member : named_members(world_.database().vocabulary, variable.domain)) {
      bound_[variable] = member;
      if (holds(gate.operands[0]) && ++found >= gate.bound) {
        break;
      }
    }
    bound_[variable] = outer;
    return found >= gate.bound;
  }

  const FormulaGraph& graph_;
  Conditionals& world_;
  std::map<Term, Term> bound_;
};

}  // namespace

LogLikelihood likelihood_of(const std::function<std::optional<Ball>(long precision)>& enclosure) {
  bool possible = true;
  try {
    const ExactOrBall value = amount_of([&](long precision) {
      const std::optional<Ball> total = enclosure(precision);
      possible = total.has_value();
      return total.value_or(Ball());
    });
    return {.value = possible ? std::optional(value) : std::nullopt};
  } catch (const BudgetExceeded& limit) {
    return {.limit = limit};
  }
}

LogLikelihood conditional_likelihood(const Problem& model, const Database& database,
                                     Budget& budget) {
  return likelihood_of([&](long precision) {
    Conditionals world(database, precision, budget);
    Formulas formulas(*model.graph, world);
    for (const Factor& factor : model.factors) {
      formulas.add(factor);
    }
    return world.log_likelihood();
  });
}

}  // namespace aggcheck
