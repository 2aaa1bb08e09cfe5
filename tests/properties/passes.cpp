#include "properties/passes.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/pipeline/limit_analyzer/saturation.hpp"

namespace aggcheck::properties {
namespace {

/// Gives the individuals of a formula distinct members of a world, of which the first n0 are false.
class DistinctGrounder {
 public:
  DistinctGrounder(const FormulaGraph& graph, const Axes& axes, const Point& point)
      : graph_(graph), axes_(axes), point_(point) {}

  /// How many ways to extend the scope by `more` individuals make the formula true.
  std::uint64_t count(Node formula, std::size_t more) {
    if (more == 0) {
      return holds(formula) ? 1 : 0;
    }
    std::uint64_t total = 0;
    for (std::uint64_t member = 0; member < point_[n0_axis] + point_[n1_axis]; ++member) {
      if (std::ranges::find(scope_, member) == scope_.end()) {
        scope_.push_back(member);
        total += count(formula, more - 1);
        scope_.pop_back();
      }
    }
    return total;
  }

 private:
  bool holds(Node node) { return gate_holds(graph_.gate(node)) != node.negated(); }

  bool gate_holds(const Gate& gate) {
    switch (gate.kind) {
      case Gate::Kind::truth:
        return true;
      case Gate::Kind::atom:
        return gate.terms.empty() ? point_[child_axis] == 1 : unary_holds(gate);
      case Gate::Kind::conjunction:
        return std::ranges::all_of(gate.operands, [&](Node part) { return holds(part); });
      case Gate::Kind::equivalence:
        return holds(gate.operands[0]) == holds(gate.operands[1]);
      case Gate::Kind::at_least:
        return count(gate.operands[0], 1) >= gate.bound;
      case Gate::Kind::equality:
        break;
    }
    throw std::logic_error("an equality is left in the distinct-individual form");
  }

  [[nodiscard]] bool unary_holds(const Gate& atom) const {
    const bool is_false = scope_.at(atom.terms[0].index) < point_[n0_axis];
    return axes_[is_false ? n0_axis : n1_axis].one_type[atom.predicate];
  }

  const FormulaGraph& graph_;
  const Axes& axes_;
  const Point& point_;
  std::vector<std::uint64_t> scope_;
};

LogFactor ground(const ProductForm& product, const FormulaGraph& graph,
                 const std::vector<std::vector<DistinctFormula>>& distinct, const Point& point) {
  DistinctGrounder grounder(graph, product.axes, point);
  Real total;
  for (std::size_t position = 0; position < distinct.size(); ++position) {
    const std::optional<Real>& weight = product.form.factors[position].weight;
    for (const DistinctFormula& part : distinct[position]) {
      if (weight) {
        const Integer groundings = grounder.count(part.formula, part.scope.size());
        total = total + Real(part.copies * groundings) * *weight;
      } else if (grounder.count(!part.formula, part.scope.size()) > 0) {
        return std::nullopt;
      }
    }
  }
  return total;
}

}  // namespace

LogFactor from_distinct_form(const ProductForm& product, const Point& point) {
  return ground(product, product.form.graph, product.distinct, point);
}

LogFactor from_unquantified_form(const ProductForm& product, const Point& point) {
  FormulaGraph graph = product.form.graph;
  Budget budget;
  Unquantifier unquantifier(graph, product.axes, budget);
  std::vector<std::vector<DistinctFormula>> unquantified = product.distinct;
  for (std::vector<DistinctFormula>& parts : unquantified) {
    for (DistinctFormula& part : parts) {
      part.formula = unquantifier.unquantified(part.formula);
      for (const Node gate : graph.parts(part.formula)) {
        if (graph.gate(gate).kind == Gate::Kind::at_least) {
          throw std::logic_error("a quantifier is left in the unquantified form");
        }
      }
    }
  }
  return ground(product, graph, unquantified, point);
}

LogFactor from_thetas(const ProductForm& product, const Point& point) {
  Real total;
  for (const auto& [powers, log_theta] : log_thetas(product, point)) {
    Integer exponent = 1;
    for (const auto& [axis, k] : powers) {
      exponent = exponent * cln::binomial(static_cast<unsigned>(point[axis]), k);
    }
    if (log_theta) {
      total = total + Real(exponent) * *log_theta;
    } else if (exponent != 0) {
      return std::nullopt;
    }
  }
  return total;
}

LogFactor from_polynomial(const ProductForm& product, const Point& point) {
  const std::optional<Polynomial>& log_u = product.log_u.at(point);
  return log_u ? LogFactor(evaluate(*log_u, point)) : std::nullopt;
}

}  // namespace aggcheck::properties
