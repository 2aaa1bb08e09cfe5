#include "engine/aggregators/classification/pieces.hpp"

#include <algorithm>
#include <functional>

#include "engine/aggregators/classification/cutting.hpp"
#include "formulas/aggregators/point_value.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::aggregators {
namespace {

using Kind = Value::Kind;

constexpr std::uint64_t steps_per_piece = 15;
constexpr std::uint64_t most_residues = 4096;
constexpr long highest_expanded_power = 32;
constexpr int most_floor_levels = 64;

/// The values of n0 and n1.
using Arguments = std::array<Value, 2>;
using Continuation = std::function<Pieces(const Region&, const Value&)>;

Pieces just(const Region& region, Value value) {
  return {{region, std::move(value)}};
}

Pieces undefined(const Region& region, const Span& span, std::string cause) {
  return just(region, {.kind = Kind::undefined, .fault = {span, std::move(cause)}});
}

void append(Pieces& all, Pieces more, bool certain) {
  for (Piece& piece : more) {
    piece.certain = piece.certain && certain;
    all.push_back(std::move(piece));
  }
}

/// For each index, a period after which the polynomial has changed by a whole number.
std::optional<Counts> periods_of(const Polynomial& local, const Region& region) {
  std::array<Integer, 2> periods{1, 1};
  for (const auto& [powers, coefficient] : local.terms()) {
    for (const auto& [axis, exponent] : powers) {
      if (!coefficient.rational()) {
        return std::nullopt;
      }
      Integer& period = periods[axis == n0_axis ? 0 : 1];
      period = cln::lcm(period, cln::denominator(*coefficient.rational()));
    }
  }
  for (std::size_t side = 0; side < 2; ++side) {
    const Integer indices = Integer(static_cast<unsigned long>(region.sides[side].last)) + 1;
    periods[side] = cln::min(periods[side], indices);
  }
  if (periods[0] * periods[1] > Integer(static_cast<unsigned long>(most_residues))) {
    return std::nullopt;
  }
  return Counts{cln::cl_I_to_ulong(periods[0]), cln::cl_I_to_ulong(periods[1])};
}

class Evaluator {
 public:
  Evaluator(Arguments arguments, Budget& budget)
      : arguments_(std::move(arguments)), budget_(budget) {}

  Pieces evaluate(const Tree& tree, const Region& region) {
    budget_.spend(steps_per_piece);
    switch (tree.kind()) {
      case Tree::Kind::number:
        return just(region, constant_value(tree.number()));
      case Tree::Kind::n0:
        return just(region, arguments_[0]);
      case Tree::Kind::n1:
        return just(region, arguments_[1]);
      case Tree::Kind::n:
        return just(region, of(Kind::sum, {arguments_[0], arguments_[1]}));
      case Tree::Kind::sum:
        return chain(Kind::sum, tree.operands(), region);
      case Tree::Kind::product:
        return chain(Kind::product, tree.operands(), region);
      default:
        return then(
            evaluate(tree.operands()[tree.kind() == Tree::Kind::at ? 1 : 0], region),
            [&](const Region& part, const Value& first) { return finish(tree, first, part); });
    }
  }

  /// Goes on with each piece that is defined.
  Pieces then(const Pieces& pieces, const Continuation& next) {
    Pieces all;
    for (const Piece& piece : pieces) {
      budget_.spend(steps_per_piece);
      append(all,
             piece.value.kind == Kind::undefined
                 ? just(piece.region, piece.value)
                 : next(piece.region, pinned(piece.value, piece.region, budget_)),
             piece.certain);
    }
    return all;
  }

 private:
  Value of(Kind kind, std::vector<Value> operands) {
    return apply(kind, std::move(operands), budget_);
  }

  Pieces by_sign(const Value& value, const Region& region, const Cases& cases,
                 const std::function<Pieces(const Region&, std::size_t)>& next) {
    // Unlike a sign that is merely not proved, this one may change for ever along a row.
    if (value.kind == Kind::unknown) {
      return just(region, value);
    }
    Pieces all;
    for (const Slice& slice : cut(value, region, cases, budget_)) {
      append(all, next(slice.region, slice.which), slice.certain);
    }
    return all;
  }

