// Certificates as JSON text.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "proofs/format/certificate.hpp"

namespace aggcheck::proofs {

/// The text is not a certificate at all, or is past a limit of size or nesting.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws Malformed, also for an unknown version, an unknown field and a repeated key.
[[nodiscard]] Certificate read_certificate(std::string_view text);

/// Throws BudgetExceeded if the text would be too long to be read again.
[[nodiscard]] std::string write_certificate(Certificate certificate);

}  // namespace aggcheck::proofs
