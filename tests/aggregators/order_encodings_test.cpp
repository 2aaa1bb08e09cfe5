// The encodings with a hidden order, against ground sums at sizes beyond those of the gate.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "aggregators/search_weights.hpp"
#include "engine/aggregators/synthesis/order_encodings.hpp"
#include "engine/aggregators/synthesis/synthesis.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/reading/reader.hpp"
#include "oracle/random.hpp"
#include "support/program.hpp"

namespace aggcheck::order_tests {
namespace {

using support::contains;
using support::PartialWorld;
using support::run;
using support::run_on;
using support::total_weight;

struct Known {
  std::string aggregator;
  std::function<double(int, int)> probability;
  int largest = 0;
};

double logistic(double log_odds) {
  return 1 / (1 + std::exp(-log_odds));
}

std::string text_at(const std::string& aggregator, const aggregators::Site& site, Model start) {
  Budget budget;
  const auto tree = aggregators::read_aggregator({"test", aggregator});
  return text_with(std::move(start), encode_with_order(tree, site, budget).value());
}

/// One order will do, since the true parents may stand anywhere in it.
PartialWorld in_order(int size) {
  PartialWorld world;
  for (int first = 0; first < size; ++first) {
    for (int second = 0; second < size; ++second) {
      world[{"Before", {first, second}}] = first < second;
    }
  }
  return world;
}

/// At each split, with the true parents in random places, g is the same and B is as defined.
void expect_ground_sums(const Known& known) {
  CAPTURE(known.aggregator);
  const Predicate parent{.name = "A", .slots = {{.domain = "person"}}};
  const Model start{.predicates = {parent, {.name = "B"}}};
  const Model model = read_model(
      {"encoding", text_at(known.aggregator, aggregators::site_of("B", parent, {start}), start)});
  oracle::Random random(13);
  for (int n = 1; n <= known.largest; ++n) {
    double g = 0;
    for (int n1 = 0; n1 <= n; ++n1) {
      CAPTURE(n);
      CAPTURE(n1);
      std::vector<int> values(static_cast<std::size_t>(n));
      std::fill_n(values.begin(), n1, 1);
      random.shuffle(values);
      PartialWorld world = in_order(n);
      for (int member = 0; member < n; ++member) {
        world[{"A", {member}}] = values[static_cast<std::size_t>(member)] == 1;
      }
      const double total = total_weight(model, {{"person", n}}, world);
      world[{"B", {}}] = true;
      const double probability = total_weight(model, {{"person", n}}, world) / 2 / total;
      CHECK(probability == doctest::Approx(known.probability(n - n1, n1)).epsilon(1e-9));
      g = n1 == 0 ? total : g;
      CHECK(total / g == doctest::Approx(1).epsilon(1e-9));
    }
  }
}

/// Two hospitals, each with its own guard: both children are as defined, and independent.
void expect_under_guard(const Known& known) {
  CAPTURE(known.aggregator);
  const Argument unit{"y", "unit"};
  const Argument hospital{"r", "hospital"};
  const aggregators::Site site{
      .child = atom_formula("B", {hospital}),
      .counted = unit,
      .parent = atom_formula("A", {unit}),
      .hidden_name = [](std::size_t, const std::string& purpose) { return purpose; },
      .guard = atom_formula("Serves", {hospital, unit}),
      .fallback = Real(1) / 4};
  const std::string text =
      "A(unit)\nServes(hospital, unit)\n" + text_at(known.aggregator, site, {.children = {"B"}});
  CHECK(run_on("check", text).status == 0);
  const Model model = read_model({"encoding", text});
  const std::map<std::string, int> sizes{{"unit", known.largest}, {"hospital", 2}};
  oracle::Random random(2015);
  double g = 0;
  for (int round = 0; round < 5; ++round) {
    PartialWorld world = in_order(known.largest);
    std::map<std::pair<int, bool>, int> counts;
    for (int member = 0; member < known.largest; ++member) {
      const bool value = world[{"A", {member}}] = random.percent(50);
      for (const int own : {0, 1}) {
        const bool served = world[{"Serves", {own, member}}] = round > own && random.percent(80);
        counts[{own, value}] += served ? 1 : 0;
      }
    }
    const double total = total_weight(model, sizes, world);
    double wanted = 1;
    for (const int own : {0, 1}) {
      const int n0 = counts[{own, false}];
      const int n1 = counts[{own, true}];
      wanted *= n0 + n1 == 0 ? 0.25 : known.probability(n0, n1);
      world[{"B", {own}}] = true;
    }
    CHECK(total_weight(model, sizes, world) / 4 / total == doctest::Approx(wanted).epsilon(1e-9));
    g = round == 0 ? total : g;
    CHECK(total / g == doctest::Approx(1).epsilon(1e-9));
  }
}

double majority(int n0, int n1) {
  return n0 == n1 ? 0.5 : static_cast<double>(n1 > n0);
}

}  // namespace

TEST_CASE("remainders, comparisons and sigmoids along an order have their ground sums" *
          doctest::test_suite("long")) {
  const std::vector<Known> cases = {
      {"0.1 + 0.8*xor", [](int, int n1) { return 0.1 + 0.8 * (n1 % 2); }, 5},
      {"(1 - (-1)^n0)/2", [](int n0, int) { return n0 % 2; }, 4},
      {"mod(n1, 3)/4 + mod(n, 2)/2",
       [](int n0, int n1) { return (n1 % 3) / 4.0 + ((n0 + n1) % 2) / 2.0; }, 7},
      {"mod(n1 - n0, 3) = 0", [](int n0, int n1) { return (n1 - n0) % 3 == 0; }, 6},
      {"majority", majority, 6},
      {"at-least-fraction(0.3)", [](int n0, int n1) { return 7 * n1 >= 3 * n0; }, 10},
      {"at-least-fraction(0.61)", [](int n0, int n1) { return n1 >= 0.61 * (n0 + n1); }, 6},
      {"floor(3*n1/n)/3", [](int n0, int n1) { return std::floor(3.0 * n1 / (n0 + n1)) / 3; }, 6},
      {"if(n < 3, n1/n, xor)",
       [](int n0, int n1) { return n0 + n1 < 3 ? 1.0 * n1 / (n0 + n1) : n1 % 2; }, 4},
      {"if(n1 > n0, 1 - 0.5^n1, average)",
       [](int n0, int n1) { return n1 > n0 ? 1 - std::pow(0.5, n1) : 1.0 * n1 / (n0 + n1); }, 4},
      {"logistic(-1,-0.2,0.7)", [](int n0, int n1) { return logistic(-1 - 0.2 * n0 + 0.7 * n1); },
       5},
      {"0.9 - 0.5/(1 + 2^n1)", [](int, int n1) { return 0.9 - 0.5 / (1 + std::pow(2, n1)); }, 3},
      {"if(n1 < 2, sigmoid(n0), sigmoid(n0*n1 - n1^2))",
       [](int n0, int n1) { return logistic(n1 < 2 ? n0 : n0 * n1 - n1 * n1); }, 3}};
  std::ranges::for_each(cases, expect_ground_sums);
}

TEST_CASE("a random linear comparison along an order has its ground sums") {
  oracle::Random random(11);
  for (int round = 0; round < 12; ++round) {
    const int a = random.between(1, 8);
    const int b = random.between(1, 8);
    const int c = random.between(-9, 9);
    const auto probability = [=](int n0, int n1) { return majority(b * n0, a * n1 + c); };
    expect_ground_sums(
        {fmt::format("if({0}*n1 + {2} = {1}*n0, 1/2, {0}*n1 + {2} > {1}*n0)", a, b, c), probability,
         6});
  }
}

TEST_CASE("an encoding along an order takes its site's index, guard and default" *
          doctest::test_suite("long")) {
  const std::vector<Known> cases = {
      {"average", [](int n0, int n1) { return 1.0 * n1 / (n0 + n1); }, 3},
      {"majority", majority, 4},
      {"mod(n, 2)", [](int n0, int n1) { return (n0 + n1) % 2; }, 4},
      {"logistic(-1,-0.2,0.7)", [](int n0, int n1) { return logistic(-1 - 0.2 * n0 + 0.7 * n1); },
       1},
      {"sigmoid(n1 - 1)", [](int, int n1) { return logistic(n1 - 1); }, 3}};
  std::ranges::for_each(cases, expect_under_guard);
}

TEST_CASE("with an order every row of the table is exact, and the file says on what that rests") {
  const nlohmann::json table = run({"classify", "--table", "--json"}).json();
  for (const nlohmann::json& row : table["rows"]) {
    const std::string aggregator = row["aggregator"];
    CAPTURE(aggregator);
    CHECK(row["with_order"] == "exact");
    if (row["with_hidden"] == "exact") {
      continue;
    }
    CHECK(contains(run({"synthesize", aggregator}).err, "--allow-order"));
    const support::Result result = run({"synthesize", aggregator, "--allow-order", "--json"});
    REQUIRE(result.status == 0);
    CHECK(result.json()["match_proved"] == false);
    CHECK(result.json()["compared_up_to"] == 3);
    for (const char* words : {"n^3 ground formulas", "rests on the theorem of the construction"}) {
      CHECK(contains(result.err, words));
      CHECK(contains(result.json()["model"], words));
    }
  }
  CHECK(run({"synthesize", "average", "--allow-order", "--json"}).json()["match_proved"] == true);
}

TEST_CASE("a long chain of definitions along an order is proved" * doctest::test_suite("long")) {
  for (const char* aggregator :
       {"at-least-fraction(0.51)", "at-least-fraction(0.123)", "mod(n1, 20)/19"}) {
    CAPTURE(aggregator);
    CHECK(run({"synthesize", aggregator, "--allow-order"}).status == 0);
  }
}

TEST_CASE("an encoding with an order is read back in another dialect") {
  for (const char* dialect : {"alchemy", "forclift", "pracmln"}) {
    CAPTURE(dialect);
    CHECK(run({"synthesize", "majority", "--allow-order", "--dialect", dialect}).status == 0);
  }
}

TEST_CASE("an order is not offered where no construction is known" * doctest::test_suite("long")) {
  for (const char* aggregator : {"n1^2 >= n0", "at-least-fraction(1/e)"}) {
    CAPTURE(aggregator);
    CHECK(run({"classify", aggregator, "--json"}).json()["with_order"] == "unknown");
    CHECK(!contains(run({"synthesize", aggregator}).err, "--allow-order"));
    CHECK(run({"synthesize", aggregator, "--allow-order"}).status == 3);
  }
}

TEST_CASE("the gate compares a construction with what was asked") {
  const std::string text = run({"synthesize", "xor", "--allow-order"}).out;
  const auto passes = [&](const aggregators::Goal& goal) {
    Budget budget;
    return verify({"test", text}, goal, budget).written.has_value();
  };
  aggregators::Goal goal{.children = {"B"}, .parent = "A", .by_construction = true};
  goal.wanted = aggregators::read_aggregator({"test", "n1 = 1"});
  CHECK(!passes(goal));
  for (const bool at_three : {false, true}) {
    const std::string old =
        fmt::format("A(person)\nB <=> (EXIST=1 x A(x)) v (EXIST={} x A(x)).\n", at_three ? 3 : 4);
    goal.wanted = std::make_shared<const PosedQuestion>(pose({.source = {"old", old}}));
    CHECK(passes(goal) == at_three);
  }
}

TEST_CASE("with an order, repair mends a model with one unary parent" *
          doctest::test_suite("long")) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"log(2) B ^ A(x)\n", "synthesized"},
      {"#hidden N\n1 N(x) ^ A(x)\n0.5 B ^ N(x)\n-1 B ^ !A(x)\n(EXIST x N(x)) v B.\n", "copied"},
      {"#hidden N\n0.3 N(x) ^ N(y) ^ A(x) ^ B\n", "copied"},
      {"#child B C\n1 B ^ A(x)\n-0.5 C ^ B ^ !A(x)\n", "copied"},
      {"#child C\n0.7 C(x) ^ A(y) ^ !A(x)\n", "copied"}};
  for (const auto& [formulas, method] : cases) {
    const std::string model = "A(person)\n" + formulas;
    CAPTURE(model);
    CHECK(contains(run_on("repair", model).err, "--allow-order"));
    const support::Result result = run_on("repair", model, {"--allow-order", "--json"});
    REQUIRE(result.status == 0);
    const nlohmann::json fields = result.json();
    CHECK(fields["method"] == method);
    const Model old = read_model({"old", model});
    const Model mended = read_model({"new", fields["model"]});
    PartialWorld world = in_order(2);
    world[{"A", {0}}] = false;
    world[{"A", {1}}] = true;
    const auto probability = [&](const Model& own) {
      PartialWorld with_child = world;
      with_child[contains(model, "C(x)") ? support::GroundAtom{"C", {0}}
                                         : support::GroundAtom{"B", {}}] = true;
      return total_weight(own, {{"person", 2}}, with_child) /
             total_weight(own, {{"person", 2}}, world);
    };
    CHECK(probability(mended) == doctest::Approx(probability(old)).epsilon(1e-9));
  }
  // With two parents the flag helps compile, and not repair.
  const std::string advice = run_on("repair", "A(person)\nC(person)\n1 B ^ A(x) ^ C(y)\n").err;
  CHECK(advice.find("--allow-order") > advice.find("aggcheck compile"));
}

}  // namespace aggcheck::order_tests
