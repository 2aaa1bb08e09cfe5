// Random models in which some weights are unknown. What is listed must be dependent by grounding,
// and the weights that the model had must be listed if they were right.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "engine/verdicts/solving/unknown_weights.hpp"
#include "formulas/reading/reader.hpp"
#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

using UnknownValues = std::map<std::string, double>;

const WeightValues planted_values{{"w", "0.3"}, {"alpha", "0.5"}};

/// The same trial at the planted values. `w` may stand in several weights, with several multiples.
oracle::Trial with_unknowns(oracle::Trial trial, std::uint64_t seed) {
  using namespace oracle;
  const Settings numbers{{parameter_w, weight(tenth, 7)},
                         {log_alpha, log_of(1, 3)},
                         {log_1_minus_alpha, log_of(2, 3)}};
  std::vector<Weight*> weights;
  for (oracle::Model* model : {&trial.other, &trial.model}) {
    weights.clear();
    for (oracle::Statement& statement : model->statements) {
      if (statement.weight) {
        *statement.weight =
            with_settings(with_settings(*statement.weight, trial.settings), numbers);
        weights.push_back(&*statement.weight);
      }
    }
  }
  trial.set.clear();
  trial.settings.clear();
  Random random(seed);
  const Weight shift = weight(parameter_w) - weight(tenth, 3);
  for (const Weight& more : {shift, random.between(-1, 2) * shift, weight(log_alpha) + log_of(2)}) {
    if (!weights.empty()) {
      Weight& chosen = *random.pick(weights);
      chosen = chosen + more;
    }
  }
  return trial;
}

double total_at(const oracle::Total& total, const UnknownValues& values) {
  const double alpha = values.at("alpha");
  const std::array units{0.1,
                         std::log(2) / 2,
                         std::log(3),
                         std::log(5),
                         std::log(7),
                         values.at("w"),
                         std::log(alpha),
                         std::log(1 - alpha),
                         std::log(1 + std::exp(1.0))};
  double sum = 0;
  for (const auto& [weight, times] : total) {
    double exponent = 0;
    for (std::size_t unit = 0; unit < oracle::unit_count; ++unit) {
      exponent += units.at(unit) * static_cast<double>(weight.times.at(unit));
    }
    sum += static_cast<double>(times) * std::exp(exponent);
  }
  return sum;
}

/// Whether all worlds of one size change by one factor, for up to two more individuals.
bool is_dependent_on_ground(const oracle::Trial& trial, const UnknownValues& values) {
  const oracle::Scales scales(trial);
  const oracle::Naming naming = naming_of(trial);
  oracle::Effort left(200'000);
  try {
    for (std::size_t more = 0; more <= 2; ++more) {
      oracle::Tuple sizes;
      for (const oracle::Population& population : trial.vocabulary.populations) {
        sizes.push_back(std::max<std::size_t>(1, naming[sizes.size()].size()) +
                        (population.fixed ? 0 : more));
      }
      oracle::World world(trial.vocabulary, naming, sizes);
      std::optional<double> first;
      const bool agrees = oracle::Assignments(world, {oracle::Role::parent}, true).all([&] {
        const oracle::Weighing own = scales.weigh(world, left);
        if (own.value.empty() || own.reference.empty()) {
          return own.same_support();
        }
        const double ratio = total_at(own.value, values) / total_at(own.reference, values);
        first = first.value_or(ratio);
        return !(std::abs(ratio / *first - 1) > 1e-9);
      });
      if (!agrees) {
        return false;
      }
    }
  } catch (const oracle::Exhausted&) {
    // The sizes before this one agree.
  }
  return true;
}

/// With these values for the parameters that it leaves free. Nothing where it has no member.
std::optional<UnknownValues> member_of(const WeightSolution& solution, WeightValues values) {
  for (const auto& [name, text] : solution.values) {
    values[name] = text;
  }
  try {
    const PosedQuestion posed =
        pose({.source = {.text = "#param w\n#param alpha in (0,1)\nw B\n"}, .settings = values});
    UnknownValues member;
    for (const auto& [name, value] : posed.weights.bindings()) {
      member[name] = enclose(value, 128).approximate();
    }
    return member;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool has_planted_values(const WeightSolution& solution) {
  const std::optional<UnknownValues> member = member_of(solution, planted_values);
  return member && std::abs(member->at("w") - 0.3) + std::abs(member->at("alpha") - 0.5) < 1e-12;
}

struct SolvingTally {
  int trials = 0;
  int complete = 0;
  int planted = 0;
  int none = 0;
};

void compare_solved(const oracle::Trial& trial, const std::vector<std::string>& unknowns,
                    SolvingTally& tally) {
  Question question = question_of(trial);
  const SolvedWeights solved = solve_weights(pose(question), unknowns, Budget());
  std::vector<WeightSolution> all = solved.solutions;
  all.insert(all.end(), solved.special.begin(), solved.special.end());
  for (const WeightSolution& solution : all) {
    const auto member = member_of(solution, {{"w", "-0.4"}, {"alpha", "0.7"}});
    CHECK((!member || is_dependent_on_ground(trial, *member)));
  }
  question.settings = planted_values;
  Budget budget;
  if (solved.unsolved.empty() && judge(pose(question), budget).outcome.holds == Answer::yes) {
    CHECK(std::ranges::any_of(all, has_planted_values));
    ++tally.planted;
  }
  ++tally.trials;
  tally.complete += solved.unsolved.empty() ? 1 : 0;
  tally.none += solved.exist() == Answer::no ? 1 : 0;
}

}  // namespace

TEST_CASE("random models: unknown weights") {
  SolvingTally tally;
  for (const Family family : {oracle::one_parent, oracle::one_parent_unquantified,
                              oracle::many_parents, oracle::summed_predicates, oracle::with_base,
                              oracle::independent_parts, oracle::indexed_child}) {
    for (std::uint64_t seed = first_seed(); seed <= first_seed() + model_count() / 20; ++seed) {
      const oracle::Trial trial = with_unknowns(family(seed), seed);
      INFO("seed ", seed, "\n", describe(trial));
      compare_solved(
          trial,
          seed % 3 == 0 ? std::vector<std::string>{"w"} : std::vector<std::string>{"w", "alpha"},
          tally);
    }
  }
  INFO(tally.trials, " trials: ", tally.complete, " complete, ", tally.planted, " planted, ",
       tally.none, " with none");
  CHECK(2 * tally.complete > tally.trials);
  CHECK(tally.planted > 0);
  CHECK(tally.none > 0);
}

}  // namespace aggcheck::properties
