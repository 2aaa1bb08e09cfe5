// The propositional rule, against a sum over all worlds.
#include "engine/counting/counter/elimination.hpp"

#include <doctest/doctest.h>

#include <random>

namespace aggcheck {
namespace {

struct GroundModel {
  explicit GroundModel(std::size_t count) {
    for (PredicateId atom = 0; atom < count; ++atom) {
      atoms.push_back(graph.atom(atom, {}));
    }
  }

  Node at_least(std::uint64_t bound, const std::vector<Node>& members) {
    Budget budget;
    return graph.at_least_among(
        bound, members, [](std::uint64_t) { return Node::truth(false); }, budget);
  }

  void require(Node formula) { factors.push_back({formula, 1, 0}); }

  void require_exactly_one(const std::vector<Node>& members) {
    require(graph.conjunction({at_least(1, members), !at_least(2, members)}));
  }

  [[nodiscard]] Real total() const {
    Budget budget;
    return sum_out_atoms(graph, factors, {}, budget)[{}];
  }

  FormulaGraph graph;
  std::vector<Node> atoms;
  std::vector<GroundFactor<Real>> factors;
  std::vector<Node> kept;
};

class GroundModels {
 public:
  explicit GroundModels(unsigned seed) : random_(seed), model_(4 + below(7)) {}

  GroundModel make() && {
    for (std::size_t count = 1 + below(7); count > 0; --count) {
      add_factor();
    }
    for (const Node atom : model_.atoms) {
      if (below(5) == 0) {
        model_.kept.push_back(atom);
      }
      model_.factors.push_back({atom, number(), 1});
    }
    return std::move(model_);
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }

  Real number() { return std::vector{1, 1, 2, 3, 5, -1, -2}[below(7)]; }

  std::vector<Node> some_atoms() {
    const std::size_t odds = 2 + below(3);
    std::vector<Node> chosen;
    for (const Node atom : model_.atoms) {
      if (below(odds) == 0) {
        chosen.push_back(atom);
      }
    }
    return chosen;
  }

  Node formula(std::size_t depth) {
    Node result = model_.atoms[below(model_.atoms.size())];
    if (depth > 0) {
      std::vector<Node> operands(2 + below(4));
      for (Node& operand : operands) {
        operand = formula(below(depth));
      }
      const std::size_t kind = below(5);
      result = kind == 0   ? model_.graph.equivalence(operands[0], operands[1])
               : kind == 1 ? model_.at_least(2, operands)
                           : model_.graph.conjunction(operands);
    }
    return result.negated_if(below(2) == 0);
  }

  void add_factor() {
    const std::size_t kind = below(10);
    if (kind == 4) {
      const std::size_t bound = 2 + below(4);
      const Node enough = model_.at_least(bound, model_.atoms).negated_if(below(2) == 0);
      model_.factors.push_back({enough, number(), static_cast<int>(below(2))});
    } else if (kind == 0) {
      model_.require_exactly_one(some_atoms());
    } else if (kind == 1) {
      model_.require(!model_.at_least(2, some_atoms()));
    } else if (kind == 2) {
      model_.require(formula(0));
    } else if (kind == 3) {
      model_.factors.push_back({formula(3), 0, number()});
    } else {
      model_.factors.push_back({formula(below(5)), number(), number()});
    }
  }

