// How `#include` names a file. The loader and the parser must agree on it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formulas/reading/lexer.hpp"

namespace aggcheck {

/// Takes the file name after `#include` and gives its key in Source::includes: its path from the
/// folder of the outermost file. `includer` is the key of the current file, empty for that one.
[[nodiscard]] std::string take_include_key(TokenCursor& cursor, const std::string& includer);

/// One of the files in `root.includes`.
[[nodiscard]] std::shared_ptr<const Source> included_source(const Source& root,
                                                            const std::string& key);

/// Where the file with this key is, given the path of the outermost file.
[[nodiscard]] std::string included_path(const std::string& root, const std::string& key);

/// Whether the key names something other than a model: evidence, or a program.
[[nodiscard]] bool is_foreign_include(std::string_view key);

/// A cursor just after each `#name` in the text, up to the first error. `name` is in lower case.
[[nodiscard]] std::vector<TokenCursor> find_directives(const std::shared_ptr<const Source>& source,
                                                       std::string_view name);

}  // namespace aggcheck
