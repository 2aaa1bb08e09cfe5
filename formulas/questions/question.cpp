#include "formulas/questions/question.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/logic/importer.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/questions/fixed_domains.hpp"
#include "formulas/questions/functional.hpp"
#include "formulas/questions/projectivity.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/questions/specified.hpp"
#include "formulas/reading/reader.hpp"

namespace aggcheck {
namespace {

using Factors = std::vector<Factor>;
using Use = Factor::Use;

Factors import_model(Importer& importer, const Model& model, const Weights& weights) {
  Factors factors;
  factors.reserve(model.statements.size());
  for (const Statement& statement : model.statements) {
    factors.push_back(importer.import(statement, model.distinct));
    if (statement.weight) {
      factors.back().weight = weights.value(*statement.weight);
    }
  }
  return factors;
}

void set_role(Importer& importer, const std::string& name, Role role) {
  importer.vocabulary().relations[importer.predicate(name)].role = role;
}

// Of the base, only the hard formulas matter: its soft ones cancel when the two distributions are
// compared, and its hard ones say which worlds have a probability that could change.
Factors addition(const PosedQuestion& posed, const AddedPredicates& added,
                 std::vector<Factors> imported) {
  Factors factors;
  for (std::size_t model = 0; model < imported.size(); ++model) {
    for (std::size_t line = 0; line < imported[model].size(); ++line) {
      Factor& factor = imported[model][line];
      const auto child = added.first_in(posed.models[model].statements[line].formula);
      if (model > 0 && child) {
        throw InputError({.span = factor.span,
                          .message = fmt::format("the base uses '{}', which is added", *child),
                          .hint = "a base is the model as it was before the addition"});
      }
      const bool given = model > 0 || is_in_base(posed, added, line);
      if (given && child) {
        throw InputError({.span = factor.span,
                          .message = fmt::format("the base uses '{}', which is added", *child),
                          .hint = "move the formula below #addition"});
      }
      if (given) {
        factor.use = Use::given;
      }
      if (factor.use == Use::weighed || !factor.weight) {
        factors.push_back(std::move(factor));
      }
    }
  }
  return factors;
}

// The ratio of `model` to `reference`. What they share cancels, so it may be any formula at all.
Factors quotient(Factors model, Factors reference) {
  using Key = std::tuple<bool, Node, std::vector<Term>>;
  const auto key_of = [](const Factor& factor) {
    return Key{factor.weight.has_value(), factor.formula, factor.variables};
  };
  Factors factors;
  std::map<Key, std::size_t> positions;
  const auto add = [&](Factor factor) {
    const auto [entry, is_new] = positions.try_emplace(key_of(factor), factors.size());
    if (is_new) {
      factors.push_back(std::move(factor));
      return;
    }
    Factor& earlier = factors[entry->second];
    if (earlier.weight && factor.weight) {
      earlier.weight = *earlier.weight + *factor.weight;
    } else if (earlier.use != factor.use) {
      earlier.use = Use::given;
    }
  };
  for (Factor& factor : model) {
    add(std::move(factor));
  }
  for (Factor& factor : reference) {
    if (factor.weight) {
      factor.weight = -*factor.weight;
    } else {
      factor.use = Use::required;
    }
    add(std::move(factor));
  }
  std::erase_if(factors, [](const Factor& factor) {
    return factor.weight && is_zero(*factor.weight) == Answer::yes;
  });
  return factors;
}

// Two models have the same conditional distribution iff their ratio is the same for all values of
// the children. Only the numerator of a ratio can have predicates summed out.
Factors conditional_quotient(Importer& importer, PosedQuestion& posed, const AddedPredicates& added,
                             std::vector<Factors> imported) {
  const std::size_t reference = reference_of(posed);
  const std::set<std::string> compared = predicate_names(posed.models[reference]);
  posed.refutable = auxiliaries_of(posed, reference) == 0;
  for (Relation& relation : importer.vocabulary().relations) {
    if (!added.contains(relation.name)) {
      relation.role = Role::held;
    } else if (!compared.contains(relation.name)) {
      relation.role = Role::summed;
    }
  }
  // Parents that either model rules out by themselves have no conditional distribution to compare.
  std::set<Node> over_parents;
  for (std::size_t side = 0; side < imported.size(); ++side) {
    for (std::size_t line = 0; line < imported[side].size(); ++line) {
      const Statement& statement = posed.models[side].statements[line];
      if (!statement.weight && !added.first_in(statement.formula)) {
        over_parents.insert(imported[side][line].formula);
      }
    }
  }
  Factors factors = quotient(std::move(imported[1 - reference]), std::move(imported[reference]));
  for (Factor& factor : factors) {
    if (!factor.weight && over_parents.contains(factor.formula)) {
      factor.use = Use::given;
    }
  }
  return factors;
}

Factors factors_of(Importer& importer, PosedQuestion& posed) {
  const std::vector<Model>& models = posed.models;
  const Question::Kind kind = posed.question.kind;
  if (kind == Question::Kind::formulas) {
    return {importer.import_agreement(models[0].statements.at(0), models[0].statements.at(1))};
  }
  std::vector<Factors> imported;
  imported.reserve(models.size());
  for (const Model& model : models) {
    imported.push_back(import_model(importer, model, posed.weights));
  }
  if (kind == Question::Kind::model) {
    return std::move(imported[0]);
  }
  if (kind == Question::Kind::distribution) {
    const std::set<std::string> compared = predicate_names(models.at(1));
    for (Relation& relation : importer.vocabulary().relations) {
      if (!compared.contains(relation.name)) {
        relation.role = Role::summed;
      }
    }
    return quotient(std::move(imported[0]), std::move(imported.at(1)));
  }
  const AddedPredicates added = added_predicates(posed.question, models);
  posed.children = added.children();
  posed.hidden = added.hidden();
  if (kind == Question::Kind::conditional) {
    return conditional_quotient(importer, posed, added, std::move(imported));
  }
  for (const auto* names : {&posed.children, &posed.hidden}) {
    for (const std::string& name : *names) {
      set_role(importer, name, Role::summed);
    }
  }
  return addition(posed, added, std::move(imported));
}

// A functional argument is a hard formula like any other here, since it binds the newcomer too.
Factors growth_quotient(Importer& importer, const PosedQuestion& posed) {
  Factors before = import_model(importer, posed.models[0], posed.weights);
  Factors after = import_model(importer, larger_model(posed), posed.weights);
  fix_domains(importer, posed.question, posed.models);
  for (const Predicate& predicate : posed.models[0].predicates) {
    if (const std::optional<Factor> constraint = functional_constraint(importer, predicate)) {
      before.push_back(*constraint);
      after.push_back(*constraint);
    }
  }
  return quotient(with_newcomer(importer, after, posed.question.population), std::move(before));
}

Factors all_factors(Importer& importer, PosedQuestion& posed) {
  if (posed.question.kind == Question::Kind::projectivity) {
    return growth_quotient(importer, posed);
  }
  Factors factors = factors_of(importer, posed);
  fix_domains(importer, posed.question, posed.models);
  check_roles_in_specification(posed);
  name_specified_members(importer, posed.specification);
  add_functional_constraints(importer, posed, factors);
  return factors;
}

std::vector<Model> read_question(const Question& question) {
  std::vector<Model> models;
  if (question.spec && question.kind == Question::Kind::dependence) {
    std::vector<Source> sources{question.source};
    if (question.other) {
      sources.insert(sources.begin(), *question.other);
    }
    models = read_with_specification(std::move(sources), *question.spec);
    std::ranges::reverse(models);
  } else if (!question.other) {
    if (question.kind != Question::Kind::dependence && question.kind != Question::Kind::model &&
        question.kind != Question::Kind::projectivity) {
      throw InputError({.message = "a comparison needs two texts"});
    }
    models.push_back(read_model(question.source));
  } else if (question.kind == Question::Kind::formulas) {
    models.push_back(read_formulas({*question.other, question.source}));
  } else {
    models = read_models(*question.other, question.source);
    std::swap(models[0], models[1]);
  }
  return models;
}

}  // namespace

Weights weights_of(const Question& question, const std::vector<Model>& models) {
  std::vector<Parameter> parameters;
  std::vector<const Expression*> written;
  for (const Model& model : models) {
    parameters.insert(parameters.end(), model.parameters.begin(), model.parameters.end());
    for (const Statement& statement : model.statements) {
      if (statement.weight) {
        written.push_back(&*statement.weight);
      }
    }
  }
  const Specification none;
  const bool is_specified = question.kind == Question::Kind::dependence;
  return weights_with(std::move(parameters), std::move(written), question.settings,
                      is_specified ? models[0].specification : none);
}

bool has_base(const PosedQuestion& posed) {
  return posed.question.other || posed.question.split || posed.models[0].addition_from;
}

PosedQuestion pose(Question question) {
  std::vector<Model> models = read_question(question);
  return pose(std::move(question), std::move(models));
}

PosedQuestion pose(Question question, std::vector<Model> models) {
  refuse_bare_size(models);
  if (question.kind == Question::Kind::projectivity) {
    models = larger_models(question, std::move(models));
  } else if (!question.population.empty()) {
    throw InputError({.message = "only a question of projectivity has a population that grows"});
  }
  return has_size_weights(models) ? pose_with_size_weights(std::move(question), std::move(models))
                                  : pose_plainly(std::move(question), std::move(models));
}

PosedQuestion pose_plainly(Question question, std::vector<Model> models,
                           const std::optional<Weights>& weights) {
  PosedQuestion posed{.question = std::move(question), .models = std::move(models)};
  if (posed.question.kind == Question::Kind::dependence) {
    posed.specification = posed.models[0].specification;
  }
  posed.weights = weights ? *weights : weights_of(posed.question, posed.models);
  Importer importer;
  for (const Model& model : posed.models) {
    importer.declare(model);
  }
  Factors factors = all_factors(importer, posed);
  posed.problem = {.vocabulary = std::move(importer.vocabulary()),
                   .graph = importer.graph(),
                   .factors = std::move(factors)};
  return posed;
}

}  // namespace aggcheck
