#include "formulas/syntax/dialect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace aggcheck {

const Dialect& dialect_named(std::string_view name, const Span& span) {
  using namespace dialects;
  const auto lowered = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
  for (const Dialect* dialect :
       {&native, &alchemy, &forclift, &pracmln, &prac, &probcog, &wfomc, &wfomcs, &tuffy}) {
    if (std::ranges::equal(name, dialect->grammar, {}, lowered)) {
      return *dialect;
    }
  }
  throw InputError(
      {span, fmt::format("there is no dialect '{}'", name),
       "there are native, alchemy, forclift, pracmln, probcog, wfomc, wfomcs and tuffy"});
}

}  // namespace aggcheck
