// The marginal is Z1 / (Z0 + Z1), where Zb is the total weight with the query's atom held at b.
// Whatever multiplies both by one function of the sizes is left out first: parts of the model that
// share no predicate with the query, and children that are proved to have no side effect.
#include "engine/counting/marginals/mln_marginal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/counting/marginals/total_weight.hpp"
#include "engine/verdicts/deciding/elimination.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_for_children = Budget::default_steps / 20;
constexpr std::uint64_t steps_per_count = Budget::default_steps / 5;
constexpr std::uint64_t largest_grounded_population = 200;

Problem keeping(const Problem& problem, const std::vector<std::size_t>& factors) {
  Problem result{.vocabulary = problem.vocabulary, .graph = problem.graph};
  for (const std::size_t position : factors) {
    result.factors.push_back(problem.factors[position]);
  }
  return result;
}

/// The open populations that some variable ranges over.
std::set<DomainId> populations_of(const Problem& problem) {
  std::vector<Term> terms;
  for (const Factor& factor : problem.factors) {
    terms.insert(terms.end(), factor.variables.begin(), factor.variables.end());
    for (const Node part : problem.graph->parts(factor.formula)) {
      const Gate& gate = problem.graph->gate(part);
      terms.insert(terms.end(), gate.terms.begin(), gate.terms.end());
    }
  }
  std::set<DomainId> domains;
  for (const Term term : terms) {
    if (problem.vocabulary.populations[term.domain].extent == Population::Extent::open) {
      domains.insert(term.domain);
    }
  }
  return domains;
}

/// The problem with the hard formula that the atom has a value. It is written with variables that
/// equal the arguments, so that it can take an index like any other formula.
Problem holding(Problem problem, PredicateId predicate, const std::vector<Term>& arguments,
                bool value) {
  const auto graph = std::make_shared<FormulaGraph>();
  for (Factor& factor : problem.factors) {
    factor.formula = graph->copy(*problem.graph, factor.formula);
  }
  Factor held;
  std::vector<Node> ways_out;
  for (const Term argument : arguments) {
    const auto place = static_cast<std::uint32_t>(held.variables.size());
    held.variables.push_back({Term::Kind::variable, argument.domain, place});
    ways_out.push_back(!graph->equality(held.variables.back(), argument));
  }
  ways_out.push_back(graph->atom(predicate, held.variables).negated_if(!value));
  held.formula = graph->disjunction(ways_out);
  problem.factors.push_back(std::move(held));
  problem.graph = graph;
  return problem;
}

/// The total weights of problems that differ only in the value at which they hold an atom. Where
/// counting fails, populations are grounded one after another, the smallest first.
class PartTotals {
 public:
  using Totals = std::vector<TotalWeight>;

  explicit PartTotals(std::vector<Problem> problems)
      : problems_(std::move(problems)), populations_(populations_of(problems_[0])) {}

  [[nodiscard]] const Problem& problem() const { return problems_[0]; }
  [[nodiscard]] const std::set<DomainId>& populations() const { return populations_; }

  /// Null if they cannot be counted with just these populations grounded.
  const Totals* with(const ClosedSizes& closed, Budget& budget) {
    auto entry = known_.find(closed);
    if (entry == known_.end()) {
      const auto count = [&](Budget& share) { return count_with(closed, share); };
      entry = known_.emplace(closed, if_affordable(budget, steps_per_count, count)).first;
    }
    return entry->second ? &*entry->second : nullptr;
  }

  const Totals& at(const Sizes& sizes, Budget& budget) {
    std::vector<DomainId> order(populations_.begin(), populations_.end());
    std::ranges::stable_sort(order, {}, [&](DomainId domain) { return sizes[domain]; });
    ClosedSizes closed;
    const Totals* totals = with(closed, budget);
    for (const DomainId domain : order) {
      if (totals == nullptr && sizes[domain] <= largest_grounded_population) {
        closed.emplace(domain, sizes[domain]);
        totals = with(closed, budget);
      }
    }
    if (totals == nullptr) {
      throw BudgetExceeded("grounding", obstacle_ + ", and these sizes are too large to ground");
    }
    return *totals;
  }

