#include "reports/marginal_report.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include "engine/counting/bayes_nets/parent_counts.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t most_fields_of_row = 7;
constexpr std::size_t longest_heading_number = 24;

/// Why the row has no probability; empty if it has one.
std::string note_of(const MarginalRow& row, const Box& within, const MarginalTable& report) {
  switch (row.gap) {
    case MarginalRow::Gap::too_small:
      return too_small_text(row.sizes, within, report.vocabulary);
    case MarginalRow::Gap::no_world:
      return report.conditioning.empty() ? "no world is possible"
                                         : impossibility_text(report.conditioning);
    case MarginalRow::Gap::undecided:
      return "undecided";
    case MarginalRow::Gap::none:
      break;
  }
  return "";
}

/// A heading, and a line for each row of the series.
TextTable table_of(const MarginalSeries& series, const MarginalTable& report, int digits) {
  const Vocabulary& vocabulary = report.vocabulary;
  TextTable table(1 + series.rows.size());
  for (const DomainId domain : open_populations(vocabulary)) {
    table[0].push_back(vocabulary.populations[domain].name);
    for (std::size_t row = 0; row < series.rows.size(); ++row) {
      table[1 + row].push_back(std::to_string(series.rows[row].sizes[domain]));
    }
  }
  table[0].insert(table[0].end(), {"probability", "exact", "partition", "note"});
  for (std::size_t index = 0; index < series.rows.size(); ++index) {
    const MarginalRow& row = series.rows[index];
    const ExactOrBall probability = row.probability.value_or(ExactOrBall());
    const ExactOrBall partition = row.partition.value_or(ExactOrBall());
    table[1 + index].insert(
        table[1 + index].end(),
        {decimal_text(probability, digits), exact_text(probability).value_or(""),
         partition.ball ? decimal_text(partition, digits) : exact_text(partition).value_or(""),
         note_of(row, series.within, report)});
  }
  return table;
}

/// The cells that say which parents a row is about, and then its two probabilities and their
/// product.
std::vector<std::string> product_row(std::vector<std::string> cells, const Real& probability,
                                     const Real& conditional) {
  for (const Real& number : {probability, conditional, probability * conditional}) {
    cells.push_back(fraction_figure({.exact = number}).text());
  }
  return cells;
}

std::string parent_counts_text(const ParentCounts& counted_parents) {
  TextTable table{counted_parents.kinds};
  table[0].insert(table[0].end(), {"P(counts)", "P(atom | counts)", "product"});
  for (const CountRow& row : counted_parents.rows) {
    std::vector<std::string> counts;
    counts.reserve(row.counts.size());
    for (const std::uint64_t count : row.counts) {
      counts.push_back(std::to_string(count));
    }
    table.push_back(product_row(std::move(counts), row.probability, row.conditional));
  }
  return "\nIt is the sum of these products, by the number of individuals of each kind:\n" +
         aligned(table);
}

std::string parents_text(const MarginalSeries& series) {
  if (const ParentCounts gathered = by_counts(series.parents); !gathered.rows.empty()) {
    return parent_counts_text(gathered);
  }
  TextTable table{{"parents", "P(parents)", "P(atom | parents)", "product"}};
  for (const ParentRow& row : series.parents) {
    table.push_back(product_row({fmt::format("{}", fmt::join(row.literals, ", "))}, row.probability,
                                row.conditional));
  }
  return "\nIt is the sum of these products:\n" + aligned(table);
}

Json parents_json(const std::vector<ParentRow>& parents) {
  Json rows = Json::array();
  for (const ParentRow& row : parents) {
    rows.push_back({{"parents", row.literals},
                    {"probability", fraction_figure({.exact = row.probability}).text()},
                    {"conditional", fraction_figure({.exact = row.conditional}).text()}});
  }
  return rows;
}

