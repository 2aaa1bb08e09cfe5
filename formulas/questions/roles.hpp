// Which predicates a question adds to the model.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "formulas/questions/question.hpp"

namespace aggcheck {

class AddedPredicates {
 public:
  AddedPredicates(std::vector<std::string> children, std::vector<std::string> hidden);

  [[nodiscard]] const std::vector<std::string>& children() const { return children_; }
  [[nodiscard]] const std::vector<std::string>& hidden() const { return hidden_; }
  [[nodiscard]] bool contains(const std::string& name) const { return all_.contains(name); }
  /// The first that is written in the formula, even one that simplifies away.
  [[nodiscard]] std::optional<std::string> first_in(const Formula& formula) const;

 private:
  std::vector<std::string> children_;
  std::vector<std::string> hidden_;
  std::set<std::string> all_;
};

/// Whether that statement of the first model belongs to the base: it stands above `#addition`, or
/// `--split` takes it. All the statements of a second model do.
[[nodiscard]] bool is_in_base(const PosedQuestion& posed, const AddedPredicates& added,
                              std::size_t line);

/// For looking up many names, where `find_predicate` would take quadratic time.
[[nodiscard]] std::set<std::string> predicate_names(const Model& model);

/// The predicates that two models have, but not with the same functional arguments.
[[nodiscard]] std::set<std::string> differently_marked(const std::vector<Model>& models);

/// From the flags, else the directives, else what the base lacks, else the one proposition.
/// Throws InputError when a name is unknown or none of these settles it.
[[nodiscard]] AddedPredicates added_predicates(const Question& question,
                                               const std::vector<Model>& models);

/// The declaration in the first model that has one, or null.
[[nodiscard]] const Predicate* find_predicate(const std::vector<Model>& models,
                                              const std::string& name);

/// How many predicates one of two models hides, or adds where the other does not.
[[nodiscard]] std::ptrdiff_t auxiliaries_of(const PosedQuestion& posed, std::size_t side);

/// Which of two models the other is measured against. It cannot have predicates summed out.
[[nodiscard]] std::size_t reference_of(const PosedQuestion& posed);

}  // namespace aggcheck
