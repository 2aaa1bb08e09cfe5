// Marginals of random nets, against the sum over all ground worlds of the product of the tables.
#include <cmath>
#include <functional>
#include <map>

#include "marginals/asking.hpp"
#include "oracle/random.hpp"

namespace {

/// The variables x and y range over one population, and c over another.
using Binding = std::map<char, int>;

struct Atom {
  std::size_t node = 0;
  std::string variables;

  friend bool operator==(const Atom&, const Atom&) = default;
};

struct Claim {
  /// "atom", "x = y", a connective, or a quantifier, which binds y.
  std::string kind = "atom";
  Atom atom;
  std::vector<Claim> operands;

  [[nodiscard]] std::string free_variables() const {
    std::string variables = kind == "x = y" ? "xy" : atom.variables;
    for (const Claim& operand : operands) {
      variables += operand.free_variables();
    }
    if (kind.ends_with(" y") && !operands.empty()) {
      std::erase(variables, 'y');
    }
    return variables;
  }
};

/// Each aggregator, as a function of n0 and n1.
const std::map<std::string, double (*)(double, double)> aggregators_by_text{
    {"or", [](double, double n1) { return n1 > 0 ? 1.0 : 0.0; }},
    {"and", [](double n0, double) { return n0 > 0 ? 0.0 : 1.0; }},
    {"average", [](double n0, double n1) { return n1 / (n0 + n1); }},
    {"noisy-or(0.3)", [](double, double n1) { return 1 - std::pow(0.3, n1); }},
    {"noisy-and(1/4)", [](double n0, double) { return std::pow(0.25, n0); }},
    {"xor", [](double, double n1) { return std::fmod(n1, 2); }},
    {"at-least(2)", [](double, double n1) { return n1 >= 2 ? 1.0 : 0.0; }},
    {"majority", [](double n0, double n1) { return n0 == n1  ? 0.5
                                                   : n1 > n0 ? 1.0
                                                             : 0.0; }},
    {"(n1+1)/(n+2)", [](double n0, double n1) { return (n1 + 1) / (n0 + n1 + 2); }},
    {"logistic(1,-1,0.5)",
     [](double n0, double n1) { return 1 / (1 + std::exp(n0 - 1 - n1 / 2)); }}};

struct Node {
  std::string variables;
  int values = 2;
  std::vector<Atom> parents;
  std::optional<Claim> guard;
  /// With a formula, it is an aggregator of that, and the node has no table.
  std::string rule;
  std::optional<Claim> formula;
  /// In tenths, by the parents' values.
  std::map<std::vector<int>, std::vector<int>> table;
  std::vector<int> fallback;
};

using Net = std::vector<Node>;

std::vector<int> random_row(oracle::Random& random, int values) {
  std::vector<int> row{random.percent(25) ? 10 * random.between(0, 1) : random.between(1, 9)};
  row.push_back(values == 2 ? 10 - row[0] : random.between(0, 10 - row[0]));
  row.push_back(10 - row[0] - row[1]);
  return row;
}

Atom random_atom(oracle::Random& random, const Net& net) {
  Atom atom{.node = random.below(net.size())};
  for (const char variable : net[atom.node].variables) {
    atom.variables += variable == 'c' ? 'c' : random.percent(65) ? 'x' : 'y';
  }
  return atom;
}

Claim random_claim(oracle::Random& random, const Net& net, int depth) {
  if (depth == 0 || random.percent(45)) {
    return {.atom = random_atom(random, net)};
  }
  Claim claim{.kind = random.pick<std::string>({"!", "^", "^", "v", "=>", "<=>", "x = y", "EXIST y",
                                                "FORALL y", "EXIST>=2 y", "EXIST=1 y"})};
  const int operands = claim.kind == "x = y"                             ? 0
                       : claim.kind == "!" || claim.kind.ends_with(" y") ? 1
                                                                         : 2;
  for (int count = 0; count < operands; ++count) {
    claim.operands.push_back(random_claim(random, net, depth - 1));
  }
  return claim;
}

void fill_table(oracle::Random& random, const Net& net, Node& node, std::vector<int> key = {}) {
  if (key.size() == node.parents.size()) {
    node.table[key] = random_row(random, node.values);
    return;
  }
  const int values = net[node.parents[key.size()].node].values;
  for (key.push_back(0); key.back() < values; ++key.back()) {
    fill_table(random, net, node, key);
  }
}

/// Without `depth`, the net has tables and literals alone.
Net random_net(oracle::Random& random, int depth) {
  Net net;
  for (int count = random.between(2, 5); count > 0; --count) {
    Node node{.variables = random.pick<std::string>({"", "", "", "x", "x", "x", "c", "xc", "xy"}),
              .values = random.percent(15) ? 3 : 2};
    for (int parent = net.empty() ? 0 : random.between(1, 2); parent > 0; --parent) {
      const Atom atom = random_atom(random, net);
      if (node.parents.empty() || node.parents[0] != atom) {
        node.parents.push_back(atom);
      }
    }
    if (!net.empty() && random.percent(40)) {
      node.guard = random_claim(random, net, depth);
    }
    node.rule = node.values == 3 || random.percent(45) ? "average"
                : random.percent(50)                   ? "noisy-or"
                                                       : "noisy-and";
    node.fallback = random_row(random, node.values);
    fill_table(random, net, node);
    if (depth > 0 && !net.empty() && node.values == 2 && random.percent(70)) {
      const auto skipped = static_cast<std::ptrdiff_t>(random.below(aggregators_by_text.size()));
      node.rule = std::next(aggregators_by_text.begin(), skipped)->first;
      node.formula = random_claim(random, net, depth);
      node.parents.clear();
      node.table.clear();
    }
    net.push_back(node);
  }
  return net;
}

std::string bracketed(std::size_t node, const std::vector<std::string>& arguments) {
  std::string text = "N" + std::to_string(node) + "(";
  for (const std::string& argument : arguments) {
    text += (text.back() == '(' ? "" : ",") + argument;
  }
  return text + ")";
}

std::string literal(const Net& net, const Atom& atom, int value) {
  std::vector<std::string> arguments;
  for (const char variable : atom.variables) {
    arguments.emplace_back(1, variable);
  }
  if (net[atom.node].values == 3) {
    arguments.push_back("V" + std::to_string(value));
  }
  return (net[atom.node].values == 2 && value == 0 ? "!" : "") + bracketed(atom.node, arguments);
}

std::string claim_text(const Net& net, const Claim& claim) {
  if (claim.operands.empty()) {
    // The atom that is always true says which population is meant.
    return claim.kind == "atom" ? literal(net, claim.atom, 1) : "(x = y ^ Person(x))";
  }
  const std::string first = claim_text(net, claim.operands[0]);
  if (claim.operands.size() == 2) {
    return "(" + first + " " + claim.kind + " " + claim_text(net, claim.operands[1]) + ")";
  }
  return claim.kind == "!" ? "!" + first : "(" + claim.kind + " (Person(y) ^ " + first + "))";
}

std::string tenths(int count) {
  return std::to_string(count) + "/10";
}

std::string lines_of(const Net& net, std::size_t id) {
  const Node& node = net[id];
  std::vector<std::string> domains;
  for (const char variable : node.variables) {
    domains.emplace_back(variable == 'c' ? "course" : "person");
  }
  if (node.values == 3) {
    domains.emplace_back("level!");
  }
  std::string text = bracketed(id, domains) + "\n";
  for (const auto& [key, row] : node.table) {
    for (int value = node.values == 2 ? 1 : 0; value < node.values; ++value) {
      text += "P(" + literal(net, {id, node.variables}, value);
      for (std::size_t parent = 0; parent < key.size(); ++parent) {
        text += (parent == 0 ? " | " : ", ") + literal(net, node.parents[parent], key[parent]);
      }
      text += ") = " + tenths(row[static_cast<std::size_t>(value)]) + "\n";
    }
  }
  text += node.formula ? "P(" + literal(net, {id, node.variables}, 1) + ") = " + node.rule +
                             " of " + claim_text(net, *node.formula)
                       : "#combine N" + std::to_string(id) + " " + node.rule;
  if (node.guard) {
    const std::vector<int>& row = node.fallback;
    text += " when " + claim_text(net, *node.guard) + " default ";
    text += node.values == 2
                ? tenths(row[1])
                : "V0=" + tenths(row[0]) + " V1=" + tenths(row[1]) + " V2=" + tenths(row[2]);
  }
  return text + "\n";
}

class Grounding {
 public:
  Grounding(const Net& net, int people, int courses)
      : net_(net), sizes_{{'x', people}, {'y', people}, {'c', courses}} {
    for (std::size_t id = 0; id < net.size(); ++id) {
      for (const Binding& binding : extensions({}, net[id].variables)) {
        order_.emplace_back(id, binding);
        worlds_ *= net[id].values;
      }
    }
  }

