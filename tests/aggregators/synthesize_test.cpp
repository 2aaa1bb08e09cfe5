#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <random>

#include "engine/aggregators/classification/trees.hpp"
#include "engine/aggregators/synthesis/synthesis.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/numbers/ball.hpp"
#include "support/program.hpp"

using namespace aggcheck;
using support::contains;
using support::run;

namespace {

using Definition = std::function<double(int, int)>;

Verdict verdict_on(const std::string& model) {
  Budget budget;
  return judge(pose({.source = {"model", model}}), budget);
}

double sigmoid(double x) {
  return 1 / (1 + std::exp(-x));
}

double probability(const Piecewise<Odds>& odds, int n0, int n1) {
  const Point point{0, static_cast<std::uint64_t>(n0), static_cast<std::uint64_t>(n1)};
  const Odds& here = odds.at(point);
  REQUIRE(here.kind != Odds::Kind::undefined);
  if (here.kind != Odds::Kind::finite) {
    return here.kind == Odds::Kind::always ? 1 : 0;
  }
  return sigmoid(enclose(evaluate(here.log, point), 128).approximate());
}

/// The model is dependent, and near a definition that shares no code with the synthesis.
void expect_encodes(const std::string& model, const Definition& definition, double error) {
  CAPTURE(model);
  const Verdict verdict = verdict_on(model);
  REQUIRE(verdict.outcome.holds == Answer::yes);
  double worst = 0;
  for (const int n0 : {0, 1, 2, 3, 4, 5, 6, 9, 40, 500}) {
    for (const int n1 : {0, 1, 2, 3, 4, 5, 7, 13, 90, 131, 132, 600}) {
      if (n0 + n1 > 0) {
        const double found = probability(verdict.aggregator.value().odds, n0, n1);
        worst = std::max(worst, std::abs(found - definition(n0, n1)));
      }
    }
  }
  CHECK(worst <= error + 1e-12);
}

nlohmann::json synthesized(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"synthesize", "--json"});
  const support::Result result = run(arguments);
  CAPTURE(arguments[2]);
  CAPTURE(result.out);
  REQUIRE(result.status == 0);
  return result.json();
}

class Dice {
 public:
  int below(int bound) { return static_cast<int>(engine_() % static_cast<unsigned>(bound)); }

 private:
  std::mt19937 engine_{2015};
};

struct Sample {
  std::string text;
  Definition definition;
};

Sample random_constant(Dice& dice) {
  const int quarters = dice.below(5);
  return {fmt::format("{}/4", quarters), [=](int, int) { return quarters / 4.0; }};
}

/// Nested tests of single counts, with the given values at the ends.
Sample random_choice(Dice& dice, int depth, const std::function<Sample()>& leaf) {
  if (depth == 0) {
    return leaf();
  }
  const int axis = dice.below(2);
  const int bound = dice.below(4);
  const bool equal = dice.below(2) == 0;
  const Sample then = random_choice(dice, depth - 1, leaf);
  const Sample otherwise = random_choice(dice, dice.below(depth), leaf);
  return {fmt::format("if(n{} {} {}, {}, {})", axis, equal ? "=" : ">", bound, then.text,
                      otherwise.text),
          [=](int n0, int n1) {
            const int count = axis == 0 ? n0 : n1;
            return ((equal ? count == bound : count > bound) ? then : otherwise).definition(n0, n1);
          }};
}

/// Constants, or sigmoids of one polynomial, with other values at small sizes.
Sample random_representable(Dice& dice) {
  const std::array d{dice.below(5) - 2, dice.below(3) + 1, dice.below(3) - 1};
  const auto random_sigmoid = [&] {
    const int side = 2 * dice.below(2) - 1;
    return Sample{fmt::format("sigmoid({}*({} + {}*n/4 + {}*n^2/8))", side, d[0], d[1], d[2]),
                  [=](int n0, int n1) {
                    const double n = n0 + n1;
                    return sigmoid(side * (d[0] + d[1] * n / 4 + d[2] * n * n / 8));
                  }};
  };
  const bool constants = dice.below(2) == 0;
  const Sample far = random_choice(
      dice, dice.below(4), [&] { return constants ? random_constant(dice) : random_sigmoid(); });
  const int small = dice.below(5);
  return {fmt::format("if(n < {}, n1/n, {})", small, far.text), [=](int n0, int n1) {
            return n0 + n1 < small ? static_cast<double>(n1) / (n0 + n1) : far.definition(n0, n1);
          }};
}

