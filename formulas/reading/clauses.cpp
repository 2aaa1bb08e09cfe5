// Alchemy drops universal quantifiers, so their variables become free, and writes an existential
// one out over the individuals. That gives the same number of clauses at every size only if the
// quantifier's body is one clause, and such a quantifier is kept here as if it were a literal.
#include "formulas/reading/clauses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;
using Clause = std::vector<Formula>;
using Clauses = std::vector<Clause>;

[[noreturn]] void refuse_split(const Span& span, std::string_view cause) {
  throw InputError({span, fmt::format("Alchemy splits this weight over clauses, and {}", cause),
                    "make the formula hard, or use --dialect native to give the whole formula the "
                    "weight"});
}

class NormalForm {
 public:
  NormalForm(const Statement& statement, Draft& draft) : span_(statement.span), draft_(draft) {
    add_argument_names(statement.formula, written_);
    for (const Argument& variable : free_variables(statement.formula)) {
      free_.insert(variable.name);
    }
  }

  Clauses of(const Formula& formula, bool positive) {
    draft_.grow(1, span_);
    switch (formula.kind) {
      case Kind::truth:
      case Kind::falsity:
        return (formula.kind == Kind::truth) == positive ? Clauses{} : Clauses(1);
      case Kind::atom:
      case Kind::equality:
        return {{positive ? renamed(formula) : negated(renamed(formula))}};
      case Kind::equivalence:
        return of_equivalence(formula.operands[0], formula.operands[1], positive);
      default:
        return is_quantifier(formula.kind) ? of_quantifier(formula, positive)
                                           : of_connective(formula, positive);
    }
  }

 private:
  [[nodiscard]] Formula renamed(Formula leaf) const {
    for (Argument& argument : leaf.arguments) {
      const auto binding = std::find_if(scope_.rbegin(), scope_.rend(), [&](const auto& entry) {
        return !argument.constant && entry.first == argument.name;
      });
      argument.name = binding == scope_.rend() ? argument.name : binding->second;
    }
    return leaf;
  }

  static Clauses both(Clauses left, Clauses right) {
    std::ranges::move(right, std::back_inserter(left));
    return left;
  }

  Clauses either(Clauses left, const Clauses& right) {
    const auto append = [&](Clause& clause, const Clause& more) {
      for (const Formula& literal : more) {
        draft_.grow(node_count(literal), span_);
        clause.push_back(literal);
      }
    };
    // The usual case, a long clause, must not copy what it has so far.
    if (right.size() == 1) {
      for (Clause& clause : left) {
        append(clause, right.front());
      }
      return left;
    }
    Clauses product;
    for (const Clause& first : left) {
      for (const Clause& second : right) {
        draft_.grow(1, span_);
        append(product.emplace_back(), first);
        append(product.back(), second);
      }
    }
    return product;
  }

  Clauses of_connective(const Formula& formula, bool positive) {
    const bool conjunctive = is_conjunctive(formula.kind, positive);
    Clauses result = of(formula.operands.front(), positive == keeps_sign(formula, 0));
    for (std::size_t index = 1; index < formula.operands.size(); ++index) {
      Clauses next = of(formula.operands[index], positive);
      result =
          conjunctive ? both(std::move(result), std::move(next)) : either(std::move(result), next);
    }
    return result;
  }

  Clauses of_equivalence(const Formula& left, const Formula& right, bool positive) {
    const auto implies = [&](const Formula& premise, const Formula& conclusion) {
      Clauses first = of(premise, !positive);
      Clauses second = of(conclusion, positive);
      return positive ? either(std::move(first), second)
                      : both(std::move(first), std::move(second));
    };
    Clauses forward = implies(left, right);
    Clauses backward = implies(right, left);
    return positive ? both(std::move(forward), std::move(backward))
                    : either(std::move(forward), backward);
  }

  /// The name under which a bound variable becomes free.
  std::string freed(const std::string& name) {
    std::string result = name;
    while (free_.contains(result) || (result != name && written_.contains(result))) {
      result = fmt::format("{}_{}", name, ++renamings_);
    }
    free_.insert(result);
    return result;
  }

