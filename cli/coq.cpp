#include "cli/coq.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "engine/coq/names.hpp"
#include "engine/coq/not_covered.hpp"
#include "engine/coq/proof.hpp"
#include "formulas/reading/files.hpp"
#include "proofs/coq/library.hpp"
#include "proofs/format/statement.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::cli {
namespace {

using Path = std::filesystem::path;
using CoqFiles = std::map<Path, std::string>;

/// The first line of each file, by which aggcheck knows that it may write the file again.
std::string signature_of(const Path& file) {
  constexpr std::string_view text = "Written by aggcheck, which may write this file again.";
  return file.extension() == ".v" ? fmt::format("(* {} *)", text) : fmt::format("# {}", text);
}

std::optional<std::string> text_at(const Path& file) {
  std::error_code unreadable;
  if (!std::filesystem::exists(std::filesystem::symlink_status(file, unreadable))) {
    return std::nullopt;
  }
  return std::filesystem::is_regular_file(file, unreadable) ? read_file(file) : "";
}

bool is_pipe(const Source& source) {
  return !std::filesystem::is_regular_file(source.name) || source.name.starts_with("/dev/");
}

/// A file is known by its path from the folder, and a text without one by its fingerprint.
void identify(Source& source, const Path& folder) {
  source.name = is_pipe(source)
                    ? fmt::format("the text {:x}", std::hash<std::string>()(source.text))
                    : std::filesystem::relative(source.name, absolute(folder)).string();
}

std::string question_comment(Question question, const Path& folder) {
  identify(question.source, folder);
  if (question.other) {
    identify(*question.other, folder);
  }
  return fmt::format("(* The question: {} *)", coq::comment_text(proofs::question_text(question)));
}

/// What a reader might take the theorem to say, although it does not.
std::vector<std::string> caveats_of(const Findings& findings) {
  std::vector<std::string> caveats;
  if (!findings.posed.specification.empty()) {
    caveats.emplace_back("The claim does not say whether the model matches its specification.");
  }
  if (findings.vacuous) {
    caveats.emplace_back("The claim is empty: the hard formulas allow no world at any size.");
  }
  return caveats;
}

/// The model's name, with a number after it if another question has that name in the folder.
std::string theorem_name(const Path& folder, const Question& question) {
  const auto stem = [](const Source& source) {
    return is_pipe(source) ? "model" : Path(source.name).stem().string();
  };
  std::string name = stem(question.source);
  if (question.kind == Question::Kind::formulas) {
    name = "formulas";
  } else if (question.kind != Question::Kind::dependence) {
    name = fmt::format("{}_vs_{}", stem(question.other.value()), name);
  }
  name = coq::module_name(name);
  for (int copy = 1;; ++copy) {
    std::string numbered = copy == 1 ? name : fmt::format("{}_{}", name, copy);
    const Path file = folder / (numbered + "_statement.v");
    const std::optional<std::string> text = text_at(file);
    if (!text || !text->starts_with(signature_of(file)) ||
        text->find(question_comment(question, folder)) != std::string::npos) {
      return numbered;
    }
  }
}

/// A file that is as it should be is left alone, so that make does not check it again.
void write_all(const Path& folder, const CoqFiles& files) {
  for (const auto& [file, text] : files) {
    const std::optional<std::string> old = text_at(folder / file);
    if (old && !old->starts_with(signature_of(file))) {
      throw InputError({.message = fmt::format("'{}' exists, and aggcheck did not write it",
                                               (folder / file).string()),
                        .hint = "move it away, or give --coq a folder of its own"});
    }
  }
  std::error_code failure;
  std::filesystem::create_directories(folder / "library", failure);
  if (failure) {
    throw InputError({.message = fmt::format("cannot make the folder '{}': {}",
                                             (folder / "library").string(), failure.message()),
                      .hint = "give --coq a folder that is new, or that can be written to"});
  }
  for (const auto& [file, text] : files) {
    const std::string whole = fmt::format("{}\n{}", signature_of(file), text);
    if (text_at(folder / file) != whole) {
      write_file(folder / file, whole);
    }
  }
}

void write_theorem(const Invocation& invocation, const Path& folder, const Findings& findings) {
  const PosedQuestion& posed = findings.posed;
  const std::string name = theorem_name(folder, posed.question);
  Budget budget = invocation.budget();
  const coq::Theorem theorem = coq::theorem_of(posed, findings.verdict.outcome, name, budget);
  std::string preamble = question_comment(posed.question, folder) + '\n';
  std::string notes =
      fmt::format("note: the claim is in {}, and 'make -C {}' has Coq check its proof.\n",
                  (folder / (name + "_statement.v")).string(), reports::shell_word(folder));
  for (const std::string& caveat : caveats_of(findings)) {
    preamble += fmt::format("(* {} *)\n", caveat);
    notes += fmt::format("  {}\n", caveat);
  }
  CoqFiles files{{name + "_statement.v", preamble + theorem.statement},
                 {name + "_proof.v", theorem.proof}};
  for (const auto& [file, text] : proofs::coq_library()) {
    files.emplace(file, text);
  }
  write_all(folder, files);
  invocation.console.err << notes;
}

void explain_refusal(const Invocation& invocation, const Path& folder, const Question& question,
                     Diagnostic reason) {
  reason.message = fmt::format("no proof for Coq of {}: {}", question.source.name, reason.message);
  if (reason.hint.empty()) {
    reason.hint = "--certificate writes a proof that aggcheck-verify checks";
  }
  const std::string text = render(reason, "note");
  invocation.console.err << text << (text.ends_with('\n') ? "" : "\n");
  invocation.console.warnings->push_back(reason.message);
  const Path earlier = folder / (theorem_name(folder, question) + "_statement.v");
  if (text_at(earlier)) {
    invocation.console.err << fmt::format(
        "note: {} is left as it was, and may be about an earlier form of the model\n",
        earlier.string());
  }
}

}  // namespace

Flag coq_flag() {
  return {"--coq", "DIR", "Write a proof of the verdict that Coq checks, with 'make -C DIR'"};
}

Status prove_for_coq(const Invocation& invocation, const Findings& findings) {
  const PosedQuestion& posed = findings.posed;
  const Status status = status_of(overall_answer(findings));
  const std::optional<std::string> folder = invocation.value("--coq");
  if (!folder) {
    return status;
  }
  if (folder->empty() || *folder == "-" || folder->ends_with(".mln")) {
    throw InputError({.message = fmt::format("'{}' is no name for a folder of proofs", *folder),
                      .hint = "name one after --coq, as in --coq proof"});
  }
  try {
    write_theorem(invocation, *folder, findings);
    return status;
  } catch (const coq::NotCovered& refusal) {
    explain_refusal(invocation, *folder, posed.question, refusal.reason());
  } catch (const BudgetExceeded& limit) {
    explain_refusal(invocation, *folder, posed.question, {.message = limit.what()});
  }
  return Status::undecided;
}

}  // namespace aggcheck::cli
