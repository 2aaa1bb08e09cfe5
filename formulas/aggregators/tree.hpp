// An expression in the counts n0, n1 and n. Comparisons, connectives, `if`, `min` and the like all
// come down to one kind of choice, by the sign of a number.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "formulas/numbers/real.hpp"
#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck::aggregators {

/// Immutable. Copies share their nodes.
class Tree {
 public:
  enum class Kind {
    number,
    n0,
    n1,
    n,
    sum,      ///< one or more operands
    product,  ///< one or more operands
    power,    ///< the base and the exponent; 0^0 is 1
    exp,
    log,
    sigmoid,
    floor,
    by_sign,  ///< a test, then the results where it is negative, zero and positive
    at,       ///< an expression, then the values that n0 and n1 take in it
  };

  explicit Tree(const Real& number = {});
  explicit Tree(Kind kind, std::vector<Tree> operands = {}, Span span = {});

  [[nodiscard]] Kind kind() const { return node_->kind; }
  [[nodiscard]] const Real& number() const { return node_->number; }
  [[nodiscard]] const std::vector<Tree>& operands() const { return node_->operands; }
  [[nodiscard]] const Span& span() const { return node_->span; }
  [[nodiscard]] std::size_t depth() const { return node_->depth; }
  /// Whether n0 or n1 occurs free. If neither does, the expression is a function of n.
  [[nodiscard]] bool mentions_split() const { return node_->mentions_split; }
  [[nodiscard]] bool is_copy_of(const Tree& other) const { return node_ == other.node_; }

 private:
  struct Node {
    Kind kind = Kind::number;
    Real number;
    std::vector<Tree> operands;
    Span span;
    std::size_t depth = 0;
    bool mentions_split = false;
  };

  std::shared_ptr<const Node> node_;
};

[[nodiscard]] Tree operator+(const Tree& left, const Tree& right);
[[nodiscard]] Tree operator-(const Tree& value);
[[nodiscard]] Tree operator-(const Tree& left, const Tree& right);
[[nodiscard]] Tree operator*(const Tree& left, const Tree& right);
[[nodiscard]] Tree reciprocal(const Tree& value, Span span = {});
[[nodiscard]] Tree at(const Tree& tree, const Tree& n0, const Tree& n1);

/// `then` where the condition is not zero, and `otherwise` where it is.
[[nodiscard]] Tree choice(const Tree& condition, const Tree& then, const Tree& otherwise);

/// `then` where `left < right`, and `otherwise` elsewhere.
[[nodiscard]] Tree if_less(const Tree& left, const Tree& right, const Tree& then,
                           const Tree& otherwise);

}  // namespace aggcheck::aggregators
