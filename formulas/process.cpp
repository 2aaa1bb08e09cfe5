#include "formulas/process.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace aggcheck {

void guard_process() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_terminate([] {
    constexpr int undecided = 3;
    std::fputs("undecided: the program could not go on (limit: internal error)\n", stderr);
    std::_Exit(undecided);
  });
}

}  // namespace aggcheck
