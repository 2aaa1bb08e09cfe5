// The identity lemma: when a closed form is zero for all large counts.
//
// Put two terms in one class when their exponents are equal. Along a suitable path to infinity one
// class outgrows all the others, so a sum that is zero throughout a box with unbounded sides must
// be zero class by class. The converse is plain algebra and holds on any box.
#pragma once

#include <vector>

#include "engine/algebra/closed_form.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {

/// Whether every coefficient is zero.
[[nodiscard]] Answer is_zero(const Polynomial& polynomial);

/// The same function, with the terms of each class added up.
[[nodiscard]] ClosedForm by_class(const ClosedForm& form, Budget& budget);

/// `yes`: zero at all counts. `no`: not zero throughout any box in which the axes that the form
/// mentions are unbounded, for some values of the parameters.
[[nodiscard]] Answer vanishes(const ClosedForm& form, Budget& budget);

/// Whether a weight in it depends on a size. Such a form is never proved not to vanish.
[[nodiscard]] bool depends_on_size(const ClosedForm& form);

}  // namespace aggcheck
