#include <ostream>

#include "cli/questions.hpp"
#include "cli/subject.hpp"
#include "engine/counting/questions/score.hpp"
#include "formulas/reading/files.hpp"
#include "reports/score_report.hpp"

namespace aggcheck::cli {
namespace {

Status score(const Invocation& invocation) {
  Budget overall = overall_budget(invocation);
  const std::string path = required_flag(invocation, "--db", "school.db").text;
  const Subject subject = read_subject(invocation);
  const Database database = read_database(load_source(path), subject.model(), subject.vocabulary());
  warn(invocation.console, database.warnings);
  const Score found =
      score_of(subject, database, overall, ProgressLine(invocation.console).counting_callback());
  invocation.console.out << reports::score_report(found, database, invocation.style());
  return found.is_complete() ? Status::yes : Status::undecided;
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Set the frequencies of a database beside the marginals of a model or net",
          .operands = "FILE",
          .flags = reading_flags({{"--db", "DB", "The true ground atoms, one on each line"}}),
          .example = "score examples/nets/average.pbn --db examples/nets/school.db",
          .run = score};
}

}  // namespace aggcheck::cli
