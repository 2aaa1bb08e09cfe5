#include "proofs/kernel/wording.hpp"

#include <fmt/format.h>

namespace aggcheck::proofs {
namespace {

std::string text_of(const Polynomial& polynomial) {
  std::vector<std::string> terms;
  for (const auto& [degrees, coefficient] : polynomial) {
    std::vector<std::string> factors;
    if (degrees.empty() || coefficient.rational()) {
      factors.push_back(to_string(coefficient));
    } else {
      factors.push_back(fmt::format("({})", to_string(coefficient)));
    }
    for (const auto& [axis, degree] : degrees) {
      factors.push_back(degree == 1 ? fmt::format("x{}", axis)
                                    : fmt::format("x{}^{}", axis, degree));
    }
    terms.push_back(fmt::format("{}", fmt::join(factors, "*")));
  }
  return fmt::format("{}", fmt::join(terms, " + "));
}

}  // namespace

std::string to_string(const Form& form) {
  std::vector<std::string> terms;
  for (const auto& [exponent, coefficient] : form) {
    terms.push_back(exponent.empty()
                        ? text_of(coefficient)
                        : fmt::format("({})*exp({})", text_of(coefficient), text_of(exponent)));
  }
  return terms.empty() ? "0" : fmt::format("{}", fmt::join(terms, " + "));
}

std::string to_string(const Cell& cell) {
  std::vector<std::string> sides;
  for (std::size_t axis = 0; axis < cell.size(); ++axis) {
    const auto [low, high] = cell[axis];
    if (low == high) {
      sides.push_back(fmt::format("x{} = {}", axis, low));
    } else if (high != unbounded) {
      sides.push_back(fmt::format("{} <= x{} <= {}", low, axis, high));
    } else if (low > 0) {
      sides.push_back(fmt::format("x{} >= {}", axis, low));
    }
  }
  return sides.empty() ? "{all counts}" : fmt::format("{{{}}}", fmt::join(sides, ", "));
}

std::string to_string(const Point& point) {
  return fmt::format("({})", fmt::join(point, ", "));
}

}  // namespace aggcheck::proofs
