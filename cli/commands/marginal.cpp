
#include <ostream>

#include "cli/questions.hpp"
#include "cli/subject.hpp"
#include "engine/counting/questions/marginal_table.hpp"
#include "formulas/reading/files.hpp"
#include "reports/marginal_report.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::cli {
namespace {

/// The first population whose size changes from row to row. The others must keep theirs, or
/// change with it.
DomainId plotted_population(const std::vector<Sizes>& sizes, const Vocabulary& vocabulary) {
  const std::vector<DomainId> populations = open_populations(vocabulary);
  for (const DomainId domain : populations) {
    if (sizes.back()[domain] - sizes.front()[domain] + 1 == sizes.size()) {
      return domain;
    }
  }
  throw InputError({.message = "--plot needs one population that grows",
                    .hint = "give one range, as in --size student=1..20,course=1"});
}

void require_numbers(const MarginalTable& report) {
  for (const MarginalRow& row : report.series[0].rows) {
    if (row.probability && !row.probability->ball) {
      throw InputError({.message = "--plot needs a value for each parameter",
                        .hint = "give them as in --set w=1.5"});
    }
  }
}

Status print(const Invocation& invocation, const MarginalTable& report) {
  const bool as_csv = invocation.has("--csv") && !invocation.json();
  invocation.console.out << (as_csv ? reports::marginal_csv(report)
                                    : reports::marginal_report(report, invocation.style()));
  if (report.limit && !invocation.json()) {
    invocation.console.err << reports::limit_text(*report.limit) << '\n';
  }
  return status_of(report.has_values());
}

Status marginal(const Invocation& invocation) {
  Budget overall = overall_budget(invocation);
  const Subject subject = read_subject(invocation);
  const Vocabulary& vocabulary = subject.vocabulary();
  const std::vector<Query> queries =
      read_queries(required_flag(invocation, "--query", "Hard"), vocabulary);
  const Box within = sizes_for(queries[0], vocabulary);
  const std::vector<Sizes> sizes = sizes_asked(invocation, vocabulary, within);
  if (!contains(within, sizes.back())) {
    throw InputError(
        {.message = "--size is " + reports::too_small_text(sizes.back(), within, vocabulary),
         .hint = "the query's arguments are distinct individuals without a name"});
  }
  const std::optional<std::string> plot = invocation.value("--plot");
  if (plot == "-") {
    throw InputError(
        {.message = "standard output is for the report", .hint = "give --plot a file"});
  }
  const DomainId along = plot ? plotted_population(sizes, vocabulary) : DomainId();
  const MarginalTable report =
      marginal_table(subject, queries, sizes, invocation.has("--partition"), overall);
  if (plot && !report.limit) {
    require_numbers(report);
    write_file(*plot, reports::marginal_svg(report, along));
  }
  return print(invocation, report);
}

}  // namespace

Command marginal_command() {
  return {
      .name = "marginal",
      .summary = "Compute the probability of a ground atom of a model or net, at any size",
      .operands = "FILE",
      .flags = reading_flags({{"--query", "ATOM", "A predicate, or an atom such as Grade(s,High)"},
                              {"--size", "SIZES", "Such as 100, 1..100 or student=3,course=1"},
                              {"--csv", "", "Print the table as CSV"},
                              {"--plot", "OUT.svg", "Draw the marginal against the size"},
                              {"--partition", "", "Give the partition function too"},
                              frequency_flag()}),
      .example = "marginal examples/nets/disjunctive.pbn --query Hard --size student=1..5",
      .run = marginal};
}

}  // namespace aggcheck::cli
