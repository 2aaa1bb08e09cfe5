// `check --tolerance`.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "engine/verdicts/diagnosis/findings.hpp"

namespace aggcheck::cli {

[[nodiscard]] Flag tolerance_flag();
[[nodiscard]] Flag tolerance_sizes_flag();

/// The value of `--tolerance`, if it is given. Throws InputError unless it is a number that is not
/// negative, and goes with the other flags.
[[nodiscard]] std::optional<Real> tolerance_in(const Invocation& invocation);

/// The sizes of `--size` that have room for the named members. Throws InputError if none has.
[[nodiscard]] std::vector<Point> sizes_to_tolerate(const Invocation& invocation,
                                                   const Vocabulary& vocabulary);

}  // namespace aggcheck::cli
