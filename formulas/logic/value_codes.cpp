#include "formulas/logic/value_codes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "formulas/logic/leaves.hpp"

namespace aggcheck {
namespace {

class ValueCode {
 public:
  ValueCode(const ValueConstraint& constraint, Vocabulary& vocabulary, FormulaGraph& graph)
      : constraint_(constraint), graph_(graph) {
    const Relation coded = vocabulary.relations[constraint.predicate];
    members_ = vocabulary.populations[coded.domains[constraint.place]].named.size();
    is_summed_ = coded.role == Role::summed;
    Relation bit = coded;
    bit.domains.erase(bit.domains.begin() + static_cast<std::ptrdiff_t>(constraint.place));
    while (std::size_t{1} << bits_.size() < constraint.outcomes) {
      bit.name = fmt::format("{}_bit{}", coded.name, bits_.size());
      bits_.emplace_back(vocabulary.relations.size());
      vocabulary.relations.push_back(bit);
    }
  }

  [[nodiscard]] bool is_summed() const { return is_summed_; }

  Node image_of(const Gate& atom, Budget& budget) {
    const Term value = atom.terms[constraint_.place];
    if (value.kind == Term::Kind::constant) {
      budget.spend(4 * bits_.size());
      return has_outcome(atom, value.index);
    }
    budget.spend(8 * bits_.size() * members_);
    std::vector<Node> cases;
    cases.reserve(members_);
    for (std::uint32_t member = 0; member < members_; ++member) {
      const Node is_it = graph_.equality(value, {Term::Kind::constant, value.domain, member});
      cases.push_back(graph_.conjunction({is_it, has_outcome(atom, member)}));
    }
    return graph_.disjunction(std::move(cases));
  }

  /// The code for the other arguments of the atom is less than the limit.
  Node is_below(const Gate& atom, std::size_t limit) {
    Node below = Node::truth(false);
    for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
      const Node clear = !bit_of(atom, bit);
      below = ((limit >> bit) & 1U) != 0 ? graph_.disjunction({clear, below})
                                         : graph_.conjunction({clear, below});
    }
    return limit >> bits_.size() != 0 ? Node::truth(true) : below;
  }

 private:
  Node bit_of(const Gate& atom, std::size_t bit) {
    std::vector<Term> others = atom.terms;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(constraint_.place));
    return graph_.atom(bits_[bit], std::move(others));
  }

  Node has_outcome(const Gate& atom, std::size_t outcome) {
    if (!is_summed_ && outcome + 1 == constraint_.outcomes) {
      return !is_below(atom, outcome);
    }
    std::vector<Node> literals;
    literals.reserve(bits_.size());
    for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
      literals.push_back(bit_of(atom, bit).negated_if(((outcome >> bit) & 1U) == 0));
    }
    return graph_.conjunction(literals);
  }

  ValueConstraint constraint_;
  FormulaGraph& graph_;
  std::size_t members_ = 0;
  bool is_summed_ = false;
  std::vector<PredicateId> bits_;
};

/// The atom that a constraint counts.
const Gate& counted_atom(const FormulaGraph& graph, Node constraint) {
  return graph.gate(graph.parts(constraint).front());
}

}  // namespace

std::optional<ValueConstraint> value_constraint(const Problem& problem, const Factor& factor) {
  const Gate& atom = counted_atom(*problem.graph, factor.formula);
  const auto is_value = [&](Term term) { return std::ranges::count(factor.variables, term) == 0; };
  const auto value = std::ranges::find_if(atom.terms, is_value);
  if (factor.weight || atom.kind != Gate::Kind::atom || value == atom.terms.end() ||
      value->kind != Term::Kind::variable || atom.free.size() != atom.terms.size() ||
      std::ranges::count_if(atom.terms, is_value) != 1 ||
      atom.terms.size() != factor.variables.size() + 1) {
    return std::nullopt;
  }
  const Population& values = problem.vocabulary.populations[value->domain];
  FormulaGraph graph;
  const Node formula = graph.copy(*problem.graph, factor.formula);
  const Node counted = graph.atom(atom.predicate, atom.terms);
  const Node at_most_one = !graph.at_least(2, *value, counted);
  const Node exactly_one = graph.conjunction({at_most_one, graph.at_least(1, *value, counted)});
  if (values.extent == Population::Extent::open || values.named.empty() ||
      (formula != at_most_one && formula != exactly_one)) {
    return std::nullopt;
  }
  return ValueConstraint{.predicate = atom.predicate,
                         .place = static_cast<std::size_t>(value - atom.terms.begin()),
                         .outcomes = values.named.size() + (formula == at_most_one ? 1 : 0)};
}

Problem with_values_coded(const Problem& problem, const std::vector<std::size_t>& constraints,
                          Budget& budget) {
  const auto graph = std::make_shared<FormulaGraph>();
  Problem result{.vocabulary = problem.vocabulary, .graph = graph};
  std::map<PredicateId, ValueCode> codes;
  std::map<std::size_t, ValueConstraint> found;
  for (const std::size_t position : constraints) {
    const ValueConstraint constraint = value_constraint(problem, problem.factors[position]).value();
    found.emplace(position, constraint);
    codes.try_emplace(constraint.predicate, constraint, result.vocabulary, *graph);
  }
  const auto image = [&](const Gate& atom) {
    const auto code = codes.find(atom.predicate);
    return code == codes.end() ? graph->atom(atom.predicate, atom.terms)
                               : code->second.image_of(atom, budget);
  };
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    Factor factor = problem.factors[position];
    const auto constraint = found.find(position);
    if (constraint == found.end()) {
      factor.formula = with_atoms(*problem.graph, factor.formula, *graph, image, budget);
    } else if (ValueCode& code = codes.at(constraint->second.predicate); code.is_summed()) {
      factor.formula =
          code.is_below(counted_atom(*problem.graph, factor.formula), constraint->second.outcomes);
    } else {
      continue;
    }
    result.factors.push_back(std::move(factor));
  }
  return result;
}

}  // namespace aggcheck
