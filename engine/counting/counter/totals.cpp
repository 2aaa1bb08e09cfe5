// The unnamed individuals of one group are alike, so it matters only how many of them satisfy the
// quantifier's body. Those that do and those that do not become two groups with that evidence. The
// quantifier is then left with the named members.
#include "engine/counting/counter/totals.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace aggcheck {
namespace {

bool is_closed_quantifier(const Gate& gate) {
  const auto is_constant = [](Term term) { return term.kind == Term::Kind::constant; };
  return gate.kind == Gate::Kind::at_least && std::ranges::all_of(gate.free, is_constant);
}

const Gate* first_total(const CountedPart& part, const FormulaGraph& graph) {
  for (const Factor& factor : part.factors) {
    for (const Node node : graph.parts(factor.formula)) {
      if (const Gate& gate = graph.gate(node); is_closed_quantifier(gate) && gate.bound > 1) {
        return &gate;
      }
    }
  }
  return nullptr;
}

class TotalSum {
 public:
  TotalSum(const CountedPart& part, const Gate& quantifier, Vocabulary vocabulary,
           const Sizes& sizes, long precision, FormulaGraph& graph, Budget& budget)
      : part_(part),
        vocabulary_(std::move(vocabulary)),
        graph_(graph),
        budget_(budget),
        domain_(quantifier.terms[0].domain),
        body_(body_of(quantifier)),
        scale_(Real(1), precision) {
    std::set<Term> named;
    for (const Factor& factor : part.factors) {
      std::ranges::copy_if(
          graph.gate(factor.formula).free, std::inserter(named, named.end()),
          [&](Term term) { return term.kind == Term::Kind::constant && term.domain == domain_; });
    }
    for (const Term member : named) {
      of_named_.push_back(graph.substitute(body_, {common_variable()}, {member}, budget));
    }
    std::uint64_t others = sizes[domain_] - named.size();
    for (const EvidenceGroup& group : part.groups) {
      others -= group.domain == domain_ ? group.size : 0;
    }
    part_.groups.push_back({.domain = domain_, .size = others});
    choose_mark(quantifier, sizes[domain_]);
  }

  std::optional<Quantity> run(const MeanOfPart& mean_of, std::uint64_t steps) && {
    constexpr double least_average = 1000;
    // The terms in the middle are the hardest.
    constexpr double most_above_average = 4;
    double terms = 1;
    for (const EvidenceGroup& group : part_.groups) {
      terms *= is_open(group) ? static_cast<double>(group.size + 1) : 1;
    }
    const double average = static_cast<double>(steps) / terms;
    steps_per_term_ = static_cast<std::uint64_t>(most_above_average * average);
    if (average < least_average || !split(0, {}, 0, scale_, mean_of)) {
      return std::nullopt;
    }
    return added_up(std::move(terms_), scale_.precision());
  }

 private:
  /// No formula binds it.
  [[nodiscard]] Term common_variable() const { return {Term::Kind::variable, domain_, 1U << 28U}; }

  Node body_of(const Gate& quantifier) {
    return graph_.substitute(quantifier.operands[0], quantifier.terms, {common_variable()},
                             budget_);
  }

  /// Evidence is about predicates, so a body that is no literal gets one. Its atoms halve the mean.
  void choose_mark(const Gate& quantifier, std::uint64_t size) {
    const Gate& body = graph_.gate(body_);
    if (body.kind == Gate::Kind::atom && body.terms == std::vector{common_variable()}) {
      mark_ = {body.predicate, !body_.negated()};
      return;
    }
    mark_ = {vocabulary_.relations.size(), true};
    vocabulary_.relations.push_back({.name = "#total", .domains = {domain_}});
    const Node marked = graph_.atom(mark_.first, quantifier.terms);
    part_.factors.push_back({.formula = graph_.equivalence(marked, quantifier.operands[0]),
                             .variables = quantifier.terms});
    scale_ = two_to_the(Integer(size), scale_.precision());
  }

  [[nodiscard]] bool is_open(const EvidenceGroup& group) const {
    return group.domain == domain_ && !group.literals.contains(mark_.first);
  }

