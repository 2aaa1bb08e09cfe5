#include "formulas/writing/dialect_notation.hpp"

#include <fmt/format.h>

namespace aggcheck {
namespace {

std::string bare_argument(const Argument& argument) {
  return argument.name;
}

std::string prac_argument(const Argument& argument) {
  return argument.constant ? argument.name : "?" + argument.name;
}

std::string prac_binder(const Formula& quantified) {
  return fmt::format("EXIST {} ", prac_argument(quantified.arguments.front()));
}

std::string wfomc_argument(const Argument& argument) {
  return argument.constant ? argument.name
                           : std::string(1, static_cast<char>(argument.name[0] - 'a' + 'A'));
}

std::string wfomc_binder(const Formula& quantified) {
  const std::string count =
      quantified.kind == Formula::Kind::exactly ? fmt::format("_{{={}}}", quantified.bound) : "";
  return fmt::format("\\{}{} {}: ", quantified.kind == Formula::Kind::forall ? "forall" : "exists",
                     count, wfomc_argument(quantified.arguments.front()));
}

}  // namespace

Notation notation_of(const Dialect& dialect) {
  if (dialect.variables == Dialect::Variables::question_mark) {
    return {.unequal = "", .argument = prac_argument, .binder = prac_binder};
  }
  if (!dialect.wfomc) {
    return {.unequal = "", .argument = bare_argument};
  }
  return {.negation = "~",
          .conjunction = " & ",
          .disjunction = " | ",
          .implication = " -> ",
          .equivalence = " <-> ",
          .argument = wfomc_argument,
          .binder = wfomc_binder};
}

}  // namespace aggcheck
