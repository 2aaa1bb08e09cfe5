// The Counts rule on kinds. With k(s) individuals of each kind s, a world weighs the product of
// w(s)^k(s), of r(s,s)^C(k(s),2) and of r(s,t)^(k(s) k(t)). Once a count is chosen, its share of
// the last product moves into the weights of the later kinds.
#include <algorithm>
#include <type_traits>

#include "engine/counting/counter/kinds.hpp"
#include "engine/counting/counter/line_sum.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t least_line_to_skip = 256;
constexpr std::uint64_t most_kept_factorials = 100'000;
constexpr double least_steps_for_progress = 500'000;

Integer pairs_among(std::uint64_t count) {
  return subsets(count, 2);
}

/// A running total of lines: sums over how two kinds share some individuals.
class TwoKinds {
 public:
  TwoKinds(Ball first, Ball across, Ball second, bool skips, long precision, Budget& budget)
      : first_(std::move(first)),
        across_(std::move(across)),
        second_(std::move(second)),
        skips_(skips),
        precision_(precision),
        budget_(budget),
        positive_(precision, budget),
        negative_(precision, budget) {}

  /// Adds `scale` times the sum for `size` individuals, of which there is at least one. The two
  /// kinds have the weights `a` and `b`.
  void add(const Ball& scale, const Ball& a, const Ball& b, std::uint64_t size) {
    if (vanishes(across_) || vanishes(a) || vanishes(b)) {
      sum_ += scale * (to_power(a, Integer(size)) * to_power(first_, pairs_among(size)) +
                       to_power(b, Integer(size)) * to_power(second_, pairs_among(size)));
    } else if (skips_ && size > least_line_to_skip && scale.sign() && (a * b).sign() == 1) {
      add_skipping(scale, a, b, size);
    } else {
      // A plan that skips has not paid for whole lines.
      budget_.spend(skips_ ? size / 8 : 0);
      sum_ += scale * whole_line(a, b, size);
    }
  }

  [[nodiscard]] Ball total() const { return sum_ + positive_.total() - negative_.total(); }

 private:
  // Horner's rule for b avoids dividing by a weight, which cancellation may have left near zero.
  [[nodiscard]] Ball whole_line(const Ball& a, const Ball& b, std::uint64_t size) const {
    Ball term = to_power(second_, pairs_among(size));
    Ball ratio = a * to_power(slope_, Integer(size - 1));
    Ball line = term;
    for (std::uint64_t count = 0; count < size; ++count) {
      term *= ratio;
      term *= size - count;
      term /= count + 1;
      ratio *= bend_;
      line *= b;
      line += term;
    }
    return line;
  }

  void add_skipping(const Ball& scale, const Ball& a, const Ball& b, std::uint64_t size) {
    const auto log_size = [](const Ball& value) { return log(Ball(*value.sign()) * value); };
    const Ball n = ball_of(size, precision_);
    const Ball curve = log(bend_) / Ball(2);
    const Line line{
        size,
        {log_size(scale) + n * log_size(b) + Ball(pairs_among(size), precision_) * log(second_),
         log(a / b) + (n - Ball(1)) * log(slope_) - curve, curve}};
    const bool flips = b.sign() == -1 && size % 2 == 1;
    ((scale.sign() == 1) != flips ? positive_ : negative_).add(line, {0, size});
  }

  Ball first_;
  Ball across_;
  Ball second_;
  Ball slope_ = across_ / second_;
  Ball bend_ = first_ * second_ / (across_ * across_);
  bool skips_;
  long precision_;
  Budget& budget_;
  Ball sum_;
  LineSum positive_;
  LineSum negative_;
};

template <class Number>
class KindSummation {
 public:
  KindSummation(const KindModel& model, const KindPlan& plan, const Progress& progress,
                Budget& budget)
      : model_(model),
        plan_(plan),
        progress_(progress),
        clock_(budget.deadline_only()),
        tail_(plan.order.size() - plan.final_kinds),
        weights_(tail_ + 1, std::vector<Number>(plan.order.size(), one_)) {
    for (const Quantity& value : model.values) {
      values_.push_back(converted(value));
    }
    const std::size_t first = plan.order[tail_];
    if constexpr (in_balls) {
      if (plan.is_line) {
        const std::size_t second = plan.order.back();
        lines_.emplace(r(first, first), r(first, second), r(second, second), plan.skips,
                       model.precision, budget);
        return;
      }
    }
    for (std::size_t place = tail_ + 1; place < plan.order.size(); ++place) {
      pool_ratios_.push_back(r(first, plan.order[place]) / r(first, first));
    }
  }

