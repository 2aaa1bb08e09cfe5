#include "cli/tolerance.hpp"

#include <fmt/format.h>

#include "cli/subject.hpp"
#include "engine/counting/distortion/harm.hpp"
#include "formulas/reading/reader.hpp"

namespace aggcheck::cli {

Flag tolerance_flag() {
  return {"--tolerance", "EPS",
          "Accept a side effect that moves no odds by more than a factor e^EPS"};
}

Flag tolerance_sizes_flag() {
  return {"--size", "SIZES", "With --tolerance: 100, 1..100 or student=1..30,course=5"};
}

std::optional<Real> tolerance_in(const Invocation& invocation) {
  const std::optional<std::string> text = invocation.value("--tolerance");
  if (!text) {
    if (invocation.has("--size")) {
      throw InputError({.message = "--size goes with --tolerance",
                        .hint = "an exact verdict is about all sizes at once"});
    }
    return std::nullopt;
  }
  for (const char* flag : {"--certificate", "--coq", "--solve"}) {
    if (invocation.has(flag)) {
      throw InputError({.message = fmt::format("{} does not go with --tolerance", flag),
                        .hint = fmt::format("{} is about the exact verdict", flag)});
    }
  }
  if (text->ends_with('%')) {
    throw InputError({.message = "--tolerance takes a plain number, not a percentage",
                      .hint = "0.01 lets a probability change by about 1%"});
  }
  const Expression written = read_expression({.name = "--tolerance", .text = *text});
  Real limit = Weights().value(written);
  if (sign(limit).value_or(-1) < 0) {
    throw InputError({.span = written.span,
                      .message = "a tolerance is a number that is not negative",
                      .hint = "0.001 lets a probability change by about 0.1%"});
  }
  return limit;
}

std::vector<Point> sizes_to_tolerate(const Invocation& invocation, const Vocabulary& vocabulary) {
  const Box possible = distortion::possible_sizes(vocabulary);
  std::vector<Point> all = sizes_asked(invocation, vocabulary, possible);
  std::erase_if(all, [&](const Point& sizes) { return !contains(possible, sizes); });
  if (all.empty()) {
    throw InputError(
        {.message = "these sizes have no room for the members that the formulas name",
         .hint = fmt::format("the least are {}", sizes_text(corner(possible), vocabulary))});
  }
  return all;
}

}  // namespace aggcheck::cli
