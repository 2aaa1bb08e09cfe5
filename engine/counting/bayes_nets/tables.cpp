#include "engine/counting/bayes_nets/tables.hpp"

#include <cln/integer.h>

#include <algorithm>

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_per_entry = 30;

std::uint64_t steps_for(const Real& number) {
  if (const std::optional<Rational> fraction = number.rational()) {
    return steps_per_entry + cln::integer_length(cln::denominator(*fraction)) / 16;
  }
  return steps_per_entry * number.summands().size();
}

std::vector<Value> projected(const Table& table, const std::vector<Value>& key,
                             const std::vector<VariableId>& variables) {
  std::vector<Value> values;
  values.reserve(variables.size());
  for (const VariableId variable : variables) {
    values.push_back(table.value_of(variable, key));
  }
  return values;
}

Table product(const Table& left, const Table& right, Budget& budget) {
  std::vector<VariableId> common;
  std::vector<VariableId> added;
  for (const VariableId variable : right.variables) {
    const bool shared = std::ranges::find(left.variables, variable) != left.variables.end();
    (shared ? common : added).push_back(variable);
  }
  std::map<std::vector<Value>, std::vector<std::pair<std::vector<Value>, Real>>> matches;
  for (const auto& [key, number] : right.entries) {
    matches[projected(right, key, common)].emplace_back(projected(right, key, added), number);
  }
  Table result{.variables = left.variables};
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

Table summed_over(const Table& table, VariableId variable, Budget& budget) {
  std::vector<VariableId> rest = table.variables;
  std::erase(rest, variable);
  TableBuilder result(rest);
  for (const auto& [key, number] : table.entries) {
    result.add(projected(table, key, rest), number, budget);
  }
  return std::move(result).finish();
}

/// Takes the variable with the fewest neighbours first.
class Elimination {
 public:
  Elimination(const std::set<VariableId>& kept, Budget& budget) : kept_(kept), budget_(budget) {}

  Table run(std::vector<Table> tables) && {
    std::set<VariableId> all;
    for (Table& table : tables) {
      all.insert(table.variables.begin(), table.variables.end());
      insert(std::move(table));
    }
    for (const VariableId variable : all) {
      enqueue(variable);
    }
    while (!queue_.empty()) {
      eliminate(queue_.extract(queue_.begin()).value().second);
    }
    Table result{.entries = {{{}, Real(1)}}};
    for (const auto& [id, table] : tables_) {
      result = product(result, table, budget_);
    }
    return result;
  }

 private:
  void insert(Table table) {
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
    Table joint{.entries = {{{}, Real(1)}}};
    const std::set<std::size_t> ids = tables_with_[variable];
    for (const std::size_t id : ids) {
      const Table table = std::move(tables_.extract(id).mapped());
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
  std::map<std::size_t, Table> tables_;
  std::map<VariableId, std::set<std::size_t>> tables_with_;
  std::map<VariableId, std::size_t> degrees_;
  std::set<std::pair<std::size_t, VariableId>> queue_;
};

}  // namespace

Value Table::value_of(VariableId variable, const std::vector<Value>& key) const {
  return key.at(
      static_cast<std::size_t>(std::ranges::find(variables, variable) - variables.begin()));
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
  std::erase_if(table_.entries, [](const auto& entry) { return entry.second == Real(); });
  return std::move(table_);
}

Table sum_product(std::vector<Table> tables, const std::set<VariableId>& kept, Budget& budget) {
  return Elimination(kept, budget).run(std::move(tables));
}

}  // namespace aggcheck
