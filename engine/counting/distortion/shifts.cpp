#include "engine/counting/distortion/shifts.hpp"

#include <algorithm>

#include "engine/counting/distortion/gauge.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "formulas/questions/functional.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck::distortion {
namespace {

constexpr std::size_t most_shifts = 4;

std::vector<Term> first_arguments(Vocabulary& vocabulary, PredicateId predicate,
                                  const Sizes& sizes) {
  std::vector<Term> arguments;
  for (const DomainId domain : vocabulary.relations[predicate].domains) {
    const bool has_room = vocabulary.populations[domain].named.size() < sizes[domain];
    arguments.push_back(has_room ? name_new_member(vocabulary, domain)
                                 : Term{Term::Kind::constant, domain, 0});
  }
  return arguments;
}

/// The problem with the formulas of the base that its claim does without: the soft ones, and the
/// constraints of functional predicates that nothing mentions. They all count as given.
Problem with_whole_base(const PosedQuestion& posed) {
  Importer importer;
  for (const Population& population : posed.problem.vocabulary.populations) {
    const DomainId domain = importer.domain(population.name);
    for (const std::string& member : population.named) {
      static_cast<void>(importer.constant(domain, member));
    }
  }
  for (const Model& model : posed.models) {
    importer.declare(model);
  }
  importer.vocabulary() = posed.problem.vocabulary;
  std::vector<Factor> factors = posed.problem.factors;
  for (Factor& factor : factors) {
    factor.formula = importer.graph()->copy(*posed.problem.graph, factor.formula);
  }
  const auto give = [&](Factor factor) {
    factor.use = Factor::Use::given;
    factors.push_back(std::move(factor));
  };
  const AddedPredicates added(posed.children, posed.hidden);
  for (std::size_t side = 0; side < posed.models.size(); ++side) {
    const Model& model = posed.models[side];
    for (std::size_t line = 0; line < model.statements.size(); ++line) {
      const Statement& statement = model.statements[line];
      if (statement.weight && (side > 0 || is_in_base(posed, added, line))) {
        give(importer.import(statement, model.distinct));
        factors.back().weight = posed.weights.value(*statement.weight);
      }
    }
    for (const Predicate& predicate : model.predicates) {
      const bool is_of_base = side + 1 == posed.models.size() && !added.contains(predicate.name);
      if (auto constraint =
              is_of_base ? functional_constraint(importer, predicate) : std::nullopt) {
        give(std::move(*constraint));
      }
    }
  }
  return {.vocabulary = importer.vocabulary(), .graph = importer.graph(), .factors = factors};
}

}  // namespace

std::optional<Ball> first_marginal(const Problem& model, PredicateId predicate, const Sizes& sizes,
                                   Counter& counter, Budget& budget) {
  const std::optional<ExactOrBall> total = counter.count({model, sizes}, budget);
  if (!total) {
    return std::nullopt;
  }
  const auto graph = std::make_shared<FormulaGraph>(*model.graph);
  Problem narrowed{.vocabulary = model.vocabulary, .graph = graph, .factors = model.factors};
  const Node atom = graph->atom(predicate, first_arguments(narrowed.vocabulary, predicate, sizes));
  narrowed.factors.push_back({.formula = atom});
  const std::optional<ExactOrBall> part = counter.count({std::move(narrowed), sizes}, budget);
  return part ? part->ball.value() / total->ball.value() : Ball();
}

void add_shifts(const PosedQuestion& posed, const Sizes& sizes, const Valuation& parameters,
                std::vector<Shift>& shifts, Budget& budget) {
  KnownSizes known;
  for (const DomainId domain : sized_populations(posed)) {
    known.emplace(domain, sizes[domain]);
  }
  const Problem after = with_parameters(
      with_whole_base(known.empty() ? posed : with_sizes(posed, known)), parameters);
  Problem before = after;
  std::erase_if(before.factors,
                [](const Factor& factor) { return factor.use != Factor::Use::given; });
  std::vector<PredicateId> predicates;
  for (PredicateId id = 0; id < after.vocabulary.relations.size(); ++id) {
    if (after.vocabulary.relations[id].role != Role::summed) {
      predicates.push_back(id);
    }
  }
  const std::set<PredicateId> parents =
      predicates_of(after, factors_with(after, Factor::Use::weighed));
  std::stable_partition(predicates.begin(), predicates.end(),
                        [&](PredicateId id) { return parents.contains(id); });
  predicates.resize(std::min(predicates.size(), most_shifts));
  Counter counter;
  for (const PredicateId predicate : predicates) {
    const std::optional<Ball> without = first_marginal(before, predicate, sizes, counter, budget);
    if (!without) {
      return;
    }
    Vocabulary names = after.vocabulary;
    const std::vector<Term> arguments = first_arguments(names, predicate, sizes);
    shifts.push_back({atom_text(names, predicate, arguments, ""), *without,
                      first_marginal(after, predicate, sizes, counter, budget)});
  }
}

}  // namespace aggcheck::distortion
