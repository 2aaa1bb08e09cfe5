// A *window* is a few atoms that meet in one table, such as a child's parents. The counter gives g
// for all their values at once, with every other atom as in one base world. A row that does not sum
// to one then shows as two values of g that differ, unless its effect cancels.
#include "engine/verdicts/deciding/ground_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/ground_step.hpp"
#include "engine/verdicts/deciding/search.hpp"

namespace aggcheck {
namespace {

class WindowSearch {
 public:
  WindowSearch(GroundWeights& weights, Budget& budget) : weights_(weights), budget_(budget) {
    all_.resize(weights.ground().factors.size());
    std::iota(all_.begin(), all_.end(), 0);
  }

  std::optional<GroundFault> run() && {
    // All atoms false, all true, and then two mixtures.
    constexpr std::uint64_t bases = 4;
    for (std::uint64_t turn = 0; turn < bases; ++turn) {
      GroundWorld wish(weights_.ground().atoms.size());
      for (std::uint32_t atom = 0; atom < wish.size(); ++atom) {
        wish[atom] = !weights_.is_summed(atom) && (turn < 2 ? turn : mix(turn, atom) >> 63U) == 1;
      }
      const std::optional<GroundWorld> base = weights_.allowed_near(std::move(wish), budget_);
      if (!base) {
        break;
      }
      if (std::optional<GroundFault> fault = around(*base)) {
        return fault;
      }
    }
    return std::nullopt;
  }

 private:
  using Use = Factor::Use;
  using Row = std::vector<bool>;

  static constexpr long least_precision = 256;
  static constexpr std::uint64_t steps_per_window = 2'000'000;

  [[nodiscard]] GroundPositions those_of(GroundPositions factors,
                                         const std::vector<Use>& uses) const {
    std::erase_if(factors, [&](std::uint32_t factor) {
      return std::ranges::count(uses, weights_.ground().factors[factor].use) == 0;
    });
    return factors;
  }

  std::optional<GroundFault> around(const GroundWorld& base) {
    GroundPositions hard = those_of(all_, {Use::weighed});
    std::erase_if(hard, [&](std::uint32_t factor) {
      return weights_.ground().factors[factor].weight.has_value();
    });
    if (weights_.table_of(hard, base, {}, least_precision, budget_).empty()) {
      return GroundFault{.fault = Fault::impossible, .worlds = {base}, .factors = all_};
    }
    std::set<GroundPositions> tried;
    for (std::uint32_t atom = 0; atom < base.size(); ++atom) {
      for (const GroundPositions& window : windows_at(atom, base)) {
        if (!tried.insert(window).second) {
          continue;
        }
        try {
          Budget share = budget_.share(steps_per_window);
          if (std::optional<GroundFault> fault = in_window(window, base, share)) {
            return fault;
          }
        } catch (const BudgetExceeded& limit) {
          static_cast<void>(given_up(limit));
        }
      }
    }
    return std::nullopt;
  }

  /// The atom, and those that may have to change with it, such as the other values of an argument.
  GroundPositions tied_to(std::uint32_t atom, GroundWorld world) {
    world[atom] = !world[atom];
    GroundPositions broken = those_of(weights_.factors_of(atom), {Use::given});
    std::erase_if(broken,
                  [&](std::uint32_t factor) { return weights_.satisfies(world, factor, budget_); });
    return broken.empty() ? GroundPositions{atom} : weights_.atoms_among(broken, false);
  }

  /// The other atoms of an atom's factors, in windows that hold a table with a row for each factor.
  std::vector<GroundPositions> windows_at(std::uint32_t atom, const GroundWorld& base) {
    GroundPositions table = weights_.factors_of(atom);
    budget_.spend(10 + table.size());
    if (!weights_.is_summed(atom)) {
      // A factor without a summed atom is left to its first atom.
      std::erase_if(table, [&](std::uint32_t factor) {
        return weights_.ground().factors[factor].use == Use::given ||
               weights_.atoms_of(factor)[0] != atom ||
               !weights_.atoms_among({factor}, true).empty();
      });
    }
    const std::size_t most_bits = std::max<std::size_t>(6, std::bit_width(table.size()) + 1);
    std::vector<GroundPositions> windows;
    std::set<std::uint32_t> placed;
    std::size_t bits = most_bits;
    for (const std::uint32_t parent : weights_.atoms_among(table, false)) {
      if (placed.contains(parent)) {
        continue;
      }
      const GroundPositions tied = tied_to(parent, base);
      const std::size_t own = std::max<std::size_t>(1, std::bit_width(tied.size() - 1));
      if (bits + own > most_bits) {
        windows.emplace_back();
        bits = 0;
      }
      bits += own;
      placed.insert(tied.begin(), tied.end());
      GroundPositions wider;
      std::ranges::set_union(windows.back(), tied, std::back_inserter(wider));
      windows.back() = std::move(wider);
    }
    return windows;
  }

