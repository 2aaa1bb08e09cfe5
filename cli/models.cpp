#include "cli/models.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "formulas/reading/files.hpp"
#include "formulas/reading/includes.hpp"
#include "formulas/reading/reader.hpp"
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

}  // namespace

void deliver_model(const Invocation& invocation, const Source& model, const std::string& dialect,
                   bool exact, Json fields) {
  const std::string path = invocation.value("--output").value_or("-");
  // The native text keeps its comments.
  const PrintedModel printed = dialect == "native" && includes_survive(model, path)
                                   ? PrintedModel{.text = model.text}
                                   : print_in_dialect(read_model(model), dialect);
  for (const Diagnostic& note : printed.notes) {
    invocation.console.err << render(note, "note") << '\n';
  }
  if (path != "-") {
    write_file(path, printed.text);
  }
  if (invocation.json()) {
    fields.update({{"exact", exact && !printed.rounded},
                   {"rounded", printed.rounded},
                   {"model", printed.text}});
    print_json(invocation.console, fields);
  } else if (path == "-") {
    invocation.console.out << printed.text;
  }
}

void explain_refusal(const Console& console, const std::string& headline, const std::string& reason,
                     const std::vector<std::string>& options) {
  console.err << headline << ":\n  " << reason << ".\n";
  for (const std::string& option : options) {
    console.err << "  " << option << ".\n";
  }
}

}  // namespace aggcheck::cli
