// The formulas see an unnamed individual through its 1-type and through equality alone, so
// permuting such individuals changes no weight, and the counts of the 1-types determine it. Every
// assignment to the properties is tried, so no 1-type is missed. Two assignments share an axis only
// if they also leave the same choices to what is varied and summed, so no sum or comparison tells
// them apart.
#include "formulas/logic/axes.hpp"

#include "formulas/invariant.hpp"
#include "formulas/numbers/zero_test.hpp"
#include "formulas/syntax/size_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace aggcheck {
namespace {

constexpr std::size_t max_properties = 22;
constexpr std::size_t max_types = 1024;
constexpr std::size_t max_propositions = 4096;

/// The value of a formula under each assignment to the properties, 64 to a word.
using TruthTable = std::vector<std::uint64_t>;
/// An assignment to one individual's properties, a bit for each.
using Assignment = std::size_t;

/// Gives summed properties the lowest bits and held ones the highest, so that the assignments
/// which a sum or a comparison runs over are consecutive.
struct Layout {
  explicit Layout(const std::vector<Feature>& properties) : bit_of(properties.size()) {
    summed = place(properties, Role::summed, 0);
    free = place(properties, Role::varied, summed);
    all = place(properties, Role::held, free);
    invariant(all == properties.size(), "each property has a bit of its own");
  }

  std::size_t place(const std::vector<Feature>& properties, Role role, std::size_t next) {
    for (std::size_t property = 0; property < properties.size(); ++property) {
      if (properties[property].role == role) {
        bit_of[property] = next++;
      }
    }
    return next;
  }

