// From the command line to a command.
#pragma once

#include <variant>

#include "cli/command.hpp"

namespace aggcheck::cli {

struct Request {
  Status (*run)(const Invocation&);
  Invocation invocation;
};

/// The status instead, once the help, the version or a usage error has been printed.
[[nodiscard]] std::variant<Request, Status> parse_arguments(std::vector<std::string> arguments,
                                                            const Console& console);

}  // namespace aggcheck::cli
