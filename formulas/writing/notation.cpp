#include "formulas/writing/notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/syntax/constants.hpp"

namespace aggcheck {
namespace {

using Kind = Formula::Kind;

bool is_junction(Kind kind) {
  return kind == Kind::conjunction || kind == Kind::disjunction;
}
bool is_arrow(Kind kind) {
  return kind == Kind::implication || kind == Kind::equivalence;
}

bool needs_brackets(const Formula& operand, Kind parent) {
  if (parent == Kind::negation) {
    return operand.kind > Kind::atom && !is_quantifier(operand.kind);
  }
  return is_arrow(operand.kind) || (is_junction(operand.kind) && is_junction(parent));
}

class Speller {
 public:
  explicit Speller(const Notation& notation) : notation_(notation) {}

  std::string spell(const Formula& formula) && {
    write(formula);
    return std::move(text_);
  }

 private:
  void write(const Formula& formula) {
    switch (formula.kind) {
      case Kind::truth:
        text_ += notation_.truth;
        break;
      case Kind::falsity:
        text_ += notation_.falsity;
        break;
      case Kind::atom:
        return write_atom(formula);
      case Kind::equality:
        return write_comparison(formula, notation_.equal);
      case Kind::negation:
        return write_negation(formula.operands.front());
      case Kind::conjunction:
        return write_operands(formula, notation_.conjunction);
      case Kind::disjunction:
        return write_operands(formula, notation_.disjunction);
      case Kind::implication:
        return write_operands(formula, notation_.implication);
      case Kind::equivalence:
        return write_operands(formula, notation_.equivalence);
      default:
        return write_quantified(formula);
    }
  }

  void write_operand(const Formula& operand, bool bracketed) {
    text_ += bracketed ? "(" : "";
    write(operand);
    text_ += bracketed ? ")" : "";
  }

  void write_atom(const Formula& atom) {
    text_ += notation_.predicate(atom.predicate);
    for (const Argument& argument : atom.arguments) {
      text_ += &argument == &atom.arguments.front() ? "(" : notation_.comma;
      text_ += notation_.argument(argument);
    }
    text_ += atom.arguments.empty() ? "" : ")";
  }

  void write_comparison(const Formula& equality, std::string_view sign) {
    text_ += notation_.argument(equality.arguments.at(0));
    text_ += sign;
    text_ += notation_.argument(equality.arguments.at(1));
  }

  void write_negation(const Formula& operand) {
    if (operand.kind == Kind::equality && !notation_.unequal.empty()) {
      write_comparison(operand, notation_.unequal);
      return;
    }
    text_ += notation_.negation;
    write_operand(operand, needs_brackets(operand, Kind::negation));
  }

  void write_operands(const Formula& formula, std::string_view connective) {
    for (const Formula& operand : formula.operands) {
      text_ += &operand == &formula.operands.front() ? "" : connective;
      write_operand(operand, needs_brackets(operand, formula.kind));
    }
  }

  void write_quantified(const Formula& quantified) {
    const Formula& body = quantified.operands.front();
    text_ += '(';
    text_ += notation_.binder(quantified);
    write_operand(body, !is_quantifier(body.kind));
    text_ += ')';
  }

  const Notation& notation_;
  std::string text_;
};

}  // namespace

std::string native_argument(const Argument& argument) {
  return argument.constant ? constant_text(argument.name) : argument.name;
}

std::string native_binder(const Formula& quantified) {
  const Kind kind = quantified.kind;
  std::string count;
  if (kind != Kind::exists && kind != Kind::forall) {
    const char* sign = kind == Kind::at_least ? ">=" : kind == Kind::at_most ? "<=" : "=";
    count = fmt::format("{}{}", sign, quantified.bound);
  }
  return fmt::format("{}{}{} {} ", kind == Kind::forall ? "FORALL" : "EXIST",
                     quantified.other ? "_OTHER" : "", count, quantified.arguments.front().name);
}

std::string spell(const Formula& formula, const Notation& notation) {
  return Speller(notation).spell(formula);
}

std::string spell_compactly(const Formula& formula) {
  return spell(formula, {.comma = ","});
}

}  // namespace aggcheck
