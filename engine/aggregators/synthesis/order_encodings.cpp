#include "engine/aggregators/synthesis/order_encodings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/aggregators/classification/classification.hpp"
#include "engine/aggregators/classification/recipe.hpp"
#include "engine/aggregators/synthesis/instances.hpp"
#include "engine/aggregators/synthesis/order_builder.hpp"
#include "engine/aggregators/synthesis/rows.hpp"
#include "engine/algebra/notation.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

/// Where the child has one probability.
struct Chance {
  Real probability;
  std::vector<Conjuncts> conditions;
  std::vector<std::string> places;
};

/// What a hidden coin can show, and the child's probability after it.
struct Toss {
  Conjuncts condition;
  Real probability;
  std::string place;
};

/// For n0 and for n1, the place whose rank a copy takes for that count.
using Ranks = std::array<std::optional<Argument>, 2>;

AxisNames names_of_counts() {
  return {"", "n0", "n1"};
}

std::string name_of(const Measure& measure) {
  const auto times = [](std::int64_t factor, AxisId axis) {
    return Real(Integer(static_cast<long>(factor))) * Polynomial::variable(axis);
  };
  const auto text = [](const Polynomial& term) { return to_string(term, names_of_counts()); };
  if (measure.is_difference()) {
    return fmt::format("{} - {}", text(times(measure.of_n1, n1_axis)),
                       text(times(-measure.of_n0, n0_axis)));
  }
  const char* count = measure.of_n0 == measure.of_n1 ? "n" : (measure.of_n0 == 1 ? "n0" : "n1");
  return measure.modulus == 0 ? count : fmt::format("{} mod {}", count, measure.modulus);
}

std::string in_words(const Measure& measure, const Stretch& stretch) {
  const std::string name = name_of(measure);
  if (stretch.low == stretch.high) {
    return fmt::format("{} = {}", name, stretch.low);
  }
  if (stretch.high == range_of(measure).high) {
    return fmt::format("{} >= {}", name, stretch.low);
  }
  return stretch.low == range_of(measure).low
             ? fmt::format("{} <= {}", name, stretch.high)
             : fmt::format("{} <= {} <= {}", stretch.low, name, stretch.high);
}

bool needs_own_order(const Mechanism& mechanism, const Site& site) {
  return mechanism.kind == Mechanism::Kind::selector && !Instances(site).fixed_candidates();
}

class RecipeEncoder {
 public:
  explicit RecipeEncoder(const Site& site) : site_(site), builder_(site, encoding_) {}

  Encoding of(const Recipe& recipe) && {
    for (const RecipeCase& own : recipe) {
      const auto tosses = std::visit([&](const auto& law) { return tosses_of(law); }, own.law);
      for (const Toss& toss : tosses) {
        for (const Premise& premise : own.premises) {
          add_chance(premise, toss);
        }
      }
    }
    if (site_.guard && !is_exactly(site_.fallback, 0)) {
      Chance& chance = chance_of(site_.fallback);
      chance.conditions.push_back({builder_.has_members(*site_.guard, 0, 0)});
      chance.places.emplace_back("n = 0");
    }
    define_child();
    return std::move(encoding_);
  }

 private:
  /// The instances in which the parent has the value.
  [[nodiscard]] Formula instances(bool value) const {
    const Formula parent = with_value(site_.parent, value);
    return site_.guard ? conjunction_of({*site_.guard, parent}) : parent;
  }

  [[nodiscard]] Formula all_instances() const {
    return site_.guard.value_or(either_way(site_.parent));
  }

  Conjuncts condition_of(const Measure& measure, const Stretch& stretch) {
    const Stretch range = range_of(measure);
    if (measure.is_difference()) {
      const auto reaches = [&](std::int64_t least) {
        return builder_.outweighs(measure.of_n1, instances(true), -measure.of_n0, instances(false),
                                  -least);
      };
      const Conjuncts low =
          stretch.low == range.low ? Conjuncts() : Conjuncts{reaches(stretch.low)};
      return stretch.high == range.high ? low
                                        : low + Conjuncts{opposite(reaches(stretch.high + 1))};
    }
    Formula set = measure.of_n0 == measure.of_n1 ? all_instances() : instances(measure.of_n1 == 1);
    if (measure.modulus != 0) {
      set = builder_.remainder(set, measure.modulus);
    }
    const auto high = stretch.high == range.high ? std::nullopt : std::optional(stretch.high);
    return {builder_.has_members(set, stretch.low, high)};
  }

  Chance& chance_of(const Real& probability) {
    const auto found = std::ranges::find(chances_, probability, &Chance::probability);
    return found == chances_.end() ? chances_.emplace_back(Chance{probability}) : *found;
  }

