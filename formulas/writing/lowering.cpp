#include "formulas/writing/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/syntax/constructors.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

/// Unfolding a count k takes k variables and k(k-1)/2 inequalities.
constexpr std::uint64_t max_unfolded_count = 12;
constexpr std::size_t max_unfolded_nodes = 100'000;
constexpr std::string_view variable_letters = "xyzuwstpqrabcdefghijklmno";

Formula differ(const Argument& left, const Argument& right) {
  return negated({.kind = Kind::equality, .arguments = {left, right}});
}

class Lowering {
 public:
  Lowering(const Statement& statement, const Model& model, const Dialect& dialect)
      : statement_(statement), model_(model), dialect_(dialect) {}

  Formula lower() && {
    for (const Argument& constant : named_constants(statement_.formula)) {
      scope_.emplace_back(constant, constant);
    }
    constants_ = scope_.size();
    std::vector<Formula> apart;
    for (const Argument& variable : free_variables(statement_.formula)) {
      const Argument held = fresh(variable);
      if (model_.distinct) {
        std::ranges::move(differences(held), std::back_inserter(apart));
      }
      scope_.emplace_back(variable, held);
    }
    Formula formula = visit(statement_.formula);
    for (const Argument& variable : free_variables(statement_.formula)) {
      formula = anchored(std::move(formula), variable);
    }
    if (apart.empty()) {
      return formula;
    }
    if (statement_.weight) {
      apart.push_back(std::move(formula));
      return joined(Kind::conjunction, std::move(apart));
    }
    return joined(Kind::implication, joined(Kind::conjunction, std::move(apart)),
                  std::move(formula));
  }

 private:
  Argument fresh(const Argument& variable) {
    std::string name;
    do {
      // WFOMC has few variables, so there a name is used again once its scope has ended.
      const std::size_t index = dialect_.wfomc ? scope_.size() - constants_ : variables_++;
      if (index >= max_variables) {
        cannot_express(dialect_, "this formula with few enough variables", statement_.span);
      }
      name = index < variable_letters.size() ? std::string(1, variable_letters[index])
                                             : fmt::format("x{}", index);
    } while (is_taken(name));
    return {name, variable.domain};
  }

  /// Alchemy takes the name of a predicate or a domain for that, wherever it stands.
  [[nodiscard]] bool is_taken(const std::string& name) const {
    return dialect_.splits_weights &&
           (find_predicate(model_, name) != nullptr || find_domain(model_, name) != nullptr);
  }

  /// That the variable differs from every individual of its domain that is in scope.
  [[nodiscard]] std::vector<Formula> differences(const Argument& variable) const {
    std::vector<Formula> conditions;
    for (const auto& [written, held] : scope_) {
      if (held.domain == variable.domain) {
        conditions.push_back(differ(variable, held));
      }
    }
    return conditions;
  }

  [[nodiscard]] const Argument& renamed(const Argument& argument) const {
    const auto binds = [&](const auto& entry) { return entry.first == argument; };
    return std::find_if(scope_.rbegin(), scope_.rend(), binds)->second;
  }

  Formula visit(const Formula& formula) {
    if (copying_ > 0 && ++copied_nodes_ > max_unfolded_nodes) {
      cannot_express(dialect_, "these nested counts in a short form", statement_.span);
    }
    if (formula.kind == Kind::truth || formula.kind == Kind::falsity) {
      return formula.kind == Kind::truth ? tautology() : negated(tautology());
    }
    if (is_quantifier(formula.kind)) {
      return visit_quantifier(formula);
    }
    Formula result{.kind = formula.kind, .predicate = formula.predicate};
    for (const Argument& argument : formula.arguments) {
      result.arguments.push_back(renamed(argument));
      if (formula.kind == Kind::atom && !argument.constant) {
        in_atoms_.insert(result.arguments.back().name);
      }
    }
    for (const Formula& operand : formula.operands) {
      result.operands.push_back(visit(operand));
    }
    return result;
  }

  /// `p v !p`, with no free variable but `about`, if that is given.
  Formula tautology(const Argument* about = nullptr) {
    const auto fits = [&](const Predicate::Slot& slot) {
      return about != nullptr && slot.domain == about->domain;
    };
    const Predicate* simplest =
        narrowest_predicate(model_, about == nullptr ? std::nullopt : std::optional(about->domain));
    if (simplest == nullptr) {
      cannot_express(dialect_, "a truth value or a domain without any predicate", statement_.span);
    }
    Formula atom{.kind = Kind::atom, .predicate = simplest->name};
    for (const Predicate::Slot& slot : simplest->slots) {
      // No variable of the user's has a name that begins with '#'.
      atom.arguments.push_back(fits(slot) ? *about : Argument{"#" + slot.domain, slot.domain});
    }
    Formula formula = joined(Kind::disjunction, atom, negated(atom));
    for (const Argument& variable : free_variables(atom)) {
      if (variable.name.starts_with('#')) {
        formula = quantified(Kind::exists, variable, std::move(formula));
      }
    }
    return visit(formula);
  }

