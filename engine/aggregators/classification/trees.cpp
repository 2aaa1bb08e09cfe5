#include "engine/aggregators/classification/trees.hpp"

#include <algorithm>
#include <span>

#include "formulas/numbers/evaluation.hpp"
#include "formulas/numbers/size_symbols.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck::aggregators {
namespace {

Tree sum_tree(std::vector<Tree> terms) {
  return terms.empty() ? Tree() : Tree(Tree::Kind::sum, std::move(terms));
}

Tree weight_tree(const Expression& weight, const numbers::Bindings& symbols) {
  if (sized_domains(weight).empty()) {
    return Tree(numbers::evaluate(weight, symbols).value);
  }
  std::vector<Tree> parts;
  parts.reserve(weight.operands.size());
  for (const Expression& operand : weight.operands) {
    parts.push_back(weight_tree(operand, symbols));
  }
  switch (weight.kind) {
    case Expression::Kind::sum:
      return Tree(Tree::Kind::sum, std::move(parts));
    case Expression::Kind::product:
      return Tree(Tree::Kind::product, std::move(parts));
    case Expression::Kind::negation:
      return -parts[0];
    case Expression::Kind::reciprocal:
      return reciprocal(parts[0]);
    case Expression::Kind::log:
      return Tree(Tree::Kind::log, std::move(parts));
    case Expression::Kind::exp:
      return Tree(Tree::Kind::exp, std::move(parts));
    case Expression::Kind::sqrt:
      return Tree(Tree::Kind::power, {parts[0], Tree(Real(1) / 2)});
    default:
      return Tree(Tree::Kind::n);
  }
}

Tree number_tree(const Real& number) {
  return has_size(number) ? weight_tree(to_expression(number), symbols_in(number)) : Tree(number);
}

Tree form_tree(const ClosedForm& form, const Meanings& meanings) {
  std::vector<Tree> terms;
  for (const auto& [exponent, coefficient] : form.terms()) {
    terms.push_back(tree_of(coefficient, meanings) *
                    Tree(Tree::Kind::exp, {tree_of(exponent, meanings)}));
  }
  return sum_tree(std::move(terms));
}

/// Chooses among the branches by bisection.
Tree branch_tree(std::span<const Diagram::Branch> branches, const Tree& count,
                 const std::function<Tree(Diagram::Link)>& target) {
  if (branches.size() == 1) {
    return target(branches[0].target);
  }
  const std::size_t middle = branches.size() / 2;
  return if_less(count, Tree(real_of(branches[middle].start)),
                 branch_tree(branches.first(middle), count, target),
                 branch_tree(branches.subspan(middle), count, target));
}

Tree diagram_tree(const Diagram& diagram, const Meanings& meanings,
                  const std::function<Tree(Diagram::Label)>& leaf) {
  std::vector<Tree> splits;
  const auto target = [&](Diagram::Link link) {
    return link.leaf ? leaf(link.index) : splits[link.index];
  };
  for (const Diagram::Split& split : diagram.splits()) {
    splits.push_back(meanings.contains(split.axis)
                         ? branch_tree(split.branches, meanings.at(split.axis), target)
                         : target(split.branches[0].target));
  }
  return target(diagram.root());
}

/// The log-odds with n0 written as the size less n1, so that n0 + n1 cancels against the size.
Odds with_size_for_n0(Odds odds) {
  std::map<std::string, Real> sizes;
  for (const auto& [powers, coefficient] : odds.log.terms()) {
    sizes.merge(size_symbols(coefficient));
  }
  if (!sizes.empty()) {
    Budget budget;
    const Polynomial n0 = Polynomial(sizes.begin()->second) - Polynomial::variable(n1_axis);
    odds.log = substitute(odds.log, {{n0_axis, n0}}, budget);
  }
  return odds;
}

Tree probability_tree(const Odds& odds) {
  // Logs of sizes cancel in exact numbers, but not in a tree.
  if (odds.kind == Odds::Kind::finite && odds.log.is_constant() &&
      has_size(odds.log.constant_term())) {
    return reciprocal(number_tree(simplify(1 + exp(-odds.log.constant_term()))));
  }
  if (odds.kind == Odds::Kind::finite) {
    return Tree(Tree::Kind::sigmoid, {tree_of(odds.log)});
  }
  return Tree(Real(odds.kind == Odds::Kind::always ? 1 : 0));
}

}  // namespace

Meanings counts_on_axes() {
  return {{n0_axis, Tree(Tree::Kind::n0)}, {n1_axis, Tree(Tree::Kind::n1)}};
}

Tree tree_of(const Polynomial& polynomial, const Meanings& meanings) {
  std::vector<Tree> terms;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    std::vector<Tree> factors{number_tree(coefficient)};
    for (const auto& [axis, exponent] : powers) {
      factors.insert(factors.end(), exponent, meanings.contains(axis) ? meanings.at(axis) : Tree());
    }
    terms.emplace_back(Tree::Kind::product, std::move(factors));
  }
  return sum_tree(std::move(terms));
}

Tree tree_of(const Piecewise<ClosedForm>& function, const Meanings& meanings) {
  return diagram_tree(function.diagram(), meanings, [&](Diagram::Label label) {
    return form_tree(function.value(label), meanings);
  });
}

Tree tree_of(const Piecewise<Odds>& odds) {
  const Odds& interior = odds.at({0, unbounded - 1, unbounded - 1});
  return diagram_tree(odds.diagram(), counts_on_axes(), [&](Diagram::Label label) {
    const Odds& own = odds.value(label);
    return probability_tree(with_size_for_n0(own.kind == Odds::Kind::undefined ? interior : own));
  });
}

Tree sigmoid_of_size(const Polynomial& d) {
  return Tree(Tree::Kind::sigmoid, {tree_of(d, {{n0_axis, Tree(Tree::Kind::n)}})});
}

}  // namespace aggcheck::aggregators