  void add_chance(const Premise& premise, const Toss& toss) {
    if (is_exactly(toss.probability, 0)) {
      return;
    }
    Conjuncts condition;
    std::vector<std::string> words;
    if (site_.guard) {
      condition.push_back(builder_.has_members(*site_.guard, 1, std::nullopt));
      words.emplace_back("n >= 1");
    }
    for (const auto& [measure, stretch] : premise) {
      condition = condition + condition_of(measure, stretch);
      words.push_back(in_words(measure, stretch));
    }
    if (!toss.place.empty()) {
      words.push_back(toss.place);
    }
    Chance& chance = chance_of(toss.probability);
    chance.conditions.push_back(condition + toss.condition);
    chance.places.push_back(words.empty() ? "n >= 1"
                                          : fmt::format("{}", fmt::join(words, " and ")));
  }

  /// Not every dialect can weigh a quantified formula, so the condition gets an atom. But each such
  /// atom doubles the ground sums of the gate, where most conditions by themselves are just false.
  Formula add_coin(const Chance& chance, const std::string& where) {
    constexpr std::size_t most_named = 6;
    Conjuncts condition = one_of(chance.conditions);
    std::vector<Statement> statements;
    if (chances_.size() <= most_named) {
      const Formula applies = builder_.declare("Case", {});
      statements.push_back(definition(applies, conjunction_of(condition)));
      condition = {applies};
    }
    Formula coin = builder_.declare("Coin", {});
    statements.push_back(with_factor(chance.probability, condition + Conjuncts{coin}));
    statements.push_back(
        with_factor(Real(1) - chance.probability, condition + Conjuncts{negated(coin)}));
    statements.push_back(
        {.formula = joined(Formula::Kind::implication, coin, conjunction_of(condition))});
    builder_.add(fmt::format("{} has probability {} where {}, and is false elsewhere.",
                             coin.predicate, in_brief(chance.probability), where),
                 std::move(statements));
    return coin;
  }

  /// Each probability has a coin of its own, so the sum is 1 whether or not the proof can see that
  /// the conditions exclude each other.
  void define_child() {
    std::vector<Conjuncts> options;
    std::vector<std::string> places;
    for (const Chance& chance : chances_) {
      const std::string where = fmt::format("{}", fmt::join(chance.places, ", or "));
      if (is_exactly(chance.probability, 1)) {
        options.insert(options.end(), chance.conditions.begin(), chance.conditions.end());
        places.push_back(where);
        continue;
      }
      const Formula coin = add_coin(chance, where);
      options.push_back({coin});
      places.push_back(coin.predicate + " holds");
    }
    const std::string child = to_string(site_.child);
    builder_.add(places.empty()
                     ? child + " never holds."
                     : fmt::format("{} holds exactly where {}.", child, fmt::join(places, ", or ")),
                 {definition(site_.child, conjunction_of(one_of(options)))});
  }

  static std::vector<Toss> tosses_of(const Real& probability) {
    return {{.probability = probability}};
  }

  std::vector<Toss> tosses_of(const Mechanism& mechanism) {
    if (needs_own_order(mechanism, site_)) {
      const Formula first = builder_.first_instance();
      const Formula is_true = there_is(site_.counted, {first, site_.parent});
      return {{{is_true}, mechanism.chances[1], "the first instance is true"},
              {{negated(is_true)}, mechanism.chances[0], "the first instance is false"}};
    }
    Site inner = site_;
    inner.child = builder_.declare("Draw", {});
    inner.fallback = Real();
    inner.hidden_name = [this](std::size_t index, const std::string& purpose) {
      return builder_.name_for(purpose, index);
    };
    Encoding part = encode(mechanism, inner);
    std::ranges::move(part.hidden, std::back_inserter(encoding_.hidden));
    std::ranges::move(part.passages, std::back_inserter(encoding_.passages));
    return {{{inner.child}, Real(1), inner.child.predicate + " holds"}};
  }

