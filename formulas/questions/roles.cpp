#include "formulas/questions/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace aggcheck {
namespace {

using Names = std::vector<std::string>;

void append_new(Names& names, const Names& more, const Names& except) {
  std::set<std::string> taken(names.begin(), names.end());
  taken.insert(except.begin(), except.end());
  for (const std::string& name : more) {
    if (taken.insert(name).second) {
      names.push_back(name);
    }
  }
}

Span start_of(const Source& source) {
  return {.source = std::make_shared<const Source>(source)};
}

void require_known(const Question& question, const std::vector<Model>& models, const Names& names) {
  if (names.empty()) {
    return;
  }
  std::set<std::string> known;
  for (const Model& model : models) {
    known.merge(predicate_names(model));
  }
  for (const std::string& name : names) {
    if (!known.contains(name)) {
      throw InputError({.span = start_of(question.source),
                        .message = fmt::format("the model has no predicate '{}'", name),
                        .hint = "--child and --hidden take the names of its predicates"});
    }
  }
}

/// The predicates that the formulas above `#addition` use.
NameSet used_above_addition(const Model& model) {
  NameSet names;
  for (std::size_t line = 0; line < model.addition_from.value_or(0); ++line) {
    add_predicate_names(model.statements[line].formula, names);
  }
  return names;
}

Names default_children(const Question& question, const std::vector<Model>& models,
                       const Names& hidden) {
  const std::set<std::string> is_hidden(hidden.begin(), hidden.end());
  const auto in_base = models.size() > 1 ? predicate_names(models[1]) : std::set<std::string>();
  const bool is_addition = question.kind == Question::Kind::dependence;
  const NameSet above = is_addition ? used_above_addition(models[0]) : NameSet();
  Names lacking;
  Names unused_above;
  Names propositions;
  for (const Predicate& predicate : models[0].predicates) {
    if (is_hidden.contains(predicate.name) || above.contains(predicate.name)) {
      continue;
    }
    unused_above.push_back(predicate.name);
    if (models.size() > 1 && !in_base.contains(predicate.name)) {
      lacking.push_back(predicate.name);
    }
    if (predicate.slots.empty()) {
      propositions.push_back(predicate.name);
    }
  }
  // With a base, hidden predicates may be all that is added: its own proposition is then no child.
  const bool adds_hidden = models.size() > 1 && !hidden.empty();
  if (is_addition && (!lacking.empty() || adds_hidden)) {
    return lacking;
  }
  if (!above.empty() && unused_above.size() == 1) {
    return unused_above;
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

AddedPredicates::AddedPredicates(Names children, Names hidden)
    : children_(std::move(children)),
      hidden_(std::move(hidden)),
      all_(children_.begin(), children_.end()) {
  all_.insert(hidden_.begin(), hidden_.end());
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

bool is_in_base(const PosedQuestion& posed, const AddedPredicates& added, std::size_t line) {
  const Model& model = posed.models[0];
  return line < model.addition_from.value_or(0) ||
         (posed.question.split && !added.first_in(model.statements[line].formula));
}

std::set<std::string> predicate_names(const Model& model) {
  std::set<std::string> names;
  for (const Predicate& predicate : model.predicates) {
    names.insert(predicate.name);
  }
  return names;
}

const Predicate* find_predicate(const std::vector<Model>& models, const std::string& name) {
  for (const Model& model : models) {
    if (const Predicate* found = find_predicate(model, name)) {
      return found;
    }
  }
  return nullptr;
}

std::set<std::string> differently_marked(const std::vector<Model>& models) {
  std::map<std::string_view, const Predicate*> first;
  std::set<std::string> names;
  for (const Model& model : models) {
    for (const Predicate& predicate : model.predicates) {
      if (first.try_emplace(predicate.name, &predicate).first->second->slots != predicate.slots) {
        names.insert(predicate.name);
      }
    }
  }
  return names;
}

AddedPredicates added_predicates(const Question& question, const std::vector<Model>& models) {
  require_known(question, models, question.children);
  require_known(question, models, question.hidden);
  Names children;
  Names hidden;
  append_new(hidden, question.hidden, {});
  append_new(children, question.children, hidden);
  // A base's directives tell of an earlier addition, which is now part of the base.
  const std::size_t speaking = question.kind == Question::Kind::dependence ? 1 : models.size();
  for (std::size_t index = 0; index < speaking && question.hidden.empty(); ++index) {
    append_new(hidden, models[index].hidden, question.children);
  }
  for (std::size_t index = 0; index < speaking && question.children.empty(); ++index) {
    append_new(children, models[index].children, hidden);
  }
  if (children.empty()) {
    for (const SpecNode& node : models[0].specification) {
      children.push_back(node.predicate);
    }
  }
  if (children.empty()) {
    children = default_children(question, models, hidden);
  }
  return {std::move(children), std::move(hidden)};
}

std::ptrdiff_t auxiliaries_of(const PosedQuestion& posed, std::size_t side) {
  const std::set<std::string> opposite = predicate_names(posed.models[1 - side]);
  const std::set<std::string> hidden(posed.hidden.begin(), posed.hidden.end());
  const AddedPredicates added{posed.children, posed.hidden};
  return std::ranges::count_if(posed.models[side].predicates, [&](const Predicate& predicate) {
    const std::string& name = predicate.name;
    return hidden.contains(name) || (!opposite.contains(name) && added.contains(name));
  });
}

std::size_t reference_of(const PosedQuestion& posed) {
  const bool may_choose = posed.question.kind == Question::Kind::conditional;
  return may_choose && auxiliaries_of(posed, 0) < auxiliaries_of(posed, 1) ? 0 : 1;
}

}  // namespace aggcheck
