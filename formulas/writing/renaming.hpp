// Names that another tool can take.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/syntax/dialect.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// From a name to the one that replaces it. Names that are not listed stay.
struct NameChanges {
  using Table = std::map<std::string, std::string>;

  Table predicates;
  Table domains;
  Table constants;
};

/// Other names for what the dialect's tool would refuse or misread. Different things keep different
/// names. Adds a note on each kind.
[[nodiscard]] NameChanges name_changes_for(const Dialect& dialect, const Model& model,
                                           std::vector<Diagnostic>& notes);

/// The changes that undo these.
[[nodiscard]] NameChanges inverse(const NameChanges& changes);

[[nodiscard]] Model with_names(Model model, const NameChanges& changes);

}  // namespace aggcheck
