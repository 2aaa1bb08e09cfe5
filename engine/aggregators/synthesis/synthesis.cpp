#include "engine/aggregators/synthesis/synthesis.hpp"

#include <fmt/format.h>

#include "engine/aggregators/classification/spread.hpp"
#include "engine/aggregators/classification/trees.hpp"
#include "engine/aggregators/synthesis/instances.hpp"
#include "engine/aggregators/synthesis/order_builder.hpp"
#include "engine/aggregators/synthesis/order_encodings.hpp"
#include "engine/aggregators/synthesis/size_encodings.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

Design tabulated(Design result, const Tree& aggregator, const Site& site, const Real& tolerance,
                 Budget& budget) {
  const Classification& found = result.classification;
  Table table{.by_size = found.saturation.least == 0U};
  if (tolerance == Real()) {
    table.d = found.exactness.log_odds;
  }
  std::vector<Tree> formulas;
  if (table.d) {
    formulas = {sigmoid_of_size(*table.d), sigmoid_of_size(Real(-1) * *table.d)};
  }
  const Cell within{Interval(), table.by_size ? Interval{0, 0} : Interval()};
  std::optional<std::vector<Tile>> tiles = tile(aggregator, formulas, tolerance, within, budget);
  if (!tiles) {
    result.reason = "no table of cells could be proved to match the aggregator";
    return result;
  }
  table.tiles = std::move(*tiles);
  result.found = Answer::yes;
  result.encoding = encode(table, site);
  result.tolerance = tolerance;
  result.table = std::move(table);
  return result;
}

/// Few instances have few splits, so any aggregator is a table of them.
Table up_to(std::uint64_t most, const Tree& aggregator, Budget& budget) {
  constexpr std::uint64_t most_instances = 80;
  if (most > most_instances) {
    throw BudgetExceeded("encoding-size",
                         fmt::format("the encoding would need a table of all counts for up to {} "
                                     "instances, and the limit is {}",
                                     most, most_instances));
  }
  Table table;
  for (std::uint64_t n0 = 0; n0 <= most; ++n0) {
    for (std::uint64_t n1 = n0 == 0 ? 1 : 0; n0 + n1 <= most; ++n1) {
      const std::optional<Real> value = value_at(aggregator, {n0, n1}, budget);
      if (!value) {
        throw BudgetExceeded("zero test", "the aggregator's value could not be settled at " +
                                              describe(Counts{n0, n1}));
      }
      Tile* last = table.tiles.empty() ? nullptr : &table.tiles.back();
      if (last != nullptr && last->cell[0].low == n0 && last->probability == *value) {
        last->cell[1].high = n1;
      } else {
        table.tiles.push_back(
            {.cell = {Interval{n0, n0}, Interval{n1, n1}}, .probability = *value});
      }
    }
  }
  return table;
}

/// The encodings that rest on a bound for the number of instances.
Design within_bound(Design result, const Tree& aggregator, const Site& site, std::uint64_t most,
                    Budget& budget) {
  const std::optional<Mechanism>& mechanism = result.classification.mechanism;
  const bool picks_one =
      mechanism && mechanism->kind == Mechanism::Kind::selector && mechanism->weights[0] == Real();
  result.found = Answer::yes;
  result.bounded = !picks_one;
  result.encoding =
      picks_one ? encode(*mechanism, site, most) : encode(up_to(most, aggregator, budget), site);
  return result;
}

/// A divergence that rules epsilon out. The first one found need not be the widest.
std::optional<Divergence> beyond_epsilon(const Tree& aggregator, const Real& epsilon,
                                         Budget& budget) {
  const Pieces pieces = pieces_of(aggregator, domain_of(aggregator), budget);
  return convergence(aggregator, pieces, budget, epsilon).divergence;
}

/// Whether it is proved that weights that depend on the size give no encoding either, and why.
std::pair<Answer, std::string> refusal_with_sizes(const Tree& aggregator,
                                                  const Classification& found, const Wishes& wishes,
                                                  Budget& budget) {
  const auto& [level, reason] = found.with_size_weights;
  if (level == Level::exact) {
    return {Answer::undecided,
            "it is saturated, but aggcheck could not write its weights: they must be one formula "
            "in the size of a whole population, from some size on"};
  }
  if (!wishes.epsilon) {
    return {level == Level::unknown ? Answer::undecided : Answer::no, reason};
  }
  if (const std::optional<std::string> wide = spread_beyond(aggregator, *wishes.epsilon, budget)) {
    return {Answer::no, *wide};
  }
  return {Answer::undecided, reason + "; no encoding was found that meets epsilon"};
}

