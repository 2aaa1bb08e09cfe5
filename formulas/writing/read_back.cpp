#include "formulas/writing/read_back.hpp"

#include <set>

#include "formulas/reading/reader.hpp"

namespace aggcheck {
namespace {

void drop_arguments(Formula& formula, const std::set<std::string>& propositions) {
  if (formula.kind == Formula::Kind::atom && propositions.contains(formula.predicate)) {
    formula.arguments.clear();
  }
  for (Formula& operand : formula.operands) {
    drop_arguments(operand, propositions);
  }
}

Model with_propositions(Model model, const Model& original) {
  std::set<std::string> propositions;
  for (Predicate& predicate : model.predicates) {
    const Predicate* before = find_predicate(original, predicate.name);
    if (before != nullptr && before->slots.empty()) {
      propositions.insert(predicate.name);
      predicate.slots.clear();
    }
  }
  for (Statement& statement : model.statements) {
    drop_arguments(statement.formula, propositions);
  }
  for (SpecNode& node : model.specification) {
    for (Formula* formula : formulas_in(node)) {
      drop_arguments(*formula, propositions);
    }
    node.index.resize(propositions.contains(node.predicate) ? 0 : node.index.size());
  }
  return model;
}

}  // namespace

Model read_translation(const Source& text, const NameChanges& renamed, const Model& original) {
  return with_propositions(with_names(read_model(text), inverse(renamed)), original);
}

}  // namespace aggcheck
