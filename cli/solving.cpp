#include "cli/solving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "cli/questions.hpp"
#include "reports/solving_report.hpp"

namespace aggcheck::cli {
namespace {

/// They ask about one model, and a solution has yet to be chosen.
constexpr std::array flags_without_solve = {"--certificate", "--coq", "--tolerance", "--size",
                                            "--spec"};

std::vector<std::string> unknowns_in(const Invocation& invocation) {
  std::vector<std::string> names;
  for (const std::string& name : names_in(invocation, "--solve")) {
    if (std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  if (names.empty()) {
    throw InputError(
        {.message = "--solve needs the name of a parameter", .hint = "write it as in --solve w,v"});
  }
  return names;
}

}  // namespace

Flag solve_flag() {
  return {"--solve", "W,V", "Find the values of these parameters that remove the side effect",
          true};
}

Status solve_and_report(const Invocation& invocation, Question question) {
  for (const char* flag : flags_without_solve) {
    if (invocation.has(flag)) {
      throw InputError(
          {.message = fmt::format("--solve does not go with {}", flag),
           .hint = fmt::format("solve first, then check with {} and a solution in --set", flag)});
    }
  }
  const std::vector<std::string> unknowns = unknowns_in(invocation);
  const Budget budget = invocation.budget();
  const PosedQuestion posed = pose_with_notes(invocation, std::move(question));
  const SolvedWeights solved = solve_weights(posed, unknowns, budget);
  invocation.console.out << reports::solving_report(solved, posed, invocation.style());
  return status_of(solved.exist());
}

}  // namespace aggcheck::cli