  Quantity total() {
    const Table table = tabulated();
    std::vector<const typename Table::value_type*> rows;
    rows.reserve(table.size());
    for (const auto& row : table) {
      rows.push_back(&row);
    }
    std::vector<Number> own;
    for (const std::size_t kind : plan_.order) {
      own.push_back(converted(model_.groups[plan_.last].weights.at(kind)));
    }
    coarse_to_fine(rows.size() - 1, [&](std::uint64_t row) {
      weights_[0] = own;
      start_from(rows[row]->first, rows[row]->second);
    });
    if constexpr (in_balls) {
      return {lines_ ? terms_[0] + lines_->total() : terms_[0], model_.precision};
    } else {
      return added_up(std::move(terms_), model_.precision);
    }
  }

 private:
  static constexpr bool in_balls = std::is_same_v<Number, Ball>;

  /// How many individuals have each kind, in the order of `tabulated_kinds_`.
  using Counts = std::vector<std::uint64_t>;
  using Table = std::map<Counts, Number>;

  static Number converted(const Quantity& value) {
    if constexpr (in_balls) {
      return value.ball();
    } else {
      return value;
    }
  }

  [[nodiscard]] const Number& r(std::size_t first, std::size_t second) const {
    return values_[model_.between[first][second]];
  }

  Number ways(std::uint64_t n, std::uint64_t k) {
    if (k == 0 || k == n) {
      return one_;
    }
    if constexpr (in_balls) {
      if (n > most_kept_factorials) {
        return exp(log_binomial(n, k, model_.precision));
      }
      while (factorials_.size() <= n) {
        factorials_.push_back(factorials_.back() * ball_of(factorials_.size(), model_.precision));
      }
      return factorials_[n] / (factorials_[k] * factorials_[n - k]);
    } else {
      return subsets(n, k, model_.precision);
    }
  }

  /// The weight of each way for one group to take its kinds, without the factors of its pairs.
  Table table_of(const KindGroup& group) {
    std::vector<std::pair<std::size_t, Number>> own;
    for (const auto& [kind, weight] : group.weights) {
      const auto column = std::ranges::find(tabulated_kinds_, kind) - tabulated_kinds_.begin();
      own.emplace_back(static_cast<std::size_t>(column), converted(weight));
    }
    Table table;
    Counts counts(tabulated_kinds_.size());
    const std::function<void(std::size_t, std::uint64_t, const Number&)> share =
        [&](std::size_t next, std::uint64_t left, const Number& weight) {
          if (next == own.size()) {
            table.emplace(counts, weight);
            return;
          }
          for (std::uint64_t count = next + 1 == own.size() ? left : 0; count <= left; ++count) {
            clock_.spend(4);
            counts[own[next].first] = count;
            share(next + 1, left - count,
                  weight * ways(left, count) * to_power(own[next].second, Integer(count)));
          }
        };
    share(0, group.size, one_);
    return table;
  }

  // Adding a row to ascending rows keeps their order, so the last place is a good hint.
  Table convolved(const Table& left, const Table& right) {
    Table table;
    Counts counts(tabulated_kinds_.size());
    for (const auto& [first, first_weight] : left) {
      clock_.spend(right.size());
      auto place = table.begin();
      for (const auto& [second, second_weight] : right) {
        std::ranges::transform(first, second, counts.begin(), std::plus<>());
        if (place == table.end() || place->first != counts) {
          place = table.try_emplace(counts, zero_).first;
        }
        place->second += first_weight * second_weight;
        ++place;
      }
    }
    return table;
  }

  Table tabulated() {
    std::vector<const KindGroup*> groups;
    for (const KindGroup& group : model_.groups) {
      if (&group == &model_.groups[plan_.last]) {
        continue;
      }
      groups.push_back(&group);
      for (const auto& [kind, weight] : group.weights) {
        if (std::ranges::count(tabulated_kinds_, kind) == 0) {
          tabulated_kinds_.push_back(kind);
        }
      }
    }
    // Groups with no choice are cheapest while the table has one row.
    std::stable_partition(groups.begin(), groups.end(),
                          [](const KindGroup* group) { return group->weights.size() == 1; });
    Table table{{Counts(tabulated_kinds_.size()), one_}};
    for (const KindGroup* group : groups) {
      table = convolved(table_of(*group), table);
    }
    rows_ = table.size();
    return table;
  }

