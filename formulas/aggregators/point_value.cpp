#include "formulas/aggregators/point_value.hpp"

#include <functional>
#include <map>
#include <numeric>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::aggregators {
namespace {

using Known = std::optional<Real>;

/// Higher powers stay factored.
constexpr long highest_plain_power = 64;

Known power_value(const Real& base, const Real& exponent) {
  const std::optional<Rational> plain = exponent.rational();
  const bool whole = plain && cln::denominator(*plain) == 1;
  const bool small = whole && cln::abs(*plain) <= highest_plain_power;
  if (small && *plain >= 0) {
    return power(base, cln::cl_I_to_long(cln::numerator(*plain)));
  }
  const std::optional<int> side = sign(base);
  if (side == 0) {
    return sign(exponent) == 1 ? Known(0) : std::nullopt;
  }
  if (!side || (side == -1 && !whole)) {
    return std::nullopt;
  }
  if (small) {
    return power(base, cln::cl_I_to_long(cln::numerator(*plain)));
  }
  const Real size = exp(exponent * log(*side * base));
  return side == -1 && cln::oddp(cln::numerator(*plain)) ? -size : size;
}

class PointEvaluator {
 public:
  PointEvaluator(Real zeros, Real ones) : n0_(std::move(zeros)), n1_(std::move(ones)) {}

  /// Trees share their nodes, so each is evaluated once.
  Known value(const Tree& tree) {
    if (const auto found = known_.find(&tree.operands()); found != known_.end()) {
      return found->second;
    }
    return known_.emplace(&tree.operands(), root_value(tree)).first->second;
  }

 private:
  Known root_value(const Tree& tree) {
    const std::vector<Tree>& operands = tree.operands();
    if (tree.kind() == Tree::Kind::by_sign) {
      const Known test = value(operands[0]);
      const std::optional<int> side = test ? sign(*test) : std::nullopt;
      return side ? value(operands[side < 0 ? 1 : side == 0 ? 2 : 3]) : std::nullopt;
    }
    if (tree.kind() == Tree::Kind::at) {
      const Known zeros = value(operands[1]);
      const Known ones = value(operands[2]);
      return zeros && ones ? PointEvaluator(*zeros, *ones).value(operands[0]) : std::nullopt;
    }
    std::vector<Real> values;
    values.reserve(operands.size());
    for (const Tree& operand : operands) {
      Known known = value(operand);
      if (!known) {
        return std::nullopt;
      }
      values.push_back(std::move(*known));
    }
    return applied_to(tree, values);
  }

  [[nodiscard]] Known applied_to(const Tree& tree, const std::vector<Real>& values) const {
    switch (tree.kind()) {
      case Tree::Kind::n0:
        return n0_;
      case Tree::Kind::n1:
        return n1_;
      case Tree::Kind::n:
        return n0_ + n1_;
      case Tree::Kind::sum:
        return sum(values);
      case Tree::Kind::product:
        return std::accumulate(values.begin(), values.end(), Real(1), std::multiplies());
      case Tree::Kind::power:
        return power_value(values[0], values[1]);
      case Tree::Kind::exp:
        return exp(values[0]);
      case Tree::Kind::log:
        return sign(values[0]) == 1 ? Known(log(values[0])) : std::nullopt;
      case Tree::Kind::sigmoid:
        return 1 / (1 + exp(-values[0]));
      case Tree::Kind::floor: {
        const std::optional<Integer> whole = floor_of(values[0]);
        return whole ? Known(Real(*whole)) : std::nullopt;
      }
      default:
        return tree.number();
    }
  }

  Real n0_;
  Real n1_;
  std::map<const void*, Known> known_;
};

}  // namespace

std::optional<Integer> floor_of(const Real& number) {
  if (const std::optional<Rational> exact = number.rational()) {
    return cln::floor1(*exact);
  }
  constexpr int digits = 60;
  const std::optional<std::string> text =
      number.has_parameters() ? std::nullopt : decimal(number, digits);
  if (!text || sign(number * number - 1) == -1) {
    const std::optional<int> side = text ? sign(number) : std::nullopt;
    return side ? std::optional(Integer(*side < 0 ? -1 : 0)) : std::nullopt;
  }
  const Integer nearest = cln::round1(parse_decimal(*text).value());
  const std::optional<int> side = sign(number - Real(nearest));
  const Integer guess = side == -1 ? nearest - 1 : nearest;
  const bool proved =
      sign(number - Real(guess)).value_or(-1) >= 0 && sign(number - Real(guess + 1)) == -1;
  return proved ? std::optional(guess) : std::nullopt;
}

std::optional<Real> point_value(const Tree& tree, std::uint64_t n0, std::uint64_t n1) {
  return PointEvaluator(Real(Integer(n0)), Real(Integer(n1))).value(tree);
}

}  // namespace aggcheck::aggregators
