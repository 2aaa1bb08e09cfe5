#include "engine/aggregators/synthesis/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/algebra/notation.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t most_sizes = 1000;

/// Formulas that can stand in a conjunction without further brackets. None means true.
using Conjuncts = std::vector<std::string>;

/// Where the child has one probability.
struct Row {
  Conjuncts condition;
  Real probability;
  std::string place;
};

Conjuncts operator+(Conjuncts left, const Conjuncts& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

std::string all_of(const Conjuncts& conjuncts) {
  return fmt::format("{}", fmt::join(conjuncts, " ^ "));
}

Conjuncts any_of(const std::vector<Conjuncts>& options) {
  if (options.size() == 1) {
    return options[0];
  }
  std::vector<std::string> parts;
  parts.reserve(options.size());
  for (const Conjuncts& option : options) {
    parts.push_back(option.size() == 1 ? option[0] : "(" + all_of(option) + ")");
  }
  return {fmt::format("({})", fmt::join(parts, " v "))};
}

bool equals(const Real& number, int other) {
  return is_zero(number - other) == Answer::yes;
}

std::string soft(const std::string& weight, const Conjuncts& formula) {
  return fmt::format("{} {}\n", weight, all_of(formula));
}

std::string log_of(const Real& factor) {
  return fmt::format("log({})", to_string(simplify(factor)));
}

/// The number of individuals that satisfy `body` lies in the interval.
Conjuncts count_in(const Interval& count, const std::string& body) {
  if ((count.bounded() ? count.high : count.low) > max_counting_bound) {
    throw LimitReached("encoding-size", "the encoding would have to count beyond 10^9");
  }
  const auto quantified = [&](const std::string& bound) {
    return fmt::format("(EXIST{} x {})", bound, body);
  };
  if (count.single()) {
    return {count.low == 0 ? "!" + quantified("") : quantified(fmt::format("={}", count.low))};
  }
  Conjuncts conjuncts;
  if (count.low > 0) {
    conjuncts.push_back(quantified(count.low == 1 ? "" : fmt::format(">={}", count.low)));
  }
  if (count.bounded()) {
    conjuncts.push_back(quantified(fmt::format("<={}", count.high)));
  }
  return conjuncts;
}

class Writer {
 public:
  Writer(const Names& names, bool by_size) : names_(names), by_size_(by_size) {}

  [[nodiscard]] std::string declarations(bool hidden) const {
    const std::string text =
        fmt::format("{}({})\n{}\n", names_.parent, names_.domain, names_.child);
    return hidden ? fmt::format("#hidden {0}\n{0}({1})\n{2}", names_.hidden, names_.domain, text)
                  : text;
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

  /// The rows must cover all worlds, each once, unless some are left to other formulas.
  [[nodiscard]] std::string write(const std::vector<Row>& rows, bool complete) const {
    const auto has = [&](std::size_t place, int value) {
      return equals(rows[place].probability, value);
    };
    if (complete && rows.size() == 2 && ((has(0, 0) && has(1, 1)) || (has(0, 1) && has(1, 0)))) {
      const Row& row = rows[has(0, 1) ? 0 : 1];
      return fmt::format("\n// {0} holds exactly where {1}.\n{0} <=> {2}.\n", names_.child,
                         row.place, all_of(row.condition));
    }
    std::string text;
    for (const Row& row : rows) {
      text += write(row);
    }
    return text;
  }

  [[nodiscard]] std::string sigmoids(const Table& table) const {
    std::vector<Conjuncts> favoured;
    std::string text = fmt::format("\n// Let d = {}.\n", to_string(*table.d, {"", "n"}));
    for (std::size_t formula = 0; formula < 2; ++formula) {
      const std::vector<Tile> tiles = following(table.tiles, formula);
      if (!tiles.empty()) {
        favoured.push_back(Conjuncts{(formula == 0 ? "" : "!") + names_.child} + condition(tiles));
        text += comment(formula == 0 ? "sigmoid(d)" : "sigmoid(-d)", place(tiles));
      }
    }
    text += "// A formula with k variables that it does not test has n^k groundings.\n";
    for (const auto& [powers, coefficient] : table.d->terms()) {
      Conjuncts formula = any_of(favoured);
      for (std::uint32_t count = 1; !powers.empty() && count <= powers[0].second; ++count) {
        formula.push_back(anyone(fmt::format("y{}", count)));
      }
      text += soft(to_string(coefficient), formula);
    }
    return text;
  }

  /// The factor G(n) that the sigmoids leave, on the finitely many other points.
  [[nodiscard]] std::string balance(const Table& table) const {
    std::string text;
    for (const Tile& tile : table.tiles) {
      if (tile.formula) {
        continue;
      }
      const Interval sizes = tile.cell[0] + tile.cell[1];
      if (sizes.high - sizes.low > most_sizes) {
        throw LimitReached("encoding-size", "the encoding has exceptions at too many sizes");
      }
      for (std::uint64_t n = std::max<std::uint64_t>(sizes.low, 1); n <= sizes.high; ++n) {
        const Conjuncts size = sizes.single() ? Conjuncts() : count_in({n, n}, anyone("x"));
        text += soft(log_of(exp(evaluate(*table.d, {0, n, 0})) + 1),
                     by_size_ && !size.empty() ? size : condition({tile}) + size);
      }
    }
    return text.empty() ? text
                        : "\n// There too, the two weights must add up to 1 + exp(d).\n" + text;
  }

  [[nodiscard]] std::string causes(const Mechanism& mechanism) const {
    std::string text;
    const std::string fires = names_.hidden + "(x)";
    for (std::size_t value = 0; value < 2; ++value) {
      const Real& silent = mechanism.weights[value];
      const char* kind = value == 1 ? "true" : "false";
      if (equals(silent, 1)) {
        text += fmt::format("\n// A {} parent never fires.\n{} => {}.\n", kind, fires,
                            parent(value == 0));
        continue;
      }
      text += fmt::format("\n// A {} parent fires with probability {}.\n", kind,
                          in_brief(Real(1) - silent));
      text += soft(log_of(Real(1) - silent), {parent(value == 1), fires});
      text += soft(log_of(silent), {parent(value == 1), "!" + fires});
    }
    return text;
  }

  [[nodiscard]] std::string selector(const Mechanism& mechanism) const {
    const Real& nobody = mechanism.weights[0];
    if (nobody == Real()) {
      return fmt::format("\n// {0} picks one individual.\nEXIST=1 x {0}(x).\n", names_.hidden);
    }
    return fmt::format(
               "\n// {0} picks one individual, or with weight {1} nobody.\nEXIST<=1 x {0}(x).\n",
               names_.hidden, in_brief(nobody)) +
           (equals(nobody, 1) ? "" : soft(log_of(nobody), count_in({0, 0}, names_.hidden + "(x)")));
  }

  /// In the order of Mechanism::chances.
  [[nodiscard]] std::vector<Row> outcomes(const Mechanism& mechanism) const {
    const std::string marked = names_.hidden + "(x)";
    const auto picked = [&](bool value) {
      return count_in({.low = 1}, fmt::format("({} ^ {})", marked, parent(value)));
    };
    std::vector<Row> rows{{.condition = picked(false), .place = "a false parent is picked"},
                          {.condition = picked(true), .place = "a true parent is picked"},
                          {.condition = count_in({0, 0}, marked), .place = "nobody is picked"}};
    if (mechanism.kind == Mechanism::Kind::causes) {
      rows = {{.condition = count_in({.low = 1}, marked), .place = "some parent fires"},
              {.condition = count_in({0, 0}, marked), .place = "no parent fires"}};
    }
    rows.resize(mechanism.chances.size());
    const std::vector<Tile> tiles = following(mechanism.tiles, 0);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      rows[index].probability = mechanism.chances[index];
      rows[index].condition = rows[index].condition + condition(tiles);
      rows[index].place += place(tiles).empty() ? "" : " and " + place(tiles);
    }
    return rows;
  }

 private:
  static std::vector<Tile> following(std::vector<Tile> tiles, std::size_t formula) {
    std::erase_if(tiles, [&](const Tile& tile) { return tile.formula != formula; });
    return tiles;
  }

  [[nodiscard]] std::string parent(bool value) const {
    return fmt::format("{}{}(x)", value ? "" : "!", names_.parent);
  }

  [[nodiscard]] std::string anyone(const std::string& variable) const {
    return fmt::format("({0}({1}) v !{0}({1}))", names_.parent, variable);
  }

  [[nodiscard]] Conjuncts condition(const std::vector<Tile>& tiles) const {
    std::vector<Conjuncts> options;
    options.reserve(tiles.size());
    for (const Tile& tile : tiles) {
      options.push_back(by_size_ ? count_in(tile.cell[0], anyone("x"))
                                 : count_in(tile.cell[0], parent(false)) +
                                       count_in(tile.cell[1], parent(true)));
    }
    return any_of(options);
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

  [[nodiscard]] std::string comment(const std::string& value, const std::string& where) const {
    return fmt::format("// P({}) = {}{}{}.\n", names_.child, value, where.empty() ? "" : " where ",
                       where);
  }

  [[nodiscard]] std::string write(const Row& row) const {
    const std::string text = "\n" + comment(in_brief(row.probability), row.place);
    const std::string off = "!" + names_.child;
    if (equals(row.probability, 0) || equals(row.probability, 1)) {
      return text + (row.condition.empty() ? "" : all_of(row.condition) + " => ") +
             (equals(row.probability, 0) ? off : names_.child) + ".\n";
    }
    return text + soft(log_of(row.probability), Conjuncts{names_.child} + row.condition) +
           soft(log_of(Real(1) - row.probability), Conjuncts{off} + row.condition);
  }

  const Names& names_;
  bool by_size_;
};

}  // namespace

std::string write_table(const Table& table, const Names& names) {
  const Writer writer(names, table.by_size);
  const std::string rows = writer.write(writer.constant_rows(table.tiles), !table.d);
  return writer.declarations(false) +
         (table.d ? writer.sigmoids(table) + rows + writer.balance(table) : rows);
}

std::string write_mechanism(const Mechanism& mechanism, const Names& names) {
  const Writer writer(names, false);
  std::vector<Row> rows = writer.outcomes(mechanism);
  std::ranges::move(writer.constant_rows(mechanism.tiles), std::back_inserter(rows));
  const bool has_causes = mechanism.kind == Mechanism::Kind::causes;
  return writer.declarations(true) +
         (has_causes ? writer.causes(mechanism) : writer.selector(mechanism)) +
         writer.write(rows, true);
}

}  // namespace aggcheck::aggregators
