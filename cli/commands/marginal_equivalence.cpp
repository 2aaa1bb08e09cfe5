#include <ostream>

#include "cli/questions.hpp"
#include "cli/subject.hpp"
#include "engine/counting/questions/principle.hpp"
#include "formulas/syntax/unicode.hpp"
#include "reports/principle_report.hpp"

namespace aggcheck::cli {
namespace {

template <class Result>
Status print_results(const Invocation& invocation, const std::vector<Result>& results,
                     const Vocabulary& vocabulary) {
  invocation.console.out << reports::principle_report(results, vocabulary, invocation.style());
  return status_of(decisive(results).answer());
}

Status marginal_equivalence(const Invocation& invocation) {
  Budget overall = overall_budget(invocation);
  const Subject subject = read_subject(invocation);
  const Vocabulary& vocabulary = subject.vocabulary();
  const std::optional<std::string> unknown = invocation.value("--solve");
  if (!unknown && invocation.has("--size")) {
    throw InputError({.message = "--size goes with --solve",
                      .hint = "the verdict is for all sizes; 'marginal' gives the value at one"});
  }
  const std::vector<Query> queries =
      read_queries(required_flag(invocation, "--query", "Hard"), vocabulary);
  if (!unknown) {
    return print_results(invocation, decide_principle(subject, queries, overall), vocabulary);
  }
  const std::vector<Sizes> sizes =
      sizes_asked(invocation, vocabulary, sizes_for(queries[0], vocabulary));
  return print_results(invocation,
                       solve_principle(subject, queries, sizes, plain_text(*unknown), overall),
                       vocabulary);
}

}  // namespace

Command marginal_equivalence_command() {
  return {.name = "marginal-equivalence",
          .summary = "Decide whether a marginal equals its class-level value at every size",
          .operands = "FILE",
          .flags = reading_flags(
              {{"--query", "ATOM", "A predicate, or an atom such as Grade(s,High)"},
               {"--solve", "PARAM", "Find the value that makes it hold at the given sizes"},
               {"--size", "SIZES", "For --solve, such as 2 or student=1..3,course=1"},
               frequency_flag()}),
          .example = "marginal-equivalence examples/nets/disjunctive.pbn --query Hard",
          .run = marginal_equivalence};
}

}  // namespace aggcheck::cli
