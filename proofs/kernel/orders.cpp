#include "proofs/kernel/orders.hpp"

#include <algorithm>
#include <set>

#include "proofs/kernel/small_worlds.hpp"

namespace aggcheck::proofs {
namespace {

/// Transitivity speaks of three individuals.
constexpr std::size_t individuals_of_an_axiom = 3;

bool holds_throughout(const SmallWorld& world, const Factor& factor, Budget& budget) {
  const auto holds = [&](const Holding& holding) {
    return truth_in(world, factor.formula, holding, budget) == true;
  };
  return for_all_holdings(world.graph.gate(factor.formula).free, world.sizes, {}, holds);
}

/// Whether the hard formulas hold at every size when the atoms say that the individual at one place
/// comes before that at another, or is the same one if `reflexive`.
bool hold_of_comparison(const Problem& problem, std::size_t first, std::size_t second,
                        bool reflexive, Budget& budget) {
  const auto compare = [&](const Gate& atom, const Holding& holding) -> Truth {
    const std::size_t left = holding.at(atom.terms[first]);
    const std::size_t right = holding.at(atom.terms[second]);
    return left == right ? reflexive : left < right;
  };
  return std::ranges::all_of(problem.factors, [&](const Factor& factor) {
    if (factor.use == Factor::Use::given) {
      return true;
    }
    const auto sizes = witnesses_needed(*problem.graph, factor, budget);
    return sizes && holds_throughout({*problem.graph, *sizes, compare}, factor, budget);
  });
}

/// The order whose atom this is, if it has two variables of one domain and constants otherwise.
std::optional<Order> shape_of(const Gate& atom) {
  Order order{.predicate = atom.predicate, .pattern = atom.terms};
  std::vector<Term> variables;
  for (Term& term : order.pattern) {
    if (term.kind == Term::Kind::variable) {
      term.index = static_cast<std::uint32_t>(variables.size());
      variables.push_back(term);
    }
  }
  if (variables.size() != 2 || variables[0].domain != variables[1].domain) {
    return std::nullopt;
  }
  order.domain = variables[0].domain;
  return order;
}

/// The two individuals that an atom compares, if it is one of the order's and both are held.
std::optional<std::pair<std::size_t, std::size_t>> compared_by(const Order& order, const Gate& atom,
                                                               const Holding& holding) {
  if (atom.predicate != order.predicate) {
    return std::nullopt;
  }
  std::vector<std::size_t> individuals;
  for (std::size_t place = 0; place < atom.terms.size(); ++place) {
    const Term term = atom.terms[place];
    const bool is_compared = order.pattern[place].kind == Term::Kind::variable;
    if (is_compared ? !holding.contains(term) : term != order.pattern[place]) {
      return std::nullopt;
    }
    if (is_compared) {
      individuals.push_back(holding.at(term));
    }
  }
  return std::pair(individuals[0], individuals[1]);
}

/// A relation on up to three individuals, with a bit for each pair.
struct SmallRelation {
  std::size_t size = 0;
  std::size_t bits = 0;

  [[nodiscard]] bool relates(std::size_t left, std::size_t right) const {
    return ((bits >> (left * size + right)) & 1U) != 0;
  }

