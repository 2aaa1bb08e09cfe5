#include "oracle/formula.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oracle {
namespace {

using Kind = Formula::Kind;

std::string name_of(Term term, const Vocabulary& vocabulary) {
  const Population& population = vocabulary.populations[term.population];
  return term.constant ? population.constants[term.index]
                       : fmt::format("{}{}", population.letter, term.index);
}

std::string keyword_of(const Formula& formula) {
  const char* other = formula.other ? "_OTHER" : "";
  switch (formula.kind) {
    case Kind::conjunction:
      return "^";
    case Kind::disjunction:
      return "v";
    case Kind::implication:
      return "=>";
    case Kind::equivalence:
      return "<=>";
    case Kind::exists:
      return fmt::format("EXIST{}", other);
    case Kind::forall:
      return fmt::format("FORALL{}", other);
    case Kind::at_least:
      return fmt::format("EXIST{}>={}", other, formula.bound);
    case Kind::at_most:
      return fmt::format("EXIST{}<={}", other, formula.bound);
    default:
      return fmt::format("EXIST{}={}", other, formula.bound);
  }
}

}  // namespace

Formula atom(std::size_t predicate, std::vector<Term> terms) {
  return {.kind = Kind::atom, .predicate = predicate, .terms = std::move(terms)};
}

Formula equality(Term left, Term right) {
  return {.kind = Kind::equality, .terms = {left, right}};
}

Formula joined(Kind kind, Formula left, Formula right) {
  Formula result{.kind = kind};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

Formula quantified(Kind kind, Term variable, Formula body, std::size_t bound) {
  Formula result{.kind = kind, .terms = {variable}, .bound = bound};
  result.operands.push_back(std::move(body));
  return result;
}

Formula operator!(Formula formula) {
  Formula result{.kind = Kind::negation};
  result.operands.push_back(std::move(formula));
  return result;
}

Formula operator&(Formula left, Formula right) {
  return joined(Kind::conjunction, std::move(left), std::move(right));
}

Formula operator|(Formula left, Formula right) {
  return joined(Kind::disjunction, std::move(left), std::move(right));
}

Formula iff(Formula left, Formula right) {
  return joined(Kind::equivalence, std::move(left), std::move(right));
}

std::set<Term> free_terms(const Formula& formula) {
  std::set<Term> terms(formula.terms.begin(), formula.terms.end());
  for (const Formula& operand : formula.operands) {
    terms.merge(free_terms(operand));
  }
  if (formula.is_quantifier()) {
    terms.erase(formula.terms[0]);
  }
  return terms;
}

std::vector<Term> free_variables(const Formula& formula) {
  std::vector<Term> variables;
  for (const Term term : free_terms(formula)) {
    if (!term.constant) {
      variables.push_back(term);
    }
  }
  return variables;
}

bool mentions(const Formula& formula, Role role, const Vocabulary& vocabulary) {
  if (formula.kind == Kind::atom) {
    return vocabulary.predicates[formula.predicate].role == role;
  }
  return std::ranges::any_of(formula.operands, [&](const Formula& operand) {
    return mentions(operand, role, vocabulary);
  });
}

std::size_t quantifier_depth(const Formula& formula) {
  std::size_t depth = 0;
  for (const Formula& operand : formula.operands) {
    depth = std::max(depth, quantifier_depth(operand));
  }
  if (formula.kind == Kind::at_least) {
    return depth + std::max<std::size_t>(formula.bound, 1);
  }
  return formula.is_quantifier() ? depth + formula.bound + 1 : depth;
}

std::string text_of(const Formula& formula, const Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const Term term : formula.terms) {
    names.push_back(name_of(term, vocabulary));
  }
  const auto operand = [&](std::size_t index) {
    return text_of(formula.operands[index], vocabulary);
  };
  if (formula.is_quantifier()) {
    return fmt::format("({} {} {})", keyword_of(formula), names[0], operand(0));
  }
  switch (formula.kind) {
    case Kind::truth:
      return "true";
    case Kind::atom: {
      const std::string& name = vocabulary.predicates[formula.predicate].name;
      return names.empty() ? name : fmt::format("{}({})", name, fmt::join(names, ","));
    }
    case Kind::equality:
      return fmt::format("({} = {})", names[0], names[1]);
    case Kind::negation:
      return "!" + operand(0);
    default:
      return fmt::format("({} {} {})", operand(0), keyword_of(formula), operand(1));
  }
}

}  // namespace oracle
