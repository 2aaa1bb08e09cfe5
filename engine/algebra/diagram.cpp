#include "engine/algebra/diagram.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

#include "formulas/invariant.hpp"

namespace aggcheck {
namespace {

using Branch = Diagram::Branch;
using Label = Diagram::Label;
using Link = Diagram::Link;

constexpr AxisId no_axis = std::numeric_limits<AxisId>::max();
/// What it costs to make and look up a split, in steps.
constexpr std::uint64_t steps_per_split = 8;

AxisId axis_of(const Diagram& diagram, Link link) {
  return link.leaf ? no_axis : diagram.splits()[link.index].axis;
}

std::size_t branch_at(const Diagram::Split& split, std::uint64_t value) {
  const auto after = std::ranges::upper_bound(split.branches, value, {}, &Branch::start);
  return static_cast<std::size_t>(after - split.branches.begin()) - 1;
}

std::uint64_t next_start(std::span<const Branch> branches) {
  return branches.size() > 1 ? branches[1].start : unbounded;
}

class Overlay {
 public:
  Overlay(const Diagram& left, const Diagram& right,
          const std::function<Label(Label, Label)>& merge, Budget& budget)
      : left_(left), right_(right), merge_(merge), budget_(budget) {}

  Diagram run() && {
    const Link root = visit(left_.root(), right_.root());
    return std::move(builder_).finish(root);
  }

 private:
  static std::uint64_t code(Link link) { return 2 * link.index + (link.leaf ? 1 : 0); }

  Link visit(Link left, Link right) {
    const std::uint64_t key = (code(left) << 32U) | code(right);
    const auto known = done_.find(key);
    if (known != done_.end()) {
      return known->second;
    }
    const Link result =
        left.leaf && right.leaf ? Link{.index = merge_(left.index, right.index)} : cut(left, right);
    return done_[key] = result;
  }

  Link cut(Link left, Link right) {
    const AxisId axis = std::min(axis_of(left_, left), axis_of(right_, right));
    const Branch whole_left{0, left};
    const Branch whole_right{0, right};
    const auto branches_of = [&](const Diagram& diagram, const Branch& whole) {
      const bool is_cut = axis_of(diagram, whole.target) == axis;
      return is_cut ? std::span<const Branch>(diagram.splits()[whole.target.index].branches)
                    : std::span<const Branch>(&whole, 1);
    };
    std::span<const Branch> first = branches_of(left_, whole_left);
    std::span<const Branch> second = branches_of(right_, whole_right);
    budget_.spend(steps_per_split + first.size() + second.size());
    std::vector<Branch> branches;
    for (std::uint64_t start = 0; start != unbounded;) {
      branches.push_back({start, visit(first[0].target, second[0].target)});
      start = std::min(next_start(first), next_start(second));
      first = first.subspan(next_start(first) == start ? 1 : 0);
      second = second.subspan(next_start(second) == start ? 1 : 0);
    }
    return builder_.split(axis, std::move(branches));
  }

