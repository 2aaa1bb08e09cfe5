#include <ostream>

#include "cli/certificates.hpp"
#include "cli/coq.hpp"
#include "cli/deciding.hpp"
#include "cli/questions.hpp"
#include "formulas/reading/files.hpp"
#include "formulas/writing/smt2.hpp"
#include "reports/json.hpp"

namespace aggcheck::cli {
namespace {

Question question_of(const Invocation& invocation) {
  const bool formulas = invocation.has("--formulas");
  if (formulas && invocation.has("--conditional")) {
    throw InputError({.message = "--formulas and --conditional ask different questions",
                      .hint = "give one of them"});
  }
  const auto text = [&](std::size_t operand, const char* name) {
    const std::string& given = invocation.operands[operand];
    if (!formulas) {
      return load(invocation, given);
    }
    return Source{.name = name,
                  .text = given == "-" ? read_file(given) : given,
                  .dialect = invocation.value("--dialect").value_or("")};
  };
  const Source old_text = text(0, "<first formula>");
  Question question =
      question_about(invocation, text(1, "<second formula>"), Question::Kind::distribution);
  question.other = old_text;
  if (formulas || invocation.has("--conditional")) {
    question.kind = formulas ? Question::Kind::formulas : Question::Kind::conditional;
  }
  return question;
}

Status equiv(const Invocation& invocation) {
  Question question = question_of(invocation);
  if (!invocation.has("--smt2")) {
    return decide_and_report(invocation, std::move(question));
  }
  if (question.kind != Question::Kind::formulas) {
    throw InputError({.message = "--smt2 writes the equivalence of two formulas, not of models",
                      .hint = "use it with --formulas F G"});
  }
  const std::string script = equivalence_as_smt2(pose(question).models[0]);
  const std::string path = invocation.value("--smt2").value_or("");
  if (!path.empty() && path != "-") {
    write_file(path, script);
    return decide_and_report(invocation, std::move(question));
  }
  if (invocation.has("--certificate") || invocation.has("--coq")) {
    throw InputError({.message = "--smt2 without a file decides nothing, so there is no proof",
                      .hint = "name a file after --smt2"});
  }
  if (invocation.json()) {
    invocation.console.out << reports::text_json("smt2", script, invocation.style());
  } else {
    invocation.console.out << script;
  }
  return Status::yes;
}

}  // namespace

Command equiv_command() {
  return {
      .name = "equiv",
      .summary = "Decide whether two models, or two formulas, mean the same at every size",
      .operands = "OLD_NEW",
      .fewest = 2,
      .most = 2,
      .flags = role_flags(
          {{"--conditional", "", "Compare only the children's distribution given their parents"},
           {"--formulas", "", "OLD and NEW are two formulas, not files"},
           {"--smt2", "[OUT]",
            "Write the formulas' equivalence as SMT-LIB; with no OUT, print only that"},
           certificate_flag(),
           coq_flag()}),
      .example = "equiv --formulas '!(EXIST x A(x))' 'FORALL x !A(x)'",
      .run = equiv};
}

}  // namespace aggcheck::cli