  Clauses of_quantifier(const Formula& formula, bool positive) {
    if (formula.other || formula.kind > Kind::forall) {
      refuse_split(span_, "has no quantifiers that count or skip individuals");
    }
    const Argument& variable = formula.arguments.front();
    const bool universal = (formula.kind == Kind::forall) == positive;
    if (!universal && !is_one_clause(positive ? formula : negated(formula))) {
      refuse_split(span_, "with this quantifier their shares depend on the population's size");
    }
    scope_.emplace_back(variable.name, universal ? freed(variable.name) : variable.name);
    Clauses body = of(formula.operands.front(), positive);
    scope_.pop_back();
    if (universal || body.empty() || body.front().empty()) {
      return body;
    }
    return {{quantified(Kind::exists, variable, joined(Kind::disjunction, std::move(body[0])))}};
  }

  const Span& span_;
  Draft& draft_;
  NameSet written_;
  NameSet free_;
  std::vector<std::pair<std::string, std::string>> scope_;
  std::size_t renamings_ = 0;
};

/// Without repeated literals and empty clauses. Alchemy keeps repeated and tautological clauses,
/// and each takes a share.
Clauses simplified(Clauses clauses) {
  for (Clause& clause : clauses) {
    NameSet literals;
    std::erase_if(clause,
                  [&](const Formula& one) { return !literals.insert(to_string(one)).second; });
  }
  std::erase_if(clauses, [](const Clause& clause) { return clause.empty(); });
  return clauses;
}

/// Whether the formula is one literal under existential quantifiers: a unit clause at size 1 only.
bool is_unit_when_alone(const Formula& formula) {
  return formula.kind == Kind::exists ? is_unit_when_alone(formula.operands.front())
                                      : formula.kind != Kind::disjunction;
}

/// The formulas that take a share each. All unit clauses together take one.
std::vector<Formula> sharers(Clauses clauses, const Span& span) {
  std::vector<Formula> formulas;
  std::vector<Formula> units;
  std::size_t units_when_alone = 0;
  for (Clause& clause : clauses) {
    const bool lone = clause.size() == 1;
    units_when_alone += lone && is_unit_when_alone(clause.front()) ? 1 : 0;
    (lone && clause.front().kind != Kind::exists ? units : formulas)
        .push_back(joined(Kind::disjunction, std::move(clause)));
  }
  if (units_when_alone > std::max<std::size_t>(units.size(), 1)) {
    refuse_split(span, "their shares depend on the population's size, being different at size 1");
  }
  if (!units.empty()) {
    formulas.push_back(joined(Kind::conjunction, std::move(units)));
  }
  return formulas;
}

}  // namespace

std::vector<Statement> split_into_clauses(const Statement& statement, Draft& draft) {
  if (draft.model.distinct) {
    refuse_split(statement.span, "has no #distinct");
  }
  Clauses clauses = simplified(NormalForm(statement, draft).of(statement.formula, true));
  std::vector<Formula> formulas = sharers(std::move(clauses), statement.span);
  Expression share = *statement.weight;
  if (formulas.size() > 1) {
    const Span span = share.span;
    const Expression count{.number = static_cast<unsigned long>(formulas.size()), .span = span};
    share = applied(Expression::Kind::product, std::move(share), span);
    share.operands.push_back(applied(Expression::Kind::reciprocal, count, span));
  }
  if (!is_unsplit_in_alchemy(statement.formula)) {
    draft.note("split", {statement.span,
                         fmt::format("as in Alchemy, the weight is split over {}, each counted "
                                     "over its own variables",
                                     counted(formulas.size(), "clause")),
                         "--dialect native gives the whole formula the weight"});
  }
  std::vector<Statement> statements;
  statements.reserve(formulas.size());
  for (Formula& formula : formulas) {
    draft.grow(node_count(share), statement.span);
    statements.push_back({share, std::move(formula), statement.span});
  }
  return statements;
}

}  // namespace aggcheck
