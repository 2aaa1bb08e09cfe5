#include "engine/counting/counter/elimination_automata.hpp"

#include <map>
#include <set>

#include "engine/algebra/condition.hpp"
#include "engine/algebra/disjoint_sets.hpp"

namespace aggcheck::propositional {
namespace {

constexpr std::size_t most_states = 256;
/// A diagram is walked by recursion, which goes as deep as this.
constexpr std::size_t most_tests = 5000;

/// Makes the decision diagram of a formula, with an axis for each test in the order of reading.
class TestDiagrams {
 public:
  TestDiagrams(const FormulaGraph& graph, Scopes& scopes, Budget& budget)
      : graph_(graph), scopes_(scopes), budget_(budget) {}

  [[nodiscard]] const std::vector<Node>& tests() const { return tests_; }

  const Condition& of(Node formula) {
    auto entry = known_.find(formula);
    if (entry == known_.end()) {
      entry = known_.emplace(formula, built(formula)).first;
    }
    return entry->second;
  }

 private:
  Condition built(Node formula) {
    const Gate& gate = graph_.gate(formula);
    if (!formula.negated() && scopes_.of(formula).size() == 1) {
      if (tests_.size() == most_tests) {
        throw BudgetExceeded("width", "a formula has too many atoms for an automaton");
      }
      Diagram::Builder builder;
      const Diagram::Link root = builder.split(static_cast<AxisId>(tests_.size()),
                                               {{0, never().root()}, {1, always().root()}});
      tests_.push_back(formula);
      return std::move(builder).finish(root);
    }
    if (formula.negated()) {
      return negation(of(!formula), budget_);
    }
    std::vector<Condition> operands;
    operands.reserve(gate.operands.size());
    for (const Node operand : gate.operands) {
      operands.push_back(of(operand));
    }
    return gate.kind == Gate::Kind::equivalence ? agreement(operands[0], operands[1], budget_)
                                                : all_of(std::move(operands), budget_);
  }

  const FormulaGraph& graph_;
  Scopes& scopes_;
  Budget& budget_;
  std::vector<Node> tests_;
  std::map<Node, Condition> known_;
};

/// Joins the pieces that meet in a gate.
class Sharing {
 public:
  Sharing(const ShortForm& form, Scopes& scopes)
      : form_(form), scopes_(scopes), linked_(form.pieces.size()) {}

  std::vector<std::vector<std::size_t>> circuits() {
    FirstUsers among_hard;
    for (std::size_t piece = 0; piece < form_.pieces.size(); ++piece) {
      FirstUsers own;
      visit(form_.pieces[piece].formula, piece, form_.pieces[piece].hard ? among_hard : own);
    }
    std::map<std::size_t, std::vector<std::size_t>> by_leader;
    for (const std::size_t piece : sharers_) {
      by_leader[linked_.leader_of(piece)].push_back(piece);
    }
    std::vector<std::vector<std::size_t>> found;
    found.reserve(by_leader.size());
    for (auto& [leader, pieces] : by_leader) {
      found.push_back(std::move(pieces));
    }
    return found;
  }

 private:
  /// For each gate, the first piece that has it.
  using FirstUsers = std::map<std::uint32_t, std::size_t>;

  void visit(Node formula, std::size_t piece, FirstUsers& first_users) {
    if (scopes_.of(formula).size() <= 1) {
      return;
    }
    const auto [entry, is_new] = first_users.emplace(formula.gate(), piece);
    if (!is_new) {
      linked_.join(entry->second, piece);
      sharers_.insert({piece, entry->second});
      return;
    }
    for (const Node operand : form_.graph.gate(formula).operands) {
      visit(operand, piece, first_users);
    }
  }

  const ShortForm& form_;
  Scopes& scopes_;
  DisjointSets linked_;
  std::set<std::size_t> sharers_;
};

}  // namespace

std::vector<std::vector<std::size_t>> circuits_in(const ShortForm& form, Scopes& scopes) {
  return Sharing(form, scopes).circuits();
}

// A state is what remains of the diagram after the tests so far.
std::optional<Automaton> automaton_for(Node formula, const ShortForm& form, Scopes& scopes,
                                       Budget& budget) {
  TestDiagrams diagrams(form.graph, scopes, budget);
  const Condition& diagram = diagrams.of(formula);
  Automaton automaton;
  std::map<Diagram::Link, std::uint32_t> states{{diagram.root(), 0}};
  for (AxisId axis = 0; axis < diagrams.tests().size(); ++axis) {
    Automaton::Step step{.test = diagrams.tests()[axis]};
    step.moves.resize(states.size());
    std::map<Diagram::Link, std::uint32_t> following;
    const auto number_of = [&](Diagram::Link link) {
      return following.emplace(link, static_cast<std::uint32_t>(following.size())).first->second;
    };
    for (const auto& [link, state] : states) {
      if (link.leaf || diagram.splits()[link.index].axis != axis) {
        step.moves[state].fill(number_of(link));
      } else {
        const std::vector<Diagram::Branch>& branches = diagram.splits()[link.index].branches;
        step.moves[state] = {number_of(branches[0].target), number_of(branches[1].target)};
      }
    }
    budget.spend(4 * states.size());
    const std::uint64_t values = cells_of(scopes.of(step.test), form.sizes);
    if (following.size() > most_states ||
        states.size() * following.size() * values > most_entries) {
      return std::nullopt;
    }
    step.states_after = static_cast<std::uint32_t>(following.size());
    automaton.steps.push_back(std::move(step));
    states = std::move(following);
  }
  if (const auto last = states.find(always().root()); last != states.end()) {
    automaton.accepting = last->second;
  }
  return automaton;
}

}  // namespace aggcheck::propositional
