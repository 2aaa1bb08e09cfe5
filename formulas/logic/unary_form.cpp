// Only names are given here. A ground atom becomes a proposition, and a subformula about one
// variable becomes an atom that is defined to be that subformula, so each grounding keeps its truth
// value. Different features stand for different ground atoms, since no variable holds a named
// member; that is what lets later passes set them independently.
#include "formulas/logic/unary_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formulas/invariant.hpp"
#include "formulas/logic/gathering.hpp"
#include "formulas/logic/named_members.hpp"
#include "formulas/syntax/constants.hpp"

namespace aggcheck {
namespace {

/// Rewrites expanded formulas over propositions and unary formulas, which it adds to the form as it
/// goes.
class Lowering {
 public:
  Lowering(const FormulaGraph& expanded, UnaryForm& form, Budget& budget)
      : expanded_(expanded), form_(form), budget_(budget) {}

  void add(Factor factor) {
    span_ = factor.span;
    for (const Term& variable : factor.variables) {
      invariant(form_.vocabulary.populations[variable.domain].extent == Population::Extent::open,
                "only an open population has unnamed individuals");
      populations_.insert(variable.domain);
    }
    for (const auto& [domain, symbol] : sizes_in_weights(form_.vocabulary, {factor})) {
      populations_.insert(domain);
    }
    factor.formula = lower(factor.formula);
    form_.factors.push_back(std::move(factor));
  }

  [[nodiscard]] std::vector<DomainId> populations() const {
    return {populations_.begin(), populations_.end()};
  }

 private:
  PredicateId feature(const Gate& atom, std::vector<Feature>& features) {
    std::vector<Term> arguments = atom.terms;
    for (Term& term : arguments) {
      term.index = term.kind == Term::Kind::variable ? 0 : term.index;
    }
    const auto [entry, is_new] = features_.try_emplace({atom.predicate, arguments},
                                                       static_cast<PredicateId>(features.size()));
    if (is_new) {
      features.push_back({.predicate = atom.predicate,
                          .arguments = arguments,
                          .role = form_.vocabulary.relations[atom.predicate].role,
                          .name = atom_text(form_.vocabulary, atom.predicate, arguments, "_")});
    }
    return entry->second;
  }

  Node define(Node node, DomainId domain) {
    auto entry = defined_.find(node.gate());
    if (entry == defined_.end()) {
      const Gate& gate = expanded_.gate(node);
      const Node definition =
          gate.kind == Gate::Kind::atom
              ? form_.definitions.atom(feature(gate, form_.properties[domain]), {})
              : form_.definitions.rebuild(gate, [&](Node part) { return define(part, domain); });
      entry = defined_.emplace(node.gate(), definition).first;
    }
    return entry->second.negated_if(node.negated());
  }

  /// The conjunction of formulas about one variable, as one unary formula.
  Node unary_atom(const std::vector<Node>& conjuncts, Term variable) {
    std::vector<Node> parts;
    parts.reserve(conjuncts.size());
    for (const Node conjunct : conjuncts) {
      parts.push_back(define(conjunct, variable.domain));
    }
    const Node definition = form_.definitions.conjunction(parts);
    const auto [entry, is_new] = unary_formulas_.try_emplace(
        {variable.domain, definition.positive()}, static_cast<PredicateId>(unary_formulas_.size()));
    if (is_new) {
      form_.unary_formulas.push_back({variable.domain, definition.positive()});
    }
    return form_.graph.atom(entry->second, {variable}).negated_if(definition.negated());
  }

  Node lower_conjunction(const Gate& gate) {
    std::map<Term, std::vector<Node>> about;
    std::vector<Node> operands;
    for (const Node operand : gate.operands) {
      if (const std::optional<Term> variable = subjects_.of(operand)) {
        about[*variable].push_back(operand);
      } else {
        operands.push_back(lower(operand));
      }
    }
    for (const auto& [variable, conjuncts] : about) {
      operands.push_back(unary_atom(conjuncts, variable));
    }
    return form_.graph.conjunction(operands);
  }