  [[nodiscard]] double worlds() const { return worlds_; }

  /// Makes some ground nodes known, and gives the lines that say so.
  std::string observe(oracle::Random& random) {
    std::string lines = "// evidence\n";
    for (std::size_t index = 0; index < order_.size(); ++index) {
      if (random.percent(30)) {
        known_[index] = random.between(0, net_[order_[index].first].values - 1);
        lines += ground_literal(index, known_[index]) + "\n";
      }
    }
    return lines;
  }

  /// That one of the ground nodes has the value 1, and its probability given those that are known.
  std::pair<std::string, double> random_posterior(oracle::Random& random) {
    const std::size_t index = random.below(order_.size());
    const double total = weight_of([] { return true; });
    const Atom asked{order_[index].first, net_[order_[index].first].variables};
    const double with = weight_of([&] { return value(asked, order_[index].second) == 1; });
    return {ground_literal(index, 1), with / total};
  }

  /// The probability that the last node's atom has the value 1.
  double marginal() {
    const Atom query{net_.size() - 1, net_.back().variables};
    return weight_of([&] { return value(query, {{'x', 0}, {'y', 1}, {'c', 0}}) == 1; });
  }

  /// Draws a world, and gives its lines.
  std::string sample(oracle::Random& random) {
    std::string lines;
    for (std::size_t index = 0; index < order_.size(); ++index) {
      const auto& [id, binding] = order_[index];
      int& own = value({id, net_[id].variables}, binding);
      do {
        own = random.between(0, net_[id].values - 1);
      } while (conditional(net_[id], binding, static_cast<std::size_t>(own)) < 1e-9);
      lines += ground_literal(index, own) + "\n";
    }
    return lines;
  }

