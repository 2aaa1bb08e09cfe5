#include "formulas/reading/templates.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck {
namespace {

/// Without the ending that mark_per_member adds.
std::string_view written_name(const Argument& variable) {
  return std::string_view(variable.name).substr(0, variable.name.find('+'));
}

bool binds(const Formula& formula, const std::string& name) {
  return (is_quantifier(formula.kind) && formula.arguments.front().name == name) ||
         std::ranges::any_of(formula.operands,
                             [&](const Formula& operand) { return binds(operand, name); });
}

void substitute(Formula& formula, const Argument& variable, const std::string& member) {
  std::ranges::replace(formula.arguments, variable, Argument{member, variable.domain, true});
  for (Formula& operand : formula.operands) {
    substitute(operand, variable, member);
  }
}

/// The first `*` that is left; null if there is none.
Formula* first_star(Formula& formula) {
  if (formula.kind == Formula::Kind::negation && formula.other) {
    return &formula;
  }
  for (Formula& operand : formula.operands) {
    if (Formula* star = first_star(operand)) {
      return star;
    }
  }
  return nullptr;
}

Statement copy_of(const Statement& statement, Draft& draft) {
  draft.grow(node_count(statement.formula) + (statement.weight ? node_count(*statement.weight) : 0),
             statement.span);
  return statement;
}

std::vector<Statement> with_both_signs(std::vector<Statement> statements, Draft& draft) {
  while (first_star(statements.front().formula) != nullptr) {
    std::vector<Statement> doubled;
    for (Statement& negative : statements) {
      Statement positive = copy_of(negative, draft);
      Formula* star = first_star(positive.formula);
      *star = Formula(std::move(star->operands.front()));
      first_star(negative.formula)->other = false;
      doubled.push_back(std::move(positive));
      doubled.push_back(std::move(negative));
    }
    statements = std::move(doubled);
  }
  return statements;
}

std::vector<Statement> for_each_member(const std::vector<Statement>& statements,
                                       const Argument& variable, const Members& members,
                                       Draft& draft) {
  const Span& span = statements.front().span;
  const std::vector<std::string>& names = members.at(variable.domain);
  if (names.empty()) {
    throw InputError({span,
                      fmt::format("the template over '+{}' cannot be written out: the domain '{}' "
                                  "has no members",
                                  written_name(variable), variable.domain),
                      fmt::format("list them, as in '{} = {{A, B}}', or remove the '+' to give all "
                                  "individuals this weight",
                                  variable.domain)});
  }
  draft.note("template",
             {span,
              fmt::format("the template is written out for the {} that '{}' has by name",
                          counted(names.size(), "member"), variable.domain),
              "remove the '+' to cover every individual of a larger population too"});
  std::vector<Statement> instances;
  for (const Statement& statement : statements) {
    for (const std::string& name : names) {
      instances.push_back(copy_of(statement, draft));
      substitute(instances.back().formula, variable, name);
    }
  }
  return instances;
}

}  // namespace

void mark_per_member(Argument& variable, const Span& span, const Dialect& dialect,
                     DraftStatement& entry) {
  if (variable.constant) {
    throw InputError({span, "'+' marks a variable, but this is a constant", "remove the '+'"});
  }
  if (dialect.python) {
    variable.name += '+';
  } else if (dialect.forclift) {
    variable.name += fmt::format("+{}", entry.places.size());
  }
  entry.per_member.insert(variable.name);
}

void refuse_repeated_template_variable(const Formula& atom, const Span& span) {
  for (const Argument& marked : atom.arguments) {
    const std::string_view name = written_name(marked);
    const auto same = [&](const Argument& other) {
      return !other.constant && written_name(other) == name;
    };
    if (!marked.constant && name != marked.name &&
        std::ranges::count_if(atom.arguments, same) > 1) {
      throw InputError({span, fmt::format("the template variable '+{}' is twice in one atom", name),
                        "Forclift writes that out wrongly; list the formulas instead"});
    }
  }
}

void note_shared_template_variable(const DraftStatement& entry, const NameSet& unmarked,
                                   const Span& span, Draft& draft) {
  for (const std::string& name : entry.per_member) {
    if (unmarked.contains(name)) {
      draft.note_reading("template variable",
                         {span, fmt::format("'+{0}' and '{0}' are read as one variable", name),
                          "--dialect pracmln, probcog or forclift reads them as two"});
    }
  }
}

std::vector<Statement> expand_template(DraftStatement entry, const Members& members, Draft& draft) {
  std::vector<Argument> marked;
  for (const std::string& name : entry.per_member) {
    if (binds(entry.statement.formula, name)) {
      throw InputError({entry.statement.span,
                        fmt::format("the template variable '+{}' is also quantified", name),
                        "'+' marks a free variable; give the quantifier another name"});
    }
  }
  if (!entry.per_member.empty()) {
    marked = free_variables(entry.statement.formula);
    std::erase_if(marked,
                  [&](const Argument& free) { return !entry.per_member.contains(free.name); });
  }
  std::vector<Statement> statements;
  statements.push_back(std::move(entry.statement));
  for (const Argument& variable : marked) {
    statements = for_each_member(statements, variable, members, draft);
  }
  return entry.has_both_signs ? with_both_signs(std::move(statements), draft)
                              : std::move(statements);
}

}  // namespace aggcheck
