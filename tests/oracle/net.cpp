#include "oracle/net.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oracle {
namespace {

std::vector<Binding> bindings_of(const std::vector<Term>& variables, const Binding& start,
                                 const World& world) {
  std::vector<Binding> all{start};
  for (const Term variable : variables) {
    std::vector<Binding> longer;
    for (Binding binding : all) {
      for (std::size_t member = 0; member < world.sizes()[variable.population]; ++member) {
        binding[variable] = member;
        longer.push_back(binding);
      }
    }
    all = std::move(longer);
  }
  return all;
}

long double share_of(int tenths) {
  return static_cast<long double>(tenths) / 10;
}

/// The probability that the rule gives a value, from the one that each instance gives it.
long double combined(const std::string& rule, std::size_t value,
                     const std::vector<long double>& chances) {
  long double total = 0;
  long double each = 1;
  long double none = 1;
  for (const long double chance : chances) {
    total += chance;
    each *= chance;
    none *= 1 - chance;
  }
  if (rule == "average") {
    return total / static_cast<long double>(chances.size());
  }
  const bool takes_all = (rule == "noisy-and") == (value == 1);
  return takes_all ? each : 1 - none;
}

long double chance_of(const NetNode& node, std::size_t value, const Binding& index,
                      const World& world, Effort& effort) {
  std::vector<Binding> instances = bindings_of(node.counted, index, world);
  std::erase_if(instances, [&](const Binding& instance) {
    return node.guard && !holds(*node.guard, instance, world, effort);
  });
  if (instances.empty()) {
    return share_of(node.fallback[value]);
  }
  if (node.aggregator) {
    const auto n1 = std::ranges::count_if(instances, [&](const Binding& instance) {
      return holds(node.formula, instance, world, effort);
    });
    const long double chance = node.aggregator->probability(
        static_cast<int>(std::ssize(instances) - n1), static_cast<int>(n1));
    return value == 1 ? chance : 1 - chance;
  }
  std::vector<long double> chances;
  for (const Binding& instance : instances) {
    const auto is_true = [&](const Formula& own) { return holds(own, instance, world, effort); };
    const auto row = std::ranges::find_if(
        node.rows, [&](const NetRow& own) { return std::ranges::all_of(own.literals, is_true); });
    chances.push_back(row == node.rows.end() ? 0 : share_of(row->chances[value]));
  }
  return combined(node.rule, value, chances);
}

std::string guard_text(const NetNode& node, const Vocabulary& vocabulary) {
  if (!node.guard) {
    return "";
  }
  const std::string text = fmt::format(" when {} default", text_of(*node.guard, vocabulary));
  if (node.values.size() == 2) {
    return fmt::format("{} {}/10", text, node.fallback[1]);
  }
  std::vector<std::string> shares;
  for (std::size_t value = 0; value < node.values.size(); ++value) {
    const Population& values = vocabulary.populations[node.values[value].terms.back().population];
    shares.push_back(fmt::format("{}={}/10", values.constants[value], node.fallback[value]));
  }
  return fmt::format("{} {}", text, fmt::join(shares, " "));
}

std::string node_text(const NetNode& node, const Vocabulary& vocabulary) {
  if (node.aggregator) {
    return fmt::format("P({}) = {} of {}{}\n", text_of(node.values[1], vocabulary),
                       node.aggregator->text, text_of(node.formula, vocabulary),
                       guard_text(node, vocabulary));
  }
  std::string text;
  for (const NetRow& row : node.rows) {
    std::string parents;
    for (const Formula& literal : row.literals) {
      parents += parents.empty() ? " | " : ", ";
      parents += text_of(literal, vocabulary);
    }
    for (std::size_t value = node.values.size() == 2 ? 1 : 0; value < node.values.size(); ++value) {
      text += fmt::format("P({}{}) = {}/10\n", text_of(node.values[value], vocabulary), parents,
                          row.chances[value]);
    }
  }
  if (node.guard || !node.counted.empty()) {
    text += fmt::format("#combine {} {}{}\n", vocabulary.predicates[node.values[1].predicate].name,
                        node.rule, guard_text(node, vocabulary));
  }
  return text;
}

}  // namespace

std::string text_of(const Net& net) {
  const std::vector<Population>& populations = net.vocabulary.populations;
  std::string text;
  for (const Population& population : populations) {
    if (population.fixed) {
      text += fmt::format("{} = {{{}}}\n", population.name, fmt::join(population.constants, ", "));
    }
  }
  for (const Predicate& predicate : net.vocabulary.predicates) {
    text += declaration_of(predicate, net.vocabulary);
  }
  for (const NetNode& node : net.nodes) {
    text += node_text(node, net.vocabulary);
  }
  return text;
}

long double conditional_of(const Net& net, const World& world, Effort& effort) {
  long double product = 1;
  for (const NetNode& node : net.nodes) {
    for (const Binding& index : bindings_of(node.index, {}, world)) {
      const auto is_taken = [&](const Formula& own) { return holds(own, index, world, effort); };
      if (std::ranges::count_if(node.values, is_taken) != 1) {
        return 0;
      }
      const auto value = std::ranges::find_if(node.values, is_taken) - node.values.begin();
      product *= chance_of(node, static_cast<std::size_t>(value), index, world, effort);
    }
  }
  return product;
}

}  // namespace oracle
