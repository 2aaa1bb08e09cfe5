// The counter against the oracle's sum over all ground worlds, and against known counts.
#include "engine/counting/counter/counter.hpp"

#include <algorithm>
#include <cmath>

#include "engine/counting/counter/kinds.hpp"
#include "formulas/questions/question.hpp"
#include "marginals/asking.hpp"
#include "oracle/random_formulas.hpp"
#include "oracle/world.hpp"
#include "properties/comparison.hpp"

namespace counter_test {

using namespace oracle;
using aggcheck::Ball;
using aggcheck::Budget;
using aggcheck::KindGroup;
using aggcheck::KindModel;
using aggcheck::Quantity;
using aggcheck::Rational;
using aggcheck::Real;

namespace {

constexpr std::size_t most_ground_atoms = 13;

struct Drawn {
  Trial trial;
  /// The variables and constants that formulas may use.
  std::vector<Term> terms;
};

Formula drawn_formula(Random& random, const Drawn& drawn, int size) {
  using Kind = Formula::Kind;
  const auto term_of = [&](std::size_t population) {
    std::vector<Term> fitting = drawn.terms;
    std::erase_if(fitting, [&](Term term) { return term.population != population; });
    return random.pick(fitting);
  };
  Formula formula;
  if (size > 1) {
    const int left_size = random.between(1, size - 1);
    const Formula left = drawn_formula(random, drawn, left_size);
    const Formula right = drawn_formula(random, drawn, size - left_size);
    formula = joined(random.pick<Kind>({Kind::conjunction, Kind::disjunction, Kind::implication,
                                        Kind::implication, Kind::equivalence}),
                     left, right);
  } else if (random.percent(6)) {
    formula = equality(drawn.terms[0], term_of(0));
  } else {
    const std::vector<Predicate>& predicates = drawn.trial.vocabulary.predicates;
    formula = atom(random.below(predicates.size()));
    for (const std::size_t population : predicates[formula.predicate].populations) {
      formula.terms.push_back(term_of(population));
    }
  }
  if (const std::vector<Term> free = free_variables(formula); !free.empty() && random.percent(12)) {
    const Kind kind = random.pick<Kind>({Kind::exists, Kind::exists, Kind::forall, Kind::at_least});
    formula = quantified(kind, random.pick(free), formula, kind == Kind::at_least ? 2 : 0);
  }
  return random.percent(30) ? !formula : formula;
}

Trial drawn_model(Random& random) {
  // The populations of the arguments of each predicate.
  const auto shape = random.pick<std::vector<Tuple>>({{{0}, {0, 0}},
                                                      {{0}, {0, 0}, {}},
                                                      {{0}, {0}, {0, 0}, {0, 0}},
                                                      {{0}, {0}, {0}, {}},
                                                      {{0}, {0}},
                                                      {{0}, {0, 0, 0}},
                                                      {{0}, {1}, {0, 1}},
                                                      {{0}, {1}, {0, 1}, {0, 0}},
                                                      {{0}, {1}, {0, 0, 1}}});
  Drawn drawn{.terms = {{0, 0}, {0, 1}, {0, 0}, {0, 1}}};
  Vocabulary& vocabulary = drawn.trial.vocabulary;
  vocabulary.populations = {{"person", 'x', {"Anna", "Bob"}}};
  if (shape[1] == Tuple{1}) {
    vocabulary.populations.push_back({"course", 'c', {}});
    drawn.terms.push_back({1, 0});
  }
  for (const Tuple& populations : shape) {
    vocabulary.predicates.push_back(
        {.name = "P" + std::to_string(vocabulary.predicates.size()), .populations = populations});
  }
  for (const Term extra : {Term{0, 2}, Term{0, 0, true}, Term{0, 1, true}}) {
    if (random.percent(25)) {
      drawn.terms.push_back(extra);
    }
  }
  for (int left = random.between(2, 4); left > 0; --left) {
    const Formula formula = drawn_formula(random, drawn, random.between(1, 4));
    Statement statement{.formula = with_populations_shown(formula, vocabulary)};
    if (random.percent(70)) {
      statement.weight = weight(tenth, random.between(-12, 12));
    }
    drawn.trial.model.statements.push_back(std::move(statement));
  }
  return drawn.trial;
}

/// The last people have these values of the first predicate.
double grounded_total(const Trial& trial, World& world, const std::vector<bool>& evidence) {
  std::vector<Grounder> statements;
  statements.reserve(trial.model.statements.size());
  for (const Statement& statement : trial.model.statements) {
    statements.emplace_back(statement, false);
  }
  Effort effort(1'000'000'000);
  double total = 0;
  Assignments(world, {Role::parent}, false).all([&] {
    const auto agrees = [](bool given, char value) { return given == (value != 0); };
    if (std::equal(evidence.begin(), evidence.end(), world.atoms(0).rbegin(), agrees)) {
      const std::optional<Weight> log_weight = weigh(statements, world, effort);
      total += log_weight ? std::exp(0.1 * static_cast<double>(log_weight->times[tenth])) : 0;
    }
    return true;
  });
  return total;
}

/// Whether the model was small enough to ground.
bool compare_totals(const Trial& trial, const Tuple& sizes, Random& random,
                    aggcheck::Counter& counter) {
  const Naming naming = naming_of(trial);
  if (sizes[0] < naming[0].size()) {
    return false;
  }
  World world(trial.vocabulary, naming, sizes);
  std::size_t atoms = 0;
  for (std::size_t predicate = 0; predicate < trial.vocabulary.predicates.size(); ++predicate) {
    atoms += world.atoms(predicate).size();
  }
  if (atoms > most_ground_atoms) {
    return false;
  }
  const aggcheck::Question question{.kind = aggcheck::Question::Kind::model,
                                    .source = {.name = "model", .text = source_text(trial)}};
  aggcheck::CountingProblem counted{aggcheck::pose(question).problem, {sizes.begin(), sizes.end()}};
  std::vector<bool> evidence;
  for (const bool value : {true, false}) {
    const std::size_t room = sizes[0] - naming[0].size() - evidence.size();
    const std::size_t size = random.percent(35) ? random.below(room + 1) : 0;
    evidence.insert(evidence.end(), size, value);
    counted.groups.push_back({0, size, {{0, value}}});
  }
  INFO(question.source.text, "people: ", sizes[0], ", courses: ", sizes.back(),
       ", with P0: ", counted.groups[0].size, ", without: ", counted.groups[1].size);
  const double expected = grounded_total(trial, world, evidence);
  Budget budget;
  const std::optional<aggcheck::ExactOrBall> total = counter.count(counted, budget);
  CHECK(total.has_value() == (expected > 0));
  if (total) {
    CHECK(total->ball.value().approximate() == support::about(expected));
  }
  return true;
}

constexpr long kind_precision = 512;

KindModel drawn_kinds(Random& random, bool is_long) {
  KindModel model{.precision = kind_precision};
  for (const int halves : {2, 4, 8, 3, 1, 0}) {
    const Rational near_one = Rational(10'000 + halves) / Rational(10'000);
    model.values.emplace_back(Real(is_long ? near_one : Rational(halves) / 2), kind_precision);
  }
  const std::size_t kinds = is_long ? 2 : 2 + random.below(3);
  const std::size_t distinct = 2 + random.below(model.values.size() - 1);
  model.between.assign(kinds, std::vector<std::uint32_t>(kinds));
  for (std::size_t first = 0; first < kinds; ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      model.between[first][second] = static_cast<std::uint32_t>(random.below(distinct));
      model.between[second][first] = model.between[first][second];
    }
  }
  if (is_long) {
    model.between = {{0, 1}, {1, 2}};
  }
  for (const std::size_t most : {std::size_t{14}, std::size_t{3}, std::size_t{2}}) {
    const std::size_t extra = is_long && model.groups.empty() ? 1100 : 0;
    KindGroup group{.size = extra + 1 + random.below(most)};
    const int sign = random.percent(20) ? -1 : 1;
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      if (kind == 0 || is_long || random.percent(80)) {
        const int number = !is_long && random.percent(20) ? -1 : random.between(1, 3);
        group.weights.emplace(kind, Quantity(Real(sign * number), kind_precision));
      }
    }
    model.groups.push_back(std::move(group));
  }
  return model;
}

/// By the definition: the individuals take their kinds one after another.
Ball sum_by_individuals(const KindModel& model) {
  using Counts = std::vector<long>;
  std::vector<Ball> values;
  std::ranges::transform(model.values, std::back_inserter(values), &Quantity::ball);
  std::map<Counts, Ball> reached{{Counts(model.between.size()), Ball(1, kind_precision)}};
  for (const KindGroup& group : model.groups) {
    for (std::uint64_t member = 0; member < group.size; ++member) {
      std::map<Counts, Ball> next;
      for (const auto& [kind, weight] : group.weights) {
        const Ball own = weight.ball();
        for (const auto& [counts, so_far] : reached) {
          Counts more = counts;
          ++more[kind];
          next[more] += so_far * own;
        }
      }
      reached = std::move(next);
    }
  }
  Ball total;
  for (auto& [counts, term] : reached) {
    for (std::size_t first = 0; first < counts.size(); ++first) {
      for (std::size_t second = 0; second <= first; ++second) {
        const long pairs = first == second ? counts[first] * (counts[first] - 1) / 2
                                           : counts[first] * counts[second];
        term *= power(values[model.between[first][second]], pairs);
      }
    }
    total += term;
  }
  return total;
}

}  // namespace

