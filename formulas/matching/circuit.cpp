#include "formulas/matching/circuit.hpp"

namespace aggcheck {

Circuit::Wire Circuit::intern(Element element) {
  const auto [entry, is_new] = wires_.try_emplace(
      {element.kind, element.number, element.left, element.right}, elements_.size());
  if (is_new) {
    elements_.push_back(std::move(element));
  }
  return entry->second;
}

std::optional<Real> Circuit::constant(Wire wire) const {
  const Element& element = elements_[wire];
  return element.kind == Kind::number ? std::optional(element.number) : std::nullopt;
}

Circuit::Wire Circuit::number(const Real& value) {
  return intern({.number = value});
}

Circuit::Wire Circuit::count(std::size_t position) {
  return intern({.kind = Kind::count, .left = position});
}

Circuit::Wire Circuit::sum(Wire left, Wire right) {
  const std::optional<Real> first = constant(left);
  const std::optional<Real> second = constant(right);
  if (first && second) {
    return number(*first + *second);
  }
  if (first == Real() || second == Real()) {
    return first ? right : left;
  }
  return intern({.kind = Kind::sum,
                 .left = left,
                 .right = right,
                 .polynomial = elements_[left].polynomial && elements_[right].polynomial});
}

Circuit::Wire Circuit::difference(Wire left, Wire right) {
  return sum(left, product(number(-1), right));
}

Circuit::Wire Circuit::product(Wire left, Wire right) {
  const std::optional<Real> first = constant(left);
  const std::optional<Real> second = constant(right);
  if (first && second) {
    return number(*first * *second);
  }
  if (first == Real() || second == Real(1)) {
    return left;
  }
  if (second == Real() || first == Real(1)) {
    return right;
  }
  return intern({.kind = Kind::product,
                 .left = left,
                 .right = right,
                 .polynomial = elements_[left].polynomial && elements_[right].polynomial});
}

Circuit::Wire Circuit::exponential(Wire exponent) {
  if (const std::optional<Real> value = constant(exponent)) {
    return number(exp(*value));
  }
  return intern(
      {.kind = Kind::exponential, .left = exponent, .right = exponent, .polynomial = false});
}

Circuit::Ratio Circuit::choice(Wire indicator, Ratio then, Ratio otherwise) {
  const Wire opposite = difference(number(1), indicator);
  const auto either = [&](Wire on, Wire off) {
    const Wire first = product(indicator, on);
    return on == off ? on : sum(first, product(opposite, off));
  };
  return {either(then.above, otherwise.above), either(then.below, otherwise.below)};
}

bool Circuit::is_polynomial(Ratio ratio) const {
  return elements_[ratio.above].polynomial && constant(ratio.below) == Real(1);
}

std::vector<bool> Circuit::needed_for(Ratio ratio) const {
  std::vector<bool> needed(elements_.size());
  needed[ratio.above] = true;
  needed[ratio.below] = true;
  for (Wire wire = elements_.size(); wire-- > 0;) {
    const Element& element = elements_[wire];
    if (needed[wire] && element.kind != Kind::number && element.kind != Kind::count) {
      needed[element.left] = true;
      needed[element.right] = true;
    }
  }
  return needed;
}

}  // namespace aggcheck
