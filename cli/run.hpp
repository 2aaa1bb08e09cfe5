// The whole program, as a function.
#pragma once

#include "cli/command.hpp"

namespace aggcheck::cli {

/// `arguments` are those after the program's name.
[[nodiscard]] Status run(std::vector<std::string> arguments, const Console& console);

}  // namespace aggcheck::cli
