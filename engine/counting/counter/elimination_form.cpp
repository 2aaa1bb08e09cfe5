#include "engine/counting/counter/elimination_form.hpp"

#include <map>
#include <optional>

#include "engine/algebra/affordable.hpp"
#include "engine/counting/counter/elimination_automata.hpp"
#include "engine/counting/counter/elimination_values.hpp"
#include "formulas/invariant.hpp"

namespace aggcheck::propositional {
namespace {

/// Each round is a pass over all formulas. What further rounds would find, the tables find too.
constexpr int rounds_of_evidence = 8;
/// Even if each has two values, more variables than these have more cells than any table.
constexpr std::size_t longest_scope = std::bit_width(most_entries);
constexpr std::uint64_t cells_per_formula = 128;
constexpr std::uint64_t cells_per_link = 8;
constexpr std::uint64_t steps_per_automaton = Budget::default_steps / 6;

using Images = std::unordered_map<std::uint32_t, Node>;

class Shortening {
 public:
  explicit Shortening(Budget& budget) : budget_(budget) {}

  ShortForm run(const FormulaGraph& graph, std::vector<Piece> pieces,
                const std::vector<Node>& kept) && {
    Images copies;
    form_.pieces = std::move(pieces);
    for (Piece& piece : form_.pieces) {
      piece.formula = copied(graph, piece.formula, copies);
    }
    for (const Node atom : kept) {
      form_.kept.push_back(copied(graph, atom, copies));
    }
    split_hard_pieces();
    for (int round = 0; round < rounds_of_evidence && substitute_evidence(); ++round) {
      split_hard_pieces();
    }
    choose_variables();
    replace_circuits();
    break_long_pieces();
    return std::move(form_);
  }

 private:
  Node new_atom() {
    form_.meanings.emplace_back();
    settled_.push_back(false);
    return form_.graph.atom(static_cast<PredicateId>(form_.meanings.size() - 1), {});
  }

  Variable new_variable(std::size_t values) {
    form_.sizes.push_back(static_cast<std::uint32_t>(values));
    return static_cast<Variable>(form_.sizes.size() - 1);
  }

  Node copied(const FormulaGraph& graph, Node formula, Images& copies) {
    auto entry = copies.find(formula.gate());
    if (entry == copies.end()) {
      const Gate& gate = graph.gate(formula);
      invariant(gate.kind != Gate::Kind::at_least && gate.kind != Gate::Kind::equality,
                "a ground formula has no quantifier and no equality");
      budget_.spend(4 + gate.operands.size());
      const auto image = [&](Node part) { return copied(graph, part, copies); };
      const Node copy =
          gate.kind == Gate::Kind::atom ? new_atom() : form_.graph.rebuild(gate, image);
      entry = copies.emplace(formula.gate(), copy).first;
    }
    return entry->second.negated_if(formula.negated());
  }

  void split_hard_pieces() {
    std::vector<Piece> pieces;
    for (const Piece& piece : form_.pieces) {
      const Gate& gate = form_.graph.gate(piece.formula);
      if (piece.hard && !piece.formula.negated() && gate.kind == Gate::Kind::conjunction) {
        for (const Node operand : gate.operands) {
          pieces.push_back({operand, true, piece.source});
        }
      } else if (!piece.hard || piece.formula != Node::truth(true)) {
        pieces.push_back(piece);
      }
    }
    budget_.spend(pieces.size());
    form_.pieces = std::move(pieces);
  }

  /// Whether there was any. Of two opposite literals, the second becomes a false hard piece.
  bool substitute_evidence() {
    Images images;
    for (const Piece& piece : form_.pieces) {
      const Gate& gate = form_.graph.gate(piece.formula);
      if (piece.hard && gate.kind == Gate::Kind::atom) {
        images.emplace(piece.formula.gate(), Node::truth(!piece.formula.negated()));
        settled_[gate.predicate] = true;
      }
    }
    if (images.empty()) {
      return false;
    }
    for (Piece& piece : form_.pieces) {
      piece.formula = substituted(piece.formula, images);
    }
    for (Node& atom : form_.kept) {
      atom = substituted(atom, images);
    }
    return true;
  }

  Node substituted(Node formula, Images& images) {
    auto entry = images.find(formula.gate());
    if (entry == images.end()) {
      const Gate& gate = form_.graph.gate(formula);
      budget_.spend(1 + gate.operands.size() / 2);
      const auto image = [&](Node part) { return substituted(part, images); };
      const bool stays =
          std::ranges::all_of(gate.operands, [&](Node part) { return image(part) == part; });
      const Node result = stays ? formula.positive() : form_.graph.rebuild(gate, image);
      entry = images.emplace(formula.gate(), result).first;
    }
    return entry->second.negated_if(formula.negated());
  }

  /// Where no atom of a variable need hold, its value zero says that none does.
  void choose_variables() {
    for (const Alternatives& values : alternatives_in(form_.graph, form_.pieces, budget_)) {
      std::uint32_t value = values.exhaustive ? 0 : 1;
      const Variable variable = new_variable(value + values.atoms.size());
      for (const PredicateId atom : values.atoms) {
        form_.meanings[atom] = {variable, value++};
        settled_[atom] = true;
      }
    }
    for (std::size_t atom = 0; atom < settled_.size(); ++atom) {
      if (!settled_[atom]) {
        form_.meanings[atom].variable = new_variable(2);
      }
    }
  }

