// A certificate as plain data. Nothing in it is believed until `verify` has accepted it.
// docs/internals/certificate-format.md says what each field means.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formulas/logic/axes.hpp"
#include "formulas/logic/recursion.hpp"
#include "formulas/logic/subproblems.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::proofs {

inline constexpr std::string_view format_name = "aggcheck-certificate";
inline constexpr std::uint64_t format_version = 1;

/// A positive number for each of some axes, which ascend.
using Degrees = std::vector<std::pair<AxisId, std::uint32_t>>;
/// A value for each axis.
using Point = std::vector<std::uint64_t>;

/// U has the factor theta once for each way to choose k individuals from each of the axes.
struct Theta {
  Degrees k;
  std::string log;
};

/// One vertex of the diagram that divides the counts into cells.
struct Region {
  enum class Kind { cut, product, zero };

  Kind kind = Kind::zero;
  /// Of a cut: from the threshold `from[i]` up to the next, the earlier region `to[i]` applies.
  AxisId axis = 0;
  std::vector<std::uint64_t> from;
  std::vector<std::size_t> to;
  /// Of a product.
  std::vector<Theta> thetas;
};

struct World {
  Point counts;
  std::string g;
};

enum class Rule {
  cells,
  parts,
  index,
  abstract,
  parentless,
  order,
  recursion,
  sizes,
  witness,
  reduce,
  isolate,
  saturated,
  unsaturated,
  interior,
  nodes,
  instances,
  identity,
  mismatch,
  weightless,
  pairs,
  tables,
  scopes,
  codes,
  names,
  ground
};

inline constexpr std::array<std::string_view, 25> rule_names{
    "cells",  "parts",     "index",    "abstract", "parentless", "order",       "recursion",
    "sizes",  "witness",   "reduce",   "isolate",  "saturated",  "unsaturated", "interior",
    "nodes",  "instances", "identity", "mismatch", "weightless", "pairs",       "tables",
    "scopes", "codes",     "names",    "ground"};

[[nodiscard]] constexpr std::string_view name_of(Rule rule) {
  return rule_names.at(static_cast<std::size_t>(rule));
}

/// Each rule has only some of the fields; `fields_of` in layout.hpp lists them.
struct Step {
  Rule rule = Rule::cells;
  std::vector<std::size_t> premises;
  std::vector<Part> parts;
  DomainId domain = 0;
  /// For each factor, a position among its variables.
  std::vector<std::optional<std::size_t>> chosen;
  std::vector<RankedPlace> places;
  /// For each factor, the position among its variables of that at each of those places.
  std::vector<std::optional<std::vector<std::size_t>>> heads;
  /// Populations, each with a size.
  std::vector<std::pair<DomainId, std::uint64_t>> closed;
  std::vector<std::string> axes;
  /// The last one is the whole space.
  std::vector<Region> cells;
  std::vector<World> worlds;
  /// Pairs of n0 and n1.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> splits;
  /// Given factors that are left out.
  std::vector<std::size_t> ignored;
  Point counts;
  /// The factors that are rewritten, and the predicates that this sums out.
  Part taken;
  /// For each of some ground worlds, the names of its true atoms.
  std::vector<std::vector<std::string>> true_atoms;
  /// Names of summed atoms, in the order in which to take them apart.
  std::vector<std::string> order;
};

struct Claim {
  std::string verdict;
  /// Absent if nothing is claimed; it holds no number if the claim is that there is no S.
  std::optional<std::optional<std::uint64_t>> saturation;
  /// "yes" or "no"; absent if nothing is claimed.
  std::optional<std::string> matches_spec;
};

struct Certificate {
  Question question;
  Claim claim;
  /// The step that proves the verdict, then those that prove the saturation and the match.
  std::vector<std::size_t> conclusions;
  std::vector<Step> steps;
};

/// In the order of Question::Kind. A model alone claims nothing, so it has no certificate.
inline constexpr std::array<std::string_view, 5> kind_names{
    "dependence", "distribution", "conditional", "formulas", "projectivity"};

/// The verdict on a question whose problem's claim holds, or fails.
[[nodiscard]] constexpr std::string_view verdict_name(Question::Kind kind, bool holds) {
  if (kind == Question::Kind::dependence) {
    return holds ? "dependent" : "not-dependent";
  }
  if (kind == Question::Kind::projectivity) {
    return holds ? "projective" : "not-projective";
  }
  return holds ? "equivalent" : "different";
}

/// The name of each proposition, and then one individual of each type, as in "person: A(_) !C(_)".
[[nodiscard]] std::vector<std::string> axis_names(const UnaryForm& form, const Axes& axes);

}  // namespace aggcheck::proofs
