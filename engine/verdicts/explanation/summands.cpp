#include "engine/verdicts/explanation/summands.hpp"

#include <algorithm>
#include <set>

#include "engine/pipeline/conversion/exporter.hpp"
#include "engine/verdicts/explanation/passes.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {
namespace {

/// No values stand for a cell that is not shown.
using FormRow = std::vector<ClosedForm>;

ClosedForm u_of(const std::optional<Polynomial>& log_u) {
  return log_u ? exponential(*log_u) : ClosedForm();
}

std::optional<std::vector<CellValues>> listed(const Piecewise<FormRow>& function, const Box& within,
                                              const ProductForm& product, std::size_t most,
                                              Budget& budget) {
  constexpr std::size_t most_with_hidden_ones = 200;
  const Excerpt<Box> cells =
      cells_of(function.diagram(), within, product, most_with_hidden_ones, budget);
  std::vector<CellValues> rows;
  for (const Box& cell : cells.items) {
    if (const FormRow& values = function.at(corner(cell)); !values.empty()) {
      rows.push_back({cell, values});
    }
  }
  const bool is_whole = cells.counted && cells.left_out == 0;
  return is_whole && rows.size() <= most ? std::optional(std::move(rows)) : std::nullopt;
}

/// Without given formulas the condition only leaves out empty populations, and would cut cells.
Piecewise<FormRow> where_allowed(const Piecewise<FormRow>& function, const ProductForm& product,
                                 Budget& budget) {
  if (!has_givens(product)) {
    return function;
  }
  const auto or_none = [](const std::optional<FormRow>& values) {
    return values.value_or(FormRow());
  };
  return map_values(only_where(product.given, function, budget), or_none, budget);
}

bool is_about_one_individual(const Factor& factor, const FormulaGraph& graph) {
  const auto quantifies = [&](Node part) { return graph.gate(part).kind == Gate::Kind::at_least; };
  return factor.use == Factor::Use::weighed && factor.variables.size() == 1 &&
         std::ranges::none_of(graph.parts(factor.formula), quantifies);
}

/// Whether the type's example is the only way to be of that type.
bool is_one_assignment(const ProductForm& product, const Axis& type) {
  const std::vector<Feature>& properties = product.form.properties[type.domain.value()];
  const auto summed = std::ranges::count(properties, Role::summed, &Feature::role);
  std::set<AxisId> parents;
  for (const Axis& axis : product.axes) {
    if (axis.domain == type.domain) {
      parents.insert(axis.parent);
    }
  }
  return type.multiplicity == 1 && parents.size() == std::uint64_t{1}
                                                         << (std::ssize(properties) - summed);
}

Node by_summed_atoms(const ProductForm& product, const Axis& type, Term individual,
                     FormulaGraph& graph) {
  std::vector<Node> literals;
  for (std::size_t property = 0; property < type.example.size(); ++property) {
    const Feature& feature = product.form.properties[individual.domain][property];
    if (feature.role == Role::summed) {
      literals.push_back(atom_of(feature, individual, graph).negated_if(!type.example[property]));
    }
  }
  return graph.conjunction(literals);
}

Node by_unary_formulas(const ProductForm& product, const Axis& type, Term individual,
                       FormulaGraph& graph) {
  std::vector<Node> literals;
  for (PredicateId formula = 0; formula < type.one_type.size(); ++formula) {
    const auto differs = [&](const Axis& other) {
      return other.domain && other.parent == type.parent &&
             other.one_type[formula] != type.one_type[formula];
    };
    if (std::ranges::any_of(product.axes, differs)) {
      literals.push_back(graph.atom(formula, {individual}).negated_if(!type.one_type[formula]));
    }
  }
  return over_predicates(product.form, graph, graph.conjunction(literals));
}

}  // namespace

std::optional<std::vector<Contribution>> contributions_of(const ProductForm& product) {
  const UnaryForm& form = product.form;
  const auto is_local = [&](const Factor& factor) {
    return is_about_one_individual(factor, form.graph);
  };
  if (!form.propositions.empty() || form.factors.empty() ||
      !std::ranges::all_of(form.factors, is_local)) {
    return std::nullopt;
  }
  std::vector<Contribution> contributions;
  for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
    if (product.axes[axis].parent == axis) {
      contributions.push_back({.parent = axis});
    }
    Point alone(product.axes.size());
    alone[axis] = 1;
    const Real ways(Integer(product.axes[axis].multiplicity));
    Contribution& own = contributions.back();
    own.terms.push_back(simplify(ways * evaluate(u_of(product.log_u.at(alone)), alone)));
    own.total = simplify(own.total + own.terms.back());
  }
  return contributions;
}

bool sums_over_individuals(const ProductForm& product) {
  for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
    if (product.axes[axis].parent != axis || product.axes[axis].multiplicity > 1) {
      return true;
    }
  }
  return false;
}

bool has_givens(const ProductForm& product) {
  return std::ranges::count(product.form.factors, Factor::Use::given, &Factor::use) > 0;
}

std::optional<std::vector<CellValues>> cells_of_u(const ProductForm& product, std::size_t most,
                                                  Budget& budget) {
  const auto unless_zero = [](const std::optional<Polynomial>& log_u) {
    return log_u ? FormRow{exponential(*log_u)} : FormRow();
  };
  return listed(map_values(product.log_u, unless_zero, budget), Box(product.axes.size()), product,
                most, budget);
}

std::optional<std::vector<CellValues>> cells_of_g(const Analysis& analysis, std::size_t most,
                                                  Budget& budget) {
  const ProductForm& product = analysis.product;
  const auto alone = [](const ClosedForm& g) { return FormRow{g}; };
  return listed(where_allowed(map_values(analysis.g, alone, budget), product, budget),
                all_parents(product.axes), product, most, budget);
}

std::optional<std::vector<CellValues>> cells_by_value(const ProductForm& product, AxisId summed,
                                                      std::size_t most, Budget& budget) {
  const auto with_sum = [](const std::optional<Polynomial>& off,
                           const std::optional<Polynomial>& on) {
    return FormRow{u_of(off), u_of(on), u_of(off) + u_of(on)};
  };
  const Piecewise<FormRow> both_values =
      combine(product.log_u.restricted(summed, 0, budget),
              product.log_u.restricted(summed, 1, budget), with_sum, budget);
  return listed(where_allowed(both_values, product, budget), all_parents(product.axes), product,
                most, budget);
}

Formula within_parent(const ProductForm& product, AxisId type) {
  constexpr std::uint64_t longest = 60;
  const Axis& own = product.axes[type];
  const Term individual{Term::Kind::individual, own.domain.value(), 0};
  FormulaGraph graph = product.form.graph;
  const Node description = is_one_assignment(product, own)
                               ? by_summed_atoms(product, own, individual, graph)
                               : by_unary_formulas(product, own, individual, graph);
  Budget room(longest);
  Exporter exporter(graph, product.form.vocabulary, room);
  const Argument variable = exporter.argument(individual);
  Formula formula = exporter.formula(description);
  return variable.name == "x" ? formula
                              : with_argument(std::move(formula), variable,
                                              {.name = "x", .domain = variable.domain});
}

}  // namespace aggcheck
