// A file between parsing and resolution: its trees are built, but no argument has a domain yet.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formulas/nets/net_text.hpp"
#include "formulas/reading/dialect.hpp"
#include "formulas/syntax/constructors.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

struct DraftStatement {
  struct Place {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
  };

  /// In a template, `*f` stands as a negation with the flag `other`.
  Statement statement;
  /// Where each atom, equality and quantifier is, in the order of a walk from left to right.
  std::vector<Place> places;
  /// The variables marked `+`.
  NameSet per_member;
  bool has_both_signs = false;
  /// It is soft, and each formula that it stands for is still to get a parameter.
  bool unweighted = false;

  [[nodiscard]] Span span_of(Place place) const {
    return {statement.span.source, place.offset, place.length};
  }
};

/// A weight that `$name = ...` defines.
struct Macro {
  Expression value;
  /// It has an operator outside any bracket, other than a leading sign.
  bool loose = false;
};

struct Draft {
  Dialect dialect;
  /// The user named the dialect, so other readings are not worth a note.
  bool dialect_given = false;
  /// A formula may have neither a weight nor a full stop.
  bool unweighted = false;
  /// The file has something that Alchemy could not read.
  bool beyond_alchemy = false;
  /// The declarations as written, repeats included, the directives and the notes.
  Model model;
  /// Not a vector, which would copy the trees as it grows: moving a Rational may throw.
  std::deque<DraftStatement> statements;
  /// The lines of a net, or those after `#spec`.
  NetText net;
  /// Where `#child` and `#hidden` name a predicate.
  std::vector<Span> roles;
  /// Declared names, which are not taken for keywords.
  NameSet parameters;
  NameSet predicates;
  /// The predicates of the formulas so far, with the number of arguments in the first use.
  std::map<std::string, std::size_t, std::less<>> arities;
  /// The predicates that have a line of factors in a .wfomcs file, and Tuffy's closed-world mark.
  NameSet with_factors;
  std::vector<std::string> closed;
  std::map<std::string, Macro, std::less<>> macros;
  /// The topics that have a note, the nodes made, and the members that ranges stood for.
  NameSet topics;
  std::size_t nodes = 0;
  std::size_t members = 0;

  /// Adds the note, unless there is one on its topic already.
  void note(std::string_view topic, Diagnostic diagnostic);
  /// A note on text that other dialects read differently.
  void note_reading(std::string_view topic, Diagnostic diagnostic);
  /// Counts new nodes, and throws InputError at `span` beyond the limit.
  void grow(std::size_t count, const Span& span);
  void grow(std::size_t count, const TokenCursor& cursor);
};

/// Throws InputError at the token if `depth` is beyond the limit on nesting.
void check_nesting(std::size_t depth, const TokenCursor& cursor, const Token& token);

/// The nodes of the tree, arguments included.
[[nodiscard]] std::size_t node_count(const Formula& formula);
[[nodiscard]] std::size_t node_count(const Expression& expression);

}  // namespace aggcheck
