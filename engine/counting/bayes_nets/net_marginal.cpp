#include "engine/counting/bayes_nets/net_marginal.hpp"

#include <algorithm>

#include "engine/algebra/enclosed.hpp"
#include "engine/counting/bayes_nets/dag.hpp"
#include "engine/counting/bayes_nets/ground_query.hpp"
#include "engine/counting/bayes_nets/net_count.hpp"
#include "engine/counting/bayes_nets/net_form.hpp"
#include "engine/counting/bayes_nets/tally.hpp"
#include "engine/counting/counter/shares.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t largest_grounding = 2000;
/// Up to here grounding is quick, and keeps its numbers exact.
constexpr std::uint64_t largest_quick_grounding = 4;
constexpr std::uint64_t steps_per_form = Budget::default_steps / 3;
constexpr std::uint64_t steps_for_counter = Budget::default_steps / 2;

/// Whether a table that the query depends on has a parameter.
bool depends_on_parameters(const Net& net, const Query& query) {
  const auto is_symbolic = [](const Distribution& row) {
    return std::ranges::any_of(row, &Real::has_parameters);
  };
  return std::ranges::any_of(ancestry(net, query.predicate), [&](PredicateId ancestor) {
    const NetNode& node = net.nodes[ancestor];
    return node.aggregator_has_parameters || is_symbolic(node.fallback) ||
           std::ranges::any_of(node.table,
                               [&](const auto& row) { return is_symbolic(row.second); });
  });
}

/// Whether the query depends on an aggregator that is a sum over the counts.
bool sums_over_counts(const Net& net, const Query& query) {
  return std::ranges::any_of(ancestry(net, query.predicate), [&](PredicateId ancestor) {
    return net.nodes[ancestor].rule == Rule::by_counts;
  });
}

ExactOrBall probability_between(const std::function<Ball(bool truth, long precision)>& chance) {
  const auto enclosure_of = [&](bool truth) {
    return amount_of([&](long precision) { return chance(truth, precision); }).ball;
  };
  return {.ball = enclosure_of(true), .complement = enclosure_of(false)};
}

/// Whether each plate stands for at least one individual, and no average draws from one.
bool has_plain_plates(const GroundNet& graph, const Vocabulary& vocabulary, const Sizes& sizes) {
  return !graph.undrawn && std::ranges::all_of(graph.plates, [&](const auto& entry) {
    return sizes[entry.first] > vocabulary.populations[entry.first].named.size();
  });
}

/// By elimination in balls, on a ground net with plain plates and no parameters. Given the shared
/// variables, the unnamed individuals of a plate are independent and alike, so they give a power.
ExactOrBall enclosed_marginal(const GroundNet& graph, const GroundQuery& query, const Sizes& sizes,
                              Budget& budget) {
  return probability_between([&](bool truth, long precision) {
    std::vector<TableOf<Ball>> tables = enclose(graph.tables, precision, budget);
    for (const auto& [domain, plate] : graph.plates) {
      const std::uint64_t unnamed =
          sizes[domain] - query.vocabulary.populations[domain].named.size();
      if (plate.tally) {
        std::ranges::move(tally_tables(plate, unnamed, precision, budget),
                          std::back_inserter(tables));
        continue;
      }
      tables.push_back(sum_product(enclose(plate.tables, precision, budget), plate.shared, budget));
      for (auto& [key, number] : tables.back().entries) {
        number = power(number, static_cast<long>(unnamed));
      }
    }
    const TableOf<Ball> table =
        sum_product(std::move(tables), {graph.atoms.at(query.atom)}, budget);
    Ball total;
    for (const auto& [key, number] : table.entries) {
      if ((key[0] == query.value) == truth) {
        total += number;
      }
    }
    return total;
  });
}

class NetMarginal : public Marginal {
 public:
  NetMarginal(const Net& net, const Query& query, Progress progress)
      : net_(net),
        asked_(query),
        counter_(std::move(progress)),
        query_(net, query),
        populations_(aggregated_populations(net, query)),
        symbolic_(depends_on_parameters(net, query)),
        tallied_(sums_over_counts(net, query)) {}

  std::optional<ExactOrBall> at(const Sizes& sizes, Budget& budget) override {
    KnownSizes closed;
    while (true) {
      const Attempt& found =
          attempt(closed, tallied_ ? std::optional(sizes) : std::nullopt, budget);
      std::vector<DomainId> candidates(found.blamed.begin(), found.blamed.end());
      if (found.form) {
        std::ranges::copy_if(populations_, std::back_inserter(candidates), [&](DomainId domain) {
          return sizes[domain] < found.form->sizes[domain].low;
        });
        if (candidates.empty()) {
          return value_of(found.form->probability, sizes, budget);
        }
      }
      if (found.too_long && !symbolic_) {
        const Vocabulary vocabulary = with_closed(query_.vocabulary, closed);
        const GroundNet graph = ground(net_, vocabulary, {}, query_.atom, budget);
        if (has_plain_plates(graph, vocabulary, sizes)) {
          return enclosed_marginal(graph, query_, sizes, budget);
        }
      }
      const auto next =
          std::ranges::min_element(candidates, {}, [&](DomainId domain) { return sizes[domain]; });
      if (!found.form && closed.empty() &&
          (next == candidates.end() || sizes[*next] > largest_quick_grounding)) {
        const auto count = [&](Budget& share) {
          return counted_marginal(net_, asked_, sizes, counter_, share);
        };
        if (std::optional<ExactOrBall> value = if_affordable(budget, steps_for_counter, count)) {
          return value;
        }
      }
      if (next == candidates.end() || sizes[*next] > largest_grounding) {
        throw BudgetExceeded(
            "grounding",
            "the net cannot be counted at these sizes: no formula for all sizes was "
            "found, as when one aggregate is a parent of another, and there are too many "
            "individuals to take one by one");
      }
      closed.emplace(*next, sizes[*next]);
    }
  }

