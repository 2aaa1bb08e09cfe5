#include "engine/aggregators/synthesis/encoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/aggregators/classification/classification.hpp"
#include "engine/algebra/notation.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/syntax/input_limits.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t most_sizes = 1000;

/// Where the child has one probability.
struct Row {
  Conjuncts condition;
  Real probability;
  std::string place;
};

bool equals(const Real& number, int other) {
  return is_zero(number - other) == Answer::yes;
}

Statement hard(Formula formula) {
  return {.formula = std::move(formula)};
}

/// Each true grounding multiplies a world's weight by the factor.
Statement with_factor(const Real& factor, Conjuncts formula) {
  const Expression weight{.kind = Expression::Kind::log,
                          .operands = {to_expression(simplify(factor))}};
  return {.weight = weight, .formula = conjunction_of(std::move(formula))};
}

std::vector<Tile> following(std::vector<Tile> tiles, std::size_t formula) {
  std::erase_if(tiles, [&](const Tile& tile) { return tile.formula != formula; });
  return tiles;
}

class Encoder {
 public:
  Encoder(const Site& site, bool by_size) : site_(site), by_size_(by_size) {}

  Encoding of(const Table& table) && {
    if (table.d) {
      add_sigmoids(table);
    }
    add_rows(constant_rows(table.tiles), !table.d);
    if (table.d) {
      add_balance(table);
    }
    return std::move(encoding_);
  }

