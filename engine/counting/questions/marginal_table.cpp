#include "engine/counting/questions/marginal_table.hpp"

#include <algorithm>

#include "engine/algebra/affordable.hpp"
#include "engine/counting/marginals/mln_marginal.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t most_parent_rows = 16;
constexpr std::uint64_t steps_per_row = 1000;
constexpr std::uint64_t steps_per_detail = Budget::default_steps / 30;

/// Fills a series, which keeps what it has if a limit is met.
class Tabulation {
 public:
  Tabulation(const Subject& subject, const Query& query, MarginalSeries& series, Budget& overall)
      : subject_(subject), query_(query), series_(series), overall_(overall) {
    Budget budget = overall.share(Budget::default_steps);
    marginal_ = subject.marginal(query, budget);
  }

  void add_row(const Sizes& sizes, bool with_partition) {
    using Gap = MarginalRow::Gap;
    MarginalRow& row =
        series_.rows.emplace_back(MarginalRow{.sizes = sizes, .gap = Gap::undecided});
    Budget budget = overall_.share(Budget::default_steps);
    budget.spend(steps_per_row);
    if (!contains(series_.within, sizes)) {
      row.gap = Gap::too_small;
      return;
    }
    const std::optional<ExactOrBall> probability = marginal_->at(sizes, budget);
    if (!probability) {
      row.gap = Gap::no_world;
      return;
    }
    row.probability = abridged(*probability);
    if (with_partition) {
      row.partition = subject_.net() != nullptr
                          ? amount_of(Real(1))
                          : abridged(partition_function(subject_.mln_at(sizes), sizes, budget));
    }
    row.gap = Gap::none;
  }

  void add_details() {
    series_.closed_form = closed_form_of(*marginal_, series_.within, overall_);
    const auto level = if_affordable(overall_, steps_per_detail, [&](Budget& share) {
      return subject_.class_level(query_, *marginal_, share);
    });
    if (level && *level) {
      series_.class_level = abridged((*level)->value);
    }
    if (subject_.net() != nullptr && series_.rows.size() == 1 && series_.rows[0].probability) {
      const auto rows = [&](Budget& share) {
        return parent_rows(*subject_.net(), query_, series_.rows[0].sizes, most_parent_rows, share);
      };
      series_.parents = if_affordable(overall_, steps_per_detail, rows).value_or(series_.parents);
    }
  }

 private:
  const Subject& subject_;
  const Query& query_;
  MarginalSeries& series_;
  Budget& overall_;
  std::unique_ptr<Marginal> marginal_;
};

}  // namespace

Answer MarginalTable::has_values() const {
  if (limit) {
    return Answer::undecided;
  }
  const auto has_value = [](const MarginalRow& row) { return row.probability.has_value(); };
  return std::ranges::any_of(series[0].rows, has_value) ? Answer::yes : Answer::no;
}

MarginalTable marginal_table(const Subject& subject, const std::vector<Query>& queries,
                             const std::vector<Sizes>& sizes, bool with_partition,
                             Budget& overall) {
  MarginalTable table{.vocabulary = subject.vocabulary()};
  try {
    for (const Query& query : queries) {
      table.series.push_back({.atom = to_string(query, table.vocabulary),
                              .within = sizes_for(query, table.vocabulary)});
      Tabulation tabulation(subject, query, table.series.back(), overall);
      for (const Sizes& row : sizes) {
        tabulation.add_row(row, with_partition);
      }
      tabulation.add_details();
    }
  } catch (const BudgetExceeded& limit) {
    table.limit = limit;
  }
  return table;
}

}  // namespace aggcheck
