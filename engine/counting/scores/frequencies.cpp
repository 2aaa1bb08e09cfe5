// Ground atoms that differ only in which unnamed individuals they hold have one marginal. So each
// predicate takes one query for each pattern of named members and of equal arguments.
#include "engine/counting/scores/frequencies.hpp"

#include <cln/integer.h>
#include <fmt/format.h>

#include <algorithm>

#include "formulas/numbers/allowance.hpp"

namespace aggcheck {
namespace {

struct Tally {
  Integer atoms;
  Integer true_atoms;
  std::optional<ExactOrBall> marginal;
};

std::uint32_t individuals_in(const Query& query, DomainId domain) {
  std::uint32_t count = 0;
  for (const Term term : query.arguments) {
    if (term.domain == domain && term.kind == Term::Kind::variable) {
      count = std::max(count, term.index + 1);
    }
  }
  return count;
}

/// The patterns of one predicate, each with its number of ground atoms.
std::map<Query, Tally> patterns_of(PredicateId predicate, const Vocabulary& vocabulary,
                                   const Sizes& sizes, Budget& budget) {
  std::map<Query, Tally> patterns{{{.predicate = predicate}, {.atoms = 1}}};
  for (const DomainId domain : vocabulary.relations[predicate].domains) {
    const auto named = static_cast<std::uint32_t>(vocabulary.populations[domain].named.size());
    std::map<Query, Tally> longer;
    for (const auto& pattern : patterns) {
      const auto extend = [&](Term::Kind kind, std::uint32_t index, std::uint64_t choices) {
        budget.spend(100);
        Query query = pattern.first;
        query.arguments.push_back({kind, domain, index});
        longer[query].atoms = pattern.second.atoms * Integer(choices);
      };
      for (std::uint32_t index = 0; index < named; ++index) {
        extend(Term::Kind::constant, index, 1);
      }
      const std::uint32_t used = individuals_in(pattern.first, domain);
      for (std::uint32_t index = 0; index < used; ++index) {
        extend(Term::Kind::variable, index, 1);
      }
      if (named + used < sizes[domain]) {
        extend(Term::Kind::variable, used, sizes[domain] - named - used);
      }
    }
    patterns = std::move(longer);
  }
  return patterns;
}

/// Numbers the arguments that the model does not name as variables, by first occurrence.
Query pattern_of(PredicateId predicate, const std::vector<Term>& arguments,
                 const Vocabulary& vocabulary) {
  Query query{.predicate = predicate};
  std::map<Term, Term> variables;
  for (const Term term : arguments) {
    const bool named = term.kind == Term::Kind::constant &&
                       term.index < vocabulary.populations[term.domain].named.size();
    const Term fresh{Term::Kind::variable, term.domain, individuals_in(query, term.domain)};
    query.arguments.push_back(named ? term : variables.try_emplace(term, fresh).first->second);
  }
  return query;
}

Query pattern_of(NodeAtom atom, Value value, const NetNode& shape, const Vocabulary& vocabulary) {
  if (const std::optional<std::size_t> place = shape.value_place) {
    atom.arguments.insert(
        atom.arguments.begin() + static_cast<std::ptrdiff_t>(*place),
        {Term::Kind::constant, vocabulary.relations[atom.node].domains[*place], value});
  }
  return pattern_of(atom.node, atom.arguments, vocabulary);
}

/// The probability of truth or of falsity; nothing if it is proved to be zero.
std::optional<Ball> chance_of(bool truth, const ExactOrBall& marginal, long precision) {
  if (marginal.exact) {
    const Real chance = truth ? *marginal.exact : 1 - *marginal.exact;
    return is_zero(chance) == Answer::yes ? std::nullopt
                                          : std::optional(enclose(chance, precision));
  }
  const Ball& chance = truth ? marginal.ball.value() : marginal.complement.value();
  const Ball& opposite = truth ? marginal.complement.value() : marginal.ball.value();
  // Near one, the digits that the log needs are those of the opposite.
  return (chance - opposite).sign() == 1 ? Ball(1, precision) - opposite : chance;
}

/// The mean marginal of the atoms, if it is known exactly and is not long.
std::optional<ExactOrBall> exact_mean(const std::vector<const Tally*>& tallies,
                                      const Integer& atoms) {
  return numbers::attempt(std::optional<ExactOrBall>(), [&]() -> std::optional<ExactOrBall> {
    std::vector<Real> terms;
    for (const Tally* tally : tallies) {
      const std::optional<Real>& exact = tally->marginal.value().exact;
      if (!exact) {
        return std::nullopt;
      }
      terms.push_back(Real(tally->atoms) * *exact);
    }
    return amount_of(sum(terms) / Real(atoms));
  });
}

Frequency pooled(std::string name, const std::vector<const Tally*>& tallies) {
  Frequency frequency{.name = std::move(name)};
  bool known = true;
  Ball ball;
  for (const Tally* tally : tallies) {
    frequency.atoms = frequency.atoms + tally->atoms;
    frequency.true_atoms = frequency.true_atoms + tally->true_atoms;
    known = known && tally->marginal;
    if (known) {
      ball += Ball(tally->atoms) * tally->marginal->ball.value();
    }
  }
  if (known) {
    frequency.marginal = exact_mean(tallies, frequency.atoms)
                             .value_or(ExactOrBall{.ball = ball / Ball(frequency.atoms)});
  }
  return frequency;
}

/// For each pattern of a partial function's other arguments, the event that it has some value.
std::vector<Tally> having_a_value(const std::map<Query, Tally>& tallies, const Database& database) {
  std::map<Query, std::vector<const Tally*>> pools;
  for (const auto& [query, tally] : tallies) {
    if (database.partial.contains(query.predicate)) {
      const NodeAtom rest =
          split_value(database.shapes[query.predicate], query.predicate, query.arguments).first;
      pools[pattern_of(rest.node, rest.arguments, database.vocabulary)].push_back(&tally);
    }
  }
  std::vector<Tally> events;
  for (const auto& [rest, pool] : pools) {
    const Frequency all = pooled("", pool);
    const Integer members(database.shapes[rest.predicate].values - 1);
    Tally& event = events.emplace_back(Tally{cln::exquo(all.atoms, members), all.true_atoms});
    if (all.marginal && all.marginal->exact) {
      event.marginal = amount_of(Real(members) * *all.marginal->exact);
    } else if (all.marginal) {
      const Ball some = Ball(members) * all.marginal->ball.value();
      event.marginal = {.ball = some, .complement = Ball(1) - some};
    }
  }
  return events;
}

/// Nothing if some outcome has the probability zero.
std::optional<Ball> log_likelihood(const std::map<Query, Tally>& tallies, const Database& database,
                                   long precision) {
  std::optional<Ball> total = Ball();
  const auto add = [&](const Tally& tally, bool truth) {
    const Integer count = truth ? tally.true_atoms : tally.atoms - tally.true_atoms;
    if (count == 0 || !total) {
      return;
    }
    const std::optional<Ball> chance =
        tally.marginal ? chance_of(truth, *tally.marginal, precision) : std::nullopt;
    total = chance ? std::optional(*total + Ball(count, precision) * log(*chance)) : std::nullopt;
  };
  for (const auto& [query, tally] : tallies) {
    add(tally, true);
    if (!database.shapes[query.predicate].value_place) {
      add(tally, false);
    }
  }
  for (const Tally& event : having_a_value(tallies, database)) {
    add(event, false);
  }
  return total;
}

/// The domain of a functional argument, if it is fixed, so that its values are listed one by one.
const Population* listed_values(PredicateId predicate, const Database& database) {
  const std::optional<std::size_t> place = database.shapes[predicate].value_place;
  if (!place) {
    return nullptr;
  }
  const Vocabulary& vocabulary = database.vocabulary;
  const Population& values =
      vocabulary.populations[vocabulary.relations[predicate].domains[*place]];
  return values.extent == Population::Extent::fixed ? &values : nullptr;
}

std::vector<Frequency> frequencies_of(const std::map<Query, Tally>& tallies,
                                      const Database& database) {
  std::map<std::pair<PredicateId, Value>, std::vector<const Tally*>> pools;
  for (const auto& [query, tally] : tallies) {
    const NetNode& shape = database.shapes[query.predicate];
    const bool listed = listed_values(query.predicate, database) != nullptr;
    const Value value = listed ? split_value(shape, query.predicate, query.arguments).second : 0;
    pools[{query.predicate, value}].push_back(&tally);
  }
  std::vector<Frequency> frequencies;
  for (const auto& [key, pool] : pools) {
    std::string name = database.vocabulary.relations[key.first].name;
    if (const Population* values = listed_values(key.first, database)) {
      name += "=" + values->named[key.second];
    }
    frequencies.push_back(pooled(std::move(name), pool));
  }
  return frequencies;
}

}  // namespace

Sizes sizes_of(const Database& database) {
  Sizes sizes;
  std::ranges::transform(database.vocabulary.populations, std::back_inserter(sizes), least_size);
  return sizes;
}

MarginalScore score_marginals(const Database& database, const Vocabulary& vocabulary,
                              const MarginalOf& marginal_of, Budget& budget) {
  const Sizes sizes = sizes_of(database);
  std::map<Query, Tally> tallies;
  for (PredicateId predicate = 0; predicate < vocabulary.relations.size(); ++predicate) {
    tallies.merge(patterns_of(predicate, vocabulary, sizes, budget));
  }
  for (const auto& [atom, value] : database.values) {
    Tally& tally = tallies.at(pattern_of(atom, value, database.shapes[atom.node], vocabulary));
    tally.true_atoms = tally.true_atoms + 1;
  }
  MarginalScore score;
  try {
    for (auto& [query, tally] : tallies) {
      budget.spend(1000);
      tally.marginal = marginal_of(query, budget)->at(sizes, budget);
    }
    if (log_likelihood(tallies, database, 64)) {
      score.mll.value = amount_of(
          [&](long precision) { return log_likelihood(tallies, database, precision).value(); });
    }
  } catch (const BudgetExceeded& limit) {
    score.mll.limit = limit;
  }
  score.frequencies = frequencies_of(tallies, database);
  return score;
}

}  // namespace aggcheck
