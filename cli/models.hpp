// Handing a model that the program wrote to the user.
#pragma once

#include "cli/command.hpp"
#include "engine/aggregators/synthesis/translation.hpp"
#include "engine/aggregators/synthesis/verification.hpp"
#include "formulas/writing/dialect_printer.hpp"

namespace aggcheck::cli {

/// Compares the text with the model. Throws BudgetExceeded if they differ, or cannot be compared at
/// any size.
[[nodiscard]] aggregators::TranslationCheck require_same_model(const Model& model,
                                                               const PrintedModel& printed,
                                                               const std::string& dialect,
                                                               Budget& budget);

void append_comments(PrintedModel& printed, const std::string& dialect,
                     const std::vector<std::string>& comments);

/// Prints the warnings and the text's notes to standard error. Writes the text to `--output` or
/// else, unless `--json` is given, to standard output.
void hand_over(const Invocation& invocation, const PrintedModel& printed,
               const std::vector<std::string>& warnings);

/// Writes a model in a dialect, to `--output` or else, unless `--json` is given, to standard
/// output. The notes go to standard error and into the file. Throws BudgetExceeded, and writes
/// nothing, if the text in that dialect should mean the same but does not pass the gate.
[[nodiscard]] PrintedModel deliver_model(const Invocation& invocation,
                                         const aggregators::Written& written,
                                         const std::string& dialect,
                                         const std::vector<std::string>& notes, Budget budget);

}  // namespace aggcheck::cli
