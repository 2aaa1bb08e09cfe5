#include <algorithm>
#include <ostream>

#include "cli/certificates.hpp"
#include "cli/questions.hpp"
#include "cli/reports/verdict_json.hpp"
#include "cli/reports/verdict_text.hpp"

namespace aggcheck::cli {
namespace {

Status print_line(const Invocation& invocation, const std::string& path, const Json& json,
                  const std::string& text, Status status) {
  if (invocation.json()) {
    Json fields{{"file", path}};
    fields.update(json);
    print_json(invocation.console, fields);
  } else {
    invocation.console.out << path << ": " << text << '\n';
  }
  // A full buffer would end in mid-line, and mix with the lines of other processes in a batch.
  invocation.console.out.flush();
  return status;
}

/// One line for one of several files. A bad file does not stop the others.
Status check_briefly(const Invocation& invocation, Question question, const std::string& path) {
  try {
    question.source = load(invocation, path);
    const Findings findings = findings_for(invocation, std::move(question), Detail::brief);
    if (!invocation.json()) {
      print_notes(invocation.console, findings.posed);
    }
    return print_line(invocation, path, verdict_json(findings),
                      verdict_line(findings, invocation.console),
                      status_of(findings.verdict.outcome.holds));
  } catch (const InputError& error) {
    print_error(invocation.console, error);
    const std::string& message = error.diagnostic().message;
    return print_line(invocation, path, {{"error", message}}, "error: " + message,
                      Status::bad_input);
  } catch (const BudgetExceeded& limit) {
    return print_line(invocation, path, limit_json(limit),
                      std::string("undecided: ") + limit.what(), Status::undecided);
  }
}

Status check(const Invocation& invocation) {
  const std::vector<std::string>& paths = invocation.operands;
  if (paths.size() == 1) {
    return decide_and_report(invocation, question_about(invocation, load(invocation, paths[0])));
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
          .flags = addition_flags({certificate_flag()}),
          .example = "check examples/or.mln",
          .run = check};
}

}  // namespace aggcheck::cli
