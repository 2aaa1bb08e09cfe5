// The pair rule, for formulas with at most two variables. The 1-type of an individual is the value
// of its signals. Its other atoms are summed out into a weight w(s), and the atoms between two
// individuals, in both directions, into a factor r(s,t).
#include <algorithm>
#include <set>

#include "engine/counting/counter/rules.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t most_one_types = 2048;
constexpr double most_symbolic_terms = 10'000;

/// Equal keys mean equal sums. Nothing if a number is not exact.
std::optional<std::pair<std::vector<std::uint64_t>, std::vector<Real>>> key_of(
    const KindModel& model) {
  std::vector<std::uint64_t> shape{static_cast<std::uint64_t>(model.precision)};
  std::vector<const Quantity*> numbers;
  std::set<std::size_t> kinds;
  for (const KindGroup& group : model.groups) {
    shape.insert(shape.end(), {group.size, group.weights.size()});
    for (const auto& [kind, weight] : group.weights) {
      shape.push_back(kind);
      kinds.insert(kind);
      numbers.push_back(&weight);
    }
  }
  for (const std::size_t first : kinds) {
    for (const std::size_t second : kinds) {
      numbers.push_back(&model.factor(first, second));
    }
  }
  std::vector<Real> exact;
  exact.reserve(numbers.size());
  for (const Quantity* number : numbers) {
    if (!number->exact()) {
      return std::nullopt;
    }
    exact.push_back(*number->exact());
  }
  return std::pair{std::move(shape), std::move(exact)};
}

}  // namespace

// Factors on pairs that see only one of the two individuals are eliminated: they leave a table
// over its atoms, and need no signal. The others are `mutual`.
std::map<DomainId, Rules::Specimen> Rules::specimens(const LiftedProblem& part,
                                                     LiftedFactors& mutual, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  std::map<DomainId, Specimen> sorts;
  for (const auto& [sort, size] : part.sizes) {
    sorts[sort].member = rewriter.new_member(part.factors, sort);
  }
  LiftedFactors on_pairs;
  for (const LiftedFactor& factor : common_factors(part.factors)) {
    if (factor.variables.size() == 2) {
      on_pairs.push_back(factor);
      continue;
    }
    Specimen& specimen = sorts.at(factor.variables[0].domain);
    specimen.factors.push_back(ground_factor(
        rewriter.at_member(factor, factor.variables[0], specimen.member), precision_));
  }
  for (LiftedFactors& linked : rewriter.parts(on_pairs, 2)) {
    const std::optional<std::vector<Term>> index = rewriter.index_of(linked);
    if (!index) {
      mutual.insert(mutual.end(), linked.begin(), linked.end());
      continue;
    }
    Specimen& specimen = sorts.at(index->front().domain);
    for (std::size_t position = 0; position < linked.size(); ++position) {
      linked[position] = rewriter.at_member(linked[position], (*index)[position], specimen.member);
    }
    SortSizes others = part.sizes;
    --others.at(specimen.member.domain);
    const QuantityFactors rows =
        eliminated(dependent(std::move(linked), budget), others, specimen.factors, budget);
    specimen.factors.insert(specimen.factors.end(), rows.begin(), rows.end());
  }
  for (LiftedFactor& factor : mutual) {
    factor.formula = with_signals(graph_, factor.formula, 1, budget);
    for (const Node atom : rewriter.atoms_of(factor.formula)) {
      const std::vector<Term> variables = rewriter.variables_of(atom);
      if (variables.size() != 1) {
        continue;
      }
      Specimen& specimen = sorts.at(variables[0].domain);
      const Node signal = graph_.substitute(atom, variables, {specimen.member}, budget);
      if (std::ranges::count(specimen.signals, signal) == 0) {
        specimen.signals.push_back(signal);
        if (auto definition = definition_of(graph_, signal, precision_, budget)) {
          specimen.factors.push_back(std::move(*definition));
        }
      }
    }
  }
  return sorts;
}

