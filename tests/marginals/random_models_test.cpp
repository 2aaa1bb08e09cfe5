// Marginals of random models, against the oracle's sum over all ground worlds.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "marginals/asking.hpp"
#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "oracle/survey.hpp"

using namespace oracle;

namespace {

constexpr std::size_t most_atoms = 10;

/// With alpha = 0.3.
double value_of(const Weight& weight, double w) {
  const std::array units{0.1,           std::log(2) / 2, std::log(3),
                         std::log(5),   std::log(7),     w,
                         std::log(0.3), std::log(0.7),   std::log(1 + std::exp(1.0))};
  double value = 0;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    value += units.at(unit) * static_cast<double>(weight.times.at(unit));
  }
  return value;
}

using Event = std::function<bool()>;

/// Not a number if no world is possible.
double grounded(const Trial& trial, World& world, const Event& event, const Event& given,
                double w) {
  std::vector<Grounder> statements;
  for (const Statement& statement : trial.model.statements) {
    statements.emplace_back(statement, trial.model.distinct);
  }
  for (const Statement& statement : functional_constraints(trial.vocabulary).statements) {
    statements.emplace_back(statement, false);
  }
  Effort effort(1'000'000'000);
  std::array<double, 2> totals{};
  Assignments(world, {Role::parent, Role::child, Role::hidden}, false).all([&] {
    const std::optional<Weight> log_weight =
        given() ? weigh(statements, world, effort) : std::nullopt;
    if (log_weight) {
      totals.at(event() ? 1 : 0) += std::exp(value_of(*log_weight, w));
    }
    return true;
  });
  return totals[1] / (totals[0] + totals[1]);
}

std::vector<std::string> flags_for(const Trial& trial, const std::string& settings) {
  std::vector<std::string> flags{"--set", settings};
  for (const std::string& name : fixed_names(trial)) {
    flags.insert(flags.end(), {"--fixed", name});
  }
  return flags;
}

/// One ground atom at one size, as the program is asked about it and as the oracle grounds it.
struct AskedAtom {
  std::string name;
  std::string size_flag;
  /// Its marginal for a value of w.
  std::function<double(double)> marginal;
};

/// With `unnamed` more individuals in each population than have names. Nothing if that is too large
/// to ground, or too small for the atom. The trial must outlive the result.
std::optional<AskedAtom> atom_of(const Trial& trial, std::size_t predicate, std::size_t unnamed) {
  const Naming naming = naming_of(trial);
  const std::vector<Population>& populations = trial.vocabulary.populations;
  std::set<std::size_t> used;
  for (const Predicate& declared : trial.vocabulary.predicates) {
    used.insert(declared.populations.begin(), declared.populations.end());
  }
  Tuple sizes;
  std::string size_flag;
  for (const Population& population : populations) {
    const bool listed = used.contains(sizes.size()) && !population.fixed;
    sizes.push_back(std::max<std::size_t>(1, naming[sizes.size()].size() + (listed ? unnamed : 0)));
    if (listed) {
      size_flag += (size_flag.empty() ? "" : ",") + population.name + "=";
      size_flag += std::to_string(sizes.back());
    }
  }
  World world(trial.vocabulary, naming, sizes);
  std::size_t atoms = 0;
  for (std::size_t index = 0; index < trial.vocabulary.predicates.size(); ++index) {
    atoms += world.atoms(index).size();
  }
  Tuple arguments;
  std::string written;
  Tuple taken(populations.size());
  for (const std::size_t population : trial.vocabulary.predicates[predicate].populations) {
    arguments.push_back(
        populations[population].fixed ? 0 : naming[population].size() + taken[population]++);
    const Population& domain = populations[population];
    written += written.empty() ? "" : ",";
    written += domain.fixed ? domain.constants[0] : "v" + std::to_string(arguments.size());
  }
  if (atoms > most_atoms || size_flag.empty() ||
      std::ranges::any_of(taken, [&](std::size_t count) { return count > unnamed; })) {
    return std::nullopt;
  }
  const std::string name = trial.vocabulary.predicates[predicate].name + "(" + written + ")";
  return AskedAtom{name, size_flag, [&trial, world, predicate, arguments](double w) mutable {
                     const auto is_true = [&] { return world.atom(predicate, arguments) != 0; };
                     return grounded(
                         trial, world, is_true, [] { return true; }, w);
                   }};
}

void compare_marginal(const Trial& trial, const AskedAtom& atom) {
  const double expected = atom.marginal(0.4);
  const auto found = support::row_of(source_text(trial), atom.name, atom.size_flag,
                                     flags_for(trial, "w=0.4,alpha=0.3"))["probability"];
  INFO(source_text(trial), "\n", atom.name, " at ", atom.size_flag);
  CHECK(found.is_null() == std::isnan(expected));
  if (!found.is_null()) {
    CHECK(found.get<double>() == doctest::Approx(expected).epsilon(1e-9));
  }
}

/// Solves for w beside a formula that is defined only above `least`, and gives the status. Each
/// root must give the frequency, and after "none" the marginal must stay on one side of it.
int compare_solutions(const Trial& trial, const AskedAtom& atom, int percent, int least) {
  const double frequency = percent / 100.0;
  const std::string text =
      source_text(trial) + "\nUnrelated\nlog(w-(" + std::to_string(least) + ")) Unrelated\n";
  std::vector<std::string> flags = flags_for(trial, "alpha=0.3");
  flags.insert(flags.end(), {"--query", atom.name, "--size", atom.size_flag, "--solve", "w",
                             "--frequency", std::to_string(percent) + "/100"});
  const support::Result result = support::ask("marginal-equivalence", text, flags);
  INFO(text, atom.name, " at ", atom.size_flag, " is ", frequency, "\n", result.out, result.err);
  REQUIRE(result.status != 2);
  const nlohmann::json report = result.json();
  std::vector<double> roots;
  for (const nlohmann::json& solution : report.value("solutions", nlohmann::json::array())) {
    roots.push_back(solution["value"]);
  }
  if (report.value("every_value", false)) {
    roots = {least + 0.5, least + 2.0};
  }
  CHECK(roots.empty() == (result.status != 0));
  for (const double root : roots) {
    CHECK(root > least);
    CHECK(atom.marginal(root) == doctest::Approx(frequency).epsilon(1e-9));
  }
  if (result.status == 1) {
    std::vector<double> gaps;
    for (const double step : {0.01, 0.3, 1.0, 2.0, 3.0, 5.0}) {
      gaps.push_back(atom.marginal(least + step) - frequency);
    }
    CHECK((std::ranges::min(gaps) > -1e-12 || std::ranges::max(gaps) < 1e-12));
  }
  return result.status;
}

/// A name for every individual. A population that is not fixed gets `more` than the model names.
World named_world(const Trial& trial, Vocabulary& vocabulary, std::size_t more) {
  Naming naming = naming_of(trial);
  Tuple sizes;
  for (Population& population : vocabulary.populations) {
    std::vector<std::size_t>& named = naming[sizes.size()];
    for (std::size_t count = 0; count < more && !population.fixed; ++count) {
      named.push_back(population.constants.size());
      population.constants.push_back(fmt::format("New{}{}", population.letter, count));
    }
    sizes.push_back(named.size());
  }
  return {vocabulary, naming, sizes};
}

std::string size_flag_of(const World& world) {
  std::set<std::string> sizes;
  for (const Predicate& predicate : world.vocabulary().predicates) {
    for (const std::size_t index : predicate.populations) {
      if (const Population& population = world.vocabulary().populations[index]; !population.fixed) {
        sizes.insert(fmt::format("{}={}", population.name, world.sizes()[index]));
      }
    }
  }
  return fmt::format("{}", fmt::join(sizes, ","));
}

Formula ground_atom(const World& world, std::size_t predicate, const Tuple& individuals) {
  std::vector<Term> terms;
  for (const std::size_t population : world.vocabulary().predicates[predicate].populations) {
    terms.push_back({population, world.naming()[population][individuals[terms.size()]], true});
  }
  return atom(predicate, terms);
}

/// A ground literal, perhaps quantified in its first place, or two of them with a connective.
Formula random_event(Random& random, const World& world, bool may_join = true) {
  using Kind = Formula::Kind;
  if (may_join && random.percent(40)) {
    const Kind kind = random.pick<Kind>({Kind::conjunction, Kind::disjunction, Kind::equivalence});
    const Formula left = random_event(random, world, false);
    return joined(kind, left, random_event(random, world, false));
  }
  const std::size_t predicate = random.below(world.vocabulary().predicates.size());
  Formula event = ground_atom(world, predicate, random.pick(world.arguments(predicate)));
  if (!event.terms.empty() && random.percent(30)) {
    const Term variable{.population = event.terms[0].population};
    event.terms[0] = variable;
    event = quantified(random.pick<Kind>({Kind::exists, Kind::forall, Kind::exactly}), variable,
                       event, 1);
  }
  return random.percent(30) ? !event : event;
}

struct RandomEvidence {
  std::string lines;
  std::vector<std::string> flags;
  /// What it says of the world.
  Formula meaning;
};

RandomEvidence random_evidence(Random& random, const World& world) {
  RandomEvidence evidence{.lines = "// evidence\n"};
  for (std::size_t predicate = 0; predicate < world.vocabulary().predicates.size(); ++predicate) {
    const bool closed = random.percent(20);
    if (closed) {
      evidence.flags.insert(evidence.flags.end(),
                            {"--closed", world.vocabulary().predicates[predicate].name});
    }
    for (const Tuple& individuals : world.arguments(predicate)) {
      const Formula fact = ground_atom(world, predicate, individuals);
      const bool listed = random.percent(closed ? 70 : 30);
      const auto mark = random.pick<std::string>({"", "!", "?"});
      if (listed) {
        evidence.lines += fmt::format("{}{}\n", mark, text_of(fact, world.vocabulary()));
      }
      if (listed ? mark != "?" : closed) {
        evidence.meaning = evidence.meaning & (listed && mark.empty() ? fact : !fact);
      }
    }
  }
  return evidence;
}

/// The status, or nothing if the world is too large to ground.
std::optional<int> compare_conditional(const Trial& trial, Random& random, std::size_t more) {
  Vocabulary vocabulary = trial.vocabulary;
  World world = named_world(trial, vocabulary, more);
  std::size_t atoms = 0;
  for (std::size_t index = 0; index < vocabulary.predicates.size(); ++index) {
    atoms += world.atoms(index).size();
  }
  if (atoms > most_atoms || size_flag_of(world).empty()) {
    return std::nullopt;
  }
  const Formula query = random_event(random, world);
  auto [lines, flags, meaning] = random_evidence(random, world);
  if (random.percent(50)) {
    const Formula given = random_event(random, world);
    flags.insert(flags.end(), {"--given", text_of(given, vocabulary)});
    meaning = meaning & given;
  }
  const support::Scratch scratch;
  std::ranges::copy(flags_for(trial, "w=0.4,alpha=0.3"), std::back_inserter(flags));
  flags.insert(flags.end(), {"--evidence", scratch.file("known.db", lines), "--size",
                             size_flag_of(world), "--query", text_of(query, vocabulary)});
  const support::Result result = support::ask("marginal", source_text(trial), flags);
  const std::string asked =
      fmt::format("{}{}{}\n", source_text(trial), lines, fmt::join(flags, " "));
  INFO(asked, result.out, result.err);
  Effort effort(1'000'000'000);
  const auto as_event = [&](const Formula& formula) -> Event {
    return [&world, &effort, formula] { return holds(formula, {}, world, effort); };
  };
  const double expected = grounded(trial, world, as_event(query), as_event(meaning), 0.4);
  CHECK(result.status == (std::isnan(expected) ? 1 : 0));
  if (result.status == 0) {
    CHECK(result.json()["rows"][0]["probability"].get<double>() ==
          doctest::Approx(expected).epsilon(1e-9));
  }
  return result.status;
}

}  // namespace

TEST_CASE("formulas given evidence in random models agree with full grounding") {
  std::map<std::optional<int>, int> statuses;
  for (const auto family : {one_parent, many_parents, summed_predicates, independent_parts,
                            indexed_child, outside_the_fragment}) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      Random random(seed);
      Trial trial = family(seed);
      trial.other = {};
      for (std::size_t more = 1; more <= 4; ++more) {
        ++statuses[compare_conditional(trial, random, more)];
      }
    }
  }
  CHECK(statuses[0] >= 100);
  CHECK(statuses[1] >= 10);
}

