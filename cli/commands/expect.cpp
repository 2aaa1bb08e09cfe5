#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/questions.hpp"
#include "cli/reports/phrases.hpp"
#include "cli/reports/verdict_json.hpp"
#include "cli/reports/verdict_text.hpp"
#include "formulas/questions/expectations.hpp"
#include "formulas/reading/files.hpp"

namespace aggcheck::cli {
namespace {

/// What came of one entry. Its status is `yes` when the verdict is the expected one.
struct Finding {
  Status status = Status::yes;
  std::string text;
  Json json;
};

Finding try_entry(const Invocation& invocation, const Expectation& entry) {
  try {
    const Findings findings = findings_for(invocation, entry.question, Detail::brief);
    const Answer holds = findings.verdict.outcome.holds;
    const Status settled = (holds == Answer::yes) == entry.holds ? Status::yes : Status::no;
    return {holds == Answer::undecided ? Status::undecided : settled,
            verdict_line(findings, {.out = invocation.console.out, .err = invocation.console.err}),
            verdict_json(findings)};
  } catch (const InputError& error) {
    print_error(invocation.console, error);
    return {Status::bad_input, error.diagnostic().message, {{"error", error.diagnostic().message}}};
  } catch (const BudgetExceeded& limit) {
    return {Status::undecided, limit.what(), limit_json(limit)};
  }
}

std::string mark(const Console& console, Status status) {
  switch (status) {
    case Status::yes:
      return coloured(console, Answer::yes, "ok       ");
    case Status::no:
      return coloured(console, Answer::no, "FAILED   ");
    case Status::bad_input:
      return coloured(console, Answer::no, "ERROR    ");
    case Status::undecided:
      break;
  }
  return coloured(console, Answer::undecided, "UNDECIDED");
}

Status expect(const Invocation& invocation) {
  const Console& console = invocation.console;
  const std::string& path = invocation.operands[0];
  std::map<Status, std::size_t> tally;
  Json results = Json::array();
  for (const Expectation& entry : read_expectations({.name = path, .text = read_file(path)})) {
    Finding finding = try_entry(invocation, entry);
    ++tally[finding.status];
    const std::string expected =
        verdict_word(entry.question.kind, entry.holds ? Answer::yes : Answer::no);
    if (invocation.json()) {
      finding.json.update({{"title", entry.title},
                           {"line", entry.span.line()},
                           {"expected", expected},
                           {"passed", finding.status == Status::yes}});
      results.push_back(std::move(finding.json));
    } else {
      const std::string miss =
          finding.status == Status::yes
              ? ""
              : fmt::format("; {} expects {}", place_text(entry.span), expected);
      console.out << fmt::format("{} {} ({}{})\n", mark(console, finding.status), entry.title,
                                 finding.text, miss);
    }
  }
  const Status highest = tally.rbegin()->first;
  if (invocation.json()) {
    print_json(console, {{"passed", tally[Status::yes]},
                         {"failed", tally[Status::no]},
                         {"errors", tally[Status::bad_input]},
                         {"undecided", tally[Status::undecided]},
                         {"results", results}});
  } else {
    console.out << fmt::format("\n{} passed, {} failed, {} undecided, {}\n", tally[Status::yes],
                               tally[Status::no], tally[Status::undecided],
                               counted(tally[Status::bad_input], "error"));
  }
  return highest;
}

}  // namespace

Command expect_command() {
  return {.name = "expect",
          .summary = "Run a file of rewrites and checks, each with its expected verdict",
          .operands = "FILE",
          .example = "expect examples/rewrites.expect",
          .run = expect};
}

}  // namespace aggcheck::cli
