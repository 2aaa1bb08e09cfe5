#include "engine/aggregators/compilation/node_design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/aggregators/compilation/means.hpp"
#include "engine/aggregators/synthesis/order_builder.hpp"
#include "engine/aggregators/synthesis/rows.hpp"
#include "engine/aggregators/synthesis/selector.hpp"
#include "formulas/aggregators/nodes.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

Chances chances_of(const std::vector<Expression>& written, const Weights& weights) {
  Chances chances;
  chances.reserve(written.size());
  for (const Expression& probability : written) {
    chances.push_back(weights.value(probability));
  }
  return chances;
}

/// The cases of a table. One stands for all if they agree.
RowCases cases_in(const NodeTable& table, const Weights& weights) {
  RowCases cases;
  cases.reserve(table.rows.size());
  for (const TableRow& row : table.rows) {
    cases.push_back({conjuncts_in(row.condition), chances_of(row.probabilities, weights)});
  }
  const auto agrees = [&](const RowCase& own) { return own.chances == cases[0].chances; };
  return std::ranges::all_of(cases, agrees) ? RowCases{{.chances = cases[0].chances}} : cases;
}

/// The cases of an aggregator that counts no variable, and so has one instance.
RowCases cases_in(const Tree& aggregator, const Formula& parent, Budget& budget) {
  RowCases cases;
  for (const bool value : {true, false}) {
    const Counts counts = value ? Counts{0, 1} : Counts{1, 0};
    const std::optional<Real> chance = value_at(aggregator, counts, budget);
    if (!chance) {
      throw BudgetExceeded("zero test",
                           "the aggregator's value could not be settled at " + describe(counts));
    }
    cases.push_back({conjuncts_in(with_value(parent, value)), {Real(1) - *chance, *chance}});
  }
  return cases;
}

RowCases where(const Conjuncts& condition, RowCases cases) {
  for (RowCase& own : cases) {
    own.condition = condition + own.condition;
  }
  return cases;
}

Passage passage_for(std::vector<Formula> values, const RowCases& cases) {
  // The rows of a net give the probability of true, so that comes first.
  const bool is_boolean = values[0].kind == Formula::Kind::negation;
  if (is_boolean) {
    std::ranges::reverse(values);
  }
  Passage passage;
  for (RowCase own : cases) {
    if (is_boolean) {
      std::ranges::reverse(own.chances);
    }
    std::ranges::move(row_statements(values, own.chances, own.condition),
                      std::back_inserter(passage.statements));
  }
  return passage;
}

/// Of noisy-or or noisy-and, once each instance has drawn its value.
Tree aggregator_for(CombiningRule rule) {
  const Tree one(Real(1));
  const Tree n1(Tree::Kind::n1);
  return rule == CombiningRule::noisy_or ? choice(n1, one, Tree())
                                         : choice(Tree(Tree::Kind::n0), Tree(), one);
}

class TableDesigner {
 public:
  TableDesigner(const SpecNode& node, const Site& site, const Weights& weights)
      : node_(node), site_(site), instances_(site), weights_(weights) {}

  /// For cases that are the same for all instances.
  [[nodiscard]] Design directly(RowCases cases, Encoding encoding = {}) const {
    if (site_.guard) {
      cases = where(conjuncts_in(instances_.some()), std::move(cases));
      cases.push_back({{opposite(instances_.some())}, chances_of(node_.fallback, weights_)});
    }
    encoding.passages.push_back(passage_for(node_.values, cases));
    return {.found = Answer::yes, .encoding = std::move(encoding)};
  }

  [[nodiscard]] Design combined(const RowCases& cases, CombiningRule rule, const Wishes& wishes,
                                Budget& budget) const {
    const auto is_certain = [](const RowCase& own) {
      return is_exactly(own.chances[0], 0) || is_exactly(own.chances[0], 1);
    };
    const auto tests_instance = [&](const RowCase& own) {
      return instances_.occur_in(conjunction_of(own.condition));
    };
    const bool is_boolean = node_.values.size() == 2;
    const bool certain = is_boolean && std::ranges::all_of(cases, is_certain);
    const bool averages = rule == CombiningRule::average;
    if (node_.counted.empty() ||
        ((averages || certain) && std::ranges::none_of(cases, tests_instance))) {
      return directly(cases);
    }
    if (averages) {
      return averaged(cases, wishes);
    }
    return certain ? by_formula(cases, rule, wishes, budget)
                   : by_copies(cases, rule, wishes, budget);
  }

 private:
  [[nodiscard]] Design averaged(const RowCases& cases, const Wishes& wishes) const {
    const bool is_fixed = instances_.fixed_candidates().has_value();
    const std::optional<std::uint64_t> most = is_fixed ? std::nullopt : site_.bound();
    if (!is_fixed && !most) {
      return by_order(cases, wishes);
    }
    // A selector among instances of many kinds is soon too much for the gate.
    if (most && cases.size() > 2 && instances_.are_plain()) {
      if (std::optional<RowCases> means = means_by_counts(cases, site_, *most)) {
        return directly(std::move(*means));
      }
    }
    Encoding encoding;
    const Selector selector = add_selector(encoding, site_, 0, most);
    return directly(about_picked(cases, selector), std::move(encoding));
  }

