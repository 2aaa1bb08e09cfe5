#include "cli/command.hpp"

namespace aggcheck::cli {

Command export_command() {
  return {.name = "export", .operands = "FILE"};
}

}  // namespace aggcheck::cli
