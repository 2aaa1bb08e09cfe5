#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/run.hpp"
#include "formulas/process.hpp"

int main(int argc, char** argv) {
  aggcheck::guard_process();
  const char* no_colour = std::getenv("NO_COLOR");
  const aggcheck::cli::Console console{
      .out = std::cout,
      .err = std::cerr,
      .colour = isatty(STDOUT_FILENO) == 1 && (no_colour == nullptr || *no_colour == '\0'),
      .progress = isatty(STDERR_FILENO) == 1};
  return static_cast<int>(aggcheck::cli::run({argv + 1, argv + argc}, console));
}
