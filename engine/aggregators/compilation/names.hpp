// Names for hidden predicates.
#pragma once

#include <functional>

#include "formulas/syntax/model.hpp"

namespace aggcheck::aggregators {

/// Each name differs by more than its letter case from the others, and from all of a model's.
class FreshNames {
 public:
  explicit FreshNames(const Model& model);

  /// For Site::hidden_name: the child's name and the purpose, as in OutbreakCause, with a number
  /// if that is taken. This object must outlive the function.
  [[nodiscard]] std::function<std::string(std::size_t, const std::string&)> after(
      const std::string& child);

 private:
  /// False if it was taken already.
  bool take(std::string name);

  NameSet taken_;
};

}  // namespace aggcheck::aggregators
