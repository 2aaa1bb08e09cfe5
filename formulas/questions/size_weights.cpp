#include "formulas/questions/size_weights.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/invariant.hpp"
#include "formulas/questions/size_ranges.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

bool depends_on_size(const Statement& statement) {
  return statement.weight && !sized_domains(*statement.weight).empty();
}

std::vector<const Expression*> size_weights_in(const std::vector<Model>& models) {
  std::vector<const Expression*> weights;
  for (const Model& model : models) {
    for (const Statement& statement : model.statements) {
      if (depends_on_size(statement)) {
        weights.push_back(&*statement.weight);
      }
    }
  }
  return weights;
}

std::map<std::string, Span> sized_domains_in(const std::vector<Model>& models) {
  std::map<std::string, Span> domains;
  for (const Expression* weight : size_weights_in(models)) {
    domains.merge(sized_domains(*weight));
  }
  return domains;
}

/// A domain that only a weight speaks of is a population too.
Population& population_named(Vocabulary& vocabulary, const std::string& name) {
  std::vector<Population>& populations = vocabulary.populations;
  const auto found = std::ranges::find(populations, name, &Population::name);
  return found != populations.end() ? *found : populations.emplace_back(Population{.name = name});
}

void require_domain(const std::vector<Model>& models, const std::string& name, const Span& span) {
  NameSet known;
  for (const Model& model : models) {
    for (const Domain& domain : model.domains) {
      known.insert(domain.name);
    }
  }
  if (!known.contains(name)) {
    throw InputError({span, fmt::format("there is no domain '{}' to take the size of", name),
                      known.empty() || known == NameSet{implicit_domain}
                          ? fmt::format("declare a predicate over it, as in A({})", name)
                          : fmt::format("the domains are {}", fmt::join(known, ", "))});
  }
}

/// What the names in these weights stand for.
numbers::Bindings bindings_in(const std::vector<Model>& models, const Weights& weights) {
  numbers::Bindings bindings;
  for (const Model& model : models) {
    for (const Parameter& parameter : model.parameters) {
      bindings[parameter.name] =
          weights.value({.kind = Expression::Kind::parameter, .parameter = parameter.name});
    }
  }
  for (const auto& [domain, span] : sized_domains_in(models)) {
    bindings[size_name(domain)] = weights.value(size_expression(domain));
  }
  return bindings;
}

std::vector<Model> with_numbers_for(std::vector<Model> models, const DomainSizes& sizes,
                                    const Weights& weights) {
  const numbers::Bindings bindings = with_numbers(bindings_in(models, weights), sizes);
  std::map<std::string, Expression> values;
  for (const auto& [domain, size] : sizes) {
    values.emplace(size_name(domain), Expression{.number = Integer(size)});
  }
  for (Model& model : models) {
    for (Statement& statement : model.statements) {
      if (!depends_on_size(statement)) {
        continue;
      }
      if (forbids(*statement.weight, bindings)) {
        statement = {.formula = negated(statement.formula), .span = statement.span};
      } else {
        statement.weight = with_values(*statement.weight, values);
      }
    }
  }
  return models;
}

std::vector<Model> without_size_weights(std::vector<Model> models) {
  for (Model& model : models) {
    for (Statement& statement : model.statements) {
      if (depends_on_size(statement)) {
        statement.weight = Expression();
      }
    }
  }
  return models;
}

/// The size of a fixed domain has a range of one point.
std::vector<Model> declaring(std::vector<Model> models, const DomainSizes& least,
                             const DomainSizes& fixed) {
  std::vector<Parameter>& parameters = models[0].parameters;
  for (const auto& [domain, size] : least) {
    parameters.push_back(size_parameter(domain, size));
  }
  for (const auto& [domain, size] : fixed) {
    parameters.push_back(size_parameter(domain, size));
    parameters.back().upper = parameters.back().lower;
  }
  return models;
}

const Expression* find_name(const Expression& weight, const NameSet& names) {
  if (weight.kind == Expression::Kind::parameter && names.contains(weight.parameter)) {
    return &weight;
  }
  for (const Expression& operand : weight.operands) {
    if (const Expression* found = find_name(operand, names)) {
      return found;
    }
  }
  return nullptr;
}

/// The domain that a formula most likely means.
std::string likely_domain(const Formula& formula, const Model& model) {
  const std::vector<Argument> variables = free_variables(formula);
  if (!variables.empty()) {
    return variables[0].domain;
  }
  return model.domains.empty() ? "person" : model.domains[0].name;
}

}  // namespace

