#include "engine/coq/codes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/coq/not_covered.hpp"
#include "engine/coq/terms.hpp"

namespace aggcheck::coq {
namespace {

/// A counting quantifier's bound is a unary numeral, and each count up to it is a cell.
constexpr std::uint64_t largest_bound = 500;

std::string_view constructor_of(Formula::Kind kind) {
  using enum Formula::Kind;
  static const std::map<Formula::Kind, std::string_view> constructors{
      {truth, "CTruth"},      {falsity, "CNot CTruth"}, {negation, "CNot"},
      {conjunction, "CAnd"},  {disjunction, "COr"},     {implication, "CImplies"},
      {equivalence, "CIff"},  {exists, "CAtLeast 1"},   {forall, "CForall"},
      {at_least, "CAtLeast"}, {at_most, "CAtMost"},     {exactly, "CExactly"}};
  return constructors.at(kind);
}

std::string quantifier_code(const Claim& claim, const Formula& formula,
                            std::vector<Argument> scope) {
  if (formula.bound > largest_bound) {
    throw NotCovered({.message = fmt::format("a quantifier counts past {}", largest_bound)});
  }
  const Argument& variable = formula.arguments[0];
  const bool counts = formula.kind >= Formula::Kind::at_least;
  scope.push_back(variable);
  return fmt::format("{}{} {} ({})", constructor_of(formula.kind),
                     counts ? fmt::format(" {}", formula.bound) : "",
                     claim.populations.at(variable.domain),
                     formula_code(claim, formula.operands[0], std::move(scope)));
}

/// The list of constants runs backwards, since Plans.v takes the latest name first.
std::size_t constant_position(const Claim& claim, const Argument& constant) {
  const std::vector<Population>& populations = claim.vocabulary.populations;
  std::size_t later = 0;
  for (DomainId domain = claim.populations.at(constant.domain); domain < populations.size();
       ++domain) {
    later += populations[domain].named.size();
  }
  return later - member_number(claim, constant) - 1;
}

std::string list_definition(std::string_view name, std::string_view type,
                            const std::vector<std::string>& items, std::string_view gap = " ") {
  return fmt::format("Definition {} : list {} := [{}{}].\n", name, type,
                     gap == " " || items.empty() ? "" : gap,
                     fmt::join(items, fmt::format(";{}", gap)));
}

std::string vocabulary_definitions(const Vocabulary& vocabulary) {
  std::string text;
  std::vector<std::string> added;
  for (std::size_t number = 0; number < vocabulary.relations.size(); ++number) {
    const Relation& relation = vocabulary.relations[number];
    text += fmt::format("Definition p{0} := Predicate {0} [{1}].\n", number,
                        fmt::join(relation.domains, "; "));
    if (relation.role == Role::summed) {
      added.push_back(fmt::format("p{}", number));
    }
  }
  std::vector<std::string> constants;
  std::vector<std::string> extents;
  for (std::size_t domain = 0; domain < vocabulary.populations.size(); ++domain) {
    const Population& population = vocabulary.populations[domain];
    for (std::size_t member = 0; member < population.named.size(); ++member) {
      constants.push_back(fmt::format("({}, {})", domain, member));
    }
    const bool is_open = population.extent == Population::Extent::open;
    extents.push_back(fmt::format("{} {} {}", is_open ? "any_size_from" : "fixed_size", domain,
                                  least_size(population)));
  }
  std::ranges::reverse(constants);
  return text + list_definition("added", "predicate", added) +
         list_definition("constants", "individual", constants) +
         list_definition("extents", "extent", extents);
}

}  // namespace

std::size_t member_number(const Claim& claim, const Argument& constant) {
  const auto& named = claim.vocabulary.populations[claim.populations.at(constant.domain)].named;
  return static_cast<std::size_t>(std::ranges::find(named, constant.name) - named.begin());
}

std::string formula_code(const Claim& claim, const Formula& formula, std::vector<Argument> scope) {
  if (is_quantifier(formula.kind)) {
    return quantifier_code(claim, formula, std::move(scope));
  }
  std::vector<std::ptrdiff_t> distances;
  for (const Argument& argument : formula.arguments) {
    distances.push_back(std::find(scope.rbegin(), scope.rend(), argument) - scope.rbegin());
  }
  if (formula.kind == Formula::Kind::atom) {
    return fmt::format("CAtom p{} [{}]", claim.predicates.at(formula.predicate),
                       fmt::join(distances, "; "));
  }
  if (formula.kind == Formula::Kind::equality) {
    return fmt::format("CEqual {}", fmt::join(distances, " "));
  }
  const std::string_view constructor = constructor_of(formula.kind);
  if (formula.operands.empty()) {
    return std::string(constructor);
  }
  const std::string last = formula_code(claim, formula.operands.back(), scope);
  if (formula.kind == Formula::Kind::negation) {
    return fmt::format("{} ({})", constructor, last);
  }
  // A chain of connectives nests to the right.
  std::string code;
  for (std::size_t place = 0; place + 1 < formula.operands.size(); ++place) {
    code +=
        fmt::format("{} ({}) (", constructor, formula_code(claim, formula.operands[place], scope));
  }
  return code + last + std::string(formula.operands.size() - 1, ')');
}

std::string clause_code(const Claim& claim, const Line& line) {
  std::vector<Argument> scope = named_constants(line.formula);
  scope.insert(scope.end(), line.variables.begin(), line.variables.end());
  std::vector<std::string> slots;
  slots.reserve(scope.size());
  for (const Argument& held : scope) {
    slots.push_back(held.constant ? fmt::format("Named {}", constant_position(claim, held))
                                  : fmt::format("Among {}", claim.populations.at(held.domain)));
  }
  return fmt::format("{} [{}] ({})", line.weight.has_value(), fmt::join(slots, "; "),
                     formula_code(claim, line.formula, scope));
}

std::string definitions_of(const Claim& claim) {
  std::vector<std::string> weights;
  std::vector<std::string> before;
  std::vector<std::string> after;
  for (const Line& line : claim.lines) {
    (line.side == Line::Side::before ? before : after)
        .push_back(fmt::format("Clause {} {}", weights.size(), clause_code(claim, line)));
    weights.push_back(expression_code(line.weight.value_or(Expression()), claim.parameters));
  }
  return vocabulary_definitions(claim.vocabulary) +
         list_definition("weights", "expression", weights, "\n  ") +
         list_definition("before", "clause", before, "\n  ") +
         list_definition("after", "clause", after, "\n  ");
}

}  // namespace aggcheck::coq
