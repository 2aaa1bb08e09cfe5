// The marginal is Z1 / (Z0 + Z1), where Zb is the total weight with the query's atom held at b.
// Whatever multiplies both by one function of the sizes is left out first: parts of the model that
// share no predicate with the query, and children that are proved to have no side effect.
// A closed form serves all sizes at once. Without one, the counter counts each size.
#include "engine/counting/marginals/mln_marginal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/counting/counter/shares.hpp"
#include "engine/counting/marginals/total_weight.hpp"
#include "engine/verdicts/deciding/elimination.hpp"
#include "formulas/numbers/size_symbols.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_for_children = Budget::default_steps / 20;
constexpr std::uint64_t steps_per_count = Budget::default_steps / 5;

Problem keeping(const Problem& problem, const std::vector<std::size_t>& factors) {
  Problem result{.vocabulary = problem.vocabulary, .graph = problem.graph};
  for (const std::size_t position : factors) {
    result.factors.push_back(problem.factors[position]);
  }
  return result;
}

/// The distinct gates of all the factors.
std::vector<const Gate*> gates_in(const Problem& problem) {
  std::vector<Node> waiting;
  std::ranges::transform(problem.factors, std::back_inserter(waiting), &Factor::formula);
  std::vector<bool> seen;
  std::vector<const Gate*> gates;
  while (!waiting.empty()) {
    const Node node = waiting.back();
    waiting.pop_back();
    seen.resize(std::max<std::size_t>(seen.size(), node.gate() + 1));
    if (!seen[node.gate()]) {
      seen[node.gate()] = true;
      const Gate& gate = *gates.emplace_back(&problem.graph->gate(node));
      waiting.insert(waiting.end(), gate.operands.begin(), gate.operands.end());
    }
  }
  return gates;
}

std::uint64_t largest_bound_in(const Problem& problem) {
  std::uint64_t largest = 0;
  for (const Gate* gate : gates_in(problem)) {
    largest = std::max(largest, gate->bound);
  }
  return largest;
}