  Node lower_gate(Node node) {
    const Gate& gate = expanded_.gate(node);
    budget_.spend(8 + gate.operands.size());
    if (const std::optional<Term> variable = subjects_.of(node)) {
      return unary_atom({node}, *variable);
    }
    if (gate.kind == Gate::Kind::conjunction) {
      return lower_conjunction(gate);
    }
    if (gate.kind == Gate::Kind::at_least) {
      populations_.insert(gate.terms[0].domain);
    }
    if (gate.kind != Gate::Kind::atom) {
      return form_.graph.rebuild(gate, [&](Node part) { return lower(part); });
    }
    if (!gate.free.empty() && gate.free.front().kind == Term::Kind::variable) {
      throw OutsideFragment(span_, fmt::format("'{}' relates two individuals",
                                               form_.vocabulary.relations[gate.predicate].name));
    }
    return form_.graph.atom(feature(gate, form_.propositions), {});
  }

  Node lower(Node node) {
    auto entry = lowered_.find(node.gate());
    if (entry == lowered_.end()) {
      entry = lowered_.emplace(node.gate(), lower_gate(node.positive())).first;
    }
    return entry->second.negated_if(node.negated());
  }

  const FormulaGraph& expanded_;
  UnaryForm& form_;
  Budget& budget_;
  Span span_;
  std::set<DomainId> populations_;
  Subjects subjects_{expanded_};
  std::unordered_map<std::uint32_t, Node> defined_;
  std::unordered_map<std::uint32_t, Node> lowered_;
  std::map<std::pair<PredicateId, std::vector<Term>>, PredicateId> features_;
  std::map<std::pair<DomainId, Node>, PredicateId> unary_formulas_;
};

}  // namespace

std::string atom_text(const Vocabulary& vocabulary, PredicateId predicate,
                      const std::vector<Term>& arguments, const std::string& unnamed) {
  std::vector<std::string> names;
  for (const Term& term : arguments) {
    const bool named = term.kind == Term::Kind::constant;
    names.push_back(named ? constant_text(vocabulary.populations[term.domain].named[term.index])
                          : unnamed);
  }
  const std::string& name = vocabulary.relations[predicate].name;
  return names.empty() ? name : fmt::format("{}({})", name, fmt::join(names, ","));
}

UnaryForm unary_form(const Problem& problem, Budget& budget) {
  UnaryForm form{.vocabulary = problem.vocabulary};
  form.properties.resize(problem.vocabulary.populations.size());
  const Problem expanded = gathered(expand_named_members(problem, budget), budget);
  Lowering lowering(*expanded.graph, form, budget);
  for (const Factor& factor : expanded.factors) {
    lowering.add(factor);
  }
  form.populations = lowering.populations();
  return form;
}

bool has_varied_properties(const UnaryForm& form) {
  return std::ranges::any_of(form.properties, [](const std::vector<Feature>& properties) {
    return std::ranges::count(properties, Role::varied, &Feature::role) > 0;
  });
}

Integer untested_summed_atoms(const UnaryForm& form, const std::vector<std::uint64_t>& unnamed) {
  Integer count = 0;
  for (const Relation& relation : form.vocabulary.relations) {
    Integer atoms = relation.role == Role::summed ? 1 : 0;
    for (const DomainId domain : relation.domains) {
      atoms = atoms * Integer(form.vocabulary.populations[domain].named.size() + unnamed[domain]);
    }
    count = count + atoms;
  }
  const auto summed_among = [](const std::vector<Feature>& features) {
    return Integer(std::ranges::count(features, Role::summed, &Feature::role));
  };
  count = count - summed_among(form.propositions);
  for (const DomainId domain : form.populations) {
    count = count - summed_among(form.properties[domain]) * Integer(unnamed[domain]);
  }
  return count;
}

}  // namespace aggcheck
