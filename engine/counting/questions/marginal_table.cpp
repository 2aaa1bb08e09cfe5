#include "engine/counting/questions/marginal_table.hpp"

#include <algorithm>

#include "engine/algebra/affordable.hpp"
#include "engine/counting/marginals/mln_marginal.hpp"
#include "engine/counting/questions/conditional.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t most_parent_rows = 16;
constexpr std::uint64_t steps_per_row = 1000;
constexpr std::uint64_t steps_per_detail = Budget::default_steps / 30;

/// Fills a series, which keeps what it has if a limit is met.
class Tabulation {
 public:
  Tabulation(const Subject& subject, const std::vector<Sizes>& sizes, bool with_partition,
             MarginalSeries& series, Budget& overall)
      : subject_(subject),
        sizes_(sizes),
        with_partition_(with_partition),
        series_(series),
        overall_(overall) {}

  void of_atom(const Query& query, const Progress& progress) {
    Budget budget = overall_.share(Budget::default_steps);
    const std::unique_ptr<Marginal> marginal = subject_.marginal(query, budget, progress);
    const auto probability = [&](const Sizes& sizes) {
      Budget share = overall_.share(Budget::default_steps);
      return marginal->at(sizes, share);
    };
    add_rows(probability, [&](const Sizes& sizes) {
      Budget share = overall_.share(Budget::default_steps);
      return subject_.net() != nullptr
                 ? amount_of(Real(1))
                 : partition_function(subject_.mln_at(sizes), sizes, share, progress);
    });
    add_details(query, *marginal);
  }

  void of_event(const Inquiry& inquiry, const Statement& event, Counter& counter) {
    series_.class_level = subject_.given_frequency();
    ConditionalProbability conditional(subject_, inquiry, event, counter);
    add_rows([&](const Sizes& sizes) { return conditional.at(sizes, overall_); },
             [&](const Sizes& sizes) { return conditional.total_weight(sizes, overall_); });
  }

 private:
  /// Nothing if there is no world.
  using AtSizes = std::function<std::optional<ExactOrBall>(const Sizes&)>;

  void add_rows(const AtSizes& probability_at, const AtSizes& partition_at) {
    using Gap = MarginalRow::Gap;
    for (const Sizes& sizes : sizes_) {
      MarginalRow& row =
          series_.rows.emplace_back(MarginalRow{.sizes = sizes, .gap = Gap::undecided});
      overall_.spend(steps_per_row);
      if (!contains(series_.within, sizes)) {
        row.gap = Gap::too_small;
      } else if (const std::optional<ExactOrBall> probability = probability_at(sizes)) {
        row.probability = abridged(*probability);
        if (with_partition_) {
          row.partition = abridged(partition_at(sizes).value());
        }
        row.gap = Gap::none;
      } else {
        row.gap = Gap::no_world;
      }
    }
  }

  void add_details(const Query& query, Marginal& marginal) {
    series_.closed_form = closed_form_of(marginal, series_.within, overall_);
    const auto level = if_affordable(overall_, steps_per_detail, [&](Budget& share) {
      return subject_.class_level(query, marginal, share);
    });
    if (level && *level) {
      series_.class_level = abridged((*level)->value);
    }
    if (subject_.net() != nullptr && series_.rows.size() == 1 && series_.rows[0].probability) {
      const auto rows = [&](Budget& share) {
        return parent_rows(*subject_.net(), query, series_.rows[0].sizes, most_parent_rows, share);
      };
      series_.parents = if_affordable(overall_, steps_per_detail, rows).value_or(series_.parents);
    }
  }

  const Subject& subject_;
  const std::vector<Sizes>& sizes_;
  bool with_partition_;
  MarginalSeries& series_;
  Budget& overall_;
};

Conditioning conditioning_of(const Inquiry& inquiry) {
  Conditioning conditioning;
  for (const Statement& statement : inquiry.given) {
    conditioning.given.push_back(to_string(statement.formula));
  }
  const Evidence& evidence = inquiry.evidence;
  if (evidence.source) {
    conditioning.evidence = evidence.source->name;
  }
  conditioning.known_atoms = static_cast<std::size_t>(std::ranges::count_if(
      evidence.facts, [](const Fact& fact) { return fact.truth.has_value(); }));
  for (const PredicateId predicate : evidence.closed) {
    conditioning.closed.push_back(evidence.vocabulary.relations[predicate].name);
  }
  return conditioning;
}

std::vector<MarginalTable::SizeOrigin> size_origins_of(const Inquiry& inquiry, bool asked) {
  using Origin = MarginalTable::SizeOrigin;
  std::vector<Origin> origins(inquiry.members.size(), Origin::asked);
  for (DomainId domain = 0; !asked && domain < origins.size(); ++domain) {
    const bool has_room = inquiry.members[domain] >= inquiry.within[domain].low;
    origins[domain] = has_room ? Origin::members : Origin::least;
  }
  return origins;
}

}  // namespace

Answer MarginalTable::has_values() const {
  if (limit) {
    return Answer::undecided;
  }
  const auto has_value = [](const MarginalRow& row) { return row.probability.has_value(); };
  return std::ranges::any_of(series[0].rows, has_value) ? Answer::yes : Answer::no;
}

MarginalTable marginal_table(const Subject& subject, const Inquiry& inquiry,
                             const std::optional<std::vector<Sizes>>& asked, bool with_partition,
                             Budget& overall, const Progress& progress) {
  MarginalTable table{.vocabulary = subject.vocabulary(),
                      .conditioning = conditioning_of(inquiry),
                      .size_origins = size_origins_of(inquiry, asked.has_value())};
  const std::vector<Sizes> sizes = asked.value_or(std::vector<Sizes>{inquiry.usual_sizes()});
  const auto next_series = [&](std::string name) {
    table.series.push_back({.atom = std::move(name), .within = inquiry.within});
    return Tabulation(subject, sizes, with_partition, table.series.back(), overall);
  };
  try {
    for (const Query& query : inquiry.atoms) {
      next_series(to_string(query, table.vocabulary)).of_atom(query, progress);
    }
    if (inquiry.atoms.empty()) {
      Counter counter(progress);
      for (const Statement& event : inquiry.events) {
        next_series(to_string(event.formula)).of_event(inquiry, event, counter);
      }
    }
  } catch (const BudgetExceeded& limit) {
    table.limit = limit;
  }
  return table;
}

}  // namespace aggcheck
