// Marginals of random models, against the oracle's sum over all ground worlds.
#include <algorithm>
#include <cmath>

#include "marginals/asking.hpp"
#include "oracle/families.hpp"
#include "oracle/survey.hpp"

using namespace oracle;

namespace {

constexpr std::size_t most_atoms = 10;

/// With w = 0.4 and alpha = 0.3.
double value_of(const Weight& weight) {
  const std::array units{0.1,           std::log(2) / 2, std::log(3),
                         std::log(5),   std::log(7),     0.4,
                         std::log(0.3), std::log(0.7),   std::log(1 + std::exp(1.0))};
  double value = 0;
  for (std::size_t unit = 0; unit < unit_count; ++unit) {
    value += units.at(unit) * static_cast<double>(weight.times.at(unit));
  }
  return value;
}

/// Not a number if no world is possible.
double grounded(const Trial& trial, World& world, const char& atom) {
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
    const std::optional<Weight> log_weight = weigh(statements, world, effort);
    if (log_weight) {
      totals.at(atom != 0 ? 1 : 0) += std::exp(value_of(*log_weight));
    }
    return true;
  });
  return totals[1] / (totals[0] + totals[1]);
}

std::vector<std::string> flags_for(const Trial& trial) {
  std::vector<std::string> flags{"--set", "w=0.4,alpha=0.3"};
  for (const std::string& name : fixed_names(trial)) {
    flags.insert(flags.end(), {"--fixed", name});
  }
  return flags;
}

/// Compares one predicate's marginal with `unnamed` more individuals in each population than have
/// names. False if that is too large to ground, or too small for the atom.
bool compare(const Trial& trial, std::size_t predicate, std::size_t unnamed) {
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
    return false;
  }
  const std::string name = trial.vocabulary.predicates[predicate].name + "(" + written + ")";
  const double expected = grounded(trial, world, world.atom(predicate, arguments));
  const auto found =
      support::row_of(source_text(trial), name, size_flag, flags_for(trial))["probability"];
  INFO(source_text(trial), "\n", name, " at ", size_flag);
  CHECK(found.is_null() == std::isnan(expected));
  if (!found.is_null()) {
    CHECK(found.get<double>() == doctest::Approx(expected).epsilon(1e-9));
  }
  return true;
}

}  // namespace

TEST_CASE("random models agree with full grounding") {
  for (const auto family : {one_parent, many_parents, summed_predicates, independent_parts,
                            indexed_child, outside_the_fragment}) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      Trial trial = family(seed);
      trial.other = {};
      const std::size_t predicate = seed % trial.vocabulary.predicates.size();
      for (std::size_t unnamed = 1; unnamed <= 3; ++unnamed) {
        compared += compare(trial, predicate, unnamed) ? 1 : 0;
      }
    }
    CHECK(compared >= 10);
  }
}
