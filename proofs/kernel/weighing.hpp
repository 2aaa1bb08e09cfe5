// The weight U of a world under a problem's factors, computed from the formulas alone.
#pragma once

#include <memory>

#include "proofs/kernel/functions.hpp"

namespace aggcheck::proofs {

struct Weighing {
  std::unique_ptr<Space> space;
  std::vector<std::string> axis_names;
  /// The most free variables of any soft factor, which bounds the degree of log U.
  std::size_t degree = 0;
  /// U is exp(log_u) on the set `possible`, and zero elsewhere.
  Function log_u;
  Function possible;
  /// The given formulas hold and no population is empty.
  Function given;
  Function required;
  /// Of a comparison: the reference factors' U, and each count that is not plainly zero.
  Function log_reference;
  Function possible_reference;
  std::map<std::size_t, Function> counts;
  bool has_varied_properties = false;
};

/// Throws OutsideFragment when the problem has no unary form.
[[nodiscard]] Weighing weigh(const Problem& problem, Budget& budget);

}  // namespace aggcheck::proofs
