// How the name of a constant is written.
#pragma once

#include <string>

namespace aggcheck {

/// The name, in quotation marks if it could be taken for anything but a constant.
[[nodiscard]] std::string constant_text(const std::string& name);

}  // namespace aggcheck
