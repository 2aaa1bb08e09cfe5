#include "cli/models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "formulas/reading/files.hpp"
#include "formulas/reading/includes.hpp"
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

/// The model printed anew, which loses its comments but for the notes.
PrintedModel translated(const aggregators::Written& written, const std::string& dialect,
                        const std::vector<std::string>& notes, Budget& budget) {
  PrintedModel printed = print_in_dialect(written.models[0], dialect);
  std::vector<std::string> comments = written.remarks;
  comments.insert(comments.end(), notes.begin(), notes.end());
  for (const std::string& note : comments) {
    printed.text += fmt::format("{} {}\n", dialect_named(dialect).wfomc ? "#" : "//", note);
  }
  // Rounded weights cancel only nearly, as the printer's own note says.
  if (printed.rounded) {
    return printed;
  }
  const Source text{.name = written.source.name, .text = printed.text};
  const aggregators::Verification verified =
      verify_translation(text, printed.renamed, written, budget);
  if (!verified.written) {
    throw BudgetExceeded("translation", fmt::format("in {}, {}; the native syntax would do",
                                                    dialect_named(dialect).title, verified.reason));
  }
  return printed;
}

}  // namespace

PrintedModel deliver_model(const Invocation& invocation, const aggregators::Written& written,
                           const std::string& dialect, const std::vector<std::string>& notes,
                           Budget budget) {
  const std::string path = invocation.value("--output").value_or("-");
  PrintedModel printed = dialect == "native" && includes_survive(written.source, path)
                             ? PrintedModel{.text = written.source.text}
                             : translated(written, dialect, notes, budget);
  for (const std::string& note : notes) {
    invocation.console.err << render({.message = note}, "warning") << '\n';
  }
  for (const Diagnostic& note : printed.notes) {
    invocation.console.err << render(note, "note") << '\n';
  }
  if (path != "-") {
    write_file(path, printed.text);
  } else if (!invocation.json()) {
    invocation.console.out << printed.text;
  }
  return printed;
}

}  // namespace aggcheck::cli
