
#include <ostream>

#include "cli/questions.hpp"
#include "engine/verdicts/evaluation/factors.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "reports/evaluation_report.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::cli {
namespace {

Status eval(const Invocation& invocation) {
  const PosedQuestion posed = pose_with_notes(
      invocation, question_about(invocation, load(invocation, invocation.operands[0])));
  try {
    Budget budget = invocation.budget();
    const Addition addition = addition_of(posed, budget);
    const Point world =
        read_world(invocation.value("--counts").value_or(""), addition.product, budget);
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
                "The numbers of false and true parents, or by type: 'A ^ !C = 3, Rain = true'"}}),
          .example = "eval examples/or.mln --counts 3,2",
          .run = eval};
}

}  // namespace aggcheck::cli