  /// After one circuit that takes too long, the rest are left to become chains too.
  void replace_circuits() {
    for (const std::vector<std::size_t>& circuit : circuits_in(form_, scopes_)) {
      std::vector<Node> conjuncts;
      conjuncts.reserve(circuit.size());
      for (const std::size_t place : circuit) {
        conjuncts.push_back(form_.pieces[place].formula);
      }
      if (std::ranges::none_of(conjuncts, [&](Node part) { return is_long(part, 1); })) {
        continue;
      }
      const Node whole = form_.graph.conjunction(conjuncts);
      std::optional<Automaton> automaton;
      const auto make = [&](Budget& share) {
        automaton = automaton_for(whole, form_, scopes_, share);
      };
      if (run_on_share(budget_, steps_per_automaton, make)) {
        return;
      }
      if (automaton) {
        for (const std::size_t place : circuit) {
          form_.pieces[place].formula = Node::truth(true);
        }
        Piece& first = form_.pieces[circuit.front()];
        first.formula = accepted_by(*automaton, first.source);
      }
    }
  }

  /// The state after each step is a new variable, which the tests determine.
  Node accepted_by(const Automaton& automaton, std::size_t source) {
    std::vector<Node> before{Node::truth(true)};
    for (const Automaton::Step& step : automaton.steps) {
      budget_.spend(40 * before.size());
      std::vector<Node> after(step.states_after, Node::truth(true));
      if (after.size() > 1) {
        const Variable variable = new_variable(after.size());
        for (std::uint32_t state = 0; state < after.size(); ++state) {
          after[state] = new_atom();
          form_.meanings.back() = {variable, state};
        }
      }
      for (std::size_t state = 0; state < before.size(); ++state) {
        for (const bool holds : {false, true}) {
          const Node wrong_move =
              form_.graph.conjunction({before[state], step.test.negated_if(!holds),
                                       !after[step.moves[state][holds ? 1 : 0]]});
          definitions_.push_back({!wrong_move, true, source});
        }
      }
      before = std::move(after);
    }
    return automaton.accepting ? before[*automaton.accepting] : Node::truth(false);
  }

  /// The rows of a conditional table have one scope, and together are worth a large table.
  bool is_long(Node formula, std::uint64_t rows) {
    const Scope& scope = scopes_.of(formula);
    const std::uint64_t cells = cells_of(scope, form_.sizes);
    // A link of a chain has three variables too.
    return cells > most_entries || (scope.size() > 3 && cells > cells_per_formula * rows);
  }

  void break_long_pieces() {
    std::map<Scope, std::uint64_t> rows;
    for (const Piece& piece : form_.pieces) {
      ++rows[scopes_.of(piece.formula)];
    }
    for (Piece& piece : form_.pieces) {
      if (is_long(piece.formula, rows[scopes_.of(piece.formula)])) {
        piece.formula = chained(piece.formula, piece.source);
      }
    }
    form_.pieces.insert(form_.pieces.end(), definitions_.begin(), definitions_.end());
  }

  bool is_link(Node formula) {
    const Scope& scope = scopes_.of(formula);
    return scope.size() <= 1 || cells_of(scope, form_.sizes) <= cells_per_link;
  }

  /// An equivalent formula in one variable. A new atom is determined by its definition, so it
  /// leaves the sum as it is.
  Node named(Node formula, std::size_t source) {
    if (scopes_.of(formula).size() <= 1) {
      return formula;
    }
    const auto [entry, is_new] = names_.try_emplace(formula.gate());
    if (is_new) {
      entry->second = new_atom();
      form_.meanings.back().variable = new_variable(2);
      definitions_.push_back(
          {form_.graph.equivalence(entry->second, formula.positive()), true, source});
    }
    return entry->second.negated_if(formula.negated());
  }

  /// An equivalent formula that is a link.
  Node chained(Node formula, std::size_t source) {
    if (is_link(formula)) {
      return formula;
    }
    auto entry = chains_.find(formula.gate());
    if (entry == chains_.end()) {
      const Gate& gate = form_.graph.gate(formula);
      budget_.spend(20 * gate.operands.size());
      const auto combined = [&](Node left, Node right) {
        return gate.kind == Gate::Kind::equivalence ? form_.graph.equivalence(left, right)
                                                    : form_.graph.conjunction({left, right});
      };
      Node chain = Node::truth(true);
      for (const Node operand : gate.operands) {
        Node next = chained(operand, source);
        if (!is_link(combined(chain, next))) {
          chain = named(chain, source);
        }
        if (!is_link(combined(chain, next))) {
          next = named(next, source);
        }
        chain = combined(chain, next);
      }
      entry = chains_.emplace(formula.gate(), named(chain, source)).first;
    }
    return entry->second.negated_if(formula.negated());
  }

  Budget& budget_;
  ShortForm form_;
  Scopes scopes_{form_};
  /// By predicate: the atom needs no variable of its own.
  std::vector<bool> settled_;
  Images names_;
  Images chains_;
  std::vector<Piece> definitions_;
};

}  // namespace

const Scope& Scopes::of(Node formula) {
  if (const auto entry = known_.find(formula.gate()); entry != known_.end()) {
    return entry->second;
  }
  const Gate& gate = form_.graph.gate(formula);
  Scope scope;
  if (gate.kind == Gate::Kind::atom) {
    scope.push_back(form_.meanings[gate.predicate].variable);
  }
  for (const Node operand : gate.operands) {
    for (const Variable variable : of(operand)) {
      const auto place = std::ranges::lower_bound(scope, variable);
      if (scope.size() < longest_scope && (place == scope.end() || *place != variable)) {
        scope.insert(place, variable);
      }
    }
  }
  return known_.emplace(formula.gate(), std::move(scope)).first->second;
}

ShortForm short_form(const FormulaGraph& graph, std::vector<Piece> pieces,
                     const std::vector<Node>& kept, Budget& budget) {
  return Shortening(budget).run(graph, std::move(pieces), kept);
}

}  // namespace aggcheck::propositional
