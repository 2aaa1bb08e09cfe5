// Specifications: their text, their conditional distribution by its definition, and random ones.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/world.hpp"

namespace oracle {

/// For each value of a node, its probability in tenths.
using Tenths = std::vector<int>;

struct NetRow {
  std::vector<Formula> literals;
  Tenths chances;
};

struct NetAggregator {
  std::string text;
  /// Of n0 and n1.
  std::function<long double(int, int)> probability;
  /// Under a guard it has an encoding only if the instances are bounded.
  bool needs_bound = false;
};

struct NetNode {
  std::vector<Term> index;
  std::vector<Formula> values;
  std::vector<Term> counted;
  std::optional<Formula> guard;
  Tenths fallback;
  /// A table and its rule, or else an aggregator of a formula.
  std::vector<NetRow> rows;
  std::string rule = "average";
  std::optional<NetAggregator> aggregator;
  Formula formula;
};

struct Net {
  Vocabulary vocabulary;
  std::vector<NetNode> nodes;
};

[[nodiscard]] std::string text_of(const Net& net);

/// The probability of the world's children given its inputs. It is zero unless each many-valued
/// child has one value.
[[nodiscard]] long double conditional_of(const Net& net, const World& world, Effort& effort);

/// Up to three nodes over a few inputs. A node that needs a bound has a guard over inputs.
[[nodiscard]] Net random_net(std::uint64_t seed);

}  // namespace oracle