  Pieces chain(Kind kind, const std::vector<Tree>& operands, const Region& region) {
    Pieces total = evaluate(operands[0], region);
    for (std::size_t place = 1; place < operands.size(); ++place) {
      total = then(total, [&](const Region& outer, const Value& left) {
        return then(evaluate(operands[place], outer), [&](const Region& inner, const Value& right) {
          return just(inner, of(kind, {left, right}));
        });
      });
    }
    return total;
  }

  /// An operation, once the first operand that it needs is known.
  Pieces finish(const Tree& tree, const Value& first, const Region& region) {
    const std::vector<Tree>& operands = tree.operands();
    switch (tree.kind()) {
      case Tree::Kind::power:
        return then(evaluate(operands[1], region), [&](const Region& part, const Value& exponent) {
          return raised(pinned(first, part, budget_), exponent, part, tree.span());
        });
      case Tree::Kind::at:
        return then(evaluate(operands[2], region), [&](const Region& part, const Value& second) {
          return Evaluator({first, second}, budget_).evaluate(operands[0], part);
        });
      case Tree::Kind::log:
        return by_sign(first, region, {0, 0, 1}, [&](const Region& part, std::size_t positive) {
          return positive == 1
                     ? just(part, of(Kind::log, {first}))
                     : undefined(part, tree.span(), "the argument of log is not positive");
        });
      case Tree::Kind::floor:
        return floored(first, region);
      case Tree::Kind::by_sign:
        return chosen(operands, first, region);
      default:
        return just(region,
                    of(tree.kind() == Tree::Kind::exp ? Kind::exp : Kind::sigmoid, {first}));
    }
  }

  Pieces chosen(const std::vector<Tree>& operands, const Value& test, const Region& region) {
    Cases cases{};
    for (std::size_t place = 0; place < 3; ++place) {
      while (!operands[1 + cases[place]].is_copy_of(operands[1 + place])) {
        ++cases[place];
      }
    }
    return by_sign(test, region, cases, [&](const Region& part, std::size_t which) {
      return evaluate(operands[1 + which], part);
    });
  }

  Pieces raised(const Value& base, const Value& exponent, const Region& region, const Span& span) {
    const std::optional<Real> constant = exponent.constant();
    const std::optional<Rational> plain = constant ? constant->rational() : std::nullopt;
    if (plain && cln::denominator(*plain) == 1 && cln::abs(*plain) <= highest_expanded_power) {
      return whole_power(base, cln::cl_I_to_long(cln::numerator(*plain)), region, span);
    }
    return by_sign(base, region, each_sign, [&](const Region& part, std::size_t which) {
      if (which == 1) {
        return power_of_zero(exponent, part, span);
      }
      const Value size = pinned(which == 2 ? base : negated(base, budget_), part, budget_);
      const Value result =
          constant ? of(Kind::power, {size, exponent})
                   : of(Kind::exp, {of(Kind::product, {exponent, of(Kind::log, {size})})});
      return which == 2 ? just(part, result) : alternating(result, exponent, part, span);
    });
  }

  Pieces whole_power(const Value& base, long exponent, const Region& region, const Span& span) {
    if (exponent >= 0) {
      return just(region,
                  exponent == 0 ? constant_value(1) : repeated_product(base, exponent, budget_));
    }
    return by_sign(base, region, each_sign, [&](const Region& part, std::size_t which) {
      if (which == 1) {
        return undefined(part, span, "it divides by zero");
      }
      const auto with_sign = [&](const Value& value) {
        return which == 2 ? value : negated(value, budget_);
      };
      const Value inverse = with_sign(of(Kind::power, {with_sign(base), constant_value(-1)}));
      return just(part, repeated_product(inverse, -exponent, budget_));
    });
  }

  Pieces power_of_zero(const Value& exponent, const Region& region, const Span& span) {
    return by_sign(exponent, region, each_sign, [&](const Region& part, std::size_t which) {
      return which == 0 ? undefined(part, span, "zero has no negative power")
                        : just(part, constant_value(which == 1 ? 1 : 0));
    });
  }

