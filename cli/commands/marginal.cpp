#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/class_level.hpp"
#include "cli/questions.hpp"
#include "cli/reports/marginal_report.hpp"
#include "engine/counting/marginals/mln_marginal.hpp"
#include "engine/counting/marginals/total_weight.hpp"
#include "formulas/reading/files.hpp"

namespace aggcheck::cli {
namespace {

constexpr std::uint64_t most_parent_rows = 16;
constexpr std::uint64_t steps_for_detail = Budget::default_steps / 30;

std::string too_small(const Sizes& sizes, const Box& within, const Vocabulary& vocabulary) {
  DomainId domain = 0;
  while (sizes[domain] >= within[domain].low) {
    ++domain;
  }
  return fmt::format("too small: the named members and the query's individuals need {}={}",
                     vocabulary.populations[domain].name, within[domain].low);
}

/// The first population whose size changes from row to row. The others must keep theirs, or
/// change with it.
DomainId plotted_population(const std::vector<Sizes>& sizes, const Vocabulary& vocabulary) {
  const std::vector<DomainId> populations = populations_of(vocabulary);
  for (const DomainId domain : populations) {
    if (sizes.back()[domain] - sizes.front()[domain] + 1 == sizes.size()) {
      return domain;
    }
  }
  throw InputError({.message = "--plot needs one population that grows",
                    .hint = "give one range, as in --size student=1..20,course=1"});
}

class Survey {
 public:
  Survey(const Invocation& invocation, const Subject& subject)
      : invocation_(invocation),
        subject_(subject),
        overall_(overall_budget(invocation)),
        report_{.vocabulary = subject.vocabulary()} {}

  MarginalReport run(const std::vector<Query>& queries, const std::vector<Sizes>& sizes) && {
    for (const Query& query : queries) {
      if (!report_.limit) {
        report_.series.push_back(series_of(query, sizes));
      }
    }
    return std::move(report_);
  }

 private:
  MarginalSeries series_of(const Query& query, const std::vector<Sizes>& all_sizes) {
    const Box within = sizes_for(query, report_.vocabulary);
    Budget budget = overall_.share(Budget::default_steps);
    const std::unique_ptr<Marginal> marginal = subject_.marginal(query, budget);
    MarginalSeries series{.atom = to_string(query, report_.vocabulary)};
    for (std::size_t row = 0; row < all_sizes.size() && !report_.limit; ++row) {
      series.rows.push_back(row_at(all_sizes[row], within, *marginal));
    }
    if (report_.limit) {
      return series;
    }
    series.closed_form = closed_form_lines(*marginal, within, report_.vocabulary, overall_);
    const auto level = if_affordable(overall_, steps_for_detail, [&](Budget& share) {
      return class_level(invocation_, subject_, query, *marginal, share);
    });
    if (level && *level) {
      series.class_level = (*level)->value;
    }
    if (subject_.net() != nullptr && all_sizes.size() == 1 && series.rows[0].probability) {
      const auto rows = [&](Budget& share) {
        return parent_rows(*subject_.net(), query, all_sizes[0], most_parent_rows, share);
      };
      series.parents = if_affordable(overall_, steps_for_detail, rows).value_or(series.parents);
    }
    return series;
  }

  MarginalRow row_at(const Sizes& sizes, const Box& within, Marginal& marginal) {
    if (!contains(within, sizes)) {
      return {.sizes = sizes, .note = too_small(sizes, within, report_.vocabulary)};
    }
    MarginalRow row{.sizes = sizes};
    try {
      Budget budget = overall_.share(Budget::default_steps);
      row.probability = marginal.at(sizes, budget);
      if (!row.probability) {
        row.note = "no world is possible";
      } else if (invocation_.has("--partition")) {
        row.partition = subject_.mln() == nullptr
                            ? amount_of(Real(1))
                            : partition_function(*subject_.mln(), sizes, budget);
      }
    } catch (const LimitReached& limit) {
      row.note = "undecided";
      report_.limit = limit;
    }
    return row;
  }

  const Invocation& invocation_;
  const Subject& subject_;
  Budget overall_;
  MarginalReport report_;
};

void require_numbers(const MarginalReport& report) {
  for (const MarginalRow& row : report.series[0].rows) {
    if (row.probability && !row.probability->ball) {
      throw InputError({.message = "--plot needs a value for each parameter",
                        .hint = "give them as in --set w=1.5"});
    }
  }
}

Status print(const Invocation& invocation, const MarginalReport& report) {
  if (invocation.json()) {
    print_json(invocation.console, marginal_json(report));
  } else {
    invocation.console.out << (invocation.has("--csv") ? marginal_csv(report)
                                                       : marginal_text(report));
    if (report.limit) {
      invocation.console.err << fmt::format("undecided: {} (limit: {})\n", report.limit->what(),
                                            report.limit->limit());
    }
  }
  if (report.limit) {
    return Status::undecided;
  }
  const auto has_value = [](const MarginalRow& row) { return row.probability.has_value(); };
  return std::ranges::any_of(report.series[0].rows, has_value) ? Status::yes : Status::no;
}

Status marginal(const Invocation& invocation) {
  const Subject subject(invocation);
  const Vocabulary& vocabulary = subject.vocabulary();
  const std::vector<Query> queries =
      read_queries(required_flag(invocation, "--query", "Hard"), vocabulary);
  const Box within = sizes_for(queries[0], vocabulary);
  const std::vector<Sizes> sizes = sizes_asked(invocation, vocabulary, within);
  if (!contains(within, sizes.back())) {
    throw InputError({.message = "--size is " + too_small(sizes.back(), within, vocabulary),
                      .hint = "the query's arguments are distinct individuals without a name"});
  }
  const std::optional<std::string> plot = invocation.value("--plot");
  if (plot == "-") {
    throw InputError(
        {.message = "standard output is for the report", .hint = "give --plot a file"});
  }
  const DomainId along = plot ? plotted_population(sizes, vocabulary) : 0;
  const MarginalReport report = Survey(invocation, subject).run(queries, sizes);
  if (plot && !report.limit) {
    require_numbers(report);
    write_file(*plot, marginal_svg(report, along));
  }
  return print(invocation, report);
}

}  // namespace

Command marginal_command() {
  return {
      .name = "marginal",
      .summary = "Compute the probability of a ground atom of a model or net, at any size",
      .operands = "FILE",
      .flags = reading_flags({{"--query", "ATOM", "A predicate, or an atom such as Grade(s,High)"},
                              {"--size", "SIZES", "Such as 100, 1..100 or student=3,course=1"},
                              {"--csv", "", "Print the table as CSV"},
                              {"--plot", "OUT.svg", "Draw the marginal against the size"},
                              {"--partition", "", "Give the partition function too"},
                              frequency_flag()}),
      .example = "marginal examples/nets/disjunctive.pbn --query Hard --size student=1..5",
      .run = marginal};
}

}  // namespace aggcheck::cli
