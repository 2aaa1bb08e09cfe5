// A row of a table is a formula whose weight is the log of its probability. Under a noisy rule each
// instance draws a hidden value from its row. An average picks one instance at random. Any other
// aggregator has a row for each stretch of counts on which it is constant.
#include "engine/counting/bayes_nets/net_factors.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/questions/functional.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t most_formulas_by_counts = 2000;

class NodeFormulas {
 public:
  NodeFormulas(const Net& net, const SpecNode& specified, const Sizes& sizes, Importer& importer,
               Budget& budget)
      : net_(net),
        specified_(specified),
        node_(net.nodes[position_of(net.vocabulary.relations, specified.predicate)]),
        guard_(specified.guard.value_or(Formula())),
        sizes_(sizes),
        importer_(importer),
        budget_(budget) {}

  std::vector<Factor> run() && {
    add_constraint(*find_predicate(net_.model, specified_.predicate));
    if (specified_.guard) {
      add_row(negated(for_some_instance(guard_)), specified_.values, node_.fallback);
    }
    if (specified_.counted.empty()) {
      add_rows(guard_, specified_.values);
    } else if (node_.rule == Rule::average) {
      add_average();
    } else if (node_.rule == Rule::by_counts) {
      add_by_counts();
    } else {
      add_noisy(node_.rule == Rule::noisy_or ? 1 : 0);
    }
    return std::move(factors_);
  }

 private:
  using Kind = Formula::Kind;
  using Rows = std::vector<std::pair<Formula, Distribution>>;

