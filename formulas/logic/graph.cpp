#include "formulas/logic/graph.hpp"

#include "formulas/invariant.hpp"

#include <algorithm>
#include <unordered_set>

namespace aggcheck {
namespace {

constexpr Node truth = Node::truth(true);
constexpr Node falsity = Node::truth(false);

/// In words of storage, about 500 MB.
constexpr std::uint64_t max_graph_size = 50'000'000;
constexpr std::uint64_t words_per_gate = 24;

std::uint64_t hash_of(const Gate& gate) {
  std::uint64_t hash = mix(mix(static_cast<std::uint64_t>(gate.kind), gate.predicate), gate.bound);
  for (const Term& term : gate.terms) {
    hash = mix(mix(hash, term.index), term.domain * 4 + static_cast<std::uint32_t>(term.kind));
  }
  for (const Node operand : gate.operands) {
    hash = mix(hash, operand.gate() * 2 + (operand.negated() ? 1 : 0));
  }
  return hash;
}

bool same(const Gate& left, const Gate& right) {
  return left.kind == right.kind && left.predicate == right.predicate &&
         left.bound == right.bound && left.terms == right.terms && left.operands == right.operands;
}

template <class T>
void sort_unique(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

FormulaGraph::FormulaGraph() : gates_(1) {}

bool FormulaGraph::mentions(Node node, Term term) const {
  const std::vector<Term>& free = gate(node).free;
  return std::binary_search(free.begin(), free.end(), term);
}

Node FormulaGraph::intern(Gate gate) {
  const std::uint64_t hash = hash_of(gate);
  const auto [first, last] = by_hash_.equal_range(hash);
  for (auto entry = first; entry != last; ++entry) {
    if (same(gates_[entry->second], gate)) {
      return {entry->second, false};
    }
  }
  std::vector<Term> free = gate.terms;
  for (const Node operand : gate.operands) {
    invariant(operand.gate() < gates_.size(), "the operands of a gate are older gates");
    const std::vector<Term>& inner = gates_[operand.gate()].free;
    free.insert(free.end(), inner.begin(), inner.end());
  }
  sort_unique(free);
  if (gate.kind == Gate::Kind::at_least) {
    std::erase(free, gate.terms[0]);
  }
  gate.free.assign(free.begin(), free.end());
  size_ += words_per_gate + gate.operands.size() + 2 * gate.free.size();
  if (size_ > max_graph_size) {
    throw BudgetExceeded("formula size", "the formulas grow too large when they are expanded");
  }
  const auto index = static_cast<std::uint32_t>(gates_.size());
  gates_.push_back(std::move(gate));
  by_hash_.emplace(hash, index);
  return {index, false};
}

Node FormulaGraph::atom(PredicateId predicate, std::vector<Term> arguments) {
  return intern({.kind = Gate::Kind::atom, .predicate = predicate, .terms = std::move(arguments)});
}

Node FormulaGraph::equality(Term left, Term right) {
  if (left == right) {
    return truth;
  }
  if (left.kind != Term::Kind::variable && right.kind != Term::Kind::variable) {
    return falsity;
  }
  return intern(
      {.kind = Gate::Kind::equality, .terms = {std::min(left, right), std::max(left, right)}});
}

Node FormulaGraph::conjunction(const std::vector<Node>& operands) {
  std::vector<Node> flat;
  flat.reserve(operands.size());
  for (const Node operand : operands) {
    const Gate& inner = gate(operand);
    if (operand == falsity) {
      return falsity;
    }
    if (inner.kind == Gate::Kind::conjunction && !operand.negated()) {
      flat.insert(flat.end(), inner.operands.begin(), inner.operands.end());
    } else if (operand != truth) {
      flat.push_back(operand);
    }
  }
  sort_unique(flat);
  const auto opposite = [](Node left, Node right) { return left == !right; };
  if (std::adjacent_find(flat.begin(), flat.end(), opposite) != flat.end()) {
    return falsity;
  }
  if (flat.size() <= 1) {
    return flat.empty() ? truth : flat.front();
  }
  return intern({.kind = Gate::Kind::conjunction, .operands = std::move(flat)});
}

Node FormulaGraph::disjunction(std::vector<Node> operands) {
  for (Node& operand : operands) {
    operand = !operand;
  }
  return !conjunction(operands);
}

Node FormulaGraph::equivalence(Node left, Node right) {
  const bool flip = left.negated() != right.negated();
  const Node first = std::min(left, right).positive();
  const Node second = std::max(left, right).positive();
  if (first == second) {
    return truth.negated_if(flip);
  }
  if (first == truth) {
    return second.negated_if(flip);
  }
  return intern({.kind = Gate::Kind::equivalence, .operands = {first, second}}).negated_if(flip);
}

Node FormulaGraph::at_least(std::uint64_t bound, Term bound_term, Node body) {
  invariant(bound_term.kind != Term::Kind::constant, "no quantifier binds a constant");
  if (bound == 0 || body == falsity) {
    return Node::truth(bound == 0);
  }
  return intern(
      {.kind = Gate::Kind::at_least, .bound = bound, .terms = {bound_term}, .operands = {body}});
}

// Entry k says that at least k members are true. Halving keeps the formula shallow.
std::vector<Node> FormulaGraph::tally(const Node* members, std::size_t count, std::uint64_t cap,
                                      Budget& budget) {
  if (count == 0) {
    return {truth};
  }
  if (count == 1 || cap == 1) {
    return {truth, disjunction({members, members + count})};
  }
  const std::vector<Node> left = tally(members, count / 2, cap, budget);
  const std::vector<Node> right = tally(members + count / 2, count - count / 2, cap, budget);
  budget.spend(4 * left.size() * right.size());
  std::vector<Node> result;
  for (std::size_t total = 0; total <= std::min<std::uint64_t>(cap, count); ++total) {
    std::vector<Node> cases;
    for (std::size_t part = 0; part <= total && part < left.size(); ++part) {
      if (total - part < right.size()) {
        cases.push_back(conjunction({left[part], right[total - part]}));
      }
    }
    result.push_back(disjunction(std::move(cases)));
  }
  return result;
}

Node FormulaGraph::at_least_among(std::uint64_t bound, const std::vector<Node>& members,
                                  const std::function<Node(std::uint64_t)>& rest_at_least,
                                  Budget& budget) {
  const std::vector<Node> reached = tally(members.data(), members.size(), bound, budget);
  std::vector<Node> cases;
  for (std::size_t count = 0; count < reached.size() && reached[count] != falsity; ++count) {
    const Node rest = count >= bound ? truth : rest_at_least(bound - count);
    cases.push_back(conjunction({reached[count], rest}));
  }
  return disjunction(std::move(cases));
}

Node FormulaGraph::rebuild(const Gate& gate, const std::function<Node(Node)>& image) {
  switch (gate.kind) {
    case Gate::Kind::truth:
      return truth;
    case Gate::Kind::atom:
      return atom(gate.predicate, gate.terms);
    case Gate::Kind::equality:
      return equality(gate.terms[0], gate.terms[1]);
    case Gate::Kind::at_least:
      return at_least(gate.bound, gate.terms[0], image(gate.operands[0]));
    case Gate::Kind::equivalence: {
      const Node left = image(gate.operands[0]);
      return equivalence(left, image(gate.operands[1]));
    }
    case Gate::Kind::conjunction:
      break;
  }
  std::vector<Node> operands;
  operands.reserve(gate.operands.size());
  for (const Node operand : gate.operands) {
    operands.push_back(image(operand));
    if (operands.back() == falsity) {
      return falsity;
    }
  }
  return conjunction(operands);
}

Node FormulaGraph::replace(Node node, const std::vector<Term>& terms,
                           const std::function<Node(const Gate&)>& image, Budget& budget) {
  std::unordered_map<std::uint32_t, Node> done;
  const std::function<Node(Node)> visit = [&](Node part) {
    if (std::ranges::none_of(terms, [&](Term term) { return mentions(part, term); })) {
      return part;
    }
    const Gate& inner = gate(part);
    if (inner.operands.empty()) {
      return image(inner).negated_if(part.negated());
    }
    auto entry = done.find(part.gate());
    if (entry == done.end()) {
      budget.spend(4 + inner.operands.size() / 2);
      entry = done.emplace(part.gate(), rebuild(inner, visit)).first;
    }
    return entry->second.negated_if(part.negated());
  };
  budget.spend();
  return visit(node);
}

Node FormulaGraph::substitute(Node node, const std::vector<Term>& from, const std::vector<Term>& to,
                              Budget& budget) {
  invariant(from.size() == to.size(), "a substitution has one image for each term");
  const auto image = [&](const Gate& leaf) {
    std::vector<Term> terms = leaf.terms;
    for (Term& term : terms) {
      const auto found = std::ranges::find(from, term);
      if (found != from.end()) {
        term = to[static_cast<std::size_t>(found - from.begin())];
      }
    }
    return leaf.kind == Gate::Kind::atom ? atom(leaf.predicate, std::move(terms))
                                         : equality(terms[0], terms[1]);
  };
  return replace(node, from, image, budget);
}

Node FormulaGraph::copy(const FormulaGraph& other, Node node) {
  return copy(other, node, [&](const Gate& own) { return atom(own.predicate, own.terms); });
}

Node FormulaGraph::copy(const FormulaGraph& other, Node node,
                        const std::function<Node(const Gate&)>& image_of_atom) {
  std::unordered_map<std::uint32_t, Node> copies;
  const auto image = [&](Node part) { return copies.at(part.gate()).negated_if(part.negated()); };
  for (const Node part : other.parts(node)) {
    const Gate& own = other.gate(part);
    copies.emplace(part.gate(),
                   own.kind == Gate::Kind::atom ? image_of_atom(own) : rebuild(own, image));
  }
  return image(node);
}

std::vector<Node> FormulaGraph::parts(Node node) const {
  std::vector<Node> result;
  std::unordered_set<std::uint32_t> seen;
  const std::function<void(Node)> visit = [&](Node part) {
    if (!seen.insert(part.gate()).second) {
      return;
    }
    for (const Node operand : gate(part).operands) {
      visit(operand);
    }
    result.push_back(part.positive());
  };
  visit(node);
  return result;
}

}  // namespace aggcheck
