// A user's names as Coq identifiers.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace aggcheck::coq {

/// Populations, predicates, constants, parameters and variables share one space of names in Coq.
class Names {
 public:
  Names();

  /// The same identifier each time for a name of one kind, and never that of another name. It gets
  /// primes if it would be a keyword, or a word of the statement.
  [[nodiscard]] const std::string& of(const std::string& kind, const std::string& name);

  /// The identifiers so far that differ from their names, each with its name.
  [[nodiscard]] std::map<std::string, std::string> changed() const;

 private:
  std::map<std::pair<std::string, std::string>, std::string> given_;
  std::set<std::string> taken_;
};

/// Letters, digits and underscores that begin with a letter, as Coq and make take a file's name.
[[nodiscard]] std::string module_name(std::string_view name);

/// The text on one line, with nothing that opens or closes a comment or a string.
[[nodiscard]] std::string comment_text(std::string_view text);

}  // namespace aggcheck::coq
