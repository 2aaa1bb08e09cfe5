#include <algorithm>
#include <ostream>

#include "cli/deciding.hpp"
#include "formulas/questions/expectations.hpp"
#include "formulas/reading/files.hpp"
#include "formulas/reading/unweighted.hpp"

namespace aggcheck::cli {
namespace {

using Mark = reports::ExpectationReport::Mark;

std::pair<Mark, Status> mark_of(const Expectation& entry, const reports::BatchResult& result) {
  if (std::holds_alternative<Diagnostic>(result)) {
    return {Mark::error, Status::bad_input};
  }
  const auto* findings = std::get_if<Findings>(&result);
  if (findings == nullptr) {
    return {Mark::undecided, Status::undecided};
  }
  // An entry that should hold should match its specification too.
  const Verdict& verdict = findings->verdict;
  const Answer answer = entry.holds ? overall_answer(verdict) : verdict.outcome.holds;
  if (answer == Answer::undecided) {
    return {Mark::undecided, Status::undecided};
  }
  if ((answer == Answer::yes) == entry.holds) {
    return {Mark::passed, Status::yes};
  }
  return {Mark::failed, Status::no};
}

Status expect(const Invocation& invocation) {
  const std::string& path = invocation.operands[0];
  // The warnings are left for the summary.
  const reports::Style style{.json = invocation.json(), .colour = invocation.console.colour};
  reports::ExpectationReport report;
  Status highest = Status::yes;
  const Reading reading{.unweighted = invocation.has("--unweighted") ? Unweighted::numbered
                                                                     : Unweighted::refused};
  for (const Expectation& entry : read_expectations({.name = path == "-" ? "<stdin>" : path,
                                  .text = read_file(path),
                                  .dialect = to_string(reading)})) {
    const reports::BatchResult result = decide_briefly(invocation, [&] { return entry.question; });
    const auto [mark, status] = mark_of(entry, result);
    invocation.console.out << report.add(entry, result, mark, style);
    highest = std::max(highest, status);
  }
  invocation.console.out << report.summary(invocation.style());
  return highest;
}

}  // namespace

Command expect_command() {
  return {.name = "expect",
          .summary = "Run a file of rewrites and checks, each with its expected verdict",
          .operands = "FILE",
          .flags = {{"--unweighted", "",
                     "Give each formula without a weight a parameter: w1, w2, ..."}},
          .example = "expect examples/rewrites.expect",
          .run = expect};
}

}  // namespace aggcheck::cli
