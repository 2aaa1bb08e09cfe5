#include "cli/certificates.hpp"

#include <ostream>

#include "engine/verdicts/deciding/certificate.hpp"
#include "formulas/reading/files.hpp"

namespace aggcheck::cli {

Flag certificate_flag() {
  return {"--certificate", "OUT", "Write a proof of the verdict, for aggcheck-verify"};
}

void certify(const Invocation& invocation, const PosedQuestion& posed, const Verdict& verdict) {
  const std::optional<std::string> path = invocation.value("--certificate");
  if (!path) {
    return;
  }
  // `--certificate *.mln` would take the first model for OUT.
  if (path->ends_with(".mln")) {
    throw InputError(
        {.message = "the certificate would be written to the model file '" + *path + "'",
         .hint = "give --certificate a file of its own, such as proof.json"});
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
  return invocation.value("--certificate") == "-"
             ? Console{.out = console.err, .err = console.err, .warnings = console.warnings}
             : console;
}

}  // namespace aggcheck::cli