  /// `size * (-1)^exponent`.
  Pieces alternating(const Value& size, const Value& exponent, const Region& region,
                     const Span& span) {
    const Value half = of(Kind::product, {exponent, constant_value(Real(1) / 2)});
    return then(floored(half, region), [&](const Region& part, const Value& pairs) {
      const Value twice = of(Kind::product, {pairs, constant_value(-2)});
      const Value rest = of(Kind::sum, {pinned(exponent, part, budget_), twice});
      const auto if_odd = [&](const Region& inner, std::size_t differs) {
        return differs == 0 ? just(inner, negated(size, budget_))
                            : undefined(inner, span, "a negative number has only whole powers");
      };
      return by_sign(rest, part, {1, 0, 1}, [&](const Region& inner, std::size_t differs) {
        return differs == 0 ? just(inner, size)
                            : by_sign(minus(rest, 1, budget_), inner, {1, 0, 1}, if_odd);
      });
    });
  }

  std::optional<Integer> floor_at(const Value& value, const Counts& counts) {
    const std::optional<Real> number = pinned(value, region_at(counts), budget_).constant();
    return number ? floor_of(*number) : std::nullopt;
  }

  /// On each residue class, a polynomial keeps its distance from its floor.
  Pieces floored(const Value& value, const Region& region) {
    const std::optional<Polynomial> polynomial = value.polynomial();
    const std::optional<Counts> periods =
        polynomial ? periods_of(substitute(*polynomial, coordinates(region), budget_), region)
                   : std::nullopt;
    if (!periods) {
      int levels = most_floor_levels;
      return by_level(value, region, levels);
    }
    Pieces all;
    for (const Region& stripe : residues(region, 0, (*periods)[0])) {
      for (const Region& part : residues(stripe, 1, (*periods)[1])) {
        const Real start = pinned(value, region_at(part.base), budget_).constant().value();
        const std::optional<Integer> whole = floor_of(start);
        all.push_back({part, whole ? minus(value, start - Real(*whole), budget_)
                                   : Value{.kind = Kind::unknown}});
      }
    }
    return all;
  }

  /// The floor of a value that passes few whole numbers.
  Pieces by_level(const Value& value, const Region& region, int& levels) {
    const std::optional<Integer> level = --levels > 0 ? floor_at(value, region.base) : std::nullopt;
    if (!level) {
      return just(region, {.kind = Kind::unknown});
    }
    const auto elsewhere = [&](const Region& part) {
      return part.base == region.base ? just(part, {.kind = Kind::unknown})
                                      : by_level(value, part, levels);
    };
    const auto below_next = [&](const Region& part, std::size_t reached) {
      return reached == 1 ? elsewhere(part) : just(part, constant_value(Real(*level)));
    };
    const Value excess = minus(value, Real(*level), budget_);
    return by_sign(excess, region, {0, 1, 1}, [&](const Region& part, std::size_t reached) {
      return reached == 1 ? by_sign(minus(excess, 1, budget_), part, {0, 1, 1}, below_next)
                          : elsewhere(part);
    });
  }

  Arguments arguments_;
  Budget& budget_;
};

}  // namespace

Pieces pieces_of(const Tree& tree, const std::vector<Region>& regions, Budget& budget) {
  Evaluator evaluator({polynomial_value(Polynomial::variable(n0_axis)),
                       polynomial_value(Polynomial::variable(n1_axis))},
                      budget);
  Pieces all;
  for (const Region& region : regions) {
    append(all, evaluator.then(evaluator.evaluate(tree, region), just), true);
  }
  return all;
}

std::optional<Real> value_at(const Tree& tree, const Counts& counts, Budget& budget) {
  const Pieces pieces = pieces_of(tree, {region_at(counts)}, budget);
  return pieces.size() == 1 ? pieces[0].value.constant() : std::nullopt;
}

std::vector<Region> domain_of(const Tree& aggregator) {
  return aggregator.mentions_split() ? inhabited() : inhabited({Interval(), Interval{0, 0}});
}

}  // namespace aggcheck::aggregators