  const Diagram& left_;
  const Diagram& right_;
  const std::function<Label(Label, Label)>& merge_;
  Budget& budget_;
  Diagram::Builder builder_;
  std::unordered_map<std::uint64_t, Link> done_;
};

/// Walks the paths that meet a box. `enter` may cut a path short.
void walk(const Diagram& diagram, Link link, Box& box,
          const std::function<bool(Link, const Box&)>& enter, const CellVisitor& visit,
          Budget& budget) {
  budget.spend();
  if (!enter(link, box)) {
    return;
  }
  if (link.leaf) {
    budget.spend(box.size());
    visit(box, link.index);
    return;
  }
  const Diagram::Split& split = diagram.splits()[link.index];
  invariant(split.axis < box.size(), "a box has a side for each axis that is cut");
  const Interval range = box[split.axis];
  std::span<const Branch> rest = std::span(split.branches).subspan(branch_at(split, range.low));
  for (; !rest.empty() && rest[0].start <= range.high; rest = rest.subspan(1)) {
    const std::uint64_t high = rest.size() > 1 ? rest[1].start - 1 : unbounded;
    box[split.axis] = {std::max(range.low, rest[0].start), std::min(range.high, high)};
    walk(diagram, rest[0].target, box, enter, visit, budget);
  }
  box[split.axis] = range;
}

}  // namespace

Link Diagram::Builder::split(AxisId axis, std::vector<Branch> branches) {
  invariant(!branches.empty() && branches[0].start == 0 &&
                std::ranges::is_sorted(branches, {}, &Branch::start),
            "the branches of a split ascend from zero");
  const auto same_target = [](const Branch& left, const Branch& right) {
    return left.target == right.target;
  };
  branches.erase(std::unique(branches.begin(), branches.end(), same_target), branches.end());
  if (branches.size() == 1) {
    return branches[0].target;
  }
  const auto next = static_cast<std::uint32_t>(positions_.size());
  const auto entry = positions_.try_emplace({axis, std::move(branches)}, next).first;
  return {.leaf = false, .index = entry->second};
}

Diagram Diagram::Builder::finish(Link root) && {
  Diagram diagram;
  diagram.root_ = root;
  diagram.splits_.resize(positions_.size());
  while (!positions_.empty()) {
    auto entry = positions_.extract(positions_.begin());
    diagram.splits_[entry.mapped()] = std::move(entry.key());
  }
  return diagram;
}

std::optional<Label> Diagram::constant() const {
  return root_.leaf ? std::optional(root_.index) : std::nullopt;
}

Label Diagram::at(const Point& point) const {
  Link link = root_;
  while (!link.leaf) {
    const Split& split = splits_[link.index];
    invariant(split.axis < point.size(), "a point has a value for each axis that is cut");
    link = split.branches[branch_at(split, point[split.axis])].target;
  }
  return link.index;
}

Diagram overlay(const Diagram& left, const Diagram& right,
                const std::function<Label(Label, Label)>& merge, Budget& budget) {
  return Overlay(left, right, merge, budget).run();
}

Diagram restrict(const Diagram& diagram, AxisId axis, std::uint64_t value, Budget& budget) {
  Diagram::Builder builder;
  std::vector<std::optional<Link>> done(diagram.splits().size());
  const std::function<Link(Link)> visit = [&](Link link) {
    if (link.leaf) {
      return link;
    }
    const Diagram::Split& split = diagram.splits()[link.index];
    if (split.axis == axis) {
      return visit(split.branches[branch_at(split, value)].target);
    }
    if (!done[link.index]) {
      budget.spend(steps_per_split + split.branches.size());
      std::vector<Branch> branches = split.branches;
      for (Branch& branch : branches) {
        branch.target = visit(branch.target);
      }
      done[link.index] = builder.split(split.axis, std::move(branches));
    }
    return *done[link.index];
  };
  const Link root = visit(diagram.root());
  return std::move(builder).finish(root);
}

void for_each_cell(const Diagram& diagram, Box within, const CellVisitor& visit, Budget& budget) {
  const auto always = [](Link, const Box&) { return true; };
  walk(diagram, diagram.root(), within, always, visit, budget);
}

void for_each_distinct_cell(const Diagram& diagram, const Axes& axes, Box within,
                            const CellVisitor& visit, Budget& budget) {
  std::vector<AxisId> told_apart;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain || axes[axis].role != Role::varied) {
      told_apart.push_back(axis);
    }
  }
  std::set<std::pair<Link, Box>> seen;
  const auto is_new = [&](Link link, const Box& box) {
    if (told_apart.size() == axes.size()) {
      return true;
    }
    budget.spend(steps_per_split + 2 * told_apart.size());
    Box key;
    key.reserve(told_apart.size());
    for (const AxisId axis : told_apart) {
      key.push_back(box[axis]);
    }
    return seen.emplace(link, std::move(key)).second;
  };
  walk(diagram, diagram.root(), within, is_new, visit, budget);
}

std::uint64_t last_threshold(const Diagram& diagram, const Axes& axes) {
  std::uint64_t threshold = 0;
  for (const Diagram::Split& split : diagram.splits()) {
    if (axes[split.axis].domain) {
      threshold = std::max(threshold, split.branches.back().start);
    }
  }
  return threshold;
}

}  // namespace aggcheck
