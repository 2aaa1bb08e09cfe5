#include "engine/verdicts/deciding/indexing.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace aggcheck {
namespace {

using Atoms = std::vector<const Gate*>;

Atoms atoms_of(const Problem& problem, const Factor& factor) {
  Atoms atoms;
  for (const Node part : problem.graph->parts(factor.formula)) {
    if (problem.graph->gate(part).kind == Gate::Kind::atom) {
      atoms.push_back(&problem.graph->gate(part));
    }
  }
  return atoms;
}

bool is_summed(const Problem& problem, const Gate& atom) {
  return problem.vocabulary.relations[atom.predicate].role == Role::summed;
}

bool relates_variables(const Gate* atom) {
  return std::ranges::count(atom->free, Term::Kind::variable, &Term::kind) > 1;
}

/// Whether no atom has two variables once this one is fixed.
bool leaves_unary(const Atoms& atoms, Term variable) {
  const auto is_other = [&](Term term) {
    return term.kind == Term::Kind::variable && term != variable;
  };
  return std::ranges::all_of(
      atoms, [&](const Gate* atom) { return std::ranges::count_if(atom->free, is_other) <= 1; });
}

/// Spreads one factor's choice of variable to the others, through the places where it stands.
class Choice {
 public:
  Choice(const Problem& problem, DomainId domain)
      : problem_(problem),
        index_{.domain = domain,
               .chosen = std::vector<std::optional<Term>>(problem.factors.size())} {}

  /// False if the variable is not at one place in all atoms of each summed predicate.
  bool choose(std::size_t position, const Atoms& atoms, Term variable) {
    std::map<PredicateId, std::set<std::size_t>> places = summed_places_;
    for (const Gate* atom : atoms) {
      if (!is_summed(problem_, *atom)) {
        continue;
      }
      const std::set<std::size_t> here = places_in(*atom, variable);
      std::set<std::size_t>& common = places.try_emplace(atom->predicate, here).first->second;
      std::erase_if(common, [&](std::size_t place) { return !here.contains(place); });
      if (common.empty()) {
        return false;
      }
    }
    summed_places_ = std::move(places);
    for (const Gate* atom : atoms) {
      // An atom such as Friends(x,x) does not tell which place is the index's.
      if (const std::set<std::size_t> here = places_in(*atom, variable); here.size() == 1) {
        seen_places_.emplace(atom->predicate, *here.begin());
      }
    }
    index_.chosen[position] = variable;
    return true;
  }

  /// Takes a variable that fits: one that leaves the factor unary if any does, and of those the one
  /// that most often stands where earlier choices did.
  bool follow(std::size_t position, const Atoms& atoms) {
    std::multimap<std::pair<bool, std::size_t>, Term, std::greater<>> by_merit;
    for (const Term variable : problem_.factors[position].variables) {
      if (variable.domain == index_.domain) {
        by_merit.emplace(std::pair(leaves_unary(atoms, variable), votes(atoms, variable)),
                         variable);
      }
    }
    return std::ranges::any_of(
        by_merit, [&](const auto& entry) { return choose(position, atoms, entry.second); });
  }

  [[nodiscard]] const Index& index() const { return index_; }

 private:
  static std::set<std::size_t> places_in(const Gate& atom, Term variable) {
    std::set<std::size_t> places;
    for (std::size_t place = 0; place < atom.terms.size(); ++place) {
      if (atom.terms[place] == variable) {
        places.insert(place);
      }
    }
    return places;
  }

  [[nodiscard]] std::size_t votes(const Atoms& atoms, Term variable) const {
    std::size_t count = 0;
    for (const Gate* atom : atoms) {
      for (const std::size_t place : places_in(*atom, variable)) {
        // A property of the index may be tested of the others too, so a relation tells more.
        count += atom->terms.size() * seen_places_.count({atom->predicate, place});
      }
    }
    return count;
  }

  const Problem& problem_;
  Index index_;
  std::map<PredicateId, std::set<std::size_t>> summed_places_;
  std::set<std::pair<PredicateId, std::size_t>> seen_places_;
};

}  // namespace

std::vector<Index> candidate_indices(const Problem& problem) {
  // Factors with summed atoms have the least freedom, so they choose first. Each variable of the
  // very first is tried, so that should be one whose summed atom leaves the index's place open.
  // A given formula says more while it is whole, so it chooses only if it has no unary form.
  enum Rank { summed_pair, summed, relational, other, given };
  const auto is_summed_pair = [&](const Gate* atom) {
    return is_summed(problem, *atom) && relates_variables(atom);
  };
  std::vector<Atoms> atoms;
  std::multimap<Rank, std::size_t> order;
  for (const Factor& factor : problem.factors) {
    const Atoms& own = atoms.emplace_back(atoms_of(problem, factor));
    const bool relates = std::ranges::any_of(own, relates_variables);
    if (std::ranges::any_of(own, [&](const Gate* atom) { return is_summed(problem, *atom); })) {
      order.emplace(std::ranges::any_of(own, is_summed_pair) ? summed_pair : summed,
                    atoms.size() - 1);
    } else if (factor.use != Factor::Use::given) {
      order.emplace(relates ? relational : other, atoms.size() - 1);
    } else if (relates) {
      order.emplace(given, atoms.size() - 1);
    }
  }
  std::vector<Index> indices;
  if (order.empty() || order.begin()->first == given) {
    return indices;
  }
  const std::size_t first = order.begin()->second;
  for (const Term seed : problem.factors[first].variables) {
    Choice choice(problem, seed.domain);
    const auto fits = [&](const std::pair<const Rank, std::size_t>& entry) {
      return choice.follow(entry.second, atoms[entry.second]) || entry.first > summed;
    };
    if (choice.choose(first, atoms[first], seed) &&
        std::all_of(std::next(order.begin()), order.end(), fits)) {
      indices.push_back(choice.index());
    }
  }
  return indices;
}

bool separable(const Problem& problem, DomainId domain) {
  const auto in_domain = [&](Term term) { return term.domain == domain; };
  const auto gate_fits = [&](Node part) {
    const Gate& gate = problem.graph->gate(part);
    if (gate.kind == Gate::Kind::atom && is_summed(problem, gate)) {
      return std::ranges::any_of(gate.terms, in_domain);
    }
    return gate.kind != Gate::Kind::at_least || !in_domain(gate.terms[0]);
  };
  const auto factor_fits = [&](const Factor& factor) {
    return factor.use == Factor::Use::weighed &&
           std::ranges::count_if(factor.variables, in_domain) <= 1 &&
           std::ranges::all_of(problem.graph->parts(factor.formula), gate_fits);
  };
  const Population& population = problem.vocabulary.populations[domain];
  return population.named.empty() && population.least == 1 &&
         !sizes_in_weights(problem.vocabulary, problem.factors).contains(domain) &&
         std::ranges::all_of(problem.factors, factor_fits);
}

}  // namespace aggcheck
