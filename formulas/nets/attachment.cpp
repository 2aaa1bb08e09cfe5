#include "formulas/nets/attachment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/nets/probabilities.hpp"
#include "formulas/nets/resolution.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// The declarations of several files, with one entry for each name.
class SharedNames {
 public:
  /// A mark is a constraint on the worlds, so that of any model holds.
  void add_model(const Model& model) {
    for (const Predicate& predicate : model.predicates) {
      if (Predicate& known = add(predicate);
          !has_functional_argument(known) && has_functional_argument(predicate)) {
        known = predicate;
      }
      for (const Predicate::Slot& slot : predicate.slots) {
        if (slot.values != Predicate::Values::any) {
          closed_.insert(slot.domain);
        }
      }
    }
    closed_.insert(model.fixed.begin(), model.fixed.end());
    add_domains_and_parameters(model);
    for (const Statement& statement : model.statements) {
      for (const Argument& constant : named_constants(statement.formula)) {
        if (Domain& domain = domain_named(constant.domain); !domain.constants.empty()) {
          add_member(domain, constant.name);
        }
      }
    }
  }

  /// A table lists the values of a functional argument, so the model must have no other worlds.
  void add_net(const Model& net) {
    for (const Predicate& predicate : net.predicates) {
      if (const Predicate& known = add(predicate);
          has_functional_argument(predicate) && known.slots != predicate.slots) {
        throw InputError(
            {predicate.span,
             fmt::format("the model does not give '{}' this functional argument", known.name),
             fmt::format("declare it in the model as {}", to_string(predicate))});
      }
    }
    for (const Domain& domain : net.domains) {
      require_no_new_member(domain);
    }
    add_domains_and_parameters(net);
  }

  [[nodiscard]] Model finish() && { return std::move(all_); }

 private:
  Predicate& add(const Predicate& predicate) {
    const auto [entry, is_new] = positions_.try_emplace(predicate.name, all_.predicates.size());
    return is_new ? all_.predicates.emplace_back(predicate) : all_.predicates[entry->second];
  }

  Domain& domain_named(const std::string& name) {
    const auto found = std::ranges::find(all_.domains, name, &Domain::name);
    return found != all_.domains.end() ? *found : all_.domains.emplace_back(Domain{.name = name});
  }

  /// Another value of a functional argument would change the model's own probabilities.
  void require_no_new_member(const Domain& domain) {
    if (!closed_.contains(domain.name) || domain_named(domain.name).constants.empty()) {
      return;
    }
    for (const std::string& member : domain.constants) {
      if (!members_.contains({domain.name, member})) {
        throw InputError(
            {domain.span,
             fmt::format("'{}' is not a member of {} in the model", member, domain.name),
             "one more would change the model; list it there, or leave it out here"});
      }
    }
  }

  void add_member(Domain& domain, const std::string& name) {
    if (members_.emplace(domain.name, name).second) {
      domain.constants.push_back(name);
    }
  }

  void add_domains_and_parameters(const Model& model) {
    for (const Domain& domain : model.domains) {
      Domain& known = domain_named(domain.name);
      known.span = known.span.source ? known.span : domain.span;
      for (const std::string& member : domain.constants) {
        add_member(known, member);
      }
    }
    for (const Parameter& parameter : model.parameters) {
      add_parameter(all_.parameters, parameter);
    }
  }

  Model all_;
  std::map<std::string, std::size_t> positions_;
  std::set<std::pair<std::string, std::string>> members_;
  /// The domains that keep their declared members, if they have any.
  std::set<std::string> closed_;
};

/// Adds to the model what its specification uses and it lacks.
class Borrower {
 public:
  Borrower(Model& model, const NetNames& names)
      : model_(model), names_(names), own_(predicate_names(model)) {}

  void add(const SpecNode& node) {
    if (!own_.contains(node.predicate)) {
      throw InputError({node.span, fmt::format("the model has no child '{}'", node.predicate),
                        "the nodes of a specification are the predicates that the model adds"});
    }
    for (const Formula* formula : formulas_in(node)) {
      add(*formula);
    }
    for (const Expression* probability : probabilities_in(node)) {
      add(*probability);
    }
    if (const auto* aggregator = std::get_if<NodeAggregator>(&node.law)) {
      add(aggregator->probability);
    }
  }

 private:
  void add(const Formula& formula) {
    if (formula.kind == Formula::Kind::atom && own_.insert(formula.predicate).second) {
      model_.predicates.push_back(names_.model().predicates[names_.predicate(formula.predicate)]);
    }
    for (const Argument& argument : formula.arguments) {
      if (find_domain(model_, argument.domain) == nullptr) {
        model_.domains.push_back(*find_domain(names_.model(), argument.domain));
      }
    }
    for (const Formula& operand : formula.operands) {
      add(operand);
    }
  }

  void add(const Expression& expression) {
    if (expression.kind == Expression::Kind::parameter) {
      const std::vector<Parameter>& all = names_.model().parameters;
      if (const auto found = std::ranges::find(all, expression.parameter, &Parameter::name);
          found != all.end()) {
        add_parameter(model_.parameters, *found);
      }
    }
    for (const Expression& operand : expression.operands) {
      add(operand);
    }
  }

  Model& model_;
  const NetNames& names_;
  std::set<std::string> own_;
};

}  // namespace

void attach_specification(const NetText& text, const Model& net, std::vector<Model>& models,
                          std::size_t owner, Nodes nodes) {
  SharedNames shared;
  shared.add_model(models[owner]);
  for (const Model& model : models) {
    if (&model != &models[owner]) {
      shared.add_model(model);
    }
  }
  shared.add_net(net);
  NetNames names(text, std::move(shared).finish(),
                 nodes == Nodes::to_be_added ? NetNames::Home::base : NetNames::Home::model);
  Specification specification = resolve_net(text, names, Inputs::allowed);
  Model& model = models[owner];
  if (nodes == Nodes::to_be_added) {
    model.domains = names.model().domains;
    model.predicates = names.model().predicates;
  }
  Borrower borrower(model, names);
  for (const SpecNode& node : specification) {
    borrower.add(node);
  }
  model.specification = std::move(specification);
  for (const Parameter& parameter : keep_to_probabilities(model)) {
    model.notes.push_back(
        {parameter.span,
         fmt::format("the specification keeps '{}' to the values that make it a probability",
                     parameter.name),
         "the result is about those values; a range such as '#param p in (0,1)' says so"});
  }
}

}  // namespace aggcheck