// Two theorems say "no", and both are about encodings without hidden predicates. None is exact if
// the criterion of exactness.hpp fails. None is within epsilon if two sequences that end in one
// cell of every encoding have limits more than twice epsilon apart.
Design refused(Design result, const Tree& aggregator, const Wishes& wishes, Budget& budget) {
  const Classification& found = result.classification;
  const Level level = found.with_quantifiers.level;
  result.found = level == Level::unknown ? Answer::undecided : Answer::no;
  result.reason = found.with_quantifiers.reason;
  if (level == Level::no && wishes.epsilon) {
    const std::optional<Divergence> wide = beyond_epsilon(aggregator, *wishes.epsilon, budget);
    result.found = wide ? Answer::no : Answer::undecided;
    result.reason = wide ? describe(*wide) : result.reason + "; whether one meets epsilon is open";
  }
  if (wishes.allow_size_weights) {
    std::tie(result.found, result.reason) = refusal_with_sizes(aggregator, found, wishes, budget);
  } else if (found.saturation.saturated == Answer::yes && level != Level::exact) {
    result.options.emplace_back(
        "--allow-size-weights allows weights that depend on the size, with which it is exact");
  }
  if (wishes.allow_hidden) {
    result.found = Answer::undecided;
    result.reason = fmt::format(
        "aggcheck knows no construction with hidden {}, and no proof that none exists. "
        "Without them: {}",
        wishes.allow_order ? "predicates or orders" : "unary predicates", result.reason);
  }
  if (found.convergence.converges == Answer::yes) {
    result.options.emplace_back("--epsilon E gives an encoding with an error of at most E");
  }
  if (found.mechanism && !wishes.allow_hidden) {
    result.options.emplace_back("--allow-hidden gives an exact encoding with hidden predicates");
  }
  return result;
}

}  // namespace

Design design(const Tree& aggregator, const Site& site, const Wishes& wishes, Budget& budget) {
  Design result;
  result.classification = classify(aggregator, budget);
  const Classification& found = result.classification;
  // Sigmoids and selectors leave a factor that depends on n, and under a guard on the parents.
  const Instances instances(site);
  if (found.with_quantifiers.level == Level::exact &&
      (!found.exactness.log_odds || instances.has_fixed_number())) {
    return tabulated(std::move(result), aggregator, site, 0, budget);
  }
  if (wishes.allow_size_weights && found.saturation.least) {
    if (auto sized = encode_with_size_weights(aggregator, *found.saturation.least, site, budget)) {
      result.found = Answer::yes;
      result.encoding = std::move(*sized);
      return result;
    }
  }
  if (wishes.allow_hidden && found.mechanism &&
      (found.mechanism->kind == Mechanism::Kind::causes || instances.fixed_candidates())) {
    result.found = Answer::yes;
    result.encoding = encode(*found.mechanism, site);
    return result;
  }
  if (const std::optional<std::uint64_t> most = site.bound()) {
    return within_bound(std::move(result), aggregator, site, *most, budget);
  }
  if (std::optional<Encoding> ordered =
          wishes.allow_order ? encode_with_order(aggregator, site, budget) : std::nullopt) {
    result.found = Answer::yes;
    result.encoding = std::move(*ordered);
    return result;
  }
  if (wishes.epsilon && found.convergence.converges == Answer::yes) {
    return tabulated(std::move(result), aggregator, site, *wishes.epsilon, budget);
  }
  result = refused(std::move(result), aggregator, wishes, budget);
  if (!instances.has_fixed_number() && result.classification.with_hidden.level == Level::exact) {
    result.reason = unbounded_guard;
  }
  const bool unary_would_do = !wishes.allow_hidden && result.classification.mechanism;
  if (!wishes.allow_order && !unary_would_do && encode_with_order(aggregator, site, budget)) {
    result.options.emplace_back(order_option);
  }
  return result;
}

Passage heading(const std::string& title, const Site& site, const Encoding& encoding,
                const Real& tolerance) {
  const std::string child = to_string(site.child);
  const std::string& parent = site.parent.predicate;
  const std::string accuracy = tolerance == Real() ? "exactly" : "within " + to_string(tolerance);
  const std::string match =
      encoding.by_construction ? "" : fmt::format("this holds {}, and ", accuracy);
  return {.comments = {fmt::format("P({}) is {}", child, title),
                       fmt::format("Proved for all sizes: {}adding {} has no side effect on {}.",
                                   match, child, parent),
                       fmt::format("Of the n individuals, n1 have {} and n0 do not.", parent)}};
}

std::string text_with(Model model, const Encoding& encoding) {
  for (const Predicate& predicate : encoding.hidden) {
    model.hidden.push_back(predicate.name);
    model.predicates.push_back(predicate);
  }
  return fmt::format("{}\n{}", to_string(model), text_of(encoding.passages));
}

}  // namespace aggcheck::aggregators
