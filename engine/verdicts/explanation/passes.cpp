#include "engine/verdicts/explanation/passes.hpp"

#include <algorithm>

#include "engine/pipeline/conversion/exporter.hpp"

namespace aggcheck {
namespace {

/// In atoms, arguments and connectives.
constexpr std::uint64_t longest_formula = 160;
/// The thetas are looked at for no more values of the propositions than this.
constexpr std::uint64_t most_assignments = 256;
constexpr std::uint64_t most_cells_counted = 10'000;

template <class T>
void offer(Excerpt<T>& excerpt, std::size_t most, T item) {
  if (excerpt.items.size() < most) {
    excerpt.items.push_back(std::move(item));
  } else {
    ++excerpt.left_out;
  }
}

/// The scope's individuals are named first, so they have the same names in every formula.
std::optional<Formula> written(const UnaryForm& form, FormulaGraph& graph, Node node,
                               const Scope& scope, std::vector<Argument>& variables) {
  Budget room(longest_formula);
  Exporter exporter(graph, form.vocabulary, room);
  variables.clear();
  for (const Term individual : scope) {
    variables.push_back(exporter.argument(individual));
  }
  try {
    return exporter.formula(over_predicates(form, graph, node));
  } catch (const BudgetExceeded&) {
    return std::nullopt;
  }
}

bool has_no_world(const Box& cell, const ProductForm& product) {
  const auto is_empty = [&](DomainId domain) {
    for (AxisId axis = 0; axis < cell.size(); ++axis) {
      if (product.axes[axis].domain == domain && cell[axis].high > 0) {
        return false;
      }
    }
    return product.form.vocabulary.populations[domain].named.empty();
  };
  return std::ranges::any_of(product.form.populations, is_empty);
}

}  // namespace

CountNames names_of_counts(const Axes& axes) {
  CountNames names{AxisNames(axes.size()), AxisNames(axes.size()), AxisNames(axes.size())};
  std::size_t types = 0;
  std::size_t parents = 0;
  std::vector<AxisId> groups;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (!axes[axis].domain) {
      continue;
    }
    if (axes[axis].group == axis) {
      groups.push_back(axis);
    }
    if (axes[axis].parent == axis) {
      names.parents[axis] = "n" + std::to_string(parents++);
    }
    const bool divided = std::ranges::count(axes, axes[axis].parent, &Axis::parent) > 1;
    names.types[axis] = divided ? "m" + std::to_string(types++) : names.parents[axis];
  }
  for (std::size_t group = 0; group < groups.size(); ++group) {
    names.sizes[groups[group]] = groups.size() == 1 ? "n" : "N" + std::to_string(group);
  }
  return names;
}

Formula example_of(const ProductForm& product, AxisId axis, bool with_summed) {
  const Axis& type = product.axes[axis];
  FormulaGraph graph;
  std::vector<Node> literals;
  if (!type.domain) {
    literals.push_back(atom_of(product.form.propositions[axis], {}, graph));
  }
  for (std::size_t property = 0; property < type.example.size(); ++property) {
    const Feature& feature = product.form.properties[*type.domain][property];
    if (with_summed || feature.role != Role::summed) {
      const Node atom = atom_of(feature, {Term::Kind::individual, *type.domain, 0}, graph);
      literals.push_back(atom.negated_if(!type.example[property]));
    }
  }
  Budget room;
  return Exporter(graph, product.form.vocabulary, room).formula(graph.conjunction(literals));
}

Excerpt<DistinctLine> distinct_lines(const ProductForm& product, std::size_t most, Budget& budget) {
  const UnaryForm& form = product.form;
  std::multimap<std::uint32_t, std::pair<const Factor*, const DistinctFormula*>> in_file_order;
  for (std::size_t position = 0; position < form.factors.size(); ++position) {
    const Factor& factor = form.factors[position];
    for (const DistinctFormula& formula : product.distinct[position]) {
      // A factor without a place only makes an atom observed.
      if (factor.span.source) {
        in_file_order.emplace(factor.span.offset, std::pair(&factor, &formula));
      }
    }
  }
  FormulaGraph graph = form.graph;
  Unquantifier unquantifier(graph, product.axes, budget);
  Excerpt<DistinctLine> lines;
  for (const auto& [offset, entry] : in_file_order) {
    const auto& [factor, distinct] = entry;
    if (lines.items.size() == most) {
      break;
    }
    const Node unquantified = unquantifier.unquantified(distinct->formula);
    DistinctLine line{.origin = factor, .has_quantifier = unquantified != distinct->formula};
    if (factor->weight) {
      line.weight = Real(distinct->copies) * *factor->weight;
    }
    line.formula = written(form, graph, distinct->formula, distinct->scope, line.variables);
    line.unquantified = written(form, graph, unquantified, distinct->scope, line.variables);
    lines.items.push_back(std::move(line));
  }
  lines.left_out = in_file_order.size() - lines.items.size();
  return lines;
}

Excerpt<Theta> thetas_of(const ProductForm& product, std::size_t most) {
  const std::size_t propositions = product.form.propositions.size();
  Point point(product.axes.size(), threshold(product));
  std::fill_n(point.begin(), propositions, 0);
  Excerpt<Theta> thetas;
  for (std::uint64_t tried = 0; tried < most_assignments; ++tried) {
    for (const auto& [used, log_theta] : log_thetas(product, point)) {
      offer(thetas, most, {.point = point, .used = used, .log = log_theta});
    }
    // The next values of the propositions, counting in binary.
    std::size_t digit = propositions;
    for (; digit > 0 && point[digit - 1] == 1; --digit) {
      point[digit - 1] = 0;
    }
    if (digit == 0) {
      return thetas;
    }
    point[digit - 1] = 1;
  }
  thetas.counted = false;
  return thetas;
}

Excerpt<Box> cells_of(const Diagram& diagram, const Box& within, const ProductForm& product,
                      std::size_t most, Budget& budget) {
  Excerpt<Box> cells;
  Budget counting(most_cells_counted);
  const auto visit = [&](const Box& cell, Diagram::Label /*label*/) {
    counting.spend();
    if (!has_no_world(cell, product)) {
      offer(cells, most, cell);
    }
  };
  try {
    for_each_cell(diagram, within, visit, budget);
  } catch (const BudgetExceeded&) {
    cells.counted = false;
  }
  return cells;
}

}  // namespace aggcheck
