// The value that a marginal is compared with.
#pragma once

#include "cli/subject.hpp"

namespace aggcheck::cli {

struct ClassLevel {
  Amount value;
  /// Where it comes from, such as "the given frequency".
  std::string origin;
};

[[nodiscard]] Flag frequency_flag();

/// From `--frequency`, else `#frequency`, else a net's own graph or an MLN's smallest size.
/// Nothing if an MLN has no possible world at any size.
[[nodiscard]] std::optional<ClassLevel> class_level(const Invocation& invocation,
                                                    const Subject& subject, const Query& query,
                                                    Marginal& marginal, Budget& budget);

}  // namespace aggcheck::cli
