// Why no proof for Coq can be written.
#pragma once

#include <stdexcept>
#include <string>

#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck::coq {

class NotCovered : public std::runtime_error {
 public:
  explicit NotCovered(Diagnostic reason)
      : std::runtime_error(reason.message), reason_(std::move(reason)) {}

  /// Its hint is empty if there is nothing better to try than a certificate.
  [[nodiscard]] const Diagnostic& reason() const { return reason_; }

 private:
  Diagnostic reason_;
};

}  // namespace aggcheck::coq
