// What the fuzzer does with an input, for each reader. No target touches the disk.
#pragma once

#include <string_view>

namespace fuzz {

/// Divides an input that stands for two files.
inline constexpr char file_separator = '\f';

/// Whether the named target took the input, rather than refusing it or reaching a limit. Any
/// exception is a fault: one that the reader should not throw, or a property that failed.
///
/// A first line `// dialect: NAME` chooses the grammar of a model. A second file is a model's base
/// and its include `part.mln`, or the database of the first.
bool accepts(std::string_view target, std::string_view input);

}  // namespace fuzz