 private:
  Totals count_with(const ClosedSizes& closed, Budget& budget) {
    Totals totals;
    for (Problem problem : problems_) {
      for (const auto& [domain, size] : closed) {
        problem = close_population(std::move(problem), domain, size);
      }
      try {
        totals.emplace_back(std::move(problem), budget);
      } catch (const OutsideFragment& outside) {
        obstacle_ = fmt::format("the model cannot be counted, as on line {} {}",
                                outside.span().line(), outside.what());
        throw;
      }
    }
    return totals;
  }

  std::vector<Problem> problems_;
  std::set<DomainId> populations_;
  std::map<ClosedSizes, std::optional<Totals>> known_;
  std::string obstacle_ = "the formulas tell too many cases apart to count them";
};

/// Without the formulas of the children that leave the rest unchanged. The last factor stays.
Problem without_children(Problem problem, PredicateId query, Budget& budget) {
  for (Relation& relation : problem.vocabulary.relations) {
    relation.role = Role::summed;
  }
  problem.vocabulary.relations[query].role = Role::varied;
  // Taking its place keeps the query's own factor from being taken for a compensation.
  const Factor last = std::exchange(problem.factors.back(), Factor{.formula = Node::truth(true)});
  const std::optional<Part> rest = if_affordable(budget, steps_for_children, [&](Budget& share) {
    return eliminate_children(problem, PredicateGraph(problem), share).rest;
  });
  problem.factors.back() = last;
  return rest ? keeping(problem, rest->factors) : problem;
}

class MlnMarginal : public Marginal {
 public:
  MlnMarginal(Problem model, const Query& query, Budget& budget) : query_(query.predicate) {
    arguments_ = name_individuals(model.vocabulary, query);
    within_ = sizes_for({}, model.vocabulary);
    for (const Factor& factor : model.factors) {
      for (const Node part : model.graph->parts(factor.formula)) {
        largest_bound_ = std::max(largest_bound_, model.graph->gate(part).bound);
      }
    }
    focus(holding(std::move(model), query_, arguments_, false));
    const Problem& own = counter_->problem();
    if (!sizes_in_weights(own.vocabulary, own.factors).empty() || !has_closed_form(budget)) {
      Problem simpler = without_children(counter_->problem(), query_, budget);
      if (simpler.factors.size() < counter_->problem().factors.size()) {
        focus(simpler);
      }
    }
  }

  std::optional<ExactOrBall> at(const Sizes& sizes, Budget& budget) override {
    for (PartTotals& constraints : others_) {
      if (!constraints.at(sizes, budget)[0].is_positive(sizes)) {
        return std::nullopt;
      }
    }
    const PartTotals::Totals& totals = counter_->at(sizes, budget);
    const bool may_fail = totals[0].is_positive(sizes);
    const bool may_hold = totals[1].is_positive(sizes);
    if (!may_fail || !may_hold) {
      return may_fail || may_hold ? std::optional(amount_of(Real(may_hold ? 1 : 0))) : std::nullopt;
    }
    const auto exact = [&](Budget& share) -> std::optional<ExactOrBall> {
      const std::optional<Real> against = totals[0].exact(sizes, share);
      const std::optional<Real> with = against ? totals[1].exact(sizes, share) : std::nullopt;
      return with ? std::optional(amount_of(*with / (*against + *with))) : std::nullopt;
    };
    if (std::optional<ExactOrBall> value = if_short(totals[0].has_parameters(), budget, exact)) {
      return value;
    }
    return probability_with_odds([&](long precision) {
      return totals[0].enclosure(sizes, precision, budget) /
             totals[1].enclosure(sizes, precision, budget);
    });
  }

