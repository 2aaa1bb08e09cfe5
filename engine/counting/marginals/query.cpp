#include "engine/counting/marginals/query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formulas/reading/terms.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t max_queries = 1000;

/// The written arguments, or a new variable for each place if there is no bracket.
std::vector<Argument> take_arguments(TokenCursor& cursor, const Relation& relation) {
  std::vector<Argument> arguments;
  const Token open = cursor.peek();
  if (!cursor.accept("(")) {
    while (arguments.size() < relation.domains.size()) {
      arguments.push_back({.name = std::to_string(arguments.size())});
    }
    return arguments;
  }
  while (!cursor.peek().is(")") && (arguments.empty() || cursor.accept(","))) {
    arguments.push_back(take_argument(cursor, Dialect()));
  }
  cursor.close(open);
  if (arguments.size() != relation.domains.size()) {
    cursor.fail(open,
                fmt::format("'{}' takes {}, but is given {}", relation.name,
                            counted(relation.domains.size(), "argument"), arguments.size()),
                "the name alone asks about distinct individuals");
  }
  return arguments;
}

/// The terms that an argument may stand for, given the arguments before it.
std::vector<Term> readings(const std::vector<Argument>& arguments, const std::vector<Term>& earlier,
                           DomainId domain, const Population& population) {
  const Argument& argument = arguments[earlier.size()];
  std::uint32_t fresh = 0;
  for (std::size_t place = 0; place < earlier.size(); ++place) {
    if (earlier[place].domain == domain && arguments[place] == argument) {
      return {earlier[place]};
    }
    if (earlier[place].domain == domain && earlier[place].kind == Term::Kind::variable) {
      fresh = std::max(fresh, earlier[place].index + 1);
    }
  }
  const bool open = population.extent == Population::Extent::open;
  std::vector<Term> members;
  for (std::uint32_t index = 0; index < population.named.size(); ++index) {
    if (argument.constant ? population.named[index] == argument.name : !open) {
      members.push_back({Term::Kind::constant, domain, index});
    }
  }
  // A constant that no formula names is an individual like any other.
  if (members.empty() && open) {
    members.push_back({Term::Kind::variable, domain, fresh});
  }
  return members;
}

}  // namespace

PredicateId take_relation(TokenCursor& cursor, const Vocabulary& vocabulary) {
  const Token first = cursor.peek();
  const std::string_view name = take_name(cursor, "a predicate");
  std::vector<std::string> names;
  for (const Relation& relation : vocabulary.relations) {
    if (relation.name == name) {
      return static_cast<PredicateId>(names.size());
    }
    names.push_back(relation.name);
  }
  cursor.fail(first, fmt::format("the model has no predicate '{}'", name),
              names.empty() ? "it is empty" : fmt::format("it has {}", fmt::join(names, ", ")));
}

std::vector<Query> read_queries(const Source& text, const Vocabulary& vocabulary) {
  TokenCursor cursor(std::make_shared<const Source>(text));
  const Token first = cursor.peek();
  std::vector<Query> queries{{.predicate = take_relation(cursor, vocabulary)}};
  const Relation& relation = vocabulary.relations[queries[0].predicate];
  const std::vector<Argument> arguments = take_arguments(cursor, relation);
  for (const DomainId domain : relation.domains) {
    const Population& population = vocabulary.populations[domain];
    std::vector<Query> longer;
    for (const Query& query : queries) {
      for (const Term term : readings(arguments, query.arguments, domain, population)) {
        longer.push_back(query);
        longer.back().arguments.push_back(term);
      }
      if (longer.size() > max_queries) {
        cursor.fail(first, fmt::format("the query stands for more than {} atoms", max_queries),
                    "name the members, as in Grade(s, High)");
      }
    }
    if (longer.empty()) {
      cursor.fail(first,
                  fmt::format("'{}' is not a member of {}",
                              arguments[queries[0].arguments.size()].name, population.name),
                  fmt::format("its members are {}", fmt::join(population.named, ", ")));
    }
    queries = std::move(longer);
  }
  return queries;
}

bool is_lone_atom(const Source& text) {
  TokenCursor cursor(std::make_shared<const Source>(text));
  if (!cursor.peek().is_name()) {
    return cursor.peek().is_end();
  }
  static_cast<void>(take_name(cursor, "a predicate"));
  if (cursor.accept("(")) {
    while (!cursor.peek().is_end() && !cursor.accept(")")) {
      cursor.next();
    }
  }
  return cursor.peek().is_end();
}

std::vector<Argument> constants_of_query(const Source& text, const Vocabulary& vocabulary) {
  TokenCursor cursor(std::make_shared<const Source>(text));
  const Relation& relation = vocabulary.relations[take_relation(cursor, vocabulary)];
  std::vector<Argument> arguments = take_arguments(cursor, relation);
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    arguments[place].domain = vocabulary.populations[relation.domains[place]].name;
  }
  std::erase_if(arguments, [](const Argument& argument) { return !argument.constant; });
  return arguments;
}

std::vector<Term> name_individuals(Vocabulary& vocabulary, const Query& query) {
  std::map<Term, Term> names;
  std::vector<Term> constants;
  for (const Term term : query.arguments) {
    if (!names.contains(term)) {
      const bool named = term.kind == Term::Kind::constant;
      names.emplace(term, named ? term : name_new_member(vocabulary, term.domain));
    }
    constants.push_back(names.at(term));
  }
  return constants;
}

std::string to_string(const Query& query, Vocabulary vocabulary) {
  std::vector<std::string> names;
  for (const Term term : name_individuals(vocabulary, query)) {
    names.push_back(vocabulary.populations[term.domain].named[term.index]);
  }
  const std::string& name = vocabulary.relations[query.predicate].name;
  return names.empty() ? name : fmt::format("{}({})", name, fmt::join(names, ","));
}

Box sizes_for(const Query& query, Vocabulary vocabulary) {
  static_cast<void>(name_individuals(vocabulary, query));
  Box box;
  for (const Population& population : vocabulary.populations) {
    const std::uint64_t least = least_size(population);
    box.push_back({least, population.extent == Population::Extent::open ? unbounded : least});
  }
  return box;
}

std::vector<DomainId> open_populations(const Vocabulary& vocabulary) {
  std::vector<DomainId> domains;
  for (DomainId domain = 0; domain < vocabulary.populations.size(); ++domain) {
    if (vocabulary.populations[domain].extent == Population::Extent::open) {
      domains.push_back(domain);
    }
  }
  return domains;
}

std::string sizes_text(const Sizes& sizes, const Vocabulary& vocabulary) {
  std::vector<std::string> parts;
  for (const DomainId domain : open_populations(vocabulary)) {
    parts.push_back(fmt::format("{}={}", vocabulary.populations[domain].name, sizes[domain]));
  }
  return parts.empty() ? "the only size" : fmt::format("{}", fmt::join(parts, ", "));
}

bool contains(const Box& box, const Point& point) {
  return std::ranges::equal(box, point, [](Interval interval, std::uint64_t value) {
    return interval.low <= value && value <= interval.high;
  });
}

}  // namespace aggcheck
