// The results of `marginal-equivalence`, as text and JSON.
#pragma once

#include "cli/class_level.hpp"
#include "cli/reports/amounts.hpp"
#include "engine/counting/marginals/equivalence.hpp"
#include "engine/counting/marginals/roots.hpp"

namespace aggcheck::cli {

/// Whether one ground atom keeps its class-level value.
struct Principle {
  std::string atom;
  ClassLevel class_level;
  Equivalence equivalence;
  bool unique_parents = false;
  std::vector<std::string> closed_form;
};

/// The values of a parameter that make the two equal at one size.
struct Solution {
  std::string atom;
  Sizes sizes;
  Roots roots;
  /// Whether other parameters have no value either.
  bool has_others = false;
};

/// `no` if any fails, `yes` if all hold.
[[nodiscard]] Answer all_of(const std::vector<Answer>& answers);

[[nodiscard]] std::string principle_text(const Principle& principle, const Vocabulary& vocabulary);
[[nodiscard]] Json principle_json(const Principle& principle, const Vocabulary& vocabulary);

[[nodiscard]] std::string solution_text(const Solution& solution, const std::string& parameter,
                                        const Vocabulary& vocabulary);
[[nodiscard]] Json solution_json(const Solution& solution, const Vocabulary& vocabulary);

[[nodiscard]] std::string verdict_name(Answer holds);

}  // namespace aggcheck::cli
