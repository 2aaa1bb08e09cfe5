#include "engine/counting/counter/elimination_tables.hpp"

#include <span>
#include <tuple>
#include <type_traits>

namespace aggcheck {

std::uint64_t steps_for(const Real& number) {
  constexpr std::uint64_t steps_per_summand = 30;
  if (const std::optional<Rational> fraction = number.rational()) {
    const std::uint64_t above = cln::integer_length(cln::numerator(*fraction));
    const std::uint64_t below = cln::integer_length(cln::denominator(*fraction));
    return steps_per_summand + above / 256 + below / 16;
  }
  return steps_per_summand * number.summands().size();
}

std::uint64_t steps_for(const Ball& /*number*/) {
  return 30;
}

namespace propositional {
namespace {

constexpr Key low_bits(unsigned count) {
  return (Key{1} << count) - 1;
}

/// The part of each key under the mask, with the key's place, sorted.
std::vector<std::pair<Key, std::size_t>> sorted_by(const std::vector<Key>& keys, Key mask) {
  std::vector<std::pair<Key, std::size_t>> sorted;
  sorted.reserve(keys.size());
  for (const Key key : keys) {
    sorted.emplace_back(key & mask, sorted.size());
  }
  std::ranges::sort(sorted);
  return sorted;
}

/// Each table waits in the bucket of its first variable in the order. The last bucket has the
/// tables with only kept variables.
template <class Number>
class Buckets {
 public:
  using Table = PackedTable<Number>;

  Buckets(const ValueCounts& sizes, Budget& budget) : sizes_(sizes), budget_(budget) {}

  Table run(std::vector<Table> tables, const Scope& kept) {
    for (const Table& table : tables) {
      if (table.keys.empty()) {
        return {.scope = kept};
      }
      shapes_.push_back({table.scope, table.keys.size() == cells_of(table.scope, sizes_)});
    }
    const std::vector<Variable> order = order_by_fill(shapes_, sizes_, kept, budget_);
    if (!fits_in_key(kept, sizes_)) {
      throw too_wide_at(kept.front(), shapes_);
    }
    turns_.assign(sizes_.size(), order.size());
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      turns_[order[turn]] = turn;
    }
    buckets_.resize(order.size() + 1);
    buckets_.back().push_back({.keys = {0}, .numbers = {Number(1)}});
    for (Table& table : tables) {
      file(std::move(table));
    }
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      const Scope scope = scope_from(order[turn], buckets_[turn]);
      Table summed = without_first(product(std::move(buckets_[turn]), scope));
      if (summed.keys.empty()) {
        return {.scope = kept};
      }
      file(std::move(summed));
    }
    return product(std::move(buckets_.back()), kept);
  }

 private:
  void file(Table table) {
    std::size_t turn = buckets_.size() - 1;
    for (const Variable variable : table.scope) {
      turn = std::min(turn, turns_[variable]);
    }
    buckets_[turn].push_back(std::move(table));
  }

  static Scope scope_from(Variable first, const std::vector<Table>& tables) {
    Scope scope{first};
    for (const Table& table : tables) {
      for (const Variable variable : table.scope) {
        if (std::ranges::find(scope, variable) == scope.end()) {
          scope.push_back(variable);
        }
      }
    }
    return scope;
  }

  /// Moves the values in each key to their places in a wider scope, and returns the bits in use.
  Key widen(Table& table, const Scope& scope) const {
    std::vector<std::pair<unsigned, unsigned>> fields;
    Key used = 0;
    for (const Variable variable : table.scope) {
      unsigned offset = 0;
      for (std::size_t place = 0; scope.at(place) != variable; ++place) {
        offset += bits_for(sizes_[scope[place]]);
      }
      fields.emplace_back(bits_for(sizes_[variable]), offset);
      used |= low_bits(fields.back().first) << offset;
    }
    for (Key& key : table.keys) {
      Key wide = 0;
      for (const auto& [bits, offset] : fields) {
        wide |= (key & low_bits(bits)) << offset;
        key >>= bits;
      }
      key = wide;
    }
    table.scope = scope;
    return used;
  }