  static GroundWorld with_row(GroundWorld world, const GroundPositions& window, const Row& row) {
    for (std::size_t place = 0; place < window.size(); ++place) {
      world[window[place]] = row[place];
    }
    return world;
  }

  [[nodiscard]] Row held_part(Row row, const GroundPositions& window) const {
    for (std::size_t place = 0; place < window.size(); ++place) {
      row[place] = row[place] && weights_.ground().atoms[window[place]].role == Role::held;
    }
    return row;
  }

  std::optional<GroundFault> in_window(const GroundPositions& window, const GroundWorld& base,
                                       Budget& budget) {
    const GroundPositions reach = weights_.reach_of(window, budget);
    // Each link of a chain may shrink the difference by a few bits.
    const long precision =
        least_precision + 4 * std::ssize(weights_.atoms_among(reach, true)) / 64 * 64;
    const auto table_for = [&](const std::vector<Use>& uses) {
      return weights_.table_of(those_of(reach, uses), base, window, precision, budget);
    };
    const AtomTable<Ball> allowed = table_for({Use::given, Use::required});
    const AtomTable<Ball> g = table_for({Use::given, Use::weighed});
    for (const auto& [row, value] : allowed) {
      if (!g.contains(row)) {
        return GroundFault{Fault::impossible, {with_row(base, window, row)}, reach};
      }
    }
    for (const auto& [row, value] : g) {
      if (!allowed.contains(row)) {
        return GroundFault{Fault::possible, {with_row(base, window, row)}, reach};
      }
    }
    std::map<Row, const Row*> first_with;
    for (const auto& [row, value] : g) {
      const Row& first = *first_with.try_emplace(held_part(row, window), &row).first->second;
      if ((value - g.at(first)).sign()) {
        return GroundFault{Fault::side_effect,
                           {with_row(base, window, first), with_row(base, window, row)},
                           reach,
                           precision};
      }
    }
    return std::nullopt;
  }

  GroundWeights& weights_;
  Budget& budget_;
  GroundPositions all_;
};

}  // namespace

std::optional<Step> ground_refutation(const Problem& problem, const KnownSizes& sizes,
                                      Budget& budget) {
  constexpr std::uint64_t steps_for_windows = Budget::default_steps / 12;
  try {
    const Problem closed = at_sizes(problem, sizes);
    Budget share = budget.share(steps_for_windows);
    GroundWeights weights(closed, share);
    const std::optional<GroundFault> fault = WindowSearch(weights, share).run();
    if (!fault) {
      return std::nullopt;
    }
    Step step = ground_step(*fault, weights, closed.vocabulary, budget);
    step.problem = problem;
    step.closed = sizes;
    return step;
  } catch (const BudgetExceeded& limit) {
    static_cast<void>(given_up(limit));
    return std::nullopt;
  }
}

KnownSizes fewest_in_use(const Problem& problem) {
  KnownSizes fewest;
  for (const DomainId domain : populations_in_use(problem)) {
    fewest.emplace(domain, least_size(problem.vocabulary.populations[domain]));
  }
  return fewest;
}

bool is_plainly_refuted(const Problem& problem, Budget& budget) {
  constexpr std::uint64_t steps_per_factor = 1'000;
  try {
    Budget share = budget.share(steps_per_factor * problem.factors.size());
    GroundWeights weights(at_sizes(problem, fewest_in_use(problem)), share);
    return WindowSearch(weights, share).run().has_value();
  } catch (const BudgetExceeded& limit) {
    static_cast<void>(given_up(limit));
    return false;
  }
}

}  // namespace aggcheck
