#include "engine/counting/bayes_nets/tables.hpp"

#include <cln/integer.h>

#include <algorithm>

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_entry = 30;

void drop_zeros(Table& table) {
  std::erase_if(table.entries, [](const auto& entry) { return entry.second == Real(); });
}

/// A ball that encloses zero need not be zero.
void drop_zeros(TableOf<Ball>& /*table*/) {}

template <class Number>
std::vector<Value> projected(const TableOf<Number>& table, const std::vector<Value>& key,
                             const std::vector<VariableId>& variables) {
  std::vector<Value> values;
  values.reserve(variables.size());
  for (const VariableId variable : variables) {
    values.push_back(table.value_of(variable, key));
  }
  return values;
}

template <class Number>
TableOf<Number> product(const TableOf<Number>& left, const TableOf<Number>& right, Budget& budget) {
  std::vector<VariableId> common;
  std::vector<VariableId> added;
  for (const VariableId variable : right.variables) {
    const bool shared = std::ranges::find(left.variables, variable) != left.variables.end();
    (shared ? common : added).push_back(variable);
  }
  std::map<std::vector<Value>, std::vector<std::pair<std::vector<Value>, Number>>> matches;
  for (const auto& [key, number] : right.entries) {
    matches[projected(right, key, common)].emplace_back(projected(right, key, added), number);
  }
  TableOf<Number> result{.variables = left.variables};
  result.variables.insert(result.variables.end(), added.begin(), added.end());
  for (const auto& [key, number] : left.entries) {
    for (const auto& [more, factor] : matches[projected(left, key, common)]) {
      std::vector<Value> longer = key;
      longer.insert(longer.end(), more.begin(), more.end());
      const auto entry =
          result.entries.emplace_hint(result.entries.end(), std::move(longer), number * factor);
      budget.spend(steps_for(entry->second) + key.size());
    }
  }
  return result;
}

template <class Number>
TableOf<Number> summed_over(const TableOf<Number>& table, VariableId variable, Budget& budget) {
  TableOf<Number> result{.variables = table.variables};
  std::erase(result.variables, variable);
  for (const auto& [key, number] : table.entries) {
    budget.spend(steps_for(number));
    const auto [entry, is_new] =
        result.entries.try_emplace(projected(table, key, result.variables), number);
    if (!is_new) {
      entry->second = entry->second + number;
    }
  }
  drop_zeros(result);
  return result;
}

/// Takes the variable with the fewest neighbours first.
template <class Number>
class VariableElimination {
 public:
  VariableElimination(const std::set<VariableId>& kept, Budget& budget)
      : kept_(kept), budget_(budget) {}

  TableOf<Number> run(std::vector<TableOf<Number>> tables) && {
    std::set<VariableId> all;
    for (TableOf<Number>& table : tables) {
      all.insert(table.variables.begin(), table.variables.end());
      insert(std::move(table));
    }
    for (const VariableId variable : all) {
      enqueue(variable);
    }
    while (!queue_.empty()) {
      eliminate(queue_.extract(queue_.begin()).value().second);
    }
    TableOf<Number> result{.entries = {{{}, Number(1)}}};
    for (const auto& [id, table] : tables_) {
      result = product(result, table, budget_);
    }
    return result;
  }

 private:
  void insert(TableOf<Number> table) {
    for (const VariableId variable : table.variables) {
      tables_with_[variable].insert(next_);
    }
    tables_.emplace(next_++, std::move(table));
  }

  void enqueue(VariableId variable) {
    if (kept_.contains(variable)) {
      return;
    }
    std::set<VariableId> neighbours;
    for (const std::size_t id : tables_with_[variable]) {
      neighbours.insert(tables_.at(id).variables.begin(), tables_.at(id).variables.end());
    }
    budget_.spend(4 * (neighbours.size() + tables_with_[variable].size()));
    queue_.erase({degrees_[variable], variable});
    degrees_[variable] = neighbours.size();
    queue_.emplace(neighbours.size(), variable);
  }

  void eliminate(VariableId variable) {
    TableOf<Number> joint{.entries = {{{}, Number(1)}}};
    const std::set<std::size_t> ids = tables_with_[variable];
    for (const std::size_t id : ids) {
      const TableOf<Number> table = std::move(tables_.extract(id).mapped());
      for (const VariableId other : table.variables) {
        tables_with_[other].erase(id);
      }
      joint = product(joint, table, budget_);
    }
    insert(summed_over(joint, variable, budget_));
    for (const VariableId neighbour : joint.variables) {
      if (neighbour != variable) {
        enqueue(neighbour);
      }
    }
  }

  const std::set<VariableId>& kept_;
  Budget& budget_;
  std::size_t next_ = 0;
  std::map<std::size_t, TableOf<Number>> tables_;
  std::map<VariableId, std::set<std::size_t>> tables_with_;
  std::map<VariableId, std::size_t> degrees_;
  std::set<std::pair<std::size_t, VariableId>> queue_;
};

}  // namespace

std::uint64_t steps_for(const Real& number) {
  if (const std::optional<Rational> fraction = number.rational()) {
    return steps_per_entry + cln::integer_length(cln::denominator(*fraction)) / 16;
  }
  return steps_per_entry * number.summands().size();
}

std::uint64_t steps_for(const Ball& /*number*/) {
  return steps_per_entry;
}

TableBuilder::TableBuilder(const std::vector<VariableId>& variables) {
  for (const VariableId variable : variables) {
    const auto found = std::ranges::find(table_.variables, variable);
    columns_.push_back(static_cast<std::size_t>(found - table_.variables.begin()));
    if (found == table_.variables.end()) {
      table_.variables.push_back(variable);
    }
  }
}

void TableBuilder::add(const std::vector<Value>& values, const Real& number, Budget& budget) {
  budget.spend(steps_for(number));
  std::vector<Value> key;
  for (std::size_t place = 0; place < values.size(); ++place) {
    if (columns_[place] == key.size()) {
      key.push_back(values[place]);
    } else if (key[columns_[place]] != values[place]) {
      return;
    }
  }
  Real& entry = table_.entries[std::move(key)];
  entry = entry + number;
}

Table TableBuilder::finish() && {
  drop_zeros(table_);
  return std::move(table_);
}

Table sum_product(std::vector<Table> tables, const std::set<VariableId>& kept, Budget& budget) {
  return VariableElimination<Real>(kept, budget).run(std::move(tables));
}

TableOf<Ball> sum_product(std::vector<TableOf<Ball>> tables, const std::set<VariableId>& kept,
                          Budget& budget) {
  return VariableElimination<Ball>(kept, budget).run(std::move(tables));
}

std::vector<TableOf<Ball>> enclose(const std::vector<Table>& tables, long precision,
                                   Budget& budget) {
  std::vector<TableOf<Ball>> enclosed;
  enclosed.reserve(tables.size());
  for (const Table& table : tables) {
    enclosed.push_back({.variables = table.variables});
    for (const auto& [key, number] : table.entries) {
      budget.spend(steps_for(number) * static_cast<std::uint64_t>(precision) / 128);
      enclosed.back().entries.emplace(key, enclose(number, precision));
    }
  }
  return enclosed;
}

}  // namespace aggcheck
