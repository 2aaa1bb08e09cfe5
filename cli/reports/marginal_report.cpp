#include "cli/reports/marginal_report.hpp"

#include <fmt/format.h>

namespace aggcheck::cli {
namespace {

/// A heading, and a line for each row of the series.
TextTable table_of(const MarginalSeries& series, const Vocabulary& vocabulary, int digits) {
  TextTable table(1 + series.rows.size());
  for (const DomainId domain : populations_of(vocabulary)) {
    table[0].push_back(vocabulary.populations[domain].name);
    for (std::size_t row = 0; row < series.rows.size(); ++row) {
      table[1 + row].push_back(std::to_string(series.rows[row].sizes[domain]));
    }
  }
  table[0].insert(table[0].end(), {"probability", "exact", "partition", "note"});
  for (std::size_t index = 0; index < series.rows.size(); ++index) {
    const MarginalRow& row = series.rows[index];
    const Amount probability = row.probability.value_or(Amount());
    const Amount partition = row.partition.value_or(Amount());
    table[1 + index].insert(
        table[1 + index].end(),
        {decimal_text(probability, digits), exact_text(probability).value_or(""),
         partition.ball ? decimal_text(partition, digits) : exact_text(partition).value_or(""),
         row.note});
  }
  return table;
}

std::string parents_text(const MarginalSeries& series) {
  TextTable table{{"parents", "P(parents)", "P(atom | parents)", "product"}};
  for (const ParentRow& row : series.parents) {
    table.push_back({fmt::format("{}", fmt::join(row.literals, ", ")),
                     fraction_text(row.probability), fraction_text(row.conditional),
                     fraction_text(row.probability * row.conditional)});
  }
  return "\nIt is the sum of these products:\n" + aligned(table);
}

Json parents_json(const std::vector<ParentRow>& parents) {
  Json rows = Json::array();
  for (const ParentRow& row : parents) {
    rows.push_back({{"parents", row.literals},
                    {"probability", fraction_text(row.probability)},
                    {"conditional", fraction_text(row.conditional)}});
  }
  return rows;
}

}  // namespace

std::string marginal_text(const MarginalReport& report) {
  std::vector<std::string> sections;
  for (const MarginalSeries& series : report.series) {
    const std::string head = fmt::format("P({})", series.atom);
    std::string text = series.closed_form.empty() ? head + '\n' : "";
    for (const std::string& line : series.closed_form) {
      text += fmt::format("{} = {}\n", head, line);
    }
    if (series.class_level) {
      text += fmt::format("class level: {}\n", amount_text(*series.class_level));
    }
    text += '\n' + aligned(table_of(series, report.vocabulary, 6));
    sections.push_back(series.parents.empty() ? text : text + parents_text(series));
  }
  return fmt::format("{}", fmt::join(sections, "\n"));
}

std::string marginal_csv(const MarginalReport& report) {
  TextTable all;
  for (const MarginalSeries& series : report.series) {
    TextTable table = table_of(series, report.vocabulary, amount_digits - 2);
    for (std::size_t row = all.empty() ? 0 : 1; row < table.size(); ++row) {
      table[row].push_back(row == 0 ? "atom" : series.atom);
      all.push_back(std::move(table[row]));
    }
  }
  return csv(all);
}

Json marginal_json(const MarginalReport& report) {
  Json fields{{"rows", Json::array()}, {"atoms", Json::array()}};
  for (const MarginalSeries& series : report.series) {
    for (const MarginalRow& row : series.rows) {
      Json entry{{"sizes", sizes_json(row.sizes, report.vocabulary)}};
      entry.update(amount_json("probability", row.probability));
      entry["atom"] = series.atom;
      if (row.partition) {
        entry["partition"] = amount_json("value", row.partition);
      }
      if (!row.note.empty()) {
        entry["note"] = row.note;
      }
      fields["rows"].push_back(std::move(entry));
    }
    Json about{{"atom", series.atom}, {"closed_form", series.closed_form}};
    if (series.class_level) {
      about["class_level"] = number_json(series.class_level);
    }
    if (!series.parents.empty()) {
      about["parent_rows"] = parents_json(series.parents);
    }
    fields["atoms"].push_back(std::move(about));
  }
  if (report.limit) {
    fields.update(Json{{"verdict", "undecided"},
                       {"reason", report.limit->what()},
                       {"limit", report.limit->limit()}});
  }
  return fields;
}

}  // namespace aggcheck::cli
