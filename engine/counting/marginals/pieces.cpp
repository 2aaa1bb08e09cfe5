#include "engine/counting/marginals/pieces.hpp"

#include <algorithm>

#include "engine/algebra/identity.hpp"

namespace aggcheck {
namespace {

/// The piece that reaches as far as `within` does.
const Piece* outermost(const std::vector<Piece>& pieces, const Box& within) {
  const auto found = std::ranges::find_if(pieces, [&](const Piece& piece) {
    return std::ranges::equal(piece.sizes, within, {}, &Interval::high, &Interval::high);
  });
  return found == pieces.end() ? nullptr : &*found;
}

bool extends_to(const Piece& general, const Piece& piece, Budget& budget) {
  const ClosedForm numerator = pin(general.numerator, piece.sizes);
  const ClosedForm denominator = pin(general.denominator, piece.sizes);
  const ClosedForm gap = product(numerator, pin(piece.denominator, piece.sizes), budget) -
                         product(denominator, pin(piece.numerator, piece.sizes), budget);
  return vanishes(gap, budget) == Answer::yes &&
         is_zero(evaluate(denominator, corner(piece.sizes))) == Answer::no;
}

Piece reduced(Piece piece, Budget& budget) {
  const Point first = corner(piece.sizes);
  const Real value =
      simplify(evaluate(piece.numerator, first) / evaluate(piece.denominator, first));
  if (is_constantly(piece, value, budget) == Answer::yes) {
    return {piece.sizes, ClosedForm(value), ClosedForm(Real(1))};
  }
  piece.numerator = by_class(pin(piece.numerator, piece.sizes), budget);
  piece.denominator = by_class(pin(piece.denominator, piece.sizes), budget);
  const auto [exponent, coefficient] = *piece.denominator.terms().begin();
  const bool lone = piece.denominator.terms().size() == 1 && coefficient.is_constant();
  const ClosedForm scale(Polynomial(lone ? 1 / coefficient.constant_term() : Real(1)),
                         Real(-1) * exponent);
  return {piece.sizes, product(piece.numerator, scale, budget),
          lone ? ClosedForm(Real(1)) : product(piece.denominator, scale, budget)};
}

/// The term of highest degree that is not zero, of a polynomial in one variable.
std::optional<std::pair<Powers, Real>> leading_term(const Polynomial& polynomial) {
  for (auto term = polynomial.terms().rbegin(); term != polynomial.terms().rend(); ++term) {
    if (is_zero(term->second) != Answer::yes) {
      return *term;
    }
  }
  return std::nullopt;
}

/// `coefficient * n^power * exp(exponent)`.
struct Growth {
  Polynomial exponent;
  Powers power;
  Real coefficient;
};

/// 1 if the left outgrows the right, -1 if the right does, and 0 if their ratio is constant.
std::optional<int> compare(const Growth& left, const Growth& right) {
  if (const auto gap = leading_term(left.exponent - right.exponent)) {
    const std::optional<int> side = sign(gap->second);
    return side == 0 ? std::nullopt : side;
  }
  return left.power == right.power ? 0 : left.power < right.power ? -1 : 1;
}

/// The term that outgrows all others; one with the coefficient zero if the form vanishes.
std::optional<Growth> dominant_term(const ClosedForm& form, Budget& budget) {
  Growth best;
  const ClosedForm classes = by_class(form, budget);
  for (const auto& [exponent, coefficient] : classes.terms()) {
    const auto leading = leading_term(coefficient);
    if (!leading) {
      continue;
    }
    const Growth term{exponent, leading->first, leading->second};
    const std::optional<int> order = best.coefficient == Real() ? 1 : compare(term, best);
    if (order.value_or(0) == 0 || is_zero(term.coefficient) != Answer::no) {
      return std::nullopt;
    }
    best = *order > 0 ? term : best;
  }
  return best;
}

}  // namespace

Answer is_constantly(const Piece& piece, const Real& value, Budget& budget) {
  const ClosedForm gap = piece.numerator - product(ClosedForm(value), piece.denominator, budget);
  return vanishes(pin(gap, piece.sizes), budget);
}

std::vector<Piece> tidied(std::vector<Piece> pieces, const Box& within, Budget& budget) {
  const Piece* general = outermost(pieces, within);
  if (general != nullptr && std::ranges::all_of(pieces, [&](const Piece& piece) {
        return &piece == general || extends_to(*general, piece, budget);
      })) {
    Piece whole = *general;
    for (const Piece& piece : pieces) {
      for (std::size_t domain = 0; domain < within.size(); ++domain) {
        whole.sizes[domain].low = std::min(whole.sizes[domain].low, piece.sizes[domain].low);
      }
    }
    // Where no world is possible at the corner, the form has no value there.
    if (is_zero(evaluate(whole.denominator, corner(whole.sizes))) == Answer::no) {
      pieces = {whole};
    }
  }
  std::ranges::sort(pieces, {}, &Piece::sizes);
  for (Piece& piece : pieces) {
    piece = reduced(piece, budget);
  }
  return pieces;
}

// A sum is asymptotic to the term that outgrows its others, so a quotient is to the ratio of two.
std::optional<Real> limit_of(const std::vector<Piece>& pieces, const Box& within, Budget& budget) {
  const Piece* general = outermost(pieces, within);
  if (general == nullptr || !general->has_worlds) {
    return std::nullopt;
  }
  Substitution together;
  for (AxisId domain = 0; domain < within.size(); ++domain) {
    together[domain] = Polynomial::variable(0);
  }
  const auto growth = [&](const ClosedForm& form) {
    return dominant_term(substitute(pin(form, within), together, budget), budget);
  };
  const std::optional<Growth> top = growth(general->numerator);
  const std::optional<Growth> bottom = growth(general->denominator);
  // The denominator's term must stay the dominant one at every value of the parameters.
  if (!top || !bottom || sign(bottom->coefficient) != 1) {
    return std::nullopt;
  }
  const std::optional<int> order = top->coefficient == Real() ? -1 : compare(*top, *bottom);
  if (!order || *order > 0) {
    return std::nullopt;
  }
  return *order < 0 ? Real() : simplify(top->coefficient / bottom->coefficient);
}

}  // namespace aggcheck
