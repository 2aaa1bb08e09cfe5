// Weights that depend on the size, against grounding with the weights of each size.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>

#include "engine/verdicts/deciding/certificate.hpp"
#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "proofs/format/json.hpp"
#include "proofs/kernel/verifier.hpp"
#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

constexpr int largest_grounded = 4;

/// A way to make the soft formula `w f` depend on the size N.
struct Scaling {
  /// With w and N in their places.
  const char* weight;
  /// The formula gets one more variable, and so N times the groundings.
  bool widens;
  /// What the weight of f comes to. Nothing for log(0).
  std::optional<oracle::Weight> (*at)(const oracle::Weight& w, int n);
};

using MaybeWeight = std::optional<oracle::Weight>;

constexpr std::array<Scaling, 6> scalings{{
    {"({0})/{1}", true, [](const oracle::Weight& w, int) { return MaybeWeight(w); }},
    {"({0})*{1}", false, [](const oracle::Weight& w, int n) { return MaybeWeight(n * w); }},
    {"({0})*12/{1}", false, [](const oracle::Weight& w, int n) { return MaybeWeight(12 / n * w); }},
    {"({0})*(1+({1}-1)*({1}-2))", false,
     [](const oracle::Weight& w, int n) { return MaybeWeight((1 + (n - 1) * (n - 2)) * w); }},
    {"({0})+log({1})", false,
     [](const oracle::Weight& w, int n) { return MaybeWeight(w + oracle::log_of(n)); }},
    {"({0})+log(1-1/{1})", false,
     [](const oracle::Weight& w, int n) {
       return n == 1 ? std::nullopt : MaybeWeight(w + oracle::log_of(n - 1, n));
     }},
}};

struct SizedTrial {
  Question question;
  /// For each size from 1.
  std::vector<oracle::Trial> by_size;
};

/// Half of the trials only spread their weights over more groundings, which changes no verdict.
SizedTrial with_size_weights(const oracle::Trial& trial, std::uint64_t seed) {
  oracle::Random random(seed);
  const bool keeps_meaning = random.percent(50);
  const oracle::Population& population = trial.vocabulary.populations[0];
  const std::string size = fmt::format("size({})", population.name);
  SizedTrial sized{.by_size = std::vector(largest_grounded, trial)};
  oracle::Trial hard = trial;
  std::erase_if(hard.model.statements, [](const auto& line) { return line.weight.has_value(); });
  sized.question = question_of(hard);
  for (std::size_t line = 0; line < trial.model.statements.size(); ++line) {
    const auto& [weight, formula] = trial.model.statements[line];
    if (!weight) {
      continue;
    }
    const std::size_t choice = keeps_meaning ? 0 : random.below(scalings.size());
    // One more variable would be one more individual for such a quantifier to skip.
    const bool skips = text_of(formula, trial.vocabulary).find("_OTHER") != std::string::npos;
    const Scaling& scaling = scalings.at(choice == 0 && skips ? 1 : choice);
    sized.question.source.text += fmt::format(
        "{} ({}){}\n", fmt::format(fmt::runtime(scaling.weight), text_of(*weight), size),
        text_of(formula, trial.vocabulary), scaling.widens ? " ^ extra = extra" : "");
    for (std::size_t n = 1; n <= largest_grounded; ++n) {
      const MaybeWeight own = scaling.at(*weight, static_cast<int>(n));
      sized.by_size[n - 1].model.statements[line] = {own, own ? formula : !formula};
    }
  }
  return sized;
}

/// The least size at which grounding finds a fault, and the largest size that it reached.
std::pair<std::optional<std::uint64_t>, std::uint64_t> ground(const SizedTrial& sized) {
  oracle::Effort left = effort();
  std::uint64_t reached = 0;
  try {
    for (const oracle::Trial& trial : sized.by_size) {
      const oracle::Naming naming = naming_of(trial);
      const std::size_t size = reached + 1;
      if (size >= naming[0].size() &&
          !oracle::Scales(trial).agree_at_size({trial.vocabulary, naming, {size}}, left)) {
        return {size, size};
      }
      reached = size;
    }
  } catch (const oracle::Exhausted&) {
    // The sizes that were reached still count.
  }
  return {std::nullopt, reached};
}

Answer compare_sized(const SizedTrial& sized) {
  INFO(sized.question.source.text);
  const PosedQuestion posed = pose(sized.question);
  Budget budget(Budget::default_steps / 10);
  const Verdict verdict = judge(posed, budget);
  const Outcome& outcome = verdict.outcome;
  const auto [fault, reached] = ground(sized);
  if (outcome.holds == Answer::undecided) {
    return outcome.holds;
  }
  if (outcome.holds == Answer::yes) {
    CHECK(!fault);
  } else if (const std::uint64_t size = counterexample_size(*outcome.proof); size <= reached) {
    REQUIRE(fault);
    CHECK((*fault == size || (!outcome.smallest && *fault < size)));
  } else {
    CHECK((!fault || !outcome.smallest));
  }
  Budget checking(proofs::checking_steps);
  const std::string certificate = certificate_of(posed, verdict, checking);
  CHECK_NOTHROW(static_cast<void>(verify(proofs::read_certificate(certificate), checking)));
  return outcome.holds;
}

}  // namespace

TEST_CASE("random models: weights that depend on the size") {
  std::map<Answer, std::uint64_t> verdicts;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + model_count(); ++seed) {
    const std::array<Family, 3> families{oracle::one_parent, oracle::with_base,
                                         oracle::summed_predicates};
    const oracle::Trial trial = families.at(seed % families.size())(seed);
    const std::vector<oracle::Population>& populations = trial.vocabulary.populations;
    if (populations.size() == 1 && !populations[0].fixed && !trial.model.distinct && !trial.split) {
      INFO("seed ", seed);
      ++verdicts[compare_sized(with_size_weights(trial, seed))];
    }
  }
  CHECK(verdicts[Answer::yes] > 2 * verdicts[Answer::undecided]);
  CHECK(verdicts[Answer::no] > 2 * verdicts[Answer::undecided]);
}

}  // namespace aggcheck::properties