  Encoding of(const Mechanism& mechanism) && {
    const bool has_causes = mechanism.kind == Mechanism::Kind::causes;
    std::vector<Row> rows = has_causes ? add_causes(mechanism) : add_selector(mechanism);
    rows.resize(mechanism.chances.size());
    const std::vector<Tile> tiles = following(mechanism.tiles, 0);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index].probability = mechanism.chances[index];
      rows[index].condition = rows[index].condition + condition(tiles);
      rows[index].place += place(tiles).empty() ? "" : " and " + place(tiles);
    }
    std::ranges::move(constant_rows(mechanism.tiles), std::back_inserter(rows));
    add_rows(rows, true);
    return std::move(encoding_);
  }

 private:
  void add(std::string comment, std::vector<Statement> statements) {
    encoding_.passages.push_back({{std::move(comment)}, std::move(statements)});
  }

  /// Declares a hidden predicate, and returns its atom for the counted variable.
  Formula add_hidden(const std::string& purpose) {
    Formula atom =
        atom_formula(site_.hidden_name(encoding_.hidden.size(), purpose), site_.child.arguments);
    atom.arguments.push_back(site_.counted);
    Predicate& declared = encoding_.hidden.emplace_back(Predicate{.name = atom.predicate});
    for (const Argument& argument : atom.arguments) {
      declared.slots.push_back({.domain = argument.domain});
    }
    return atom;
  }

  /// The rows must cover all worlds, each once, unless some are left to other formulas.
  void add_rows(const std::vector<Row>& rows, bool complete) {
    const auto has = [&](std::size_t row, int value) {
      return equals(rows[row].probability, value);
    };
    if (complete && rows.size() == 2 && ((has(0, 0) && has(1, 1)) || (has(0, 1) && has(1, 0)))) {
      const Row& row = rows[has(0, 1) ? 0 : 1];
      add(fmt::format("{} holds exactly where {}.", to_string(site_.child), row.place),
          {hard(joined(Formula::Kind::equivalence, site_.child, conjunction_of(row.condition)))});
      return;
    }
    for (const Row& row : rows) {
      add(comment_on(in_brief(row.probability), row.place), statements_for(row));
    }
  }

  void add_sigmoids(const Table& table) {
    Passage passage{.comments = {fmt::format("Let d = {}.", to_string(*table.d, {"", "n"}))}};
    std::vector<Conjuncts> favoured;
    for (std::size_t formula = 0; formula < 2; ++formula) {
      const std::vector<Tile> tiles = following(table.tiles, formula);
      if (!tiles.empty()) {
        favoured.push_back(Conjuncts{child(formula == 0)} + condition(tiles));
        passage.comments.push_back(
            comment_on(formula == 0 ? "sigmoid(d)" : "sigmoid(-d)", place(tiles)));
      }
    }
    passage.comments.emplace_back(
        "A formula with k variables that it does not test has n^k groundings.");
    for (const auto& [powers, coefficient] : table.d->terms()) {
      Conjuncts formula = one_of(favoured);
      for (std::uint32_t count = 1; !powers.empty() && count <= powers[0].second; ++count) {
        const Argument variable{.name = fmt::format("y{}", count), .domain = site_.counted.domain};
        formula.push_back(with_argument(anyone(), site_.counted, variable));
      }
      passage.statements.push_back(
          {.weight = to_expression(coefficient), .formula = conjunction_of(std::move(formula))});
    }
    encoding_.passages.push_back(std::move(passage));
  }

  /// The factor G(n) that the sigmoids leave, on the finitely many other points.
  void add_balance(const Table& table) {
    std::vector<Statement> statements;
    for (const Tile& tile : table.tiles) {
      if (tile.formula) {
        continue;
      }
      const Interval sizes = tile.cell[0] + tile.cell[1];
      if (sizes.high - sizes.low > most_sizes) {
        throw BudgetExceeded("encoding-size", "the encoding has exceptions at too many sizes");
      }
      for (std::uint64_t n = std::max<std::uint64_t>(sizes.low, 1); n <= sizes.high; ++n) {
        const Conjuncts size = sizes.single() ? Conjuncts() : count_in({n, n}, anyone());
        statements.push_back(
            with_factor(exp(evaluate(*table.d, {0, n, 0})) + 1,
                        by_size_ && !size.empty() ? size : condition({tile}) + size));
      }
    }
    if (!statements.empty()) {
      add("There too, the two weights must add up to 1 + exp(d).", std::move(statements));
    }
  }

  void add_cause(const Formula& fires, bool value, const Real& silent) {
    const std::string subject = fmt::format("A {} parent", value ? "true" : "false");
    if (equals(silent, 1)) {
      add(fmt::format("{} never fires {}.", subject, fires.predicate),
          {hard(joined(Formula::Kind::implication, fires, parent(!value)))});
      return;
    }
    add(fmt::format("{} fires {} with probability {}.", subject, fires.predicate,
                    in_brief(Real(1) - silent)),
        {with_factor(Real(1) - silent, {parent(value), fires}),
         with_factor(silent, {parent(value), negated(fires)})});
  }

  /// Returns the outcomes, in the order of Mechanism::chances.
  std::vector<Row> add_causes(const Mechanism& mechanism) {
    std::vector<Row> outcomes(1);
    for (std::size_t first = 0; first < mechanism.weights.size(); first += 2) {
      const Formula fires = add_hidden("Cause");
      add_cause(fires, false, mechanism.weights[first]);
      add_cause(fires, true, mechanism.weights[first + 1]);
      std::vector<Row> longer;
      for (const bool silent : {false, true}) {
        for (Row row : outcomes) {
          row.condition = row.condition + count_in(silent ? Interval{0, 0} : Interval{1}, fires);
          row.place += fmt::format("{}{} parent fires {}", first == 0 ? "" : " and ",
                                   silent ? "no" : "some", fires.predicate);
          longer.push_back(std::move(row));
        }
      }
      outcomes = std::move(longer);
    }
    return outcomes;
  }

  /// Likewise.
  std::vector<Row> add_selector(const Mechanism& mechanism) {
    const Formula picks = add_hidden("Pick");
    const Real& nobody = mechanism.weights[0];
    if (nobody == Real()) {
      add(picks.predicate + " picks one individual.",
          {hard(conjunction_of(count_in({1, 1}, picks)))});
    } else {
      std::vector<Statement> statements{hard(conjunction_of(count_in({0, 1}, picks)))};
      if (!equals(nobody, 1)) {
        statements.push_back(with_factor(nobody, count_in({0, 0}, picks)));
      }
      add(fmt::format("{} picks one individual, or with weight {} nobody.", picks.predicate,
                      in_brief(nobody)),
          std::move(statements));
    }
    const auto picked = [&](bool value) {
      return count_in({.low = 1}, conjunction_of({picks, parent(value)}));
    };
    return {{.condition = picked(false), .place = "a false parent is picked"},
            {.condition = picked(true), .place = "a true parent is picked"},
            {.condition = count_in({0, 0}, picks), .place = "nobody is picked"}};
  }

  /// One row for each probability among the tiles without a formula, from the small counts up.
  [[nodiscard]] std::vector<Row> constant_rows(const std::vector<Tile>& tiles) const {
    std::vector<Tile> constants = tiles;
    std::erase_if(constants, [](const Tile& tile) { return tile.formula.has_value(); });
    std::ranges::sort(constants, {}, &Tile::cell);
    std::vector<Row> rows;
    for (auto first = constants.begin(); first != constants.end();) {
      const Real probability = first->probability;
      const auto last = std::stable_partition(first, constants.end(), [&](const Tile& tile) {
        return tile.probability == probability;
      });
      rows.push_back({condition({first, last}), probability, place({first, last})});
      first = last;
    }
    return rows;
  }

  [[nodiscard]] std::vector<Statement> statements_for(const Row& row) const {
    if (!equals(row.probability, 0) && !equals(row.probability, 1)) {
      return {with_factor(row.probability, Conjuncts{child(true)} + row.condition),
              with_factor(Real(1) - row.probability, Conjuncts{child(false)} + row.condition)};
    }
    const Formula certain = child(equals(row.probability, 1));
    if (row.condition.empty()) {
      return {hard(certain)};
    }
    return {hard(joined(Formula::Kind::implication, conjunction_of(row.condition), certain))};
  }

  [[nodiscard]] Formula child(bool value) const { return with_value(site_.child, value); }
  [[nodiscard]] Formula parent(bool value) const { return with_value(site_.parent, value); }
  [[nodiscard]] Formula anyone() const { return either_way(site_.parent); }

  /// The number of individuals that satisfy `body` lies in the interval.
  [[nodiscard]] Conjuncts count_in(const Interval& count, const Formula& body) const {
    const auto high = count.bounded() ? std::optional(count.high) : std::nullopt;
    if (high.value_or(count.low) > max_counting_bound) {
      throw BudgetExceeded("encoding-size", "the encoding would have to count beyond 10^9");
    }
    return count_between(count.low, high, site_.counted, body);
  }

  [[nodiscard]] Conjuncts condition(const std::vector<Tile>& tiles) const {
    std::vector<Conjuncts> options;
    options.reserve(tiles.size());
    for (const Tile& tile : tiles) {
      options.push_back(by_size_ ? count_in(tile.cell[0], anyone())
                                 : count_in(tile.cell[0], parent(false)) +
                                       count_in(tile.cell[1], parent(true)));
    }
    return one_of(options);
  }

  [[nodiscard]] std::string place(const std::vector<Tile>& tiles) const {
    const AxisNames counts = by_size_ ? AxisNames{"n", ""} : AxisNames{"n0", "n1"};
    std::vector<std::string> places;
    places.reserve(tiles.size());
    for (const Tile& tile : tiles) {
      places.push_back(to_string(Box{tile.cell[0], tile.cell[1]}, counts));
    }
    return fmt::format("{}", fmt::join(places, " or "));
  }

  [[nodiscard]] std::string comment_on(const std::string& value, const std::string& where) const {
    return fmt::format("P({}) = {}{}{}.", to_string(site_.child), value,
                       where.empty() ? "" : " where ", where);
  }

  const Site& site_;
  bool by_size_;
  Encoding encoding_;
};

}  // namespace

Site site_of(const std::string& child, const Predicate& parent, const std::vector<Model>& models) {
  std::set<std::string> taken;
  for (const Model& model : models) {
    taken.merge(predicate_names(model));
  }
  const auto hidden_name = [taken](std::size_t index, const std::string& /*purpose*/) {
    std::string name = index == 0 ? "N" : fmt::format("N{}", index + 1);
    while (taken.contains(name)) {
      name += 'N';
    }
    return name;
  };
  const Argument counted{.name = "x", .domain = parent.slots.at(0).domain};
  return {.child = atom_formula(child),
          .counted = counted,
          .parent = atom_formula(parent.name, {counted}),
          .hidden_name = hidden_name};
}

Encoding encode(const Table& table, const Site& site) {
  return Encoder(site, table.by_size).of(table);
}

Encoding encode(const Mechanism& mechanism, const Site& site) {
  return Encoder(site, false).of(mechanism);
}

}  // namespace aggcheck::aggregators