  std::vector<std::size_t> bit_of;
  std::size_t summed = 0;
  std::size_t free = 0;
  std::size_t all = 0;
};

bool holds(const TruthTable& table, Assignment assignment) {
  return ((table[assignment / 64] >> (assignment % 64)) & 1U) != 0;
}

/// Word number `word` of the table of the property at `bit`.
std::uint64_t property_word(std::size_t bit, std::size_t word) {
  if (bit >= 6) {
    return ((word >> (bit - 6)) & 1U) != 0 ? ~std::uint64_t{0} : 0;
  }
  const std::size_t run = std::size_t{1} << bit;
  return (~std::uint64_t{0} / ((std::uint64_t{1} << run) + 1)) << run;
}

TruthTable truth_table(const FormulaGraph& graph, Node formula, const Layout& layout,
                       Budget& budget) {
  const std::vector<Node> parts = graph.parts(formula);
  TruthTable table(((std::size_t{1} << layout.all) + 63) / 64);
  std::unordered_map<std::uint32_t, std::uint64_t> words;
  const auto word_of = [&](Node node) {
    return node.negated() ? ~words[node.gate()] : words[node.gate()];
  };
  for (std::size_t word = 0; word < table.size(); ++word) {
    budget.spend(parts.size());
    for (const Node part : parts) {
      const Gate& gate = graph.gate(part);
      std::uint64_t value = ~std::uint64_t{0};
      if (gate.kind == Gate::Kind::atom) {
        value = property_word(layout.bit_of[gate.predicate], word);
      } else if (gate.kind == Gate::Kind::equivalence) {
        value = ~(word_of(gate.operands[0]) ^ word_of(gate.operands[1]));
      } else {
        for (const Node operand : gate.operands) {
          value &= word_of(operand);
        }
      }
      words[part.gate()] = value;
    }
    table[word] = word_of(formula);
  }
  return table;
}

BudgetExceeded too_many_types() {
  return {"types", fmt::format("the formulas treat more than {} kinds of individual differently",
                               max_types)};
}

/// The distinct 1-types, and which of them each assignment has.
struct OneTypes {
  std::vector<std::vector<bool>> distinct;
  std::vector<std::uint32_t> of;
};

OneTypes one_types_of(const UnaryForm& form, DomainId domain, const Layout& layout,
                      Budget& budget) {
  OneTypes one_types{.distinct = {std::vector<bool>(form.unary_formulas.size())},
                     .of = std::vector<std::uint32_t>(std::size_t{1} << layout.all)};
  for (std::size_t formula = 0; formula < form.unary_formulas.size(); ++formula) {
    if (form.unary_formulas[formula].domain != domain) {
      continue;
    }
    const TruthTable table =
        truth_table(form.definitions, form.unary_formulas[formula].definition, layout, budget);
    budget.spend(one_types.of.size() / 8 + one_types.distinct.size());
    std::vector<std::optional<std::uint32_t>> refined(2 * one_types.distinct.size());
    std::vector<std::vector<bool>> distinct;
    for (Assignment assignment = 0; assignment < one_types.of.size(); ++assignment) {
      std::uint32_t& one_type = one_types.of[assignment];
      const bool value = holds(table, assignment);
      std::optional<std::uint32_t>& target = refined[2 * one_type + (value ? 1 : 0)];
      if (!target) {
        target = distinct.size();
        distinct.push_back(one_types.distinct[one_type]);
        distinct.back()[formula] = value;
      }
      one_type = *target;
    }
    if (distinct.size() > max_types) {
      throw too_many_types();
    }
    one_types.distinct = std::move(distinct);
  }
  return one_types;
}

/// A parent type: how many values of its summed properties give each 1-type.
using Multiplicities = std::map<std::uint32_t, std::uint64_t>;

/// The parent types that the held properties of `start` leave open, each with its first assignment.
std::map<Multiplicities, Assignment> parent_types(const OneTypes& one_types, const Layout& layout,
                                                  Assignment start) {
  std::map<Multiplicities, Assignment> types;
  const std::size_t stride = std::size_t{1} << layout.summed;
  for (Assignment first = start; first < start + (std::size_t{1} << layout.free); first += stride) {
    Multiplicities multiplicities;
    for (Assignment assignment = first; assignment < first + stride; ++assignment) {
      ++multiplicities[one_types.of[assignment]];
    }
    types.try_emplace(std::move(multiplicities), first);
  }
  return types;
}

void append_group(Axes& axes, DomainId domain, const std::map<Multiplicities, Assignment>& types,
                  const OneTypes& one_types, const Layout& layout) {
  std::map<Assignment, const Multiplicities*> in_order;
  for (const auto& [multiplicities, first] : types) {
    in_order.emplace(first, &multiplicities);
  }
  Axis axis{.domain = domain, .group = static_cast<AxisId>(axes.size())};
  for (const auto& [first, multiplicities] : in_order) {
    axis.parent = static_cast<AxisId>(axes.size());
    for (const auto& [one_type, count] : *multiplicities) {
      Assignment example = first;
      while (one_types.of[example] != one_type) {
        ++example;
      }
      axis.one_type = one_types.distinct[one_type];
      axis.multiplicity = count;
      axis.example.clear();
      for (const std::size_t bit : layout.bit_of) {
        axis.example.push_back(((example >> bit) & 1U) != 0);
      }
      axes.push_back(axis);
    }
  }
}

void append_population(Axes& axes, const UnaryForm& form, DomainId domain, Budget& budget) {
  if (form.properties[domain].size() > max_properties) {
    throw BudgetExceeded(
        "properties",
        fmt::format("the formulas link more than {} atoms of one individual", max_properties));
  }
  const Layout layout(form.properties[domain]);
  const OneTypes one_types = one_types_of(form, domain, layout, budget);
  budget.spend(one_types.of.size());
  std::set<std::vector<Multiplicities>> groups;
  for (Assignment start = 0; start < one_types.of.size(); start += std::size_t{1} << layout.free) {
    const std::map<Multiplicities, Assignment> types = parent_types(one_types, layout, start);
    std::vector<Multiplicities> group;
    group.reserve(types.size());
    for (const auto& [multiplicities, first] : types) {
      group.push_back(multiplicities);
    }
    if (groups.insert(std::move(group)).second) {
      append_group(axes, domain, types, one_types, layout);
    }
    if (axes.size() > form.propositions.size() + max_types) {
      throw too_many_types();
    }
  }
}

}  // namespace

Axes axes_of(const UnaryForm& form, Budget& budget) {
  if (form.propositions.size() > max_propositions) {
    throw BudgetExceeded("propositions", fmt::format("the formulas link more than {} ground atoms",
                                                     max_propositions));
  }
  Axes axes;
  for (const Feature& proposition : form.propositions) {
    const auto id = static_cast<AxisId>(axes.size());
    axes.push_back({.role = proposition.role, .group = id, .parent = id});
  }
  for (const DomainId domain : form.populations) {
    append_population(axes, form, domain, budget);
  }
  const std::map<DomainId, Real> symbols = sizes_in_weights(form.vocabulary, form.factors);
  for (Axis& axis : axes) {
    if (axis.domain && symbols.contains(*axis.domain)) {
      const Population& population = form.vocabulary.populations[*axis.domain];
      axis.size = {size_name(population.name), symbols.at(*axis.domain), population.named.size()};
    }
  }
  return axes;
}

bool has_sizes(const Axes& axes) {
  return std::ranges::any_of(axes, [](const Axis& axis) { return axis.size.has_value(); });
}

Real with_sizes_at(const Real& value, const Axes& axes, const std::vector<std::uint64_t>& counts) {
  Valuation sizes;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (const std::optional<SizeSymbol>& size = axes[axis].size) {
      Rational& total = sizes.try_emplace(size->name, Integer(size->named)).first->second;
      total = total + Integer(counts[axis]);
    }
  }
  return sizes.empty() ? value : substitute(value, sizes);
}

}  // namespace aggcheck
