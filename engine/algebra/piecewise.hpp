// Functions of the counts that have one value, such as a polynomial, on each cell.
#pragma once

#include <map>
#include <memory>
#include <type_traits>
#include <vector>

#include "engine/algebra/condition.hpp"

namespace aggcheck {

/// T is ordered, so that cells with the same value can be joined.
template <class T>
class Piecewise {
 public:
  Piecewise() : Piecewise(T()) {}
  explicit Piecewise(T value) : Piecewise(Diagram(), {std::move(value)}) {}

  /// Label i stands for `values[i]`.
  Piecewise(Diagram diagram, std::vector<T> values)
      : diagram_(std::move(diagram)),
        values_(std::make_shared<const std::vector<T>>(std::move(values))) {}

  [[nodiscard]] const Diagram& diagram() const { return diagram_; }
  [[nodiscard]] const std::vector<T>& values() const { return *values_; }
  [[nodiscard]] const T& value(Diagram::Label label) const { return (*values_)[label]; }
  [[nodiscard]] const T& at(const Point& point) const { return value(diagram_.at(point)); }

  /// The function with one axis held at a value. The values themselves are not changed.
  [[nodiscard]] Piecewise restricted(AxisId axis, std::uint64_t to, Budget& budget) const {
    Piecewise result = *this;
    result.diagram_ = restrict(diagram_, axis, to, budget);
    return result;
  }

 private:
  Diagram diagram_;
  std::shared_ptr<const std::vector<T>> values_;
};

/// The function whose value is `value_of` the two diagrams' labels.
template <class ValueOf>
[[nodiscard]] auto tabulate(const Diagram& left, const Diagram& right, ValueOf value_of,
                            Budget& budget) {
  using Label = Diagram::Label;
  using T = std::invoke_result_t<ValueOf, Label, Label>;
  constexpr std::uint64_t steps_per_value = 30;
  std::map<T, Label> labels;
  const auto label_of = [&](Label first, Label second) {
    budget.spend(steps_per_value);
    const auto next = static_cast<Label>(labels.size());
    return labels.try_emplace(value_of(first, second), next).first->second;
  };
  Diagram diagram = overlay(left, right, label_of, budget);
  std::vector<T> values(labels.size());
  while (!labels.empty()) {
    auto entry = labels.extract(labels.begin());
    values[entry.mapped()] = std::move(entry.key());
  }
  return Piecewise<T>(std::move(diagram), std::move(values));
}

template <class Left, class Right, class Merge>
[[nodiscard]] auto combine(const Piecewise<Left>& left, const Piecewise<Right>& right, Merge merge,
                           Budget& budget) {
  const auto value_of = [&](Diagram::Label first, Diagram::Label second) {
    return merge(left.value(first), right.value(second));
  };
  return tabulate(left.diagram(), right.diagram(), value_of, budget);
}

template <class T, class Image>
[[nodiscard]] auto map_values(const Piecewise<T>& function, Image image, Budget& budget) {
  const auto value_of = [&](Diagram::Label label, Diagram::Label) {
    return image(function.value(label));
  };
  return tabulate(function.diagram(), Diagram(), value_of, budget);
}

/// The function where the condition holds, and nothing elsewhere.
template <class T>
[[nodiscard]] Piecewise<std::optional<T>> only_where(const Condition& condition,
                                                     const Piecewise<T>& function, Budget& budget) {
  const auto value_of = [&](Diagram::Label holds, Diagram::Label label) {
    return holds == 1 ? std::optional<T>(function.value(label)) : std::nullopt;
  };
  return tabulate(condition, function.diagram(), value_of, budget);
}

/// The points at which the function's value passes a test.
template <class T, class Test>
[[nodiscard]] Condition where(const Piecewise<T>& function, Test test, Budget& budget) {
  const auto passes = [&](Diagram::Label label, Diagram::Label) {
    return test(function.value(label)) ? 1U : 0U;
  };
  return overlay(function.diagram(), Diagram(), passes, budget);
}

/// The sum of many functions. T() is zero.
template <class T>
[[nodiscard]] Piecewise<T> sum_of(std::vector<Piecewise<T>> functions, Budget& budget) {
  const auto add_values = [&](const T& left, const T& right) {
    budget.spend(4 * (left.length() + right.length()));
    return left + right;
  };
  const auto add = [&](const Piecewise<T>& left, const Piecewise<T>& right) {
    return combine(left, right, add_values, budget);
  };
  return fold_balanced(std::move(functions), Piecewise<T>(), add);
}

}  // namespace aggcheck
