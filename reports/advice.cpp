#include "reports/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace aggcheck::reports {
namespace {

constexpr const char* less_work =
    "Make the question smaller: fewer formulas or named members, lower thresholds, smaller sizes "
    "or a larger --epsilon";
constexpr const char* fewer_predicates =
    "Let each formula mention fewer predicates, for example by naming a part of it with a child of "
    "its own";
constexpr const char* simpler_numbers =
    "Write the weights more simply, or give the parameters values with --set";
constexpr const char* smaller_sizes = "Ask for smaller sizes with --size";
constexpr const char* simpler_aggregator =
    "Lower the aggregator's thresholds, or accept a larger error with --epsilon";
constexpr const char* shorter_formulas = "Shorten the longest formulas, or lower their thresholds";

/// A model whose every domain is fixed has finitely many worlds, whatever its formulas say.
std::vector<std::string> steps_for_one_size(const PosedQuestion& posed) {
  const std::vector<Population>& populations = posed.problem.vocabulary.populations;
  const auto open = std::ranges::find(populations, Population::Extent::open, &Population::extent);
  const Question::Kind kind = posed.question.kind;
  if (open == populations.end() || kind == Question::Kind::formulas ||
      kind == Question::Kind::projectivity) {
    return {};
  }
  return {
      fmt::format("Decide one small size: declare the members, as in '{0} = {{M1, M2, M3}}', and "
                  "add --fixed {0}",
                  open->name)};
}

bool is_about_formulas(const Obstacle& obstacle) {
  return obstacle.limit.empty() || obstacle.limit == "steps";
}

}  // namespace

std::string steps_text(const std::vector<std::string>& steps) {
  return fmt::format("What to try:\n  {}.\n", fmt::join(steps, ".\n  "));
}

std::string what_to_try(std::string_view limit) {
  static const std::map<std::string_view, const char*> steps{
      {"aggregator", "Give the parameters values with --set, or use one of the named aggregators"},
      {"averages", smaller_sizes},
      {"count", simpler_aggregator},
      {"counts", smaller_sizes},
      {"digits", "Write the number with fewer digits or a smaller exponent"},
      {"encoding-size", simpler_aggregator},
      {"formula size", shorter_formulas},
      {"fragment",
       "'aggcheck check' looks for a side effect in such a model too, and 'aggcheck marginal' "
       "gives its probabilities at a chosen size"},
      {"grounding", "Ask about fewer individuals"},
      {"internal error", "Please report this, with the command and its files"},
      {"memory", "Allow more memory, or ask about a smaller model or smaller sizes"},
      {"no verdict",
       "'aggcheck check' says what is in the way of a verdict, and what may settle it"},
      {"number-size", simpler_numbers},
      {"output size", shorter_formulas},
      {"precision", simpler_numbers},
      {"printed size", shorter_formulas},
      {"properties", fewer_predicates},
      {"propositions", "Name fewer members in the formulas, or list fewer in the fixed domains"},
      {"regions", simpler_aggregator},
      {"short proof",
       "Leave out --short for the whole derivation, or cite a proof that a machine checks: see "
       "--certificate in 'aggcheck check --help'"},
      {"size weights", "Write the weights so that they are finite at every size, as in w/size(d)"},
      {"sizes", "See whether the hard formulas contradict each other"},
      {"symbolic-terms", "Give the parameters values with --set"},
      {"timeout", "Allow more time with --timeout, or leave that flag out"},
      {"translation", "Write the model in the native syntax"},
      {"types", fewer_predicates},
      {"width", "Tie fewer atoms together: shorter formulas, fewer named members or smaller sizes"},
      {"zero test", simpler_numbers},
      {"zero-test", simpler_numbers}};
  const auto found = steps.find(limit);
  return found == steps.end() ? less_work : found->second;
}

std::vector<std::string> what_to_try(const Obstacle& obstacle, const PosedQuestion& posed) {
  if (!is_about_formulas(obstacle)) {
    return {what_to_try(obstacle.limit)};
  }
  std::vector<std::string> steps = steps_for_one_size(posed);
  if (posed.question.kind == Question::Kind::dependence) {
    if (obstacle.limit == "steps") {
      steps.emplace_back(
          "If the weights are learnt or rounded, ask how much that matters: --tolerance 0.001 "
          "--size 1..100");
    }
    if (posed.children.size() > 1) {
      steps.emplace_back("Check one child at a time, with the earlier ones above a line #addition");
    }
    steps.emplace_back(
        "Write the child as a specification: 'aggcheck compile' makes a model that comes proved");
  } else if (posed.question.kind == Question::Kind::projectivity) {
    steps.emplace_back("'aggcheck marginal-equivalence' asks the same of one atom alone");
  } else {
    steps.emplace_back("Compare in smaller steps, each of which changes one part of one formula");
  }
  return steps;
}

std::vector<std::string> what_to_try_for_match(const Obstacle& obstacle) {
  if (!is_about_formulas(obstacle)) {
    return {what_to_try(obstacle.limit)};
  }
  return {"If 'aggcheck compile' wrote the file, its opening comments say what the match rests on",
          "To ask about the side effect alone, leave out --spec and the #spec lines",
          "For a proof, specify a table or an aggregator with thresholds, and give each hidden "
          "predicate the arguments of its child"};
}

std::string repair_advice(const RepairTrials& trials, Fault fault) {
  std::string text;
  if (!trials.exact.empty()) {
    text += fmt::format(
        "To remove the side effect and keep each child's probability given its parents:\n  {}\n",
        trials.exact);
  }
  if (!trials.approximate.empty()) {
    text += fmt::format(
        "{}\n  {}\n",
        text.empty() ? "To remove the side effect and keep the child's probability to within 0.01:"
                     : "Or, to keep it only to within 0.01:",
        trials.approximate);
  }
  if (!text.empty()) {
    return "\n" + text;
  }
  std::vector<std::string> steps;
  if (fault == Fault::impossible) {
    steps.emplace_back(
        "Loosen the hard formulas, so that the children have a value in every world. If that world "
        "is meant to be impossible, forbid it in the base, above a line #addition");
  }
  steps.emplace_back(
      "Write the child as a specification, for which 'aggcheck compile' seeks a model with no side "
      "effect");
  return fmt::format("\n{}{}",
                     trials.cut_short ? "A short search for a repair was not enough to tell "
                                        "whether there is one.\n"
                                      : "",
                     steps_text(steps));
}

}  // namespace aggcheck::reports
