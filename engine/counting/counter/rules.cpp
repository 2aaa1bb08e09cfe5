#include "engine/counting/counter/rules.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "formulas/logic/unary_form.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t most_remembered = 300'000;
constexpr std::uint64_t least_steps_per_term = 100;
/// Fewer are counted twice in no time, and stay exact for longer when they are taken apart.
constexpr std::size_t least_factors_to_keep_atom = 64;

std::size_t most_variables(const LiftedFactors& factors) {
  std::size_t most = 0;
  for (const LiftedFactor& factor : factors) {
    most = std::max(most, factor.variables.size());
  }
  return most;
}

DomainId new_sort(const SortSizes& sizes) {
  return sizes.rbegin()->first + 1U;
}

/// A family with one variable that stands in a formula with more. One that alone is in the way of
/// an index is best, and next one with a small sort.
std::optional<Node> family_to_count(const LiftedProblem& part, const Rewriter& rewriter) {
  std::set<std::pair<std::uint64_t, Node>> families;
  for (const LiftedFactor& factor : part.factors) {
    for (const Node atom : rewriter.atoms_of(factor.formula)) {
      const std::vector<Term> variables = rewriter.variables_of(atom);
      if (factor.variables.size() > 1 && variables.size() == 1) {
        families.emplace(part.sizes.at(variables[0].domain), rewriter.family_of(atom));
      }
    }
  }
  for (const auto& [size, family] : families) {
    if (rewriter.index_of(part.factors, family)) {
      return family;
    }
  }
  return families.empty() ? std::nullopt : std::optional(families.begin()->second);
}

}  // namespace

Quantity Rules::mean(const LiftedProblem& problem, long precision, std::uint64_t steps,
                     Budget& budget) {
  precision_ = precision;
  allowed_ = steps;
  refused_.reset();
  if (std::optional<Quantity> value = by_last_atom(problem, budget)) {
    return std::move(*value);
  }
  return by_parts(problem, budget);
}

// A question is asked with a literal at the end, and then with its opposite. One elimination that
// keeps the atom answers both.
std::optional<Quantity> Rules::by_last_atom(const LiftedProblem& problem, Budget& budget) {
  const LiftedFactors& factors = problem.factors;
  if (factors.size() < least_factors_to_keep_atom || most_variables(factors) > 0 ||
      factors.back().kind != LiftedFactor::Kind::hard ||
      graph_.gate(factors.back().formula).kind != Gate::Kind::atom) {
    return std::nullopt;
  }
  const Node literal = factors.back().formula;
  std::tuple key(precision_, literal.positive(), LiftedFactors(factors.begin(), factors.end() - 1));
  if (key != last_atom_key_) {
    QuantityFactors ground;
    for (const LiftedFactor& factor : Rewriter(graph_, budget).simplified({std::get<2>(key)})) {
      ground.push_back(ground_factor(factor, precision_));
    }
    try {
      last_atom_means_ = mean_table(graph_, ground, {literal.positive()}, precision_, budget);
    } catch (const TooEntangled&) {
      // The literal may cut what is too wide without it.
      last_atom_means_.reset();
    }
    last_atom_key_ = std::move(key);
  }
  if (!last_atom_means_) {
    return std::nullopt;
  }
  const auto found = last_atom_means_->find({!literal.negated()});
  return found == last_atom_means_->end() ? Quantity(Real(), precision_) : found->second;
}

Quantity Rules::by_parts(const LiftedProblem& problem, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  std::vector<LiftedFactors> parts = rewriter.parts(rewriter.simplified(problem), 0);
  // A part without a world makes the others needless, so the plain ones go first.
  std::ranges::stable_sort(parts, {}, most_variables);
  Quantity product = one();
  for (LiftedFactors& factors : parts) {
    budget.spend(30 + 4 * factors.size());
    std::pair key{precision_, over_sizes(std::move(factors), problem.sizes)};
    auto known = parts_.find(key);
    if (known == parts_.end()) {
      Quantity value = by_first_rule(key.second, budget);
      if (remembered_ > most_remembered) {
        parts_.clear();
        kind_sums_.clear();
        remembered_ = 0;
      }
      remembered_ += 2 + key.second.factors.size();
      known = parts_.emplace(std::move(key), std::move(value)).first;
    }
    product *= known->second;
    if (vanishes(product)) {
      break;
    }
  }
  return product;
}

Quantity Rules::by_first_rule(const LiftedProblem& part, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  const auto has_ground_atom = [&](const LiftedFactor& factor) {
    return factor.variables.empty() ||
           std::ranges::any_of(rewriter.atoms_of(factor.formula),
                               [&](Node atom) { return rewriter.variables_of(atom).empty(); });
  };
  if (std::ranges::any_of(part.factors, has_ground_atom)) {
    return by_ground_atoms(part, budget);
  }
  if (const std::optional<std::vector<Term>> index = rewriter.index_of(part.factors)) {
    return by_index(part, *index, budget);
  }
  if (std::optional<Quantity> value =
          most_variables(part.factors) <= 2 ? by_pairs(part, budget) : by_tuples(part, budget)) {
    return std::move(*value);
  }
  for (const LiftedFactor& factor : part.factors) {
    if (factor.cohort != 0) {
      return by_cohorts(part, factor.variables[0].domain, budget);
    }
  }
  return by_counts(part, budget);
}

