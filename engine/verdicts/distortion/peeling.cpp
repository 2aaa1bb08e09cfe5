// Summing a child out of all the formulas that mention it leaves a function of its family. If that
// lies between m and M wherever the other factors are not zero, then g lies between m and M times
// the g of those others. So the two distortions differ by ln(M/m) at most. This holds for any child
// and any further formulas that go with it; the choices only decide how tight the bounds are.
//
// A function that is a small table can instead stay in the problem, as one formula for each row.
// Then only the rounding of those formulas' weights is lost.
#include "engine/verdicts/distortion/peeling.hpp"

#include <cln/dfloat.h>
#include <cln/real.h>

#include <algorithm>
#include <cmath>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/predicate_graph.hpp"
#include "formulas/invariant.hpp"

namespace aggcheck::distortion {
namespace {

/// A predicate that leaves more than this is likely a parent, whose turn has not come.
constexpr double small_distortion = 0.02;
constexpr double mere_rounding = 1e-5;
constexpr double no_distortion = 1e-30;
constexpr int most_misses = 3;
constexpr std::size_t most_rows_kept = 64;

using Positions = std::vector<std::size_t>;

class Peeler {
 public:
  Peeler(const Problem& problem, Planner& planner)
      : formulas_(std::make_shared<FormulaGraph>(*problem.graph)),
        problem_{.vocabulary = problem.vocabulary, .graph = formulas_, .factors = problem.factors},
        graph_(problem),
        planner_(planner),
        gone_(problem.factors.size()) {
    for (PredicateId id = 0; id < problem.vocabulary.relations.size(); ++id) {
      ids_.emplace(problem.vocabulary.relations[id].name, id);
    }
    for (const PredicateId child : claims_of(problem).summed) {
      enqueue(child);
    }
  }

  PlanPointer run(std::size_t kept) && {
    while (turns_.size() > kept) {
      remove(next_child());
    }
    Part rest;
    for (std::size_t position = 0; position < gone_.size(); ++position) {
      if (!gone_[position]) {
        rest.factors.push_back(position);
      }
    }
    for (const auto& [child, turn] : turns_) {
      rest.summed.push_back(child);
    }
    return by_parts({planner_.plan(problem_of(problem_, rest))}, std::move(errors_));
  }

 private:
  /// The least goes first. All formulas of a table's child have the same predicates, and later
  /// children tend to be built on earlier ones.
  struct Turn {
    std::size_t beyond_one_formula = 0;
    bool has_several_scopes = false;
    std::ptrdiff_t earliness = 0;
    PredicateId child = 0;

    friend auto operator<=>(const Turn&, const Turn&) = default;
  };

  struct Trial {
    Part part;
    PlanPointer plan;
    double distortion = 0;
  };

  [[nodiscard]] Positions live_factors(PredicateId predicate) const {
    Positions factors = graph_.factors_of[predicate];
    planner_.budget().spend(factors.size());
    std::erase_if(factors, [&](std::size_t factor) { return gone_[factor]; });
    return factors;
  }

  [[nodiscard]] std::set<PredicateId> family_of(const Positions& factors) const {
    std::set<PredicateId> family;
    for (const std::size_t factor : factors) {
      family.insert(graph_.predicates_of[factor].begin(), graph_.predicates_of[factor].end());
    }
    return family;
  }

  void forget(PredicateId child) {
    if (const auto turn = turns_.extract(child)) {
      fresh_.erase(turn.mapped());
      tried_.erase(turn.mapped());
    }
  }

  void enqueue(PredicateId child) {
    forget(child);
    const Positions own = live_factors(child);
    std::set<std::size_t> widths;
    for (const std::size_t factor : own) {
      if (problem_.factors[factor].weight || graph_.predicates_of[factor].size() > 1) {
        widths.insert(graph_.predicates_of[factor].size());
      }
    }
    const Turn turn{widths.empty() ? 0 : family_of(own).size() - *widths.rbegin(),
                    widths.size() > 1, own.empty() ? 0 : -static_cast<std::ptrdiff_t>(own[0]),
                    child};
    turns_.emplace(child, turn);
    fresh_.insert(turn);
  }

