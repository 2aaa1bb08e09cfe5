// The ground atom whose probability is wanted, and the sizes at which it exists.
#pragma once

#include <string>
#include <vector>

#include "engine/algebra/box.hpp"
#include "formulas/logic/problem.hpp"
#include "formulas/syntax/formula.hpp"

namespace aggcheck {

class TokenCursor;

/// The number of members of each domain, named ones included.
using Sizes = Point;

struct Query {
  PredicateId predicate = 0;
  /// Variables stand for individuals that differ from each other and from all named ones. Those
  /// of one domain are numbered from zero.
  std::vector<Term> arguments;

  friend auto operator<=>(const Query&, const Query&) = default;
};

/// Takes the name of one of the vocabulary's predicates, or throws InputError.
[[nodiscard]] PredicateId take_relation(TokenCursor& cursor, const Vocabulary& vocabulary);

/// The queries that a text such as `Hard` or `Grade(s, High)` stands for: one for each choice of
/// the arguments in fixed domains that it leaves open. The text must be a lone atom. Throws
/// InputError for bad input.
[[nodiscard]] std::vector<Query> read_queries(const Source& text, const Vocabulary& vocabulary);

/// Whether the text is a name, with or without a list of arguments, and not a longer formula.
[[nodiscard]] bool is_lone_atom(const Source& text);

/// The constants that such a text has, each with its domain. Throws InputError for bad input.
[[nodiscard]] std::vector<Argument> constants_of_query(const Source& text,
                                                       const Vocabulary& vocabulary);

/// Gives each of the query's individuals a name, and returns its arguments as constants.
[[nodiscard]] std::vector<Term> name_individuals(Vocabulary& vocabulary, const Query& query);

/// Such as `Takes(Student1,Course1)`.
[[nodiscard]] std::string to_string(const Query& query, Vocabulary vocabulary);

/// All sizes that have room for the named members and the query's individuals.
[[nodiscard]] Box sizes_for(const Query& query, Vocabulary vocabulary);

[[nodiscard]] std::vector<DomainId> open_populations(const Vocabulary& vocabulary);

/// Such as "student=3, course=1".
[[nodiscard]] std::string sizes_text(const Sizes& sizes, const Vocabulary& vocabulary);

[[nodiscard]] bool contains(const Box& box, const Point& point);

}  // namespace aggcheck