  void start_from(const Counts& counts, Number term) {
    for (std::size_t column = 0; column < counts.size(); ++column) {
      const std::size_t kind = tabulated_kinds_[column];
      const Integer count(counts[column]);
      if (counts[column] == 0) {
        continue;
      }
      term *= to_power(r(kind, kind), pairs_among(counts[column]));
      for (std::size_t other = 0; other < column; ++other) {
        term *= to_power(r(kind, tabulated_kinds_[other]), count * Integer(counts[other]));
      }
      for (std::size_t place = 0; place < plan_.order.size(); ++place) {
        weights_[0][place] *= to_power(r(kind, plan_.order[place]), count);
      }
    }
    descend(0, model_.groups[plan_.last].size, term);
    if (tail_ == 0) {
      advance(1);
    }
  }

  void descend(std::size_t level, std::uint64_t left, const Number& term) {
    clock_.spend(4);
    if (vanishes(term)) {
      return;
    }
    if (left == 0) {
      add(term);
      return;
    }
    if (level == tail_) {
      finish(left, term);
      return;
    }
    const std::size_t kind = plan_.order[level];
    const std::vector<Number>& weights = weights_[level];
    const std::uint64_t possible = vanishes(r(kind, kind)) ? 1 : left;
    const std::uint64_t most = vanishes(weights[level]) ? 0 : possible;
    coarse_to_fine(most, [&](std::uint64_t count) {
      const Integer times(count);
      for (std::size_t later = level + 1; later < weights.size() && count < left; ++later) {
        weights_[level + 1][later] = weights[later] * to_power(r(kind, plan_.order[later]), times);
      }
      descend(level + 1, left - count,
              term * ways(left, count) * to_power(weights[level], times) *
                  to_power(r(kind, kind), pairs_among(count)));
      if (level == 0) {
        advance(most + 1);
      }
    });
  }

  void finish(std::uint64_t left, const Number& term) {
    const std::vector<Number>& weights = weights_[tail_];
    if constexpr (in_balls) {
      if (lines_) {
        clock_.spend(left / 8);
        lines_->add(term, weights[tail_], weights.back(), left);
        return;
      }
    }
    Number each = weights[tail_];
    for (std::size_t other = 0; other < pool_ratios_.size(); ++other) {
      each += weights[tail_ + 1 + other] * to_power(pool_ratios_[other], Integer(left - 1));
    }
    const std::size_t first = plan_.order[tail_];
    add(term * to_power(each, Integer(left)) * to_power(r(first, first), pairs_among(left)));
  }

  void add(const Number& term) {
    if constexpr (in_balls) {
      terms_[0] += term;
    } else {
      terms_.push_back(term);
    }
  }

  /// One of so many pieces of a row is done.
  void advance(std::uint64_t pieces) {
    const auto before = static_cast<std::uint64_t>(percent_);
    percent_ += 100 / static_cast<double>(pieces) / static_cast<double>(rows_);
    const auto after = static_cast<std::uint64_t>(percent_);
    if (progress_ && plan_.steps > least_steps_for_progress && after > before) {
      progress_(after);
    }
  }

  const KindModel& model_;
  const KindPlan& plan_;
  const Progress& progress_;
  /// The steps are paid in advance, so only the deadline is left to watch.
  Budget clock_;
  Number zero_ = converted({Real(), model_.precision});
  Number one_ = converted({Real(1), model_.precision});
  /// The place in the order at which the final kinds start.
  std::size_t tail_;
  /// For each level, the weights of the kinds from there on.
  std::vector<std::vector<Number>> weights_;
  std::vector<Number> values_;
  std::vector<Number> pool_ratios_;
  std::vector<Number> factorials_{one_};
  std::vector<Number> terms_{zero_};
  std::vector<std::size_t> tabulated_kinds_;
  std::optional<TwoKinds> lines_;
  std::size_t rows_ = 1;
  double percent_ = 0;
};

}  // namespace

Quantity sum_over_kinds(const KindModel& model, const KindPlan& plan, const Progress& progress,
                        Budget& budget) {
  if (!plan.skips) {
    budget.spend(static_cast<std::uint64_t>(plan.steps));
  }
  return plan.is_exact ? KindSummation<Quantity>(model, plan, progress, budget).total()
                       : KindSummation<Ball>(model, plan, progress, budget).total();
}

}  // namespace aggcheck
