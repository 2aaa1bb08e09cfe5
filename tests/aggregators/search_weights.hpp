// The weight of a model's worlds, summed by backtracking over the atoms that its ground formulas
// ask for. Plain enumeration cannot reach the sizes at which an encoding with hidden relations
// matters.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "formulas/syntax/model.hpp"

namespace support {

using GroundAtom = std::pair<std::string, std::vector<int>>;
using PartialWorld = std::map<GroundAtom, bool>;

/// Over all worlds that extend `known`, up to a factor that depends on the number of its atoms.
/// Each domain has the size that `sizes` gives it. The model has no constants and no parameters.
[[nodiscard]] double total_weight(const aggcheck::Model& model,
                                  const std::map<std::string, int>& sizes, PartialWorld known);

}  // namespace support
