#include "formulas/aggregators/tree.hpp"

#include <algorithm>

namespace aggcheck::aggregators {

Tree::Tree(const Real& number) : node_(std::make_shared<const Node>(Node{.number = number})) {}

Tree::Tree(Kind kind, std::vector<Tree> operands, Span span) {
  Node node{.kind = kind,
            .operands = std::move(operands),
            .span = std::move(span),
            .mentions_split = kind == Kind::n0 || kind == Kind::n1};
  for (const Tree& operand : node.operands) {
    node.depth = std::max(node.depth, operand.depth() + 1);
    node.mentions_split = node.mentions_split || operand.mentions_split();
  }
  if (kind == Kind::at) {
    node.mentions_split = node.operands[1].mentions_split() || node.operands[2].mentions_split();
  }
  node_ = std::make_shared<const Node>(std::move(node));
}

Tree operator+(const Tree& left, const Tree& right) {
  return Tree(Tree::Kind::sum, {left, right});
}

Tree operator-(const Tree& value) {
  return value.kind() == Tree::Kind::number ? Tree(-value.number()) : Tree(Real(-1)) * value;
}

Tree operator-(const Tree& left, const Tree& right) {
  return left + -right;
}

Tree operator*(const Tree& left, const Tree& right) {
  return Tree(Tree::Kind::product, {left, right});
}

Tree reciprocal(const Tree& value, Span span) {
  return Tree(Tree::Kind::power, {value, Tree(Real(-1))}, std::move(span));
}

Tree at(const Tree& tree, const Tree& n0, const Tree& n1) {
  return Tree(Tree::Kind::at, {tree, n0, n1});
}

Tree choice(const Tree& condition, const Tree& then, const Tree& otherwise) {
  return Tree(Tree::Kind::by_sign, {condition, then, otherwise, then});
}

Tree if_less(const Tree& left, const Tree& right, const Tree& then, const Tree& otherwise) {
  return Tree(Tree::Kind::by_sign, {left - right, then, otherwise, otherwise});
}

}  // namespace aggcheck::aggregators
