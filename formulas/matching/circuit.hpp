// Arithmetic on counts without division or choice, which any algebra of closed forms can carry out.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "formulas/numbers/real.hpp"

namespace aggcheck {

class Circuit {
 public:
  /// The output of a gate. Equal gates have one wire.
  using Wire = std::size_t;

  struct Ratio {
    Wire above = 0;
    Wire below = 0;
  };

  [[nodiscard]] Wire number(const Real& value);
  [[nodiscard]] Wire count(std::size_t position);
  [[nodiscard]] Wire sum(Wire left, Wire right);
  [[nodiscard]] Wire difference(Wire left, Wire right);
  [[nodiscard]] Wire product(Wire left, Wire right);
  /// The exponent must be a polynomial.
  [[nodiscard]] Wire exponential(Wire exponent);

  /// `then` where the indicator is 1, and `otherwise` where it is 0.
  [[nodiscard]] Ratio choice(Wire indicator, Ratio then, Ratio otherwise);
  [[nodiscard]] Ratio whole(Wire wire) { return {wire, number(1)}; }

  [[nodiscard]] bool is_polynomial(Ratio ratio) const;

  /// Both values of the ratio. The algebra has `number`, `count`, `sum`, `product` and
  /// `exponential`.
  template <class Value, class Algebra>
  [[nodiscard]] std::pair<Value, Value> evaluate(Ratio ratio, const Algebra& algebra) const {
    const std::vector<bool> needed = needed_for(ratio);
    std::map<Wire, Value> values;
    const auto value_of = [&](const Element& element) -> Value {
      switch (element.kind) {
        case Kind::number:
          return algebra.number(element.number);
        case Kind::count:
          return algebra.count(element.left);
        case Kind::sum:
          return algebra.sum(values.at(element.left), values.at(element.right));
        case Kind::product:
          return algebra.product(values.at(element.left), values.at(element.right));
        case Kind::exponential:
          break;
      }
      return algebra.exponential(values.at(element.left));
    };
    for (Wire wire = 0; wire < elements_.size(); ++wire) {
      if (needed[wire]) {
        values.emplace(wire, value_of(elements_[wire]));
      }
    }
    return {values.at(ratio.above), values.at(ratio.below)};
  }

 private:
  enum class Kind { number, count, sum, product, exponential };

  struct Element {
    Kind kind = Kind::number;
    Real number;
    /// The operands, or the position of a count.
    std::size_t left = 0;
    std::size_t right = 0;
    bool polynomial = true;
  };

  [[nodiscard]] Wire intern(Element element);
  [[nodiscard]] std::optional<Real> constant(Wire wire) const;
  [[nodiscard]] std::vector<bool> needed_for(Ratio ratio) const;

  /// Each comes after its operands.
  std::vector<Element> elements_;
  std::map<std::tuple<Kind, Real, std::size_t, std::size_t>, Wire> wires_;
};

}  // namespace aggcheck
