// The only place where the disk is touched.
#pragma once

#include <string>
#include <string_view>

#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck {

/// The bytes of a file, or of standard input for "-". Throws InputError if it cannot be read or
/// is longer than the limit on input.
[[nodiscard]] std::string read_file(const std::string& path);

/// A model file, together with the files that it includes.
[[nodiscard]] Source load_source(const std::string& path, const std::string& dialect = "");

/// The absolute path at which `write_file` puts the file. Links are followed, even to a file that
/// does not exist yet. Throws InputError if they form a circle.
[[nodiscard]] std::string written_path(const std::string& path);

/// Replaces the file all at once, or throws InputError and leaves it as it was.
void write_file(const std::string& path, std::string_view text);

}  // namespace aggcheck
