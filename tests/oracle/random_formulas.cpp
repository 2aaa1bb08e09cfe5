#include "oracle/random_formulas.hpp"

#include <algorithm>

namespace oracle {
namespace {

using Kind = Formula::Kind;

bool is_blank(Term term) {
  return term == blank(term.population);
}

/// The innermost variable is the likeliest, so that few quantifiers are idle.
std::optional<Term> random_term(Random& random, const Palette& palette, std::size_t population) {
  std::vector<Term> fitting = palette.terms;
  std::erase_if(fitting, [&](Term term) { return term.population != population; });
  if (fitting.empty()) {
    return std::nullopt;
  }
  return random.percent(40) && !fitting.back().constant ? fitting.back() : random.pick(fitting);
}

Formula random_quantifier(Random& random, Palette palette, std::size_t population, int size) {
  const Term variable{population, palette.first_bound + random.below(3)};
  const Kind kind = random.pick<Kind>({Kind::exists, Kind::exists, Kind::forall, Kind::forall,
                                       Kind::at_least, Kind::at_most, Kind::exactly});
  const std::size_t bound = kind < Kind::at_least ? 0 : random.below(4);
  --palette.depth;
  palette.terms.push_back(variable);
  Formula result = quantified(kind, variable, random_formula(random, palette, size), bound);
  result.other = palette.others && random.percent(25);
  return result;
}

Formula random_leaf(Random& random, const Palette& palette) {
  if (palette.terms.size() > 1 && random.percent(15)) {
    const Term left = random.pick(palette.terms);
    return equality(left, random_term(random, palette, left.population).value_or(left));
  }
  Formula leaf = random.pick(palette.atoms);
  for (Term& term : leaf.terms) {
    if (!is_blank(term)) {
      continue;
    }
    const std::optional<Term> filler = random_term(random, palette, term.population);
    if (!filler) {
      return palette.depth > 0 ? random_quantifier(random, palette, term.population, 1) : Formula();
    }
    term = *filler;
  }
  return leaf;
}

std::vector<std::size_t> blank_populations(const Palette& palette) {
  std::vector<std::size_t> populations;
  for (const Formula& leaf : palette.atoms) {
    for (const Term term : leaf.terms) {
      if (is_blank(term)) {
        populations.push_back(term.population);
      }
    }
  }
  return populations;
}

Formula rewritten_quantifier(const Formula& formula) {
  const auto with = [&](Kind kind, std::size_t bound, Formula body) {
    Formula result = quantified(kind, formula.terms[0], std::move(body), bound);
    result.other = formula.other;
    return result;
  };
  const Formula& body = formula.operands[0];
  switch (formula.kind) {
    case Kind::exists:
      if (body.kind == Kind::disjunction) {
        return with(Kind::exists, 0, body.operands[0]) | with(Kind::exists, 0, body.operands[1]);
      }
      return !with(Kind::forall, 0, !body);
    case Kind::forall:
      return with(Kind::exactly, 0, !body);
    case Kind::at_least:
      return with(Kind::exactly, formula.bound, body) | !with(Kind::at_most, formula.bound, body);
    case Kind::at_most:
      return !with(Kind::at_least, formula.bound + 1, body);
    default:
      return with(Kind::at_least, formula.bound, body) & with(Kind::at_most, formula.bound, body);
  }
}

Formula rewritten_connective(const Formula& formula) {
  const Formula& left = formula.operands[0];
  const Formula& right = formula.operands[1];
  switch (formula.kind) {
    case Kind::conjunction:
      return iff(left, joined(Kind::implication, left, right)) & left;
    case Kind::disjunction:
      return left | (right & !left);
    case Kind::implication:
      return iff(left, left & right);
    default:
      return (left & right) | !(left | right);
  }
}

/// Exchanges the names of the first two variables of the first population.
Formula renamed(Formula formula) {
  for (Term& term : formula.terms) {
    if (!term.constant && term.population == 0 && term.index < 2) {
      term.index = 1 - term.index;
    }
  }
  for (Formula& operand : formula.operands) {
    operand = renamed(std::move(operand));
  }
  return formula;
}

/// One statement for each value of a condition. None if the condition would widen the scope.
std::vector<Statement> split_on_condition(Random& random, const Statement& statement,
                                          Palette palette) {
  const std::set<Term> scope = free_terms(statement.formula);
  palette.terms.assign(scope.begin(), scope.end());
  palette.depth = std::min(palette.depth, 1);
  const Formula condition = random_formula(random, palette, random.between(1, 2));
  if (!std::ranges::includes(scope, free_terms(condition))) {
    return {statement};
  }
  const Kind kind = statement.weight ? Kind::conjunction : Kind::implication;
  return {{statement.weight, joined(kind, condition, statement.formula)},
          {statement.weight, renamed(joined(kind, !condition, statement.formula))}};
}

std::vector<Statement> disguises_of(Random& random, const Statement& statement,
                                    const Palette& palette) {
  const int way = random.between(0, 9);
  if (way < 2) {
    return split_on_condition(random, statement, palette);
  }
  if (way < 4 && statement.weight) {
    return {{-1 * *statement.weight, !statement.formula}};
  }
  if (way < 4) {
    return {{.formula = !!statement.formula}};
  }
  if (way < 5 && statement.weight) {
    const Weight part = random_weight(random);
    return {{part, statement.formula}, {*statement.weight - part, renamed(statement.formula)}};
  }
  if (way < 6 && !statement.weight) {
    Formula closed = statement.formula;
    std::vector<Term> variables = free_variables(closed);
    random.shuffle(variables);
    for (const Term variable : variables) {
      closed = quantified(Kind::forall, variable, closed);
    }
    return {{.formula = closed}};
  }
  return {statement};
}

}  // namespace

Formula random_formula(Random& random, const Palette& palette, int size) {
  const std::vector<std::size_t> populations = blank_populations(palette);
  Formula result;
  if (palette.depth > 0 && !populations.empty() && random.percent(35)) {
    result = random_quantifier(random, palette, random.pick(populations), size);
  } else if (size <= 1) {
    result = random_leaf(random, palette);
  } else {
    const Kind kind = random.pick<Kind>({Kind::conjunction, Kind::conjunction, Kind::disjunction,
                                         Kind::implication, Kind::equivalence});
    const int left_size = random.between(1, size - 1);
    Formula left = random_formula(random, palette, left_size);
    result = joined(kind, std::move(left), random_formula(random, palette, size - left_size));
  }
  return random.percent(25) ? !result : result;
}

Formula rewritten(Random& random, Formula formula) {
  for (Formula& operand : formula.operands) {
    operand = rewritten(random, std::move(operand));
  }
  if (!random.percent(15)) {
    return formula;
  }
  if (formula.is_quantifier()) {
    return rewritten_quantifier(formula);
  }
  return formula.operands.size() == 2 ? rewritten_connective(formula) : !!formula;
}

Formula with_populations_shown(Formula formula, const Vocabulary& vocabulary) {
  for (Formula& operand : formula.operands) {
    operand = with_populations_shown(std::move(operand), vocabulary);
  }
  const auto tautology = [&](Term term) {
    const std::vector<Predicate>& predicates = vocabulary.predicates;
    const auto witness =
        std::ranges::find(predicates, std::vector{term.population}, &Predicate::populations);
    const Formula leaf = atom(static_cast<std::size_t>(witness - predicates.begin()), {term});
    return leaf | !leaf;
  };
  if (formula.kind == Kind::equality && !free_variables(formula).empty()) {
    return formula & tautology(free_variables(formula)[0]);
  }
  if (formula.is_quantifier() && !free_terms(formula.operands[0]).contains(formula.terms[0])) {
    formula.operands[0] = formula.operands[0] & tautology(formula.terms[0]);
  }
  return formula;
}

Weight random_weight(Random& random) {
  const Weight size = random.pick<Weight>(
      {weight(tenth, 10), weight(tenth, 5), weight(tenth, 3), weight(tenth, 20), log_of(2),
       log_of(2), log_of(3), log_of(4), log_of(3, 2), weight(log_root_2), weight(parameter_w)});
  return random.percent(30) ? -1 * size : size;
}

std::pair<Weight, Weight> random_coin(Random& random) {
  const Weight normalizer = weight(log_1_plus_e, -1);
  const auto [heads, tails] =
      random.pick<std::pair<Weight, Weight>>({{log_of(1, 2), log_of(1, 2)},
                                              {log_of(1, 4), log_of(3, 4)},
                                              {log_of(1, 3), log_of(2, 3)},
                                              {log_of(3, 10), log_of(7, 10)},
                                              {weight(log_alpha), weight(log_1_minus_alpha)},
                                              {weight(tenth, 10) + normalizer, normalizer}});
  return random.percent(50) ? std::pair(heads, tails) : std::pair(tails, heads);
}

std::vector<Statement> disguised(Random& random, const std::vector<Statement>& statements,
                                 const Palette& palette) {
  std::vector<Statement> result;
  for (const Statement& statement : statements) {
    for (Statement& part : disguises_of(random, statement, palette)) {
      result.push_back({part.weight, rewritten(random, std::move(part.formula))});
    }
  }
  random.shuffle(result);
  return result;
}

}  // namespace oracle
