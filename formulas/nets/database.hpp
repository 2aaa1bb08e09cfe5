// One complete world, read from a .db file. An atom that is not listed is false.
#pragma once

#include <map>
#include <set>

#include "formulas/nets/net.hpp"

namespace aggcheck {

struct Database {
  /// The model's, with every member named: those that it names itself come first, then those that
  /// it declares, then those of the file.
  Vocabulary vocabulary;
  /// For each predicate. One with a functional argument has a value for each member of that domain,
  /// of which each choice of its other arguments takes one; the others are false or true.
  std::vector<NetNode> shapes;
  /// The predicates whose functional argument may have no value. That counts as their last value.
  std::set<PredicateId> partial;
  /// All that are not false.
  std::map<NodeAtom, Value> values;
  /// Members whose names look alike.
  std::vector<Diagnostic> warnings;

  [[nodiscard]] Value value_of(const NodeAtom& atom) const;
  /// The ground atoms of a predicate, or of one value of it if it has several.
  [[nodiscard]] Integer groundings(PredicateId predicate) const;
};

/// Throws InputError for bad input.
[[nodiscard]] Database read_database(Source source, const Model& model,
                                     const Vocabulary& vocabulary);

}  // namespace aggcheck
