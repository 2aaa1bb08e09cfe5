#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/questions.hpp"
#include "cli/reports/principle_report.hpp"
#include "engine/counting/bayes_nets/net_marginal.hpp"
#include "formulas/nets/net_reader.hpp"

namespace aggcheck::cli {
namespace {

/// One ground atom, with what it is compared with.
struct Compared {
  Compared(const Invocation& invocation, const Subject& subject, const Query& query, Budget& budget)
      : atom(to_string(query, subject.vocabulary())),
        within(sizes_for(query, subject.vocabulary())),
        marginal(subject.marginal(query, budget)) {
    const std::optional<ClassLevel> found =
        class_level(invocation, subject, query, *marginal, budget);
    if (!found) {
      throw InputError({.span = {std::make_shared<const Source>(subject.question().source)},
                        .message = "no world is possible at any size",
                        .hint = "the hard formulas contradict each other"});
    }
    level = *found;
  }

  std::string atom;
  Box within;
  std::unique_ptr<Marginal> marginal;
  ClassLevel level;
};

/// The results of one run. In JSON the first that has the overall verdict stands for all.
class Findings {
 public:
  void add(Answer answer, const std::string& text, Json fields) {
    answers_.push_back(answer);
    text_ += text;
    all_.push_back(std::move(fields));
  }

  [[nodiscard]] Status print(const Invocation& invocation) const {
    const Answer overall = all_of(answers_);
    if (invocation.json()) {
      Json fields =
          all_[static_cast<std::size_t>(std::ranges::find(answers_, overall) - answers_.begin())];
      if (all_.size() > 1) {
        fields["results"] = all_;
      }
      print_json(invocation.console, fields);
    } else {
      invocation.console.out << text_;
    }
    return status_of(overall);
  }

 private:
  std::vector<Answer> answers_;
  std::string text_;
  std::vector<Json> all_;
};

Principle decide(Compared& compared, const Subject& subject, const Query& query, Budget& budget) {
  return {.atom = compared.atom,
          .class_level = compared.level,
          .equivalence =
              compare_with(compared.level.value, *compared.marginal, compared.within, budget),
          .unique_parents = subject.net() != nullptr && has_unique_parents(*subject.net(), query)};
}

const Parameter& unknown_of(const Subject& subject, const std::string& name) {
  const std::vector<Parameter>& parameters = subject.model().parameters;
  const auto found = std::ranges::find(parameters, name, &Parameter::name);
  if (found == parameters.end() || subject.question().settings.contains(name)) {
    throw InputError({.message = fmt::format("--solve {}: that is not a free parameter", name),
                      .hint = "declare it with #param, and do not --set it"});
  }
  return *found;
}

/// Whether all weights are defined, and a net's tables hold probabilities, with this value of a
/// parameter. The marginal's formula may have a value where they are not.
bool is_admissible(const Subject& subject, const std::string& name, const Amount& value) {
  if (!value.ball) {
    return true;
  }
  Question question = subject.question();
  question.settings[name] = value.exact ? to_string(*value.exact) : decimal_text(value, 15);
  try {
    if (subject.net() != nullptr) {
      static_cast<void>(read_net(question));
    } else {
      static_cast<void>(pose(std::move(question), {subject.model()}));
    }
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Roots solve(Compared& compared, const Subject& subject, const Parameter& unknown,
            const Sizes& sizes, Budget& budget) {
  const std::optional<Amount> value =
      contains(compared.within, sizes) ? compared.marginal->at(sizes, budget) : std::nullopt;
  if (!value) {
    throw InputError({.message = fmt::format("--size {}: no world has this atom",
                                             sizes_text(sizes, subject.vocabulary())),
                      .hint = "the size is too small, or the hard formulas rule it out"});
  }
  if (!value->exact || !compared.level.value.exact) {
    return {};
  }
  Roots roots =
      roots_of(*value->exact - *compared.level.value.exact, unknown, subject.weights(), budget);
  const auto is_invalid = [&](const Amount& root) {
    return !is_admissible(subject, unknown.name, root);
  };
  if (std::erase_if(roots.values, is_invalid) > 0 && roots.values.empty()) {
    roots.exist = roots.complete ? Answer::no : Answer::undecided;
  }
  return roots;
}

Status marginal_equivalence(const Invocation& invocation) {
  const Subject subject(invocation);
  const Vocabulary& vocabulary = subject.vocabulary();
  const std::optional<std::string> unknown = invocation.value("--solve");
  if (!unknown && invocation.has("--size")) {
    throw InputError({.message = "--size goes with --solve",
                      .hint = "the verdict is for all sizes; 'marginal' gives the value at one"});
  }
  Budget overall = overall_budget(invocation);
  Findings findings;
  for (const Query& query :
       read_queries(required_flag(invocation, "--query", "Hard"), vocabulary)) {
    Budget budget = overall.share(Budget::default_steps);
    Compared compared(invocation, subject, query, budget);
    if (!unknown) {
      Principle principle = decide(compared, subject, query, budget);
      principle.closed_form =
          closed_form_lines(*compared.marginal, compared.within, vocabulary, overall);
      findings.add(principle.equivalence.holds, principle_text(principle, vocabulary),
                   principle_json(principle, vocabulary));
      continue;
    }
    const Parameter& parameter = unknown_of(subject, *unknown);
    const std::size_t free_parameters =
        subject.model().parameters.size() - subject.question().settings.size();
    for (const Sizes& sizes : sizes_asked(invocation, vocabulary, compared.within)) {
      const Solution solution{.atom = compared.atom,
                              .sizes = sizes,
                              .roots = solve(compared, subject, parameter, sizes, budget),
                              .has_others = free_parameters > 1};
      Json fields = solution_json(solution, vocabulary);
      fields["class_level"] = number_json(compared.level.value);
      findings.add(solution.roots.exist, solution_text(solution, *unknown, vocabulary), fields);
    }
  }
  return findings.print(invocation);
}

}  // namespace

Command marginal_equivalence_command() {
  return {.name = "marginal-equivalence",
          .summary = "Decide whether a marginal equals its class-level value at every size",
          .operands = "FILE",
          .flags = reading_flags(
              {{"--query", "ATOM", "A predicate, or an atom such as Grade(s,High)"},
               {"--solve", "PARAM", "Find the value that makes it hold at the given sizes"},
               {"--size", "SIZES", "For --solve, such as 2 or student=1..3,course=1"},
               frequency_flag()}),
          .example = "marginal-equivalence examples/nets/disjunctive.pbn --query Hard",
          .run = marginal_equivalence};
}

}  // namespace aggcheck::cli
