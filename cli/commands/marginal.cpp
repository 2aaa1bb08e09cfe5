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

InquiryText inquiry_text(const Invocation& invocation) {
  InquiryText text{.query = required_flag(invocation, "--query", "Hard")};
  for (const std::string& formula : invocation.values("--given")) {
    text.given.push_back({.name = "--given", .text = formula});
  }
  for (const std::string& list : invocation.values("--closed")) {
    text.closed.push_back({.name = "--closed", .text = list});
  }
  if (const std::optional<std::string> path = invocation.value("--evidence")) {
    if (path == "-" && invocation.operands[0] == "-") {
      throw InputError({.message = "standard input can hold the model or the evidence, not both",
                        .hint = "give --evidence a file"});
    }
    text.evidence = load_source(*path);
  } else if (!text.closed.empty()) {
    throw InputError({.message = "--closed needs --evidence",
                      .hint = "it makes false the atoms that the evidence does not list"});
  }
  return text;
}

std::optional<std::vector<Sizes>> sizes_for_inquiry(const Invocation& invocation,
                                                    const Vocabulary& vocabulary,
                                                    const Inquiry& inquiry) {
  if (!invocation.has("--size")) {
    return std::nullopt;
  }
  std::vector<Sizes> sizes = sizes_asked(invocation, vocabulary, inquiry.within);
  if (!contains(inquiry.within, sizes.back())) {
    throw InputError(
        {.message =
             "--size is " + reports::too_small_text(sizes.back(), inquiry.within, vocabulary),
         .hint = inquiry.atoms.empty()
                     ? "each name in a formula or in the evidence is a member of its own"
                     : "the query's arguments are distinct individuals without a name"});
  }
  return sizes;
}

Status print(const Invocation& invocation, const MarginalTable& report) {
  const bool as_csv = invocation.has("--csv") && !invocation.json();
  invocation.console.out << (as_csv ? reports::marginal_csv(report)
                                    : reports::marginal_report(report, invocation.style()));
  if (report.limit && !invocation.json()) {
    invocation.console.err << reports::limit_text(*report.limit) << '\n';
  }
  if (report.has_values() == Answer::no && !report.conditioning.empty() && !invocation.json()) {
    invocation.console.err << reports::impossibility_text(report.conditioning) << '\n';
  }
  return status_of(report.has_values());
}

Status marginal(const Invocation& invocation) {
  Budget overall = overall_budget(invocation);
  const Subject subject = read_subject(invocation);
  require_learnt_weights(invocation, subject);
  const Vocabulary& vocabulary = subject.vocabulary();
  const Inquiry inquiry = read_inquiry(inquiry_text(invocation), subject.model(), vocabulary);
  warn(invocation.console, inquiry.evidence.warnings);
  const auto sizes = sizes_for_inquiry(invocation, vocabulary, inquiry);
  const std::optional<std::string> plot = invocation.value("--plot");
  if (plot == "-") {
    throw InputError(
        {.message = "standard output is for the report", .hint = "give --plot a file"});
  }
  const DomainId along =
      plot ? plotted_population(sizes.value_or(std::vector<Sizes>{inquiry.usual_sizes()}),
                                vocabulary)
           : DomainId();
  const MarginalTable report =
      marginal_table(subject, inquiry, sizes, invocation.has("--partition"), overall,
                     ProgressLine(invocation.console).counting_callback());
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
      .summary = "Compute a probability in a model or net, at any size and given evidence",
      .operands = "FILE",
      .flags = reading_flags(
          {{"--query", "QUERY", "A predicate, an atom such as Grade(s,High), or a closed formula"},
           {"--given", "FORMULA", "Condition on a closed formula", true},
           {"--evidence", "DB", "Condition on the atoms that a database lists"},
           {"--closed", "P,Q", "Predicates whose atoms are false unless DB lists them", true},
           {"--size", "SIZES", "Such as 100, 1..100 or student=3,course=1"},
           {"--csv", "", "Print the table as CSV"},
           {"--plot", "OUT.svg", "Draw the marginal against the size"},
           {"--partition", "", "Give the partition function too"},
           frequency_flag()}),
      .example = "marginal examples/nets/disjunctive.pbn --query Hard --size student=1..5",
      .run = marginal};
}

}  // namespace aggcheck::cli
