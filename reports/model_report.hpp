// The results of `compile`, `repair`, `synthesize` and `export`.
#pragma once

#include "engine/aggregators/compilation/compilation.hpp"
#include "engine/aggregators/repair/repair.hpp"
#include "engine/aggregators/synthesis/translation.hpp"
#include "formulas/writing/dialect_printer.hpp"
#include "reports/style.hpp"

namespace aggcheck::reports {

// A model that was written, for programs. People get its text alone.
[[nodiscard]] std::string compilation_json(const aggregators::Compilation& compilation,
                                           const PrintedModel& printed, const Style& style);
[[nodiscard]] std::string repair_json(const Repair& repair, const PrintedModel& printed,
                                      const Style& style);
[[nodiscard]] std::string synthesis_json(const aggregators::Synthesis& synthesis,
                                         const PrintedModel& printed, const Style& style);
[[nodiscard]] std::string export_json(const PrintedModel& printed,
                                      const aggregators::TranslationCheck& check,
                                      const std::vector<std::string>& warnings, const Style& style);

/// The warning for a text that was compared with its model at small sizes alone.
[[nodiscard]] std::string unproved_translation(const aggregators::TranslationCheck& check);

// That there is no model, why, and what the options are.
[[nodiscard]] std::string compilation_refusal(const aggregators::Compilation& compilation,
                                              const Style& style);
[[nodiscard]] std::string repair_refusal(const Repair& repair, const Style& style);
[[nodiscard]] std::string synthesis_refusal(const aggregators::Design& design,
                                            const std::string& aggregator,
                                            const aggregators::Wishes& wishes, const Style& style);

}  // namespace aggcheck::reports
