#include "formulas/nets/database.hpp"

#include <cln/integer.h>
#include <fmt/format.h>

#include "formulas/nets/facts.hpp"

namespace aggcheck {
namespace {

/// The place of the functional argument, if there is one.
std::optional<std::size_t> value_place_of(const Predicate& predicate) {
  std::optional<std::size_t> found;
  for (std::size_t place = 0; place < predicate.slots.size(); ++place) {
    if (predicate.slots[place].values == Predicate::Values::any) {
      continue;
    }
    if (found) {
      throw InputError({predicate.span,
                        "a score with several functional arguments is not supported",
                        "join them into one argument, whose values are the tuples"});
    }
    found = place;
  }
  return found;
}

class DatabaseReader {
 public:
  DatabaseReader(Source source, const Model& model, const Vocabulary& vocabulary)
      : source_(std::make_shared<const Source>(std::move(source))),
        model_(model),
        database_{.vocabulary = with_declared_members(vocabulary, model)} {
    for (PredicateId id = 0; id < vocabulary.relations.size(); ++id) {
      const Predicate& predicate = *find_predicate(model, vocabulary.relations[id].name);
      const std::optional<std::size_t> place = value_place_of(predicate);
      database_.shapes.push_back({.value_place = place});
      if (place && predicate.slots[*place].values == Predicate::Values::at_most_one) {
        database_.partial.insert(id);
      }
    }
  }

  Database run() && {
    database_.warnings =
        read_facts(source_, model_, database_.vocabulary, [&](const Fact& fact) { record(fact); });
    require_members();
    count_values();
    require_values();
    return std::move(database_);
  }

 private:
  /// False if it contradicts what is known.
  bool add_literal(const std::pair<NodeAtom, Value>& literal, bool truth) {
    if (truth) {
      return !denied_.contains(literal) &&
             database_.values.insert(literal).first->second == literal.second;
    }
    denied_.insert(literal);
    const auto known = database_.values.find(literal.first);
    return known == database_.values.end() || known->second != literal.second;
  }

  void record(const Fact& fact) {
    if (!fact.truth) {
      throw InputError(
          {fact.span, "an unknown atom is not supported", "a score is of one complete world"});
    }
    const PredicateId id = fact.predicate;
    if (!add_literal(split_value(database_.shapes[id], id, fact.arguments), *fact.truth)) {
      throw InputError({fact.span, "this contradicts an earlier line",
                        "an atom is true or false, and a functional argument has one value"});
    }
  }

  void require_members() const {
    for (const Relation& relation : database_.vocabulary.relations) {
      for (const DomainId domain : relation.domains) {
        const Population& population = database_.vocabulary.populations[domain];
        if (population.named.empty()) {
          throw InputError({{source_},
                            fmt::format("the database has no member of {}", population.name),
                            fmt::format("list them, as in '{} = {{Anna, Bob}}'", population.name)});
        }
      }
    }
  }

  void count_values() {
    const Vocabulary& vocabulary = database_.vocabulary;
    for (PredicateId id = 0; id < database_.shapes.size(); ++id) {
      NetNode& shape = database_.shapes[id];
      if (shape.value_place) {
        const DomainId domain = vocabulary.relations[id].domains[*shape.value_place];
        const std::size_t members = vocabulary.populations[domain].named.size();
        shape.values = static_cast<Value>(members + database_.partial.count(id));
      }
    }
  }

  void require_values() const {
    std::vector<Integer> given(database_.shapes.size());
    for (const auto& [atom, value] : database_.values) {
      given[atom.node] = given[atom.node] + 1;
    }
    for (PredicateId id = 0; id < given.size(); ++id) {
      const bool is_total = database_.shapes[id].value_place && !database_.partial.contains(id);
      if (is_total && given[id] != database_.groundings(id)) {
        throw InputError(
            {{source_},
             fmt::format("'{}' has a value for only {} of {} choices of its other arguments",
                         database_.vocabulary.relations[id].name, to_string(given[id]),
                         to_string(database_.groundings(id))),
             "a functional argument takes exactly one value for each"});
      }
    }
  }

  std::shared_ptr<const Source> source_;
  const Model& model_;
  Database database_;
  std::set<std::pair<NodeAtom, Value>> denied_;
};

}  // namespace

Value Database::value_of(const NodeAtom& atom) const {
  if (const auto entry = values.find(atom); entry != values.end()) {
    return entry->second;
  }
  return partial.contains(atom.node) ? shapes[atom.node].values - 1 : 0;
}

Integer Database::groundings(PredicateId predicate) const {
  const std::vector<DomainId>& domains = vocabulary.relations[predicate].domains;
  Integer count = 1;
  for (std::size_t place = 0; place < domains.size(); ++place) {
    if (place != shapes[predicate].value_place) {
      count = count * Integer(vocabulary.populations[domains[place]].named.size());
    }
  }
  return count;
}

Database read_database(Source source, const Model& model, const Vocabulary& vocabulary) {
  return DatabaseReader(std::move(source), model, vocabulary).run();
}

}  // namespace aggcheck
