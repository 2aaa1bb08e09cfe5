// The predicates that carry the index belong to its members; the others are shared. Given the
// shared atoms, the members are independent, and the weight g of one depends only on the counts of
// the shared types and on its own. So the total is a sum over those counts of the other factors,
// times g for each named member, times a power of g for each type of unnamed member.
#include "engine/counting/marginals/indexed_sum.hpp"

#include <algorithm>

#include "engine/algebra/identity.hpp"
#include "engine/pipeline/product_form/summation.hpp"
#include "engine/verdicts/deciding/indexing.hpp"

namespace aggcheck {
namespace {

std::size_t open_places(const Vocabulary& vocabulary, const Relation& relation) {
  return static_cast<std::size_t>(std::ranges::count_if(relation.domains, [&](DomainId domain) {
    return vocabulary.populations[domain].extent == Population::Extent::open;
  }));
}

/// Marks as summed the predicates that belong to the members: those that relate individuals, and
/// as many others as still leave an index. Returns the shared ones.
std::vector<PredicateId> divide_predicates(Problem& problem, Budget& budget) {
  std::vector<Relation>& relations = problem.vocabulary.relations;
  for (Relation& relation : relations) {
    relation.role = open_places(problem.vocabulary, relation) > 1 ? Role::summed : Role::varied;
  }
  std::vector<bool> used(relations.size());
  for (const Factor& factor : problem.factors) {
    for (const PredicateId predicate : predicates_in(*problem.graph, factor.formula)) {
      used[predicate] = true;
    }
  }
  std::vector<PredicateId> shared;
  for (PredicateId predicate = 0; predicate < relations.size(); ++predicate) {
    if (!used[predicate] || relations[predicate].role == Role::summed) {
      continue;
    }
    budget.spend(100 * problem.factors.size());
    relations[predicate].role = Role::summed;
    if (candidate_indices(problem).empty()) {
      relations[predicate].role = Role::varied;
      shared.push_back(predicate);
    }
  }
  return shared;
}

/// Where a feature stands among others, after a member's name is replaced by the unnamed
/// individual.
std::optional<std::size_t> position_of(Feature feature, const std::vector<Feature>& features,
                                       std::optional<Term> member = std::nullopt) {
  if (member) {
    std::ranges::replace(feature.arguments, *member, Term{Term::Kind::variable, member->domain, 0});
  }
  const auto found = std::ranges::find_if(features, [&](const Feature& other) {
    return other.predicate == feature.predicate && other.arguments == feature.arguments;
  });
  return found == features.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - features.begin());
}

/// The weight g of one member, restated on the axes of the shared types.
class MemberWeight {
 public:
  MemberWeight(const Problem& instance, const ProductForm& shared, Budget& budget)
      : shared_(shared),
        budget_(budget),
        own_(product_form(instance, budget)),
        g_(sum_out(own_, budget)) {
    for (AxisId axis = 0; axis < own_.axes.size(); ++axis) {
      if (own_.axes[axis].domain && own_.axes[axis].parent == axis) {
        types_.emplace(axis, shared_type(own_.axes[axis]));
      }
    }
  }

  [[nodiscard]] Polynomial atoms() const { return atoms_with(Role::summed, own_.form); }

  /// For a named member, or else for an unnamed one of a type, which the counts then include.
  Piecewise<ClosedForm> restated(std::optional<AxisId> type) {
    Substitution images;
    for (const auto& [axis, target] : types_) {
      images[axis] = Polynomial::variable(target) - Polynomial(Real(target == type ? 1 : 0));
    }
    std::vector<Piecewise<ClosedForm>> parts;
    const auto visit = [&](const Box& cell, Diagram::Label label) {
      if (const std::optional<Box> box = restated_cell(cell, type)) {
        const ClosedForm form = by_class(substitute(g_.value(label), images, budget_), budget_);
        parts.emplace_back(inside(*box), std::vector{ClosedForm(), form});
      }
    };
    for_each_cell(g_.diagram(), all_parents(own_.axes), visit, budget_);
    return sum_of(std::move(parts), budget_);
  }

 private:
  [[nodiscard]] AxisId shared_type(const Axis& own) const {
    const DomainId domain = own.domain.value();
    std::vector<bool> example;
    for (const Feature& property : shared_.form.properties[domain]) {
      example.push_back(own.example[position_of(property, own_.form.properties[domain]).value()]);
    }
    const auto found = std::ranges::find_if(shared_.axes, [&](const Axis& axis) {
      return axis.domain == domain && axis.example == example;
    });
    return static_cast<AxisId>(found - shared_.axes.begin());
  }

  /// Nothing if the cell asks the member to have another type.
  [[nodiscard]] std::optional<Box> restated_cell(const Box& cell,
                                                 std::optional<AxisId> type) const {
    Box box(shared_.axes.size());
    for (const auto& [axis, target] : types_) {
      box[target] = cell[axis];
    }
    if (type) {
      box[*type] = box[*type] + Interval{1, 1};
    }
    for (AxisId axis = 0; axis < own_.form.propositions.size(); ++axis) {
      const Feature& feature = own_.form.propositions[axis];
      if (feature.role == Role::summed) {
        continue;
      }
      if (const auto position = position_of(feature, shared_.form.propositions)) {
        box[*position] = cell[axis];
      } else if (has_property(type.value(), feature) ? cell[axis].high == 0 : cell[axis].low > 0) {
        return std::nullopt;
      }
    }
    return box;
  }

