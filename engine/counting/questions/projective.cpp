// Any size is reached from the least one by one newcomer at a time. So a model is projective iff
// each population can grow by one, and then every marginal is what it is at the least size.
#include "engine/counting/questions/projective.hpp"

#include <algorithm>
#include <set>

#include "engine/algebra/affordable.hpp"
#include "formulas/questions/projectivity.hpp"

namespace aggcheck {
namespace {

/// A proof takes few steps; the rest would go to a counterexample that no one is shown.
constexpr std::uint64_t steps_for_projectivity = Budget::default_steps / 20;

/// No size has fewer.
std::uint64_t fewest_individuals(const PosedQuestion& posed) {
  Vocabulary vocabulary = posed.problem.vocabulary;
  for (Population& population : vocabulary.populations) {
    population.least = 1;
  }
  return fewest_members(vocabulary);
}

/// No counterexample for this population has fewer individuals.
std::uint64_t first_doubtful_size(const Findings& findings) {
  const Outcome& outcome = findings.verdict.outcome;
  if (outcome.holds == Answer::yes) {
    return unbounded;
  }
  if (findings.counterexample && outcome.smallest) {
    return findings.counterexample->size;
  }
  const std::uint64_t fewest = fewest_individuals(findings.posed);
  return findings.counterexample ? fewest
                                 : std::max(fewest, outcome.obstacle.covered.value_or(0) + 1);
}

/// Failures come first, the smallest of them before all, and then what is undecided.
std::pair<bool, std::uint64_t> rank_of_case(const Findings& findings) {
  if (findings.counterexample) {
    return {false, findings.counterexample->size};
  }
  return {true, first_doubtful_size(findings)};
}

/// A formula has a factor for each set of places that the newcomer takes in it.
std::vector<Span> each_once(const std::vector<Span>& spans) {
  std::set<std::pair<const Source*, std::size_t>> seen;
  std::vector<Span> distinct;
  std::ranges::copy_if(spans, std::back_inserter(distinct), [&](const Span& span) {
    return span.source && seen.emplace(span.source.get(), span.offset).second;
  });
  return distinct;
}

bool is_proved_projective(const Subject& subject, Budget& budget) {
  const auto decide = [&](Budget& share) {
    Question question = subject.question();
    question.kind = Question::Kind::projectivity;
    const PosedQuestion posed = pose(std::move(question), {subject.model()});
    return decide_projectivity(posed, steps_for_projectivity, share).verdict.outcome.holds;
  };
  return subject.net() == nullptr &&
         if_affordable(budget, 3 * steps_for_projectivity, decide) == Answer::yes;
}

}  // namespace

Findings decide_projectivity(const PosedQuestion& posed, std::uint64_t steps, Budget& overall,
                             const Progress& progress) {
  const auto decide = [&](PosedQuestion question) {
    Budget budget = overall.share(steps);
    return findings_of(std::move(question), Detail::brief, budget, progress);
  };
  std::vector<Findings> cases;
  cases.push_back(decide(posed));
  for (PosedQuestion& grown : growth_cases(posed)) {
    cases.push_back(decide(std::move(grown)));
    const std::optional<Counterexample>& found = cases.back().counterexample;
    if (found && found->size <= fewest_individuals(posed)) {
      break;
    }
  }
  const std::uint64_t doubtful =
      first_doubtful_size(*std::ranges::min_element(cases, {}, first_doubtful_size));
  Findings result = std::move(*std::ranges::min_element(cases, {}, rank_of_case));
  if (result.counterexample) {
    result.verdict.outcome.smallest = result.counterexample->size <= doubtful;
    result.counterexample->formulas = each_once(result.counterexample->formulas);
  } else if (result.verdict.outcome.holds == Answer::yes) {
    // All ranks are equal, so this is the first.
    for (std::size_t index = 1; index < cases.size(); ++index) {
      result.verdict.cases.push_back(std::move(cases[index].verdict.outcome.proof.value()));
    }
  }
  return result;
}

Equivalence compare_at_all_sizes(const Subject& subject, const ExactOrBall& class_level,
                                 Marginal& marginal, const Box& within, Budget& budget) {
  if (!affordable_forms(marginal, budget) && is_proved_projective(subject, budget)) {
    // Unless one is given, the class-level value is the marginal at some size.
    if (!subject.given_frequency()) {
      return {.holds = Answer::yes, .by_projectivity = true};
    }
    Box least = within;
    for (Interval& side : least) {
      side.high = side.low;
    }
    Equivalence at_least_size = compare_with(class_level, marginal, least, budget);
    if (at_least_size.holds == Answer::yes) {
      at_least_size.by_projectivity = true;
      return at_least_size;
    }
  }
  return compare_with(class_level, marginal, within, budget);
}

}  // namespace aggcheck
