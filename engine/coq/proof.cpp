#include "engine/coq/proof.hpp"

#include <fmt/format.h>

#include "engine/coq/codes.hpp"
#include "engine/coq/generators.hpp"
#include "engine/coq/not_covered.hpp"
#include "engine/coq/plan.hpp"
#include "engine/coq/statement.hpp"
#include "engine/coq/terms.hpp"
#include "engine/coq/worlds.hpp"

namespace aggcheck::coq {
namespace {

/// `data` has the definitions that only this kind of proof needs.
std::string proof_text(const Claim& claim, const std::string& name, const std::string& data,
                       const std::string& tactics) {
  return fmt::format(
      "From Aggcheck Require Import Refuting.\n"
      "Require {0}_statement.\n"
      "Import {0}_statement(claim).\n\n"
      "(* The claim once more, as data. Coq confirms that it is the same. *)\n"
      "Open Scope nat_scope.\n"
      "{1}{2}"
      "Open Scope R_scope.\n\n"
      "Theorem proved : claim.\n"
      "Proof.\n"
      "{3}"
      "  vm_cast_no_check (eq_refl true).\n"
      "Qed.\n\n"
      "Print Assumptions proved.\n",
      name, definitions_of(claim), data, tactics);
}

std::string proof_for(const Claim& claim, const PosedQuestion& posed, const Step& step,
                      const std::string& name, Budget& budget) {
  std::string data =
      fmt::format("Definition steps :=\n  {}.\n", plan_of(claim, posed.problem, step, budget));
  data += fmt::format("Definition generators : list generator := {}.\n",
                      generators_of(claim, posed.weights));
  std::vector<std::string> parameters;
  std::string introduced;
  while (parameters.size() < claim.parameters.size()) {
    parameters.push_back(fmt::format("a{}", parameters.size()));
    introduced += parameters.back() + ' ';
  }
  const std::string tactics = fmt::format(
      "  unfold claim. intros {}**.\n"
      "  refine ({}_by_plan [{}] weights constants generators extents added steps before after _ "
      "_).\n"
      "  prove_defined.\n",
      introduced, claim.compares ? "same_distribution" : "dependent", fmt::join(parameters, "; "));
  return proof_text(claim, name, data, tactics);
}

std::string refutation_for(const Claim& claim, const PosedQuestion& posed, const Step& step,
                           const std::string& name, Budget& budget) {
  const Counterexample counterexample = counterexample_of(step, posed.weights);
  std::vector<std::string> numbers;
  std::vector<std::string> codes;
  for (const std::string& parameter : claim.parameters) {
    const Expression value = term_of(counterexample.parameters.at(parameter));
    numbers.push_back('(' + real_text(value) + ')');
    codes.push_back(expression_code(value, {}));
  }
  const std::string data =
      fmt::format("Definition values : list expression := [{}].\nDefinition example := {}.\n",
                  fmt::join(codes, "; "), worlds_code(claim, step, counterexample, budget));
  std::string tactics;
  if (!numbers.empty()) {
    tactics = fmt::format("  exists {}. repeat (apply conj; [lra || by_balls|]).\n",
                          fmt::join(numbers, ", "));
  }
  tactics += fmt::format(
      "  refine ({}_by_example values weights constants extents added example before after _).\n",
      claim.compares ? "different" : "not_dependent");
  return proof_text(claim, name, data, tactics);
}

}  // namespace

Theorem theorem_of(const PosedQuestion& posed, const Outcome& outcome, const std::string& name,
                   Budget& budget) {
  if (!outcome.proof) {
    throw NotCovered({.message = "the verdict is undecided, so there is nothing to prove",
                      .hint = "the report says what is in the way"});
  }
  const Claim claim = claim_of(posed);
  const bool holds = outcome.holds == Answer::yes;
  return {.statement = statement_text(claim, holds),
          .proof = holds ? proof_for(claim, posed, *outcome.proof, name, budget)
                         : refutation_for(claim, posed, *outcome.proof, name, budget)};
}

}  // namespace aggcheck::coq
