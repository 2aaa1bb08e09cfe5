// The children are summed out from the last to the first, as `decide` does it. A child that leaves
// a side effect gets the compensation for it, once with each of its own values, so that it is among
// the child's own formulas. Where that speaks of other children, it is added once more with the
// opposite weight: it is then their side effect, and is passed on in turn until only parents are
// left in it.
#include "engine/aggregators/repair/rebalancing.hpp"

#include <algorithm>

#include "engine/aggregators/repair/compensation.hpp"
#include "engine/algebra/affordable.hpp"
#include "engine/algebra/solving/shapes.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/prover.hpp"
#include "formulas/questions/roles.hpp"

namespace aggcheck {
namespace {

/// A weight that is passed on may double in length with each child that it passes.
void require_short(const Real& weight) {
  constexpr std::size_t longest = 200;
  if (algebra::bulk(weight) > longest) {
    throw BudgetExceeded(
        "number-size",
        "the exact weights that cancel the side effect grow with each child that builds on "
        "another, and are too long to write. If the weights are only rounded, 'aggcheck check "
        "--tolerance' can accept the model as it is");
  }
}

Statement narrowed_by(Statement statement, Formula conjunct) {
  const bool is_list = statement.formula.kind == Formula::Kind::conjunction;
  const Conjuncts before = is_list ? statement.formula.operands : Conjuncts{statement.formula};
  statement.formula = conjunction_of(before + Conjuncts{std::move(conjunct)});
  return statement;
}

class Rebalancer {
 public:
  Rebalancer(const PosedQuestion& posed, const std::set<std::string>& sound, Budget& budget)
      : posed_(posed), added_(posed.children, posed.hidden), budget_(budget) {
    frame_.distinct = posed.models[0].distinct;
    for (const Model& model : posed.models) {
      std::ranges::copy(model.domains, std::back_inserter(frame_.domains));
      std::ranges::copy(model.parameters, std::back_inserter(frame_.parameters));
      std::ranges::copy(model.fixed, std::back_inserter(frame_.fixed));
      for (const Predicate& predicate : model.predicates) {
        declarations_.try_emplace(predicate.name, &predicate);
      }
    }
    for (const Statement& statement : posed.models[0].statements) {
      keep(statement);
    }
    for (const std::string& name : sound) {
      drop(name);
    }
    for (const Relation& relation : posed.problem.vocabulary.relations) {
      if (added_.contains(relation.name) && !sound.contains(relation.name)) {
        children_.push_back(relation.name);
      }
    }
  }

  std::optional<std::vector<Statement>> run() && {
    for (bool advanced = true; advanced && !children_.empty();) {
      advanced = false;
      for (std::size_t index = children_.size(); index-- > 0;) {
        if (sum_out(children_[index])) {
          children_.erase(children_.begin() + static_cast<std::ptrdiff_t>(index));
          advanced = true;
        }
      }
    }
    return children_.empty() ? std::optional(std::move(formulas_)) : std::nullopt;
  }

 private:
  void keep(const Statement& statement) {
    NameSet names;
    add_predicate_names(statement.formula, names);
    for (const std::string& name : names) {
      lines_of_[name].push_back(lines_.size());
    }
    lines_.emplace_back(statement);
  }

  void drop(const std::string& child) {
    for (const std::size_t line : lines_of_[child]) {
      lines_[line].reset();
    }
  }

  /// The formulas that are left with the child, as a model in which all else is a parent.
  Model family_of(const std::string& child) {
    Model model = frame_;
    NameSet names{child};
    for (const std::size_t line : lines_of_[child]) {
      if (const std::optional<Statement>& statement = lines_[line]) {
        add_predicate_names(statement->formula, names);
        model.statements.push_back(*statement);
      }
    }
    for (const std::string& name : names) {
      model.predicates.push_back(*declarations_.at(name));
    }
    budget_.spend(100 * (model.statements.size() + model.parameters.size()));
    return model;
  }

  bool sum_out(const std::string& child) {
    const Question& whole = posed_.question;
    const PosedQuestion family =
        pose({.children = {child}, .fixed = whole.fixed, .settings = whole.settings},
             {family_of(child)});
    const auto compensate = [&](Budget& share) {
      if (!is_possible_everywhere(family.problem, share)) {
        return Compensation{.found = false};
      }
      Compensation found = compensation_for(family.problem, family, share);
      return found.found || prove(family.problem, share).holds != Answer::yes ? found
                                                                              : Compensation();
    };
    const std::optional<Compensation> found =
        if_affordable(budget_, steps_per_attempt / 3, compensate);
    if (!found || !found->found) {
      return false;
    }
    drop(child);
    for (std::size_t index = 0; index < found->formulas.size(); ++index) {
      add(found->formulas[index], found->about_child[index], family.weights);
    }
    return true;
  }

  /// A child that rules out some of its parents' values must wait for those to be summed out.
  static bool is_possible_everywhere(const Problem& problem, Budget& budget) {
    const auto is_hard = [](const Factor& factor) {
      return factor.use == Factor::Use::weighed && !factor.weight;
    };
    return std::ranges::none_of(problem.factors, is_hard) ||
           prove(support_of(problem), budget).holds != Answer::no;
  }

  void add(Statement statement, const Formula& about_child, const Weights& weights) {
    formulas_.push_back(narrowed_by(statement, about_child));
    formulas_.push_back(narrowed_by(statement, negated(about_child)));
    if (added_.first_in(statement.formula)) {
      const Real weight = weights.value(statement.weight.value());
      require_short(weight);
      statement.weight = to_expression(-weight);
      formulas_.push_back(statement);
      keep(statement);
    }
  }

  const PosedQuestion& posed_;
  AddedPredicates added_;
  Budget& budget_;
  /// The declarations that every family has.
  Model frame_;
  std::map<std::string, const Predicate*> declarations_;
  /// Those of a child that is summed out are absent.
  std::vector<std::optional<Statement>> lines_;
  std::map<std::string, std::vector<std::size_t>> lines_of_;
  std::vector<std::string> children_;
  std::vector<Statement> formulas_;
};

}  // namespace

std::optional<std::vector<Statement>> rebalancing_of(const PosedQuestion& posed,
                                                     const std::set<std::string>& sound,
                                                     Budget& budget) {
  return Rebalancer(posed, sound, budget).run();
}

}  // namespace aggcheck
