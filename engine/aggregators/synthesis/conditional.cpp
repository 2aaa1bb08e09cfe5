#include "engine/aggregators/synthesis/conditional.hpp"

#include <algorithm>

#include "engine/aggregators/classification/trees.hpp"
#include "engine/pipeline/product_form/summation.hpp"
#include "engine/verdicts/evaluation/factors.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck::aggregators {
namespace {

PredicateId id_of(const Problem& problem, const std::string& name) {
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  return static_cast<PredicateId>(std::ranges::find(relations, name, &Relation::name) -
                                  relations.begin());
}

void collect_added(const Formula& formula, const AddedPredicates& added,
                   std::set<std::string>& found) {
  if (formula.kind == Formula::Kind::atom && added.contains(formula.predicate)) {
    found.insert(formula.predicate);
  }
  for (const Formula& operand : formula.operands) {
    collect_added(operand, added, found);
  }
}

/// Whether the factor speaks only of the parent, the added predicates, and unnamed individuals of
/// the parent's population.
bool speaks_of_parent(const Problem& problem, const Factor& factor, PredicateId parent) {
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  const auto is_individual = [&](Term term) {
    return term.kind == Term::Kind::variable && term.domain == relations[parent].domains[0];
  };
  const auto fits = [&](Node node) {
    const Gate& gate = problem.graph->gate(node);
    const bool is_other_parent = gate.kind == Gate::Kind::atom && gate.predicate != parent &&
                                 relations[gate.predicate].role != Role::summed;
    return !is_other_parent && std::ranges::all_of(gate.terms, is_individual);
  };
  std::map<DomainId, Real> other_sizes = sizes_in_weights(problem.vocabulary, {factor});
  other_sizes.erase(relations[parent].domains[0]);
  return other_sizes.empty() && std::ranges::all_of(factor.variables, is_individual) &&
         std::ranges::all_of(problem.graph->parts(factor.formula), fits);
}

/// The factors that bear on the child's distribution or on where it is defined.
struct OneParent {
  Problem problem;
  PredicateId parent = 0;
  bool has_hidden = false;
  /// No factor that could rule a split out is left out.
  bool complete = true;
};

std::optional<OneParent> around_child(const PosedQuestion& posed, const std::string& parent) {
  const Problem& problem = posed.problem;
  const std::vector<Relation>& relations = problem.vocabulary.relations;
  const PredicateId id = id_of(problem, parent);
  if (posed.children.size() != 1 || id == relations.size()) {
    return std::nullopt;
  }
  const PredicateId child = id_of(problem, posed.children[0]);
  const Relation& relation = relations[id];
  if (!relations[child].domains.empty() || relation.role == Role::summed ||
      relation.domains.size() != 1 ||
      problem.vocabulary.populations[relation.domains[0]].extent != Population::Extent::open) {
    return std::nullopt;
  }
  OneParent result{.problem = {.vocabulary = problem.vocabulary,
                               .graph = problem.graph,
                               .observed = {child, id}},
                   .parent = id};
  const std::set<std::string> linked = linked_to_children(posed);
  const auto is_linked = [&](PredicateId other) { return linked.contains(relations[other].name); };
  const auto is_hidden = [&](PredicateId other) {
    return other != child && relations[other].role == Role::summed;
  };
  for (const Factor& factor : problem.factors) {
    const std::vector<PredicateId> predicates = predicates_in(*problem.graph, factor.formula);
    const bool needed = std::ranges::any_of(predicates, is_linked);
    if (factor.use != Factor::Use::weighed || (!needed && factor.weight)) {
      continue;
    }
    if (speaks_of_parent(problem, factor, id)) {
      result.problem.factors.push_back(factor);
      result.has_hidden = result.has_hidden || std::ranges::any_of(predicates, is_hidden);
    } else if (needed) {
      return std::nullopt;
    } else {
      result.complete = false;
    }
  }
  // None of these factors names an individual.
  result.problem.vocabulary.populations[relation.domains[0]].named.clear();
  return result;
}

/// The place of a predicate's first feature.
AxisId place_of_feature(const std::vector<Feature>& features, PredicateId predicate) {
  return static_cast<AxisId>(std::ranges::find(features, predicate, &Feature::predicate) -
                             features.begin());
}

Meanings counts_of(const ProductForm& product, PredicateId parent) {
  const DomainId domain = product.form.vocabulary.relations[parent].domains[0];
  const AxisId place = place_of_feature(product.form.properties[domain], parent);
  Meanings meanings;
  for (const Axis& axis : product.axes) {
    if (axis.domain) {
      meanings.emplace(axis.parent, Tree(axis.example[place] ? Tree::Kind::n1 : Tree::Kind::n0));
    }
  }
  return meanings;
}

/// U_1 / g, which is zero where g is.
Tree summed_probability(const ProductForm& product, AxisId child, const Piecewise<ClosedForm>& g,
                        const Meanings& counts, Budget& budget) {
  const auto or_one = [](const ClosedForm& form) {
    return form.terms().empty() ? ClosedForm(Real(1)) : form;
  };
  const Piecewise<ClosedForm> on =
      factor_by_child(product, child, budget).restricted(child, 1, budget);
  return tree_of(on, counts) * reciprocal(tree_of(map_values(g, or_one, budget), counts));
}

Conditional conditional_in(const OneParent& addition, Budget& budget) {
  const ProductForm product = product_form(addition.problem, budget);
  const Meanings counts = counts_of(product, addition.parent);
  const AxisId child = place_of_feature(product.form.propositions, addition.problem.observed[0]);
  const Piecewise<ClosedForm> g = sum_out(product, budget);
  Conditional result{.probability = addition.has_hidden
                                        ? summed_probability(product, child, g, counts, budget)
                                        : tree_of(odds_of(product, budget)),
                     .total = addition.complete};
  const auto is_empty = [](const ClosedForm& form) { return form.terms().empty(); };
  const Condition gaps = where(g, is_empty, budget);
  const Condition worlds = both(product.given, inside(all_parents(product.axes)), budget);
  if (least_point(both(gaps, worlds, budget), product.axes)) {
    result.defined = tree_of(Piecewise<ClosedForm>(gaps, {ClosedForm(Real(1)), {}}), counts);
    result.total = false;
  }
  return result;
}

/// `large` holds from the size on at which the weights are finite. Each smaller size has its own.
std::optional<Conditional> with_small_sizes(Conditional large, const PosedQuestion& posed,
                                            const OneParent& addition, Budget& budget) {
  const Vocabulary& vocabulary = posed.problem.vocabulary;
  const Relation& parent = vocabulary.relations[addition.parent];
  const DomainId domain = parent.domains[0];
  const auto is_of_parent = [&](const KnownSizes& sizes) {
    return sizes.size() == 1 && sizes.contains(domain);
  };
  if (posed.small_sizes.size() + 1 != vocabulary.populations[domain].least ||
      !std::ranges::all_of(posed.small_sizes, is_of_parent)) {
    return std::nullopt;
  }
  for (std::uint64_t size = posed.small_sizes.size(); size > 0; --size) {
    const std::optional<Conditional> own =
        conditional_of(with_sizes(posed, {{domain, size}}), parent.name, budget);
    if (!own) {
      return std::nullopt;
    }
    const Tree n(Tree::Kind::n);
    const Tree next(real_of(size + 1));
    large = {.probability = if_less(n, next, own->probability, large.probability),
             .defined = if_less(n, next, own->defined, large.defined),
             .total = own->total && large.total};
  }
  return large;
}

/// The ground addition, without the soft formulas that weigh both values of the child alike.
Problem ground_addition(const PosedQuestion& posed, DomainId domain, std::uint64_t size) {
  Problem problem = posed.problem;
  const auto is_added = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role == Role::summed;
  };
  std::erase_if(problem.factors, [&](const Factor& factor) {
    return factor.use != Factor::Use::weighed ||
           (factor.weight &&
            std::ranges::none_of(predicates_in(*problem.graph, factor.formula), is_added));
  });
  const std::vector<Population>& populations = posed.problem.vocabulary.populations;
  for (DomainId other = 0; other < populations.size(); ++other) {
    if (populations[other].extent == Population::Extent::open) {
      const std::uint64_t members = other == domain ? size : least_size(populations[other]);
      problem = close_population(std::move(problem), other, members);
    }
  }
  problem.observed = {id_of(problem, posed.children[0])};
  return problem;
}

