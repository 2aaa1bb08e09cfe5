// Handing a model that the program wrote to the user.
#pragma once

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "engine/aggregators/synthesis/verification.hpp"

namespace aggcheck::cli {

/// Writes a model in a dialect, to `--output` or else to standard output. With `--json` it prints
/// `fields` with `exact`, `rounded`, `notes` and `model` added. The notes go to standard error and
/// into the file. Throws BudgetExceeded, and writes nothing, if the text in that dialect should
/// mean the same but does not pass the gate.
void deliver_model(const Invocation& invocation, const aggregators::Written& written,
                   const std::string& dialect, const std::vector<std::string>& notes, Json fields,
                   Budget budget);

/// Tells standard error that there is no model, why, and what the options are.
void explain_refusal(const Console& console, const std::string& headline, const std::string& reason,
                     const std::vector<std::string>& options);

}  // namespace aggcheck::cli
