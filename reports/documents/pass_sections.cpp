// From the formulas to g.
#include <fmt/format.h>

#include <algorithm>

#include "engine/algebra/figure.hpp"
#include "engine/verdicts/explanation/illustrations.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "reports/documents/sections.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

Text line_of(const Factor& factor) {
  return words(std::to_string(factor.span.line()));
}

Text weight_of(const DistinctLine& line) {
  if (line.weight) {
    return math(to_expression(*line.weight));
  }
  return words(line.origin->use == Factor::Use::weighed ? "hard" : "given");
}

Text variables_of(const DistinctLine& line) {
  std::vector<Text> names;
  names.reserve(line.variables.size());
  for (const Argument& variable : line.variables) {
    names.push_back(symbol(variable.name));
  }
  return names.empty() ? words("none") : join(names);
}

Text formula_of(const std::optional<Formula>& formula) {
  return formula ? logic(*formula) : words("(too long to show)");
}

Text individuals_of(const ShownAnalysis& subject, AxisId axis, bool with_summed) {
  const Formula example = example_of(subject.product, axis, with_summed);
  return example.kind == Formula::Kind::truth ? words("all") : logic(example);
}

template <class Row>
void add_row(Table& table, std::uint64_t& left_out, Row row) {
  if (table.rows.size() < most_rows) {
    table.rows.push_back(row());
  } else {
    table.note = cut_note(++left_out);
  }
}

Table types_table(const ShownAnalysis& subject) {
  const Axes& axes = subject.product.axes;
  Table table{.header = {words("Count"), words("Population"), words("Individuals")}};
  std::uint64_t left_out = 0;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (!axes[axis].domain) {
      continue;
    }
    const auto row = [&](const std::string& name, bool with_summed) {
      const Population& population =
          subject.product.form.vocabulary.populations[*axes[axis].domain];
      return std::vector{symbol(name), words(population.name),
                         individuals_of(subject, axis, with_summed)};
    };
    if (axes[axis].parent == axis) {
      add_row(table, left_out, [&] { return row(subject.names.parents[axis], false); });
    }
    if (subject.names.types[axis] != subject.names.parents[axis]) {
      add_row(table, left_out, [&] { return row(subject.names.types[axis], true); });
    }
  }
  return table;
}

/// Such as "n = n0 + n1", for each total that has several parts.
std::vector<Text> totals(const Axes& axes, const AxisNames& wholes, const AxisNames& parts,
                         AxisId Axis::*whole_of) {
  std::map<AxisId, std::vector<std::string>> summands;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (!parts[axis].empty()) {
      summands[axes[axis].*whole_of].push_back(parts[axis]);
    }
  }
  std::vector<Text> equations;
  for (const auto& [whole, names] : summands) {
    if (names.front() != wholes[whole] && equations.size() < most_rows) {
      equations.push_back(sum_equation(wholes[whole], names));
    }
  }
  return equations;
}

bool merges_types(const ProductForm& product) {
  return std::ranges::any_of(product.form.populations, [&](DomainId domain) {
    const auto types = std::ranges::count(product.axes, std::optional(domain), &Axis::domain);
    return types < (std::int64_t{1} << product.form.properties[domain].size());
  });
}

Expression binomials(const Powers& used, const AxisNames& names) {
  std::vector<Expression> factors;
  factors.reserve(used.size());
  for (const auto& [axis, count] : used) {
    const Expression n = build::name(names[axis]);
    factors.push_back(count == 1 ? n : build::binomial(n, build::numeral(count)));
  }
  return build::product(std::move(factors));
}

/// One factor of equation (1).
Expression general_factor() {
  using build::name;
  return build::power(build::indexed("theta", {name("b"), name("k0"), name("k1")}),
                      build::product({build::binomial(name("n0"), name("k0")),
                                      build::binomial(name("n1"), name("k1"))}));
}

Text theta_name(const ShownAnalysis& subject, const Theta& theta) {
  if (!subject.one_parent) {
    return subject.cell(box_at(theta.point), AxisNames(theta.point.size()));
  }
  std::map<AxisId, std::uint32_t> used(theta.used.begin(), theta.used.end());
  return math(
      build::indexed("theta", {build::numeral(theta.point[child_axis]),
                               build::numeral(used[n0_axis]), build::numeral(used[n1_axis])}));
}

Text weight_on(const ShownAnalysis& subject, const Box& cell) {
  const std::optional<Polynomial>& log_u = subject.product.log_u.at(corner(cell));
  return ShownAnalysis::form(log_u ? exponential(*log_u) : ClosedForm(), cell, subject.names.types);
}

/// The child's two values side by side, on the cells that either of them needs.
Table one_parent_cells(const ShownAnalysis& subject, Budget& budget) {
  const Excerpt<Box> cells = cells_for_both_values(subject.product, most_rows, budget);
  Table table{.header = {words("Cell"), symbol("U_0"), symbol("U_1")},
              .note = cut_note(cells.left_out, cells.counted)};
  for (const Box& cell : cells.items) {
    Box on = cell;
    on[child_axis] = {1, 1};
    table.rows.push_back({subject.cell(cell), weight_on(subject, cell), weight_on(subject, on)});
  }
  return table;
}