  /// Adds the terms for each way to split the groups from `next` on. False if one has no mean.
  bool split(std::size_t next, const std::vector<EvidenceGroup>& done, std::uint64_t total,
             const Quantity& ways, const MeanOfPart& mean_of) {
    if (next == part_.groups.size()) {
      return add_term(done, total, ways, mean_of);
    }
    const EvidenceGroup& group = part_.groups[next];
    if (!is_open(group)) {
      const bool counts = group.domain == domain_ && group.literals.at(mark_.first) == mark_.second;
      std::vector<EvidenceGroup> more = done;
      more.push_back(group);
      return split(next + 1, more, total + (counts ? group.size : 0), ways, mean_of);
    }
    for (std::uint64_t count = 0; count <= group.size; ++count) {
      std::vector<EvidenceGroup> more = done;
      for (const bool satisfies : {true, false}) {
        more.push_back({domain_, satisfies ? count : group.size - count, group.literals});
        more.back().literals[mark_.first] = satisfies == mark_.second;
      }
      const Quantity more_ways = ways * subsets(group.size, count, ways.precision());
      if (!split(next + 1, more, total + count, more_ways, mean_of)) {
        return false;
      }
    }
    return true;
  }

  bool add_term(std::vector<EvidenceGroup> groups, std::uint64_t total, const Quantity& ways,
                const MeanOfPart& mean_of) {
    std::erase_if(groups, [](const EvidenceGroup& group) { return group.size == 0; });
    CountedPart term{part_.factors, std::move(groups)};
    std::unordered_map<std::uint32_t, Node> done;
    for (Factor& factor : term.factors) {
      factor.formula = at_total(factor.formula, total, done);
      if (!factor.weight && factor.formula == Node::truth(false)) {
        return true;
      }
    }
    Budget share = budget_.share(steps_per_term_);
    const std::optional<Quantity> mean = mean_of(term, vocabulary_, share);
    if (mean) {
      terms_.push_back(ways * *mean);
    }
    return mean.has_value();
  }

  /// The formula where `total` unnamed individuals satisfy the body.
  Node at_total(Node formula, std::uint64_t total, std::unordered_map<std::uint32_t, Node>& done) {
    const Gate& gate = graph_.gate(formula);
    if (gate.operands.empty()) {
      return formula;
    }
    if (!done.contains(formula.gate())) {
      budget_.spend(4 + gate.operands.size());
      const auto rest_at_least = [&](std::uint64_t bound) { return Node::truth(total >= bound); };
      const bool is_total =
          is_closed_quantifier(gate) && gate.terms[0].domain == domain_ && body_of(gate) == body_;
      const Node image =
          is_total ? graph_.at_least_among(gate.bound, of_named_, rest_at_least, budget_)
                   : graph_.rebuild(gate, [&](Node part) { return at_total(part, total, done); });
      done.emplace(formula.gate(), image);
    }
    return done.at(formula.gate()).negated_if(formula.negated());
  }

  /// Its groups cover all the unnamed individuals of the domain.
  CountedPart part_;
  Vocabulary vocabulary_;
  FormulaGraph& graph_;
  Budget& budget_;
  DomainId domain_;
  Node body_;
  std::vector<Node> of_named_;
  /// The literal that an individual has just if it satisfies the body.
  std::pair<PredicateId, bool> mark_;
  Quantity scale_;
  std::uint64_t steps_per_term_ = 0;
  std::vector<Quantity> terms_;
};

}  // namespace

std::optional<Quantity> sum_over_totals(const CountedPart& part, Vocabulary vocabulary,
                                        const Sizes& sizes, long precision, FormulaGraph& graph,
                                        const MeanOfPart& mean_of, std::uint64_t steps,
                                        Budget& budget) {
  const Gate* quantifier = first_total(part, graph);
  if (quantifier == nullptr) {
    return std::nullopt;
  }
  return TotalSum(part, *quantifier, std::move(vocabulary), sizes, precision, graph, budget)
      .run(mean_of, steps);
}

}  // namespace aggcheck
