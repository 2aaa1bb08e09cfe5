// A classification, for people and for programs.
#pragma once

#include "cli/json.hpp"
#include "engine/aggregators/classification/classification.hpp"

namespace aggcheck::cli {

[[nodiscard]] Json classification_json(const aggregators::Classification& found);

/// The answer in one sentence about `subject`.
[[nodiscard]] std::string classification_headline(const aggregators::Classification& found,
                                                  const std::string& subject);

/// Each kind of encoding with its reason, and the saturation.
[[nodiscard]] std::string classification_details(const aggregators::Classification& found);

}  // namespace aggcheck::cli