  template <class Named>
  static std::size_t position_of(const std::vector<Named>& all, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(all, name, &Named::name) - all.begin());
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    throw BudgetExceeded(
        "aggregator",
        fmt::format("to count the net, the node '{}' must be written as weighted formulas, but {}",
                    specified_.predicate, reason));
  }

  [[nodiscard]] std::uint64_t range_of(const Argument& variable) const {
    return sizes_[position_of(net_.vocabulary.populations, variable.domain)];
  }

  [[nodiscard]] const Argument& only_counted() const {
    if (specified_.counted.size() > 1) {
      refuse("it counts over several variables at once");
    }
    return specified_.counted[0];
  }

  void require_few(std::uint64_t formulas) const {
    if (formulas > most_formulas_by_counts) {
      refuse(fmt::format("at these sizes its counts need more than {} of them",
                         most_formulas_by_counts));
    }
  }

  [[nodiscard]] Formula for_some_instance(Formula formula) const {
    for (const Argument& variable : specified_.counted) {
      formula = quantified(Kind::exists, variable, std::move(formula));
    }
    return formula;
  }

  /// What one instance gives.
  [[nodiscard]] Rows rows() const {
    if (const auto* aggregator = std::get_if<NodeAggregator>(&specified_.law)) {
      return {{aggregator->formula, node_.row_at(0, 1)},
              {negated(aggregator->formula), node_.row_at(1, 0)}};
    }
    Rows all;
    for (const TableRow& row : std::get<NodeTable>(specified_.law).rows) {
      Distribution& chances = all.emplace_back(row.condition, Distribution()).second;
      for (const Expression& probability : row.probabilities) {
        chances.push_back(net_.weights.value(probability));
      }
    }
    return all;
  }

  void add_constraint(const Predicate& predicate) {
    if (std::optional<Factor> constraint = functional_constraint(importer_, predicate)) {
      factors_.push_back(std::move(*constraint));
    }
  }

  void require(Formula formula) {
    factors_.push_back(
        importer_.import({.formula = std::move(formula), .span = specified_.span}, false));
  }

  /// Each true grounding of the formula multiplies the weight by the chance.
  void weigh(Formula formula, const Real& chance) {
    budget_.spend(100);
    const Answer vanishes = is_zero(chance);
    if (vanishes == Answer::undecided) {
      refuse("one of its probabilities cannot be told from zero");
    }
    if (vanishes == Answer::yes) {
      require(negated(std::move(formula)));
    } else if (chance != Real(1)) {
      const Statement soft{Expression(), std::move(formula), specified_.span};
      factors_.push_back(importer_.import(soft, false));
      factors_.back().weight = log(chance);
    }
  }

  void add_row(const Formula& condition, const std::vector<Formula>& values,
               const Distribution& chances) {
    for (std::size_t value = 0; value < values.size(); ++value) {
      weigh(conjunction_of({condition, values[value]}), chances[value]);
    }
  }

  void add_rows(const Formula& where, const std::vector<Formula>& values) {
    for (const auto& [condition, chances] : rows()) {
      add_row(conjunction_of({where, condition}), values, chances);
    }
  }

  /// Declares a predicate of the instances, and returns its atom. No user's name has a space.
  Formula hidden_atom(Predicate::Values counted_values) {
    Predicate hidden{.name = "instance of " + specified_.predicate, .span = specified_.span};
    std::vector<Argument> arguments = specified_.index;
    arguments.insert(arguments.end(), specified_.counted.begin(), specified_.counted.end());
    for (const Argument& variable : arguments) {
      const bool is_counted = hidden.slots.size() >= specified_.index.size();
      hidden.slots.push_back(
          {variable.domain, is_counted ? counted_values : Predicate::Values::any});
    }
    importer_.declare({.predicates = {hidden}});
    add_constraint(hidden);
    return atom_formula(hidden.name, std::move(arguments));
  }

  /// That an instance gives the value. Rows that are all certain need no hidden predicate.
  Formula instance_gives(Value value) {
    std::vector<Formula> cases{Formula{.kind = Kind::falsity}};
    for (const auto& [condition, chances] : rows()) {
      if (chances[value] == Real(1)) {
        cases.push_back(condition);
      } else if (chances[value] != Real()) {
        const Formula drawn = hidden_atom(Predicate::Values::any);
        add_rows(Formula(), {negated(drawn), drawn});
        return with_value(drawn, value == 1);
      }
    }
    return joined(Kind::disjunction, std::move(cases));
  }

  /// The node has the `loud` value just if some instance gives it.
  void add_noisy(Value loud) {
    const Formula heard = for_some_instance(conjunction_of({guard_, instance_gives(loud)}));
    const Formula law = joined(Kind::equivalence, specified_.values[loud], heard);
    const bool needs_instance = specified_.guard && node_.fallback[loud] != Real();
    require(needs_instance ? joined(Kind::implication, for_some_instance(guard_), law) : law);
  }

  void add_average() {
    const Formula picked = hidden_atom(specified_.guard ? Predicate::Values::at_most_one
                                                        : Predicate::Values::exactly_one);
    add_rows(picked, specified_.values);
    if (!specified_.guard) {
      for (const Argument& variable : specified_.counted) {
        weigh(picked, 1 / Real(Integer(range_of(variable))));
      }
      return;
    }
    const Argument& variable = only_counted();
    require_few(range_of(variable));
    require(joined(Kind::implication, picked, guard_));
    require(joined(Kind::implication, for_some_instance(guard_), for_some_instance(picked)));
    for (std::uint64_t admitted = 2; admitted <= range_of(variable); ++admitted) {
      weigh(conjunction_of({quantified(Kind::exactly, variable, guard_, admitted),
                            either_way(specified_.values[0])}),
            1 / Real(Integer(admitted)));
    }
  }

  void add_by_counts() {
    const Argument& variable = only_counted();
    const std::uint64_t size = range_of(variable);
    if (!specified_.guard) {
      add_stretches({}, size);
      return;
    }
    for (std::uint64_t admitted = 1; admitted <= size; ++admitted) {
      add_stretches({quantified(Kind::exactly, variable, guard_, admitted)}, admitted);
    }
  }

  void add_stretches(const Conjuncts& where, std::uint64_t admitted) {
    const Formula satisfied =
        conjunction_of({guard_, std::get<NodeAggregator>(specified_.law).formula});
    std::uint64_t low = 0;
    Distribution chances = node_.row_at(admitted, 0);
    for (std::uint64_t high = 0; high <= admitted; ++high) {
      budget_.spend(200);
      const bool is_last = high == admitted;
      Distribution next = is_last ? Distribution() : node_.row_at(admitted - high - 1, high + 1);
      if (next != chances) {
        const auto upper_end = is_last ? std::nullopt : std::optional(high);
        add_row(conjunction_of(where + count_between(low, upper_end, only_counted(), satisfied)),
                specified_.values, chances);
        require_few(factors_.size());
        low = high + 1;
        chances = std::move(next);
      }
    }
  }

  const Net& net_;
  const SpecNode& specified_;
  const NetNode& node_;
  /// True for a node that has none.
  Formula guard_;
  const Sizes& sizes_;
  Importer& importer_;
  Budget& budget_;
  std::vector<Factor> factors_;
};

}  // namespace

NameSet with_ancestors(NameSet nodes, const Specification& specification) {
  for (auto node = specification.rbegin(); node != specification.rend(); ++node) {
    if (nodes.contains(node->predicate)) {
      nodes.merge(parents_of(*node));
    }
  }
  return nodes;
}

Importer importer_over(const Vocabulary& vocabulary, const Model& model,
                       const NameSet& predicates) {
  Importer importer;
  for (const Population& population : vocabulary.populations) {
    const DomainId domain = importer.domain(population.name);
    importer.vocabulary().populations[domain].extent = population.extent;
    for (const std::string& name : population.named) {
      static_cast<void>(importer.constant(domain, name));
    }
  }
  Model declarations;
  for (const Relation& relation : vocabulary.relations) {
    if (predicates.contains(relation.name)) {
      declarations.predicates.push_back(*find_predicate(model, relation.name));
    }
  }
  importer.declare(declarations);
  return importer;
}

std::vector<Factor> net_factors(const Net& net, const NameSet& nodes, const Sizes& sizes,
                                Importer& importer, Budget& budget) {
  std::vector<Factor> factors;
  for (const SpecNode& node : net.model.specification) {
    if (nodes.contains(node.predicate)) {
      std::ranges::move(NodeFormulas(net, node, sizes, importer, budget).run(),
                        std::back_inserter(factors));
    }
  }
  return factors;
}

}  // namespace aggcheck
