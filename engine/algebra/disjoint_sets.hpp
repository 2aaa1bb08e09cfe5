// Classes of the numbers below a bound, which can be joined.
#pragma once

#include <cstddef>
#include <vector>

namespace aggcheck {

class DisjointSets {
 public:
  /// Each item starts in a class of its own.
  explicit DisjointSets(std::size_t items);

  /// The one item that stands for the class.
  [[nodiscard]] std::size_t leader_of(std::size_t item);

  /// The joined class keeps the leader of `host`.
  void join(std::size_t host, std::size_t guest);

  /// Each is ascending, and they come in the order of their leaders.
  [[nodiscard]] std::vector<std::vector<std::size_t>> classes();

 private:
  std::vector<std::size_t> leaders_;
};

}  // namespace aggcheck
