#include "engine/pipeline/conversion/exporter.hpp"

#include <array>
#include <cctype>

#include "formulas/reading/draft.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

}  // namespace

Exporter::Exporter(const FormulaGraph& graph, const Vocabulary& vocabulary, Budget& room,
                   std::set<std::string> reserved)
    : graph_(graph), vocabulary_(vocabulary), room_(room), taken_(std::move(reserved)) {
  taken_.insert("v");
}

// x, y and z serve a lone population. Among several, a variable takes its population's initial.
std::string Exporter::new_name(DomainId domain) {
  const auto initial = static_cast<unsigned char>(vocabulary_.populations[domain].name[0]);
  const bool by_initial = vocabulary_.populations.size() > 1 && std::isalpha(initial) != 0;
  const std::string stem(1, by_initial ? static_cast<char>(std::tolower(initial)) : 'x');
  const std::array<std::string, 3> first{stem, by_initial ? stem + "2" : "y",
                                         by_initial ? stem + "3" : "z"};
  for (std::size_t tried = 0;; ++tried) {
    std::string name = tried < first.size() ? first[tried] : stem + std::to_string(tried + 1);
    if (taken_.insert(name).second) {
      return name;
    }
  }
}

Argument Exporter::argument(Term term) {
  const Population& population = vocabulary_.populations[term.domain];
  if (term.kind == Term::Kind::constant) {
    return {.name = population.named[term.index], .domain = population.name, .constant = true};
  }
  const auto [entry, is_new] = names_.try_emplace(term);
  if (is_new) {
    entry->second = new_name(term.domain);
  }
  return {.name = entry->second, .domain = population.name};
}

Formula Exporter::literal(const Gate& gate, bool is_negated) {
  Formula result{.kind = Kind::equality};
  if (gate.kind == Gate::Kind::atom) {
    result = {.kind = Kind::atom, .predicate = vocabulary_.relations[gate.predicate].name};
  }
  for (const Term term : gate.terms) {
    result.arguments.push_back(argument(term));
  }
  return is_negated ? negated(std::move(result)) : result;
}

Formula Exporter::quantifier(const Gate& gate, bool is_negated) {
  const Argument variable = argument(gate.terms[0]);
  const Node body = gate.operands[0];
  Formula result;
  if (gate.bound == 1) {
    result = quantified(is_negated ? Kind::forall : Kind::exists, variable,
                        formula(body.negated_if(is_negated)));
  } else if (is_negated) {
    result = quantified(Kind::at_most, variable, formula(body), gate.bound - 1);
  } else {
    result = quantified(Kind::at_least, variable, formula(body), gate.bound);
  }
  result.other = gate.terms[0].kind == Term::Kind::individual;
  return result;
}

// A definition reads best with its atom first, and not negated.
Formula Exporter::equivalence(const Gate& gate, bool is_negated) {
  const bool atom_is_last = !graph_.gate(gate.operands[0]).operands.empty() &&
                            graph_.gate(gate.operands[1]).operands.empty();
  const std::size_t first = atom_is_last ? 1 : 0;
  Formula left = formula(gate.operands[first]);
  return joined(Kind::equivalence, std::move(left),
                formula(gate.operands[1 - first].negated_if(is_negated)));
}

Formula Exporter::formula(Node node) {
  const Gate& gate = graph_.gate(node);
  room_.spend(1 + gate.terms.size());
  switch (gate.kind) {
    case Gate::Kind::truth:
      return {.kind = node.negated() ? Kind::falsity : Kind::truth};
    case Gate::Kind::atom:
    case Gate::Kind::equality:
      return literal(gate, node.negated());
    case Gate::Kind::at_least:
      return quantifier(gate, node.negated());
    case Gate::Kind::equivalence:
      return equivalence(gate, node.negated());
    case Gate::Kind::conjunction:
      break;
  }
  std::vector<Formula> operands;
  operands.reserve(gate.operands.size());
  for (const Node operand : gate.operands) {
    operands.push_back(formula(operand.negated_if(node.negated())));
  }
  return joined(node.negated() ? Kind::disjunction : Kind::conjunction, std::move(operands));
}

Node atom_of(const Feature& feature, Term subject, FormulaGraph& graph) {
  std::vector<Term> arguments = feature.arguments;
  for (Term& term : arguments) {
    term = term.kind == Term::Kind::variable ? subject : term;
  }
  return graph.atom(feature.predicate, std::move(arguments));
}

Node over_predicates(const UnaryForm& form, FormulaGraph& graph, Node node) {
  return graph.copy(graph, node, [&](const Gate& atom) {
    if (atom.terms.empty()) {
      return atom_of(form.propositions[atom.predicate], {}, graph);
    }
    const UnaryFormula& unary = form.unary_formulas[atom.predicate];
    return graph.copy(form.definitions, unary.definition, [&](const Gate& property) {
      return atom_of(form.properties[unary.domain][property.predicate], atom.terms[0], graph);
    });
  });
}

}  // namespace aggcheck
