#include "engine/aggregators/synthesis/passage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

/// The atom on whose two values a conjunct that always holds can be split.
std::optional<Formula> atom_to_split(const Formula& conjunct,
                                     const std::vector<Predicate>& parents) {
  if (conjunct.kind == Formula::Kind::disjunction) {
    const Formula& first = conjunct.operands.front();
    const bool always =
        first.kind == Formula::Kind::atom && to_string(conjunct) == to_string(either_way(first));
    return always ? std::optional(first) : std::nullopt;
  }
  if (conjunct.kind != Formula::Kind::equality || conjunct.arguments[0] != conjunct.arguments[1]) {
    return std::nullopt;
  }
  const Argument& variable = conjunct.arguments[0];
  const auto in_domain = [&](const Predicate::Slot& slot) {
    return slot.domain == variable.domain;
  };
  for (const Predicate& parent : parents) {
    if (!parent.slots.empty() && std::ranges::all_of(parent.slots, in_domain)) {
      return atom_formula(parent.name, std::vector(parent.slots.size(), variable));
    }
  }
  return std::nullopt;
}

std::vector<Conjuncts> conjunctive_cases(const Formula& formula,
                                         const std::vector<Predicate>& parents) {
  const bool is_conjunction = formula.kind == Formula::Kind::conjunction;
  const Conjuncts conjuncts = is_conjunction ? formula.operands : Conjuncts{formula};
  std::vector<Conjuncts> cases(1);
  for (const Formula& conjunct : conjuncts) {
    const std::optional<Formula> atom = atom_to_split(conjunct, parents);
    const Conjuncts options = atom ? Conjuncts{*atom, negated(*atom)} : Conjuncts{conjunct};
    std::vector<Conjuncts> longer;
    for (const Conjuncts& start : cases) {
      for (const Formula& option : options) {
        longer.push_back(start + Conjuncts{option});
      }
    }
    cases = std::move(longer);
  }
  return cases;
}

}  // namespace

Passage with_notes(Passage passage, const std::vector<std::string>& notes) {
  std::ranges::transform(notes, std::back_inserter(passage.comments),
                         [](const std::string& note) { return note + "."; });
  return passage;
}

std::string text_of(const Passages& passages) {
  std::string text;
  for (const Passage& passage : passages) {
    text += text.empty() ? "" : "\n";
    for (std::string comment : passage.comments) {
      std::ranges::replace_if(
          comment, [](unsigned char c) { return c < ' '; }, ' ');
      text += fmt::format("// {}\n", comment);
    }
    for (const Statement& statement : passage.statements) {
      text += to_string(statement) + "\n";
    }
  }
  return text;
}

Passages by_cases(Passages passages, const std::vector<Predicate>& parents) {
  // Each variable may double the cases.
  constexpr std::size_t most_variables = 6;
  for (Passage& passage : passages) {
    std::vector<Statement> statements;
    for (const Statement& statement : passage.statements) {
      if (!statement.weight || free_variables(statement.formula).size() > most_variables) {
        statements.push_back(statement);
        continue;
      }
      for (const Conjuncts& one_case : conjunctive_cases(statement.formula, parents)) {
        statements.push_back({.weight = statement.weight, .formula = conjunction_of(one_case)});
      }
    }
    passage.statements = std::move(statements);
  }
  return passages;
}

}  // namespace aggcheck::aggregators
