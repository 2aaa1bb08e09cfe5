// What can be read, but is more likely a slip of the keyboard than what the user meant.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formulas/questions/question.hpp"

namespace aggcheck {

/// Collects names, and warns of those that differ only in letter case or look the same.
class Lookalikes {
 public:
  /// `kind` is such as "predicates". Only names of one kind are compared.
  void add(const std::string& kind, const std::string& name, const Span& span);
  void add_member(const std::string& domain, const std::string& name, const Span& span);
  void add(const Argument& argument, const Span& span);
  /// Its domains with their members, its predicates, its parameters and its formulas' arguments.
  void add(const Model& model);

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  using Key = std::pair<std::string, std::string>;

  void add_arguments(const Formula& formula, const Span& span);

  std::set<Key> seen_;
  /// By kind and folded name.
  std::map<Key, std::string> first_spelling_;
  std::vector<Diagnostic> warnings_;
};

/// Warns of the undeclared predicates, if the file means to declare them all: it declares at least
/// as many, or leaves one of the `unused` declarations.
[[nodiscard]] std::vector<Diagnostic> missing_declarations(
    const std::vector<const Predicate*>& undeclared, std::size_t declared,
    const std::vector<const Predicate*>& unused = {});

/// Added predicates that are in no formula, names that look alike, and missing declarations.
[[nodiscard]] std::vector<Diagnostic> slips_in(const PosedQuestion& posed);

}  // namespace aggcheck