  /// Of the world that was drawn.
  double conditional_likelihood() {
    double total = 0;
    for (const auto& [id, binding] : order_) {
      int& own = value({id, net_[id].variables}, binding);
      const int actual = own;
      double all = 0;
      for (own = 0; own < net_[id].values; ++own) {
        all += joint();
      }
      own = actual;
      total += std::log(joint() / all);
    }
    return total;
  }

 private:
  double joint() {
    double product = 1;
    for (const auto& [id, binding] : order_) {
      const int own = value({id, net_[id].variables}, binding);
      product *= conditional(net_[id], binding, static_cast<std::size_t>(own));
    }
    return product;
  }

  [[nodiscard]] std::string ground_literal(std::size_t index, int own) const {
    const auto& [id, binding] = order_[index];
    std::vector<std::string> names;
    for (const char variable : net_[id].variables) {
      names.push_back((variable == 'c' ? "C" : "P") + std::to_string(binding.at(variable)));
    }
    if (net_[id].values == 3) {
      names.push_back("V" + std::to_string(own));
    }
    return (net_[id].values == 2 && own == 0 ? "!" : "") + bracketed(id, names);
  }

  /// The probability of the event and the known values together.
  double weight_of(const std::function<bool()>& event, std::size_t next = 0) {
    if (next == order_.size()) {
      return event() ? 1 : 0;
    }
    const auto& [id, binding] = order_[next];
    double total = 0;
    for (int own = 0; own < net_[id].values; ++own) {
      value({id, net_[id].variables}, binding) = own;
      const double chance = conditional(net_[id], binding, static_cast<std::size_t>(own));
      const bool agrees = !known_.contains(next) || known_[next] == own;
      total += chance == 0 || !agrees ? 0 : chance * weight_of(event, next + 1);
    }
    return total;
  }

