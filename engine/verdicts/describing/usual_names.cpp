#include "engine/verdicts/describing/usual_names.hpp"

#include <algorithm>

namespace aggcheck::describing {
namespace {

using Named = UsualName::Kind;
using Guesses = std::vector<Recognised>;

void guess_thresholds(Guesses& guesses, const Reduction& reduction, const std::vector<Row>& rows,
                      bool conjunctive) {
  const auto is_true = [](const Row& row) { return row.chance == certainly(true); };
  const auto row = std::ranges::find_if(rows, is_true);
  if (row == rows.end()) {
    return;
  }
  const AxisId axis = reduction.counts.begin()->first;
  const Interval range = row->cell[axis];
  if (range == Interval()) {
    return;
  }
  Recognised guess;
  guess.rows = {*row, {Box(reduction.axes), certainly(false)}};
  if (range == Interval{.low = 1}) {
    guess.name = {Named::disjunction};
  } else if (range.high == 0 && conjunctive) {
    guess.name = {Named::conjunction};
    guess.false_parents = axis;
  } else if (!range.bounded()) {
    guess.name = {Named::at_least, Real(Integer(range.low))};
  } else if (range.low == 0 || range.single()) {
    guess.name = {range.low == 0 ? Named::at_most : Named::exactly, Real(Integer(range.high))};
  } else {
    return;
  }
  guesses.push_back(std::move(guess));
}

void guess_powers(Guesses& guesses, const Reduction& reduction, Budget& budget) {
  const AxisId axis = reduction.counts.begin()->first;
  Point point(reduction.axes);
  point[axis] = 1;
  const Chance& chance = reduction.chances.at(point);
  const Real off = evaluate(chance.off, point);
  const Real on = evaluate(chance.on, point);
  if (is_zero(off) != Answer::no || is_zero(on) != Answer::no) {
    return;
  }
  const Real total = evaluate(total_of(chance, budget), point);
  for (const bool is_or : {true, false}) {
    const Real base = simplify((is_or ? off : on) / total);
    const ClosedForm power = exponential(log(base) * Polynomial::variable(axis));
    const ClosedForm rest = ClosedForm(Real(1)) - power;
    guesses.push_back(
        {.name = {is_or ? Named::noisy_or : Named::noisy_and, base},
         .rows = {{Box(reduction.axes), is_or ? Chance{power, rest} : Chance{rest, power}}},
         .false_parents = is_or ? std::nullopt : std::optional(axis)});
  }
}

Recognised guess_average(const Reduction& reduction, AxisId n0, AxisId n1, Budget& budget) {
  Recognised guess{.name = {Named::average}, .false_parents = n0};
  const Point origin(reduction.axes);
  if (reduction.possible.at(origin) == 1) {
    const Chance& chance = reduction.chances.at(origin);
    Box empty(reduction.axes);
    empty[n0] = empty[n1] = {0, 0};
    const Chance fallback = reduced({pin(chance.off, empty), pin(chance.on, empty)}, budget);
    guess.rows.push_back({empty, fallback});
    guess.name.parameter =
        simplify(evaluate(fallback.on, origin) / evaluate(total_of(fallback, budget), origin));
  }
  guess.rows.push_back(
      {Box(reduction.axes),
       {ClosedForm(Polynomial::variable(n0)), ClosedForm(Polynomial::variable(n1))}});
  return guess;
}

}  // namespace

std::optional<Recognised> recognise(const Reduction& reduction, const std::vector<Row>& rows,
                                    bool conjunctive, Budget& budget) {
  Guesses guesses;
  if (reduction.counts.size() == 1) {
    guess_thresholds(guesses, reduction, rows, conjunctive);
    guess_powers(guesses, reduction, budget);
  } else if (reduction.counts.size() == 2) {
    const AxisId first = reduction.counts.begin()->first;
    const AxisId second = reduction.counts.rbegin()->first;
    // Where the parents must all agree, an average is an OR and an AND just as well.
    Point mixed(reduction.axes);
    mixed[first] = mixed[second] = 1;
    if (reduction.possible.at(mixed) == 1) {
      guesses = {guess_average(reduction, first, second, budget),
                 guess_average(reduction, second, first, budget)};
    }
  }
  for (Recognised& guess : guesses) {
    // A guess has one row for all points, and at most one before it.
    const Chances guessed(inside(guess.rows.front().cell),
                          {guess.rows.back().chance, guess.rows.front().chance});
    if (agree(reduction.chances, guessed, reduction.possible, reduction.axes, budget)) {
      return std::move(guess);
    }
  }
  return std::nullopt;
}

}  // namespace aggcheck::describing
