// What `repair` and `synthesize` write, against full grounding of the text and of the original.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "properties/comparison.hpp"
#include "properties/ground_model.hpp"
#include "support/program.hpp"

namespace aggcheck::properties {
namespace {

using Arguments = std::vector<std::string>;
using ChildWeights = std::vector<long double>;

constexpr long double rounding_error = 1e-9L;

/// A written model is checked three times over, so these families are shorter than the others.
std::vector<std::uint64_t> few_seeds() {
  std::vector<std::uint64_t> seeds(std::max<std::uint64_t>(model_count() / 8, 1));
  std::iota(seeds.begin(), seeds.end(), first_seed());
  return seeds;
}

long double total_of(const ChildWeights& weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0L);
}

/// On all worlds of one size, `joint` has the marginal of `base` and the conditional of `wanted`.
void check_size(oracle::World world, const GroundModel& base, const GroundModel& joint,
                const std::function<ChildWeights(oracle::World&)>& wanted, long double tolerance,
                oracle::Effort& effort) {
  long double ratio = 0;
  oracle::Assignments(world, {oracle::Role::parent}, true).all([&] {
    const long double before = base.weigh(world, effort);
    const ChildWeights found = joint.by_children(world, effort);
    CHECK((before > 0) == (total_of(found) > 0));
    if (before == 0) {
      return true;
    }
    ratio = ratio == 0 ? total_of(found) / before : ratio;
    CHECK(std::abs(total_of(found) / before / ratio - 1) < rounding_error);
    const ChildWeights old = wanted(world);
    for (std::size_t value = 0; total_of(old) > 0 && value < old.size(); ++value) {
      const long double error = found[value] / total_of(found) - old[value] / total_of(old);
      CHECK(std::abs(error) < tolerance + rounding_error);
    }
    return true;
  });
}

/// The marks on functional arguments, of the parents alone or of all predicates.
oracle::Model marks_of(oracle::Vocabulary vocabulary, bool parents_only) {
  for (oracle::Predicate& predicate : vocabulary.predicates) {
    if (parents_only && predicate.role != oracle::Role::parent) {
      predicate.functional.clear();
    }
  }
  return oracle::functional_constraints(vocabulary);
}

void check_repair(const oracle::Trial& trial, const std::string& text, long double tolerance) {
  Question question = question_of(trial);
  question.source.text = text;
  question.settings.clear();
  const Model model = pose(question).models[0];
  const oracle::Vocabulary vocabulary = with_hidden_of(trial.vocabulary, model);
  // The parameters that the file still has must be free, whatever was set.
  const oracle::Settings settings =
      support::contains(text, "The weights are for") ? trial.settings : oracle::Settings();
  GroundModel base;
  base.add(marks_of(vocabulary, true));
  base.add(trial.other, settings);
  GroundModel original;
  original.add(marks_of(vocabulary, false));
  original.add(trial.model, settings);
  GroundModel joint;
  joint.add(marks_of(vocabulary, false));
  joint.add(model, vocabulary);
  joint.add(trial.split ? oracle::Model() : trial.other, settings);
  oracle::Effort left = effort();
  const auto wanted = [&](oracle::World& world) { return original.by_children(world, left); };
  const oracle::Naming naming = naming_of(trial);
  try {
    for (std::size_t size = 1; size <= 5; ++size) {
      oracle::Tuple sizes;
      for (std::size_t population = 0; population < naming.size(); ++population) {
        const std::size_t least = vocabulary.populations[population].fixed ? 1 : size;
        sizes.push_back(std::max(naming[population].size(), least));
      }
      check_size({vocabulary, naming, sizes}, base, joint, wanted, tolerance, left);
    }
  } catch (const oracle::Exhausted&) {
    return;
  }
}

/// The trial's text with directives that are wrong, and the flags that put them right.
std::string with_stale_roles(const oracle::Trial& trial, Arguments& flags) {
  std::string text = source_text(trial);
  for (const oracle::Predicate& predicate : trial.vocabulary.predicates) {
    if (predicate.role != oracle::Role::parent) {
      const std::string role = predicate.role == oracle::Role::child ? "child" : "hidden";
      const std::string line = fmt::format("#{} {}\n", role, predicate.name);
      text.erase(text.find(line), line.size());
      flags.insert(flags.end(), {"--" + role, predicate.name});
    }
  }
  return fmt::format("#child {}\n{}", trial.vocabulary.predicates[0].name, text);
}

/// Returns whether there was a repair that changed something. Counts the translations that are
/// refused for want of a proof.
bool try_repair(oracle::Trial trial, std::uint64_t seed, std::size_t& unproved) {
  oracle::Random random(seed);
  if (random.percent(40)) {
    const oracle::Role role = random.pick<oracle::Role>(
        {oracle::Role::parent, oracle::Role::child, oracle::Role::hidden});
    trial.vocabulary.predicates.push_back({.name = "Unused", .role = role});
  }
  const support::Scratch scratch;
  Arguments frame = trial.split ? Arguments{"--split"} : Arguments();
  if (const std::optional<std::string> base = other_text(trial)) {
    frame.insert(frame.end(), {"--base", scratch.file("base.mln", *base)});
  }
  // The mark `?` would make the files pracmln's.
  if (support::contains(source_text(trial), "?)")) {
    frame.insert(frame.end(), {"--dialect", "native"});
  }
  Arguments flags = frame;
  for (const std::string& name : fixed_names(trial)) {
    flags.insert(flags.end(), {"--fixed", name});
  }
  flags.emplace_back("--json");
  const auto wish = random.pick<Arguments>({{}, {}, {"--allow-hidden"}, {"--epsilon", "0.2"}});
  flags.insert(flags.end(), wish.begin(), wish.end());
  for (const auto& [name, value] : trial.set) {
    flags.insert(flags.end(), {"--set", fmt::format("{}={}", name, value)});
  }
  const std::string text = random.percent(50) ? with_stale_roles(trial, flags) : source_text(trial);
  const support::Result result = support::run_on("repair", text, flags);
  const std::string context =
      fmt::format("seed {}: {}\n{}\n{}{}{}", seed, fmt::join(flags, " "), text,
                  other_text(trial).value_or(""), result.out, result.err);
  INFO(context);
  CHECK(result.status != 2);
  CHECK(!support::contains(result.out, "the text that was built"));
  if (result.status != 0) {
    CHECK((result.status == 3 || wish != Arguments{"--allow-hidden"}));
    return false;
  }
  const nlohmann::json fields = result.json();
  CHECK(support::run_on("check", fields["model"], frame).status == 0);
  check_repair(trial, fields["model"], fields["exact"] == true ? 0 : 0.2L);
  const auto dialect = random.pick<std::string>({"alchemy", "forclift", "pracmln", "wfomc"});
  flags.insert(flags.end(), {"--to", dialect});
  const support::Result translated = support::run_on("repair", text, flags);
  // The dialect may be unable to express the model, but what it is given must mean the same.
  if (support::contains(translated.out, "could not be proved dependent")) {
    CHECK(translated.status == 3);
    ++unproved;
  } else {
    CHECK_MESSAGE(!support::contains(translated.out, "the text that was built"), translated.out);
  }
  return fields["method"] != "unchanged";
}

struct RandomAggregator {
  std::string text;
  std::function<long double(int, int)> value;
};

/// A product of powers or an average, or a product or a choice of two of those.
RandomAggregator random_aggregator(oracle::Random& random, bool simple) {
  const int a = random.between(0, 4);
  const int b = random.between(1, 3);
  const int kind = random.between(0, simple ? 2 : 4);
  if (kind < 2) {
    return {fmt::format("({}({}/4)^n1*({}/3)^n0)", kind == 0 ? "" : "1-", a, b),
            [=](int n0, int n1) {
              const long double product = std::pow(a / 4.0L, n1) * std::pow(b / 3.0L, n0);
              return kind == 0 ? product : 1 - product;
            }};
  }
  if (kind == 2) {
    return {fmt::format("(n1/(n+{}))", a),
            [=](int n0, int n1) { return static_cast<long double>(n1) / (n0 + n1 + a); }};
  }
  const RandomAggregator left = random_aggregator(random, true);
  if (kind == 3) {
    return {left.text + "^2", [=](int n0, int n1) { return std::pow(left.value(n0, n1), 2); }};
  }
  return {fmt::format("if(n1 < {}, {}/4, {})", b, a, left.text),
          [=](int n0, int n1) { return n1 < b ? a / 4.0L : left.value(n0, n1); }};
}

}  // namespace