Text summed_names(const ProductForm& product) {
  std::vector<Text> names;
  for (const Relation& relation : product.form.vocabulary.relations) {
    if (relation.role == Role::summed && names.size() < most_rows) {
      names.push_back(code(relation.name));
    }
  }
  return join(names);
}

Text how_summed(const ShownAnalysis& subject) {
  const Text summed = summed_names(subject.product);
  if (subject.one_parent) {
    return prose("Summing {} out leaves the factor {} on the parents.",
                 {summed, sum_equation("g", {"U_0", "U_1"})});
  }
  if (summed.empty()) {
    return prose("Nothing is summed out here, so {}.", {sum_equation("g", {"U"})});
  }
  const bool divided = subject.names.types != subject.names.parents;
  return prose(
      "$g$ is the sum of $U$ over the atoms of {}.{} An added atom that no formula tests "
      "only doubles $g$, and is left out.",
      {summed, divided ? prose(" On each cell {} is linear in the summed counts, so "
                               "the binomial theorem adds up all the ways to divide the "
                               "individuals of a parent type among its types.",
                               {math(applied(Expression::Kind::log, build::name("U"), {}))})
                       : Text()});
}

}  // namespace

Text ShownAnalysis::cell(const Box& box, const AxisNames& counts) const {
  std::vector<Text> limits;
  for (AxisId axis = 0; axis < product.form.propositions.size(); ++axis) {
    if (box[axis] != Interval()) {
      const Text atom = logic(example_of(product, axis, true));
      limits.push_back(prose(box[axis].low == 0 ? "{} false" : "{} true", {atom}));
    }
  }
  if (const std::optional<Expression> bounds = to_expression(box, counts)) {
    limits.push_back(math(*bounds));
  }
  return limits.empty() ? words("everywhere") : join(limits);
}

Text ShownAnalysis::cell(Box box) const {
  for (AxisId axis = 0; axis < product.form.propositions.size(); ++axis) {
    if (product.axes[axis].role == Role::summed) {
      box[axis] = {};
    }
  }
  return cell(box, names.parents);
}

Text ShownAnalysis::form(const ClosedForm& value, const Box& box, const AxisNames& counts) {
  return math(to_expression(pin(value, box), counts));
}

Blocks ShownAnalysis::introduced(Text method, Table table) const {
  if (brief) {
    return {std::move(table)};
  }
  return {Paragraph{std::move(method)}, std::move(table)};
}

std::string cut_note(std::uint64_t left_out, bool counted) {
  if (left_out == 0) {
    return counted ? "" : "further rows are left out";
  }
  return fmt::format("{}{} left out", counted ? "" : "more than ",
                     aggcheck::counted(left_out, "further row"));
}

Text number(const Real& value) {
  const Figure figure = weight_figure(value);
  return figure.exact ? math(figure.equation())
                      : prose("{}{}", {words(figure.qualifier), math(figure.equation())});
}

Text sum_equation(const std::string& whole, const std::vector<std::string>& parts) {
  std::vector<Expression> terms;
  std::ranges::transform(parts, std::back_inserter(terms), build::name);
  return math(build::infix("=", {build::name(whole), build::infix("+", std::move(terms))}));
}

Text both_counts_from(Expression bound) {
  return math(build::infix(
      ",", {build::name("n0"), build::infix(">=", {build::name("n1"), std::move(bound)})}));
}

Blocks counts_section(const ShownAnalysis& subject, Budget& /*budget*/) {
  const ProductForm& product = subject.product;
  if (subject.one_parent) {
    return {Paragraph{
        prose("Let $n0$ individuals have {} and $n1$ have {}, with {} at least 1. $U_b$ is "
              "the product of the added formulas' ground factors when {} has the value $b$. The "
              "addition is dependent if, at each size $n$, {} is positive and the same for all "
              "splits of $n$ into $n0$ and $n1$.",
              {individuals_of(subject, n0_axis, false), individuals_of(subject, n1_axis, false),
               sum_equation("n", {"n0", "n1"}), logic(example_of(product, child_axis, true)),
               sum_equation("g", {"U_0", "U_1"})})}};
  }
  if (product.form.populations.empty()) {
    return {
        Paragraph{prose("All atoms here are propositions. $U$ is the product of the formulas' "
                        "ground factors.")}};
  }
  std::vector<Text> sums =
      totals(product.axes, subject.names.sizes, subject.names.parents, &Axis::group);
  std::ranges::copy(totals(product.axes, subject.names.parents, subject.names.types, &Axis::parent),
                    std::back_inserter(sums));
  return {Paragraph{prose("$U$, the product of the formulas' ground factors, depends only on the "
                          "propositions and on how many unnamed individuals have each type, that "
                          "is, each choice of values for their own atoms.{}",
                          {words(merges_types(product)
                                     ? " A type also holds the individuals that no formula tells "
                                       "from the one shown."
                                     : "")})},
          types_table(subject), Display{join(sums, ";  ")}};
}

