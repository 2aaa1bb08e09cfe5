
#include <ostream>

#include "cli/questions.hpp"
#include "engine/verdicts/describing/probability.hpp"
#include "engine/verdicts/evaluation/factors.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/questions/size_weights.hpp"
#include "reports/conditional_report.hpp"
#include "reports/evaluation_report.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::cli {
namespace {

Status eval_child(const Invocation& invocation, const PosedQuestion& posed,
                  const std::string& child) {
  Budget budget = invocation.budget();
  const std::string counts = invocation.value("--counts").value_or("");
  invocation.console.out << reports::probability_report(
      describing::child_probability(posed, child, counts, budget), invocation.style());
  return Status::yes;
}

Status eval(const Invocation& invocation) {
  PosedQuestion posed = pose_with_notes(
      invocation, question_about(invocation, load(invocation, invocation.operands[0])));
  if (const std::optional<std::string> child = invocation.value("--of")) {
    return eval_child(invocation, posed, *child);
  }
  try {
    Budget budget = invocation.budget();
    const std::string counts = invocation.value("--counts").value_or("");
    Addition addition = addition_of(posed, budget);
    Point world = read_world(counts, addition.product, budget);
    if (const KnownSizes small = small_sizes_at(addition.product, world); !small.empty()) {
      posed = with_sizes(posed, small);
      addition = addition_of(posed, budget);
      world = read_world(counts, addition.product, budget);
    }
    const WorldFactors factors = factors_at(addition, posed, world, budget);
    invocation.console.out << reports::evaluation_report(addition, world, factors,
                                                         invocation.style());
    return Status::yes;
  } catch (const OutsideFragment& outside) {
    const std::string place =
        outside.span().source ? reports::place_text(outside.span()) + ": " : "";
    throw BudgetExceeded("fragment", place + outside.what());
  }
}

}  // namespace

Command eval_command() {
  return {.name = "eval",
          .summary = "Give the exact factors and the child's probability at some counts",
          .operands = "FILE",
          .flags = addition_flags(
              {{"--counts", "N0,N1",
                "The numbers of false and true parents, or by type: 'A ^ !C = 3, Rain = true'"},
               {"--of", "CHILD",
                "Give this child's probability, at the counts that check describes it by"}}),
          .example = "eval examples/or.mln --counts 3,2",
          .run = eval};
}

}  // namespace aggcheck::cli
