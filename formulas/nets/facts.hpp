// The lines of a .db file, and the evidence that they state.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "formulas/logic/problem.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

struct Fact {
  PredicateId predicate = 0;
  std::vector<Term> arguments;
  /// Absent for `?atom`.
  std::optional<bool> truth;
  Span span;
};

/// Calls `take` with each atom of the file, and adds the file's members to the vocabulary. Returns
/// warnings about members whose names look alike. Throws InputError for bad input.
[[nodiscard]] std::vector<Diagnostic> read_facts(const std::shared_ptr<const Source>& source,
                                                 const Model& model, Vocabulary& vocabulary,
                                                 const std::function<void(Fact)>& take);

/// Each population gets the members that the model declares, after those that it has.
[[nodiscard]] Vocabulary with_declared_members(Vocabulary vocabulary, const Model& model);

/// What is known of a world. An atom that is not listed is unknown, or false if it is `closed`.
struct Evidence {
  /// Null if there is no file.
  std::shared_ptr<const Source> source;
  /// The members of the file come last.
  Vocabulary vocabulary;
  /// At most one for each atom.
  std::vector<Fact> facts;
  std::set<PredicateId> closed;
  /// The file says that some atom is both true and false. A warning gives the place.
  bool contradicts_itself = false;
  std::vector<Diagnostic> warnings;
};

/// No predicate is closed yet. Throws InputError for bad input.
[[nodiscard]] Evidence read_evidence(Source source, const Model& model, Vocabulary vocabulary);

}  // namespace aggcheck