  std::optional<std::vector<MarginalForm>> forms(Budget& budget) override {
    const Box within = sizes_for({}, query_.vocabulary);
    std::vector<MarginalForm> found;
    for (std::set<KnownSizes> waiting{{}}, seen; !waiting.empty();) {
      const KnownSizes closed = waiting.extract(waiting.begin()).value();
      const std::optional<MarginalForm>& form = attempt(closed, std::nullopt, budget).form;
      if (!form) {
        return std::nullopt;
      }
      found.push_back(*form);
      // The sizes below its box are covered by grounding one more population.
      for (const DomainId domain : populations_) {
        for (std::uint64_t size = within[domain].low; size < form->sizes[domain].low; ++size) {
          KnownSizes more = closed;
          if (more.emplace(domain, size).second && seen.insert(more).second) {
            waiting.insert(more);
          }
        }
      }
    }
    return found;
  }

  [[nodiscard]] bool may_depend_on(DomainId domain) const override {
    return populations_.contains(domain);
  }

 private:
  struct Attempt {
    std::optional<MarginalForm> form;
    /// Without a form: the populations whose grounding may help.
    std::set<DomainId> blamed;
    /// Whether it was a limit that left it without one.
    bool too_long = false;
  };

  ExactOrBall value_of(const Quotient& probability, const Sizes& sizes, Budget& budget) const {
    const auto exact = [&](Budget& share) {
      share.spend(20 * probability.length());
      return std::optional(amount_of(evaluate(probability, sizes)));
    };
    if (std::optional<ExactOrBall> value = if_short(symbolic_, budget, exact)) {
      return std::move(*value);
    }
    const ClosedForm rest = probability.denominator - probability.numerator;
    return probability_between([&](bool truth, long precision) {
      return enclose(truth ? probability.numerator : rest, sizes, precision, budget) /
             enclose(probability.denominator, sizes, precision, budget);
    });
  }

  /// With `sizes`, the form is right only at those.
  const Attempt& attempt(const KnownSizes& closed, const std::optional<Sizes>& sizes,
                         Budget& budget) {
    const std::pair key(closed, sizes);
    if (known_.contains(key)) {
      return known_.at(key);
    }
    Attempt result;
    try {
      result.form = if_affordable(budget, steps_per_form, [&](Budget& share) {
        // Without parameters, balls can take over from numbers that grow long.
        const numbers::Allowance allowance(symbolic_ ? unbounded : steps_per_form);
        return net_form(net_, with_closed(query_.vocabulary, closed), query_.atom, query_.value,
                        sizes, share);
      });
      result.too_long = !result.form;
      std::ranges::copy_if(
          populations_, std::inserter(result.blamed, result.blamed.end()),
          [&](DomainId domain) { return !result.form && !closed.contains(domain); });
    } catch (const NeedsGrounding& need) {
      result.blamed = need.populations;
    }
    return known_.emplace(key, std::move(result)).first->second;
  }

  const Net& net_;
  Query asked_;
  Counter counter_;
  GroundQuery query_;
  std::set<DomainId> populations_;
  bool symbolic_;
  bool tallied_;
  std::map<std::pair<KnownSizes, std::optional<Sizes>>, Attempt> known_;
};

}  // namespace

std::unique_ptr<Marginal> net_marginal(const Net& net, const Query& query,
                                       const Progress& progress) {
  return std::make_unique<NetMarginal>(net, query, progress);
}

ExactOrBall class_marginal(const Net& net, const Query& query, Budget& budget) {
  const GroundQuery asked(net, query);
  const GroundNet graph = ground_class_level(net, asked.atom, budget);
  const auto exact = [&](Budget& share) {
    Table table = sum_product(graph.tables, {graph.atoms.at(asked.atom)}, share);
    return std::optional(amount_of(table.entries[{asked.value}]));
  };
  std::optional<ExactOrBall> value = if_short(depends_on_parameters(net, query), budget, exact);
  return value ? std::move(*value) : enclosed_marginal(graph, asked, {}, budget);
}

bool has_unique_parents(const Net& net, const Query& query) {
  return std::ranges::all_of(ancestry(net, query.predicate), [&](PredicateId ancestor) {
    return net.nodes[ancestor].variables.size() == net.nodes[ancestor].arity;
  });
}

}  // namespace aggcheck