bool has_size_weights(const std::vector<Model>& models) {
  return !size_weights_in(models).empty();
}

std::vector<DomainId> sized_populations(const PosedQuestion& posed) {
  const std::map<std::string, Span> sized = sized_domains_in(posed.models);
  const std::vector<Population>& populations = posed.problem.vocabulary.populations;
  std::vector<DomainId> domains;
  for (DomainId domain = 0; domain < populations.size(); ++domain) {
    if (populations[domain].extent == Population::Extent::open &&
        sized.contains(populations[domain].name)) {
      domains.push_back(domain);
    }
  }
  return domains;
}

// The least sizes come from the formulas, so the question is first posed without these weights.
PosedQuestion pose_with_size_weights(Question question, std::vector<Model> models) {
  for (const auto& [name, value] : question.settings) {
    if (sized_domain(name)) {
      throw InputError({.message = fmt::format("--set cannot set {}", name),
                        .hint = "a verdict is about all sizes; --fixed keeps a list of members"});
    }
  }
  const std::vector<Model> plain = without_size_weights(models);
  Vocabulary names = pose_plainly(question, plain).problem.vocabulary;
  DomainSizes least;
  DomainSizes fixed;
  for (const auto& [domain, span] : sized_domains_in(models)) {
    require_domain(models, domain, span);
    const Population& population = population_named(names, domain);
    (population.extent == Population::Extent::open ? least : fixed)[domain] =
        least_size(population);
  }
  const auto weights_from = [&](const DomainSizes& from) {
    return weights_of(question, declaring(plain, from, fixed));
  };
  const std::vector<Model> open = with_numbers_for(models, fixed, weights_from(least));
  const SizeRanges ranges = size_ranges(size_weights_in(open), least, [&](const DomainSizes& from) {
    return bindings_in(open, weights_from(from));
  });
  PosedQuestion posed = pose_plainly(question, declaring(open, ranges.large, fixed));
  posed.models = std::move(models);
  Vocabulary& vocabulary = posed.problem.vocabulary;
  for (const auto& [domain, size] : ranges.large) {
    population_named(vocabulary, domain).least = size;
  }
  for (const DomainSizes& sizes : ranges.small) {
    KnownSizes& known = posed.small_sizes.emplace_back();
    for (const DomainId domain : sized_populations(posed)) {
      if (const auto size = sizes.find(vocabulary.populations[domain].name); size != sizes.end()) {
        known.emplace(domain, size->second);
      }
    }
  }
  return posed;
}

PosedQuestion with_sizes(const PosedQuestion& posed, const KnownSizes& sizes) {
  std::vector<Population> populations = posed.problem.vocabulary.populations;
  DomainSizes numbers;
  for (const Population& population : populations) {
    if (population.extent == Population::Extent::fixed) {
      numbers.emplace(population.name, population.named.size());
    }
  }
  for (const auto& [domain, size] : sizes) {
    numbers.emplace(populations.at(domain).name, size);
    populations[domain].least = 1;
  }
  PosedQuestion result = pose_plainly(
      posed.question, with_numbers_for(posed.models, numbers, posed.weights), posed.weights);
  for (const Population& population : populations) {
    population_named(result.problem.vocabulary, population.name).least = population.least;
  }
  invariant(std::ranges::equal(populations, result.problem.vocabulary.populations, {},
                               &Population::name, &Population::name),
            "weights have no bearing on how the populations are numbered");
  return result;
}

Problem problem_at(const PosedQuestion& posed, const KnownSizes& sizes) {
  Problem problem = with_sizes(posed, sizes).problem;
  for (const auto& [domain, size] : sizes) {
    problem = close_population(std::move(problem), domain, size);
  }
  return problem;
}

void refuse_bare_size(const std::vector<Model>& models) {
  NameSet names{"n", "N", "size"};
  for (const Model& model : models) {
    for (const Parameter& parameter : model.parameters) {
      names.erase(parameter.name);
    }
  }
  for (const Model& model : models) {
    for (const Statement& statement : model.statements) {
      if (const Expression* name =
              statement.weight ? find_name(*statement.weight, names) : nullptr) {
        throw InputError({name->span, fmt::format("unknown parameter '{}'", name->parameter),
                          fmt::format("for the number of individuals, write {}",
                                      size_name(likely_domain(statement.formula, model)))});
      }
    }
  }
}

}  // namespace aggcheck