  std::optional<std::vector<MarginalForm>> forms(Budget& budget) override {
    if (!has_closed_form(budget)) {
      return std::nullopt;
    }
    const PartTotals::Totals& totals = *counter_->with({}, budget);
    // Parts share no atom, so a world is possible just where each part has one.
    Condition possible =
        either(totals[0].positive_sizes(budget), totals[1].positive_sizes(budget), budget);
    bool all_counted = true;
    for (PartTotals& constraints : others_) {
      if (const PartTotals::Totals* other = constraints.with({}, budget)) {
        possible = both(possible, (*other)[0].positive_sizes(budget), budget);
      } else {
        all_counted = false;
      }
    }
    const auto quotient = [](const ClosedForm& against, const ClosedForm& with) {
      return Quotient{with, against + with};
    };
    const auto everywhere =
        combine(totals[0].closed_form().value(), totals[1].closed_form().value(), quotient, budget);
    const auto by_cell = only_where(possible, everywhere, budget);
    std::vector<MarginalForm> found;
    const auto visit = [&](const Box& sizes, Diagram::Label label) {
      if (const auto& form = by_cell.value(label)) {
        found.push_back({sizes, *form, all_counted});
      }
    };
    for_each_cell(by_cell.diagram(), within_, visit, budget);
    return found;
  }

  [[nodiscard]] bool may_depend_on(DomainId domain) const override {
    return counter_->populations().contains(domain) ||
           std::ranges::any_of(others_, [&](const PartTotals& constraints) {
             return constraints.populations().contains(domain);
           });
  }

  [[nodiscard]] std::uint64_t largest_bound() const override { return largest_bound_; }

 private:
  /// Counts the part that has the last factor, which holds the query's atom. Of the other parts it
  /// matters only whether their hard formulas can be met.
  void focus(const Problem& problem) {
    for (Part& part : independent_parts(problem, PredicateGraph(problem))) {
      if (part.factors.back() + 1 == problem.factors.size()) {
        part.factors.pop_back();
        const Problem own = keeping(problem, part.factors);
        counter_.emplace(std::vector{holding(own, query_, arguments_, false),
                                     holding(own, query_, arguments_, true)});
        continue;
      }
      std::erase_if(part.factors,
                    [&](std::size_t factor) { return problem.factors[factor].weight.has_value(); });
      if (!part.factors.empty()) {
        others_.emplace_back(std::vector{keeping(problem, part.factors)});
      }
    }
  }

  bool has_closed_form(Budget& budget) {
    const PartTotals::Totals* totals = counter_->with({}, budget);
    return totals != nullptr && (*totals)[0].closed_form() && (*totals)[1].closed_form();
  }

  PredicateId query_;
  std::vector<Term> arguments_;
  Box within_;
  std::uint64_t largest_bound_ = 0;
  std::optional<PartTotals> counter_;
  std::vector<PartTotals> others_;
};

}  // namespace

std::unique_ptr<Marginal> mln_marginal(const Problem& model, const Query& query, Budget& budget) {
  return std::make_unique<MlnMarginal>(model, query, budget);
}

ExactOrBall partition_function(const Problem& model, const Sizes& sizes, Budget& budget) {
  PartTotals counter({model});
  const TotalWeight& total = counter.at(sizes, budget)[0];
  Real untested = -total.tested_atoms(sizes);
  for (const Relation& relation : model.vocabulary.relations) {
    Integer atoms = 1;
    for (const DomainId domain : relation.domains) {
      atoms = atoms * Integer(sizes[domain]);
    }
    untested = untested + Real(atoms);
  }
  const Real doubling = exp(untested * log(Real(2)));
  const auto exact = [&](Budget& share) -> std::optional<ExactOrBall> {
    const std::optional<Real> tested = total.exact(sizes, share);
    return tested ? std::optional(amount_of(doubling * *tested)) : std::nullopt;
  };
  if (std::optional<ExactOrBall> value = if_short(total.has_parameters(), budget, exact)) {
    return std::move(*value);
  }
  return amount_of([&](long precision) {
    return enclose(doubling, precision) * total.enclosure(sizes, precision, budget);
  });
}

}  // namespace aggcheck
