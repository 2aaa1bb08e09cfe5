// The tables of the ground nodes that one atom depends on.
//
// Named individuals are grounded. In an open population, one anonymous individual stands for each
// of the unnamed: given the nodes that they share, they are independent and alike. An average over
// an open population is the row of one instance drawn at random, so it is grounded once for each
// way in which that draw can fall. Any other aggregator over one is a sum over the counts.
#pragma once

#include <array>

#include "engine/counting/bayes_nets/node_instances.hpp"
#include "engine/counting/bayes_nets/tables.hpp"

namespace aggcheck {

/// The instance that each average has drawn; nothing where its guard admits none.
using Draws = std::map<NodeAtom, std::optional<Instance>>;

/// The net has no closed form while these populations are all open.
struct NeedsGrounding {
  std::set<DomainId> populations;
};

/// An average over the instances that a guard admits, which has drawn one of them.
struct GuardedDraw {
  Guard guard;
  /// The guard's atom in each named instance, and in the anonymous one.
  std::vector<VariableId> named;
  VariableId anonymous = 0;
};

/// How many instances are admitted and false, and how many are admitted and true.
using InstanceCounts = std::array<std::uint64_t, 2>;

/// An aggregator of the counts, in which each unnamed individual is one instance.
struct InstanceTally {
  /// The values of `anonymous`.
  enum Sort : Value { counts_false, counts_true, refused };

  const NetNode* node = nullptr;
  VariableId child = 0;
  VariableId anonymous = 0;
  /// The counts of the named instances. Its value is a position in `named_counts`.
  VariableId named = 0;
  std::vector<InstanceCounts> named_counts;
  /// The counts of the unnamed instances. No table of the ground net has it.
  VariableId unnamed = 0;
};

/// The tables of one anonymous individual.
struct Plate {
  std::vector<Table> tables;
  /// The variables of those tables that all individuals share.
  std::set<VariableId> shared;
  /// Its weight is one over the number of instances that are admitted.
  std::optional<GuardedDraw> divisor;
  /// A plate has at most one of a divisor and a tally.
  std::optional<InstanceTally> tally;
};

struct GroundNet {
  std::map<NodeAtom, VariableId> atoms;
  std::vector<Table> tables;
  std::map<DomainId, Plate> plates;
  /// An average that has yet to draw. The rest is then incomplete.
  std::optional<NodeAtom> undrawn;
};

/// `vocabulary` is the net's with more members named. Throws NeedsGrounding.
[[nodiscard]] GroundNet ground(const Net& net, const Vocabulary& vocabulary, const Draws& draws,
                               const NodeAtom& query, Budget& budget);

/// The net's own graph from the query up: each node has one instance, in which a variable is an
/// individual of its own. `query` has constants for arguments.
[[nodiscard]] GroundNet ground_class_level(const Net& net, const NodeAtom& query, Budget& budget);

}  // namespace aggcheck
