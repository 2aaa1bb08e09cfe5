// A file of questions with their expected answers. docs/rewrites.md has the format.
#pragma once

#include <string>
#include <vector>

#include "formulas/questions/question.hpp"

namespace aggcheck {

struct Expectation {
  std::string title;
  /// The line that states the expected verdict.
  Span span;
  bool holds = true;
  /// Its texts keep the line and column that they have in the file.
  Question question;
};

/// Throws InputError for a malformed file. The models in it are not read yet. A file that an entry
/// names is loaded here, from the folder of `source`.
[[nodiscard]] std::vector<Expectation> read_expectations(Source source);

}  // namespace aggcheck
