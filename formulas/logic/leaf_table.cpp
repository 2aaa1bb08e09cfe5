// Where a given formula fails, r does not matter. Where a required one does, only whether r is zero
// matters; if it is, the world is as it should be, and is left out like one that breaks a given
// formula. Leaves that depend on one another only make some rows idle.
#include "formulas/logic/leaf_table.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "formulas/logic/leaves.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/numbers/enclosure.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

/// Formulas over the leaves.
struct LeafRows {
  /// Where a hard formula fails, for each use in the order of Factor::Use.
  std::array<Node, 3> broken{Node::truth(false), Node::truth(false), Node::truth(false)};
  /// Where each value of log r applies, by its position. They say anything where one is broken.
  std::map<std::size_t, Node> rows;
};

class Tabulation {
 public:
  Tabulation(FormulaGraph& graph, const std::vector<Factor>& factors,
             const std::function<LeafStage(Node)>& stage_of, std::size_t atoms, Budget& budget)
      : graph_(graph), factors_(factors), stage_of_(stage_of), atoms_(atoms), budget_(budget) {}

  std::vector<Factor> run() && {
    std::vector<Node> formulas;
    formulas.reserve(factors_.size());
    for (const Factor& factor : factors_) {
      formulas.push_back(factor.formula);
    }
    const LeafRows table = table_of(formulas);
    const auto blamed = std::ranges::min_element(factors_, {}, &Factor::use);
    const Span span = blamed == factors_.end() ? Span() : blamed->span;
    std::vector<Factor> result;
    for (std::size_t use = 0; use < table.broken.size(); ++use) {
      if (table.broken.at(use) != Node::truth(false)) {
        result.push_back(
            {.use = static_cast<Factor::Use>(use), .formula = !table.broken.at(use), .span = span});
      }
    }
    for (const auto& [value, where] : table.rows) {
      if (values_[value] != Real(1)) {
        result.push_back({.weight = log(values_[value]), .formula = where, .span = span});
      }
    }
    return result;
  }

 private:
  std::optional<Node> next_leaf(const std::vector<Node>& formulas) {
    std::optional<std::pair<LeafStage, Node>> least;
    for (const Node formula : formulas) {
      for (const Node leaf : leaves_of(graph_, formula, budget_)) {
        const std::pair rank(stage_of_(leaf), leaf);
        least = std::min(least.value_or(rank), rank);
      }
    }
    return least ? std::optional(least->second) : std::nullopt;
  }

  std::vector<Node> fixing(std::vector<Node> formulas, Node leaf, bool value) {
    for (Node& formula : formulas) {
      formula = with_value(graph_, formula, leaf, value, budget_);
    }
    return formulas;
  }

  [[nodiscard]] bool breaks(const std::vector<Node>& formulas, Factor::Use use) const {
    for (std::size_t position = 0; position < formulas.size(); ++position) {
      const Factor& factor = factors_[position];
      if (!factor.weight && factor.use == use && formulas[position] == Node::truth(false)) {
        return true;
      }
    }
    return false;
  }

  /// The sum over the atoms that are left, of which there are `atoms`, mentioned or not. Nothing if
  /// no value of them is possible.
  std::optional<Real> summed(const std::vector<Node>& formulas, std::size_t atoms) {
    if (breaks(formulas, Factor::Use::weighed)) {
      return std::nullopt;
    }
    if (const std::optional<Node> leaf = next_leaf(formulas)) {
      const std::optional<Real> low = summed(fixing(formulas, *leaf, false), atoms - 1);
      const std::optional<Real> high = summed(fixing(formulas, *leaf, true), atoms - 1);
      return low || high ? std::optional(low.value_or(0) + high.value_or(0)) : std::nullopt;
    }
    std::vector<Real> weights;
    for (std::size_t position = 0; position < formulas.size(); ++position) {
      if (formulas[position] == Node::truth(true)) {
        weights.push_back(factors_[position].weight.value_or(0));
      }
    }
    budget_.spend(100);
    return power(Real(2), static_cast<long>(atoms)) * exp(sum(weights));
  }