/// For each assignment of the parent's atoms, the weight of each assignment of the children's.
/// Both are read as binary numbers, with the atoms in the order of their names.
std::vector<std::vector<Real>> ground_weights(const PosedQuestion& posed, const std::string& parent,
                                              std::uint64_t size, Budget& budget) {
  constexpr std::size_t most_atoms = 14;
  const PredicateId id = id_of(posed.problem, parent);
  Problem problem =
      ground_addition(posed, posed.problem.vocabulary.relations.at(id).domains.at(0), size);
  problem.observed = {id};
  for (const std::string& child : posed.children) {
    problem.observed.push_back(id_of(problem, child));
    problem.vocabulary.relations[problem.observed.back()].role = Role::varied;
  }
  const ProductForm product = product_form(problem, budget);
  const std::vector<Feature>& atoms = product.form.propositions;
  std::map<std::pair<bool, std::string>, AxisId> axes;
  for (AxisId axis = 0; axis < atoms.size(); ++axis) {
    if (std::ranges::count(problem.observed, atoms[axis].predicate) > 0) {
      axes.emplace(std::pair(atoms[axis].predicate == id, atoms[axis].name), axis);
    }
  }
  if (axes.size() > most_atoms) {
    throw BudgetExceeded("encoding-size", "the children have too many atoms to be compared");
  }
  const Piecewise<ClosedForm> u = sum_out(product, budget);
  std::vector<std::vector<Real>> weights(std::size_t{1} << size);
  for (std::size_t bits = 0; bits >> axes.size() == 0; ++bits) {
    budget.spend(axes.size());
    Point world(product.axes.size());
    std::size_t bit = 0;
    for (const auto& [name, axis] : axes) {
      world[axis] = (bits >> bit++) & 1U;
    }
    weights[bits >> (axes.size() - size)].push_back(evaluate(u.at(world), world));
  }
  return weights;
}

}  // namespace