  std::mt19937 random_;
  GroundModel model_;
};

bool holds_in(const FormulaGraph& graph, Node formula, unsigned world) {
  const Gate& gate = graph.gate(formula);
  const auto holds = [&](Node operand) { return holds_in(graph, operand, world); };
  if (gate.kind == Gate::Kind::atom) {
    return ((world >> gate.predicate) % 2 == 1) != formula.negated();
  }
  if (gate.kind == Gate::Kind::equivalence) {
    return (holds(gate.operands[0]) == holds(gate.operands[1])) != formula.negated();
  }
  return std::ranges::all_of(gate.operands, holds) != formula.negated();
}

/// A choice is listed if it has a world whose weight is not zero.
AtomTable<Real> by_all_worlds(const GroundModel& model) {
  AtomTable<Real> table;
  for (unsigned world = 0; world < 1U << model.atoms.size(); ++world) {
    Real weight = 1;
    for (const GroundFactor<Real>& factor : model.factors) {
      const bool holds = holds_in(model.graph, factor.formula, world);
      weight = weight * (holds ? factor.if_true : factor.if_false);
    }
    std::vector<bool> choice;
    choice.reserve(model.kept.size());
    for (const Node atom : model.kept) {
      choice.push_back(holds_in(model.graph, atom, world));
    }
    if (weight != Real()) {
      table[choice] = table[choice] + weight;
    }
  }
  return table;
}

std::vector<GroundFactor<Ball>> in_balls(const GroundModel& model) {
  std::vector<GroundFactor<Ball>> factors;
  factors.reserve(model.factors.size());
  for (const auto& [formula, if_true, if_false] : model.factors) {
    factors.push_back({formula, enclose(if_true, 128), enclose(if_false, 128)});
  }
  return factors;
}

TEST_CASE("elimination agrees with the sum over all worlds") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const GroundModel model = GroundModels(seed).make();
    Budget budget;
    const AtomTable<Real> expected = by_all_worlds(model);
    AtomTable<Real> exact = sum_out_atoms(model.graph, model.factors, model.kept, budget);
    const AtomTable<Ball> balls = sum_out_atoms(model.graph, in_balls(model), model.kept, budget);
    bool agrees = balls.size() == expected.size();
    for (const auto& [choice, number] : expected) {
      const Ball error = balls.at(choice) - enclose(number, 128);
      const bool is_tight = (error + Ball(1)).decimal(15) == "1";
      agrees = agrees && exact[choice] == number && !error.sign() && is_tight;
    }
    REQUIRE((agrees && exact.size() == expected.size()));
  }
}

TEST_CASE("elimination counts long formulas and many values") {
  GroundModel model(400);
  const std::vector<Node> firsts(model.atoms.begin(), model.atoms.begin() + 200);
  const std::vector<Node> seconds(model.atoms.begin() + 200, model.atoms.end());
  std::vector<Node> pairs;
  pairs.reserve(firsts.size());
  for (std::size_t place = 0; place < firsts.size(); ++place) {
    pairs.push_back(model.graph.conjunction({firsts[place], seconds[place]}));
  }
  Real expected;
  SUBCASE("a disjunction of pairs") {
    model.require(model.graph.disjunction(pairs));
    expected = power(Real(4), 200) - power(Real(3), 200);
  }
  SUBCASE("a parity") {
    Node parity = Node::truth(true);
    for (const Node atom : model.atoms) {
      parity = model.graph.equivalence(parity, atom);
    }
    model.require(parity);
    expected = power(Real(2), 399);
  }
  SUBCASE("a threshold that comes as many hard formulas") {
    for (const Node conjunct : model.graph.gate(model.at_least(4, firsts)).operands) {
      model.require(conjunct);
    }
    expected = 1 + 200 + 19'900 + 1'313'400;
  }
  SUBCASE("a majority") {
    const Node most = model.at_least(21, {firsts.begin(), firsts.begin() + 41});
    model.factors.push_back({most, 2, 1});
    expected = 3 * power(Real(2), 40);
  }
  SUBCASE("a parent and a child with 200 values") {
    model.require_exactly_one(firsts);
    model.require_exactly_one(seconds);
    for (const Node pair : pairs) {
      model.factors.push_back({pair, 3, 1});
    }
    expected = 200 * 202;
  }
  CHECK(to_string(model.total()) == to_string(expected));
}

TEST_CASE("elimination refuses a wide model before it multiplies, and names a factor") {
  GroundModel model(41);
  model.factors.push_back({model.atoms[40], 2, 1});
  for (std::size_t first = 0; first < 40; ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      const Node both = model.graph.conjunction({model.atoms[first], model.atoms[second]});
      model.factors.push_back({both, 2, 1});
    }
  }
  std::size_t culprit = 0;
  try {
    Budget small(200'000);
    static_cast<void>(sum_out_atoms(model.graph, model.factors, {}, small));
  } catch (const propositional::TooWide& refusal) {
    culprit = refusal.culprit();
  }
  CHECK(culprit > 0);
}

}  // namespace
}  // namespace aggcheck
