#include "cli/command.hpp"

namespace aggcheck::cli {

Command projective_command() {
  return {.name = "projective", .operands = "FILE"};
}

}  // namespace aggcheck::cli