void Rules::fill_pair_table(KindModel& model, const std::vector<OneType>& types,
                            const std::map<DomainId, Specimen>& sorts, const LiftedFactors& mutual,
                            Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  // Where each signal of a formula stands in the 1-type of its variable.
  std::map<Node, std::pair<Term, std::size_t>> places;
  // For each two sorts, the factors between the first individual of one and the last of the other.
  std::map<std::pair<DomainId, DomainId>, LiftedFactors> between;
  for (const LiftedFactor& factor : mutual) {
    const std::vector<Term>& variables = factor.variables;
    LiftedFactors& own = between[{variables[0].domain, variables[1].domain}];
    own.push_back(factor);
    if (variables[0].domain == variables[1].domain) {
      own.emplace_back(factor).formula =
          graph_.substitute(factor.formula, variables, {variables[1], variables[0]}, budget);
    }
  }
  for (const auto& [pair, factors] : between) {
    for (const LiftedFactor& factor : factors) {
      for (const Node atom : rewriter.atoms_of(factor.formula)) {
        if (const std::vector<Term> own = rewriter.variables_of(atom); own.size() == 1) {
          const Specimen& specimen = sorts.at(own[0].domain);
          const Node signal = graph_.substitute(atom, own, {specimen.member}, budget);
          const auto place = std::ranges::find(specimen.signals, signal) - specimen.signals.begin();
          places[atom] = {own[0], static_cast<std::size_t>(place)};
        }
      }
    }
  }
  std::map<LiftedFactors, std::uint32_t> by_factors;
  std::map<Real, std::uint32_t> by_value;
  const auto entry_for = [&](const OneType& first, const OneType& second) {
    LiftedFactors left = between[{first.first, second.first}];
    for (LiftedFactor& factor : left) {
      factor.formula = rewriter.with_atoms(factor.formula, [&](Node atom) {
        const auto place = places.find(atom);
        if (place == places.end()) {
          return atom;
        }
        const OneType& type = place->second.first == factor.variables[0] ? first : second;
        return Node::truth(type.second[place->second.second]);
      });
    }
    const auto [entry, is_new] = by_factors.try_emplace(std::move(left), model.values.size());
    if (is_new) {
      QuantityFactors ground;
      for (const LiftedFactor& factor : entry->first) {
        ground.push_back(ground_factor(factor, precision_));
      }
      Quantity value = ground_mean(graph_, ground, precision_, budget);
      if (value.exact()) {
        entry->second = by_value.try_emplace(*value.exact(), entry->second).first->second;
      }
      if (entry->second == model.values.size()) {
        model.values.push_back(std::move(value));
      }
    }
    return entry->second;
  };
  model.between.assign(types.size(), std::vector<std::uint32_t>(types.size()));
  for (std::size_t first = 0; first < types.size(); ++first) {
    for (std::size_t second = first; second < types.size(); ++second) {
      model.between[first][second] = entry_for(types[first], types[second]);
      model.between[second][first] = model.between[first][second];
    }
  }
}

std::optional<Quantity> Rules::by_pairs(const LiftedProblem& part, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  LiftedFactors mutual;
  const std::map<DomainId, Specimen> sorts = specimens(part, mutual, budget);
  KindModel model{.precision = precision_};
  // They come in the order of their sorts, as the variables of a factor do.
  std::vector<OneType> types;
  std::map<OneType, std::size_t> numbers;
  for (const auto& [sort, specimen] : sorts) {
    for (const Cohort& cohort : cohorts_of(part, sort)) {
      QuantityFactors factors = specimen.factors;
      for (const LiftedFactor& own : cohort.factors) {
        factors.push_back(
            ground_factor(rewriter.at_member(own, own.variables[0], specimen.member), precision_));
      }
      KindGroup& group = model.groups.emplace_back(KindGroup{.sort = sort, .size = cohort.size});
      for (const auto& [values, weight] :
           mean_table(graph_, factors, specimen.signals, precision_, budget)) {
        const auto [number, is_new] = numbers.try_emplace({sort, values}, types.size());
        if (is_new) {
          types.push_back(number->first);
        }
        group.weights.emplace(number->second, weight);
      }
    }
  }
  if (types.size() > most_one_types) {
    return std::nullopt;
  }
  fill_pair_table(model, types, sorts, mutual, budget);
  model = with_merged_kinds(std::move(model), budget);
  std::size_t kinds = 0;
  for (const KindGroup& group : model.groups) {
    if (group.weights.empty()) {
      return Quantity(Real(), precision_);
    }
    kinds = std::max(kinds, group.weights.size());
  }
  const auto key = key_of(model);
  if (const auto known = key ? kind_sums_.find(*key) : kind_sums_.end();
      known != kind_sums_.end()) {
    return known->second;
  }
  const KindPlan plan = plan_for(model, budget);
  if (precision_ == symbolic_precision && plan.terms > most_symbolic_terms) {
    throw BudgetExceeded("symbolic-terms",
                         "the sum has too many terms to keep its parameters; give them values");
  }
  if (const auto allowed = static_cast<double>(allowed_); plan.steps > allowed) {
    if (!refused_) {
      // The other counts of a question need their share too.
      refused_ = {kinds, largest_size_within(model, allowed / 3, budget)};
    }
    return std::nullopt;
  }
  Quantity total = sum_over_kinds(model, plan, progress_, budget);
  if (key) {
    remembered_ += key->second.size();
    kind_sums_.emplace(*key, total);
  }
  return total;
}

}  // namespace aggcheck
