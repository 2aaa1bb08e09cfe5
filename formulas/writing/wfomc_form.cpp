// The rewriting is sound because a population is never empty, and because each new predicate is
// defined by a hard equivalence, so that every world has just one extension.
#include "formulas/writing/wfomc_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

/// Keeps nested equivalences from growing without bound when they are written out.
constexpr std::size_t max_doubled_length = 1000;

Formula truth_value(bool value) {
  return {.kind = value ? Kind::truth : Kind::falsity};
}

bool is_truth_value(const Formula& formula) {
  return formula.kind == Kind::truth || formula.kind == Kind::falsity;
}

void add_outermost_quantifiers(const Formula& formula, std::vector<const Formula*>& found) {
  if (is_quantifier(formula.kind)) {
    found.push_back(&formula);
    return;
  }
  for (const Formula& operand : formula.operands) {
    add_outermost_quantifiers(operand, found);
  }
}

/// What is left of the formula when its only outermost quantifier has the given value.
Formula assuming(const Formula& formula, bool quantifier_holds) {
  if (is_quantifier(formula.kind)) {
    return truth_value(quantifier_holds);
  }
  Formula result = formula;
  for (Formula& operand : result.operands) {
    operand = assuming(operand, quantifier_holds);
  }
  const auto known = std::ranges::find_if(result.operands, is_truth_value);
  if (known == result.operands.end()) {
    return result;
  }
  const bool value = known->kind == Kind::truth;
  if (formula.kind == Kind::negation) {
    return truth_value(!value);
  }
  const bool is_first = known == result.operands.begin();
  result.operands.erase(known);
  Formula rest = joined(formula.kind, std::move(result.operands));
  switch (formula.kind) {
    case Kind::conjunction:
      return value ? rest : truth_value(false);
    case Kind::disjunction:
      return value ? truth_value(true) : rest;
    case Kind::equivalence:
      return value ? rest : opposite(rest);
    default:
      if (value != is_first) {
        return truth_value(true);
      }
      return is_first ? rest : opposite(rest);
  }
}

/// Names the variables x, y, ... in the order in which they are met.
void number_variables(Formula& formula, std::vector<std::string>& seen) {
  for (Argument& variable : formula.arguments) {
    const auto index = std::ranges::find(seen, variable.name) - seen.begin();
    if (std::cmp_equal(index, seen.size())) {
      seen.push_back(variable.name);
    }
    variable.name = index == 0 ? "x" : "y";
  }
  for (Formula& operand : formula.operands) {
    number_variables(operand, seen);
  }
}

/// WFOMC turns an arrow between equal sides into a truth value, on which it fails, and the sides of
/// `A(x) <=> A(y)` become equal when it sets y to x. So arrows between like sides are written out.
void write_out_like_arrows(Formula& formula) {
  for (Formula& operand : formula.operands) {
    write_out_like_arrows(operand);
  }
  if (formula.kind != Kind::implication && formula.kind != Kind::equivalence) {
    return;
  }
  const Formula left = formula.operands[0];
  const Formula right = formula.operands[1];
  NameSet on_left;
  NameSet on_right;
  add_predicate_names(left, on_left);
  add_predicate_names(right, on_right);
  if (on_left != on_right) {
    return;
  }
  Formula forward = joined(Kind::disjunction, opposite(left), right);
  if (formula.kind == Kind::implication) {
    formula = std::move(forward);
  } else if (to_string(forward).size() <= max_doubled_length) {
    formula = joined(Kind::conjunction, std::move(forward),
                     joined(Kind::disjunction, left, opposite(right)));
  }
}

class ScottForm {
 public:
  explicit ScottForm(Model model) : form_{.model = std::move(model)} {}

  WfomcForm build() && {
    check_vocabulary();
    std::size_t above_addition = model().addition_from.value_or(0);
    for (const Statement& statement : std::exchange(model().statements, {})) {
      span_ = statement.span;
      if (statement.weight) {
        add_rule(without_quantifiers(statement.formula), statement.weight);
      } else {
        require(statement.formula);
      }
      if (above_addition > 0) {
        --above_addition;
        keep_in_base();
      }
    }
    keep_every_predicate();
    return std::move(form_);
  }

