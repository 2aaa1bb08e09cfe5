#include "formulas/logic/roles.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck {
namespace {

using Names = std::vector<std::string>;

bool listed(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

void append_new(Names& names, const Names& more, const Names& except) {
  for (const std::string& name : more) {
    if (!listed(names, name) && !listed(except, name)) {
      names.push_back(name);
    }
  }
}

Span start_of(const Source& source) {
  return {.source = std::make_shared<const Source>(source)};
}

void require_known(const Question& question, const std::vector<Model>& models, const Names& names) {
  for (const std::string& name : names) {
    if (find_predicate(models, name) == nullptr) {
      throw InputError({.span = start_of(question.source),
                        .message = fmt::format("the model has no predicate '{}'", name),
                        .hint = "--child and --hidden take the names of its predicates"});
    }
  }
}

Names default_children(const Question& question, const std::vector<Model>& models,
                       const Names& hidden) {
  Names lacking;
  Names propositions;
  for (const Predicate& predicate : models[0].predicates) {
    if (listed(hidden, predicate.name)) {
      continue;
    }
    if (models.size() > 1 && find_predicate(models[1], predicate.name) == nullptr) {
      lacking.push_back(predicate.name);
    }
    if (predicate.slots.empty()) {
      propositions.push_back(predicate.name);
    }
  }
  if (question.kind == Question::Kind::dependence && !lacking.empty()) {
    return lacking;
  }
  if (propositions.size() == 1 || (propositions.empty() && !hidden.empty())) {
    return propositions;
  }
  if (propositions.empty()) {
    throw InputError({.span = start_of(question.source),
                      .message = "cannot tell which predicate is added: there is no proposition",
                      .hint = "name it with a line '#child NAME', or with --child NAME"});
  }
  throw InputError(
      {.span = find_predicate(models, propositions[1])->span,
       .message = fmt::format("cannot tell which predicate is added: '{}' and '{}' are both "
                              "propositions",
                              propositions[0], propositions[1]),
       .hint = "name it with a line '#child NAME', or with --child NAME"});
}

}  // namespace

bool AddedPredicates::contains(const std::string& name) const {
  return listed(children, name) || listed(hidden, name);
}

std::optional<std::string> AddedPredicates::first_in(const Formula& formula) const {
  if (formula.kind == Formula::Kind::atom && contains(formula.predicate)) {
    return formula.predicate;
  }
  for (const Formula& operand : formula.operands) {
    if (std::optional<std::string> found = first_in(operand)) {
      return found;
    }
  }
  return std::nullopt;
}

const Predicate* find_predicate(const std::vector<Model>& models, const std::string& name) {
  for (const Model& model : models) {
    if (const Predicate* found = find_predicate(model, name)) {
      return found;
    }
  }
  return nullptr;
}

AddedPredicates added_predicates(const Question& question, const std::vector<Model>& models) {
  require_known(question, models, question.children);
  require_known(question, models, question.hidden);
  AddedPredicates added;
  append_new(added.hidden, question.hidden, {});
  append_new(added.children, question.children, added.hidden);
  // A base's directives tell of an earlier addition, which is now part of the base.
  const std::size_t speaking = question.kind == Question::Kind::dependence ? 1 : models.size();
  for (std::size_t index = 0; index < speaking && question.hidden.empty(); ++index) {
    append_new(added.hidden, models[index].hidden, question.children);
  }
  for (std::size_t index = 0; index < speaking && question.children.empty(); ++index) {
    append_new(added.children, models[index].children, added.hidden);
  }
  if (added.children.empty()) {
    added.children = default_children(question, models, added.hidden);
  }
  return added;
}

}  // namespace aggcheck
