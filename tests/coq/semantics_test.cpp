// The trusted definitions say what we mean: Coq computes small ground cases with Semantics.v alone,
// and gets the numbers of the grounding oracle.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "coq/workspace.hpp"
#include "engine/coq/codes.hpp"
#include "engine/coq/statement.hpp"
#include "oracle/families.hpp"
#include "properties/comparison.hpp"

namespace coq_tests {
namespace {

using namespace aggcheck;

constexpr std::array<std::pair<oracle::Unit, int>, 3> prime_units{
    {{oracle::log_3, 3}, {oracle::log_5, 5}, {oracle::log_7, 7}}};

/// With logarithms of primes for weights, every sum is a whole number.
oracle::Trial with_whole_factors(oracle::Trial trial) {
  std::size_t next = 0;
  for (oracle::Model* model : {&trial.model, &trial.other}) {
    for (oracle::Statement& statement : model->statements) {
      if (statement.weight) {
        statement.weight = oracle::weight(prime_units.at(next++ % prime_units.size()).first);
      }
    }
  }
  trial.set.clear();
  trial.settings.clear();
  return trial;
}

Integer number_of(const oracle::Total& total) {
  Integer sum = 0;
  for (const auto& [weight, count] : total) {
    Integer term = count;
    for (const auto& [unit, prime] : prime_units) {
      for (std::int64_t times = 0; times < weight.times[unit]; ++times) {
        term *= prime;
      }
    }
    sum += term;
  }
  return sum;
}

std::string predicate_in(const coq::Claim& claim, const std::string& name) {
  const PredicateId number = claim.predicates.at(name);
  return fmt::format("Predicate {} [{}]", number,
                     fmt::join(claim.vocabulary.relations[number].domains, "; "));
}

std::string individual_in(const coq::Claim& claim, const oracle::World& world,
                          std::size_t population, std::size_t member) {
  const oracle::Population& own = world.vocabulary().populations[population];
  const std::vector<std::size_t>& named = world.naming()[population];
  if (member < named.size()) {
    member = coq::member_number(claim, {own.constants[named[member]], own.name, true});
  }
  return fmt::format("({}, {})", claim.populations.at(own.name), member);
}

std::string ground_case(const coq::Claim& claim, oracle::World& world, const Integer& expected) {
  const oracle::Vocabulary& vocabulary = world.vocabulary();
  std::vector<std::size_t> sizes(claim.populations.size(), 1);
  for (std::size_t population = 0; population < vocabulary.populations.size(); ++population) {
    if (claim.populations.contains(vocabulary.populations[population].name)) {
      sizes[claim.populations.at(vocabulary.populations[population].name)] =
          world.sizes()[population];
    }
  }
  std::vector<std::string> added;
  std::vector<std::string> atoms;
  for (std::size_t number = 0; number < vocabulary.predicates.size(); ++number) {
    const oracle::Predicate& predicate = vocabulary.predicates[number];
    if (predicate.role != oracle::Role::parent) {
      added.push_back(predicate_in(claim, predicate.name));
      continue;
    }
    for (const oracle::Tuple& members : world.arguments(number)) {
      std::vector<std::string> individuals;
      for (const std::size_t population : predicate.populations) {
        individuals.push_back(individual_in(claim, world, population, members[individuals.size()]));
      }
      if (world.atom(number, members) != 0) {
        atoms.push_back(fmt::format("({}, [{}])", predicate_in(claim, predicate.name),
                                    fmt::join(individuals, "; ")));
      }
    }
  }
  return fmt::format(
      "Goal g (fun p => nth p [{}] 0)%nat [{}]%nat (base ++ addition) (world_with [{}]%nat) = {}.\n"
      "Proof. by_definition. Qed.\n",
      fmt::join(sizes, "; "), fmt::join(added, "; "), fmt::join(atoms, "; "), to_string(expected));
}

/// The last possible and the last impossible of the first few worlds, with two individuals or more.
std::vector<std::string> ground_cases(const oracle::Trial& trial, const coq::Claim& claim) {
  const oracle::Naming naming = oracle::naming_of(trial);
  oracle::Tuple sizes;
  for (const std::vector<std::size_t>& named : naming) {
    const bool is_fixed = trial.vocabulary.populations[sizes.size()].fixed;
    sizes.push_back(is_fixed ? named.size() : std::max<std::size_t>(named.size(), 2));
  }
  oracle::World world(trial.vocabulary, naming, sizes);
  std::size_t summed = 0;
  for (std::size_t number = 0; number < trial.vocabulary.predicates.size(); ++number) {
    const bool is_parent = trial.vocabulary.predicates[number].role == oracle::Role::parent;
    summed += is_parent ? 0 : world.atoms(number).size();
  }
  if (summed > 4) {
    return {};
  }
  const oracle::Scales scales(trial);
  oracle::Effort effort(100'000'000);
  std::vector<std::string> cases(2);
  int worlds = 0;
  oracle::Assignments(world, {oracle::Role::parent}, false).all([&] {
    const Integer value = number_of(scales.weigh(world, effort).value);
    cases[value == 0 ? 0 : 1] = ground_case(claim, world, value);
    return ++worlds < 27;
  });
  std::erase(cases, "");
  return cases;
}

}  // namespace

TEST_CASE("Semantics.v gives ground cases the oracle's weights") {
  std::string text =
      "Require Import Lra.\n"
      "Definition world_with atoms : world := fun a => if in_dec same_atom a atoms then true else "
      "false.\n"
      "Ltac by_definition := lazy -[exp ln IZR Rplus Rmult]; rewrite ?exp_ln by lra; ring.\n";
  std::size_t count = 0;
  std::size_t modules = 0;
  for (const properties::Family family :
       {oracle::one_parent, oracle::many_parents, oracle::summed_predicates, oracle::with_base,
        oracle::indexed_child, oracle::related_pairs}) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      const oracle::Trial trial = with_whole_factors(family(seed));
      const coq::Claim claim = coq::claim_of(pose(properties::question_of(trial)));
      const std::vector<std::string> cases = ground_cases(trial, claim);
      count += cases.size();
      text +=
          as_module(fmt::format("model{}", ++modules),
                    fmt::format("{}{}", coq::statement_text(claim, true), fmt::join(cases, "")));
    }
  }
  CHECK(count > 50);
  const support::Result checked = check_text("ground", text);
  CHECK_MESSAGE(checked.status == 0, checked.out);
}

}  // namespace coq_tests