  int& value(const Atom& atom, const Binding& binding) {
    int position = 0;
    for (const char variable : atom.variables) {
      position = 10 * position + binding.at(variable);
    }
    return world_[{atom.node, position}];
  }

  [[nodiscard]] std::vector<Binding> extensions(const Binding& start,
                                                const std::string& variables) const {
    std::vector<Binding> all{start};
    for (const char variable : variables) {
      std::vector<Binding> longer;
      for (const Binding& binding : all) {
        for (int member = 0; member < (binding.contains(variable) ? 1 : sizes_.at(variable));
             ++member) {
          longer.push_back(binding);
          longer.back().emplace(variable, member);
        }
      }
      all = longer;
    }
    return all;
  }

  bool holds(const Claim& claim, Binding binding) {
    const std::string& kind = claim.kind;
    if (claim.operands.empty()) {
      return kind == "atom" ? value(claim.atom, binding) == 1 : binding.at('x') == binding.at('y');
    }
    if (kind.ends_with(" y")) {
      int count = 0;
      for (binding['y'] = 0; binding['y'] < sizes_['y']; ++binding['y']) {
        count += holds(claim.operands[0], binding) ? 1 : 0;
      }
      const int least = kind == "FORALL y" ? sizes_['y'] : kind == "EXIST>=2 y" ? 2 : 1;
      return kind == "EXIST=1 y" ? count == 1 : count >= least;
    }
    const bool left = holds(claim.operands.front(), binding);
    const bool right = holds(claim.operands.back(), binding);
    const std::map<std::string, bool> truths{{"!", !left},
                                             {"^", left && right},
                                             {"v", left || right},
                                             {"=>", !left || right},
                                             {"<=>", left == right}};
    return truths.at(kind);
  }

  double conditional(const Node& node, const Binding& own, std::size_t wanted) {
    std::string variables = node.guard ? node.guard->free_variables() : "";
    variables += node.formula ? node.formula->free_variables() : "";
    for (const Atom& parent : node.parents) {
      variables += parent.variables;
    }
    double kept = 0;
    double sum = 0;
    std::array<double, 2> all{1, 1};
    for (const Binding& instance : extensions(own, variables)) {
      if (node.guard && !holds(*node.guard, instance)) {
        continue;
      }
      kept += 1;
      if (node.formula) {
        sum += holds(*node.formula, instance) ? 1 : 0;
        continue;
      }
      std::vector<int> key;
      key.reserve(node.parents.size());
      for (const Atom& parent : node.parents) {
        key.push_back(value(parent, instance));
      }
      const std::vector<int>& row = node.table.at(key);
      sum += row[wanted] / 10.0;
      all = {all[0] * row[0] / 10, all[1] * row[1] / 10};
    }
    if (kept > 0 && node.formula) {
      const double truth = aggregators_by_text.at(node.rule)(kept - sum, sum);
      return wanted == 1 ? truth : 1 - truth;
    }
    if (kept == 0 || node.rule == "average") {
      return kept == 0 ? node.fallback[wanted] / 10.0 : sum / kept;
    }
    const double truth = node.rule == "noisy-or" ? 1 - all[0] : all[1];
    return wanted == 1 ? truth : 1 - truth;
  }

