// The one claim to which every question comes down.
//
// Let g be the product of the weighed factors, summed over the atoms of the summed predicates.
// The claim: at every size, on the worlds that satisfy the given formulas, g is zero exactly where
// a required formula fails, and elsewhere does not change with the atoms of the varied predicates.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formulas/logic/graph.hpp"
#include "formulas/numbers/real.hpp"
#include "formulas/syntax/diagnostic.hpp"

namespace aggcheck {

struct Population {
  enum class Extent {
    open,    ///< any size from max(least, named) on
    closed,  ///< a population cut down to its named members, to look at one size
    fixed,   ///< a list of values, which are not individuals
  };

  std::string name;
  /// Constant number i of this domain.
  std::vector<std::string> named;
  Extent extent = Extent::open;
  /// The claim leaves out smaller sizes, because a weight is not finite at all of them.
  std::uint64_t least = 1;
};

/// A size for each of some populations.
using KnownSizes = std::map<DomainId, std::uint64_t>;

/// g may depend on the held predicates, as it may on the sizes.
enum class Role { held, varied, summed };

struct Relation {
  std::string name;
  std::vector<DomainId> domains;
  Role role = Role::varied;
};

struct Vocabulary {
  std::vector<Population> populations;
  std::vector<Relation> relations;
  /// What a summed predicate becomes in a smaller problem that does not sum it. If it is `held`,
  /// no predicate is varied, and the claim is only about where g is zero.
  Role unsummed = Role::varied;
};

struct Factor {
  /// Given and required formulas are hard, and mention no summed predicate. Only a Comparison has
  /// the last two uses.
  enum class Use { weighed, given, required, reference, counted };

  Use use = Use::weighed;
  /// Absent for a hard formula.
  std::optional<Real> weight;
  Node formula;
  /// All that the factor is grounded over, whether or not they survive in the formula.
  std::vector<Term> variables;
  Span span;
  /// The count to which a counted factor adds.
  std::size_t count = 0;
};

struct Problem {
  Vocabulary vocabulary;
  std::shared_ptr<const FormulaGraph> graph;
  std::vector<Factor> factors;
  /// Predicates whose atoms are told apart even where no formula needs that.
  std::vector<PredicateId> observed;
};

/// The predicates in a formula, sorted.
[[nodiscard]] std::vector<PredicateId> predicates_in(const FormulaGraph& graph, Node formula);

/// Names one more member of a domain, after the domain, and returns it as a constant.
[[nodiscard]] Term name_new_member(Vocabulary& vocabulary, DomainId domain);

/// The problem at one size of an open population, which is at least its least size. The weights get
/// the number.
[[nodiscard]] Problem close_population(Problem problem, DomainId domain, std::uint64_t size);

/// The symbol of each size that the weights of these factors have.
[[nodiscard]] std::map<DomainId, Real> sizes_in_weights(const Vocabulary& vocabulary,
                                                        const std::vector<Factor>& factors);

/// The size of the population when it has no more individuals than it must.
[[nodiscard]] std::uint64_t least_size(const Population& population);

/// The gates of all the factors, as positive nodes.
[[nodiscard]] std::set<Node> gates_of(const Problem& problem);

[[nodiscard]] bool weights_have_parameters(const Problem& problem);

}  // namespace aggcheck
