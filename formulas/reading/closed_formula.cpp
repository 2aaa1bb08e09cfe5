#include "formulas/reading/closed_formula.hpp"

#include <fmt/format.h>

#include "formulas/reading/file_parser.hpp"
#include "formulas/reading/inference.hpp"

namespace aggcheck {
namespace {

Declared declared_by(const Model& model) {
  Declared declared;
  for (const Domain& domain : model.domains) {
    declared.domains.emplace(domain.name, domain);
  }
  for (const Predicate& predicate : model.predicates) {
    declared.predicates.emplace(predicate.name, predicate);
    for (const Predicate::Slot& slot : predicate.slots) {
      declared.domains.try_emplace(slot.domain, Domain{.name = slot.domain});
      if (slot.values != Predicate::Values::any) {
        declared.ranges.insert(slot.domain);
      }
    }
  }
  return declared;
}

void require_own_predicates(const Statement& statement, const NameSet& known) {
  NameSet used;
  add_predicate_names(statement.formula, used);
  for (const std::string& name : used) {
    if (!known.contains(name)) {
      throw InputError(
          {statement.span, fmt::format("the model has no predicate '{}'", name),
           known.empty() ? "it is empty" : fmt::format("it has {}", fmt::join(known, ", "))});
    }
  }
}

}  // namespace

Statement read_closed_formula(Source source, const Model& model) {
  Declared declared = declared_by(model);
  std::vector<Draft> drafts(1);
  for (const Predicate& predicate : model.predicates) {
    drafts[0].predicates.insert(predicate.name);
  }
  parse_lone_formula(std::make_shared<const Source>(std::move(source)), drafts[0]);
  Statement& statement = drafts[0].statements.front().statement;
  require_own_predicates(statement, drafts[0].predicates);
  infer_domains(drafts, declared, false);
  if (const std::vector<Argument> free = free_variables(statement.formula); !free.empty()) {
    throw InputError({statement.span, fmt::format("the variable '{}' is free", free[0].name),
                      "bind it with FORALL or EXIST, or write a name, such as Anna"});
  }
  return std::move(statement);
}

}  // namespace aggcheck
