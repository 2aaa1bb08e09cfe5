// The model or net whose marginals a command asks about, and the flags that go with it.
#pragma once

#include "cli/command.hpp"
#include "engine/counting/questions/subject.hpp"

namespace aggcheck::cli {

[[nodiscard]] Flag frequency_flag();

/// Reads the command's file, and prints the notes on how it was read to standard error.
[[nodiscard]] Subject read_subject(const Invocation& invocation);

/// Throws InputError, naming them, if weights that `--unweighted` made have no value.
void require_learnt_weights(const Invocation& invocation, const Subject& subject);

/// The value of a flag as a text that errors can point into. Throws InputError if it is missing.
[[nodiscard]] Source required_flag(const Invocation& invocation, const std::string& flag,
                                   const std::string& example);

/// The sizes that `--size` lists: `100`, `1..100` or `student=1..3,course=1`. A population that it
/// leaves out has its least size in `within`.
[[nodiscard]] std::vector<Sizes> sizes_asked(const Invocation& invocation,
                                             const Vocabulary& vocabulary, const Box& within);

/// A budget that only keeps the timeout, of which each part of a long job takes a share.
[[nodiscard]] Budget overall_budget(const Invocation& invocation);

}  // namespace aggcheck::cli
