#include "engine/aggregators/classification/branches.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace aggcheck::aggregators {
namespace {

Branches unsettled(const Premise& premise) {
  return {{premise, {.kind = Value::Kind::unknown}}};
}

/// Neighbours with one value become one branch.
void extend(Branches& all, Branches more) {
  const auto is_alike = [](const Value& left, const Value& right) {
    return left.is_quotient() && right.is_quotient() && left.quotient == right.quotient;
  };
  for (Branch& branch : more) {
    while (!all.empty() && is_alike(all.back().value, branch.value)) {
      std::optional<Premise> both = united(all.back().premise, branch.premise);
      if (!both) {
        break;
      }
      branch.premise = std::move(*both);
      all.pop_back();
    }
    all.push_back(std::move(branch));
  }
}

class Brancher {
 public:
  Brancher(std::array<Value, 2> counts, Budget& budget)
      : counts_(std::move(counts)), budget_(budget) {}

  Branches of(const Tree& tree, const Premise& premise) {
    budget_.spend(steps_per_branch);
    switch (tree.kind()) {
      case Tree::Kind::number:
        return {{premise, constant_value(tree.number())}};
      case Tree::Kind::n0:
        return {{premise, counts_[0]}};
      case Tree::Kind::n1:
        return {{premise, counts_[1]}};
      case Tree::Kind::n:
        return {{premise, applied_to(Value::Kind::sum, {counts_[0], counts_[1]})}};
      default:
        return each(of(tree.operands()[tree.kind() == Tree::Kind::at ? 1 : 0], premise),
                    [&](const Branch& first) { return finish(tree, first); });
    }
  }

 private:
  static constexpr std::uint64_t steps_per_branch = 30;
  static constexpr unsigned long most_remainders = 4096;
  static constexpr int most_levels = 64;
  static constexpr int highest_power = 32;

  Value applied_to(Value::Kind kind, std::vector<Value> operands) {
    return apply(kind, std::move(operands), budget_);
  }

  static Branches each(const Branches& branches,
                       const std::function<Branches(const Branch&)>& next) {
    Branches all;
    for (const Branch& branch : branches) {
      extend(all, next(branch));
    }
    return all;
  }

  Branches by_sign(const Branch& test, const Cases& cases,
                   const std::function<Branches(const SignCase&)>& next) {
    const auto parts = split_by_sign(test.value, test.premise, cases, budget_);
    if (!parts) {
      return unsettled(test.premise);
    }
    Branches all;
    for (const SignCase& part : *parts) {
      extend(all, next(part));
    }
    return all;
  }

  /// An operation, once the first operand that it needs is known.
  Branches finish(const Tree& tree, const Branch& first) {
    const std::vector<Tree>& operands = tree.operands();
    switch (tree.kind()) {
      case Tree::Kind::sum:
        return chain(Value::Kind::sum, first, operands);
      case Tree::Kind::product:
        return chain(Value::Kind::product, first, operands);
      case Tree::Kind::power:
        return raised(first, operands[1]);
      case Tree::Kind::at:
        return each(of(operands[2], first.premise), [&](const Branch& second) {
          return Brancher({first.value, second.value}, budget_).of(operands[0], second.premise);
        });
      case Tree::Kind::log:
        return by_sign(first, {0, 0, 1}, [&](const SignCase& part) {
          return part.which == 1
                     ? Branches{{part.premise, applied_to(Value::Kind::log, {first.value})}}
                     : Branches();
        });
      case Tree::Kind::floor:
        return floored(first);
      case Tree::Kind::by_sign:
        return chosen(first, operands);
      case Tree::Kind::exp:
        return {{first.premise, applied_to(Value::Kind::exp, {first.value})}};
      default:
        return {{first.premise, applied_to(Value::Kind::sigmoid, {first.value})}};
    }
  }

  Branches chain(Value::Kind kind, const Branch& first, const std::vector<Tree>& operands) {
    Branches total{first};
    for (std::size_t place = 1; place < operands.size(); ++place) {
      total = each(total, [&](const Branch& left) {
        return each(of(operands[place], left.premise), [&](const Branch& right) {
          return Branches{{right.premise, applied_to(kind, {left.value, right.value})}};
        });
      });
    }
    return total;
  }

  Branches chosen(const Branch& test, const std::vector<Tree>& operands) {
    Cases cases{};
    for (std::size_t place = 0; place < cases.size(); ++place) {
      while (!operands[1 + cases[place]].is_copy_of(operands[1 + place])) {
        ++cases[place];
      }
    }
    return by_sign(test, cases, [&](const SignCase& part) {
      return of(operands[1 + part.which], part.premise);
    });
  }

