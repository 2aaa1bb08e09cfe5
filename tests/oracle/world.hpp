// Ground worlds, and what a model weighs them by its definition.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "oracle/trial.hpp"

namespace oracle {

/// Thrown when grounding has used up its effort.
class Exhausted : public std::runtime_error {
 public:
  Exhausted() : std::runtime_error("the oracle ran out of effort") {}
};

/// How many more subformulas may be evaluated.
class Effort {
 public:
  explicit Effort(std::int64_t steps) : left_(steps) {}

  void spend(std::int64_t steps = 1) {
    left_ -= steps;
    if (left_ < 0) {
      throw Exhausted();
    }
  }

 private:
  std::int64_t left_;
};

/// A number for each population, or an individual for each argument.
using Tuple = std::vector<std::size_t>;

/// For each population, the constants that stand for its first individuals.
using Naming = std::vector<std::vector<std::size_t>>;

[[nodiscard]] Naming naming_of(const Trial& trial);

class World {
 public:
  /// Every atom is false. The vocabulary must outlive the world.
  World(const Vocabulary& vocabulary, Naming naming, Tuple sizes);

  [[nodiscard]] const Vocabulary& vocabulary() const { return *vocabulary_; }
  [[nodiscard]] const Naming& naming() const { return naming_; }
  [[nodiscard]] const Tuple& sizes() const { return sizes_; }

  /// The atoms of a predicate, with the last argument changing fastest.
  [[nodiscard]] const std::vector<char>& atoms(std::size_t predicate) const {
    return atoms_[predicate];
  }
  [[nodiscard]] char& atom(std::size_t predicate, const Tuple& individuals);
  /// Every choice of arguments for a predicate.
  [[nodiscard]] std::vector<Tuple> arguments(std::size_t predicate) const;

 private:
  const Vocabulary* vocabulary_;
  Naming naming_;
  Tuple sizes_;
  std::vector<std::vector<char>> atoms_;
};

/// The atoms of the predicates with some roles, to be given every value in turn.
class Assignments {
 public:
  /// With `up_to_symmetry` it leaves out most of those that differ from another only by a
  /// permutation of the unnamed individuals. With unary predicates that leaves one world for each
  /// vector of counts.
  Assignments(World& world, const std::vector<Role>& roles, bool up_to_symmetry);

  /// Changes the world in place. Stops, and returns false, as soon as `visit` does.
  bool all(const std::function<bool()>& visit) const { return assign(0, 0, visit); }

 private:
  /// Atoms that are read together as a binary number.
  struct Block {
    std::vector<char*> atoms;
    /// Its number is at least that of the block before it.
    bool sorted = false;
  };

  bool assign(std::size_t next, std::size_t previous, const std::function<bool()>& visit) const;

  std::vector<Block> blocks_;
};

/// The individual that each of some variables holds.
using Binding = std::map<Term, std::size_t>;

/// The formula has no quantifier that skips individuals.
[[nodiscard]] bool holds(const Formula& formula, const Binding& binding, const World& world,
                         Effort& effort);

/// A statement, ready to be grounded many times.
class Grounder {
 public:
  Grounder(Statement statement, bool distinct);

  /// The log of the product of its ground factors; nothing if that is zero.
  [[nodiscard]] std::optional<Weight> weigh(const World& world, Effort& effort) const;

 private:
  Statement statement_;
  bool distinct_;
  std::vector<Term> constants_;
  std::vector<Term> variables_;
};

/// The same for the product of several.
[[nodiscard]] std::optional<Weight> weigh(const std::vector<Grounder>& statements,
                                          const World& world, Effort& effort);

}  // namespace oracle
