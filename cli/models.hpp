// Handing a model that the program wrote to the user.
#pragma once

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck::cli {

/// Writes a native model in a dialect, to `--output` or else to standard output. With `--json` it
/// prints `fields` with `exact`, `rounded` and `model` added.
void deliver_model(const Invocation& invocation, const Source& model, const std::string& dialect,
                   bool exact, Json fields);

/// Tells standard error that there is no model, why, and what the options are.
void explain_refusal(const Console& console, const std::string& headline, const std::string& reason,
                     const std::vector<std::string>& options);

}  // namespace aggcheck::cli
