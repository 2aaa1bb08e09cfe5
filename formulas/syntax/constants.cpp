#include "formulas/syntax/constants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace aggcheck {

std::string constant_text(const std::string& name) {
  const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const bool capital = !name.empty() && name.front() >= 'A' && name.front() <= 'Z';
  const bool plain =
      capital ? std::ranges::all_of(name, is_word) : std::ranges::all_of(name, is_digit);
  if (plain && !name.empty()) {
    return name;
  }
  return fmt::format("{0}{1}{0}", name.find('"') == std::string::npos ? '"' : '\'', name);
}

}  // namespace aggcheck
