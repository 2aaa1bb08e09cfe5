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

struct Step {
  /// docs/certificates.md says when each applies, and the checker why it is sound.
  using Rule = proofs::Rule;

  Rule rule = Rule::cells;
  /// What the step speaks of. That of each premise comes from `problem_of`, `cases_of`,
  /// `abstraction_of`, `support_of` or `with_loops_cut`.
  Problem problem;
  std::vector<Part> parts;
  Index index;
  Recursion recursion;
  std::map<DomainId, std::uint64_t> closed;
  std::shared_ptr<const Analysis> analysis;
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

/// The `witness` step that a refutation ends in.
[[nodiscard]] const Step& witness_of(const Step& refutation);

/// The names of a problem's summed predicates.
[[nodiscard]] std::vector<std::string> summed_names(const Problem& problem);

/// The groups of predicates that a derivation sums out soundly, in the order in which it does.
[[nodiscard]] std::vector<std::vector<std::string>> summation_order(const Step& step);

/// The number of members of each population, by domain, at a point of a product form. One that
/// does not matter to it is as small as it can be.
[[nodiscard]] std::vector<std::uint64_t> sizes_at(const ProductForm& product, const Point& point);

/// The value of g in one world.
[[nodiscard]] Real g_at(const Analysis& analysis, const Point& point);

/// The number of individuals in a refutation's counterexample. Fixed values are not individuals.
[[nodiscard]] std::uint64_t counterexample_size(const Step& refutation);

}  // namespace aggcheck
