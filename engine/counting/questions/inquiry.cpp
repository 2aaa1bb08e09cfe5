#include "engine/counting/questions/inquiry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/reading/closed_formula.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {
namespace {

Population& population_of(const Argument& argument, Vocabulary& vocabulary, const Span& span) {
  const auto found = std::ranges::find(vocabulary.populations, argument.domain, &Population::name);
  if (found == vocabulary.populations.end()) {
    throw InputError({span, fmt::format("the model has no population for '{}'", argument.name),
                      "none of its predicates has such an argument"});
  }
  return *found;
}

void admit_member(const Argument& constant, Vocabulary& vocabulary, const Span& span) {
  Population& population = population_of(constant, vocabulary, span);
  if (std::ranges::find(population.named, constant.name) != population.named.end()) {
    return;
  }
  if (population.extent == Population::Extent::fixed) {
    throw InputError({span,
                      fmt::format("'{}' is not a member of {}", constant.name, population.name),
                      fmt::format("its members are {}", fmt::join(population.named, ", "))});
  }
  population.named.push_back(constant.name);
}

void admit_members(const Formula& formula, Vocabulary& vocabulary, const Span& span) {
  for (const Argument& argument : formula.arguments) {
    if (argument.constant) {
      admit_member(argument, vocabulary, span);
    } else {
      static_cast<void>(population_of(argument, vocabulary, span));
    }
  }
  for (const Formula& operand : formula.operands) {
    admit_members(operand, vocabulary, span);
  }
}

/// The vocabulary gets the formula's new constants.
Statement read_event(Source text, const Model& model, Vocabulary& vocabulary) {
  Statement statement = read_closed_formula(std::move(text), model);
  admit_members(statement.formula, vocabulary, statement.span);
  return statement;
}

void close_predicates(const Source& list, Evidence& evidence) {
  TokenCursor cursor(std::make_shared<const Source>(list));
  do {
    evidence.closed.insert(take_relation(cursor, evidence.vocabulary));
  } while (cursor.accept(","));
  if (!cursor.peek().is_end()) {
    cursor.unexpected("',' or the end of the list", "write names alone, as in Smokes,Friends");
  }
}

/// The query's individuals get names that no member has.
Formula atom_with_names(const Query& query, Vocabulary vocabulary) {
  std::vector<Argument> arguments;
  for (const Term term : name_individuals(vocabulary, query)) {
    const Population& population = vocabulary.populations[term.domain];
    arguments.push_back({population.named[term.index], population.name, true});
  }
  return atom_formula(vocabulary.relations[query.predicate].name, std::move(arguments));
}

/// An individual of the query differs from those in `named` and from those that a fact is about,
/// but may be a member that the evidence only lists.
Box room_for(const Query& query, const Vocabulary& named, const Evidence& evidence) {
  std::set<Term> others;
  for (const Term term : query.arguments) {
    if (term.kind == Term::Kind::variable) {
      others.insert(term);
    }
  }
  for (const Fact& fact : evidence.facts) {
    for (const Term term : fact.arguments) {
      if (term.index >= named.populations[term.domain].named.size()) {
        others.insert(term);
      }
    }
  }
  Box within = sizes_for({}, evidence.vocabulary);
  for (DomainId domain = 0; domain < within.size(); ++domain) {
    const auto more = static_cast<std::uint64_t>(std::ranges::count(others, domain, &Term::domain));
    within[domain].low =
        std::max(within[domain].low, named.populations[domain].named.size() + more);
  }
  return within;
}

}  // namespace

Sizes Inquiry::usual_sizes() const {
  Sizes sizes = members;
  for (DomainId domain = 0; domain < sizes.size(); ++domain) {
    sizes[domain] = std::max(sizes[domain], within[domain].low);
  }
  return sizes;
}

Inquiry read_inquiry(InquiryText text, const Model& model, const Vocabulary& vocabulary) {
  Inquiry inquiry;
  Vocabulary named = vocabulary;
  const Span whole_query{std::make_shared<const Source>(text.query), 0,
                         static_cast<std::uint32_t>(text.query.text.size())};
  std::vector<Query> queries;
  if (is_lone_atom(text.query)) {
    for (const Argument& constant : constants_of_query(text.query, vocabulary)) {
      admit_member(constant, named, whole_query);
    }
    queries = read_queries(text.query, named);
  } else {
    inquiry.events.push_back(read_event(text.query, model, named));
  }
  for (Source& formula : text.given) {
    inquiry.given.push_back(read_event(std::move(formula), model, named));
  }
  inquiry.evidence = text.evidence ? read_evidence(std::move(*text.evidence), model, named)
                                   : Evidence{.vocabulary = named};
  for (const Source& list : text.closed) {
    close_predicates(list, inquiry.evidence);
  }
  const Vocabulary everyone = with_declared_members(inquiry.evidence.vocabulary, model);
  for (const Query& query : queries) {
    inquiry.events.push_back({.formula = atom_with_names(query, everyone), .span = whole_query});
  }
  if (!queries.empty() && !inquiry.is_conditional()) {
    inquiry.atoms = read_queries(text.query, vocabulary);
  }
  inquiry.within = room_for(queries.empty() ? Query() : queries[0], named, inquiry.evidence);
  for (const Population& population : everyone.populations) {
    inquiry.members.push_back(population.named.size());
  }
  return inquiry;
}

}  // namespace aggcheck
