// Summing children out one by one, each with a bound on what it leaves behind.
#pragma once

#include "engine/verdicts/distortion/planner.hpp"

namespace aggcheck::distortion {

/// It stops when `kept` summed predicates remain, and leaves those to the planner.
[[nodiscard]] PlanPointer one_by_one(const Problem& problem, std::size_t kept, Planner& planner);

}  // namespace aggcheck::distortion