/// The open populations that some variable ranges over.
std::set<DomainId> populations_of(const Problem& problem) {
  std::vector<Term> terms;
  for (const Factor& factor : problem.factors) {
    terms.insert(terms.end(), factor.variables.begin(), factor.variables.end());
  }
  for (const Gate* gate : gates_in(problem)) {
    terms.insert(terms.end(), gate->terms.begin(), gate->terms.end());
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
/// equal the arguments, so that it can take an index like any other formula. `graph` is its own.
Problem holding(Problem problem, FormulaGraph& graph, PredicateId predicate,
                const std::vector<Term>& arguments, bool value) {
  Factor held;
  std::vector<Node> ways_out;
  for (const Term argument : arguments) {
    const auto place = static_cast<std::uint32_t>(held.variables.size());
    held.variables.push_back({Term::Kind::variable, argument.domain, place});
    ways_out.push_back(!graph.equality(held.variables.back(), argument));
  }
  ways_out.push_back(graph.atom(predicate, held.variables).negated_if(!value));
  held.formula = graph.disjunction(ways_out);
  problem.factors.push_back(std::move(held));
  return problem;
}

/// The total weights, as functions of the sizes, of problems that differ only in the value at which
/// they hold an atom.
class PartTotals {
 public:
  using Totals = std::vector<TotalWeight>;

  explicit PartTotals(std::vector<Problem> problems)
      : problems_(std::move(problems)), populations_(populations_of(problems_[0])) {}

  [[nodiscard]] const Problem& problem() const { return problems_[0]; }
  [[nodiscard]] const std::set<DomainId>& populations() const { return populations_; }

  /// Null if the problems have no cells, or too many.
  const Totals* totals(Budget& budget) {
    if (!std::exchange(is_tried_, true)) {
      totals_ = if_affordable(budget, populations_.empty() ? steps_per_count / 10 : steps_per_count,
                              [&](Budget& share) {
                                Totals totals;
                                totals.reserve(problems_.size());
                                for (const Problem& problem : problems_) {
                                  totals.emplace_back(problem, share);
                                }
                                return totals;
                              });
    }
    return totals_ ? &*totals_ : nullptr;
  }

 private:
  std::vector<Problem> problems_;
  std::set<DomainId> populations_;
  bool is_tried_ = false;
  std::optional<Totals> totals_;
};

/// Whether the cells of a problem are worth building in advance: it has an open population, and few
/// predicates and names.
bool is_narrow(const PartTotals& part) {
  constexpr double most_symbols = 14;
  const Problem& problem = part.problem();
  std::set<PredicateId> predicates;
  for (const Gate* gate : gates_in(problem)) {
    if (gate->kind == Gate::Kind::atom) {
      predicates.insert(gate->predicate);
    }
  }
  double symbols = 0;
  std::size_t names = 0;
  for (const PredicateId predicate : predicates) {
    double copies = 1;
    for (const DomainId domain : problem.vocabulary.relations[predicate].domains) {
      const Population& population = problem.vocabulary.populations[domain];
      if (population.extent == Population::Extent::open) {
        names = std::max(names, population.named.size());
      } else {
        copies *= static_cast<double>(population.named.size());
      }
    }
    symbols += copies;
  }
  return !part.populations().empty() && symbols + static_cast<double>(names) <= most_symbols;
}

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
  MlnMarginal(Problem model, const Query& query, Budget& budget, Progress progress)
      : graph_(std::make_shared<FormulaGraph>(*model.graph)),
        query_(query.predicate),
        counter_(std::move(progress)) {
    model.graph = graph_;
    arguments_ = name_individuals(model.vocabulary, query);
    within_ = sizes_for({}, model.vocabulary);
    largest_bound_ = largest_bound_in(model);
    focus(holding(std::move(model), *graph_, query_, arguments_, false));
    const Problem& own = own_->problem();
    const auto is_symbolic = [](const Factor& factor) {
      return factor.weight && (factor.weight->has_parameters() || has_size(*factor.weight));
    };
    if (is_narrow(*own_) || std::ranges::any_of(own.factors, is_symbolic)) {
      reduce(budget);
    }
  }

  std::optional<ExactOrBall> at(const Sizes& sizes, Budget& budget) override {
    try {
      return value_at(sizes, budget);
    } catch (const BudgetExceeded& limit) {
      if (limit.is_timeout() || !reduce(budget)) {
        throw;
      }
      return value_at(sizes, budget);
    }
  }

  std::optional<std::vector<MarginalForm>> forms(Budget& budget) override {
    if (!is_reduced_ && !depends_on_sizes()) {
      // Cells would give the same number, which is no shorter for that.
      const std::optional<Real> value = short_value(budget);
      if (value || (last_ && last_->second)) {
        return value ? std::optional(std::vector{MarginalForm{within_, {ClosedForm(*value)}}})
                     : std::nullopt;
      }
    }
    reduce(budget);
    if (!has_closed_form(budget)) {
      return std::nullopt;
    }
    const PartTotals::Totals& totals = *own_->totals(budget);
    // Parts share no atom, so a world is possible just where each part has one.
    Condition possible =
        either(totals[0].positive_sizes(budget), totals[1].positive_sizes(budget), budget);
    bool all_counted = true;
    for (PartTotals& constraints : others_) {
      if (const PartTotals::Totals* other = constraints.totals(budget)) {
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
    return own_->populations().contains(domain) ||
           std::ranges::any_of(others_, [&](const PartTotals& constraints) {
             return constraints.populations().contains(domain);
           });
  }

  [[nodiscard]] std::uint64_t largest_bound() const override { return largest_bound_; }

 private:
  /// A model without populations is asked about its one size again, for its class level and form.
  std::optional<ExactOrBall> value_at(const Sizes& sizes, Budget& budget) {
    if (!last_ || last_->first != sizes) {
      last_ = {sizes, new_value_at(sizes, budget)};
    }
    return last_->second;
  }

  std::optional<ExactOrBall> new_value_at(const Sizes& sizes, Budget& budget) {
    for (PartTotals& constraints : others_) {
      const PartTotals::Totals* totals =
          is_narrow(constraints) ? constraints.totals(budget) : nullptr;
      if (totals != nullptr ? !totals->front().is_positive(sizes)
                            : !counter_.count({constraints.problem(), sizes, {}}, budget)) {
        return std::nullopt;
      }
    }
    if (is_reduced_ && has_closed_form(budget)) {
      return by_closed_form(*own_->totals(budget), sizes, budget);
    }
    CountingProblem counted{own_->problem(), sizes, {}};
    counted.problem.factors.back() = {.formula = graph_->atom(query_, arguments_)};
    return chance_of_last(std::move(counted), counter_, budget);
  }

  /// Leaves out the children, unless there is a closed form with them. True if it does so now.
  bool reduce(Budget& budget) {
    const Problem& own = own_->problem();
    if (std::exchange(is_reduced_, true) ||
        (sizes_in_weights(own.vocabulary, own.factors).empty() && has_closed_form(budget))) {
      return false;
    }
    const Problem simpler = without_children(own, query_, budget);
    if (simpler.factors.size() == own.factors.size()) {
      return false;
    }
    focus(simpler);
    return true;
  }

  [[nodiscard]] bool depends_on_sizes() const {
    for (DomainId domain = 0; domain < within_.size(); ++domain) {
      if (may_depend_on(domain)) {
        return true;
      }
    }
    return false;
  }

  /// The value at the least size, if it is short.
  std::optional<Real> short_value(Budget& budget) {
    const auto first = [&](Budget& share) { return value_at(corner(within_), share); };
    const auto value = if_affordable(budget, steps_per_count, first).value_or(std::nullopt);
    return value ? abridged(*value).exact : std::nullopt;
  }

  static std::optional<ExactOrBall> by_closed_form(const PartTotals::Totals& totals,
                                                   const Sizes& sizes, Budget& budget) {
    const bool may_fail = totals[0].is_positive(sizes);
    const bool may_hold = totals[1].is_positive(sizes);
    if (!may_fail || !may_hold) {
      return may_fail || may_hold ? std::optional(amount_of(Real(may_hold ? 1 : 0))) : std::nullopt;
    }
    const auto exact = [&](Budget& share) -> std::optional<ExactOrBall> {
      const Real with = totals[1].exact(sizes, share);
      return amount_of(with / (totals[0].exact(sizes, share) + with));
    };
    if (std::optional<ExactOrBall> value = if_short(totals[0].has_parameters(), budget, exact)) {
      return value;
    }
    return probability_with_odds([&](long precision) {
      return totals[0].enclosure(sizes, precision, budget) /
             totals[1].enclosure(sizes, precision, budget);
    });
  }

  /// Counts the part that has the last factor, which holds the query's atom. Of the other parts it
  /// matters only whether their hard formulas can be met.
  void focus(const Problem& problem) {
    for (Part& part : independent_parts(problem, PredicateGraph(problem))) {
      if (part.factors.back() + 1 == problem.factors.size()) {
        part.factors.pop_back();
        const Problem own = keeping(problem, part.factors);
        own_.emplace(std::vector{holding(own, *graph_, query_, arguments_, false),
                                 holding(own, *graph_, query_, arguments_, true)});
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
    const PartTotals::Totals* totals = own_->totals(budget);
    return totals != nullptr && (*totals)[0].closed_form() && (*totals)[1].closed_form();
  }

  /// That of the model, with the formulas that hold the query.
  std::shared_ptr<FormulaGraph> graph_;
  PredicateId query_;
  std::vector<Term> arguments_;
  Box within_;
  std::uint64_t largest_bound_ = 0;
  Counter counter_;
  std::optional<std::pair<Sizes, std::optional<ExactOrBall>>> last_;
  /// Whether the children are left out, and a closed form has been looked for.
  bool is_reduced_ = false;
  std::optional<PartTotals> own_;
  std::vector<PartTotals> others_;
};

}  // namespace

std::unique_ptr<Marginal> mln_marginal(const Problem& model, const Query& query, Budget& budget,
                                       const Progress& progress) {
  return std::make_unique<MlnMarginal>(model, query, budget, progress);
}

ExactOrBall partition_function(const Problem& model, const Sizes& sizes, Budget& budget,
                               const Progress& progress) {
  return Counter(progress).count({model, sizes, {}}, budget).value_or(amount_of(Real()));
}

}  // namespace aggcheck
