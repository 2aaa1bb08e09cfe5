// The text of an encoding. On each tile U_b is G(n) times P(b), so summing the child out leaves
// G(n), which is 1 for a table of constants and 1 + exp(d(n)) beside sigmoids.
#pragma once

#include "engine/aggregators/synthesis/synthesis.hpp"

namespace aggcheck::aggregators {

struct Table {
  std::vector<Tile> tiles;
  /// The tiles lie on the row n1 = 0, and their n0 stands for n.
  bool by_size = false;
  /// If present, the formulas of the tiles are sigmoid(d(n)) and sigmoid(-d(n)).
  std::optional<Polynomial> d;
};

/// The declarations and the formulas.
[[nodiscard]] std::string write_table(const Table& table, const Names& names);
[[nodiscard]] std::string write_mechanism(const Mechanism& mechanism, const Names& names);

}  // namespace aggcheck::aggregators