  Branches raised(const Branch& base, const Tree& exponent) {
    return each(of(exponent, base.premise), [&](const Branch& times) {
      const std::optional<Real> constant = times.value.constant();
      const std::optional<Rational> plain = constant ? constant->rational() : std::nullopt;
      if (plain && cln::denominator(*plain) == 1 && cln::abs(*plain) <= highest_power) {
        return whole_power({times.premise, base.value}, cln::cl_I_to_long(cln::numerator(*plain)));
      }
      const std::optional<Real> number = base.value.constant();
      const std::optional<int> side = number ? sign(*number) : std::nullopt;
      return side ? of(power_of_number(*number, *side, exponent), times.premise)
                  : unsettled(times.premise);
    });
  }

  /// The same as `base^exponent` where that is defined.
  static Tree power_of_number(const Real& base, int side, const Tree& exponent) {
    if (side == 0) {
      return choice(exponent, Tree(), Tree(Real(1)));
    }
    const Tree size(Tree::Kind::exp, {exponent * Tree(log(base * side))});
    const Tree half = exponent * Tree(Real(1) / 2);
    return side > 0 ? size : choice(half - Tree(Tree::Kind::floor, {half}), -size, size);
  }

  Branches whole_power(const Branch& base, long exponent) {
    if (exponent >= 0) {
      return {{base.premise, exponent == 0 ? constant_value(1)
                                           : repeated_product(base.value, exponent, budget_)}};
    }
    return by_sign(base, each_sign, [&](const SignCase& part) {
      if (part.which == 1) {
        return Branches();
      }
      const auto with_sign = [&](const Value& value) {
        return part.which == 2 ? value : negated(value, budget_);
      };
      const Value inverse =
          with_sign(applied_to(Value::Kind::power, {with_sign(base.value), constant_value(-1)}));
      return Branches{{part.premise, repeated_product(inverse, -exponent, budget_)}};
    });
  }

  Branches floored(const Branch& branch) {
    const std::optional<Polynomial> polynomial = branch.value.polynomial();
    if (!polynomial) {
      return by_level(branch, 0);
    }
    Integer period = 1;
    for (const auto& [powers, coefficient] : polynomial->terms()) {
      if (!powers.empty() && !coefficient.rational()) {
        return unsettled(branch.premise);
      }
      period =
          powers.empty() ? period : cln::lcm(period, cln::denominator(*coefficient.rational()));
    }
    const bool by_size = is_function_of_size(*polynomial, budget_);
    const Integer of_n0 = !by_size && polynomial->mentions(n0_axis) ? period : 1;
    const Integer of_n1 = polynomial->mentions(n1_axis) ? period : 1;
    if (of_n0 * of_n1 > Integer(most_remainders)) {
      return unsettled(branch.premise);
    }
    return by_remainders(branch, {.of_n0 = 1, .modulus = cln::cl_I_to_long(of_n0)},
                         {by_size ? 1 : 0, 1, cln::cl_I_to_long(of_n1)});
  }

  /// On each residue class, a polynomial keeps its distance from its floor.
  Branches by_remainders(const Branch& branch, const Measure& first, const Measure& second) {
    const Polynomial polynomial = branch.value.polynomial().value();
    Branches all;
    for (std::int64_t n0 = 0; n0 < first.modulus; ++n0) {
      const std::optional<Premise> stripe = narrowed(branch.premise, first, {n0, n0});
      for (std::int64_t n1 = 0; stripe && n1 < second.modulus; ++n1) {
        const std::optional<Premise> part = narrowed(*stripe, second, {n1, n1});
        if (!part) {
          continue;
        }
        const Real start = evaluate(
            polynomial, {0, static_cast<std::uint64_t>(n0), static_cast<std::uint64_t>(n1)});
        const std::optional<Real> whole = whole_part(start, budget_);
        extend(all, whole ? Branches{{*part, minus(branch.value, start - *whole, budget_)}}
                          : unsettled(*part));
      }
    }
    return all;
  }

  /// The floor of a value that passes few whole numbers, and is below none that is under `level`.
  Branches by_level(const Branch& branch, int level) {
    if (level == most_levels) {
      return unsettled(branch.premise);
    }
    const Branch excess{branch.premise, minus(branch.value, level, budget_)};
    return by_sign(excess, {0, 1, 1}, [&](const SignCase& part) {
      if (part.which == 1) {
        return by_level({part.premise, branch.value}, level + 1);
      }
      return level == 0 ? unsettled(part.premise)
                        : Branches{{part.premise, constant_value(level - 1)}};
    });
  }

  std::array<Value, 2> counts_;
  Budget& budget_;
};

}  // namespace

Branches branches_of(const Tree& tree, Budget& budget) {
  return Brancher({polynomial_value(Polynomial::variable(n0_axis)),
                   polynomial_value(Polynomial::variable(n1_axis))},
                  budget)
      .of(tree, {});
}

}  // namespace aggcheck::aggregators
