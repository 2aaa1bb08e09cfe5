// A question about the oracle's models, and the texts by which it is put to the program.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracle/formula.hpp"
#include "oracle/weight.hpp"

namespace oracle {

struct Statement {
  /// Absent for a hard formula.
  std::optional<Weight> weight;
  Formula formula;
};

struct Model {
  std::vector<Statement> statements;
  bool distinct = false;
};

struct Trial {
  enum class Kind {
    dependence,    ///< `model` is added to `other`.
    distribution,  ///< `model`, with children and hidden predicates summed out, against `other`.
    conditional,   ///< The children given the parents, in both.
    formulas,      ///< Each has one statement, whose formulas are compared.
  };

  Kind kind = Kind::dependence;
  Vocabulary vocabulary;
  Model model;
  Model other;
  /// The base is written into the addition's file, for `--split`.
  bool split = false;
  /// The parameters' values as text, by name, and what they mean.
  std::map<std::string, std::string> set;
  Settings settings;
  /// It lies inside the fragment that the program promises to decide.
  bool decidable = true;
};

/// One line.
[[nodiscard]] std::string declaration_of(const Predicate& predicate, const Vocabulary& vocabulary);
/// The file of `model`.
[[nodiscard]] std::string source_text(const Trial& trial);
/// The file of `other`, if the question has a second file.
[[nodiscard]] std::optional<std::string> other_text(const Trial& trial);
/// The populations to name in `--fixed`.
[[nodiscard]] std::vector<std::string> fixed_names(const Trial& trial);
/// The files and flags, for a failure's message.
[[nodiscard]] std::string describe(const Trial& trial);

}  // namespace oracle
