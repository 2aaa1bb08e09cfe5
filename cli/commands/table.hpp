// The commands, grouped as the help shows them.
#pragma once

#include "cli/command.hpp"

namespace aggcheck::cli {

/// Something that a user sets out to do, and the commands for it.
struct Job {
  std::string title;
  std::vector<Command> commands;
};

[[nodiscard]] std::vector<Job> jobs();

}  // namespace aggcheck::cli
