// A verdict as a theorem for Coq. Nothing here is trusted: Coq checks the proof, and a reader the
// statement.
#pragma once

#include <string>

#include "engine/verdicts/deciding/verdict.hpp"

namespace aggcheck::coq {

struct Theorem {
  std::string statement;
  std::string proof;
};

/// The texts of `name`_statement.v and `name`_proof.v. Throws NotCovered.
[[nodiscard]] Theorem theorem_of(const PosedQuestion& posed, const Outcome& outcome,
                                 const std::string& name, Budget& budget);

}  // namespace aggcheck::coq
