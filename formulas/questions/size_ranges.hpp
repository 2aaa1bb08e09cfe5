// The sizes at which weights that depend on them are defined.
//
// From some size on, a weight is proved to be a finite number. Each smaller size is looked at by
// itself. There a weight may also be log(0), which forbids its formula.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "formulas/numbers/evaluation.hpp"

namespace aggcheck {

/// A size for each of some domains, by name.
using DomainSizes = std::map<std::string, std::uint64_t>;

struct SizeRanges {
  /// Every weight is finite when all populations are at least this large.
  DomainSizes large;
  /// The other cases: some populations at a smaller size each, and the rest large.
  std::vector<DomainSizes> small;
};

/// A size that is at least `least`, as a parameter.
[[nodiscard]] Parameter size_parameter(const std::string& domain, std::uint64_t least);

/// What the names in the weights stand for, if the populations are at least this large.
using SizeSymbols = std::function<numbers::Bindings(const DomainSizes&)>;

/// `least` has the populations of the weights. Throws InputError for a size at which a weight is
/// undefined, and BudgetExceeded if it is not proved that there is none.
[[nodiscard]] SizeRanges size_ranges(const std::vector<const Expression*>& weights,
                                     const DomainSizes& least, const SizeSymbols& symbols);

/// Whether the weight is log(0), perhaps with finite terms added or positive factors.
[[nodiscard]] bool forbids(const Expression& weight, const numbers::Bindings& bindings);

/// The bindings with numbers for these sizes.
[[nodiscard]] numbers::Bindings with_numbers(numbers::Bindings bindings, const DomainSizes& sizes);

}  // namespace aggcheck