/// The given formulas and the evidence, with commas between them.
std::string conditions_text(const Conditioning& conditioning) {
  std::vector<std::string> parts = conditioning.given;
  if (conditioning.evidence) {
    parts.push_back(*conditioning.evidence);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// Lines about the evidence, and about the sizes that were not asked for.
std::string setting_text(const MarginalTable& report) {
  const Conditioning& conditioning = report.conditioning;
  std::string text;
  if (conditioning.evidence) {
    text = fmt::format("evidence: {}; any other is unknown{}{}\n",
                       counted(conditioning.known_atoms, "atom"),
                       conditioning.closed.empty() ? "" : ", but false if it is of ",
                       fmt::join(conditioning.closed, ", "));
  }
  for (const DomainId domain : open_populations(report.vocabulary)) {
    const MarginalTable::SizeOrigin origin = report.size_origins[domain];
    if (origin != MarginalTable::SizeOrigin::asked) {
      text += fmt::format("size of {}: {}\n", report.vocabulary.populations[domain].name,
                          origin == MarginalTable::SizeOrigin::members
                              ? "the named and declared members"
                              : "the least that has room for the query");
    }
  }
  return text;
}

void add_setting(Json& fields, const MarginalTable& report) {
  const Conditioning& conditioning = report.conditioning;
  if (!conditioning.given.empty()) {
    fields["given"] = conditioning.given;
  }
  if (conditioning.evidence) {
    fields["evidence"] = {{"file", *conditioning.evidence},
                          {"atoms", conditioning.known_atoms},
                          {"closed", conditioning.closed}};
  }
  for (const DomainId domain : open_populations(report.vocabulary)) {
    const MarginalTable::SizeOrigin origin = report.size_origins[domain];
    if (origin != MarginalTable::SizeOrigin::asked) {
      fields["sizes_from"][report.vocabulary.populations[domain].name] =
          origin == MarginalTable::SizeOrigin::members ? "members" : "least";
    }
  }
}

/// A long fraction is left to the table.
std::string heading_number(const ExactOrBall& number) {
  const bool is_long =
      number.ball && exact_text(number).value_or("").size() > longest_heading_number;
  return fraction_figure(is_long ? ExactOrBall{.ball = number.ball} : number).text();
}

std::vector<std::string> heading_forms(const MarginalSeries& series, const Vocabulary& vocabulary) {
  std::vector<std::string> lines = closed_form_lines(series.closed_form, series.within, vocabulary);
  if (lines.size() == 1 && lines[0].size() > longest_heading_number &&
      lines[0].find_first_not_of("0123456789./") == std::string::npos) {
    const MarginalForm& constant = series.closed_form[0];
    return {"about " +
            decimal_text(amount_of(evaluate(constant.probability, corner(constant.sizes))))};
  }
  return lines;
}

std::string marginal_text(const MarginalTable& report) {
  std::vector<std::string> sections;
  for (const MarginalSeries& series : report.series) {
    const std::string head = probability_name(series, report.conditioning);
    const std::vector<std::string> lines = heading_forms(series, report.vocabulary);
    std::string text = lines.empty() ? head + '\n' : "";
    for (const std::string& line : lines) {
      text += fmt::format("{} = {}\n", head, line);
    }
    if (series.class_level) {
      text += fmt::format(
          "class level: {} (the share of such atoms that are meant to be true, at any size)\n",
          heading_number(*series.class_level));
    }
    text += setting_text(report);
    text += '\n' + aligned(table_of(series, report, 6));
    sections.push_back(series.parents.empty() ? text : text + parents_text(series));
  }
  return fmt::format("{}", fmt::join(sections, "\n"));
}

Json marginal_json(const MarginalTable& report) {
  // An object copies its values as it grows, so the long list is put in last.
  Json fields{{"rows", nullptr}, {"atoms", Json::array()}};
  Json rows = Json::array();
  for (const MarginalSeries& series : report.series) {
    for (const MarginalRow& row : series.rows) {
      Json entry = Json::object();
      entry.get_ref<Json::object_t&>().reserve(most_fields_of_row);
      entry["sizes"] = sizes_json(row.sizes, report.vocabulary);
      add_amount(entry, "probability", row.probability);
      entry["atom"] = series.atom;
      if (row.partition) {
        entry["partition"] = amount_json("value", row.partition);
      }
      if (row.gap != MarginalRow::Gap::none) {
        entry["note"] = note_of(row, series.within, report);
      }
      rows.push_back(std::move(entry));
    }
    Json about{
        {"atom", series.atom},
        {"closed_form", closed_form_lines(series.closed_form, series.within, report.vocabulary)}};
    if (series.class_level) {
      about["class_level"] = number_json(series.class_level);
    }
    if (!series.parents.empty()) {
      about["parent_rows"] = parents_json(series.parents);
    }
    fields["atoms"].push_back(std::move(about));
  }
  if (report.limit) {
    fields.update(limit_json(*report.limit));
  }
  add_setting(fields, report);
  fields["rows"] = std::move(rows);
  return fields;
}

}  // namespace

std::string too_small_text(const Sizes& sizes, const Box& within, const Vocabulary& vocabulary) {
  DomainId domain = 0;
  while (sizes[domain] >= within[domain].low) {
    ++domain;
  }
  return fmt::format("too small: the named members and the query's individuals need {}={}",
                     vocabulary.populations[domain].name, within[domain].low);
}

std::string probability_name(const MarginalSeries& series, const Conditioning& conditioning) {
  return fmt::format("P({}{}{})", series.atom, conditioning.empty() ? "" : " | ",
                     conditions_text(conditioning));
}

std::string impossibility_text(const Conditioning& conditioning) {
  return fmt::format("the evidence is impossible: no world of the model agrees with {}",
                     conditions_text(conditioning));
}

std::string marginal_csv(const MarginalTable& report) {
  const Conditioning& conditioning = report.conditioning;
  const TextTable conditions{
      {"given", "evidence", "closed"},
      {fmt::format("{}", fmt::join(conditioning.given, ", ")), conditioning.evidence.value_or(""),
       fmt::format("{}", fmt::join(conditioning.closed, ","))}};
  TextTable all;
  for (const MarginalSeries& series : report.series) {
    TextTable table = table_of(series, report, amount_digits - 2);
    for (std::size_t row = all.empty() ? 0 : 1; row < table.size(); ++row) {
      table[row].push_back(row == 0 ? "atom" : series.atom);
      if (!conditioning.empty()) {
        const std::vector<std::string>& cells = conditions[row == 0 ? 0 : 1];
        table[row].insert(table[row].end(), cells.begin(), cells.end());
      }
      all.push_back(std::move(table[row]));
    }
  }
  return csv(all);
}

std::string marginal_report(const MarginalTable& report, const Style& style) {
  return style.json ? json_line(marginal_json(report), style) : marginal_text(report);
}

}  // namespace aggcheck::reports
