#include <fmt/format.h>

#include <ostream>

#include "cli/questions.hpp"
#include "cli/reports/score_report.hpp"
#include "cli/subject.hpp"
#include "engine/counting/scores/conditionals.hpp"
#include "formulas/reading/files.hpp"

namespace aggcheck::cli {
namespace {

void require_values(const Subject& subject) {
  for (const Parameter& parameter : subject.model().parameters) {
    if (!subject.question().settings.contains(parameter.name)) {
      throw InputError({parameter.span,
                        fmt::format("a score needs a value for '{}'", parameter.name),
                        fmt::format("give it as in --set {}=0.5", parameter.name)});
    }
  }
}

Status score(const Invocation& invocation) {
  const std::string path = required_flag(invocation, "--db", "school.db").text;
  const Subject subject(invocation);
  require_values(subject);
  const Database database = read_database(load_source(path), subject.model(), subject.vocabulary());
  const auto marginal_of = [&](const Query& query, Budget& budget) {
    return subject.marginal(query, budget);
  };
  Budget overall = overall_budget(invocation);
  Budget for_marginals = overall.share(Budget::default_steps);
  Budget for_conditionals = overall.share(Budget::default_steps);
  const Score found{
      .marginals = score_marginals(database, subject.vocabulary(), marginal_of, for_marginals),
      .cll = subject.net() != nullptr
                 ? conditional_likelihood(*subject.net(), database, for_conditionals)
                 : conditional_likelihood(*subject.mln(), database, for_conditionals)};
  if (invocation.json()) {
    print_json(invocation.console, score_json(found, database));
  } else {
    invocation.console.out << score_text(found, database);
  }
  return found.marginals.mll.limit || found.cll.limit ? Status::undecided : Status::yes;
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Set the frequencies of a database beside the marginals of a model or net",
          .operands = "FILE",
          .flags = reading_flags({{"--db", "DB", "The true ground atoms, one on each line"}}),
          .example = "score examples/nets/average.pbn --db examples/nets/school.db",
          .run = score};
}

}  // namespace aggcheck::cli
