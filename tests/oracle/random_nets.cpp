// Random specifications; see net.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oracle/net.hpp"
#include "oracle/random.hpp"

namespace oracle {
namespace {

std::vector<NetAggregator> usual_aggregators() {
  using Number = long double;
  return {
      {"or", [](int, int n1) -> Number { return n1 >= 1 ? 1 : 0; }},
      {"and", [](int n0, int) -> Number { return n0 == 0 ? 1 : 0; }},
      {"at-least(2)", [](int, int n1) -> Number { return n1 >= 2 ? 1 : 0; }},
      {"noisy-or(0.3)", [](int, int n1) { return 1 - std::pow(0.3L, n1); }},
      {"noisy-and(0.6)", [](int n0, int) { return std::pow(0.6L, n0); }},
      {"1 - 0.9*0.5^n1", [](int, int n1) { return 1 - 0.9L * std::pow(0.5L, n1); }},
      {"if(n1 = 0, 0.1, if(n0 = 0, 0.9, 0.4))",
       [](int n0, int n1) { return n1 == 0 ? 0.1L : (n0 == 0 ? 0.9L : 0.4L); }},
      {"if(n = 1, 0.2, 0.7)", [](int n0, int n1) { return n0 + n1 == 1 ? 0.2L : 0.7L; }},
      {"average", [](int n0, int n1) { return Number(n1) / (n0 + n1); }, true},
      {"(n1+1)/(n+2)", [](int n0, int n1) { return Number(n1 + 1) / (n0 + n1 + 2); }, true},
      {"sigmoid(n - 2)", [](int n0, int n1) { return 1 / (1 + std::exp(2.0L - n0 - n1)); }, true},
  };
}

class NetBuilder {
 public:
  explicit NetBuilder(std::uint64_t seed) : random_(seed) {}

  Net build() && {
    net_.vocabulary.populations = {{.name = "person", .letter = 'x'},
                                   {.name = "venue", .letter = 'u'},
                                   {"level", 'l', {"Low", "Mid", "High"}, true}};
    net_.vocabulary.predicates = {{"Ill", {person}}, {"Visits", {person, venue}}};
    if (random_.percent(20)) {
      net_.vocabulary.predicates[1] = {"Knows", {person, person}};
    }
    for (int count = random_.between(1, 3); count > 0; --count) {
      add_node();
    }
    return std::move(net_);
  }

 private:
  static constexpr std::size_t person = 0;
  static constexpr std::size_t venue = 1;
  static constexpr std::size_t level = 2;

  /// The literals for each value of a predicate, about some of the variables.
  std::optional<std::vector<Formula>> values_of(std::size_t predicate,
                                                std::vector<Term> variables) {
    std::vector<Term> arguments;
    for (const std::size_t population : net_.vocabulary.predicates[predicate].populations) {
      if (population == level) {
        std::vector<Formula> values;
        for (std::size_t value = 0; value < 3; ++value) {
          values.push_back(atom(predicate, arguments));
          values.back().terms.push_back({level, value, true});
        }
        return values;
      }
      const auto variable = std::ranges::find(variables, population, &Term::population);
      if (variable == variables.end()) {
        return std::nullopt;
      }
      arguments.push_back(*variable);
      variables.erase(variable);
    }
    return std::vector{!atom(predicate, arguments), atom(predicate, arguments)};
  }

  /// The same for some of the first predicates, each once.
  std::vector<std::vector<Formula>> parents(std::size_t among, std::vector<Term> variables) {
    std::vector<std::vector<Formula>> found;
    for (std::size_t predicate = 0; predicate < among; ++predicate) {
      random_.shuffle(variables);
      if (auto values = values_of(predicate, variables)) {
        found.push_back(std::move(*values));
      }
    }
    random_.shuffle(found);
    found.resize(std::min<std::size_t>(found.size(), 1 + random_.below(2)));
    // Six rows under a combining rule are more than a match is proved for.
    if (found.size() > 1 && found[0].size() * found[1].size() > 4) {
      found.pop_back();
    }
    return found;
  }