TEST_CASE("random repairs keep the base and the conditional") {
  std::size_t changed = 0;
  std::size_t unproved = 0;
  for (const Family family :
       {oracle::one_parent, oracle::many_parents, oracle::summed_predicates, oracle::with_base,
        oracle::independent_parts, oracle::indexed_child}) {
    for (const std::uint64_t seed : few_seeds()) {
      changed += try_repair(family(seed), seed, unproved) ? 1U : 0U;
    }
  }
  MESSAGE(changed, " models were changed, and ", unproved, " translations were not proved");
  CHECK(unproved <= model_count() / 250);
  CHECK(changed >= few_seeds().size() / 2);
}

TEST_CASE("random encodings with hidden predicates have their aggregator") {
  std::size_t encoded = 0;
  for (const std::uint64_t seed : few_seeds()) {
    oracle::Random random(seed);
    const RandomAggregator aggregator = random_aggregator(random, false);
    const support::Result result = support::run({"synthesize", aggregator.text, "--allow-hidden"});
    INFO(aggregator.text, "\n", result.out, result.err);
    if (result.status != 0) {
      CHECK(result.status == 3);
      continue;
    }
    ++encoded;
    const Model model = pose({.source = {"model", result.out}}).models[0];
    const oracle::Vocabulary vocabulary =
        with_hidden_of({{{.name = "person"}}, {{"A", {0}}, {"B", {}, oracle::Role::child}}}, model);
    GroundModel joint;
    joint.add(model, vocabulary);
    const auto wanted = [&](oracle::World& world) {
      const auto n1 = static_cast<int>(std::ranges::count(world.atoms(0), 1));
      const long double on = aggregator.value(static_cast<int>(world.sizes()[0]) - n1, n1);
      return ChildWeights{1 - on, on};
    };
    for (std::size_t size = 1; size <= 4; ++size) {
      oracle::Effort left = effort();
      check_size({vocabulary, oracle::Naming(1), {size}}, {}, joint, wanted, 0, left);
    }
  }
  MESSAGE(encoded, " were encoded");
  CHECK(encoded >= few_seeds().size() / 2);
}

}  // namespace aggcheck::properties
