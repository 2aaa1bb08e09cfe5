// Problems and polynomials from text, for the tests of this folder.
#pragma once

#include <string>

#include "engine/verdicts/deciding/verdict.hpp"
#include "formulas/questions/one_parent.hpp"

namespace aggcheck::models {

inline Question question(const std::string& text) {
  return {.source = {.name = "model", .text = text}};
}

inline Problem problem(const std::string& text) {
  return pose(question(text)).problem;
}

/// Of formulas over `A(person)` and `B`. Its axes are B, n0 and n1.
inline Problem one_parent(const std::string& formulas) {
  return one_parent_problem(pose(question("A(person)\nB\n" + formulas))).value();
}

inline bool same(const Real& left, const Real& right) {
  return is_zero(left - right) == Answer::yes;
}

inline Polynomial constant(const Real& value) {
  return Polynomial(value);
}

inline Polynomial count(AxisId axis) {
  return Polynomial::variable(axis);
}

}  // namespace aggcheck::models
