#include "cli/models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "formulas/reading/files.hpp"
#include "formulas/reading/includes.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/syntax/dialect.hpp"
#include "formulas/writing/dialect_printer.hpp"

namespace aggcheck::cli {
namespace {

/// Whether the model's `#include` lines would name the same files in the file at `path`.
bool includes_survive(const Source& model, const std::string& path) {
  return path == "-" || std::ranges::all_of(model.includes, [&](const auto& entry) {
           std::error_code missing;
           return std::filesystem::equivalent(included_path(model.name, entry.first),
                                              included_path(path, entry.first), missing);
         });
}

/// Whether the text means without any flag what it meant with those of this command.
bool stands_alone(const Source& model, const std::string& path) {
  return reading_of(model).unweighted == Unweighted::refused && includes_survive(model, path);
}

[[noreturn]] void refuse_translation(const std::string& dialect, const std::string& reason) {
  const Dialect& named = dialect_named(dialect);
  throw BudgetExceeded("translation",
                       fmt::format("in {}, {}{}", named.title, reason,
                                   named.name == "native" ? "" : "; the native syntax would do"));
}

/// The model printed anew, which loses its comments but for the notes.
PrintedModel translated(const aggregators::Written& written, const std::string& dialect,
                        const std::vector<std::string>& notes, Budget& budget) {
  PrintedModel printed = print_in_dialect(written.models[0], dialect);
  append_comments(printed, dialect, written.remarks);
  append_comments(printed, dialect, notes);
  // Rounded weights cancel only nearly, so such a text can only be compared with the model.
  if (printed.rounded) {
    const auto check = aggregators::check_translation(written.models[0], printed, budget);
    if (check.same == Answer::no) {
      refuse_translation(dialect, check.reason);
    }
    return printed;
  }
  const Source text{.name = "the translation", .text = printed.text};
  const aggregators::Verification verified =
      verify_translation(text, printed.renamed, written, budget);
  if (!verified.written) {
    refuse_translation(dialect, verified.reason);
  }
  return printed;
}

}  // namespace

aggregators::TranslationCheck require_same_model(const Model& model, const PrintedModel& printed,
                                                 const std::string& dialect, Budget& budget) {
  aggregators::TranslationCheck check = aggregators::check_translation(model, printed, budget);
  if (check.same == Answer::no) {
    refuse_translation(dialect, check.reason);
  }
  if (check.same == Answer::undecided && check.compared_up_to.value_or(0) == 0) {
    refuse_translation(dialect, "the text could not be compared with the model: " + check.reason);
  }
  return check;
}

void append_comments(PrintedModel& printed, const std::string& dialect,
                     const std::vector<std::string>& comments) {
  for (const std::string& comment : comments) {
    printed.text += fmt::format("{} {}\n", dialect_named(dialect).wfomc ? "#" : "//", comment);
  }
}

void hand_over(const Invocation& invocation, const PrintedModel& printed,
               const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    invocation.console.err << render({.message = warning}, "warning") << '\n';
  }
  for (const Diagnostic& note : printed.notes) {
    invocation.console.err << render(note, "note") << '\n';
  }
  if (const std::string path = invocation.value("--output").value_or("-"); path != "-") {
    write_file(path, printed.text);
  } else if (!invocation.json()) {
    invocation.console.out << printed.text;
  }
}

PrintedModel deliver_model(const Invocation& invocation, const aggregators::Written& written,
                           const std::string& dialect, const std::vector<std::string>& notes,
                           Budget budget) {
  if (dialect_named(dialect).tuffy) {
    invocation.console.err << "note: Tuffy's dialect is only read, so the result is in the native "
                              "syntax, without closed-world marks\n";
    return deliver_model(invocation, written, "native", notes, budget);
  }
  const std::string path = invocation.value("--output").value_or("-");
  PrintedModel printed = dialect == "native" && stands_alone(written.source, path)
                             ? PrintedModel{.text = written.source.text}
                             : translated(written, dialect, notes, budget);
  hand_over(invocation, printed, notes);
  return printed;
}

}  // namespace aggcheck::cli
