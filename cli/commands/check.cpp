#include <algorithm>
#include <ostream>

#include "cli/certificates.hpp"
#include "cli/coq.hpp"
#include "cli/deciding.hpp"
#include "cli/questions.hpp"
#include "cli/solving.hpp"
#include "cli/tolerance.hpp"

namespace aggcheck::cli {
namespace {

/// One line for one of several files.
Status check_briefly(const Invocation& invocation, Question question, const std::string& path) {
  const reports::BatchResult result = decide_briefly(invocation, [&] {
    question.source = load(invocation, path);
    return std::move(question);
  });
  const auto* findings = std::get_if<Findings>(&result);
  if (findings != nullptr && !invocation.json()) {
    print_notes(invocation.console, findings->posed);
  }
  const Status failure =
      std::holds_alternative<Diagnostic>(result) ? Status::bad_input : Status::undecided;
  const Status status = findings != nullptr ? prove_for_coq(invocation, *findings) : failure;
  // A full buffer would end in mid-line, and mix with the lines of other processes in a batch.
  invocation.console.out << reports::file_report(path, result, invocation.style()) << std::flush;
  return status;
}

Status check(const Invocation& invocation) {
  const std::vector<std::string>& paths = invocation.operands;
  // A bad tolerance is one error, however many files there are.
  static_cast<void>(tolerance_in(invocation));
  if (invocation.has("--solve") && invocation.has("--coq")) {
    throw InputError({.message = "--solve gives no verdict for Coq to check",
                      .hint = "put a solution in with --set, and then use --coq"});
  }
  if (paths.size() == 1) {
    const auto answer = invocation.has("--solve") ? solve_and_report : decide_and_report;
    return answer(invocation, question_about(invocation, load(invocation, paths[0])));
  }
  if (invocation.has("--solve")) {
    throw InputError({.message = "--solve takes one file", .hint = "solve each file by itself"});
  }
  if (invocation.has("--certificate")) {
    throw InputError({.message = "a certificate proves the verdict on one file",
                      .hint = "check each file by itself, with a certificate of its own"});
  }
  const Question shared = question_about(invocation, {});
  Status highest = Status::yes;
  for (auto path = paths.begin(); path != paths.end() && invocation.console.out; ++path) {
    highest = std::max(highest, check_briefly(invocation, shared, *path));
  }
  return highest;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Decide whether each file adds its children without changing the rest",
          .operands = "FILE",
          .most = any_number,
          .flags = addition_flags(
              {{"--spec", "FILE", "The net that the children must match, in place of #spec lines"},
               tolerance_flag(),
               tolerance_sizes_flag(),
               solve_flag(),
               certificate_flag(),
               coq_flag()}),
          .example = "check examples/or.mln",
          .run = check};
}

}  // namespace aggcheck::cli
