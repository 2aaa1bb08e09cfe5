// The total weight is the mean weight of a world times the number of worlds, and the mean is a
// product over parts that share no predicate. Terms may cancel, so the precision is raised until
// the ball is tight.
#include "engine/counting/counter/counter.hpp"

#include <algorithm>

#include "engine/counting/counter/part_counter.hpp"
#include "formulas/numbers/enclosure.hpp"

namespace aggcheck {

/// Brings formulas into the counter's graph. A graph only grows, so the copies from the latest one
/// serve again for the next count.
class CopiedFormulas {
 public:
  explicit CopiedFormulas(FormulaGraph& graph) : graph_(graph) {}

  [[nodiscard]] const FormulaGraph& graph() const { return graph_; }

  Node of(const std::shared_ptr<const FormulaGraph>& source, Node formula) {
    if (source != source_) {
      source_ = source;
      copies_.clear();
    }
    return of(formula);
  }

 private:
  Node of(Node formula) {
    const std::size_t gate = formula.gate();
    copies_.resize(std::max(copies_.size(), gate + 1));
    if (!copies_[gate]) {
      copies_[gate] = graph_.rebuild(source_->gate(formula), [&](Node part) { return of(part); });
    }
    return copies_[gate].value().negated_if(formula.negated());
  }

  FormulaGraph& graph_;
  std::shared_ptr<const FormulaGraph> source_;
  std::vector<std::optional<Node>> copies_;
};

namespace {

constexpr int count_digits = 20;

/// A problem in parts, in the counter's graph.
struct PartedProblem {
  std::vector<CountedPart> parts;
  /// The ground atoms, less those that evidence settles outside all parts.
  Integer atoms;
};

/// Adds a factor, or each conjunct of a hard one. A weight of zero is no formula.
void add_conjuncts(Factor factor, const FormulaGraph& graph, std::vector<Factor>& factors) {
  const Gate& gate = graph.gate(factor.formula);
  if (!factor.weight && gate.kind == Gate::Kind::conjunction && !factor.formula.negated() &&
      factor.variables.empty()) {
    for (const Node operand : gate.operands) {
      factor.formula = operand;
      factors.push_back(factor);
    }
  } else if (factor.weight != Real()) {
    factors.push_back(std::move(factor));
  }
}

PartedProblem parted(const CountingProblem& counted, bool with_weights, CopiedFormulas& copies,
                     Budget& budget) {
  const FormulaGraph& graph = copies.graph();
  std::vector<Factor> factors;
  for (Factor factor : counted.problem.factors) {
    budget.spend(10);
    if (with_weights || !factor.weight) {
      factor.formula = copies.of(counted.problem.graph, factor.formula);
      factor.use = Factor::Use::weighed;
      add_conjuncts(std::move(factor), graph, factors);
    }
  }
  std::vector<std::vector<std::uint32_t>> predicates;
  for (const Factor& factor : factors) {
    const std::vector<PredicateId> own = predicates_in(graph, factor.formula);
    predicates.emplace_back(own.begin(), own.end());
  }
  PartedProblem result;
  std::map<PredicateId, std::size_t> homes;
  for (const std::vector<std::size_t>& positions : linked_classes(predicates)) {
    CountedPart& part = result.parts.emplace_back();
    for (const std::size_t position : positions) {
      part.factors.push_back(std::move(factors[position]));
      for (const std::uint32_t predicate : predicates[position]) {
        homes.emplace(predicate, result.parts.size() - 1);
      }
    }
  }
  for (const Relation& relation : counted.problem.vocabulary.relations) {
    Integer atoms = 1;
    for (const DomainId domain : relation.domains) {
      atoms = atoms * Integer(counted.sizes[domain]);
    }
    result.atoms = result.atoms + atoms;
  }
  for (const EvidenceGroup& group : counted.groups) {
    std::map<std::size_t, std::map<PredicateId, bool>> by_part;
    for (const auto& [predicate, value] : group.literals) {
      if (homes.contains(predicate) && group.size > 0) {
        by_part[homes.at(predicate)].emplace(predicate, value);
      } else {
        result.atoms = result.atoms - Integer(group.size);
      }
    }
    for (auto& [part, literals] : by_part) {
      result.parts[part].groups.push_back({group.domain, group.size, std::move(literals)});
    }
  }
  return result;
}

/// Powers with exponents near the square of a size lose twice its bits.
long first_precision(const Sizes& sizes) {
  constexpr std::uint64_t largest_small_size = 20'000;
  const auto is_small = [](std::uint64_t size) { return size <= largest_small_size; };
  return std::ranges::all_of(sizes, is_small) ? 128 : 256;
}

bool is_proved_zero(const Quantity& total) {
  return vanishes(total) || (total.exact() && is_zero(*total.exact()) == Answer::yes);
}

}  // namespace

struct Counter::Memory {
  explicit Memory(Progress progress) : parts(graph, std::move(progress)) {}

  Quantity total(const PartedProblem& problem, const CountingProblem& counted, long precision,
                 Budget& budget) {
    Quantity product = two_to_the(problem.atoms, precision);
    for (std::size_t next = 0; next < problem.parts.size() && !vanishes(product); ++next) {
      product *= parts.mean(problem.parts[next], counted.problem.vocabulary, counted.sizes,
                            precision, budget);
    }
    return product;
  }

  /// The number of worlds is an integer, so a ball below one proves that there is none.
  Answer has_world(const CountingProblem& counted, long precision, Budget& budget) {
    const Ball worlds =
        total(parted(counted, false, copies, budget), counted, precision, budget).ball();
    if (worlds.sign() == 1) {
      return Answer::yes;
    }
    return (worlds - Ball(1)).sign() == -1 ? Answer::no : Answer::undecided;
  }

  std::shared_ptr<FormulaGraph> graph = std::make_shared<FormulaGraph>();
  CopiedFormulas copies{*graph};
  PartCounter parts;
};

Counter::Counter(Progress progress) : memory_(std::make_unique<Memory>(std::move(progress))) {}
Counter::Counter(Counter&&) noexcept = default;
Counter& Counter::operator=(Counter&&) noexcept = default;
Counter::~Counter() = default;

std::optional<ExactOrBall> Counter::count(const CountingProblem& counted, Budget& budget) {
  const PartedProblem problem = parted(counted, true, memory_->copies, budget);
  const bool has_parameters = std::ranges::any_of(
      counted.problem.factors,
      [](const Factor& factor) { return factor.weight && factor.weight->has_parameters(); });
  Answer has_world = Answer::undecided;
  for (long precision = first_precision(counted.sizes); precision <= numbers::highest_precision;
       precision *= 2) {
    std::optional<Quantity> total;
    if (!has_parameters) {
      total = memory_->total(problem, counted, precision, budget);
      if (is_proved_zero(*total)) {
        return std::nullopt;
      }
      Ball ball = total->ball();
      if (ball.sign() && ball.decimal(count_digits)) {
        return ExactOrBall{.exact = total->exact(), .ball = std::move(ball)};
      }
      has_world = ball.sign() ? Answer::yes : has_world;
    }
    if (has_world == Answer::undecided) {
      has_world = memory_->has_world(counted, precision, budget);
    }
    if (has_world == Answer::no) {
      return std::nullopt;
    }
    if (has_parameters && has_world == Answer::yes) {
      return amount_of(
          memory_->total(problem, counted, symbolic_precision, budget).exact().value());
    }
  }
  throw BudgetExceeded("precision",
                       "terms cancel so nearly that the highest precision leaves the digits open");
}

}  // namespace aggcheck