TEST_CASE("the counter agrees with full grounding") {
  aggcheck::Counter counter;
  std::uint64_t compared = 0;
  const std::uint64_t models = aggcheck::properties::model_count();
  for (std::uint64_t seed = 0; seed < models; ++seed) {
    Random random(aggcheck::properties::first_seed() + seed);
    const Trial trial = drawn_model(random);
    for (std::size_t people = 1; people <= 5; ++people) {
      Tuple sizes{people, 1 + random.below(3)};
      sizes.resize(trial.vocabulary.populations.size());
      compared += compare_totals(trial, sizes, random, counter) ? 1U : 0U;
    }
  }
  CHECK(compared >= models);
}

TEST_CASE("a sum over kinds agrees with a sum over individuals") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const KindModel model = drawn_kinds(random, seed == 0);
    Budget budget;
    const KindModel merged = with_merged_kinds(model, budget);
    const auto has_no_kind = [](const KindGroup& group) { return group.weights.empty(); };
    const Ball total = std::ranges::any_of(merged.groups, has_no_kind)
                           ? Ball()
                           : sum_over_kinds(merged, plan_for(merged, budget), {}, budget).ball();
    const Ball expected = sum_by_individuals(model);
    INFO("seed ", seed);
    CHECK(!(total - expected).sign());
    CHECK((!expected.sign() || total.decimal(20) == expected.decimal(20)));
  }
}

