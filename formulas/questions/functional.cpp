#include "formulas/questions/functional.hpp"

#include <set>

#include "formulas/questions/roles.hpp"

namespace aggcheck {
namespace {

using Use = Factor::Use;

/// The constraint of a functional predicate is a hard formula of the model on `side`. It is
/// `shared` unless the other model has the predicate with other marks.
Use use_of_constraint(const PosedQuestion& posed, std::size_t side, Role role, bool shared) {
  if (posed.question.kind == Question::Kind::model || role == Role::summed) {
    return Use::weighed;
  }
  if (shared || role == Role::held) {
    return Use::given;
  }
  if (side != reference_of(posed)) {
    return Use::weighed;
  }
  return posed.question.kind == Question::Kind::dependence ? Use::given : Use::required;
}

}  // namespace

std::optional<Factor> functional_constraint(Importer& importer, const Predicate& predicate) {
  FormulaGraph& graph = *importer.graph();
  Factor factor{.span = predicate.span};
  std::vector<Term> arguments;
  std::vector<Term> values;
  bool total = true;
  for (const Predicate::Slot& slot : predicate.slots) {
    const auto index = static_cast<std::uint32_t>(arguments.size());
    arguments.push_back({Term::Kind::variable, importer.domain(slot.domain), index});
    (slot.values == Predicate::Values::any ? factor.variables : values).push_back(arguments.back());
    total = total && slot.values != Predicate::Values::at_most_one;
  }
  if (values.empty()) {
    return std::nullopt;
  }
  // Several functional arguments take one tuple of values between them.
  Node some = graph.atom(importer.predicate(predicate.name), arguments);
  Node several = Node::truth(false);
  for (const Term value : values) {
    several =
        graph.disjunction({graph.at_least(2, value, some), graph.at_least(1, value, several)});
    some = graph.at_least(1, value, some);
  }
  factor.formula = total ? graph.conjunction({some, !several}) : !several;
  return factor;
}

void add_functional_constraints(Importer& importer, const PosedQuestion& posed,
                                std::vector<Factor>& factors) {
  std::optional<std::set<PredicateId>> mentioned;
  const auto is_mentioned = [&](PredicateId predicate) {
    if (!mentioned) {
      mentioned.emplace();
      for (const Factor& factor : factors) {
        const std::vector<PredicateId> found = predicates_in(*importer.graph(), factor.formula);
        mentioned->insert(found.begin(), found.end());
      }
      for (const SpecNode& node : posed.specification) {
        for (const std::string& parent : parents_of(node)) {
          mentioned->insert(importer.predicate(parent));
        }
      }
    }
    return mentioned->contains(predicate);
  };
  const std::set<std::string> disputed = differently_marked(posed.models);
  std::set<PredicateId> done;
  for (std::size_t side = 0; side < posed.models.size(); ++side) {
    for (const Predicate& predicate : posed.models[side].predicates) {
      const PredicateId id = importer.predicate(predicate.name);
      const bool shared = !disputed.contains(predicate.name);
      std::optional<Factor> constraint = functional_constraint(importer, predicate);
      if (!constraint || (shared && !done.insert(id).second)) {
        continue;
      }
      const Role role = importer.vocabulary().relations[id].role;
      constraint->use = use_of_constraint(posed, side, role, shared);
      if (constraint->use != Use::given || !shared || is_mentioned(id)) {
        factors.push_back(*constraint);
      }
    }
  }
}

}  // namespace aggcheck
