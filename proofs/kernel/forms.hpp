// Closed forms: sums of terms p * exp(q), where p and q are polynomials in the counts.
#pragma once

#include <functional>
#include <map>

#include "formulas/numbers/real.hpp"
#include "proofs/format/certificate.hpp"

namespace aggcheck::proofs {

/// No coefficient has the form zero.
using Polynomial = std::map<Degrees, Real>;
/// The p of each q. No p is empty, and no q has a constant term.
using Form = std::map<Polynomial, Polynomial>;

/// The sum of the axes and the constant.
[[nodiscard]] Polynomial linear(const std::vector<AxisId>& axes, const Real& constant = 0);
[[nodiscard]] Real constant_term(const Polynomial& polynomial);
/// Adds `factor` times `more`.
void add_to(Polynomial& total, const Polynomial& more, const Real& factor = 1);
[[nodiscard]] Polynomial product(const Polynomial& left, const Polynomial& right, Budget& budget);
/// n (n - 1) ... (n - k + 1) / k!, where n is the value of the axis.
[[nodiscard]] Polynomial binomial(AxisId axis, std::uint64_t k, Budget& budget);

[[nodiscard]] Form term(const Polynomial& coefficient, Polynomial exponent = {});
/// The form must have no exponent.
[[nodiscard]] Polynomial polynomial_of(const Form& form);
void add_to(Form& total, const Form& more, const Real& factor = 1);
[[nodiscard]] Form product(const Form& left, const Form& right, Budget& budget);
/// A measure of the work that arithmetic on it takes.
[[nodiscard]] std::uint64_t length(const Form& form);
[[nodiscard]] bool mentions(const Form& form, AxisId axis);

/// Replaces all the axes at once, each by its image.
[[nodiscard]] Form substitute(const Form& form, const std::function<Polynomial(AxisId)>& image,
                              Budget& budget);

/// True only if the form is zero at all counts: the terms whose exponents are proved equal have
/// coefficients that are proved to add up to zero. By the identity lemma no other form is zero
/// throughout a cell in which the axes that it mentions are unbounded.
[[nodiscard]] bool vanishes(const Form& form, Budget& budget);

}  // namespace aggcheck::proofs
