// Random specifications, compiled and then spoiled. Both claims of `check` are held against
// grounding, and the specification's conditional against its definition.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "formulas/reading/reader.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/writing/printer.hpp"
#include "oracle/net.hpp"
#include "oracle/random.hpp"
#include "properties/comparison.hpp"
#include "properties/ground_model.hpp"
#include "support/program.hpp"

namespace aggcheck::properties {
namespace {

/// What grounding finds at some sizes.
struct Faults {
  bool side_effect = false;
  bool mismatch = false;
  /// The children have no conditional distribution on some world of the base.
  bool gap = false;
};

class CompiledModel {
 public:
  CompiledModel(const oracle::Net& net, const Model& model)
      : net_(net), vocabulary_(with_hidden_of(net.vocabulary, model)) {
    const auto first_added =
        model.statements.begin() + std::ptrdiff_t(model.addition_from.value_or(0));
    base_.add(Model{.statements = {model.statements.begin(), first_added}}, vocabulary_);
    addition_.add(Model{.statements = {first_added, model.statements.end()}}, vocabulary_);
    addition_.add(oracle::functional_constraints(vocabulary_));
  }

  /// Nothing if that is too much work.
  [[nodiscard]] std::optional<Faults> at(std::size_t persons, std::size_t venues) const {
    oracle::World world(vocabulary_, {{}, {}, {0, 1, 2}}, {persons, venues, 3});
    oracle::Effort left = effort();
    Faults faults;
    std::optional<long double> first_total;
    try {
      oracle::Assignments(world, {oracle::Role::parent}, true).all([&] {
        if (base_.weigh(world, left) > 0) {
          const long double total = weigh_children(world, left, faults);
          first_total = first_total.value_or(total);
          faults.side_effect |= total == 0 || std::abs(total - *first_total) > slack * total;
        }
        return true;
      });
    } catch (const oracle::Exhausted&) {
      return std::nullopt;
    }
    return faults;
  }

 private:
  static constexpr long double slack = 1e-10L;

  long double weigh_children(oracle::World& world, oracle::Effort& left, Faults& faults) const {
    const std::vector<long double> weights = addition_.by_children(world, left);
    const long double total = std::accumulate(weights.begin(), weights.end(), 0.0L);
    faults.gap |= total == 0;
    auto weight = weights.begin();
    oracle::Assignments(world, {oracle::Role::child}, false).all([&] {
      const long double wanted = conditional_of(net_, world, left);
      faults.mismatch |= std::abs(*weight++ - wanted * total) > slack * total;
      return true;
    });
    return total;
  }

  const oracle::Net& net_;
  oracle::Vocabulary vocabulary_;
  GroundModel base_;
  GroundModel addition_;
};

void negate_some_atom(Formula& formula, oracle::Random& random) {
  if (formula.operands.empty()) {
    formula = negated(formula);
  } else {
    negate_some_atom(formula.operands[random.below(formula.operands.size())], random);
  }
}

/// A small change to the addition, as an edit by hand might be. Some are harmless.
Model spoiled_by_hand(Model model, oracle::Random& random) {
  std::vector<Statement>& all = model.statements;
  const std::size_t first = model.addition_from.value_or(0);
  const std::size_t line = first + random.below(all.size() - first);
  const int change = random.between(0, 4);
  if (change == 0) {
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(line));
  } else if (change == 1 && line + 1 < all.size()) {
    std::swap(all[line].weight, all[line + 1].weight);
  } else if (change == 2) {
    const Formula ill = atom_formula("Ill", {{"x", "person"}});
    const Formula often =
        quantified(Formula::Kind::at_least, ill.arguments[0], ill, 1 + random.below(3));
    all.push_back(
        {.weight = Expression{.number = 1},
         .formula = random.percent(50) ? often : conjunction_of({all[line].formula, often})});
  } else if (change == 3 && first > 0) {
    all.erase(all.begin());
    model.addition_from = first - 1;
  } else {
    negate_some_atom(all[line].formula, random);
  }
  return model;
}

/// Returns the report, after holding it against grounding.
nlohmann::json checked_on_ground(const oracle::Net& net, const std::string& text) {
  CAPTURE(text);
  const support::Result result = support::run_on("check", text, {"--json"});
  CAPTURE(result.out);
  REQUIRE_MESSAGE(result.status != 2, result.err);
  nlohmann::json report = result.json();
  const CompiledModel model(net, read_model({.name = "compiled", .text = text}));
  using Sizes = std::pair<std::size_t, std::size_t>;
  for (const Sizes& sizes : std::vector<Sizes>{{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {1, 3}}) {
    CAPTURE(fmt::format("{} persons, {} venues", sizes.first, sizes.second));
    const Faults faults = model.at(sizes.first, sizes.second).value_or(Faults());
    CHECK(!(faults.side_effect && report["verdict"] == "dependent"));
    CHECK(!(faults.mismatch && report["matches_spec"] == "yes"));
  }
  const auto faults_in = [&](const nlohmann::json& witness) {
    const nlohmann::json& sizes = witness["sizes"];
    return model.at(sizes.value("person", std::size_t{1}), sizes.value("venue", std::size_t{1}))
        .value_or(Faults{.side_effect = true, .mismatch = true});
  };
  if (report["verdict"] == "not-dependent") {
    CHECK(faults_in(report["counterexample"]).side_effect);
  }
  if (report["matches_spec"] == "no") {
    const Faults faults = faults_in(report["mismatch"]);
    CHECK((faults.mismatch || faults.gap));
  }
  return report;
}

/// The report on the compiled model after an edit. Nothing if `compile` is undecided.
std::optional<nlohmann::json> compiled_and_spoiled(std::uint64_t seed) {
  const oracle::Net net = oracle::random_net(seed);
  const std::string specification = text_of(net);
  CAPTURE(seed);
  CAPTURE(specification);
  const support::Result compiled = support::run_on("compile", specification, {"--at-most", "2"});
  if (compiled.status != 0) {
    CHECK_MESSAGE(compiled.status == 3, compiled.err);
    return std::nullopt;
  }
  const nlohmann::json sound = checked_on_ground(net, compiled.out);
  CHECK(sound["verdict"] == "dependent");
  CHECK(sound["matches_spec"] == "yes");
  oracle::Random random(seed);
  const Model model = read_model({.name = "compiled", .text = compiled.out});
  return checked_on_ground(net, to_string(spoiled_by_hand(model, random)));
}

}  // namespace

TEST_CASE("random specifications, compiled and then spoiled, agree with grounding on both claims") {
  const std::uint64_t count = std::max<std::uint64_t>(model_count() / 4, 12);
  std::uint64_t undecided = 0;
  int side_effects = 0;
  int mismatches = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + count; ++seed) {
    const std::optional<nlohmann::json> report = compiled_and_spoiled(seed);
    if (!report) {
      ++undecided;
      continue;
    }
    side_effects += report->at("verdict") == "not-dependent" ? 1 : 0;
    mismatches += report->at("matches_spec") == "no" ? 1 : 0;
  }
  MESSAGE(fmt::format("{} of {} specifications were compiled", count - undecided, count));
  CHECK(undecided <= count / 100);
  CHECK(side_effects > 0);
  CHECK(mismatches > 0);
}

TEST_CASE("a budget may run out while a term of the total weight is set up") {
  const std::optional<nlohmann::json> report = compiled_and_spoiled(201);
  CHECK(report.value_or(nlohmann::json::object()).value("verdict", "") == "not-dependent");
}

}  // namespace aggcheck::properties
