#include "formulas/syntax/specification.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

template <typename Pointer, typename Node>
std::vector<Pointer> gather_formulas(Node& node) {
  std::vector<Pointer> formulas;
  formulas.reserve(node.values.size() + 2);
  for (auto& value : node.values) {
    formulas.push_back(&value);
  }
  if (node.guard) {
    formulas.push_back(&*node.guard);
  }
  if (auto* table = std::get_if<NodeTable>(&node.law)) {
    for (auto& row : table->rows) {
      formulas.push_back(&row.condition);
    }
  } else {
    formulas.push_back(&std::get<NodeAggregator>(node.law).formula);
  }
  return formulas;
}

template <typename Pointer, typename Node>
std::vector<Pointer> gather_probabilities(Node& node) {
  std::vector<Pointer> probabilities;
  if (auto* table = std::get_if<NodeTable>(&node.law)) {
    for (auto& row : table->rows) {
      for (auto& probability : row.probabilities) {
        probabilities.push_back(&probability);
      }
    }
  }
  for (auto& probability : node.fallback) {
    probabilities.push_back(&probability);
  }
  return probabilities;
}

}  // namespace

std::vector<const Formula*> formulas_in(const SpecNode& node) {
  return gather_formulas<const Formula*>(node);
}

std::vector<Formula*> formulas_in(SpecNode& node) {
  return gather_formulas<Formula*>(node);
}

std::vector<const Expression*> probabilities_in(const SpecNode& node) {
  return gather_probabilities<const Expression*>(node);
}

std::vector<Expression*> probabilities_in(SpecNode& node) {
  return gather_probabilities<Expression*>(node);
}

NameSet parents_of(const SpecNode& node) {
  const std::vector<const Formula*> formulas = formulas_in(node);
  NameSet names;
  for (std::size_t at = node.values.size(); at < formulas.size(); ++at) {
    add_predicate_names(*formulas[at], names);
  }
  return names;
}

}  // namespace aggcheck