  const Net& net_;
  Binding sizes_;
  std::vector<std::pair<std::size_t, Binding>> order_;
  double worlds_ = 1;
  /// By position in the order.
  std::map<std::size_t, int> known_;
  std::map<std::pair<std::size_t, int>, int> world_;
};

std::string text_of(const Net& net) {
  std::string text =
      "level = {V0, V1, V2}\nUnused(person, course)\nP(Unused(x,c)) = 0\n"
      "Person(person)\nP(Person(x)) = 1\n";
  for (std::size_t id = 0; id < net.size(); ++id) {
    text += lines_of(net, id);
  }
  return text;
}

/// Returns the number of comparisons.
int compare_random_nets(int depth) {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    oracle::Random random(seed);
    const Net net = random_net(random, depth);
    const std::string text = text_of(net);
    const std::string query = literal(net, {net.size() - 1, net.back().variables}, 1);
    for (int people = net.back().variables == "xy" ? 2 : 1; people <= 4; ++people) {
      const int courses = random.between(1, 3);
      Grounding grounding(net, people, courses);
      if (grounding.worlds() > 1100) {
        continue;
      }
      const std::string sizes =
          "person=" + std::to_string(people) + ",course=" + std::to_string(courses);
      INFO(text, query, " at ", sizes);
      CHECK(support::row_of(text, query, sizes)["probability"].get<double>() ==
            doctest::Approx(grounding.marginal()).epsilon(1e-9));
      ++compared;
    }
  }
  return compared;
}

}  // namespace

TEST_CASE("random nets agree with full grounding") {
  CHECK(compare_random_nets(0) >= 200);
}

TEST_CASE("random nets with aggregators of formulas agree with full grounding" *
          doctest::test_suite("long")) {
  CHECK(compare_random_nets(2) >= 200);
}

TEST_CASE("random nets given evidence agree with full grounding") {
  std::map<int, int> statuses;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    oracle::Random random(seed);
    const Net net = random_net(random, static_cast<int>(seed % 3));
    const int people = random.between(1, 3);
    Grounding grounding(net, people, 2);
    if (grounding.worlds() > 1100) {
      continue;
    }
    const std::string lines = grounding.observe(random);
    const std::pair<std::string, double> expected = grounding.random_posterior(random);
    const std::string sizes = "course=2,person=" + std::to_string(people);
    const support::Scratch scratch;
    const support::Result result = support::ask("marginal", text_of(net),
                                                {"--query", expected.first, "--size", sizes,
                                                 "--evidence", scratch.file("known.db", lines)});
    INFO(text_of(net), lines, expected.first, " at ", sizes, "\n", result.out, result.err);
    ++statuses[result.status];
    if (!support::contains(result.out, "counts over several variables")) {
      CHECK(result.status == (std::isnan(expected.second) ? 1 : 0));
    }
    if (result.status == 0) {
      CHECK(result.json()["rows"][0]["probability"].get<double>() ==
            doctest::Approx(expected.second).epsilon(1e-9));
    }
  }
  CHECK(statuses[0] >= 80);
  CHECK(statuses[1] >= 5);
}

TEST_CASE("the conditional likelihood of random nets agrees with their joint distribution") {
  for (std::uint64_t seed = 0; seed < 45; ++seed) {
    oracle::Random random(seed);
    const Net net = random_net(random, static_cast<int>(seed % 3));
    Grounding grounding(net, 3, 2);
    const std::string lines =
        "course = {C0, C1}\nPerson(P0)\nPerson(P1)\nPerson(P2)\n" + grounding.sample(random);
    const support::Scratch scratch;
    const support::Result result =
        support::ask("score", text_of(net), {"--db", scratch.file("world.db", lines)});
    INFO(text_of(net), lines, result.out, result.err);
    CHECK(result.json()["cll"].get<double>() ==
          doctest::Approx(grounding.conditional_likelihood()).epsilon(1e-9));
  }
}