std::string random_condition(Dice& dice, int depth) {
  if (depth == 0) {
    const std::array quantifiers{"EXIST", "FORALL", "EXIST>=2", "EXIST=1", "EXIST<=3"};
    const std::array bodies{"A(x)", "!A(x)", "x = x", "(EXIST y (y != x ^ A(y)))"};
    const char* quantifier = quantifiers.at(static_cast<std::size_t>(dice.below(5)));
    return fmt::format("({} x {})", quantifier, bodies.at(static_cast<std::size_t>(dice.below(4))));
  }
  const std::string left = random_condition(dice, depth - 1);
  const char* connective = std::array{"^", "v", "<=>"}.at(static_cast<std::size_t>(dice.below(3)));
  return fmt::format("({} {} {})", left, connective, random_condition(dice, dice.below(depth)));
}

/// Some of these have a side effect.
std::string random_model(Dice& dice) {
  const std::string condition = random_condition(dice, dice.below(3));
  const std::array lines{"B <=> {0}.\n",
                         "0.7 B <=> {0}\n",
                         "-0.2 (B <=> {0}) ^ z = z\n",
                         "0.1 (B <=> {0}) ^ z != w\n",
                         "log(0.2) B ^ {0}\nlog(1.8) !B ^ {0}\n",
                         "{0} => B.\nlog(2) {0}\n",
                         "0.4 B ^ A(z)\n0.4 B ^ !A(z)\n",
                         "1.5 z = z\n"};
  std::string model = "A(person)\nB\n";
  for (int count = dice.below(2); count >= 0; --count) {
    model +=
        fmt::format(fmt::runtime(lines.at(static_cast<std::size_t>(dice.below(8)))), condition);
  }
  return model;
}

}  // namespace

TEST_CASE("a random representable aggregator is synthesized, dependent and as defined") {
  Dice dice;
  for (int round = 0; round < 40; ++round) {
    const Sample sample = random_representable(dice);
    CAPTURE(sample.text);
    const nlohmann::json fields = synthesized({sample.text});
    CHECK(fields["exact"] == true);
    expect_encodes(fields["model"], sample.definition, 0);
  }
}

TEST_CASE("the aggregator of a random dependent model is exact, with the same saturation") {
  Dice dice;
  int dependent = 0;
  for (int round = 0; round < 80; ++round) {
    const std::string model = random_model(dice);
    CAPTURE(model);
    const Verdict verdict = verdict_on(model);
    if (verdict.outcome.holds != Answer::yes) {
      continue;
    }
    ++dependent;
    Budget budget;
    const aggregators::Tree tree = aggregators::tree_of(verdict.aggregator.value().odds);
    const aggregators::Design again =
        design(tree, aggregators::site_of("B", {"A", {{"person"}}}, {}), {}, budget);
    CHECK(again.classification.with_quantifiers.level == aggregators::Level::exact);
    CHECK(again.classification.saturation.least == verdict.aggregator.value().saturation.least);
    CHECK(again.found == Answer::yes);
  }
  CHECK(dependent >= 30);
}

TEST_CASE("an encoding takes its site's index and parent formula") {
  const Argument person{"p", "person"};
  const Argument venue{"u", "venue"};
  const aggregators::Site site{
      .child = atom_formula("Outbreak", {venue}),
      .counted = person,
      .parent =
          conjunction_of({atom_formula("Ill", {person}), atom_formula("At", {person, venue})}),
      .hidden_name = [](std::size_t, const std::string&) { return "Passes"; }};
  Budget budget;
  const aggregators::Design found = design(aggregators::read_aggregator({"test", "noisy-or(0.7)"}),
                                           site, {.allow_hidden = true}, budget);
  const std::string text = text_with({.children = {"Outbreak"}}, found.encoding);
  CHECK(contains(text, "Passes(venue, person)"));
  CHECK(verdict_on(text).outcome.holds == Answer::yes);
}

TEST_CASE("OR is one hard formula") {
  CHECK(run({"synthesize", "or"}).out.ends_with("\nB <=> (EXIST x (A(x))).\n"));
}

TEST_CASE("an approximation keeps its bound, with a near-least S") {
  const nlohmann::json noisy = synthesized({"noisy-or(0.9)", "--epsilon", "1e-6"});
  CHECK(noisy["exact"] == false);
  CHECK(noisy["saturation"] == 132);
  expect_encodes(
      noisy["model"], [](int, int n1) { return 1 - std::pow(0.9, n1); }, 1e-6);
  expect_encodes(
      synthesized({"logistic(-3,0.5,1)", "--epsilon", "0.01"})["model"],
      [](int n0, int n1) { return sigmoid(-3 + 0.5 * n0 + n1); }, 0.01);
  expect_encodes(
      synthesized({"1/n", "--epsilon", "0.02"})["model"],
      [](int n0, int n1) { return 1.0 / (n0 + n1); }, 0.02);
  expect_encodes(
      synthesized({"sigmoid(n0*n1)", "--epsilon", "0.001"})["model"],
      [](int n0, int n1) { return sigmoid(n0 * n1); }, 0.001);
}

