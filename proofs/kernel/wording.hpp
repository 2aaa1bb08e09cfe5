// Mathematics as text, for rejections. No acceptance rests on it. Axis number i is written `xi`.
#pragma once

#include <string>

#include "proofs/kernel/cells.hpp"

namespace aggcheck::proofs {

using aggcheck::to_string;

[[nodiscard]] std::string to_string(const Form& form);
/// Such as "{x0 = 1, x2 >= 3}".
[[nodiscard]] std::string to_string(const Cell& cell);
[[nodiscard]] std::string to_string(const Point& point);

}  // namespace aggcheck::proofs
