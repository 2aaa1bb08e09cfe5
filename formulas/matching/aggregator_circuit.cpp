#include "formulas/matching/aggregator_circuit.hpp"

#include <algorithm>

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

using aggregators::Tree;
using Ratio = Circuit::Ratio;

constexpr long highest_power = 64;
constexpr long highest_threshold = 1'000'000'000;

std::optional<long> small_integer(const Real& value) {
  const std::optional<Rational> rational = value.rational();
  if (!rational || cln::denominator(*rational) != 1 || cln::abs(*rational) > highest_power) {
    return std::nullopt;
  }
  return cln::cl_I_to_long(cln::numerator(*rational));
}

std::optional<Real> exact_power(const Real& base, const Real& exponent) {
  const std::optional<int> side = sign(base);
  const std::optional<long> times = small_integer(exponent);
  if (times && (*times >= 0 || side.value_or(0) != 0)) {
    return power(base, *times);
  }
  if (side == 0 && sign(exponent) == 1) {
    return Real();
  }
  return side == 1 ? std::optional(exp(exponent * log(base))) : std::nullopt;
}

/// The value of an operation that needs all of its operands.
std::optional<Real> exact_operation(Tree::Kind kind, const std::vector<Real>& operands) {
  Real total = 1;
  switch (kind) {
    case Tree::Kind::sum:
      return sum(operands);
    case Tree::Kind::product:
      for (const Real& operand : operands) {
        total = total * operand;
      }
      return total;
    case Tree::Kind::power:
      return exact_power(operands[0], operands[1]);
    case Tree::Kind::exp:
      return exp(operands[0]);
    case Tree::Kind::log:
      return sign(operands[0]) == 1 ? std::optional(log(operands[0])) : std::nullopt;
    case Tree::Kind::sigmoid:
      return exp(operands[0]) / (exp(operands[0]) + 1);
    default:
      break;
  }
  const std::optional<Rational> rational = operands[0].rational();
  return kind == Tree::Kind::floor && rational ? std::optional(Real(cln::floor1(*rational)))
                                               : std::nullopt;
}

bool is_count(Tree::Kind kind) {
  return kind == Tree::Kind::n0 || kind == Tree::Kind::n1 || kind == Tree::Kind::n;
}

/// `constant + per_false * n0 + per_true * n1`.
struct LinearTest {
  Real constant;
  Real per_false;
  Real per_true;
};

class TreeLowering {
 public:
  TreeLowering(const CountWires& counts, Circuit& circuit, Budget& budget)
      : counts_(counts), circuit_(circuit), budget_(budget) {}

  Ratio lower(const Tree& tree) {
    if (degree(tree) == 0) {
      return circuit_.whole(circuit_.number(value_at(tree, 0, 0)));
    }
    const std::vector<Tree>& operands = tree.operands();
    switch (tree.kind()) {
      case Tree::Kind::n0:
      case Tree::Kind::n1:
      case Tree::Kind::n:
        return circuit_.whole(counts_.count(tree.kind()));
      case Tree::Kind::sum:
      case Tree::Kind::product:
        return lower_chain(tree);
      case Tree::Kind::power:
        return lower_power(operands[0], operands[1]);
      case Tree::Kind::exp:
        return circuit_.whole(exponential(operands[0]));
      case Tree::Kind::sigmoid: {
        const Circuit::Wire odds = exponential(operands[0]);
        return {odds, circuit_.sum(odds, circuit_.number(1))};
      }
      case Tree::Kind::by_sign:
        return lower_choice(tree);
      default:
        throw NoCircuit();
    }
  }

 private:
  /// 0 for a constant, 1 for what is written as linear in the counts, and 2 for all else.
  int degree(const Tree& tree) {
    budget_.spend();
    int highest = is_count(tree.kind()) ? 1 : 0;
    int total = 0;
    for (const Tree& operand : tree.operands()) {
      const int own = degree(operand);
      highest = std::max(highest, own);
      total = std::min(total + own, 2);
    }
    if (tree.kind() == Tree::Kind::product) {
      return total;
    }
    return tree.kind() == Tree::Kind::sum || total == 0 ? highest : 2;
  }

  Real value_at(const Tree& tree, int n0, int n1) {
    if (const std::optional<Real> value = exact_value(tree, n0, n1, budget_)) {
      return *value;
    }
    throw NoCircuit();
  }

  Ratio times(Ratio left, Ratio right) {
    return {circuit_.product(left.above, right.above), circuit_.product(left.below, right.below)};
  }

  Ratio plus(Ratio left, Ratio right) {
    if (left.below == right.below) {
      return {circuit_.sum(left.above, right.above), left.below};
    }
    const Circuit::Wire first = circuit_.product(left.above, right.below);
    return {circuit_.sum(first, circuit_.product(right.above, left.below)),
            circuit_.product(left.below, right.below)};
  }

  Ratio lower_chain(const Tree& tree) {
    const bool adds = tree.kind() == Tree::Kind::sum;
    Ratio result = circuit_.whole(circuit_.number(adds ? 0 : 1));
    for (const Tree& operand : tree.operands()) {
      result = adds ? plus(result, lower(operand)) : times(result, lower(operand));
    }
    return result;
  }

  Circuit::Wire exponential(const Tree& exponent) {
    const Ratio ratio = lower(exponent);
    if (!circuit_.is_polynomial(ratio)) {
      throw NoCircuit();
    }
    return circuit_.exponential(ratio.above);
  }