 private:
  Model& model() { return form_.model; }

  [[noreturn]] void refuse(std::string_view construct) const {
    cannot_express(dialects::wfomc, construct, span_);
  }

  /// Hidden predicates, and the lines that end the file, would count as added.
  void keep_in_base() {
    if (!form_.auxiliaries.empty() || !form_.cardinalities.empty() || !form_.evidence.empty()) {
      refuse("this formula above #addition");
    }
    model().addition_from = model().statements.size();
  }

  void check_vocabulary() {
    if (model().domains.size() > 1) {
      span_ = model().domains[1].span;
      refuse("more than one domain");
    }
    if (model().domains.empty()) {
      model().domains.push_back({.name = implicit_domain});
    }
    for (const Predicate& predicate : model().predicates) {
      if (predicate.slots.size() > 2) {
        span_ = predicate.span;
        refuse("a predicate with more than two arguments");
      }
    }
  }

  Argument variable(std::string name) { return {std::move(name), model().domains.front().name}; }

  void add_rule(Formula formula, std::optional<Expression> weight = std::nullopt) {
    if (!named_constants(formula).empty()) {
      refuse("a constant, except in a hard unary literal");
    }
    std::vector<std::string> variables;
    for (const Argument& free : free_variables(formula)) {
      variables.push_back(free.name);
    }
    number_variables(formula, variables);
    if (variables.size() > 2) {
      refuse("a formula that needs more than two variables at once");
    }
    write_out_like_arrows(formula);
    model().statements.push_back({std::move(weight), std::move(formula), span_});
  }

  Formula new_atom(std::vector<Argument> arguments) {
    Predicate predicate{.span = span_};
    do {
      predicate.name = fmt::format("Aux{}", ++tried_names_);
    } while (find_predicate(model(), predicate.name) != nullptr);
    predicate.slots.assign(arguments.size(), {model().domains.front().name});
    model().predicates.push_back(predicate);
    model().hidden.push_back(predicate.name);
    form_.auxiliaries.push_back(predicate.name);
    return {.kind = Kind::atom, .predicate = predicate.name, .arguments = std::move(arguments)};
  }

  /// An atom that holds exactly where the formula does.
  Formula abbreviation(const Formula& formula) {
    const auto [entry, is_new] = abbreviations_.try_emplace(to_string(formula));
    if (is_new) {
      entry->second = new_atom(free_variables(formula));
      require(joined(Kind::equivalence, entry->second, formula));
    }
    return entry->second;
  }

  Formula without_quantifiers(const Formula& formula) {
    if (formula.kind == Kind::equality) {
      refuse("equality between individuals");
    }
    if (formula.kind > Kind::forall) {
      refuse("a count inside a formula, or with a weight");
    }
    Formula result{formula.kind, formula.predicate, formula.arguments};
    for (const Formula& operand : formula.operands) {
      result.operands.push_back(without_quantifiers(operand));
    }
    if (is_quantifier(result.kind)) {
      const Formula& body = result.operands.front();
      if (std::ranges::count(free_variables(body), result.arguments.front()) == 0) {
        return body;
      }
      if (free_variables(result).size() > 1) {
        refuse("a formula that needs more than two variables at once");
      }
      return abbreviation(result);
    }
    return result;
  }

