#include "engine/counting/bayes_nets/parent_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/counting/bayes_nets/ground_query.hpp"
#include "engine/counting/bayes_nets/grounding.hpp"

namespace aggcheck {
namespace {

/// The ground parents and guards of an atom, in the order of its instances.
std::vector<NodeAtom> ground_inputs(const Net& net, const Vocabulary& vocabulary,
                                    const NodeAtom& atom, Budget& budget) {
  const NetNode& node = net.nodes[atom.node];
  const auto members = [&](const Instance& /*earlier*/, DomainId domain) {
    return named_members(vocabulary, domain);
  };
  std::vector<NodeAtom> inputs;
  std::set<NodeAtom> seen;
  for (const Instance& instance : instances_of(node, atom, members, budget)) {
    for (const NodeAtom& input : node.inputs()) {
      if (seen.insert(instantiated(input, instance)).second) {
        inputs.push_back(instantiated(input, instance));
      }
    }
  }
  return inputs;
}

std::vector<std::string> instance_texts(const Net& net, const Vocabulary& vocabulary,
                                        const NodeAtom& atom,
                                        const std::function<Value(const NodeAtom&)>& value_of,
                                        Budget& budget) {
  const NetNode& node = net.nodes[atom.node];
  const auto members = [&](const Instance& /*earlier*/, DomainId domain) {
    return named_members(vocabulary, domain);
  };
  const auto name_of = [&](Term term) {
    if (term.kind == Term::Kind::variable && term.index >= node.arity) {
      return node.variable_names[term.index];
    }
    const Term member = term.kind == Term::Kind::variable ? atom.arguments[term.index] : term;
    return vocabulary.populations[member.domain].named[member.index];
  };
  std::vector<std::string> texts;
  for (const Instance& instance : instances_of(node, atom, members, budget)) {
    if (node.guard && !node.guard->admits(value_of(instantiated(node.guard->atom, instance)))) {
      continue;
    }
    std::vector<std::string> literals;
    for (const NodeAtom& input : node.inputs()) {
      literals.push_back(literal_text(vocabulary, net.nodes[input.node], input,
                                      value_of(instantiated(input, instance)), name_of));
    }
    texts.push_back(fmt::format("{}", fmt::join(literals, " ^ ")));
  }
  return texts;
}

}  // namespace

std::vector<ParentRow> parent_rows(const Net& net, const Query& query, const Sizes& sizes,
                                   std::uint64_t most_rows, Budget& budget) {
  const GroundQuery asked(net, query);
  KnownSizes closed;
  for (const DomainId domain : aggregated_populations(net, query)) {
    if (sizes[domain] > most_rows) {
      return {};
    }
    closed.emplace(domain, sizes[domain]);
  }
  const Vocabulary vocabulary = with_closed(asked.vocabulary, closed);
  const std::vector<NodeAtom> inputs = ground_inputs(net, vocabulary, asked.atom, budget);
  Integer choices = 1;
  for (const NodeAtom& input : inputs) {
    if (net.is_formula(input.node)) {
      return {};
    }
    choices = choices * Integer(net.nodes[input.node].values);
  }
  if (inputs.empty() || choices > Integer(most_rows)) {
    return {};
  }
  GroundNet graph = ground(net, vocabulary, {}, asked.atom, budget);
  const VariableId child = graph.atoms.at(asked.atom);
  std::set<VariableId> kept{child};
  for (const NodeAtom& input : inputs) {
    kept.insert(graph.atoms.at(input));
  }
  const Table joint = sum_product(std::move(graph.tables), kept, budget);
  std::map<std::vector<Value>, Distribution, std::greater<>> by_parents;
  for (const auto& [key, number] : joint.entries) {
    std::vector<Value> values;
    values.reserve(inputs.size());
    for (const NodeAtom& input : inputs) {
      values.push_back(joint.value_of(graph.atoms.at(input), key));
    }
    Distribution& shares =
        by_parents.try_emplace(values, net.nodes[query.predicate].values).first->second;
    shares[joint.value_of(child, key)] = number;
  }
  const auto name_of = [&](Term term) {
    return vocabulary.populations[term.domain].named[term.index];
  };
  std::vector<ParentRow> rows;
  for (const auto& [values, shares] : by_parents) {
    ParentRow row{.probability = sum(shares)};
    if (is_zero(row.probability) == Answer::no) {
      row.conditional = simplify(shares[asked.value] / row.probability);
      for (const NodeAtom& input : inputs) {
        row.literals.push_back(literal_text(vocabulary, net.nodes[input.node], input,
                                            values[row.literals.size()], name_of));
      }
      const auto value_of = [&, &chosen = values](const NodeAtom& input) {
        return chosen[static_cast<std::size_t>(std::ranges::find(inputs, input) - inputs.begin())];
      };
      row.instances = instance_texts(net, vocabulary, asked.atom, value_of, budget);
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

}  // namespace aggcheck