TEST_CASE("a hidden predicate makes noisy gates and averages exact") {
  for (const char* aggregator :
       {"noisy-or(0.3)", "noisy-and(0.3)", "1 - 0.99*0.3^n1", "0.9*0.5^n0", "exp(-n)", "average",
        "(n1+1)/(n+2)", "n1/(n+1)", "if(n1 = 0, 0.01, 1 - 0.3^n1)", "0.5^n0*0^n1", "(1-0.5^n1)^2",
        "(1-0.5^n1)*(1-0.3^n0)"}) {
    const nlohmann::json fields = synthesized({aggregator, "--allow-hidden"});
    CHECK(fields["exact"] == true);
    CHECK(fields["hidden"] == true);
    CHECK(verdict_on(fields["model"]).outcome.holds == Answer::yes);
  }
  CHECK(synthesized({"or", "--allow-hidden"})["hidden"] == false);
}

TEST_CASE("the check before printing rejects a wrong encoding") {
  const auto verified = [](const std::string& formulas, const char* aggregator, const Real& error) {
    Budget budget;
    const aggregators::Goal goal{.children = {"B"},
                                 .wanted = aggregators::read_aggregator({"test", aggregator}),
                                 .parent = "A",
                                 .tolerance = error};
    return verify({"test", "A(person)\nB\n" + formulas}, goal, budget).written.has_value();
  };
  const std::string gate = "B <=> EXIST x A(x).\n";
  const std::string mux = "#hidden N\nEXIST=1 x N(x).\nB <=> EXIST x (N(x) ^ A(x)).\n";
  CHECK(verified(gate, "or", 0));
  CHECK(!verified(gate, "n1 >= 1 and n1 != 5000", 0));
  CHECK(verified(gate, "noisy-or(0.1)", Real(1) / 10));
  CHECK(!verified(gate, "noisy-or(0.1)", Real(1) / 11));
  CHECK(!verified("1 B ^ A(x)\n", "sigmoid(n1)", 0));
  CHECK(verified(mux, "n1/n", 0));
  CHECK(!verified(mux, "n0/n", 0));
}

TEST_CASE("a refusal gives the reason and the options") {
  const support::Result noisy = run({"synthesize", "noisy-or(0.3)"});
  CHECK(noisy.status == 1);
  CHECK(noisy.out.empty());
  CHECK(contains(noisy.err, "--epsilon"));
  CHECK(contains(noisy.err, "--allow-hidden"));
  CHECK(contains(run({"synthesize", "average", "--epsilon", "0.1"}).err, "error below 0.4"));
  CHECK(run({"synthesize", "average", "--epsilon", "0.45"}).status == 1);
  CHECK(run({"synthesize", "xor", "--allow-hidden"}).status == 3);
  CHECK(run({"synthesize", "or", "--epsilon", "0"}).status == 2);
}

TEST_CASE("the output file is written only when there is an encoding") {
  const support::Scratch scratch;
  const std::string path = scratch.file("kept.mln", "A(person)\n1 B ^ A(x)\n");
  CHECK(run({"synthesize", "xor", "--output", path}).status == 1);
  CHECK(run({"check", path}).status == 1);
  CHECK(run({"synthesize", "at-least(2)", "--output", path}).status == 0);
  CHECK(run({"check", path}).status == 0);
}

TEST_CASE("the gate holds a text against the user's own question") {
  const std::string noisy = "#hidden M\nA(person)\nB <=> EXIST x (A(x) ^ M(x)).\n";
  const aggregators::Goal goal{
      .children = {"B"},
      .wanted = std::make_shared<const PosedQuestion>(pose({.source = {"old", noisy}})),
      .parent = "A"};
  const auto passes = [&](const std::string& text) {
    Budget budget;
    return verify({"new", text}, goal, budget).written.has_value();
  };
  CHECK(passes(noisy));
  CHECK(passes("#hidden N\nA(person)\nB <=> EXIST x (A(x) ^ !N(x)).\n"));
  CHECK(!passes(noisy + "1 M(x)\n"));
  CHECK(!passes("A(person)\nB <=> EXIST x A(x).\n"));
  CHECK(!passes("#child B M\nA(person)\nB <=> EXIST x (A(x) ^ M(x)).\n"));
}

TEST_CASE("an encoding in another dialect is read back") {
  for (const char* dialect : {"alchemy", "forclift", "pracmln", "probcog", "wfomc"}) {
    CAPTURE(dialect);
    CHECK(synthesized({"or", "--dialect", dialect})["exact"] == true);
  }
}
