// An atom with one individual, such as Smokes(Anna), Grade(Anna,High) or Likes(Anna,Anna), states a
// property of that individual. Each property gets a unary predicate, so that groups can have it.
#include "engine/counting/questions/evidence.hpp"

#include <algorithm>
#include <utility>

namespace aggcheck {
namespace {

using KnownLiterals = std::map<PredicateId, bool>;

class EvidenceImporter {
 public:
  EvidenceImporter(const Evidence& evidence, Importer& importer)
      : evidence_(evidence), importer_(importer), graph_(*importer.graph()) {
    result_.by_default.resize(evidence.vocabulary.populations.size());
  }

  CountedEvidence run() && {
    for (const Fact& fact : evidence_.facts) {
      // Such a line says nothing new, so it is no reason to name anyone.
      if (fact.truth == (is_closed(fact.predicate) ? std::optional(false) : std::nullopt)) {
        continue;
      }
      if (const std::optional<Term> individual = only_individual(fact.arguments)) {
        properties_[*individual][property_of(fact, *individual)] = fact.truth;
      } else {
        add_ground(fact);
      }
    }
    for (const PredicateId predicate : evidence_.closed) {
      close(predicate);
    }
    for (DomainId domain = 0; domain < result_.by_default.size(); ++domain) {
      add_properties(domain);
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_closed(PredicateId predicate) const {
    return evidence_.closed.contains(predicate);
  }

  [[nodiscard]] bool is_open(DomainId domain) const {
    return importer_.vocabulary().populations[domain].extent == Population::Extent::open;
  }

  [[nodiscard]] const std::string& name_of(Term member) const {
    return evidence_.vocabulary.populations[member.domain].named[member.index];
  }

  [[nodiscard]] PredicateId imported(PredicateId predicate) const {
    return importer_.predicate(evidence_.vocabulary.relations[predicate].name);
  }

  [[nodiscard]] std::optional<Term> only_individual(const std::vector<Term>& arguments) const {
    std::optional<Term> found;
    for (const Term term : arguments) {
      if (is_open(term.domain) && std::exchange(found, term).value_or(term) != term) {
        return std::nullopt;
      }
    }
    return found;
  }

  void require(Node formula, std::vector<Term> variables, Span span) {
    result_.factors.push_back(
        {.formula = formula, .variables = std::move(variables), .span = std::move(span)});
  }

  void add_ground(const Fact& fact) {
    std::vector<Term> constants;
    constants.reserve(fact.arguments.size());
    for (const Term member : fact.arguments) {
      constants.push_back(importer_.constant(member.domain, name_of(member)));
    }
    if (fact.truth) {
      require(graph_.atom(imported(fact.predicate), constants).negated_if(!*fact.truth), {},
              fact.span);
    }
    exceptions_[fact.predicate].push_back(std::move(constants));
  }

  /// The unary predicate that the individual has just if the fact's atom is true.
  PredicateId property_of(const Fact& fact, Term individual) {
    const PredicateId predicate = imported(fact.predicate);
    if (fact.arguments.size() == 1) {
      return predicate;
    }
    const Term variable{Term::Kind::variable, individual.domain, 0};
    std::vector<Term> pattern;
    pattern.reserve(fact.arguments.size());
    for (const Term term : fact.arguments) {
      pattern.push_back(term == individual ? variable
                                           : importer_.constant(term.domain, name_of(term)));
    }
    std::vector<Relation>& relations = importer_.vocabulary().relations;
    const Node atom = graph_.atom(predicate, pattern);
    const auto [entry, is_new] = defined_.try_emplace(atom, relations.size());
    const PredicateId property = entry->second;
    if (is_new) {
      relations.push_back({.name = std::string(fact.span.text()), .domains = {individual.domain}});
      require(graph_.equivalence(graph_.atom(property, {variable}), atom), {variable}, fact.span);
      exceptions_[fact.predicate].push_back(std::move(pattern));
      if (is_closed(fact.predicate)) {
        result_.by_default[individual.domain][property] = false;
      }
    }
    return property;
  }

  /// That the variables have the pattern's constants, and agree in its other places.
  Node matching(const std::vector<Term>& variables, const std::vector<Term>& pattern) {
    std::vector<Node> equalities;
    equalities.reserve(pattern.size());
    for (std::size_t place = 0; place < pattern.size(); ++place) {
      const Term term = pattern[place];
      const auto first =
          static_cast<std::size_t>(std::ranges::find(pattern, term) - pattern.begin());
      equalities.push_back(graph_.equality(
          variables[place], term.kind == Term::Kind::constant ? term : variables[first]));
    }
    return graph_.conjunction(equalities);
  }

  void close(PredicateId predicate) {
    const std::vector<DomainId>& domains = evidence_.vocabulary.relations[predicate].domains;
    if (domains.size() == 1 && is_open(domains[0])) {
      result_.by_default[domains[0]][imported(predicate)] = false;
      return;
    }
    std::vector<Term> variables;
    variables.reserve(domains.size());
    for (const DomainId domain : domains) {
      variables.push_back(
          {Term::Kind::variable, domain, static_cast<std::uint32_t>(variables.size())});
    }
    std::vector<Node> options{!graph_.atom(imported(predicate), variables)};
    for (const std::vector<Term>& pattern : exceptions_[predicate]) {
      options.push_back(matching(variables, pattern));
    }
    require(graph_.disjunction(std::move(options)), std::move(variables), {evidence_.source});
  }

  /// Those of the named members become formulas, and the others are grouped.
  void add_properties(DomainId domain) {
    const KnownLiterals& by_default = result_.by_default[domain];
    std::map<std::string, KnownLiterals> of_named;
    for (const std::string& name : importer_.vocabulary().populations[domain].named) {
      of_named.emplace(name, by_default);
    }
    std::map<KnownLiterals, std::uint64_t> sizes;
    for (const auto& [individual, stated] : properties_) {
      if (individual.domain != domain) {
        continue;
      }
      KnownLiterals literals = by_default;
      for (const auto& [property, truth] : stated) {
        if (truth) {
          literals[property] = *truth;
        } else {
          literals.erase(property);
        }
      }
      if (const auto named = of_named.find(name_of(individual)); named != of_named.end()) {
        named->second = std::move(literals);
      } else {
        ++sizes[literals];
      }
    }
    for (const auto& [name, literals] : of_named) {
      for (const auto& [property, truth] : literals) {
        const Node atom = graph_.atom(property, {importer_.constant(domain, name)});
        require(atom.negated_if(!truth), {}, {evidence_.source});
      }
    }
    for (const auto& [literals, size] : sizes) {
      result_.groups.push_back({domain, size, literals});
    }
  }

  const Evidence& evidence_;
  Importer& importer_;
  FormulaGraph& graph_;
  CountedEvidence result_;
  /// The predicate that stands for an atom with one variable.
  std::map<Node, PredicateId> defined_;
  std::map<Term, std::map<PredicateId, std::optional<bool>>> properties_;
  /// The arguments at which the formula that closes a predicate leaves it alone.
  std::map<PredicateId, std::vector<std::vector<Term>>> exceptions_;
};

}  // namespace

std::vector<EvidenceGroup> CountedEvidence::groups_at(const Sizes& sizes,
                                                      const Vocabulary& vocabulary) const {
  Sizes rest = sizes;
  for (const EvidenceGroup& group : groups) {
    rest[group.domain] -= group.size;
  }
  std::vector<EvidenceGroup> all = groups;
  for (DomainId domain = 0; domain < rest.size(); ++domain) {
    all.push_back(
        {domain, rest[domain] - vocabulary.populations[domain].named.size(), by_default[domain]});
  }
  std::erase_if(
      all, [](const EvidenceGroup& group) { return group.size == 0 || group.literals.empty(); });
  return all;
}

CountedEvidence import_evidence(const Evidence& evidence, Importer& importer) {
  return EvidenceImporter(evidence, importer).run();
}

}  // namespace aggcheck
