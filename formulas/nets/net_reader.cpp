#include "formulas/nets/net_reader.hpp"

#include "formulas/nets/net_nodes.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/nets/resolution.hpp"
#include "formulas/nets/table_builder.hpp"
#include "formulas/reading/draft.hpp"

namespace aggcheck {
namespace {

void add_frequency(const WrittenFrequency& frequency, const NetNames& names, Net& net) {
  const WrittenLiteral& literal = frequency.node;
  const PredicateId id = names.predicate(literal);
  NetNode& node = net.nodes[id];
  require_variables(literal, names);
  Value value = literal.negated ? 0 : 1;
  if (node.value_place) {
    if (literal.negated || literal.arguments.size() != node.arity + 1) {
      throw InputError({literal.span, "the frequency is of one value of this node",
                        "name it, as in #frequency Grade(s,High) 1/4"});
    }
    const DomainId values = net.vocabulary.relations[id].domains[*node.value_place];
    value = names.constant(values, literal.arguments[*node.value_place].name, literal.span).index;
  }
  const Real probability = probability_of(frequency.probability, net.weights);
  if (!node.frequencies.emplace(value, probability).second) {
    throw InputError({literal.span, "this frequency is given already", "remove one of them"});
  }
  if (!node.value_place) {
    node.frequencies.emplace(1 - value, 1 - probability);
  }
  net.written.push_back(frequency.probability);
}

}  // namespace

Net read_net(const Question& question) {
  const Draft draft = parse_net(question.source);
  NetNames names(draft.net, declarations_of(draft), NetNames::Home::own_file, question.fixed);
  Specification specification = resolve_net(draft.net, names, Inputs::refused);
  Net net{.model = names.model(), .vocabulary = names.vocabulary(), .warnings = names.warnings()};
  Model& model = net.model;
  model.specification = std::move(specification);
  std::vector<const Expression*> frequencies;
  frequencies.reserve(draft.net.frequencies.size());
  for (const WrittenFrequency& frequency : draft.net.frequencies) {
    frequencies.push_back(&frequency.probability);
  }
  keep_to_probabilities(model, frequencies);
  net.weights =
      weights_with(model.parameters, {}, question.settings, model.specification, frequencies);
  model.notes.insert(model.notes.end(), net.weights.notes().begin(), net.weights.notes().end());
  for (const Expression* probability : written_probabilities(model.specification)) {
    net.written.push_back(*probability);
  }
  add_nodes(net, names);
  for (const WrittenFrequency& frequency : draft.net.frequencies) {
    add_frequency(frequency, names, net);
  }
  return net;
}

}  // namespace aggcheck
