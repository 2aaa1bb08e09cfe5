#include "formulas/questions/specified.hpp"

#include <fmt/format.h>

#include "formulas/questions/roles.hpp"

namespace aggcheck {
namespace {

void name_arguments(Importer& importer, const Formula& formula, const Span& span) {
  for (const Argument& argument : formula.arguments) {
    const DomainId domain = importer.domain(argument.domain);
    const Population& population = importer.vocabulary().populations[domain];
    const std::size_t members = population.named.size();
    if (argument.constant && importer.constant(domain, argument.name).index == members &&
        population.extent == Population::Extent::fixed) {
      throw InputError({span,
                        fmt::format("'{}' is not a member of {}", argument.name, argument.domain),
                        "that domain keeps its declared members"});
    }
  }
  for (const Formula& operand : formula.operands) {
    name_arguments(importer, operand, span);
  }
}

}  // namespace

void check_roles_in_specification(const PosedQuestion& posed) {
  if (posed.specification.empty()) {
    return;
  }
  const NameSet hidden(posed.hidden.begin(), posed.hidden.end());
  NameSet undefined(posed.children.begin(), posed.children.end());
  for (const SpecNode& node : posed.specification) {
    NameSet names = parents_of(node);
    names.insert(node.predicate);
    for (const std::string& name : names) {
      if (hidden.contains(name)) {
        throw InputError({node.span,
                          fmt::format("the specification mentions '{}', which is hidden", name),
                          "it speaks of the children and the inputs alone; make this one a child "
                          "with a node, or leave it out"});
      }
    }
    if (undefined.erase(node.predicate) == 0) {
      throw InputError({node.span,
                        fmt::format("the node '{}' is not a child of the model", node.predicate),
                        "name it in #child or --child, or remove the node to make it an input"});
    }
  }
  if (!undefined.empty()) {
    const std::string& child = *undefined.begin();
    throw InputError({find_predicate(posed.models, child)->span,
                      fmt::format("the child '{}' has no node in the specification", child),
                      "give it a table or an aggregator there, or name it in #hidden"});
  }
}

void name_specified_members(Importer& importer, const Specification& specification) {
  for (const SpecNode& node : specification) {
    for (const Formula* formula : formulas_in(node)) {
      name_arguments(importer, *formula, node.span);
    }
  }
}

}  // namespace aggcheck
