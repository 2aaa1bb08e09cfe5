// The Witnesses rule (Van den Broeck, Meert and Darwiche, 2014). `EXIST y f` is named by an atom Z,
// beside an atom S with the factors 1 and -1. The hard formulas are `S v Z` and, for every y,
// `f => Z ^ S`. With a witness both atoms are true. Without one, the two worlds with Z cancel, and
// one world without Z is left.
#include "engine/counting/counter/witnesses.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "formulas/logic/named_members.hpp"
#include "formulas/logic/unary_form.hpp"

namespace aggcheck {
namespace {

/// The new predicates are numbered from here by the gate of their quantifier, below the signals.
constexpr std::uint32_t first_witness = 1U << 29U;

LiftedFactor weighed_like(const Factor& factor) {
  return {.formula = factor.formula,
          .variables = factor.variables,
          .kind = factor.weight ? LiftedFactor::Kind::soft : LiftedFactor::Kind::hard,
          .weight = factor.weight.value_or(Real())};
}

class Lifting {
 public:
  Lifting(SortSizes sizes, FormulaGraph& graph, Budget& budget)
      : form_{.problem = {.sizes = std::move(sizes)}}, graph_(graph), budget_(budget) {}

  /// The variables of the factor range over unnamed individuals, and may be equal.
  void add(LiftedFactor factor) {
    factor.formula = unquantified(factor.formula);
    std::erase_if(factor.variables, [&](Term variable) {
      const bool is_idle = !graph_.mentions(factor.formula, variable);
      if (is_idle) {
        factor.weight = factor.weight * Real(Integer(size_of(variable)));
      }
      return is_idle;
    });
    std::vector<Term> images;
    std::vector<Term> individuals;
    add_cases(factor, images, individuals);
  }

  bool has_quantifier(Node formula) {
    const Gate& gate = graph_.gate(formula);
    if (gate.operands.empty() || plain_.contains(formula.gate())) {
      return false;
    }
    if (gate.kind == Gate::Kind::at_least ||
        std::ranges::any_of(gate.operands, [&](Node part) { return has_quantifier(part); })) {
      return true;
    }
    plain_.insert(formula.gate());
    return false;
  }

  [[nodiscard]] LiftedForm take() && { return std::move(form_); }

 private:
  [[nodiscard]] std::uint64_t size_of(Term variable) const {
    return form_.problem.sizes.at(variable.domain);
  }

  /// One factor for each way in which the variables may coincide.
  void add_cases(const LiftedFactor& factor, std::vector<Term>& images,
                 std::vector<Term>& individuals) {
    if (images.size() == factor.variables.size()) {
      budget_.spend(40);
      LiftedFactor& distinct = form_.problem.factors.emplace_back(factor);
      distinct.formula = graph_.substitute(factor.formula, factor.variables, images, budget_);
      distinct.variables = individuals;
      return;
    }
    const Term variable = factor.variables[images.size()];
    const auto taken =
        static_cast<std::uint32_t>(std::ranges::count(individuals, variable.domain, &Term::domain));
    for (std::uint32_t index = 0; index <= taken && index < size_of(variable); ++index) {
      const std::size_t before = individuals.size();
      images.push_back({Term::Kind::individual, variable.domain, index});
      if (index == taken) {
        individuals.push_back(images.back());
      }
      add_cases(factor, images, individuals);
      images.pop_back();
      individuals.resize(before);
    }
  }

  Node unquantified(Node formula) {
    const Gate& gate = graph_.gate(formula);
    if (gate.operands.empty()) {
      return formula;
    }
    auto entry = done_.find(formula.gate());
    if (entry == done_.end()) {
      budget_.spend(4 + gate.operands.size());
      const Node image = gate.kind == Gate::Kind::at_least
                             ? named(formula.positive())
                             : graph_.rebuild(gate, [&](Node part) { return unquantified(part); });
      entry = done_.emplace(formula.gate(), image).first;
    }
    return entry->second.negated_if(formula.negated());
  }

  Node named(Node quantifier) {
    const Gate& gate = graph_.gate(quantifier);
    const Term bound = gate.terms[0];
    if (gate.bound > size_of(bound)) {
      return Node::truth(false);
    }
    const Node body = unquantified(gate.operands[0]);
    if (!graph_.mentions(body, bound)) {
      return body;
    }
    if (gate.bound > 1) {
      throw OutsideFragment({}, "a quantifier counts");
    }
    std::vector<Term> variables = gate.free;
    std::erase_if(variables, [](Term term) { return term.kind == Term::Kind::constant; });
    Integer tuples = 1;
    for (const Term variable : variables) {
      tuples = tuples * Integer(size_of(variable));
    }
    form_.added_atoms = form_.added_atoms + 2 * tuples;
    const Node name = graph_.atom(first_witness + 2 * quantifier.gate(), variables);
    const Node sign = graph_.atom(first_witness + 2 * quantifier.gate() + 1, variables);
    add({.formula = sign, .variables = variables, .kind = LiftedFactor::Kind::alternating});
    add({.formula = graph_.disjunction({sign, name}), .variables = variables});
    variables.push_back(bound);
    add({.formula = graph_.disjunction({!body, graph_.conjunction({name, sign})}),
         .variables = variables});
    return name;
  }

  LiftedForm form_;
  FormulaGraph& graph_;
  Budget& budget_;
  std::unordered_map<std::uint32_t, Node> done_;
  /// Gates that are known to have no quantifier.
  std::unordered_set<std::uint32_t> plain_;
};

}  // namespace

LiftedForm lifted_form(const NamedPart& part, const Sizes& sizes,
                       const std::shared_ptr<FormulaGraph>& graph, Budget& budget) {
  SortSizes unnamed;
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    unnamed[domain] = sizes[domain] - part.populations[domain].named.size();
  }
  Problem general{.vocabulary = {.populations = part.populations}, .graph = graph};
  Lifting lifting(std::move(unnamed), *graph, budget);
  LiftedFactors ground;
  for (const Factor& factor : part.factors) {
    if (factor.variables.empty() && !lifting.has_quantifier(factor.formula)) {
      ground.push_back(weighed_like(factor));
    } else {
      general.factors.push_back(factor);
    }
  }
  const Problem expanded = expand_named_members(general, budget);
  for (Factor factor : expanded.factors) {
    factor.formula = graph->copy(*expanded.graph, factor.formula);
    lifting.add(weighed_like(factor));
  }
  LiftedForm form = std::move(lifting).take();
  budget.spend(10 * ground.size());
  std::ranges::move(ground, std::back_inserter(form.problem.factors));
  for (std::size_t number = 0; number < part.cohorts.size(); ++number) {
    const OwnFactors& cohort = part.cohorts[number];
    for (const Factor& factor : cohort.factors) {
      LiftedFactor& own = form.problem.factors.emplace_back(weighed_like(factor));
      own.variables = {cohort.individual};
      own.cohort = number + 1;
      own.members = cohort.size;
    }
  }
  return form;
}

}  // namespace aggcheck
