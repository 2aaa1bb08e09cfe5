#include "engine/aggregators/compilation/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/aggregators/compilation/bounds.hpp"
#include "engine/aggregators/compilation/named_conditions.hpp"
#include "engine/aggregators/compilation/names.hpp"
#include "engine/aggregators/compilation/node_design.hpp"
#include "engine/aggregators/synthesis/census.hpp"
#include "formulas/aggregators/nodes.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

/// The options that only a specification has, ahead of those that any encoding does.
void add_options(Design& failed, const SpecNode& node, const Site& site, const Bounds& bounds,
                 const Foundation& foundation) {
  if (!node.counted.empty() && bounds.can_be_added(site)) {
    failed.options.insert(
        failed.options.begin(),
        fmt::format(
            "--at-most K gives an exact encoding, and adds to the base that {} holds for at "
            "most K instances",
            to_string(*site.guard)));
  }
  const auto* aggregator = std::get_if<NodeAggregator>(&node.law);
  if (aggregator != nullptr && has_parameters(aggregator->probability, foundation.weights)) {
    failed.options.emplace_back(
        "--set gives the parameters values, which may settle it; so may a range for each, as in "
        "'#param p in (0,1)'");
  }
}

std::string node_text(const DraftNode& own, SpecLines lines) {
  const Design& design = own.design;
  Passage opening;
  SpecNode stated = own.node;
  if (lines == SpecLines::stated && own.restated) {
    const std::string standing = design.tolerance == Real()
                                     ? "This is proved to be the same"
                                     : "This holds only within " + to_string(design.tolerance);
    opening.comments = {fmt::format("{}: {}", standing, net_lines(own.node).front()),
                        "The next line states the table that stands for it."};
    std::get<NodeAggregator>(stated.law).probability = expression_of(design.table);
  }
  const std::string directives =
      lines == SpecLines::stated ? to_string(Model{.specification = {stated}}) : "";
  const Passage cost{{cost_of(own) + "."}};
  std::string text = text_of({opening}) + directives + text_of({cost});
  for (const Passage& passage : design.encoding.passages) {
    text += text_of({passage});
  }
  return text;
}

/// Each child follows its parents and its own hidden predicates. They are summed out from the last.
Model declarations_of(const Draft& draft, const Foundation& foundation) {
  Model model = foundation.undeclared;
  NameSet children;
  for (const DraftNode& own : draft.nodes) {
    model.children.push_back(own.node.predicate);
    children.insert(own.node.predicate);
  }
  std::map<std::string, Predicate> undeclared;
  std::vector<Predicate> inputs;
  for (Predicate& predicate : model.predicates) {
    if (children.contains(predicate.name)) {
      undeclared[predicate.name] = predicate;
    } else {
      inputs.push_back(std::move(predicate));
    }
  }
  model.predicates = std::move(inputs);
  for (const DraftNode& own : draft.nodes) {
    for (const Predicate& predicate : own.design.encoding.hidden) {
      model.hidden.push_back(predicate.name);
      model.predicates.push_back(predicate);
    }
    if (const auto child = undeclared.find(own.node.predicate); child != undeclared.end()) {
      model.predicates.push_back(child->second);
    }
  }
  return model;
}

}  // namespace

std::vector<Predicate> Draft::hidden() const {
  std::vector<Predicate> all;
  for (const DraftNode& own : nodes) {
    std::ranges::copy(own.design.encoding.hidden, std::back_inserter(all));
  }
  return all;
}

bool Draft::by_construction() const {
  // The sum over a hidden predicate is exponential in the kinds of instance that the rows tell
  // apart.
  constexpr std::size_t most_rows = 4;
  return std::ranges::any_of(nodes, [&](const DraftNode& own) {
    const auto* table = std::get_if<NodeTable>(&own.node.law);
    const bool combines_many =
        table != nullptr && !own.node.counted.empty() && table->rows.size() > most_rows;
    return own.design.encoding.by_construction || own.design.bounded || combines_many ||
           own.node.counted.size() > 1;
  });
}

Real Draft::tolerance() const {
  const auto inexact = std::ranges::find_if(
      nodes, [](const DraftNode& own) { return own.design.tolerance != Real(); });
  return inexact == nodes.end() ? Real() : inexact->design.tolerance;
}

Draft draft_of(const Foundation& foundation, const Wishes& wishes, const Budget& budget) {
  const Model& model = foundation.model;
  FreshNames names(model);
  Bounds bounds(model, wishes.at_most, budget);
  Draft draft;
  for (const SpecNode& node : model.specification) {
    Site site = site_of(node, foundation.weights);
    site.hidden_name = names.after(node.predicate);
    site.bound = [&] { return bounds.of(site); };
    Budget own = budget;
    try {
      draft.nodes.push_back({node, design(node, site, foundation.weights, wishes, own)});
    } catch (const BudgetExceeded& limit) {
      throw BudgetExceeded(limit.limit(), fmt::format("for {}, {}", child_of(node), limit.what()));
    }
    Design& found = draft.nodes.back().design;
    if (found.found != Answer::yes) {
      add_options(found, node, site, bounds, foundation);
      break;
    }
    draft.nodes.back().restated = found.tolerance != Real();
    if (wishes.splits_weights) {
      found.encoding.passages = by_cases(std::move(found.encoding.passages), model.predicates);
    }
    if (wishes.splits_weights && wishes.allow_hidden) {
      found.encoding = with_named_conditions(std::move(found.encoding), site, model);
    }
  }
  draft.bounds = bounds.added();
  return draft;
}

std::string text_of(const Draft& draft, const Foundation& foundation, SpecLines lines) {
  std::string text = foundation.text;
  if (!draft.bounds.empty()) {
    text += text.empty() ? "" : "\n";
    text += text_of({{{"--at-most adds this to the base."}, draft.bounds}});
  }
  text += text.empty() ? "" : "\n#addition\n";
  text += to_string(declarations_of(draft, foundation));
  for (const DraftNode& own : draft.nodes) {
    text += '\n';
    text += node_text(own, lines);
  }
  return text;
}

std::string cost_of(const DraftNode& node) {
  const std::vector<Predicate>& hidden = node.design.encoding.hidden;
  return fmt::format("{} takes {} hidden atoms", child_of(node.node),
                     hidden.empty() ? "no" : atoms_of(hidden));
}

std::string child_of(const SpecNode& node) {
  return to_string(atom_formula(node.predicate, node.index));
}

}  // namespace aggcheck::aggregators
