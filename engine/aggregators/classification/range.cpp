#include "engine/aggregators/classification/range.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/aggregators/classification/convergence.hpp"
#include "engine/aggregators/classification/cutting.hpp"
#include "engine/aggregators/classification/limits.hpp"
#include "formulas/numbers/ball.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr const char* range_hint =
    "it is P(B=1), so it must lie in [0,1] at all counts; min(1, ...), max(0, ...) or sigmoid(...) "
    "keep it there";

struct Survey {
  /// By size: counts at which the expression is proved not to be a probability.
  std::set<std::pair<std::uint64_t, Counts>> faults;
  bool proved = true;

  void note(const Region& region, bool certain) {
    proved = false;
    if (certain) {
      faults.emplace(region.base[0] + region.base[1], region.base);
    }
  }
};

Survey survey(const Tree& aggregator, const std::vector<Region>& regions, Budget& budget) {
  Survey result;
  for (const Piece& piece : pieces_of(aggregator, regions, budget)) {
    if (piece.value.kind == Value::Kind::undefined) {
      result.note(piece.region, piece.certain);
      continue;
    }
    for (const Value& excess : {negated(piece.value, budget), minus(piece.value, 1, budget)}) {
      for (const Slice& slice : cut(excess, piece.region, {0, 0, 1}, budget)) {
        if (slice.which == 1) {
          result.note(slice.region, slice.certain && piece.certain);
        }
      }
    }
  }
  return result;
}

/// Lines and points, where signs can be settled that cannot be on the whole quadrant.
std::vector<Region> probes() {
  constexpr std::uint64_t near = 6;
  constexpr std::uint64_t far = 1'000'000'000;
  std::vector<Region> regions;
  for (std::uint64_t index = 0; index < near; ++index) {
    regions.push_back(ray({1, index}, {1, 0}));
    regions.push_back(ray({index, 1}, {0, 1}));
    regions.push_back(ray({1, 1}, {index + 1, 1}));
    regions.push_back(ray({1, 1}, {1, index + 2}));
    for (std::uint64_t other = 1; other <= far; other = other < near ? other + 1 : other * 4) {
      regions.push_back(region_at({index, other}));
      regions.push_back(region_at({other, index}));
      regions.push_back(region_at({other, other + index}));
    }
  }
  return regions;
}

Diagnostic fault_at(const Tree& aggregator, const Counts& counts, Budget& budget) {
  const Value value = pieces_of(aggregator, {region_at(counts)}, budget).front().value;
  if (value.kind == Value::Kind::undefined) {
    return {.span = value.fault.span,
            .message = fmt::format("the aggregator is undefined at {}: {}", describe(counts),
                                   value.fault.message),
            .hint = "give those counts a value of their own, as in if(n0 = 0, 1, ...)"};
  }
  const Real number = value.constant().value_or(0);
  const bool low = sign(number) == -1;
  const std::string shown = number.has_parameters() ? "1" : decimal(number).value_or("1");
  return {.span = aggregator.span(),
          .message = fmt::format("the aggregator is {} at {}{}", low ? "below 0" : "above 1",
                                 describe(counts), shown == "1" ? "" : ", where it is " + shown),
          .hint = range_hint};
}

/// The first counts at which an expression such as `log(n)/100` leaves the range are too large to
/// name, but its limit shows that there are some.
void check_limits(const Tree& aggregator, const Path& path, Budget& budget) {
  for (const Piece& tail : tails(aggregator, path, budget)) {
    const std::optional<Limit> limit = limit_of(tail.value, Regime(), budget);
    if (!tail.certain || !limit) {
      continue;
    }
    const bool low = limit->infinite < 0 || sign(limit->value) == -1;
    if (low || limit->infinite > 0 || sign(limit->value - 1) == 1) {
      throw InputError(
          {.span = aggregator.span(),
           .message = fmt::format("the aggregator is {} at (n0, n1) = {} for some large t",
                                  low ? "below 0" : "above 1", describe(path)),
           .hint = range_hint});
    }
  }
}

}  // namespace

bool check_range(const Tree& aggregator, Budget& budget) {
  Survey found = survey(aggregator, domain_of(aggregator), budget);
  if (!found.proved && found.faults.empty()) {
    found.faults = survey(aggregator, probes(), budget).faults;
  }
  if (!found.faults.empty()) {
    throw InputError(fault_at(aggregator, found.faults.begin()->second, budget));
  }
  if (!found.proved) {
    for (const Counts& step : {Counts{0, 1}, Counts{1, 0}, Counts{1, 1}}) {
      check_limits(aggregator, line({}, step), budget);
    }
  }
  return found.proved;
}

}  // namespace aggcheck::aggregators
