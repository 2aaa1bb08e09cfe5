// Naive grounding as the benchmark's baseline. It tries one world for each pair of counts, up to
// the first population size at which the family's formula matters, and proves nothing beyond.
#include <iostream>
#include <limits>
#include <string>

#include "oracle/survey.hpp"

namespace {

using oracle::Formula;
using oracle::Term;

Term variable(std::size_t index) {
  return {.index = index};
}
Formula parent(std::size_t index) {
  return oracle::atom(0, {variable(index)});
}
Formula child() {
  return oracle::atom(1);
}

Formula distinct_witnesses(std::size_t count) {
  Formula formula;
  for (std::size_t index = 0; index < count; ++index) {
    formula = std::move(formula) & parent(index);
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      formula = std::move(formula) & !oracle::equality(variable(earlier), variable(index));
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    formula = oracle::quantified(Formula::Kind::exists, variable(index), std::move(formula));
  }
  return formula;
}

std::vector<oracle::Statement> statements_of(const std::string& family, std::size_t size) {
  if (family == "counting") {
    const Formula enough =
        oracle::quantified(Formula::Kind::at_least, variable(0), parent(0), size);
    return {{.formula = oracle::iff(child(), enough)}};
  }
  if (size > oracle::variables_per_population) {
    throw std::invalid_argument("the oracle has too few variables");
  }
  if (family == "witnesses") {
    return {{.formula = oracle::iff(child(), distinct_witnesses(size))}};
  }
  Formula clause = child();
  for (std::size_t index = 0; index < size; ++index) {
    clause = std::move(clause) | parent(index);
  }
  const oracle::Weight half = oracle::weight(oracle::tenth, 5);
  return {{half, clause}, {half, !clause}};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: aggcheck-ground counting|witnesses|clause SIZE\n";
    return 2;
  }
  const std::size_t size = std::stoul(argv[2]);
  const oracle::Trial trial{
      .vocabulary = {.populations = {{.name = "person"}},
                     .predicates = {{.name = "A", .populations = {0}},
                                    {.name = "B", .role = oracle::Role::child}}},
      .model = {.statements = statements_of(argv[1], size)}};
  const oracle::Effort unlimited(std::numeric_limits<std::int64_t>::max());
  std::cout << (oracle::survey(trial, unlimited, size).refuted ? "refuted\n"
                                                               : "no counterexample\n");
}
