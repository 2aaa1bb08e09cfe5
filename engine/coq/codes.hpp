// A claim as the data of Codes.v, which has numbers for all of a user's names.
#pragma once

#include "engine/coq/claim.hpp"

namespace aggcheck::coq {

/// `scope` has the free variables and the constants, outermost first.
[[nodiscard]] std::string formula_code(const Claim& claim, const Formula& formula,
                                       std::vector<Argument> scope);

/// A `clause` but for its label. Its first slots hold the line's constants.
[[nodiscard]] std::string clause_code(const Claim& claim, const Line& line);

/// A constant's position among the named members of its population.
[[nodiscard]] std::size_t member_number(const Claim& claim, const Argument& constant);

/// Defines `p0`, `p1`, ... and `weights`, `constants`, `extents`, `added`, `before` and `after`.
[[nodiscard]] std::string definitions_of(const Claim& claim);

}  // namespace aggcheck::coq
