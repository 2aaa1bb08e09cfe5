#include "engine/verdicts/diagnosis/case_table.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

Point point_at(std::uint64_t n0, std::uint64_t n1) {
  return {0, n0, n1};
}

std::vector<Case> cases_with_origin(const Piecewise<Odds>& odds, const Odds& at_origin,
                                    Budget& budget) {
  Box origin = box_at(point_at(0, 0));
  origin[child_axis] = {};
  const auto fill = [&](Diagram::Label is_origin, Diagram::Label label) {
    return is_origin == 1 ? at_origin : odds.value(label);
  };
  const Piecewise<Odds> filled = tabulate(inside(origin), odds.diagram(), fill, budget);
  // The diagram cuts n0 first, so a case that ignores that cut comes in pieces.
  std::vector<Case> cases;
  std::map<std::pair<Interval, Diagram::Label>, std::size_t> latest;
  const auto add = [&](const Box& cell, Diagram::Label label) {
    const auto [entry, is_new] = latest.try_emplace({cell[n1_axis], label});
    if (!is_new && cases[entry->second].cell[n0_axis].high + 1 == cell[n0_axis].low) {
      cases[entry->second].cell[n0_axis].high = cell[n0_axis].high;
    } else {
      entry->second = cases.size();
      cases.push_back({cell, filled.value(label)});
    }
  };
  for_each_cell(filled.diagram(), Box(origin.size()), add, budget);
  return cases;
}

}  // namespace

std::vector<Case> case_table(const Piecewise<Odds>& odds, Budget& budget) {
  std::vector<Case> first = cases_with_origin(odds, odds.at(point_at(1, 0)), budget);
  std::vector<Case> second = cases_with_origin(odds, odds.at(point_at(0, 1)), budget);
  std::vector<Case> cases = std::move(second.size() < first.size() ? second : first);
  std::erase_if(cases, [](const Case& row) {
    return row.cell[n0_axis].high == 0 && row.cell[n1_axis].high == 0;
  });
  for (Case& row : cases) {
    row.odds.log = pin(row.odds.log, row.cell);
  }
  return cases;
}

}  // namespace aggcheck
