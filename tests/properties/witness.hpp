// Grounds the worlds of a counterexample, to see that they really are one.
#pragma once

#include "engine/verdicts/deciding/derivation.hpp"
#include "oracle/trial.hpp"

namespace aggcheck::properties {

/// Fails the test unless the step's worlds tell the trial's two distributions apart. Worlds that
/// are too large to ground pass.
void check_witness(const oracle::Trial& trial, const Step& witness);

}  // namespace aggcheck::properties