TEST_CASE("counts that are known in closed form, or from other counters") {
  struct Known {
    std::string model;
    std::string size;
    std::string total;
  };
  const std::string mutual = "F(x,y) => F(y,x).\n";
  const std::vector<Known> all{
      {mutual + "EXIST y F(x,y).", "10", "3.56800138946261e+16"},
      {"EXIST y F(x,y).\nEXIST y G(x,y).", "7", "2.83956682347125e+29"},
      {mutual + "F(x,y) => !(R(x) <=> R(y)).", "10", "16011372546"},
      {mutual + "!F(x,x).\n2.7 F(x,y) ^ S(x) => S(y)", "200", "3.99934859424415e+52894"},
      // The numbers of partial equivalences and of transitive relations.
      {mutual + "F(x,y) ^ F(y,z) => F(x,z).", "4", "52"},
      {"F(x,y) ^ F(y,z) => F(x,z).", "3", "171"},
      // Two orbits for each of the 20 triples, one for each of the 30 ordered pairs, and 6 points.
      {"T(x,y,z) => T(y,z,x).\n0 F(x,y)", "6", "5.19229685853483e+33"}};
  for (const Known& known : all) {
    INFO(known.model);
    CHECK(support::row_of(known.model, "F", known.size, {"--partition"})["partition"]["decimal"] ==
          known.total);
  }
}

TEST_CASE("terms that cancel leave a proof that there is no world") {
  const std::string model =
      "F(x,y) => F(y,x).\n0.3 F(x,y) ^ A(x)\nEXIST y (F(x,y) ^ A(y)).\nF(x,y) => A(x) ^ !A(y).";
  CHECK(support::row_of(model, "A", "80")["note"] == "no world is possible");
}

TEST_CASE("a fixed domain is counted like a population of its size") {
  const std::string model = "F(x,y) => F(y,x).\n-0.4 S(x)\n0.1 F(x,y) ^ S(x) => S(y)";
  const support::Result fixed =
      support::ask("marginal", "person = {1,...,40}\nS(person)\nF(person, person)\n" + model,
                   {"--query", "S(1)", "--fixed", "person"});
  CHECK(fixed.json()["rows"][0]["decimal"] == support::row_of(model, "S", "40")["decimal"]);
}

TEST_CASE("a refusal names the formula in the way and a size that works") {
  const support::Result result = support::ask("marginal", "0.5 F(x,x)\n1 F(x,y) ^ F(y,z) => F(x,z)",
                                              {"--query", "F", "--size", "1000"});
  const std::string reason = result.json()["reason"];
  CHECK(reason.find("line 2 relates 3 individuals at once; sizes up to") != std::string::npos);
}

}  // namespace counter_test