TEST_CASE("random models agree with full grounding" * doctest::test_suite("long")) {
  for (const auto family : {one_parent, many_parents, summed_predicates, independent_parts,
                            indexed_child, outside_the_fragment}) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      Trial trial = family(seed);
      trial.other = {};
      const std::size_t predicate = seed % trial.vocabulary.predicates.size();
      for (std::size_t unnamed = 1; unnamed <= 3; ++unnamed) {
        if (const std::optional<AskedAtom> atom = atom_of(trial, predicate, unnamed)) {
          compare_marginal(trial, *atom);
          ++compared;
        }
      }
    }
    CHECK(compared >= 10);
  }
}

TEST_CASE("solutions for a weight of random models agree with full grounding") {
  std::map<int, int> statuses;
  for (const auto family : {one_parent, many_parents, summed_predicates}) {
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
      Random random(seed);
      Trial trial = family(seed);
      trial.other = {};
      trial.model.statements[random.below(trial.model.statements.size())].weight =
          weight(parameter_w);
      const std::size_t predicate = random.below(trial.vocabulary.predicates.size());
      const std::optional<AskedAtom> atom = atom_of(trial, predicate, 1 + seed % 2);
      if (atom && !std::isnan(atom->marginal(0))) {
        const int percent = random.between(20, 80);
        ++statuses[compare_solutions(trial, *atom, percent, random.between(-3, 0))];
      }
    }
  }
  CHECK(statuses[0] >= 5);
  CHECK(statuses[1] >= 5);
}
