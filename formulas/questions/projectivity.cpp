// Each member of the larger population is the newcomer or an old one. So the groundings of a
// formula fall into one class for each set of its variables that hold the newcomer, and a
// quantifier counts the old members and then the newcomer. Each ground atom with the newcomer is
// the atom of exactly one new predicate, which has the places that the newcomer does not take.
#include "formulas/questions/projectivity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formulas/questions/size_weights.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

class Newcomer {
 public:
  Newcomer(Vocabulary& vocabulary, FormulaGraph& graph, DomainId domain)
      : vocabulary_(vocabulary), graph_(graph), domain_(domain) {}

  /// Adds the groundings in which `holders`, and any of the variables from `next` on, hold it.
  void add_groundings(const Factor& factor, std::size_t next, std::vector<Term> holders,
                      std::vector<Factor>& groundings) {
    if (next == factor.variables.size()) {
      budget_.spend(steps_per_factor);
      Factor grounding = factor;
      grounding.formula = image(factor.formula, holders);
      std::erase_if(grounding.variables, [&](Term term) { return holds(holders, term); });
      groundings.push_back(std::move(grounding));
      return;
    }
    add_groundings(factor, next + 1, holders, groundings);
    if (factor.variables[next].domain == domain_) {
      holders.push_back(factor.variables[next]);
      add_groundings(factor, next + 1, std::move(holders), groundings);
    }
  }

 private:
  static constexpr std::uint64_t steps_per_factor = 200;
  static constexpr std::uint64_t steps_per_gate = 50;

  static bool holds(const std::vector<Term>& holders, Term term) {
    return std::ranges::find(holders, term) != holders.end();
  }

  /// The formula in the larger population, where the variables `holders` hold the newcomer.
  Node image(Node node, std::vector<Term> holders) {
    std::erase_if(holders, [&](Term term) { return !graph_.mentions(node, term); });
    std::pair key(node.gate(), std::move(holders));
    auto entry = images_.find(key);
    if (entry == images_.end()) {
      budget_.spend(steps_per_gate);
      const Node result = gate_image(graph_.gate(node), key.second);
      entry = images_.emplace(std::move(key), result).first;
    }
    return entry->second.negated_if(node.negated());
  }

  /// All the holders are free in the gate.
  Node gate_image(const Gate& gate, const std::vector<Term>& holders) {
    if (gate.kind == Gate::Kind::atom && !holders.empty()) {
      return atom_image(gate, holders);
    }
    if (gate.kind == Gate::Kind::equality && !holders.empty()) {
      return Node::truth(holds(holders, gate.terms[0]) && holds(holders, gate.terms[1]));
    }
    if (gate.kind != Gate::Kind::at_least || gate.terms[0].domain != domain_) {
      return graph_.rebuild(gate, [&](Node operand) { return image(operand, holders); });
    }
    const Term variable = gate.terms[0];
    std::vector<Term> with_bound = holders;
    with_bound.push_back(variable);
    const Node of_newcomer = image(gate.operands[0], std::move(with_bound));
    const Node of_old = image(gate.operands[0], holders);
    const auto old_at_least = [&](std::uint64_t bound) {
      // There is always an old member.
      const bool is_idle = bound == 1 && !graph_.mentions(of_old, variable);
      return is_idle ? of_old : graph_.at_least(bound, variable, of_old);
    };
    return graph_.at_least_among(gate.bound, {of_newcomer}, old_at_least, budget_);
  }

  Node atom_image(const Gate& atom, const std::vector<Term>& holders) {
    std::vector<std::string_view> places;
    std::vector<Term> others;
    Relation relation{.role = Role::summed};
    for (const Term term : atom.terms) {
      const bool is_taken = holds(holders, term);
      places.emplace_back(is_taken ? "newcomer" : "_");
      if (!is_taken) {
        others.push_back(term);
        relation.domains.push_back(term.domain);
      }
    }
    std::vector<Relation>& relations = vocabulary_.relations;
    relation.name = fmt::format("{}({})", relations[atom.predicate].name, fmt::join(places, ","));
    const auto [entry, is_new] = predicates_.try_emplace(
        {atom.predicate, std::move(places)}, static_cast<PredicateId>(relations.size()));
    if (is_new) {
      relations.push_back(std::move(relation));
    }
    return graph_.atom(entry->second, std::move(others));
  }

