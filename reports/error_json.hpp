// Bad input and bad usage, for programs.
#pragma once

#include "formulas/syntax/diagnostic.hpp"
#include "reports/json.hpp"

namespace aggcheck::reports {

/// The message as `error`, with `file`, `line`, `column` and `hint`, each null if there is none.
[[nodiscard]] Json error_json(const Diagnostic& error);

/// The same for one of several files, where `file` is taken: the place is in `error_file`.
[[nodiscard]] Json file_error_json(const std::string& path, const Diagnostic& error);

/// The line that stands in place of a command's result.
[[nodiscard]] std::string error_line(const Diagnostic& error, const Style& style);

}  // namespace aggcheck::reports
