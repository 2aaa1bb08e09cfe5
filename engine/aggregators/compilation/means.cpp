#include "engine/aggregators/compilation/means.hpp"

#include <map>

namespace aggcheck::aggregators {
namespace {

constexpr std::size_t most_means = 500;

/// How many instances fall on each of the first rows. Its chances are the sums of theirs.
struct Sharing {
  RowCase so_far;
  std::uint64_t instances = 0;
};

Sharing extended(Sharing sharing, const Conjuncts& condition, const Chances& chances,
                 std::uint64_t count) {
  sharing.so_far.condition = sharing.so_far.condition + condition;
  for (std::size_t value = 0; value < chances.size(); ++value) {
    sharing.so_far.chances[value] = sharing.so_far.chances[value] + real_of(count) * chances[value];
  }
  sharing.instances += count;
  return sharing;
}

}  // namespace

std::optional<RowCases> means_by_counts(const RowCases& rows, const Site& site,
                                        std::uint64_t most) {
  std::map<Chances, std::vector<Conjuncts>> alike;
  for (const RowCase& row : rows) {
    alike[row.chances].push_back(row.condition);
  }
  const Instances instances(site);
  const Conjuncts guard = conjuncts_in(site.guard.value());
  std::vector<Sharing> sharings{{.so_far = {.chances = Chances(rows[0].chances.size())}}};
  for (const auto& [chances, conditions] : alike) {
    const Formula on_row = conjunction_of(guard + one_of(conditions));
    std::vector<Sharing> longer;
    for (const Sharing& sharing : sharings) {
      for (std::uint64_t count = 0; sharing.instances + count <= most; ++count) {
        if (longer.size() == most_means) {
          return std::nullopt;
        }
        longer.push_back(
            extended(sharing, instances.count_in({count, count}, on_row), chances, count));
      }
    }
    sharings = std::move(longer);
  }
  RowCases means;
  for (Sharing& sharing : sharings) {
    if (sharing.instances > 0) {
      for (Real& chance : sharing.so_far.chances) {
        chance = chance / real_of(sharing.instances);
      }
      means.push_back(std::move(sharing.so_far));
    }
  }
  return means;
}

}  // namespace aggcheck::aggregators