  [[nodiscard]] Design by_order(const RowCases& cases, const Wishes& wishes) const {
    if (!site_.also_counted.empty()) {
      return {.reason = unbounded_guard};
    }
    if (!wishes.allow_order) {
      return {.reason = unbounded_guard, .options = {order_option}};
    }
    Encoding encoding;
    const Formula first = OrderBuilder(site_, encoding).first_instance();
    RowCases picked = about_picked(cases, {.variables = {site_.counted}, .picks = {first}});
    // The proof cannot see that one instance is first, so that it has one value of each parent.
    const auto is_negation = [](const Formula& own) { return own.kind == Formula::Kind::negation; };
    const auto is_all_false = [&](const RowCase& own) {
      return std::ranges::all_of(own.condition, is_negation);
    };
    const bool all_boolean = std::ranges::any_of(cases, is_all_false);
    return directly(all_boolean ? picked : as_decision_list(picked), std::move(encoding));
  }

  /// Each atom about an instance becomes one about the instance that is picked. The rows of a
  /// table over true and false then exclude each other whatever is picked.
  [[nodiscard]] RowCases about_picked(RowCases cases, const Selector& selector) const {
    for (RowCase& own : cases) {
      for (Formula& literal : own.condition) {
        Formula& atom = literal.kind == Formula::Kind::negation ? literal.operands[0] : literal;
        if (instances_.occur_in(atom)) {
          atom = selector.picked(atom);
        }
      }
    }
    return cases;
  }

  /// Where each row is 0 or 1, the rule aggregates the formula of those with 1.
  [[nodiscard]] Design by_formula(const RowCases& cases, CombiningRule rule, const Wishes& wishes,
                                  Budget& budget) const {
    std::vector<Conjuncts> rows;
    for (const RowCase& own : cases) {
      if (is_exactly(own.chances[1], 1)) {
        rows.push_back(own.condition);
      }
    }
    Site site = site_;
    site.parent = conjunction_of(one_of(rows));
    return design(aggregator_for(rule), site, wishes, budget);
  }

  /// Each instance gets a hidden copy of the child, and the rule aggregates those.
  [[nodiscard]] Design by_copies(const RowCases& cases, CombiningRule rule, const Wishes& wishes,
                                 Budget& budget) const {
    Encoding copies;
    Site site = site_;
    site.parent = declare_hidden(copies, site_, "Copy", instances_.variables());
    RowCases guarded = where(conjuncts_in(site_.guard.value_or(Formula())), cases);
    if (site_.guard) {
      guarded.push_back({{opposite(*site_.guard)}, {1, 0}});
    }
    Passage passage = passage_for({negated(site.parent), site.parent}, guarded);
    passage.comments = {fmt::format("{} is the value that one instance gives {}.",
                                    site.parent.predicate, node_.predicate)};
    Design result = design(aggregator_for(rule), site, wishes, budget);
    result.encoding.hidden.insert(result.encoding.hidden.begin(), copies.hidden[0]);
    result.encoding.passages.insert(result.encoding.passages.begin(), std::move(passage));
    return result;
  }

  const SpecNode& node_;
  const Site& site_;
  Instances instances_;
  const Weights& weights_;
};

/// Cuts the cell in the middle of the tiles that meet it.
Expression expression_within(const Cell& cell, std::vector<Tile> tiles, bool by_size) {
  std::erase_if(tiles, [&](const Tile& tile) {
    const auto apart = [&](std::size_t axis) {
      return tile.cell[axis].low > cell[axis].high || tile.cell[axis].high < cell[axis].low;
    };
    return apart(0) || apart(1);
  });
  if (tiles.size() <= 1) {
    return to_expression(tiles.empty() ? Real() : tiles[0].probability);
  }
  std::array<std::set<std::uint64_t>, 2> starts;
  for (const Tile& tile : tiles) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (tile.cell[axis].low > cell[axis].low) {
        starts[axis].insert(tile.cell[axis].low);
      }
    }
  }
  const std::size_t axis = starts[0].size() > starts[1].size() ? 0 : 1;
  const std::uint64_t cut = *std::next(starts[axis].begin(), std::ssize(starts[axis]) / 2);
  Cell below = cell;
  Cell above = cell;
  below[axis].high = cut - 1;
  above[axis].low = cut;
  const Expression count{.kind = Expression::Kind::parameter,
                         .parameter = by_size ? "n" : fmt::format("n{}", axis)};
  const Expression test{.kind = Expression::Kind::infix,
                        .parameter = "<",
                        .operands = {count, to_expression(real_of(cut))}};
  return {.kind = Expression::Kind::call,
          .parameter = "if",
          .operands = {test, expression_within(below, tiles, by_size),
                       expression_within(above, tiles, by_size)}};
}

}  // namespace

Site site_of(const SpecNode& node, const Weights& weights) {
  const auto* table = std::get_if<NodeTable>(&node.law);
  Site site{.child = atom_formula(node.predicate, node.index),
            .counted = Argument(),
            .parent = table != nullptr ? table->rows.at(0).condition
                                       : std::get<NodeAggregator>(node.law).formula,
            .guard = node.guard};
  if (node.guard) {
    site.fallback = weights.value(node.fallback.back());
  }
  if (!node.counted.empty()) {
    site.counted = node.counted[0];
    site.also_counted.assign(node.counted.begin() + 1, node.counted.end());
  }
  return site;
}

Design design(const SpecNode& node, const Site& site, const Weights& weights, const Wishes& wishes,
              Budget& budget) {
  const TableDesigner tables(node, site, weights);
  if (const auto* table = std::get_if<NodeTable>(&node.law)) {
    return tables.combined(cases_in(*table, weights), table->rule, wishes, budget);
  }
  const Tree aggregator = aggregator_of(node, weights);
  return node.counted.empty() ? tables.directly(cases_in(aggregator, site.parent, budget))
                              : design(aggregator, site, wishes, budget);
}

Expression expression_of(const Table& table) {
  return expression_within({}, table.tiles, table.by_size);
}

}  // namespace aggcheck::aggregators