  /// The first child that leaves little. If a few in a row do not, the first with a finite bound.
  PredicateId next_child() {
    for (int misses = 0; !fresh_.empty() && misses < most_misses; ++misses) {
      const Turn turn = fresh_.extract(fresh_.begin()).value();
      if (tried_.emplace(turn, best_trial(turn.child)).first->second.distortion <=
          small_distortion) {
        return turn.child;
      }
    }
    const auto finite = std::ranges::find_if(
        tried_, [](const auto& entry) { return std::isfinite(entry.second.distortion); });
    const bool prefers_finite = finite != tried_.end() && finite->first.beyond_one_formula == 0 &&
                                !finite->first.has_several_scopes;
    return (prefers_finite ? finite : tried_.begin())->first.child;
  }

  Trial trial_of(Part part) {
    PlanPointer plan = planner_.plan_whole(problem_of(problem_, part));
    const double distortion = planner_.measure(*plan);
    return {std::move(part), std::move(plan), distortion};
  }

  /// The other formulas that touch a child's parents.
  struct Surroundings {
    /// Those within its family, by kind.
    Positions given;
    Positions hard;
    Positions soft;
    Positions wider_given;
  };

  [[nodiscard]] Surroundings surroundings_of(PredicateId child, const Positions& own) const {
    std::set<PredicateId> parents = family_of(own);
    parents.erase(child);
    std::set<std::size_t> touching;
    for (const PredicateId parent : parents) {
      std::ranges::copy(live_factors(parent), std::inserter(touching, touching.end()));
    }
    Surroundings found;
    for (const std::size_t position : touching) {
      const Factor& factor = problem_.factors[position];
      const bool within = std::ranges::includes(parents, graph_.predicates_of[position]);
      if (factor.use == Factor::Use::given) {
        (within ? found.given : found.wider_given).push_back(position);
      } else if (within) {
        (factor.weight ? found.soft : found.hard).push_back(position);
      }
    }
    return found;
  }

  /// Sets of formulas over the parents that may be there to cancel a distortion of this size.
  [[nodiscard]] std::set<Positions> compensations(Positions soft, double distortion) const {
    const auto magnitude = [&](std::size_t factor) {
      return guess(by_weights({problem_.factors[factor]})
                       ->bounds(planner_.probe(), 0, planner_.budget())
                       .upper);
    };
    if (soft.empty() || distortion <= small_distortion / 10 || std::isinf(distortion)) {
      return {};
    }
    const auto miss = [&](std::size_t factor) { return std::abs(magnitude(factor) - distortion); };
    std::set<Positions> sets{soft, {std::ranges::min(soft, {}, miss)}};
    std::erase_if(soft, [&](std::size_t factor) {
      return std::ranges::any_of(graph_.predicates_of[factor],
                                 [&](PredicateId predicate) { return turns_.contains(predicate); });
    });
    if (!soft.empty()) {
      sets.insert(soft);
    }
    return sets;
  }

  Trial best_trial(PredicateId child) {
    const Positions own = live_factors(child);
    const Surroundings near = surroundings_of(child, own);
    const Part plain = with_factors({.factors = own, .summed = {child}}, near.given);
    Trial best = trial_of(plain);
    const auto consider = [&](Part part, double gain) {
      if (best.distortion > no_distortion) {
        Trial other = trial_of(std::move(part));
        if (gain * other.distortion < best.distortion) {
          best = std::move(other);
        }
      }
    };
    // A world that breaks a remaining hard formula has no weight, whatever the child leaves.
    if (!near.hard.empty()) {
      consider({plain.factors, plain.summed, near.hard}, 1);
    }
    if (!near.wider_given.empty() && best.distortion > small_distortion) {
      consider(with_factors(best.part, near.wider_given), 1);
    }
    const Part uncompensated = best.part;
    for (const Positions& more : compensations(near.soft, best.distortion)) {
      consider(with_factors(uncompensated, more), 2);
    }
    return best;
  }