  /// Tables of one variable come first, as they are cheap, and then those that rule out the most.
  [[nodiscard]] auto urgency(const Table& table) const {
    const std::uint64_t cells = cells_of(table.scope, sizes_);
    const std::uint64_t share = (std::uint64_t{table.keys.size()} << 32U) / cells;
    return std::tuple(table.scope.size() > 1, share, cells);
  }

  Table product(std::vector<Table> tables, const Scope& scope) {
    std::ranges::stable_sort(tables, {}, [&](const Table& table) { return urgency(table); });
    Table joint = std::move(tables.front());
    Key used = widen(joint, scope);
    for (std::size_t next = 1; next < tables.size(); ++next) {
      const Key more = widen(tables[next], scope);
      joint = joined(std::move(joint), tables[next], used & more);
      used |= more;
    }
    return joint;
  }

  Table joined(Table left, const Table& right, Key common) {
    const auto index = sorted_by(right.keys, common);
    const auto matches = [&](Key key) {
      const auto by_key = [](const auto& one, const auto& other) {
        return one.first < other.first;
      };
      const auto [first, last] =
          std::equal_range(index.begin(), index.end(), std::pair(key & common, 0), by_key);
      return std::span(first, last);
    };
    budget_.spend(left.keys.size() + right.keys.size());
    std::size_t entries = 0;
    for (const Key key : left.keys) {
      entries += matches(key).size();
    }
    if (entries > most_entries) {
      throw too_wide_at(left.scope.front(), shapes_);
    }
    Table result{.scope = std::move(left.scope)};
    result.keys.reserve(entries);
    result.numbers.reserve(entries);
    for (std::size_t place = 0; place < left.keys.size(); ++place) {
      for (const auto& [shared, other] : matches(left.keys[place])) {
        result.keys.push_back(left.keys[place] | right.keys[other]);
        result.numbers.push_back(left.numbers[place] * right.numbers[other]);
        budget_.spend(steps_for_entry(result.numbers.back()));
      }
    }
    return result;
  }

  Table without_first(Table table) {
    const unsigned bits = bits_for(sizes_[table.scope.front()]);
    const auto index = sorted_by(table.keys, ~low_bits(bits));
    Table result{.scope = {table.scope.begin() + 1, table.scope.end()}};
    for (std::size_t next = 0; next < index.size();) {
      const Key key = index[next].first;
      Number total = std::move(table.numbers[index[next].second]);
      for (++next; next < index.size() && index[next].first == key; ++next) {
        total = std::move(total) + table.numbers[index[next].second];
        budget_.spend(steps_for_entry(total));
      }
      // A ball that encloses zero need not be zero.
      if constexpr (std::is_same_v<Number, Real>) {
        if (total == Real()) {
          continue;
        }
      }
      result.keys.push_back(key >> bits);
      result.numbers.push_back(std::move(total));
    }
    return result;
  }

  const ValueCounts& sizes_;
  Budget& budget_;
  std::vector<Shape> shapes_;
  std::vector<std::size_t> turns_;
  std::vector<std::vector<Table>> buckets_;
};

}  // namespace

Key pack(const std::vector<std::uint32_t>& values, const Scope& scope, const ValueCounts& sizes) {
  Key key = 0;
  for (std::size_t place = scope.size(); place-- > 0;) {
    key = (key << bits_for(sizes[scope[place]])) | values[place];
  }
  return key;
}

std::vector<std::uint32_t> unpack(Key key, const Scope& scope, const ValueCounts& sizes) {
  std::vector<std::uint32_t> values;
  values.reserve(scope.size());
  for (const Variable variable : scope) {
    const unsigned bits = bits_for(sizes[variable]);
    values.push_back(static_cast<std::uint32_t>(key & low_bits(bits)));
    key >>= bits;
  }
  return values;
}

template <class Number>
PackedTable<Number> sum_tables(std::vector<PackedTable<Number>> tables, const ValueCounts& sizes,
                               const Scope& kept, Budget& budget) {
  return Buckets<Number>(sizes, budget).run(std::move(tables), kept);
}

template PackedTable<Real> sum_tables(std::vector<PackedTable<Real>>, const ValueCounts&,
                                      const Scope&, Budget&);
template PackedTable<Ball> sum_tables(std::vector<PackedTable<Ball>>, const ValueCounts&,
                                      const Scope&, Budget&);

}  // namespace propositional
}  // namespace aggcheck