  Ratio lower_power(const Tree& base, const Tree& exponent) {
    if (degree(base) == 0) {
      const Real rate = value_at(base, 0, 0);
      if (sign(rate) == 0) {
        const Tree zero(Real(0));
        return lower(Tree(Tree::Kind::by_sign, {exponent, reciprocal(zero), Tree(Real(1)), zero}));
      }
      return circuit_.whole(exponential(exponent * Tree(Tree::Kind::log, {base})));
    }
    const std::optional<long> count =
        degree(exponent) == 0 ? small_integer(value_at(exponent, 0, 0)) : std::nullopt;
    if (!count) {
      throw NoCircuit();
    }
    const Ratio factor = lower(base);
    Ratio result = circuit_.whole(circuit_.number(1));
    for (long taken = 0; taken < std::abs(*count); ++taken) {
      result = times(result, factor);
    }
    return *count < 0 ? Ratio{result.below, result.above} : result;
  }

  /// A choice within the tree whose own test has none.
  std::optional<Tree> first_choice(const Tree& tree) {
    budget_.spend();
    if (tree.kind() == Tree::Kind::by_sign) {
      return first_choice(tree.operands()[0]).value_or(tree);
    }
    for (const Tree& operand : tree.operands()) {
      if (std::optional<Tree> found = first_choice(operand)) {
        return found;
      }
    }
    return std::nullopt;
  }

  Tree replaced(const Tree& tree, const Tree& from, const Tree& to) {
    budget_.spend(4);
    if (tree.is_copy_of(from) || tree.operands().empty()) {
      return tree.is_copy_of(from) ? to : tree;
    }
    if (tree.kind() == Tree::Kind::at) {
      throw NoCircuit();
    }
    std::vector<Tree> operands = tree.operands();
    bool changed = false;
    for (Tree& operand : operands) {
      const Tree image = replaced(operand, from, to);
      changed = changed || !image.is_copy_of(operand);
      operand = image;
    }
    return changed ? Tree(tree.kind(), std::move(operands)) : tree;
  }

  /// The whole tree is taken once for each outcome of its first test.
  Ratio lower_choice(const Tree& tree) {
    const Tree inner = first_choice(tree).value();
    const auto outcome = [&](int side) {
      return lower(replaced(tree, inner, inner.operands()[static_cast<std::size_t>(side + 2)]));
    };
    const Tree& written = inner.operands()[0];
    if (degree(written) > 1) {
      throw NoCircuit();
    }
    const Real constant = value_at(written, 0, 0);
    return by_sign(
        {constant, value_at(written, 1, 0) - constant, value_at(written, 0, 1) - constant},
        outcome);
  }

  Ratio by_sign(const LinearTest& test, const std::function<Ratio(int)>& outcome) {
    const bool of_false = test.per_false != Real();
    const bool of_true = test.per_true != Real();
    const Real& slope = of_true ? test.per_true : test.per_false;
    const std::optional<int> direction = sign(of_false || of_true ? slope : test.constant);
    if (!direction || (of_false && of_true && test.per_false != test.per_true)) {
      throw NoCircuit();
    }
    if (!of_false && !of_true) {
      return outcome(*direction);
    }
    const auto root = *direction == 0 ? std::nullopt : (-test.constant / slope).rational();
    if (!root || *root > highest_threshold) {
      throw NoCircuit();
    }
    const Tree::Kind single = of_true ? Tree::Kind::n1 : Tree::Kind::n0;
    const auto from = [&](const Integer& bound, Ratio then, Ratio otherwise) {
      if (then.above == otherwise.above && then.below == otherwise.below) {
        return then;
      }
      const Tree::Kind count = of_false && of_true ? Tree::Kind::n : single;
      return circuit_.choice(counts_.reaches(count, cln::cl_I_to_ulong(bound)), then, otherwise);
    };
    // An outcome that no count has is not looked at, since it may be undefined.
    const Ratio beyond = outcome(*direction);
    if (*root < 0) {
      return beyond;
    }
    const Ratio before = outcome(*root > 0 ? -*direction : 0);
    const Ratio on = cln::denominator(*root) == 1 ? outcome(0) : before;
    const Integer last = cln::floor1(*root);
    if (on.above == beyond.above && on.below == beyond.below) {
      return from(cln::ceiling1(*root), beyond, before);
    }
    return from(last + 1, beyond, from(last, on, before));
  }

  const CountWires& counts_;
  Circuit& circuit_;
  Budget& budget_;
};

}  // namespace

std::optional<Real> exact_value(const Tree& tree, const Real& n0, const Real& n1, Budget& budget) {
  budget.spend(10);
  if (tree.kind() == Tree::Kind::number) {
    return tree.number();
  }
  if (is_count(tree.kind())) {
    return (tree.kind() == Tree::Kind::n1 ? 0 : n0) + (tree.kind() == Tree::Kind::n0 ? 0 : n1);
  }
  const std::vector<Tree>& operands = tree.operands();
  if (tree.kind() == Tree::Kind::by_sign) {
    const std::optional<Real> test = exact_value(operands[0], n0, n1, budget);
    const std::optional<int> side = test ? sign(*test) : std::nullopt;
    return side ? exact_value(operands[static_cast<std::size_t>(*side + 2)], n0, n1, budget)
                : std::nullopt;
  }
  const bool moves = tree.kind() == Tree::Kind::at;
  std::vector<Real> values;
  for (std::size_t next = moves ? 1 : 0; next < operands.size(); ++next) {
    const std::optional<Real> value = exact_value(operands[next], n0, n1, budget);
    if (!value) {
      return std::nullopt;
    }
    values.push_back(*value);
  }
  return moves ? exact_value(operands[0], values[0], values[1], budget)
               : exact_operation(tree.kind(), values);
}

Ratio circuit_of(const Tree& tree, const CountWires& counts, Circuit& circuit, Budget& budget) {
  return TreeLowering(counts, circuit, budget).lower(tree);
}

}  // namespace aggcheck
