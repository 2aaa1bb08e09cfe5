// What the closed form of a marginal shows: its shortest statement, and its limit.
#pragma once

#include "engine/counting/marginals/marginal.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

/// Whether the form has this value at all of its sizes. `no` is sure only for sides that are
/// unbounded or single.
[[nodiscard]] Answer is_constantly(const MarginalForm& form, const Real& value, Budget& budget);

/// The same function, for people: one form on `within` if one serves, with common powers divided
/// out, and with the denominator one wherever it can be.
[[nodiscard]] std::vector<MarginalForm> tidied(std::vector<MarginalForm> forms, const Box& within,
                                               Budget& budget);

/// The limit as all open populations of `within` grow with one size, for all values of the
/// parameters. Nothing unless worlds are proved to exist at all large sizes, and the signs too.
[[nodiscard]] std::optional<Real> limit_of(const std::vector<MarginalForm>& forms,
                                           const Box& within, Budget& budget);

}  // namespace aggcheck
