#include "cli/certificates.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "engine/certificates/writer.hpp"
#include "formulas/text/files.hpp"
#include "formulas/text/includes.hpp"

namespace aggcheck::cli {
namespace {

/// Whether the source was read from the file, under whatever name.
bool is_read_from(const Source& source, const std::string& file) {
  std::vector<std::string> paths{source.name == "<stdin>" ? "/dev/stdin" : source.name};
  for (const auto& [key, text] : source.includes) {
    paths.push_back(included_path(source.name, key));
  }
  return std::ranges::any_of(paths, [&](const std::string& path) {
    std::error_code missing;
    return std::filesystem::equivalent(path, file, missing);
  });
}

}  // namespace

Flag certificate_flag() {
  return {"--certificate", "OUT", "Write a proof of the verdict, for aggcheck-verify"};
}

void require_inputs_kept(const Invocation& invocation, const Question& question) {
  const std::string path = invocation.value("--certificate").value_or("-");
  if (path != "-" && (is_read_from(question.source, path) ||
                      (question.other && is_read_from(*question.other, path)))) {
    throw InputError({.span = {.source = std::make_shared<const Source>(Source{.name = path})},
                      .message = "the certificate would replace this input",
                      .hint = "give --certificate another file, such as proof.json"});
  }
}

void certify(const Invocation& invocation, const PosedQuestion& posed, const Verdict& verdict) {
  const std::optional<std::string> path = invocation.value("--certificate");
  if (!path) {
    return;
  }
  if (!verdict.outcome.proof) {
    invocation.console.err
        << "note: an undecided verdict has no certificate, so none was written\n";
    return;
  }
  Budget budget = invocation.budget();
  const std::string certificate = certificate_of(posed, verdict, budget);
  if (*path == "-") {
    invocation.console.out << certificate;
  } else {
    write_file(*path, certificate);
  }
}

Console console_for_report(const Invocation& invocation) {
  const Console& console = invocation.console;
  return invocation.value("--certificate") == "-" ? Console{.out = console.err, .err = console.err}
                                                  : console;
}

}  // namespace aggcheck::cli