  std::size_t position_of(const Real& r) {
    const auto [entry, is_new] = positions_.try_emplace(r, values_.size());
    if (!is_new) {
      return entry->second;
    }
    // Balls tell most values apart, and far sooner than the zero test does.
    const std::optional<Ball> ball =
        r.has_parameters() ? std::nullopt : std::optional(enclose(r, numbers::quick_precision));
    budget_.spend(200 + values_.size());
    for (std::size_t position = 0; position < values_.size(); ++position) {
      if (ball && balls_[position] && (*ball - *balls_[position]).sign()) {
        continue;
      }
      budget_.spend(200);
      if (is_zero(r - values_[position]) == Answer::yes) {
        return entry->second = position;
      }
    }
    values_.push_back(r);
    balls_.push_back(ball);
    return entry->second;
  }

  static LeafRows broken_for(Factor::Use use) {
    LeafRows table;
    table.broken.at(static_cast<std::size_t>(use)) = Node::truth(true);
    return table;
  }

  LeafRows row_of(const std::vector<Node>& formulas) {
    const std::optional<Real> r = summed(formulas, atoms_);
    if (breaks(formulas, Factor::Use::required)) {
      return broken_for(r ? Factor::Use::required : Factor::Use::given);
    }
    return r ? LeafRows{.rows = {{position_of(*r), Node::truth(true)}}}
             : broken_for(Factor::Use::weighed);
  }

  Node choice(Node leaf, Node if_true, Node if_false) {
    if (if_true == if_false) {
      return if_true;
    }
    return graph_.disjunction(
        {graph_.conjunction({leaf, if_true}), graph_.conjunction({!leaf, if_false})});
  }

  LeafRows table_of(const std::vector<Node>& formulas) {
    if (breaks(formulas, Factor::Use::given)) {
      return broken_for(Factor::Use::given);
    }
    const std::optional<Node> leaf = next_leaf(formulas);
    if (!leaf || stage_of_(*leaf) == LeafStage::summed) {
      return row_of(formulas);
    }
    LeafRows low = table_of(fixing(formulas, *leaf, false));
    LeafRows high = table_of(fixing(formulas, *leaf, true));
    budget_.spend(20 * (low.rows.size() + high.rows.size()));
    for (std::size_t use = 0; use < low.broken.size(); ++use) {
      low.broken.at(use) = choice(*leaf, high.broken.at(use), low.broken.at(use));
    }
    if (low.rows.empty() || high.rows.empty()) {
      low.rows.merge(high.rows);
      return low;
    }
    for (const auto& [value, where] : high.rows) {
      low.rows.try_emplace(value, Node::truth(false));
    }
    for (auto& [value, where] : low.rows) {
      where = choice(*leaf, high.rows.try_emplace(value, Node::truth(false)).first->second, where);
    }
    return low;
  }

  FormulaGraph& graph_;
  const std::vector<Factor>& factors_;
  const std::function<LeafStage(Node)>& stage_of_;
  std::size_t atoms_;
  Budget& budget_;
  /// Those of r, and the position of each form of one.
  std::vector<Real> values_;
  std::map<Real, std::size_t> positions_;
  /// Around each value that has no parameters.
  std::vector<std::optional<Ball>> balls_;
};

}  // namespace

std::vector<Factor> leaf_table(FormulaGraph& graph, const std::vector<Factor>& factors,
                               const std::function<LeafStage(Node)>& stage_of,
                               std::size_t summed_atoms, Budget& budget) {
  const numbers::Allowance charged(budget);
  return Tabulation(graph, factors, stage_of, summed_atoms, budget).run();
}

Term unbound_variable(const FormulaGraph& graph, const std::vector<Factor>& factors,
                      DomainId domain) {
  Term variable{Term::Kind::variable, domain, 0};
  for (const Factor& factor : factors) {
    for (const Node node : graph.parts(factor.formula)) {
      if (graph.gate(node).kind == Gate::Kind::at_least) {
        variable.index = std::max(variable.index, graph.gate(node).terms[0].index + 1);
      }
    }
  }
  return variable;
}

}  // namespace aggcheck