  [[nodiscard]] bool has_property(AxisId type, const Feature& of_member) const {
    const Axis& axis = shared_.axes[type];
    const DomainId domain = axis.domain.value();
    const std::size_t index = shared_.form.vocabulary.populations[domain].named.size();
    const Term member{Term::Kind::constant, domain, static_cast<std::uint32_t>(index)};
    return axis.example[position_of(of_member, shared_.form.properties[domain], member).value()];
  }

  const ProductForm& shared_;
  Budget& budget_;
  ProductForm own_;
  Piecewise<ClosedForm> g_;
  /// The shared axis for each parent type.
  std::map<AxisId, AxisId> types_;
};

/// The weight times `base` to the power of a count that is at least one.
CountWeight raised(CountWeight weight, const ClosedForm& base, AxisId count, Budget& budget) {
  if (base.terms().empty() || weight.factor.terms().empty()) {
    return {};
  }
  const auto& [exponent, coefficient] = *base.terms().begin();
  if (base.terms().size() > 1 || !coefficient.is_constant()) {
    weight.bases.emplace(count, base);
    return weight;
  }
  const Polynomial each = exponent + Polynomial(log(coefficient.constant_term()));
  const ClosedForm all = exponential(product({each, Polynomial::variable(count)}, budget));
  weight.factor = product(weight.factor, all, budget);
  return weight;
}

Piecewise<CountWeight> times_unnamed(const Piecewise<CountWeight>& weight,
                                     const Piecewise<ClosedForm>& base, AxisId type,
                                     Budget& budget) {
  const auto multiply = [&](const CountWeight& left, const std::optional<ClosedForm>& right) {
    return right ? raised(left, *right, type, budget) : left;
  };
  return combine(weight, only_where(sum_at_least({type}, 1, budget), base, budget), multiply,
                 budget);
}

struct Division {
  /// The factors over shared predicates alone, with an axis for every type of individual.
  Problem shared;
  Problem indexed;
  Index index;
};

Division divide_factors(const Problem& problem, const Index& index) {
  Division division{problem, problem, {.domain = index.domain}};
  division.shared.factors.clear();
  division.indexed.factors.clear();
  const auto is_summed = [&](PredicateId predicate) {
    return problem.vocabulary.relations[predicate].role == Role::summed;
  };
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const Factor& factor = problem.factors[position];
    if (std::ranges::any_of(predicates_in(*problem.graph, factor.formula), is_summed)) {
      division.indexed.factors.push_back(factor);
      division.index.chosen.push_back(index.chosen[position]);
    } else {
      division.shared.factors.push_back(factor);
    }
  }
  for (DomainId domain = 0; domain < problem.vocabulary.populations.size(); ++domain) {
    division.shared.factors.push_back({.weight = Real(),
                                       .formula = Node::truth(true),
                                       .variables = {{Term::Kind::variable, domain, 0}}});
  }
  return division;
}

CountSum sum_by(const Problem& problem, const Index& index, Budget& budget) {
  const Division division = divide_factors(problem, index);
  const ProductForm shared = product_form(division.shared, budget);
  const auto times = [&](const ClosedForm& left, const ClosedForm& right) {
    return product(left, right, budget);
  };
  std::vector<Problem> cases = cases_of(division.indexed, division.index, budget);
  for (Problem& instance : cases) {
    instance.observed = problem.observed;
  }
  const std::size_t named = problem.vocabulary.populations[index.domain].named.size();
  Piecewise<ClosedForm> factor = sum_out(shared, budget);
  Polynomial atoms = atoms_with(Role::varied, shared.form);
  for (std::size_t member = 0; member < named; ++member) {
    MemberWeight own(cases[member], shared, budget);
    factor = combine(factor, own.restated({}), times, budget);
    atoms = atoms + own.atoms();
  }
  const auto plain = [](const ClosedForm& form) { return CountWeight{.factor = form}; };
  Piecewise<CountWeight> weight = map_values(factor, plain, budget);
  if (cases.size() > named) {
    MemberWeight unnamed(cases.back(), shared, budget);
    atoms =
        atoms + product({unnamed.atoms(), unnamed_in(problem.vocabulary, index.domain)}, budget);
    for (AxisId type = 0; type < shared.axes.size(); ++type) {
      if (shared.axes[type].domain == index.domain) {
        weight = times_unnamed(weight, unnamed.restated(type), type, budget);
      }
    }
  }
  CountSum sum = count_sum(weight, shared.axes, problem.vocabulary, budget);
  sum.atoms = std::move(atoms);
  return sum;
}

}  // namespace

std::optional<CountSum> indexed_sum(Problem problem, Budget& budget) {
  problem.observed = divide_predicates(problem, budget);
  for (const Index& index : candidate_indices(problem)) {
    try {
      return sum_by(problem, index, budget);
    } catch (const OutsideFragment&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace aggcheck
