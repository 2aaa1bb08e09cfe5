#include "cli/command.hpp"

namespace aggcheck::cli {

// Each is defined in the file of its name.
Command check_command();

std::vector<Command> commands() {
  return {
      check_command(),
  };
}

}  // namespace aggcheck::cli