Rules::Dependent Rules::dependent(LiftedFactors factors, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  std::set<Node> signals;
  for (LiftedFactor& factor : factors) {
    factor.formula = with_signals(graph_, factor.formula, 0, budget);
    for (const Node atom : rewriter.atoms_of(factor.formula)) {
      if (rewriter.variables_of(atom).empty()) {
        signals.insert(atom);
      }
    }
  }
  Dependent result{std::move(factors), {signals.begin(), signals.end()}, {}};
  for (const Node signal : signals) {
    if (auto definition = definition_of(graph_, signal, precision_, budget)) {
      result.definitions.push_back(std::move(*definition));
    }
  }
  return result;
}

Quantity Rules::mean_given(const Dependent& factors, const std::vector<bool>& values,
                           const SortSizes& sizes, std::size_t cases, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  const std::vector<Node>& signals = factors.signals;
  LiftedProblem given{factors.factors, sizes};
  for (LiftedFactor& factor : given.factors) {
    factor.formula = rewriter.with_atoms(factor.formula, [&](Node atom) {
      const auto signal = std::ranges::lower_bound(signals, atom);
      return signal != signals.end() && *signal == atom
                 ? Node::truth(values[static_cast<std::size_t>(signal - signals.begin())])
                 : atom;
    });
  }
  // Many of the cases come to the same sum.
  const auto distinct = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(cases)));
  const std::uint64_t outer = std::exchange(allowed_, allowed_ / distinct);
  Quantity value = by_parts(given, budget);
  allowed_ = outer;
  return value;
}

QuantityFactors Rules::eliminated(const Dependent& factors, const SortSizes& sizes,
                                  const QuantityFactors& ground, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  std::set<Node> seen(factors.signals.begin(), factors.signals.end());
  for (const GroundFactor<Quantity>& definition : factors.definitions) {
    const std::vector<Node> atoms = rewriter.atoms_of(definition.formula);
    seen.insert(atoms.begin(), atoms.end());
  }
  QuantityFactors constraints = factors.definitions;
  for (const GroundFactor<Quantity>& factor : ground) {
    if (vanishes(factor.if_false) &&
        std::ranges::any_of(rewriter.atoms_of(factor.formula),
                            [&](Node atom) { return seen.contains(atom); })) {
      constraints.push_back(factor);
    }
  }
  const auto cases = mean_table(graph_, constraints, factors.signals, precision_, budget);
  QuantityFactors rows = factors.definitions;
  for (const auto& [values, share] : cases) {
    std::vector<Node> literals;
    literals.reserve(values.size());
    for (std::size_t place = 0; place < values.size(); ++place) {
      literals.push_back(factors.signals[place].negated_if(!values[place]));
    }
    rows.push_back({graph_.conjunction(literals),
                    mean_given(factors, values, sizes, cases.size(), budget), one()});
  }
  return rows;
}

// Given the ground atoms, the factors with variables fall into parts. Each becomes a table over its
// signals, and the propositional rule does the rest. The widest table is never built.
Quantity Rules::by_ground_atoms(const LiftedProblem& part, Budget& budget) {
  QuantityFactors ground;
  LiftedFactors lifted;
  for (const LiftedFactor& factor : part.factors) {
    if (factor.variables.empty()) {
      ground.push_back(ground_factor(factor, precision_));
    } else {
      lifted.push_back(factor);
    }
  }
  if (lifted.empty()) {
    return ground_mean(graph_, ground, precision_, budget);
  }
  std::vector<Dependent> dependents;
  for (LiftedFactors& factors : Rewriter(graph_, budget).parts(lifted, 1)) {
    dependents.push_back(dependent(std::move(factors), budget));
  }
  std::ranges::stable_sort(dependents, {}, [](const Dependent& of) { return of.signals.size(); });
  const Dependent& widest = dependents.back();
  QuantityFactors all = ground;
  all.insert(all.end(), widest.definitions.begin(), widest.definitions.end());
  for (std::size_t position = 0; position + 1 < dependents.size(); ++position) {
    const QuantityFactors rows = eliminated(dependents[position], part.sizes, ground, budget);
    all.insert(all.end(), rows.begin(), rows.end());
  }
  const auto cases = mean_table(graph_, all, widest.signals, precision_, budget);
  std::vector<Quantity> terms;
  terms.reserve(cases.size());
  for (const auto& [values, share] : cases) {
    terms.push_back(share * mean_given(widest, values, part.sizes, cases.size(), budget));
  }
  return added_up(std::move(terms), precision_);
}

