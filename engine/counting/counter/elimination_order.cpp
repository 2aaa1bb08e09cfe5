#include "engine/counting/counter/elimination_order.hpp"

#include <limits>
#include <optional>
#include <set>

namespace aggcheck::propositional {
namespace {

constexpr std::uint64_t most_entries_in_all = 10 * most_entries;

/// Two variables are neighbours if a table has both. The fill of a variable is the number of pairs
/// of its neighbours that are not neighbours yet, each weighted by its number of values.
class FillOrder {
 public:
  FillOrder(const std::vector<Shape>& shapes, const ValueCounts& sizes, Budget& budget)
      : shapes_(shapes),
        sizes_(sizes),
        budget_(budget),
        neighbours_(sizes.size()),
        ranks_(sizes.size()),
        unconstrained_(sizes.size(), true) {}

  std::vector<Variable> run(const Scope& kept) {
    for (const Shape& shape : shapes_) {
      budget_.spend(shape.scope.size() * shape.scope.size());
      for (const Variable variable : shape.scope) {
        neighbours_[variable].insert(shape.scope.begin(), shape.scope.end());
        neighbours_[variable].erase(variable);
        unconstrained_[variable] = unconstrained_[variable] && shape.full;
        ranks_[variable] = Rank();
      }
    }
    for (const Variable variable : kept) {
      ranks_[variable].reset();
    }
    for (Variable variable = 0; variable < sizes_.size(); ++variable) {
      rank(variable);
    }
    std::vector<Variable> order;
    while (!queue_.empty()) {
      order.push_back(queue_.extract(queue_.begin()).value().second);
      check_width(order.back());
      remove(order.back());
    }
    return order;
  }

 private:
  /// The fill, and then the cells of the neighbours.
  using Rank = std::pair<std::uint64_t, std::uint64_t>;

  Rank rank_of(Variable variable) {
    // The hub of a star loses its neighbours one by one, and is not looked at until they are few.
    if (neighbours_[variable].size() >= most_key_bits) {
      return {std::numeric_limits<std::uint64_t>::max(), 0};
    }
    const Scope around(neighbours_[variable].begin(), neighbours_[variable].end());
    budget_.spend(4 + around.size() * around.size() / 4);
    std::uint64_t fill = 0;
    for (std::size_t first = 0; first < around.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        if (!neighbours_[around[first]].contains(around[second])) {
          fill += std::uint64_t{sizes_[around[first]]} * sizes_[around[second]];
        }
      }
    }
    return {fill, cells_of(around, sizes_)};
  }

  void rank(Variable variable) {
    if (std::optional<Rank>& known = ranks_[variable]) {
      queue_.erase({*known, variable});
      known = rank_of(variable);
      queue_.emplace(*known, variable);
    }
  }

  /// Zeros can keep a wide table short, so only variables that meet no zero are sure to cost.
  void check_width(Variable variable) {
    Scope scope(neighbours_[variable].begin(), neighbours_[variable].end());
    scope.push_back(variable);
    const bool fits = fits_in_key(scope, sizes_);
    std::erase_if(scope, [&](Variable member) { return !unconstrained_[member]; });
    const std::uint64_t entries = cells_of(scope, sizes_);
    entries_in_all_ += entries;
    if (!fits || entries > most_entries || entries_in_all_ > most_entries_in_all) {
      throw too_wide_at(variable, shapes_);
    }
  }

  void remove(Variable variable) {
    ranks_[variable].reset();
    std::set<Variable> around;
    around.swap(neighbours_[variable]);
    for (const Variable neighbour : around) {
      neighbours_[neighbour].erase(variable);
    }
    std::set<Variable> changed = around;
    for (const Variable first : around) {
      for (const Variable second : around) {
        if (first < second && neighbours_[first].insert(second).second) {
          neighbours_[second].insert(first);
          add_common_neighbours(first, second, changed);
        }
      }
    }
    for (const Variable other : changed) {
      rank(other);
    }
  }

  void add_common_neighbours(Variable first, Variable second, std::set<Variable>& found) {
    if (neighbours_[first].size() > neighbours_[second].size()) {
      std::swap(first, second);
    }
    budget_.spend(neighbours_[first].size());
    for (const Variable other : neighbours_[first]) {
      if (neighbours_[second].contains(other)) {
        found.insert(other);
      }
    }
  }

  const std::vector<Shape>& shapes_;
  const ValueCounts& sizes_;
  Budget& budget_;
  std::vector<std::set<Variable>> neighbours_;
  /// Present for the variables that are still to be summed.
  std::vector<std::optional<Rank>> ranks_;
  std::vector<bool> unconstrained_;
  std::set<std::pair<Rank, Variable>> queue_;
  std::uint64_t entries_in_all_ = 0;
};

}  // namespace

std::uint64_t cells_of(const Scope& scope, const ValueCounts& sizes) {
  constexpr std::uint64_t beyond_reach = std::uint64_t{1} << 31U;
  std::uint64_t cells = 1;
  for (const Variable variable : scope) {
    cells = std::min(cells * sizes[variable], beyond_reach);
  }
  return cells;
}

bool fits_in_key(const Scope& scope, const ValueCounts& sizes) {
  std::size_t bits = 0;
  for (const Variable variable : scope) {
    bits += bits_for(sizes[variable]);
  }
  return bits <= most_key_bits;
}

TooWide too_wide_at(Variable variable, const std::vector<Shape>& shapes) {
  const auto width = [&](const Shape& shape) {
    return std::ranges::count(shape.scope, variable) > 0 ? shape.scope.size() : 0;
  };
  const auto widest = std::ranges::max_element(shapes, {}, width);
  return TooWide(static_cast<std::size_t>(widest - shapes.begin()));
}

std::vector<Variable> order_by_fill(const std::vector<Shape>& shapes, const ValueCounts& sizes,
                                    const Scope& kept, Budget& budget) {
  return FillOrder(shapes, sizes, budget).run(kept);
}

}  // namespace aggcheck::propositional
