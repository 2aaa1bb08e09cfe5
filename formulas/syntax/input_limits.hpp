// The largest input that the reader takes. docs/syntax.md lists the same numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace aggcheck {

inline constexpr std::size_t max_input_megabytes = 64;
inline constexpr std::size_t max_input_bytes = max_input_megabytes << 20U;
inline constexpr std::size_t max_includes = 500;
/// Keeps every recursion over a syntax tree within the stack.
inline constexpr std::size_t max_nesting = 500;
/// Different names of variables in one formula.
inline constexpr std::size_t max_variables = 200;
inline constexpr std::uint64_t max_counting_bound = 1'000'000'000;
/// Atoms, arguments, connectives and numbers, after templates are expanded. Bounds the memory.
inline constexpr std::size_t max_nodes = 4'000'000;
/// Members that the ranges and sizes of one file stand for.
inline constexpr std::size_t max_members = 1'000'000;

}  // namespace aggcheck