bool has_same_ground_conditional(const PosedQuestion& posed, const PosedQuestion& original,
                                 const std::string& parent, std::uint64_t size, Budget& budget) {
  const Vocabulary& vocabulary = original.problem.vocabulary;
  const DomainId domain = vocabulary.relations.at(id_of(original.problem, parent)).domains.at(0);
  const Population& population = vocabulary.populations[domain];
  // Named individuals are there at every size.
  size = population.extent == Population::Extent::open ? std::max(size, least_size(population))
                                                       : population.named.size();
  const auto found = ground_weights(posed, parent, size, budget);
  const auto wanted = ground_weights(original, parent, size, budget);
  for (std::size_t parents = 0; parents < wanted.size(); ++parents) {
    const Real found_total = sum(found[parents]);
    const Real wanted_total = sum(wanted[parents]);
    const auto is_in_proportion = [&](const Real& own, const Real& other) {
      return is_zero(own * wanted_total - other * found_total) == Answer::yes;
    };
    if (!std::ranges::equal(found[parents], wanted[parents], is_in_proportion)) {
      return false;
    }
  }
  return true;
}

std::set<std::string> linked_to_children(const PosedQuestion& posed) {
  const AddedPredicates added{posed.children, posed.hidden};
  std::map<std::string, std::set<std::string>> neighbours;
  for (const Statement& statement : posed.models[0].statements) {
    std::set<std::string> names;
    collect_added(statement.formula, added, names);
    for (const std::string& name : names) {
      neighbours[name].insert(names.begin(), names.end());
    }
  }
  std::set<std::string> linked;
  for (std::vector<std::string> open = posed.children; !open.empty();) {
    const std::string name = open.back();
    open.pop_back();
    if (linked.insert(name).second) {
      std::ranges::copy(neighbours[name], std::back_inserter(open));
    }
  }
  return linked;
}

std::optional<std::string> sole_parent(const PosedQuestion& posed) {
  for (const Relation& relation : posed.problem.vocabulary.relations) {
    if (around_child(posed, relation.name)) {
      return relation.name;
    }
  }
  return std::nullopt;
}

std::optional<Conditional> conditional_of(const PosedQuestion& posed, const std::string& parent,
                                          Budget& budget) {
  const std::optional<OneParent> addition = around_child(posed, parent);
  try {
    return addition ? with_small_sizes(conditional_in(*addition, budget), posed, *addition, budget)
                    : std::nullopt;
  } catch (const OutsideFragment&) {
    return std::nullopt;
  }
}

std::vector<std::optional<Real>> ground_conditional(const PosedQuestion& posed,
                                                    const std::string& parent, std::uint64_t size,
                                                    Budget& budget) {
  const PredicateId id = id_of(posed.problem, parent);
  const DomainId domain = posed.problem.vocabulary.relations.at(id).domains.at(0);
  const Population& population = posed.problem.vocabulary.populations[domain];
  if (size < population.named.size()) {
    return {};
  }
  if (size < population.least) {
    return ground_conditional(with_sizes(posed, {{domain, size}}), parent, size, budget);
  }
  const Problem problem = ground_addition(posed, domain, size);
  const ProductForm product = product_form(problem, budget);
  const std::vector<Feature>& atoms = product.form.propositions;
  const AxisId child = place_of_feature(atoms, problem.observed[0]);
  const Piecewise<ClosedForm> u = factor_by_child(product, child, budget);
  std::vector<std::optional<Real>> probabilities;
  for (std::uint64_t n1 = 0; n1 <= size; ++n1) {
    Point world(product.axes.size());
    for (AxisId axis = 0; axis < atoms.size(); ++axis) {
      world[axis] = atoms[axis].predicate == id && atoms[axis].arguments[0].index < n1 ? 1 : 0;
    }
    const ClosedForm& off = u.at(world);
    world[child] = 1;
    const ClosedForm& on = u.at(world);
    probabilities.emplace_back();
    if (!off.terms().empty() || !on.terms().empty()) {
      probabilities.back() = evaluate(on, world) / (evaluate(off, world) + evaluate(on, world));
    }
  }
  return probabilities;
}

}  // namespace aggcheck::aggregators
