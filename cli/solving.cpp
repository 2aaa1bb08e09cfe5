#include "cli/solving.hpp"

namespace aggcheck::cli {

Flag solve_flag() {
  return {"--solve", "W,V", "Find the values of these parameters that remove the side effect"};
}

Status solve_and_report(const Invocation& /*invocation*/, Question /*question*/) {
  return Status::undecided;
}

}  // namespace aggcheck::cli
