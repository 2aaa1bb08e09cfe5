#include "proofs/kernel/claimed_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/reading/reader.hpp"
#include "proofs/format/rejection.hpp"
#include "proofs/kernel/wording.hpp"

namespace aggcheck::proofs {
namespace {

/// U, as in a Weighing.
struct Claimed {
  Function possible;
  Function log_u;
};

/// The sum of log theta times the product of C(n, k), one axis at a time: `logs` has the thetas
/// that agree in their first `done` entries of k.
Polynomial log_of(const std::vector<std::pair<const Degrees*, Real>>& logs, std::size_t done,
                  Budget& budget) {
  Polynomial total;
  std::map<Degrees::value_type, std::vector<std::pair<const Degrees*, Real>>> by_next;
  for (const auto& [k, value] : logs) {
    if (k->size() == done) {
      add_to(total, linear({}, value));
    } else {
      by_next[(*k)[done]].emplace_back(k, value);
    }
  }
  for (const auto& [next, rest] : by_next) {
    add_to(total, product(binomial(next.first, next.second, budget), log_of(rest, done + 1, budget),
                          budget));
  }
  return total;
}

Claimed product_of(const std::vector<Theta>& thetas, const Weighing& weighing, Numbers& numbers) {
  Space& space = *weighing.space;
  std::vector<std::pair<const Degrees*, Real>> logs;
  for (const Theta& theta : thetas) {
    AxisId next = 0;
    std::size_t degree = 0;
    for (const auto& [axis, k] : theta.k) {
      degree += k;
      if (axis < next || axis >= space.axes.size() || !space.axes[axis].domain || k == 0 ||
          degree > weighing.degree) {
        throw Rejection(fmt::format("a theta over ascending axes of counts, with positive k that "
                                    "add up to at most {}",
                                    weighing.degree),
                        fmt::format("k = {} on axis {}", k, axis));
      }
      next = axis + 1;
    }
    logs.emplace_back(&theta.k, numbers.value(theta.log));
  }
  return {space.one(), space.of(log_of(logs, 0, space.budget))};
}

void require_covering(const Region& cut, const Axes& axes) {
  if (cut.axis >= axes.size()) {
    throw Rejection(fmt::format("a cut on an axis below {}", axes.size()),
                    fmt::format("axis {}", cut.axis));
  }
  if (cut.from.empty() || cut.from.size() != cut.to.size() || cut.from[0] != 0 ||
      std::ranges::adjacent_find(cut.from, std::greater_equal()) != cut.from.end() ||
      (!axes[cut.axis].domain && cut.from.back() > 1)) {
    throw Rejection(
        fmt::format("thresholds that ascend from 0 through the values of x{}, each with a region",
                    cut.axis),
        fmt::format("{} with {}", to_string(cut.from), counted(cut.to.size(), "region")));
  }
}

Claimed claimed_u(const std::vector<Region>& regions, const Weighing& weighing, Numbers& numbers) {
  Space& space = *weighing.space;
  std::vector<Claimed> done;
  std::set<std::size_t> used;
  for (const Region& region : regions) {
    if (region.kind != Region::Kind::cut) {
      done.push_back(region.kind == Region::Kind::zero
                         ? Claimed{space.zero(), space.zero()}
                         : product_of(region.thetas, weighing, numbers));
      continue;
    }
    require_covering(region, space.axes);
    Function::Branches possible;
    Function::Branches log_u;
    for (std::size_t next = 0; next < region.to.size(); ++next) {
      const std::size_t to = region.to[next];
      if (to >= done.size() ||
          (regions[to].kind == Region::Kind::cut && regions[to].axis <= region.axis)) {
        throw Rejection(
            fmt::format("region {} to lead to earlier regions, cut on later axes", done.size()),
            fmt::format("region {}", to));
      }
      used.insert(to);
      possible.emplace_back(region.from[next], done[to].possible);
      log_u.emplace_back(region.from[next], done[to].log_u);
    }
    done.push_back({space.cut(region.axis, possible), space.cut(region.axis, log_u)});
  }
  if (used.size() + 1 != regions.size()) {
    throw Rejection("one region for the whole space, which leads to all the others",
                    counted(regions.size() - used.size(), "region") + " that no cut leads to");
  }
  return done.back();
}

}  // namespace

const Real& Numbers::value(const std::string& text) {
  if (const auto known = known_.find(text); known != known_.end()) {
    return known->second;
  }
  budget_.spend(20 + 2 * text.size());
  try {
    const Real number = weights_.value(read_expression({.name = "number", .text = text}));
    return known_.emplace(text, number).first->second;
  } catch (const InputError& error) {
    throw Rejection("a number", fmt::format("'{}': {}", text, error.diagnostic().message));
  }
}

void require_product_form(const Step& step, const Weighing& weighing, Numbers& numbers) {
  if (step.axes != weighing.axis_names) {
    throw Rejection(fmt::format("the axes [{}]", fmt::join(weighing.axis_names, "; ")),
                    fmt::format("[{}]", fmt::join(step.axes, "; ")));
  }
  const Claimed claimed = claimed_u(step.cells, weighing, numbers);
  if (const std::optional<Cell> cell = nonzero_cell(claimed.possible - weighing.possible)) {
    const bool zero = weighing.possible.form_at(corner(*cell)).empty();
    throw Rejection(fmt::format("U {} 0 on {}", zero ? "=" : ">", to_string(*cell)),
                    zero ? "a product of thetas" : "zero");
  }
  if (const auto cell = nonzero_cell(weighing.possible * (claimed.log_u - weighing.log_u))) {
    throw Rejection(fmt::format("log U = {} on {}",
                                to_string(weighing.log_u.form_at(corner(*cell))), to_string(*cell)),
                    "thetas that give " + to_string(claimed.log_u.form_at(corner(*cell))));
  }
}

}  // namespace aggcheck::proofs
