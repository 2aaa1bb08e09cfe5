// The operand and the flags of the commands that take an aggregator or write an encoding.
#pragma once

#include "cli/command.hpp"
#include "engine/aggregators/synthesis/synthesis.hpp"

namespace aggcheck::cli {

struct GivenAggregator {
  aggregators::Tree tree;
  /// As the user wrote it, on one line.
  std::string text;
  /// Whether it is proved to be a probability at all counts.
  bool in_range = false;
};

/// Reads the operand, or standard input for "-", and checks its range. Where that can be neither
/// proved nor refuted, a note on standard error says so.
[[nodiscard]] GivenAggregator given_aggregator(const Invocation& invocation, Budget& budget);

/// `--epsilon` and the `--allow` flags, after the command's `own` flags.
[[nodiscard]] std::vector<Flag> encoding_flags(std::vector<Flag> own = {});

/// What those flags ask for. Throws InputError unless epsilon is a positive number.
[[nodiscard]] aggregators::Wishes wishes_of(const Invocation& invocation);

}  // namespace aggcheck::cli
