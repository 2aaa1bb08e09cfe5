// How the claim of a problem was proved or refuted.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/pipeline/analysis.hpp"
#include "formulas/logic/subproblems.hpp"

namespace aggcheck {

struct Step {
  enum class Rule {
    /// The claim holds by `analysis`.
    cells,
    /// The claim holds, because it holds for each of `parts`. Every weighed or required factor is
    /// in exactly one part, and a given one in any number. A part may mention a summed predicate
    /// only if it or a later part sums it. So g is the product of the parts' own g.
    parts,
    /// The claim holds, because it holds in each case of `index`. Every factor but the given ones
    /// has a chosen variable, and each summed predicate has one place at which all of its atoms
    /// have their factor's chosen variable. So g is the product of one g for each member.
    index,
    /// The claim holds, because it holds for `abstraction_of` the problem.
    abstract,
    /// The claim fails by `analysis`, which is of the problem with the populations `closed`.
    witness,
    /// The claim fails, because it holds for all of `parts` but the last and fails for that. They
    /// are as for the rule `parts`, and the last has every given and required factor.
    reduce,
    /// The claim fails, because it fails for the one element of `parts`, which shares no predicate
    /// with the other factors and sums all of its summed ones. No factor is given or required.
    isolate,
  };

  Rule rule = Rule::cells;
  /// What the step speaks of. That of each premise comes from `problem_of`, `cases_of` or
  /// `abstraction_of`.
  Problem problem;
  std::vector<Part> parts;
  Index index;
  std::map<DomainId, std::uint64_t> closed;
  std::shared_ptr<const Analysis> analysis;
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

/// The number of individuals in a refutation's counterexample. Fixed values are not individuals.
[[nodiscard]] std::uint64_t counterexample_size(const Step& refutation);

}  // namespace aggcheck