  // There is a copy of the coin for all values that the counts could have. The copies see only the
  // order, so their sum is the same for all parents, and the one for the true counts is read.
  std::vector<Toss> tosses_of(const Logistic& logistic) {
    if (places_.empty()) {
      builder_.add_order();
      places_ = {builder_.variable("s", site_.counted.domain),
                 builder_.variable("r", site_.counted.domain)};
    }
    const Polynomial& log_odds = logistic.log_odds;
    // Without a guard, n0 is what n1 leaves of the population.
    const std::array ranked{site_.guard && log_odds.mentions(n0_axis),
                            !site_.guard || log_odds.mentions(n1_axis)};
    std::vector<Ranks> families(1);
    for (std::size_t count = 0; count < ranked.size(); ++count) {
      for (Ranks ranks : ranked[count] ? families : std::vector<Ranks>()) {
        ranks[count] = places_[count];
        families.push_back(std::move(ranks));
      }
    }
    std::vector<Conjuncts> options;
    for (const Ranks& ranks : families) {
      Conjuncts option{add_copies(log_odds, ranks, ranked)};
      for (std::size_t count = 0; count < ranked.size(); ++count) {
        const Formula set = instances(count == 1);
        if (const std::optional<Argument>& place = ranks[count]) {
          option = {there_is(*place, option + builder_.has_rank_of(set, *place).operands)};
        } else if (ranked[count]) {
          option.push_back(builder_.has_members(set, 0, 0));
        }
      }
      options.push_back(std::move(option));
    }
    const std::string words =
        fmt::format("the copy for the true counts holds, which has probability sigmoid({})",
                    to_string(log_odds, names_of_counts()));
    if (logistic.if_true == Real(1) && logistic.if_false == Real()) {
      return {{one_of(options), Real(1), words}};
    }
    const Formula draw = builder_.declare("Draw", {});
    builder_.add(fmt::format("{} says that {}.", draw.predicate, words),
                 {definition(draw, conjunction_of(one_of(options)))});
    return {{{draw}, logistic.if_true, draw.predicate + " holds"},
            {{negated(draw)}, logistic.if_false, draw.predicate + " fails"}};
  }

  /// A formula that holds of as many individuals as the copy takes the count for, unless that is 0.
  std::optional<Formula> counted_by(const Ranks& ranks, std::size_t count, const Argument& member) {
    if (const std::optional<Argument>& place = ranks[count]) {
      return negated(builder_.before(*place, member));
    }
    if (site_.guard || count == 1) {
      return std::nullopt;
    }
    return ranks[1] ? builder_.before(*ranks[1], member) : negated(builder_.before(member, member));
  }

  /// The formula with a grounding for each unit of the monomial, unless that is zero.
  std::optional<Formula> term_of(const Formula& copy, const Ranks& ranks, const Powers& powers) {
    Conjuncts formula{copy};
    for (const auto& [axis, exponent] : powers) {
      for (std::uint32_t factor = 0; factor < exponent; ++factor) {
        if (members_.size() < formula.size()) {
          members_.push_back(builder_.variable("y", site_.counted.domain));
        }
        const auto test = counted_by(ranks, axis == n1_axis ? 1 : 0, members_[formula.size() - 1]);
        if (!test) {
          return std::nullopt;
        }
        formula.push_back(*test);
      }
    }
    return conjunction_of(std::move(formula));
  }

  Formula add_copies(const Polynomial& log_odds, const Ranks& ranks, std::array<bool, 2> ranked) {
    std::vector<Argument> places;
    std::vector<std::string> meanings;
    for (std::size_t count = 0; count < ranks.size(); ++count) {
      if (const std::optional<Argument>& place = ranks[count]) {
        places.push_back(*place);
        meanings.push_back(fmt::format("n{} is the rank of {} in the order", count, place->name));
      } else if (ranked[count]) {
        meanings.push_back(fmt::format("n{} = 0", count));
      }
    }
    Formula copy = builder_.declare(places.empty() ? "CopyAtZero" : "Copy", places);
    std::vector<Statement> statements;
    for (const auto& [powers, coefficient] : log_odds.terms()) {
      if (std::optional<Formula> formula = term_of(copy, ranks, powers)) {
        statements.push_back(
            {.weight = to_expression(coefficient), .formula = std::move(*formula)});
      }
    }
    std::string comment =
        fmt::format("{} has the log-odds for the case that {}{}.", to_string(copy),
                    fmt::join(meanings, " and "), statements.empty() ? ", which are 0" : "");
    builder_.add(std::move(comment), std::move(statements));
    return copy;
  }

  const Site& site_;
  Encoding encoding_;
  OrderBuilder builder_;
  std::vector<Chance> chances_;
  /// The variables for the ranks of n0 and n1, and those that count.
  std::vector<Argument> places_;
  std::vector<Argument> members_;
};

}  // namespace

std::optional<Encoding> encode_with_order(const Tree& aggregator, const Site& site,
                                          Budget& budget) {
  const auto may_pick_nobody = [&](const RecipeCase& own) {
    const auto* mechanism = std::get_if<Mechanism>(&own.law);
    return mechanism != nullptr && needs_own_order(*mechanism, site) &&
           mechanism->weights[0] != Real();
  };
  const std::optional<Recipe> recipe =
      site.also_counted.empty() ? find_recipe(aggregator, budget) : std::nullopt;
  if (!recipe || std::ranges::any_of(*recipe, may_pick_nobody)) {
    return std::nullopt;
  }
  return RecipeEncoder(site).of(*recipe);
}

}  // namespace aggcheck::aggregators
