#include "engine/aggregators/compilation/compilation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/classification/support.hpp"
#include "engine/aggregators/compilation/node_design.hpp"
#include "engine/aggregators/synthesis/census.hpp"
#include "engine/aggregators/synthesis/order_builder.hpp"
#include "formulas/aggregators/nodes.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

Goal goal_of(const Draft& draft) {
  Goal goal{.wanted = Specified()};
  goal.tolerance = draft.tolerance();
  goal.by_construction = draft.by_construction();
  for (const DraftNode& own : draft.nodes) {
    goal.children.push_back(own.node.predicate);
  }
  return goal;
}

Verification through_gate(const std::string& text, const Goal& goal, Budget budget) {
  return verify({.name = "the encoding", .text = text}, goal, budget);
}

/// The gate holds the formulas to the `#spec` lines. This holds those to what was asked.
bool is_within_tolerance(const Draft& draft, const Specification& stated, const Weights& weights,
                         const Budget& budget) {
  return std::ranges::all_of(draft.nodes, [&](const DraftNode& own) {
    if (!own.restated) {
      return true;
    }
    const SpecNode& table = *std::ranges::find(stated, own.node.predicate, &SpecNode::predicate);
    const Tree error = misfit(aggregator_of(table, weights), aggregator_of(own.node, weights),
                              own.design.tolerance);
    Budget steps = budget;
    return is_zero_on(error, domain_of(error), steps) == Answer::yes;
  });
}

/// An aggregator such as `n1 >= sqrt(2)` is a table of constants, but `check` cannot see that it
/// is. False unless the node has such a table and does not state it yet.
bool restate(Draft& draft, const std::string& child) {
  const auto is_child = [&](const DraftNode& own) { return own.node.predicate == child; };
  const auto node = std::ranges::find_if(draft.nodes, is_child);
  if (node == draft.nodes.end() || node->restated ||
      !std::holds_alternative<NodeAggregator>(node->node.law)) {
    return false;
  }
  node->restated = !node->design.table.tiles.empty() && !node->design.table.d;
  return node->restated;
}

/// A probability such as `2*a` may reach 0 or 1 within the range, where its log is undefined.
bool may_lack_a_weight(const Written& written, const Foundation& foundation) {
  if (foundation.model.parameters.empty()) {
    return false;
  }
  const PosedQuestion posed = pose({.source = written.source}, written.models);
  return std::ranges::any_of(posed.weights.notes(), [&](const Diagnostic& note) {
    return note.span.offset >= foundation.text.size();
  });
}

std::vector<std::string> notes_on(const Draft& draft, const Foundation& foundation,
                                  const Written& written) {
  std::vector<std::string> notes;
  if (may_lack_a_weight(written, foundation)) {
    notes.emplace_back(
        "The model is for the values of the parameters at which every weight is defined. A "
        "probability of 0 or 1 takes other formulas, which --set gives");
  }
  for (const Statement& bound : draft.bounds) {
    notes.push_back("--at-most changes the base: it allows only the worlds with " +
                    to_string(bound.formula));
  }
  for (const DraftNode& own : draft.nodes) {
    const std::string child = child_of(own.node);
    if (own.design.tolerance != Real()) {
      notes.push_back(fmt::format(
          "P({}) is as specified only within {}; its #spec line states the table that is encoded",
          child, to_string(own.design.tolerance)));
    }
    if (own.design.encoding.by_construction) {
      notes.push_back(
          fmt::format("{} has a hidden order. {}", child, price_of(own.design.encoding)));
    }
  }
  if (written.compared_up_to) {
    notes.push_back(fmt::format(
        "That the children are as specified rests on the theorem of the construction and on exact "
        "sums for up to {}, so 'check' leaves it undecided",
        counted(*written.compared_up_to, "individual")));
  }
  return notes;
}

/// Only the gate knows what can be said, and comments cannot change what it proved.
void open_with(Passage opening, const std::vector<std::string>& notes, Written& written) {
  written.source.text.insert(0, text_of({with_notes(std::move(opening), notes)}));
}

Foundation one_node(const Expression& aggregator) {
  const Argument person{.name = "x", .domain = "person"};
  const Formula child = atom_formula("B");
  const Model declarations{.predicates = {{.name = "A", .slots = {{.domain = person.domain}}},
                                          {.name = child.predicate}}};
  Foundation foundation{.model = declarations, .undeclared = declarations};
  foundation.model.specification = {
      {.predicate = child.predicate,
       .values = {negated(child), child},
       .counted = {person},
       .law = NodeAggregator{aggregator, atom_formula("A", {person})}}};
  return foundation;
}

}  // namespace

Compilation compile(const Foundation& foundation, const Wishes& wishes, const Budget& budget) {
  Compilation result{.draft = draft_of(foundation, wishes, budget)};
  Draft& draft = result.draft;
  if (!draft.complete()) {
    return result;
  }
  Verification verified;
  do {
    verified = through_gate(text_of(draft, foundation, SpecLines::stated), goal_of(draft), budget);
  } while (restate(draft, verified.unmatched));
  if (!verified.written) {
    result.reason = std::move(verified.reason);
    return result;
  }
  Written& written = *verified.written;
  if (!is_within_tolerance(draft, written.models[0].specification, foundation.weights, budget)) {
    result.reason = "the table that was built could not be proved to stand for its aggregator";
    return result;
  }
  result.notes = notes_on(draft, foundation, written);
  for (const DraftNode& own : draft.nodes) {
    if (!own.design.encoding.hidden.empty()) {
      written.remarks.push_back(cost_of(own));
    }
  }
  const char* proved = written.compared_up_to
                           ? "Proved for all sizes: the children have no side effect."
                           : "Proved for all sizes: the children have no side effect, and are what "
                             "the #spec lines say.";
  open_with({{proved}}, result.notes, written);
  result.written = std::move(verified.written);
  return result;
}

Synthesis synthesize(const Expression& aggregator, const std::string& title, const Wishes& wishes,
                     const Budget& budget) {
  const Foundation foundation = one_node(aggregator);
  const SpecNode& node = foundation.model.specification[0];
  const Draft draft = draft_of(foundation, wishes, budget);
  Synthesis result{.design = draft.nodes[0].design};
  if (!draft.complete()) {
    return result;
  }
  // `check` accepts every synthesized file, so it has a #spec line only if that can be proved.
  Goal goal = goal_of(draft);
  Verification verified;
  if (goal.tolerance == Real() && !goal.by_construction) {
    verified = through_gate(text_of(draft, foundation, SpecLines::stated), goal, budget);
  }
  if (!verified.written) {
    goal.wanted = aggregator_of(node, foundation.weights);
    goal.parent = "A";
    verified = through_gate(text_of(draft, foundation, SpecLines::left_out), goal, budget);
  }
  if (!verified.written) {
    result.design.found = Answer::undecided;
    result.design.reason = std::move(verified.reason);
    return result;
  }
  const Encoding& encoding = result.design.encoding;
  Passage opening = heading(title, site_of(node, foundation.weights), encoding, goal.tolerance);
  if (const std::optional<std::uint64_t> least = verified.written->saturation) {
    opening.comments.back() += fmt::format(" The encoding is {}-saturated.", *least);
  }
  result.notes = notes_on_order(encoding);
  open_with(std::move(opening), result.notes, *verified.written);
  result.written = std::move(verified.written);
  return result;
}

}  // namespace aggcheck::aggregators
