#include "engine/counting/bayes_nets/tally.hpp"

namespace aggcheck {
namespace {

/// Keeps the tables within memory.
constexpr std::uint64_t most_counts = 600'000;

/// The counts that the unnamed instances can have. Without a guard each of them is counted.
std::vector<InstanceCounts> possible_counts(const InstanceTally& tally, std::uint64_t unnamed,
                                            Budget& budget) {
  std::vector<InstanceCounts> all;
  for (std::uint64_t kept = tally.node->guard ? 0 : unnamed; kept <= unnamed; ++kept) {
    if (all.size() + kept >= most_counts) {
      throw BudgetExceeded("counts",
                           "an aggregator has too many pairs of counts to sum over at these sizes");
    }
    budget.spend(kept);
    for (std::uint64_t ones = 0; ones <= kept; ++ones) {
      all.push_back({kept - ones, ones});
    }
  }
  return all;
}

/// weight^k / k! for each k up to `last`.
template <class Number>
std::vector<Number> series_terms(const Number& weight, std::uint64_t last, Budget& budget) {
  std::vector<Number> terms{Number(1)};
  for (std::uint64_t count = 1; count <= last; ++count) {
    terms.push_back(terms.back() * weight / Number(Integer(count)));
    budget.spend(steps_for(terms.back()));
  }
  return terms;
}

/// The weight of each of the counts, given the shared variables. `tables` are those of the plate.
template <class Number>
TableOf<Number> weights_of_counts(const Plate& plate, std::vector<TableOf<Number>> tables,
                                  const std::vector<InstanceCounts>& counts, Number factorial,
                                  Budget& budget) {
  const InstanceTally& tally = *plate.tally;
  const std::uint64_t unnamed = counts.back()[1];
  std::set<VariableId> kept = plate.shared;
  kept.insert(tally.anonymous);
  const TableOf<Number> individual = sum_product(std::move(tables), kept, budget);
  std::map<std::vector<Value>, std::array<Number, 3>> by_shared;
  for (const auto& [key, number] : individual.entries) {
    std::vector<Value> shared;
    shared.reserve(plate.shared.size());
    for (const VariableId variable : plate.shared) {
      shared.push_back(individual.value_of(variable, key));
    }
    by_shared[shared][individual.value_of(tally.anonymous, key)] = number;
  }
  for (std::uint64_t count = 2; count <= unnamed; ++count) {
    factorial = factorial * Number(Integer(count));
    budget.spend(steps_for(Number(1) / factorial));
  }
  TableOf<Number> result{.variables = {plate.shared.begin(), plate.shared.end()}};
  result.variables.push_back(tally.unnamed);
  for (const auto& [shared, weights] : by_shared) {
    const std::vector<Number> of_false =
        series_terms(weights[InstanceTally::counts_false], unnamed, budget);
    const std::vector<Number> of_true =
        series_terms(weights[InstanceTally::counts_true], unnamed, budget);
    const std::vector<Number> of_refused =
        series_terms(weights[InstanceTally::refused], unnamed, budget);
    std::vector<Value> key = shared;
    key.push_back(0);
    for (const auto& [zeros, ones] : counts) {
      Number weight =
          factorial * of_false[zeros] * of_true[ones] * of_refused[unnamed - zeros - ones];
      budget.spend(steps_for(weight) + steps_for(of_false[zeros]) + steps_for(of_true[ones]));
      result.entries.emplace_hint(result.entries.end(), key, std::move(weight));
      ++key.back();
    }
  }
  return result;
}

/// The child's probabilities, given the counts of the named and of the unnamed instances.
Table child_table(const InstanceTally& tally, const std::vector<InstanceCounts>& counts,
                  Budget& budget) {
  TableBuilder table({tally.named, tally.unnamed, tally.child});
  for (Value named = 0; named < tally.named_counts.size(); ++named) {
    const InstanceCounts& start = tally.named_counts[named];
    for (Value more = 0; more < counts.size(); ++more) {
      const Distribution row =
          tally.node->row_at(start[0] + counts[more][0], start[1] + counts[more][1]);
      table.add({named, more, 0}, row[0], budget);
      table.add({named, more, 1}, row[1], budget);
    }
  }
  return std::move(table).finish();
}

}  // namespace

std::vector<Table> tally_tables(const Plate& plate, std::uint64_t unnamed, Budget& budget) {
  const std::vector<InstanceCounts> counts = possible_counts(plate.tally.value(), unnamed, budget);
  std::vector<Table> tables;
  tables.push_back(weights_of_counts(plate, plate.tables, counts, Real(1), budget));
  tables.push_back(child_table(*plate.tally, counts, budget));
  return tables;
}

std::vector<TableOf<Ball>> tally_tables(const Plate& plate, std::uint64_t unnamed, long precision,
                                        Budget& budget) {
  const std::vector<InstanceCounts> counts = possible_counts(plate.tally.value(), unnamed, budget);
  std::vector<TableOf<Ball>> tables =
      enclose({child_table(*plate.tally, counts, budget)}, precision, budget);
  tables.push_back(weights_of_counts(plate, enclose(plate.tables, precision, budget), counts,
                                     Ball(1, precision), budget));
  return tables;
}

}  // namespace aggcheck