Blocks distinct_section(const ShownAnalysis& subject, Budget& budget) {
  const Excerpt<DistinctLine> lines = distinct_lines(subject.product, most_rows, budget);
  if (lines.items.empty()) {
    return {Paragraph{words("No formula changes the probability of any world.")}};
  }
  Table table{.header = {words("Line"), words("Weight"), words("Variables"), words("Formula")},
              .note = cut_note(lines.left_out)};
  for (const DistinctLine& line : lines.items) {
    table.rows.push_back(
        {line_of(*line.origin), weight_of(line), variables_of(line), formula_of(line.formula)});
  }
  return subject.introduced(
      words("Each formula is split by which of its variables coincide. Free variables then hold "
            "different individuals, quantifiers range over the individuals not yet in scope, and "
            "equality is gone. A formula is grounded over all its variables, even those that it "
            "no longer mentions."),
      table);
}

Blocks unquantified_section(const ShownAnalysis& subject, Budget& budget) {
  const Excerpt<DistinctLine> lines = distinct_lines(subject.product, most_rows, budget);
  const Text least =
      math(build::infix("=", {build::name("S"), build::numeral(threshold(subject.product))}));
  Table table{.header = {words("Line"), words("Formula"), words("Unquantified")},
              .note = cut_note(lines.left_out)};
  for (const DistinctLine& line : lines.items) {
    if (line.has_quantifier) {
      table.rows.push_back(
          {line_of(*line.origin), formula_of(line.formula), formula_of(line.unquantified)});
    }
  }
  if (table.rows.empty()) {
    return {Paragraph{prose("No formula above has a quantifier. The threshold is {}.", {least})}};
  }
  return {
      Paragraph{prose("When all counts are large, an unused individual of each type remains, so "
                      "a quantifier becomes a disjunction or conjunction over the types. That "
                      "gives the right $U$ once every count reaches the threshold {}.",
                      {least})},
      table};
}

Blocks theta_section(const ShownAnalysis& subject, Budget& /*budget*/) {
  const Excerpt<Theta> thetas = thetas_of(subject.product, most_rows);
  Table table{.header = {words(subject.one_parent ? "Base" : "Propositions"), words("Exponent"),
                         symbol("theta")},
              .note = cut_note(thetas.left_out, thetas.counted)};
  for (const Theta& theta : thetas.items) {
    table.rows.push_back({theta_name(subject, theta),
                          math(binomials(theta.used, subject.names.types)),
                          number(theta.log ? exp(*theta.log) : Real())});
  }
  if (subject.product.form.propositions.empty()) {
    table.header.erase(table.header.begin());
    for (std::vector<Text>& row : table.rows) {
      row.erase(row.begin());
    }
  }
  Blocks blocks;
  if (subject.one_parent) {
    blocks.emplace_back(Paragraph{prose("For {}, $U_b$ is the product over all $k0$ and $k1$ of",
                                        {both_counts_from(build::name("S"))})});
    blocks.emplace_back(Display{math(general_factor())});
  } else if (!subject.brief) {
    blocks.emplace_back(
        Paragraph{prose("Where all counts are $S$ or more, $U$ is the product of each $theta$ "
                        "raised to its exponent.")});
  }
  if (table.rows.empty()) {
    blocks.emplace_back(Paragraph{prose("Here every $theta$ is 1.")});
  } else {
    const Expression zero = build::numeral(0);
    const Text convention = math(build::infix("=", {build::power(zero, zero), build::numeral(1)}));
    blocks.emplace_back(
        Paragraph{prose("Every $theta$ that is not listed is 1, and {}.", {convention})});
    blocks.emplace_back(std::move(table));
  }
  return blocks;
}

Blocks cells_section(const ShownAnalysis& subject, Budget& budget) {
  const Text method = prose(
      "Cut the counts at the thresholds that the formulas test, into ranges called cells. On each "
      "cell every quantifier is settled, so $U$ is 0 or has a product form of its own. This covers "
      "the counts below $S$ too.");
  if (subject.one_parent) {
    return subject.introduced(method, one_parent_cells(subject, budget));
  }
  const ProductForm& product = subject.product;
  const Excerpt<Box> cells =
      cells_of(product.log_u.diagram(), Box(product.axes.size()), product, most_rows, budget);
  Table table{.header = {words("Cell"), symbol("U")},
              .note = cut_note(cells.left_out, cells.counted)};
  for (const Box& cell : cells.items) {
    table.rows.push_back({subject.cell(cell, subject.names.types), weight_on(subject, cell)});
  }
  return subject.introduced(method, table);
}

Blocks summation_section(const ShownAnalysis& subject, Budget& budget) {
  const Piecewise<ClosedForm>& g = subject.analysis.g;
  const Excerpt<Box> cells =
      cells_of(g.diagram(), all_parents(subject.product.axes), subject.product, most_rows, budget);
  Table table{.header = {words("Cell"), symbol("g")},
              .note = cut_note(cells.left_out, cells.counted)};
  for (const Box& cell : cells.items) {
    table.rows.push_back(
        {subject.cell(cell), ShownAnalysis::form(g.at(corner(cell)), cell, subject.names.parents)});
  }
  return {Paragraph{how_summed(subject)}, table};
}

}  // namespace aggcheck::reports
