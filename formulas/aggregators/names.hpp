// The names of the aggregator language that are only abbreviations.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace aggcheck::aggregators {

struct Abbreviation {
  std::string name;
  std::vector<std::string> parameters;
  /// An expression in the counts and the parameters.
  std::string definition;
  /// More arguments may follow, and are taken in one at a time.
  bool repeats = false;
};

/// Null when there is none of that name.
[[nodiscard]] const Abbreviation* find_abbreviation(std::string_view name);

}  // namespace aggcheck::aggregators
