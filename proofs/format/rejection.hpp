// Why a well-formed certificate proves nothing.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace aggcheck::proofs {

class Rejection : public std::runtime_error {
 public:
  Rejection(const std::string& wanted, const std::string& given,
            std::optional<std::size_t> at = std::nullopt)
      : std::runtime_error("expected " + wanted + "; found " + given),
        expected(wanted),
        found(given),
        step(at) {}

  std::string expected;
  std::string found;
  /// Absent when the fault is in the question or the claim.
  std::optional<std::size_t> step;
};

}  // namespace aggcheck::proofs