  void require(const Formula& formula) {
    const bool negative = formula.kind == Kind::negation;
    const Formula& core = negative ? formula.operands.front() : formula;
    std::vector<const Formula*> quantifiers;
    add_outermost_quantifiers(formula, quantifiers);
    const bool separable = !quantifiers.empty() || !named_constants(formula).empty();
    if (formula.kind == Kind::forall || (formula.kind == Kind::conjunction && separable)) {
      for (const Formula& operand : formula.operands) {
        require(operand);
      }
    } else if (negative && (core.kind == Kind::exists || core.kind == Kind::negation)) {
      require(core.kind == Kind::exists ? opposite(core.operands.front()) : core.operands.front());
    } else if (formula.kind > Kind::forall) {
      require_count(formula);
    } else if (core.kind == Kind::atom && core.arguments.size() == 1 &&
               core.arguments[0].constant) {
      form_.evidence.push_back(formula);
    } else if (quantifiers.size() == 1 && quantifiers[0]->kind <= Kind::forall &&
               free_variables(formula).size() <= 1) {
      require_both_cases(formula, *quantifiers[0]);
    } else {
      add_rule(without_quantifiers(formula));
    }
  }

  /// Either an individual is a witness for the quantifier (or against FORALL), or none is.
  void require_both_cases(const Formula& formula, const Formula& quantifier) {
    const bool existential = quantifier.kind == Kind::exists;
    const Formula body = without_quantifiers(quantifier.operands.front());
    const Formula witness = existential ? body : opposite(body);
    if (const Formula rest = assuming(formula, existential); rest.kind != Kind::truth) {
      add_rule(rest.kind == Kind::falsity
                   ? opposite(witness)
                   : joined(Kind::implication, witness, without_quantifiers(rest)));
    }
    if (const Formula rest = assuming(formula, !existential); rest.kind != Kind::truth) {
      add_rule(quantified(
          Kind::exists, quantifier.arguments.front(),
          rest.kind == Kind::falsity
              ? witness
              : joined(Kind::implication, opposite(without_quantifiers(rest)), witness)));
    }
  }

  void require_count(Formula count) {
    Formula& body = count.operands.front();
    body = without_quantifiers(body);
    if (!free_variables(count).empty()) {
      if (count.kind != Kind::exactly) {
        refuse("a count for each individual, other than an exact one");
      }
      add_rule(std::move(count));
      return;
    }
    if (body.kind != Kind::atom || body.arguments != count.arguments) {
      Formula atom = new_atom(count.arguments);
      add_rule(joined(Kind::equivalence, atom, body));
      body = std::move(atom);
    }
    form_.cardinalities.push_back(std::move(count));
  }

  /// WFOMC knows only the predicates of its rules. For each value of the propositions, among them
  /// its own for a closed EXIST, it simplifies the rules and forgets the predicates that vanish.
  /// A rule of weight 0 changes nothing, and never vanishes.
  void keep_every_predicate() {
    const auto is_proposition = [](const Predicate& one) { return one.slots.empty(); };
    if (std::ranges::all_of(model().predicates, is_proposition)) {
      add_rule(new_atom({variable("x")}));
    }
    bool simplifies = std::ranges::any_of(model().predicates, is_proposition);
    NameSet used;
    NameSet kept;
    for (const auto& [weight, formula, span] : model().statements) {
      add_predicate_names(formula, used);
      const std::size_t variables = free_variables(formula).size();
      simplifies = simplifies || (formula.kind == Kind::exists && variables == 0);
      if (weight && formula.kind == Kind::atom && variables == formula.arguments.size()) {
        kept.insert(formula.predicate);
      }
    }
    for (const Predicate& predicate : model().predicates) {
      const bool at_risk = simplifies && !predicate.slots.empty() && !kept.contains(predicate.name);
      if (at_risk || !used.contains(predicate.name)) {
        Formula atom{.kind = Kind::atom,
                     .predicate = predicate.name,
                     .arguments = {variable("x"), variable("y")}};
        atom.arguments.resize(predicate.slots.size());
        add_rule(std::move(atom), Expression{});
      }
    }
  }

  WfomcForm form_;
  std::map<std::string, Formula> abbreviations_;
  std::size_t tried_names_ = 0;
  /// The statement that is being rewritten.
  Span span_;
};

}  // namespace

WfomcForm wfomc_form(Model model) {
  return ScottForm(std::move(model)).build();
}

}  // namespace aggcheck