  Node row_formula(const UnaryForm& form, const Box& cell) {
    std::vector<Node> literals;
    for (AxisId axis = 0; axis < cell.size(); ++axis) {
      const Feature& atom = form.propositions[axis];
      if (atom.role != Role::summed && cell[axis] != Interval()) {
        const PredicateId id = ids_.at(form.vocabulary.relations[atom.predicate].name);
        literals.push_back(formulas_->atom(id, atom.arguments).negated_if(cell[axis].low == 0));
      }
    }
    return formulas_->conjunction(literals);
  }

  void append(Factor factor) {
    for (const PredicateId id :
         graph_.predicates_of.emplace_back(predicates_in(*formulas_, factor.formula))) {
      graph_.factors_of[id].push_back(problem_.factors.size());
    }
    problem_.factors.push_back(std::move(factor));
    gone_.push_back(false);
  }

  /// Puts what the child leaves back into the problem, and returns the plan for what that loses.
  PlanPointer keep_rows(const Trial& trial) {
    const SummedForm* form = trial.plan->form();
    const auto table = form != nullptr ? form->table(planner_.budget()) : std::nullopt;
    const auto is_long = [](const Entry& entry) {
      return entry.log_g && std::abs(guess(entry.log_g)) > 1e100;
    };
    if (!table || table->size() > most_rows_kept || std::ranges::any_of(*table, is_long)) {
      return trial.plan;
    }
    const Span span = problem_.factors[trial.part.factors[0]].span;
    std::optional<Ball> first;
    Ball least;
    Ball most;
    for (const auto& [cell, log_g] : *table) {
      const Node row = row_formula(form->product().form, cell);
      if (!log_g) {
        append({.formula = !row, .span = span});
        continue;
      }
      first = first.value_or(*log_g);
      Ball weight = *log_g - *first;
      if (std::abs(guess(weight)) > no_distortion) {
        const Rational near = cln::rational(cln::cl_DF(guess(weight)));
        append({.weight = Real(near), .formula = row, .span = span});
        weight -= Ball(near);
      }
      least = min(least, weight);
      most = max(most, weight);
    }
    return at_all_sizes({.upper = most - least});
  }

  void remove(PredicateId child) {
    const Trial trial = tried_.at(turns_.at(child));
    forget(child);
    for (const std::size_t factor : trial.part.factors) {
      gone_[factor] = problem_.factors[factor].use != Factor::Use::given;
    }
    invariant(live_factors(child).empty(), "a child is summed out of all of its formulas");
    const bool keeps =
        planner_.children() != Children::apart &&
        trial.distortion >
            (planner_.children() == Children::roughly ? mere_rounding : no_distortion);
    errors_.push_back(keeps ? keep_rows(trial) : trial.plan);
    for (const PredicateId neighbour : family_of(trial.part.factors)) {
      if (turns_.contains(neighbour)) {
        enqueue(neighbour);
      }
    }
    // A trial is void once it takes or assumes a formula that has gone with another child.
    std::vector<PredicateId> stale;
    const auto is_gone = [&](std::size_t factor) -> bool { return gone_[factor]; };
    for (const auto& [turn, other] : tried_) {
      planner_.budget().spend(1 + other.part.factors.size() / 8);
      if (std::ranges::any_of(other.part.factors, is_gone) ||
          std::ranges::any_of(other.part.assumed, is_gone)) {
        stale.push_back(turn.child);
      }
    }
    for (const PredicateId other : stale) {
      enqueue(other);
    }
  }

  std::shared_ptr<FormulaGraph> formulas_;
  /// It grows by the rows that are kept.
  Problem problem_;
  PredicateGraph graph_;
  Planner& planner_;
  std::vector<bool> gone_;
  std::map<std::string, PredicateId> ids_;
  /// Each child that remains is either fresh or tried.
  std::map<PredicateId, Turn> turns_;
  std::set<Turn> fresh_;
  std::map<Turn, Trial> tried_;
  std::vector<PlanPointer> errors_;
};

}  // namespace

PlanPointer one_by_one(const Problem& problem, std::size_t kept, Planner& planner) {
  return Peeler(problem, planner).run(kept);
}

}  // namespace aggcheck::distortion