  Tenths chances(std::size_t values, bool certain) {
    Tenths result;
    int left = 10;
    while (result.size() + 1 < values) {
      result.push_back(certain ? left * random_.between(0, 1) : random_.between(0, left));
      left -= result.back();
    }
    result.push_back(left);
    return result;
  }

  void add_table(NetNode& node, const std::vector<std::vector<Formula>>& family) {
    node.rows.resize(1);
    for (const std::vector<Formula>& parent : family) {
      std::vector<NetRow> longer;
      for (const NetRow& row : node.rows) {
        for (const Formula& literal : parent) {
          longer.push_back(row);
          longer.back().literals.push_back(literal);
        }
      }
      node.rows = std::move(longer);
    }
    const bool certain = random_.percent(20);
    for (NetRow& row : node.rows) {
      row.chances = chances(node.values.size(), certain);
    }
    if (node.values.size() == 2) {
      node.rule = random_.pick<std::string>({"average", "noisy-or", "noisy-and"});
    }
  }

  void add_aggregator(NetNode& node, const std::vector<std::vector<Formula>>& family) {
    node.aggregator = random_.pick(usual_aggregators());
    node.formula = random_.pick(family[0]);
    if (family.size() > 1) {
      const Formula other = random_.pick(family[1]);
      node.formula = random_.percent(60) ? node.formula & other : node.formula | other;
    }
  }

  /// The variables that the node uses and its child lacks.
  static std::vector<Term> counted_in(const NetNode& node) {
    Formula all = node.formula & node.guard.value_or(Formula());
    for (const Formula& literal :
         node.rows.empty() ? std::vector<Formula>() : node.rows[0].literals) {
      all = all & literal;
    }
    std::vector<Term> counted = free_variables(all);
    std::erase_if(counted, [&](Term own) { return std::ranges::count(node.index, own) > 0; });
    return counted;
  }

  void add_guard(NetNode& node, const std::vector<Term>& variables, std::size_t earlier) {
    const bool needs_bound =
        node.aggregator ? node.aggregator->needs_bound : node.rule == "average";
    const auto family = parents(needs_bound ? 2 : earlier, variables);
    if (family.empty() || (needs_bound && free_terms(family[0][0]).count(variables.back()) == 0)) {
      return;
    }
    node.guard = random_.pick(family[0]);
    node.fallback = chances(node.values.size(), random_.percent(50));
  }

  void add_node() {
    const std::size_t earlier = net_.vocabulary.predicates.size();
    const std::size_t second = net_.vocabulary.predicates[1].populations[1];
    NetNode node{.index = random_.pick<std::vector<Term>>({{}, {{person}}, {{second}}})};
    std::vector<Term> variables = node.index;
    variables.push_back({random_.percent(70) ? person : second, 1});
    Predicate child{.name = fmt::format("Node{}", net_.nodes.size() + 1), .role = Role::child};
    for (const Term variable : node.index) {
      child.populations.push_back(variable.population);
    }
    if (random_.percent(15)) {
      child.populations.push_back(level);
      child.functional = "!";
    }
    net_.vocabulary.predicates.push_back(child);
    node.values = *values_of(earlier, node.index);
    const auto family = parents(earlier, variables);
    if (family.empty() || node.values.size() > 2 || random_.percent(40)) {
      add_table(node, family);
    } else {
      add_aggregator(node, family);
    }
    if (!family.empty() && random_.percent(50)) {
      add_guard(node, variables, earlier);
    }
    node.counted = counted_in(node);
    net_.nodes.push_back(std::move(node));
  }

  Random random_;
  Net net_;
};

}  // namespace

Net random_net(std::uint64_t seed) {
  return NetBuilder(seed).build();
}

}  // namespace oracle