  /// Of each two individuals one comes first, and no three make a cycle.
  [[nodiscard]] bool is_total_order() const {
    for (std::size_t left = 0; left < size; ++left) {
      for (std::size_t right = 0; right < left; ++right) {
        if (relates(left, right) == relates(right, left)) {
          return false;
        }
      }
    }
    return size < 3 || relates(0, 1) != relates(1, 2) || relates(1, 2) != relates(2, 0);
  }
};

/// Whether a world that satisfies the universal formulas can have this relation on some of its
/// individuals. Other atoms, and constants, are not known.
bool may_occur(SmallRelation relation, const Order& order, const FormulaGraph& graph,
               const std::vector<const Factor*>& axioms, Budget& budget) {
  const auto value = [&](const Gate& atom, const Holding& holding) {
    const auto pair = compared_by(order, atom, holding);
    return pair ? Truth(relation.relates(pair->first, pair->second)) : Truth();
  };
  const SmallWorld world{graph, {{order.domain, relation.size}}, value};
  return std::ranges::all_of(axioms, [&](const Factor* axiom) {
    const auto may_hold = [&](const Holding& holding) {
      return truth_in(world, axiom->formula, holding, budget) != false;
    };
    return for_all_holdings(axiom->variables, world.sizes, {}, may_hold);
  });
}

std::optional<Order> if_total(Order order, const FormulaGraph& graph,
                              const std::vector<const Factor*>& axioms, Budget& budget) {
  std::set<bool> diagonal;
  for (std::size_t size = 1; size <= individuals_of_an_axiom; ++size) {
    for (SmallRelation relation{size}; relation.bits >> (size * size) == 0; ++relation.bits) {
      if (size == 1 && may_occur(relation, order, graph, axioms, budget)) {
        diagonal.insert(relation.relates(0, 0));
      }
      if (!relation.is_total_order() && may_occur(relation, order, graph, axioms, budget)) {
        return std::nullopt;
      }
    }
  }
  order.diagonal = diagonal.size() == 1 ? Truth(*diagonal.begin()) : Truth();
  return order;
}

/// Walks a formula with its variables placed in the order in every way. What the order alone
/// settles is passed over, since no atom in it matters.
class Descent {
 public:
  Descent(const Problem& problem, const std::vector<Term>& head,
          const std::vector<RankedPlace>& places, const Order& order, Budget& budget)
      : problem_(problem), head_(head), places_(places), order_(order), budget_(budget) {}

  bool holds_of(const Factor& factor) {
    std::set<Term> variables(factor.variables.begin(), factor.variables.end());
    for (const Node part : problem_.graph->parts(factor.formula)) {
      const Gate& gate = problem_.graph->gate(part);
      if (gate.kind == Gate::Kind::at_least) {
        if (std::ranges::count(factor.variables, gate.terms[0]) > 0) {
          return false;
        }
        variables.insert(gate.terms[0]);
      }
      const auto recurs = [&](Node operand) { return recurring_.contains(operand.positive()); };
      if (is_loop(gate) || std::ranges::any_of(gate.operands, recurs)) {
        recurring_.insert(part);
      }
    }
    // With one position for each variable, they can stand in any order, with any ties.
    positions_[order_.domain] =
        static_cast<std::size_t>(std::ranges::count(variables, order_.domain, &Term::domain));
    return !recurring_.contains(factor.formula.positive()) ||
           descends_for_all(factor.variables, factor.formula, {});
  }

 private:
  [[nodiscard]] bool is_loop(const Gate& gate) const {
    return gate.kind == Gate::Kind::atom &&
           problem_.vocabulary.relations[gate.predicate].role == Role::summed &&
           rank_of(gate, places_) != head_;
  }

  /// The world has no sizes, so it leaves every quantifier open.
  bool is_settled(Node formula, const Holding& holding) {
    const auto value = [&](const Gate& atom, const Holding& held) -> Truth {
      const auto pair = compared_by(order_, atom, held);
      if (!pair) {
        return std::nullopt;
      }
      return pair->first == pair->second ? order_.diagonal : Truth(pair->first < pair->second);
    };
    return truth_in({*problem_.graph, {}, value}, formula, holding, budget_).has_value();
  }

  [[nodiscard]] bool is_before_head(const Gate& atom, const Holding& holding) const {
    const std::vector<Term> rank = rank_of(atom, places_);
    for (std::size_t next = 0; next < rank.size() && holding.contains(rank[next]); ++next) {
      const std::size_t own = holding.at(rank[next]);
      const std::size_t head = holding.at(head_[next]);
      if (own != head) {
        return (own > head) == places_[next].descending;
      }
    }
    return false;
  }

  bool descends_for_all(const std::vector<Term>& variables, Node formula, const Holding& outer) {
    const auto test = [&](const Holding& holding) { return descends(formula, holding); };
    return for_all_holdings(variables, positions_, outer, test);
  }

