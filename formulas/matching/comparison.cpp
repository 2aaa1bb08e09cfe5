#include "formulas/matching/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/logic/unary_form.hpp"
#include "formulas/questions/functional.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {
namespace {

/// An importer that goes on with the names of a problem, and their numbers.
Importer importer_of(const Vocabulary& vocabulary) {
  Importer importer;
  for (const Population& population : vocabulary.populations) {
    const DomainId domain = importer.domain(population.name);
    for (const std::string& member : population.named) {
      static_cast<void>(importer.constant(domain, member));
    }
  }
  Model declarations;
  for (const Relation& relation : vocabulary.relations) {
    Predicate predicate{.name = relation.name};
    for (const DomainId domain : relation.domains) {
      predicate.slots.push_back({.domain = vocabulary.populations[domain].name});
    }
    declarations.predicates.push_back(std::move(predicate));
  }
  importer.declare(declarations);
  importer.vocabulary() = vocabulary;
  return importer;
}

Role& role_of(Importer& importer, const std::string& name) {
  return importer.vocabulary().relations[importer.predicate(name)].role;
}

bool has_inputs_alone(Importer& importer, const Factor& factor) {
  return std::ranges::all_of(predicates_in(*importer.graph(), factor.formula), [&](PredicateId id) {
    return importer.vocabulary().relations[id].role == Role::held;
  });
}

/// A soft formula over the inputs goes into K. A free variable can serve as an index.
void tidy(std::vector<Factor>& factors, Importer& importer) {
  std::erase_if(factors, [&](const Factor& factor) {
    return factor.weight && has_inputs_alone(importer, factor);
  });
  for (Factor& factor : factors) {
    if (!factor.weight) {
      importer.free_universals(factor);
    }
  }
}

Problem problem_with(std::vector<Factor> factors, Importer& importer) {
  return {.vocabulary = std::move(importer.vocabulary()),
          .graph = importer.graph(),
          .factors = std::move(factors)};
}

/// Added predicates that are no nodes are hidden. Returns the inputs that the nodes depend on.
NameSet cast_roles(const PosedQuestion& posed, Importer& importer) {
  for (Relation& relation : importer.vocabulary().relations) {
    relation.role = relation.role == Role::summed ? Role::summed : Role::held;
  }
  NameSet inputs;
  for (const SpecNode& node : posed.specification) {
    if (std::exchange(role_of(importer, node.predicate), Role::varied) != Role::summed) {
      throw OutsideFragment(node.span, fmt::format("the specification defines '{}', which is not "
                                                   "among the added predicates",
                                                   node.predicate));
    }
    for (const std::string& parent : parents_of(node)) {
      if (role_of(importer, parent) == Role::summed) {
        throw OutsideFragment(
            node.span,
            fmt::format("'{}' is an added predicate, but an input of the specification", parent));
      }
      if (role_of(importer, parent) == Role::held) {
        inputs.insert(parent);
      }
    }
  }
  return inputs;
}

/// Takes it as given that the inputs and the nodes that are functional have one value. The
/// specification says so of its nodes, and the model must. Returns the nodes of which it does.
std::set<PredicateId> give_functions(const PosedQuestion& posed, const NameSet& inputs,
                                     Importer& importer, std::vector<Factor>& factors) {
  std::map<Node, std::size_t> hard;
  for (std::size_t position = 0; position < factors.size(); ++position) {
    if (!factors[position].weight) {
      hard.emplace(factors[position].formula, position);
    }
  }
  std::map<std::string, std::size_t> values;
  for (const SpecNode& node : posed.specification) {
    values.emplace(node.predicate, node.values.size());
  }
  const auto lists_values = [&](const Predicate& predicate) {
    return std::ranges::any_of(predicate.slots, [&](const Predicate::Slot& slot) {
      const Population& range = importer.vocabulary().populations[importer.domain(slot.domain)];
      return slot.values == Predicate::Values::exactly_one &&
             range.named.size() == values.at(predicate.name);
    });
  };
  std::set<PredicateId> functions;
  for (const Model& model : posed.models) {
    for (const Predicate& predicate : model.predicates) {
      std::optional<Factor> constraint = functional_constraint(importer, predicate);
      if (!constraint) {
        continue;
      }
      const auto stated = hard.find(constraint->formula);
      if (stated == hard.end() && inputs.contains(predicate.name)) {
        constraint->use = Factor::Use::given;
        hard.emplace(constraint->formula, factors.size());
        factors.push_back(std::move(*constraint));
      } else if (stated != hard.end() && values.contains(predicate.name) &&
                 lists_values(predicate)) {
        factors[stated->second].use = Factor::Use::given;
        functions.insert(importer.predicate(predicate.name));
      }
    }
  }
  return functions;
}

Comparison with_specification(const PosedQuestion& posed, Budget& budget) {
  Importer importer = importer_of(posed.problem.vocabulary);
  const NameSet inputs = cast_roles(posed, importer);
  std::vector<Factor> factors = posed.problem.factors;
  for (Factor& factor : factors) {
    factor.formula = importer.graph()->copy(*posed.problem.graph, factor.formula);
  }
  const std::set<PredicateId> functions = give_functions(posed, inputs, importer, factors);
  tidy(factors, importer);
  Comparison comparison;
  for (const SpecNode& node : posed.specification) {
    const std::size_t first = factors.size();
    Law law = law_of(node, posed.weights, importer, factors, budget);
    const bool binary =
        importer.vocabulary().relations[law.child].domains.size() == node.index.size();
    law.positive = law.positive && (binary || functions.contains(law.child));
    comparison.laws.push_back({std::make_shared<const Law>(std::move(law)), first});
  }
  comparison.problem = problem_with(std::move(factors), importer);
  return comparison;
}

void rename_atoms(Formula& formula, const std::map<std::string, std::string>& names) {
  if (const auto found = names.find(formula.predicate); found != names.end()) {
    formula.predicate = found->second;
  }
  for (Formula& operand : formula.operands) {
    rename_atoms(operand, names);
  }
}

/// The old model, with hidden predicates of its own even where the new one has their names.
Model with_own_hidden(Model model, Importer& importer) {
  std::map<std::string, std::string> names;
  for (Predicate& predicate : model.predicates) {
    if (role_of(importer, predicate.name) == Role::summed) {
      predicate.name = names.emplace(predicate.name, predicate.name + " (old)").first->second;
    }
  }
  for (Statement& statement : model.statements) {
    rename_atoms(statement.formula, names);
  }
  importer.declare(model);
  for (const auto& [old_name, name] : names) {
    role_of(importer, name) = Role::summed;
  }
  return model;
}

Comparison of_two_models(const PosedQuestion& posed) {
  Importer importer = importer_of(posed.problem.vocabulary);
  const AddedPredicates added(posed.children, posed.hidden);
  for (Relation& relation : importer.vocabulary().relations) {
    relation.role = added.contains(relation.name) ? Role::summed : Role::held;
  }
  const std::set<std::string> in_new = predicate_names(posed.models[0]);
  const std::set<std::string> in_old = predicate_names(posed.models[1]);
  for (const std::string& child : posed.children) {
    if (in_new.contains(child) && in_old.contains(child)) {
      role_of(importer, child) = Role::varied;
    }
  }
  const Model old_model = with_own_hidden(posed.models[1], importer);
  const std::set<std::string> disputed = differently_marked(posed.models);
  std::vector<Factor> factors;
  for (const Model* model : {&posed.models.front(), &old_model}) {
    const Factor::Use side = model == &old_model ? Factor::Use::reference : Factor::Use::weighed;
    const std::vector<Statement>& written = posed.models[model == &old_model ? 1 : 0].statements;
    for (std::size_t line = 0; line < written.size(); ++line) {
      const Statement& statement = model->statements[line];
      Factor factor = importer.import(statement, model->distinct);
      const bool of_parents = !added.first_in(written[line].formula);
      factor.use = !statement.weight && of_parents ? Factor::Use::given : side;
      if (statement.weight) {
        factor.weight = posed.weights.value(*statement.weight);
      }
      factors.push_back(std::move(factor));
    }
    for (const Predicate& predicate : model->predicates) {
      if (std::optional<Factor> constraint = functional_constraint(importer, predicate)) {
        const Role role = role_of(importer, predicate.name);
        const bool shared = role == Role::varied && !disputed.contains(predicate.name);
        constraint->use = role == Role::held || shared ? Factor::Use::given : side;
        factors.push_back(std::move(*constraint));
      }
    }
  }
  tidy(factors, importer);
  return {.problem = problem_with(std::move(factors), importer), .specified = false};
}

}  // namespace

Comparison comparison_of(const PosedQuestion& posed, const KnownSizes& sizes, Budget& budget) {
  if (!sizes.empty()) {
    Comparison comparison = comparison_of(with_sizes(posed, sizes), {}, budget);
    for (const auto& [domain, size] : sizes) {
      comparison.problem = close_population(std::move(comparison.problem), domain, size);
    }
    return comparison;
  }
  return posed.question.kind == Question::Kind::conditional ? of_two_models(posed)
                                                            : with_specification(posed, budget);
}

}  // namespace aggcheck
