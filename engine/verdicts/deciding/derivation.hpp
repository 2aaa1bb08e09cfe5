// How the claim of a problem was proved or refuted.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/pipeline/analysis.hpp"
#include "formulas/logic/subproblems.hpp"
#include "proofs/format/certificate.hpp"

namespace aggcheck {

/// What a `ground` step knows beyond its analysis, whose g is that of the factors to blame.
struct GroundWorlds {
  /// The names of the summed atoms, in a good order for the checker.
  std::vector<std::string> order;
  /// The formulas that tell the worlds apart, what they sum, and which propositions they have.
  std::vector<Span> blamed;
  std::vector<std::string> summed;
  std::vector<bool> shown;
  /// Whether other groundings give both worlds a common positive factor.
  bool partial = false;
  /// If not, the values of g are decimals with enough digits to differ.
  bool exact = true;
};

struct Step {
  /// docs/internals/certificate-format.md says when each applies, and the checker why it is sound.
  using Rule = proofs::Rule;

  Rule rule = Rule::cells;
  /// What the step speaks of. That of each premise comes from a function of formulas/logic.
  Problem problem;
  std::vector<Part> parts;
  Index index;
  Recursion recursion;
  std::map<DomainId, std::uint64_t> closed;
  /// That of a `ground` step has only propositions, a violation, and g at its points.
  std::shared_ptr<const Analysis> analysis;
  std::shared_ptr<const GroundWorlds> ground;
  /// What `pairs`, `tables` or `codes` rewrites.
  Part taken;
  /// The given factors that an `identity` leaves out.
  std::vector<std::size_t> ignored;
  /// Where a `mismatch` shows.
  std::vector<std::string> axes;
  Point point;
  std::vector<Step> premises;
};

/// Why a claim is undecided.
struct Obstacle {
  /// The formula in the way, if one is.
  Span span;
  std::string reason;
  /// The name of the limit that was reached, if one was.
  std::string limit;
  /// No counterexample has this many individuals or fewer.
  std::optional<std::uint64_t> covered;
};

struct Outcome {
  Answer holds = Answer::undecided;
  /// Present unless undecided.
  std::optional<Step> proof;
  /// With `no`: whether it is proved that no counterexample has fewer individuals.
  bool smallest = true;
  Obstacle obstacle;
};

/// The `witness` or `ground` step that a refutation ends in.
[[nodiscard]] const Step& witness_of(const Step& refutation);

/// The names of a problem's summed predicates.
[[nodiscard]] std::vector<std::string> summed_names(const Problem& problem);

/// The groups of predicates that a derivation sums out soundly, in the order in which it does.
[[nodiscard]] std::vector<std::vector<std::string>> summation_order(const Step& step);

/// The number of members of each population, by domain, at a point of a product form. One that
/// does not matter to it is as small as it can be.
[[nodiscard]] std::vector<std::uint64_t> sizes_at(const ProductForm& product, const Point& point);

/// The sum of those sizes. Fixed values are not individuals.
[[nodiscard]] std::uint64_t individuals_at(const ProductForm& product, const Point& point);

/// The value of g in one world.
[[nodiscard]] Real g_at(const Analysis& analysis, const Point& point);

/// The number of individuals in a refutation's counterexample.
[[nodiscard]] std::uint64_t counterexample_size(const Step& refutation);

}  // namespace aggcheck
