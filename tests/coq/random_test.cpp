// Coq accepts every proof that is written, on the oracle's random models.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>

#include "coq/workspace.hpp"
#include "engine/coq/not_covered.hpp"
#include "engine/coq/proof.hpp"
#include "oracle/families.hpp"
#include "properties/comparison.hpp"

namespace coq_tests {

using namespace aggcheck;

TEST_CASE("Coq accepts the proofs of random models") {
  const std::map<std::string, properties::Family> families{
      {"one_parent", oracle::one_parent},
      {"many_parents", oracle::many_parents},
      {"summed_predicates", oracle::summed_predicates},
      {"with_base", oracle::with_base},
      {"independent_parts", oracle::independent_parts},
      {"indexed_child", oracle::indexed_child},
      {"outside_the_fragment", oracle::outside_the_fragment},
      {"related_pairs", oracle::related_pairs},
      {"two_relations", oracle::two_relations},
      {"clauses_and_quantifiers", oracle::clauses_and_quantifiers},
      {"many_valued_net", oracle::many_valued_net},
      {"two_distributions", oracle::two_distributions},
      {"two_formulas", oracle::two_formulas}};
  // Coq takes far longer over a model than the engine does.
  const std::uint64_t count = properties::model_count() / 20;
  std::string text = "From Aggcheck Require Refuting.\n";
  std::size_t decided = 0;
  std::size_t written = 0;
  for (const auto& [family, make] : families) {
    for (std::uint64_t seed = properties::first_seed(); seed < properties::first_seed() + count;
         ++seed) {
      const PosedQuestion posed = pose(properties::question_of(make(seed)));
      Budget budget;
      const Outcome outcome = judge(posed, budget).outcome;
      const std::string name = fmt::format("{}_{}", family, seed);
      decided += outcome.proof ? 1 : 0;
      try {
        Budget own;
        const coq::Theorem theorem = coq::theorem_of(posed, outcome, name, own);
        std::string proof = replaced(theorem.proof, "From Aggcheck Require Import", "Import");
        proof = replaced(proof, fmt::format("Require {}_statement.\n", name), "");
        proof = replaced(proof, "Print Assumptions proved.\n", "");
        text += as_module(name + "_statement", theorem.statement);
        text += fmt::format("Module {0}.\n{1}End {0}.\n", name, proof);
        ++written;
      } catch (const coq::NotCovered& refusal) {
        text += fmt::format("(* No proof of {}: {} *)\n", name, refusal.what());
      }
    }
  }
  MESSAGE(written, " of ", decided, " verdicts have a proof for Coq");
  CHECK(4 * written > 3 * decided);
  const support::Result checked = check_text("random", text);
  CHECK_MESSAGE(checked.status == 0, checked.out);
}

}  // namespace coq_tests
