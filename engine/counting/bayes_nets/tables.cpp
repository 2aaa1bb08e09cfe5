#include "engine/counting/bayes_nets/tables.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

/// Numbers the variables from zero. Each has as many values as the tables show.
template <class Number>
TableOf<Number> summed_when_packed(std::vector<TableOf<Number>> tables,
                                   const std::set<VariableId>& kept, Budget& budget) {
  std::map<VariableId, propositional::Variable> numbers;
  propositional::ValueCounts sizes;
  std::vector<propositional::PackedTable<Number>> packed(tables.size());
  for (std::size_t place = 0; place < tables.size(); ++place) {
    propositional::Scope& scope = packed[place].scope;
    for (const VariableId variable : tables[place].variables) {
      const auto fresh = static_cast<propositional::Variable>(numbers.size());
      scope.push_back(numbers.emplace(variable, fresh).first->second);
    }
    sizes.resize(numbers.size(), 1);
    for (const auto& [key, number] : tables[place].entries) {
      budget.spend(1 + key.size());
      for (std::size_t column = 0; column < key.size(); ++column) {
        sizes[scope[column]] = std::max(sizes[scope[column]], key[column] + 1);
      }
    }
  }
  for (std::size_t place = 0; place < tables.size(); ++place) {
    if (!propositional::fits_in_key(packed[place].scope, sizes)) {
      throw propositional::TooWide(place);
    }
    for (auto& [key, number] : tables[place].entries) {
      packed[place].keys.push_back(propositional::pack(key, packed[place].scope, sizes));
      packed[place].numbers.push_back(std::move(number));
    }
  }
  tables.clear();
  TableOf<Number> result;
  propositional::Scope asked;
  for (const VariableId variable : kept) {
    if (numbers.contains(variable)) {
      result.variables.push_back(variable);
      asked.push_back(numbers.at(variable));
    }
  }
  auto summed = propositional::sum_tables(std::move(packed), sizes, asked, budget);
  for (std::size_t place = 0; place < summed.keys.size(); ++place) {
    budget.spend(steps_for(summed.numbers[place]));
    result.entries.emplace(propositional::unpack(summed.keys[place], asked, sizes),
                           std::move(summed.numbers[place]));
  }
  return result;
}

}  // namespace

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
  return summed_when_packed(std::move(tables), kept, budget);
}

TableOf<Ball> sum_product(std::vector<TableOf<Ball>> tables, const std::set<VariableId>& kept,
                          Budget& budget) {
  return summed_when_packed(std::move(tables), kept, budget);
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
