// Converted models, against direct grounding.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/pipeline/conversion/conversion.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/writing/printer.hpp"
#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

constexpr std::uint64_t converted_models = 25;
constexpr int worlds_per_statement = 12;

template <class T>
std::size_t position_of(const std::vector<T>& list, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(list, name, &T::name) - list.begin());
}

/// From a syntax tree to one of the oracle's.
class Translation {
 public:
  explicit Translation(const oracle::Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  oracle::Formula formula(const Formula& tree) {
    if (tree.kind == Formula::Kind::falsity) {
      return !oracle::Formula();
    }
    // The oracle has the same kinds in the same order, without `falsity`.
    oracle::Formula result{
        .kind = static_cast<oracle::Formula::Kind>(std::max(static_cast<int>(tree.kind) - 1, 0)),
        .predicate = position_of(vocabulary_.predicates, tree.predicate),
        .bound = tree.bound,
        .other = tree.other};
    for (const Argument& argument : tree.arguments) {
      result.terms.push_back(term(argument));
    }
    for (const Formula& operand : tree.operands) {
      // The oracle's connectives take two operands.
      if (result.operands.size() == 2) {
        result = {.kind = result.kind, .operands = {result}};
      }
      result.operands.push_back(formula(operand));
    }
    return result;
  }

 private:
  oracle::Term term(const Argument& argument) {
    const std::size_t population = position_of(vocabulary_.populations, argument.domain);
    std::vector<std::string> constants = vocabulary_.populations.at(population).constants;
    std::vector<std::string>& names = argument.constant ? constants : variables_[population];
    const auto index = std::ranges::find(names, argument.name) - names.begin();
    if (index == std::ssize(names)) {
      names.push_back(argument.name);
    }
    REQUIRE(names.size() <= oracle::variables_per_population);
    return {population, static_cast<std::size_t>(index), argument.constant};
  }

  const oracle::Vocabulary& vocabulary_;
  std::map<std::size_t, std::vector<std::string>> variables_;
};

/// The converted model as it reads back. Each weight must be a whole multiple of its origin's.
std::vector<oracle::Grounder> grounders_of(const Model& converted, const PosedQuestion& posed,
                                           const oracle::Trial& trial) {
  const Model read = read_model({.name = "converted", .text = to_string(converted)});
  const std::vector<Statement>& origins = posed.models[0].statements;
  std::vector<oracle::Grounder> grounders;
  for (std::size_t line = 0; line < read.statements.size(); ++line) {
    const Statement& statement = read.statements[line];
    oracle::Statement translated{.formula =
                                     Translation(trial.vocabulary).formula(statement.formula)};
    if (statement.weight) {
      const auto origin = std::ranges::find(origins, converted.statements[line].span.offset,
                                            [](const Statement& each) { return each.span.offset; });
      const Real unit = posed.weights.value(*origin->weight);
      int copies = 1;
      while (is_zero(posed.weights.value(*statement.weight) - copies * unit) != Answer::yes) {
        REQUIRE(++copies < 1000);
      }
      translated.weight =
          copies *
          *trial.model.statements.at(static_cast<std::size_t>(origin - origins.begin())).weight;
    }
    grounders.emplace_back(std::move(translated), read.distinct);
  }
  return grounders;
}

std::vector<oracle::Grounder> grounders_of(const oracle::Model& model) {
  std::vector<oracle::Grounder> grounders;
  grounders.reserve(model.statements.size());
  for (const oracle::Statement& statement : model.statements) {
    grounders.emplace_back(statement, model.distinct);
  }
  return grounders;
}

oracle::World random_world(const oracle::Trial& trial, oracle::Random& random) {
  const oracle::Naming naming = oracle::naming_of(trial);
  oracle::Tuple sizes;
  for (const std::vector<std::size_t>& named : naming) {
    sizes.push_back(std::max<std::size_t>(1, named.size() + random.below(4)));
  }
  oracle::World world(trial.vocabulary, naming, sizes);
  for (std::size_t predicate = 0; predicate < trial.vocabulary.predicates.size(); ++predicate) {
    for (const oracle::Tuple& arguments : world.arguments(predicate)) {
      world.atom(predicate, arguments) = random.percent(50) ? 1 : 0;
    }
  }
  return world;
}

// One statement at a time, or a broken hard formula would hide all the others.
void check_conversions(oracle::Trial trial, std::uint64_t seed) {
  trial.split = false;
  const std::vector<oracle::Statement> statements = trial.model.statements;
  oracle::Random random(seed);
  for (const oracle::Statement& statement : statements) {
    trial.model.statements = {statement};
    const std::string text = oracle::source_text(trial);
    CAPTURE(text);
    const PosedQuestion posed =
        pose({.kind = Question::Kind::model, .source = {.name = "model", .text = text}});
    Budget budget;
    const auto distinct = grounders_of(to_distinct(posed, budget), posed, trial);
    const auto ordinary = grounders_of(to_ordinary(posed), posed, trial);
    for (int tried = 0; tried < worlds_per_statement; ++tried) {
      oracle::Effort steps(100'000'000);
      const oracle::World world = random_world(trial, random);
      const auto expected = oracle::weigh(grounders_of(trial.model), world, steps);
      CHECK((oracle::weigh(distinct, world, steps) == expected));
      CHECK((oracle::weigh(ordinary, world, steps) == expected));
    }
  }
}

}  // namespace

TEST_CASE("both conversions weigh every world as the model does") {
  for (const Family family : {oracle::one_parent, oracle::many_parents, oracle::indexed_child,
                              oracle::outside_the_fragment}) {
    for (std::uint64_t seed = 0; seed < converted_models; ++seed) {
      check_conversions(family(seed), seed);
    }
  }
}

}  // namespace aggcheck::properties
