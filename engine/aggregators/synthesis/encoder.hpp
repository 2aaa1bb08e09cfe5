// The formulas of an encoding. On each tile U_b is G(n) times P(b), so summing the child out leaves
// G(n), which is 1 for a table of constants and 1 + exp(d(n)) beside sigmoids.
#pragma once

#include <functional>

#include "engine/aggregators/classification/mechanism.hpp"
#include "engine/aggregators/synthesis/passage.hpp"

namespace aggcheck::aggregators {

/// Where in a model an aggregator is encoded.
struct Site {
  /// An atom. Every hidden predicate takes its arguments too.
  Formula child;
  /// n1 values of this variable satisfy `parent`, and n0 do not.
  Argument counted;
  Formula parent;
  /// A name that the model does not have, for each of the hidden predicates, counted from zero.
  /// The word says what the predicate is for, as "Cause" or "Pick" do.
  std::function<std::string(std::size_t, const std::string&)> hidden_name;
  /// Only the instances that satisfy it are counted, so n may be zero.
  std::optional<Formula> guard;
  /// The child's probability where the guard admits no instance.
  Real fallback;
  /// With these, an instance is a tuple: a value of `counted` and one of each of them.
  std::vector<Argument> also_counted;
  /// The most instances that the base allows, if that is known. It is asked only when an encoding
  /// needs it, since the answer may add a formula to the base.
  std::function<std::optional<std::uint64_t>()> bound = [] { return std::nullopt; };
};

/// The site of a propositional child of one unary parent. Hidden predicates get names that none of
/// the models has.
[[nodiscard]] Site site_of(const std::string& child, const Predicate& parent,
                           const std::vector<Model>& models);

struct Encoding {
  /// The declarations that it needs.
  std::vector<Predicate> hidden;
  Passages passages;
  /// Its match rests on the construction's theorem and on small sizes alone, as with an order.
  bool by_construction = false;
};

struct Table {
  std::vector<Tile> tiles;
  /// The tiles lie on the row n1 = 0, and their n0 stands for n.
  bool by_size = false;
  /// If present, the formulas of the tiles are sigmoid(d(n)) and sigmoid(-d(n)).
  std::optional<Polynomial> d;
};

[[nodiscard]] Encoding encode(const Table& table, const Site& site);
/// A selector under a guard needs `most`; see `add_selector`.
[[nodiscard]] Encoding encode(const Mechanism& mechanism, const Site& site,
                              std::optional<std::uint64_t> most = std::nullopt);

}  // namespace aggcheck::aggregators