  /// Puts the variable in an atom if it is in none, since that is how other tools find its domain.
  Formula anchored(Formula formula, const Argument& variable) {
    if (dialect_.wfomc || in_atoms_.contains(renamed(variable).name)) {
      return formula;
    }
    return joined(Kind::conjunction, std::move(formula), tautology(&variable));
  }

  /// A new variable, and the conditions under which the quantifier counts it.
  std::pair<Argument, std::vector<Formula>> instance(const Formula& quantifier, bool positive) {
    const Argument variable = fresh(quantifier.arguments.front());
    std::vector<Formula> conditions;
    if (quantifier.other) {
      conditions = differences(variable);
    }
    scope_.emplace_back(quantifier.arguments.front(), variable);
    Formula body = anchored(visit(quantifier.operands.front()), quantifier.arguments.front());
    scope_.pop_back();
    conditions.push_back(positive ? std::move(body) : opposite(std::move(body)));
    return {variable, std::move(conditions)};
  }

  Formula bind(Kind kind, const Formula& quantifier, bool positive, std::uint64_t bound = 0) {
    auto [variable, conditions] = instance(quantifier, positive);
    return quantified(kind, variable, joined(Kind::conjunction, std::move(conditions)), bound);
  }

  Formula visit_quantifier(const Formula& formula) {
    if (dialect_.wfomc && formula.kind > Kind::forall &&
        formula.bound > (formula.kind == Kind::at_least ? 1 : 0)) {
      return bind(formula.kind, formula, true, formula.bound);
    }
    switch (formula.kind) {
      case Kind::exists:
        return at_least(1, formula);
      case Kind::forall:
        // pracmln has no FORALL.
        return formula.other || dialect_.name == "pracmln"
                   ? negated(bind(Kind::exists, formula, false))
                   : bind(Kind::forall, formula, true);
      case Kind::at_least:
        return at_least(formula.bound, formula);
      case Kind::at_most:
        return opposite(at_least(formula.bound + 1, formula));
      default:
        return exactly(formula.bound, formula);
    }
  }

  Formula exactly(std::uint64_t bound, const Formula& quantifier) {
    if (bound == 0) {
      return negated(at_least(1, quantifier));
    }
    Formula enough = at_least(bound, quantifier);
    return joined(Kind::conjunction, std::move(enough), negated(at_least(bound + 1, quantifier)));
  }

  Formula at_least(std::uint64_t bound, const Formula& quantifier) {
    if (bound == 1) {
      return bind(Kind::exists, quantifier, true);
    }
    if (bound == 0) {
      // The body stays, since its free variables multiply the groundings.
      Formula some = at_least(1, quantifier);
      return joined(Kind::disjunction, some, negated(some));
    }
    if (bound > max_unfolded_count) {
      cannot_express(dialect_, fmt::format("a count of {} in a short form", quantifier.bound),
                     statement_.span);
    }
    ++copying_;
    Formula result = different_witnesses(bound, quantifier, {});
    --copying_;
    return result;
  }

  // Earlier witnesses stay out of `scope_`: an inner `_OTHER` must not skip them.
  Formula different_witnesses(std::uint64_t count, const Formula& quantifier,
                              std::vector<Argument> earlier) {
    auto [variable, conditions] = instance(quantifier, true);
    for (const Argument& witness : earlier) {
      conditions.push_back(differ(variable, witness));
    }
    if (count > 1) {
      earlier.push_back(variable);
      conditions.push_back(different_witnesses(count - 1, quantifier, std::move(earlier)));
    }
    return quantified(Kind::exists, variable, joined(Kind::conjunction, std::move(conditions)));
  }

  const Statement& statement_;
  const Model& model_;
  const Dialect& dialect_;
  /// Each individual in scope, as it was written and as it is now.
  std::vector<std::pair<Argument, Argument>> scope_;
  NameSet in_atoms_;
  std::size_t constants_ = 0;
  std::size_t variables_ = 0;
  std::size_t copying_ = 0;
  std::size_t copied_nodes_ = 0;
};

}  // namespace

void cannot_express(const Dialect& dialect, std::string_view construct, const Span& span) {
  throw InputError({span, fmt::format("{} cannot express {}", dialect.title, construct),
                    "the native syntax can"});
}

Formula lowered(const Statement& statement, const Model& model, const Dialect& dialect) {
  return Lowering(statement, model, dialect).lower();
}

}  // namespace aggcheck
