// What formulas can compute along a hidden total order. Each predicate is defined from the parents,
// the order and its own earlier atoms, so it has one value, and g only counts the n! orders.
//
// A *set* is a formula in the site's counted variable: the individuals that satisfy it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/aggregators/synthesis/encoder.hpp"

namespace aggcheck::aggregators {

/// Adds to an encoding. Asked twice for one thing, it adds that once.
class OrderBuilder {
 public:
  /// Its variables differ from those of the site and of `others`. The site counts no tuples.
  OrderBuilder(const Site& site, Encoding& encoding, const std::vector<Statement>& others = {});

  /// A variable that is not in use yet, named like the stem.
  [[nodiscard]] Argument variable(const std::string& stem, const std::string& domain);

  /// A name for one more hidden predicate, which the caller must declare.
  [[nodiscard]] std::string name_for(const std::string& purpose, std::size_t undeclared = 0);

  /// Declares a hidden predicate, and returns its atom of the child's arguments and then these.
  [[nodiscard]] Formula declare(const std::string& purpose, const std::vector<Argument>& arguments);

  void add(std::string comment, std::vector<Statement> statements);

  /// The order that all members of the child's index share. What needs it adds it too.
  void add_order();
  /// An atom of that order.
  [[nodiscard]] Formula before(const Argument& first, const Argument& second);

  /// The set of the first instance that the guard admits, in an order of the child's own. So each
  /// of them is picked with the same probability, and independently for each member of the index.
  [[nodiscard]] Formula first_instance();

  /// A set with as many members as `set` has modulo `modulus`.
  [[nodiscard]] Formula remainder(const Formula& set, std::int64_t modulus);

  /// That `a * |plus| - b * |minus| + c >= 0`, for positive a and b that are coprime.
  [[nodiscard]] Formula outweighs(std::int64_t a, const Formula& plus, std::int64_t b,
                                  const Formula& minus, std::int64_t c);

  /// That the place is the k-th of the order, where the set has k members.
  [[nodiscard]] Formula has_rank_of(const Formula& set, const Argument& place);

  /// That the individual goes to the place when the members of the set are moved to the front.
  [[nodiscard]] Formula is_sorted_to(const Formula& set, const Argument& individual,
                                     const Argument& place);

  /// That the set has from `low` to `high` members.
  [[nodiscard]] Formula has_members(const Formula& set, std::int64_t low,
                                    std::optional<std::int64_t> high) const;

 private:
  Formula declare_atom(const std::string& purpose, std::vector<Argument> arguments);
  void add_axioms(const Formula& order, const std::string& comment);
  Formula defined_set(const std::string& purpose, const Formula& body, const std::string& meaning);
  Formula matching(const Formula& takers, const Formula& taken, std::int64_t each);
  Formula not_taken(const Formula& set, const Formula& pairs) const;
  Formula front(const Formula& set);
  [[nodiscard]] Formula of(const Formula& set, const Argument& member) const;

  const Site& site_;
  Encoding& encoding_;
  NameSet variables_;
  std::map<std::string, int> purposes_;
  /// The atoms that are defined, by a text that says what they mean.
  std::map<std::string, Formula> known_;
  std::optional<Formula> order_;
  Argument x_;
  Argument y_;
  Argument z_;
};

[[nodiscard]] Formula there_is(const Argument& variable, Conjuncts body);
[[nodiscard]] Statement definition(Formula head, Formula body);

/// What the user must know of an encoding with an order: its price, and what its match rests on.
/// They are sentences without a final stop.
[[nodiscard]] std::vector<std::string> notes_on_order(const Encoding& encoding);

}  // namespace aggcheck::aggregators