  Vocabulary& vocabulary_;
  FormulaGraph& graph_;
  DomainId domain_;
  Budget budget_;
  std::map<std::pair<std::uint32_t, std::vector<Term>>, Node> images_;
  std::map<std::pair<PredicateId, std::vector<std::string_view>>, PredicateId> predicates_;
};

std::vector<std::string> open_population_names(const Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const Population& population : vocabulary.populations) {
    if (population.extent == Population::Extent::open) {
      names.push_back(population.name);
    }
  }
  return names;
}

Model with_size_plus_one(Model model, const std::string& domain) {
  const Expression larger{.kind = Expression::Kind::sum,
                          .operands = {size_expression(domain), Expression{.number = 1}}};
  for (Statement& statement : model.statements) {
    if (statement.weight) {
      statement.weight = with_values(*statement.weight, {{size_name(domain), larger}});
    }
  }
  return model;
}

}  // namespace

// The copies are the same whichever population is asked about, so that all the cases of a question
// have the same small sizes and the same symbols.
std::vector<Model> larger_models(const Question& question, std::vector<Model> models) {
  const Span file{.source = std::make_shared<const Source>(question.source)};
  if (models.size() != 1) {
    throw InputError({.span = file, .message = "projectivity is a question about one model"});
  }
  if (models[0].statements.empty() && !models[0].specification.empty()) {
    throw InputError({.span = file,
                      .message = "this is a net or a specification, and has no weighted formulas",
                      .hint = "'aggcheck compile' makes a model of it"});
  }
  if (question.population.empty() && !has_size_weights(models)) {
    return models;
  }
  Question alone = question;
  alone.kind = Question::Kind::model;
  alone.population.clear();
  const std::vector<std::string> open =
      open_population_names(pose(std::move(alone), models).problem.vocabulary);
  const auto is_open = [&](const std::string& name) { return std::ranges::count(open, name) > 0; };
  if (!question.population.empty() && !is_open(question.population)) {
    throw InputError(
        {.span = file,
         .message = fmt::format("'{}' is no population that can grow", question.population),
         .hint = open.empty() ? "this model has none"
                              : fmt::format("those that can are {}", fmt::join(open, ", "))});
  }
  if (has_size_weights(models)) {
    Model copy = models[0];
    copy.notes.clear();
    for (const Domain& domain : copy.domains) {
      models.push_back(is_open(domain.name) ? with_size_plus_one(copy, domain.name) : copy);
    }
  }
  return models;
}

const Model& larger_model(const PosedQuestion& posed) {
  const std::vector<Domain>& domains = posed.models[0].domains;
  const auto grown = std::ranges::find(domains, posed.question.population, &Domain::name);
  if (posed.models.size() == 1 || grown == domains.end()) {
    return posed.models[0];
  }
  return posed.models.at(1 + static_cast<std::size_t>(grown - domains.begin()));
}

std::vector<Factor> with_newcomer(Importer& importer, const std::vector<Factor>& factors,
                                  const std::string& population) {
  Vocabulary& vocabulary = importer.vocabulary();
  const auto grown = std::ranges::find(vocabulary.populations, population, &Population::name);
  // No formula speaks of a population that only the weights have.
  if (grown == vocabulary.populations.end()) {
    return factors;
  }
  Newcomer newcomer(vocabulary, *importer.graph(),
                    static_cast<DomainId>(grown - vocabulary.populations.begin()));
  std::vector<Factor> groundings;
  for (const Factor& factor : factors) {
    newcomer.add_groundings(factor, 0, {}, groundings);
  }
  return groundings;
}

std::vector<PosedQuestion> growth_cases(const PosedQuestion& posed) {
  std::vector<PosedQuestion> cases;
  if (posed.question.kind != Question::Kind::projectivity || !posed.question.population.empty()) {
    return cases;
  }
  for (const std::string& name : open_population_names(posed.problem.vocabulary)) {
    PosedQuestion& grown = cases.emplace_back(posed);
    grown.question.population = name;
    grown.problem = with_sizes(grown, {}).problem;
  }
  return cases;
}

}  // namespace aggcheck
