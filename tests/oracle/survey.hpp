// Answers a trial by grounding, size by size.
//
// Every kind of question compares two unnormalized distributions over the same worlds. They are the
// same iff they are zero on the same worlds and have one ratio on all the others.
#pragma once

#include <optional>
#include <vector>

#include "oracle/world.hpp"

namespace oracle {

/// A world's weight under the new model and under the old.
struct Weighing {
  Total value;
  Total reference;

  [[nodiscard]] bool same_support() const { return value.empty() == reference.empty(); }
};

[[nodiscard]] bool same_ratio(const Weighing& left, const Weighing& right);

/// What the marks on functional arguments say, as hard formulas.
[[nodiscard]] Model functional_constraints(const Vocabulary& vocabulary);

class Scales {
 public:
  explicit Scales(const Trial& trial);

  /// Sums over the predicates that the question sums out, whose atoms it overwrites.
  [[nodiscard]] Weighing weigh(World& world, Effort& effort) const;

  /// Whether no two worlds with the sizes of this one tell the distributions apart.
  [[nodiscard]] bool agree_at_size(World world, Effort& effort) const;

 private:
  struct Side {
    /// The statements without summed predicates, and those with them.
    std::vector<Grounder> outer;
    std::vector<Grounder> inner;
  };

  void add(Side& side, const Model& model, const Trial& trial) const;
  [[nodiscard]] Weighing weigh(const World& world, const Assignments& summed, Effort& effort) const;

  /// The ratio may depend on the held predicates, and must not on the varied ones.
  std::vector<Role> held_;
  std::vector<Role> varied_;
  std::vector<Role> summed_;
  Side new_;
  Side old_;
};

struct Survey {
  /// No counterexample has this many individuals or fewer.
  std::size_t covered = 0;
  /// There is one with `covered + 1`.
  bool refuted = false;
};

/// Goes up through the numbers of individuals until the effort runs out or `most` are covered.
[[nodiscard]] Survey survey(const Trial& trial, Effort effort, std::size_t most);

}  // namespace oracle