  bool descends(Node formula, const Holding& holding) {
    if (!recurring_.contains(formula.positive()) || is_settled(formula, holding)) {
      return true;
    }
    const Gate& gate = problem_.graph->gate(formula);
    if (gate.kind == Gate::Kind::atom) {
      return is_before_head(gate, holding);
    }
    if (gate.kind == Gate::Kind::at_least) {
      return descends_for_all(gate.terms, gate.operands[0], holding);
    }
    return std::ranges::all_of(gate.operands,
                               [&](Node operand) { return descends(operand, holding); });
  }

  const Problem& problem_;
  const std::vector<Term>& head_;
  const std::vector<RankedPlace>& places_;
  const Order& order_;
  Budget& budget_;
  std::map<DomainId, std::size_t> positions_;
  /// The subformulas that have a summed atom which is no head.
  std::set<Node> recurring_;
};

}  // namespace

bool is_satisfied_by_an_order(const Problem& problem, Budget& budget) {
  std::set<PredicateId> predicates;
  for (const Factor& factor : problem.factors) {
    if (factor.use == Factor::Use::given) {
      continue;
    }
    if (factor.use != Factor::Use::weighed || factor.weight) {
      return false;
    }
    const std::vector<PredicateId> own = predicates_in(*problem.graph, factor.formula);
    predicates.insert(own.begin(), own.end());
  }
  if (predicates.size() != 1 ||
      problem.vocabulary.relations[*predicates.begin()].role != Role::summed) {
    return false;
  }
  const std::vector<DomainId>& domains = problem.vocabulary.relations[*predicates.begin()].domains;
  for (std::size_t second = 0; second < domains.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (domains[first] == domains[second] &&
          (hold_of_comparison(problem, first, second, false, budget) ||
           hold_of_comparison(problem, first, second, true, budget))) {
        return true;
      }
    }
  }
  return false;
}

std::vector<Order> given_orders(const Problem& problem, Budget& budget) {
  using Shape = std::pair<PredicateId, std::vector<Term>>;
  std::map<Shape, std::pair<Order, std::vector<const Factor*>>> candidates;
  for (const Factor& factor : problem.factors) {
    if (factor.use != Factor::Use::given || !witnesses_needed(*problem.graph, factor, budget)) {
      continue;
    }
    for (const Node part : problem.graph->parts(factor.formula)) {
      const Gate& gate = problem.graph->gate(part);
      if (const auto shape = gate.kind == Gate::Kind::atom ? shape_of(gate) : std::nullopt) {
        auto& [order, axioms] = candidates[{shape->predicate, shape->pattern}];
        order = *shape;
        if (axioms.empty() || axioms.back() != &factor) {
          axioms.push_back(&factor);
        }
      }
    }
  }
  std::vector<Order> orders;
  for (const auto& [shape, candidate] : candidates) {
    if (auto order = if_total(candidate.first, *problem.graph, candidate.second, budget)) {
      orders.push_back(std::move(*order));
    }
  }
  return orders;
}

bool can_be_ranked(const Problem& problem, std::size_t place, DomainId domain) {
  const auto fits = [&](PredicateId predicate) {
    const Relation& relation = problem.vocabulary.relations[predicate];
    return relation.role != Role::summed ||
           (place < relation.domains.size() && relation.domains[place] == domain);
  };
  return std::ranges::all_of(problem.factors, [&](const Factor& factor) {
    return std::ranges::all_of(predicates_in(*problem.graph, factor.formula), fits);
  });
}

bool is_well_founded(const Problem& problem, const Factor& factor, const std::vector<Term>& head,
                     const std::vector<RankedPlace>& places, const Order& order, Budget& budget) {
  const auto can_be_placed = [&](Term term) {
    return term.domain == order.domain && std::ranges::count(factor.variables, term) > 0;
  };
  return head.size() == places.size() && std::ranges::all_of(head, can_be_placed) &&
         Descent(problem, head, places, order, budget).holds_of(factor);
}

}  // namespace aggcheck::proofs