// The copies for different individuals share no atom, and those of one cohort are alike.
Quantity Rules::by_index(const LiftedProblem& part, const std::vector<Term>& index,
                         Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  const DomainId sort = index[0].domain;
  const Term member = rewriter.new_member(part.factors, sort);
  LiftedProblem common{.sizes = part.sizes};
  --common.sizes.at(sort);
  for (std::size_t position = 0; position < index.size(); ++position) {
    if (part.factors[position].cohort == 0) {
      common.factors.push_back(rewriter.at_member(part.factors[position], index[position], member));
    }
  }
  Quantity product = one();
  for (const Cohort& cohort : cohorts_of(part, sort)) {
    LiftedProblem copy = common;
    for (const LiftedFactor& factor : cohort.factors) {
      copy.factors.push_back(rewriter.at_member(factor, factor.variables[0], member));
    }
    product *= to_power(by_parts(copy, budget), Integer(cohort.size));
  }
  return product;
}

// If every atom has all the variables of its formula, each set of individuals has atoms of its own.
std::optional<Quantity> Rules::by_tuples(const LiftedProblem& part, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  for (const LiftedFactor& factor : part.factors) {
    for (const Node atom : rewriter.atoms_of(factor.formula)) {
      if (rewriter.variables_of(atom).size() < factor.variables.size()) {
        return std::nullopt;
      }
    }
  }
  const std::vector<Term>& variables = part.factors[0].variables;
  std::vector<Term> order = variables;
  std::ranges::sort(order);
  QuantityFactors ground;
  do {
    budget.spend(order.size());
    if (!std::ranges::equal(order, variables, {}, &Term::domain, &Term::domain)) {
      continue;
    }
    for (LiftedFactor factor : part.factors) {
      factor.formula = graph_.substitute(factor.formula, variables, order, budget);
      ground.push_back(ground_factor(factor, precision_));
    }
  } while (std::next_permutation(order.begin(), order.end()));
  Integer sets = 1;
  for (const auto& [sort, size] : part.sizes) {
    const auto places = std::ranges::count(variables, sort, &Term::domain);
    sets = sets * subsets(size, static_cast<std::uint64_t>(places));
  }
  return to_power(ground_mean(graph_, ground, precision_, budget), sets);
}

// Each cohort becomes a sort.
Quantity Rules::by_cohorts(const LiftedProblem& part, DomainId sort, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  LiftedProblem apart{.sizes = part.sizes};
  const auto add = [&](const LiftedFactors& factors) {
    apart.factors.insert(apart.factors.end(), factors.begin(), factors.end());
  };
  std::vector<DomainId> pieces;
  for (const Cohort& cohort : cohorts_of(part, sort)) {
    pieces.push_back(new_sort(apart.sizes));
    apart.sizes[pieces.back()] = cohort.size;
    add(rewriter.divided(cohort.factors, sort, {pieces.back()}));
  }
  add(rewriter.divided(common_factors(part.factors), sort, pieces));
  for (const LiftedFactor& factor : part.factors) {
    if (factor.cohort != 0 && factor.variables[0].domain != sort) {
      apart.factors.push_back(factor);
    }
  }
  return by_parts(apart, budget);
}

// A family with one variable splits its sort into those that have it and those that lack it.
Quantity Rules::by_counts(const LiftedProblem& part, Budget& budget) {
  const Rewriter rewriter(graph_, budget);
  const std::optional<Node> family = family_to_count(part, rewriter);
  if (!family) {
    throw OutsideFragment({}, "three or more individuals are related");
  }
  const Term variable = rewriter.variables_of(*family)[0];
  const DomainId having = variable.domain;
  const DomainId lacking = new_sort(part.sizes);
  const std::uint64_t size = part.sizes.at(having);
  const std::uint64_t steps_per_term = allowed_ / (size + 1);
  if (steps_per_term < least_steps_per_term) {
    throw BudgetExceeded("steps", "a sum over counts has too many terms");
  }
  LiftedProblem split{rewriter.divided(part.factors, having, {having, lacking}), part.sizes};
  split.factors.push_back({.formula = *family, .variables = {variable}});
  split.factors.push_back(
      rewriter.divided({{.formula = !*family, .variables = {variable}}}, having, {lacking})[0]);
  const auto term = [&](std::uint64_t count, Budget& share) {
    split.sizes[having] = count;
    split.sizes[lacking] = size - count;
    return subsets(size, count, precision_) * by_parts(split, share);
  };
  const std::uint64_t outer = std::exchange(allowed_, steps_per_term);
  // The middle term is the hardest, so it shows early whether all can be afforded.
  Budget trial = budget.share(2 * steps_per_term);
  std::vector<Quantity> terms{term(size / 2, trial)};
  for (std::uint64_t count = 0; count <= size; ++count) {
    if (count != size / 2) {
      terms.push_back(term(count, budget));
    }
    if (progress_ && count % 256 == 255) {
      progress_(100 * count / size);
    }
  }
  allowed_ = outer;
  return added_up(std::move(terms), precision_);
}

}  // namespace aggcheck
