// The names that several files share, gathered from their declarations.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/reading/draft.hpp"

namespace aggcheck {

struct Declared {
  /// A domain has the members of all its declarations.
  std::map<std::string, Domain, std::less<>> domains;
  /// Without the marks on functional arguments.
  std::map<std::string, Predicate, std::less<>> predicates;
  /// The domains of functional arguments.
  NameSet ranges;
  std::map<std::string, Parameter, std::less<>> parameters;
};

/// Throws InputError where two declarations contradict each other. Leaves each draft with one
/// declaration for each name.
[[nodiscard]] Declared gather_declarations(std::vector<Draft>& drafts);

/// "line 3", with the file's name if it is not that of `from`.
[[nodiscard]] std::string place_name(const Span& span, const Span& from);

}  // namespace aggcheck
