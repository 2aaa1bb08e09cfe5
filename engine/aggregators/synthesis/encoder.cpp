#include "engine/aggregators/synthesis/encoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/aggregators/classification/classification.hpp"
#include "engine/aggregators/synthesis/rows.hpp"
#include "engine/aggregators/synthesis/selector.hpp"
#include "engine/algebra/notation.hpp"
#include "formulas/questions/roles.hpp"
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

Statement hard(Formula formula) {
  return {.formula = std::move(formula)};
}

std::vector<Tile> following(std::vector<Tile> tiles, std::size_t formula) {
  std::erase_if(tiles, [&](const Tile& tile) { return tile.formula != formula; });
  return tiles;
}

bool holds_origin(const Tile& tile) {
  return tile.cell[0].low == 0 && tile.cell[1].low == 0;
}

class Encoder {
 public:
  Encoder(const Site& site, bool by_size) : site_(site), instances_(site), by_size_(by_size) {}

  Encoding of(const Table& table) && {
    place_origin(table.tiles, std::nullopt);
    if (table.d) {
      add_sigmoids(table);
    }
    add_rows(constant_rows(table.tiles), table.tiles, !table.d);
    if (table.d) {
      add_balance(table);
    }
    return std::move(encoding_);
  }

  Encoding of(const Mechanism& mechanism, std::optional<std::uint64_t> most) && {
    const bool has_causes = mechanism.kind == Mechanism::Kind::causes;
    std::vector<Row> rows = has_causes ? add_causes(mechanism) : add_picks(mechanism, most);
    // Without an instance, no cause fires and no true parent is picked.
    std::optional<Real> at_origin;
    if (has_causes || mechanism.weights[0] == Real()) {
      at_origin = has_causes ? mechanism.chances.back() : mechanism.chances.front();
    }
    place_origin(mechanism.tiles, at_origin);
    const std::vector<Tile> tiles = following(mechanism.tiles, 0);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index].probability = mechanism.chances[index];
      rows[index].condition = rows[index].condition + condition(tiles);
      rows[index].place += place(tiles).empty() ? "" : " and " + place(tiles);
    }
    std::ranges::move(constant_rows(mechanism.tiles), std::back_inserter(rows));
    add_rows(std::move(rows), mechanism.tiles, true);
    return std::move(encoding_);
  }

 private:
  void add(std::string comment, std::vector<Statement> statements) {
    encoding_.passages.push_back({{std::move(comment)}, std::move(statements)});
  }

  /// Under a guard n may be zero. That takes a row of its own, unless a tile has the default there.
  void place_origin(const std::vector<Tile>& tiles, const std::optional<Real>& of_formula) {
    const auto tile = std::ranges::find_if(tiles, holds_origin);
    std::optional<Real> value;
    if (tile != tiles.end()) {
      value = tile->formula ? of_formula : tile->probability;
    }
    origin_apart_ = site_.guard && !(value && is_exactly(*value, site_.fallback));
  }

  /// The rows must cover all worlds, each once, unless some are left to other formulas.
  void add_rows(std::vector<Row> rows, const std::vector<Tile>& tiles, bool complete) {
    if (origin_apart_) {
      rows.push_back({{opposite(instances_.some())}, site_.fallback, "n = 0"});
    }
    const auto has = [&](std::size_t row, int value) {
      return is_exactly(rows[row].probability, value);
    };
    if (complete && rows.size() == 2 && ((has(0, 0) && has(1, 1)) || (has(0, 1) && has(1, 0)))) {
      const Row& row = rows[has(0, 1) ? 0 : 1];
      add(fmt::format("{} holds exactly where {}.", to_string(site_.child), row.place),
          {hard(joined(Formula::Kind::equivalence, site_.child, conjunction_of(row.condition)))});
      return;
    }
    if (complete && tiles.size() > 1 && !instances_.are_plain()) {
      rows = as_decision_list(std::move(rows));
    }
    for (const Row& row : rows) {
      add(comment_on(in_brief(row.probability), row.place),
          row_statements({child(true), child(false)}, {row.probability, Real(1) - row.probability},
                         row.condition));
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
        formula.push_back(instances_.about_others(instances_.any(), count));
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
        const Conjuncts size = sizes.single() ? Conjuncts() : size_in({n, n});
        statements.push_back(
            with_factor(exp(evaluate(*table.d, {0, n, 0})) + 1,
                        by_size_ && !size.empty() ? size : condition(tile) + size));
      }
    }
    if (!statements.empty()) {
      add("There too, the two weights must add up to 1 + exp(d).", std::move(statements));
    }
  }

  void add_cause(const Formula& fires, bool value, const Real& silent) {
    const std::string subject = fmt::format("A {} parent", value ? "true" : "false");
    if (is_exactly(silent, 1)) {
      add(fmt::format("{} never fires {}.", subject, fires.predicate),
          {hard(
              joined(Formula::Kind::implication, fires, conjunction_of(instances_.with(!value))))});
      return;
    }
    add(fmt::format("{} fires {} with probability {}.", subject, fires.predicate,
                    in_brief(Real(1) - silent)),
        {with_factor(Real(1) - silent, instances_.with(value) + Conjuncts{fires}),
         with_factor(silent, instances_.with(value) + Conjuncts{negated(fires)})});
  }

  /// Returns the outcomes, in the order of Mechanism::chances.
  std::vector<Row> add_causes(const Mechanism& mechanism) {
    std::vector<Row> outcomes(1);
    for (std::size_t first = 0; first < mechanism.weights.size(); first += 2) {
      const Formula fires = declare_hidden(encoding_, site_, "Cause", instances_.variables());
      if (site_.guard && !is_exactly(mechanism.weights[first], 1) &&
          !is_exactly(mechanism.weights[first + 1], 1)) {
        add(fmt::format("Only an instance fires {}.", fires.predicate),
            {hard(joined(Formula::Kind::implication, fires, *site_.guard))});
      }
      add_cause(fires, false, mechanism.weights[first]);
      add_cause(fires, true, mechanism.weights[first + 1]);
      std::vector<Row> longer;
      for (const bool silent : {false, true}) {
        for (Row row : outcomes) {
          row.condition =
              row.condition + instances_.count_in(silent ? Interval{0, 0} : Interval{1}, fires);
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
  std::vector<Row> add_picks(const Mechanism& mechanism, std::optional<std::uint64_t> most) {
    const Selector selector = add_selector(encoding_, site_, mechanism.weights[0], most);
    const Formula is_true = selector.picked(
        instances_.fixed_candidates() ? conjunction_of(instances_.with(true)) : site_.parent);
    std::vector<Row> rows{{.condition = {negated(is_true)}, .place = "a false parent is picked"},
                          {.condition = {is_true}, .place = "a true parent is picked"}};
    if (mechanism.chances.size() > rows.size()) {
      const Formula somebody = selector.picked({});
      rows.push_back(
          {.condition = {negated(is_true), negated(somebody)}, .place = "nobody is picked"});
      rows[0].condition.push_back(somebody);
    }
    return rows;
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
      const std::vector<Tile> alike(first, last);
      rows.push_back({condition(alike), probability, place(alike)});
      first = last;
    }
    return rows;
  }

  [[nodiscard]] Formula child(bool value) const { return with_value(site_.child, value); }

  [[nodiscard]] Conjuncts size_in(const Interval& count) const {
    return instances_.count_in(count, instances_.any());
  }

  [[nodiscard]] Conjuncts condition(const Tile& tile) const {
    const auto count_of = [&](bool value) {
      return instances_.count_in(tile.cell[value ? 1 : 0], conjunction_of(instances_.with(value)));
    };
    Conjuncts conjuncts = by_size_ ? size_in(tile.cell[0]) : count_of(false) + count_of(true);
    if (origin_apart_ && holds_origin(tile)) {
      conjuncts.push_back(instances_.some());
    }
    return conjuncts;
  }

  [[nodiscard]] Conjuncts condition(const std::vector<Tile>& tiles) const {
    std::vector<Conjuncts> options;
    options.reserve(tiles.size());
    for (const Tile& tile : tiles) {
      options.push_back(condition(tile));
    }
    return one_of(options);
  }

  [[nodiscard]] std::string place(const std::vector<Tile>& tiles) const {
    const AxisNames counts = by_size_ ? AxisNames{"n", ""} : AxisNames{"n0", "n1"};
    std::vector<std::string> places;
    places.reserve(tiles.size());
    for (const Tile& tile : tiles) {
      places.push_back(to_string(Box{tile.cell[0], tile.cell[1]}, counts));
      if (origin_apart_ && holds_origin(tile)) {
        places.back() += places.back().empty() ? "n >= 1" : ", n >= 1";
      }
    }
    return fmt::format("{}", fmt::join(places, " or "));
  }

  [[nodiscard]] std::string comment_on(const std::string& value, const std::string& where) const {
    return fmt::format("P({}) = {}{}{}.", to_string(site_.child), value,
                       where.empty() ? "" : " where ", where);
  }

  const Site& site_;
  Instances instances_;
  bool by_size_;
  bool origin_apart_ = false;
  Encoding encoding_;
};

}  // namespace

Site site_of(const std::string& child, const Predicate& parent, const std::vector<Model>& models) {
  std::set<std::string> taken;
  for (const Model& model : models) {
    taken.merge(predicate_names(model));
  }
  const auto hidden_name = [taken](std::size_t index, const std::string& purpose) {
    const std::string numbered = index == 0 ? "N" : fmt::format("N{}", index + 1);
    std::string name = purpose == "Cause" || purpose == "Pick" ? numbered : purpose;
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

Encoding encode(const Mechanism& mechanism, const Site& site, std::optional<std::uint64_t> most) {
  return Encoder(site, false).of(mechanism, most);
}

}  // namespace aggcheck::aggregators
