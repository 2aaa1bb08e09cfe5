// The identity lemma settles each piece of a closed form at once. A piece that it does not accept,
// or all sizes where there is no closed form, is walked from its corner. A walk finds the first
// size that fails; it proves the principle only if it comes to the end of a bounded piece.
#include "engine/counting/marginals/equivalence.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/counting/marginals/pieces.hpp"
#include "engine/counting/marginals/total_weight.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t usual_walk = 100;
constexpr std::uint64_t longest_walk = 100'000;
constexpr std::uint64_t steps_per_walk = Budget::default_steps / 6;
/// For what only adds detail to a verdict.
constexpr std::uint64_t steps_for_detail = Budget::default_steps / 60;

std::uint64_t individuals_at(const Sizes& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
}

bool comes_before(const Sizes& left, const Sizes& right) {
  return std::pair(individuals_at(left), left) < std::pair(individuals_at(right), right);
}

/// The first points of a box, in the order of their totals.
struct Walk {
  std::vector<Sizes> points;
  bool covers_box = false;
};

/// A closed form has a piece for each threshold. Without one, a walk must get past them itself.
std::uint64_t walk_length(bool in_pieces, const Marginal& marginal) {
  return std::min(longest_walk, usual_walk + (in_pieces ? 0 : marginal.largest_bound()));
}

Walk walk_in(const Box& box, const Marginal& marginal, std::uint64_t length) {
  Walk walk;
  std::set<Sizes> level{corner(box)};
  while (!level.empty() && walk.points.size() < length) {
    std::set<Sizes> next;
    for (const Sizes& sizes : level) {
      walk.points.push_back(sizes);
      for (DomainId domain = 0; domain < box.size(); ++domain) {
        Sizes larger = sizes;
        if (larger[domain]++ < box[domain].high && marginal.may_depend_on(domain)) {
          next.insert(std::move(larger));
        }
      }
    }
    level = std::move(next);
  }
  walk.covers_box = level.empty();
  return walk;
}

Answer are_equal(const Amount& left, const Amount& right) {
  if (left.ball && right.ball && (*left.ball - *right.ball).sign()) {
    return Answer::no;
  }
  return left.exact && right.exact ? is_zero(*left.exact - *right.exact) : Answer::undecided;
}

class Comparison {
 public:
  Comparison(const Amount& class_level, Marginal& marginal, Budget& budget)
      : class_level_(class_level), marginal_(marginal), budget_(budget) {}

  Equivalence run(const Box& within) && {
    const std::optional<std::vector<Piece>> pieces = marginal_.pieces(budget_);
    std::vector<Box> doubtful;
    for (const Piece& piece : pieces.value_or(std::vector<Piece>())) {
      if (!class_level_.exact ||
          is_constantly(piece, *class_level_.exact, budget_) != Answer::yes) {
        doubtful.push_back(piece.sizes);
      }
    }
    if (!pieces) {
      doubtful.push_back(within);
    }
    std::ranges::sort(doubtful, comes_before, corner);
    bool proved = true;
    for (const Box& box : doubtful) {
      proved = holds_throughout(box, walk_length(pieces.has_value(), marginal_)) && proved;
    }
    if (proved) {
      return {.holds = Answer::yes};
    }
    const auto has_world = [](const auto& entry) { return entry.second.has_value(); };
    if (!answers_.empty() && std::ranges::none_of(answers_, has_world)) {
      return {.obstacle = "no world is possible at any size that was tried"};
    }
    list_agreeing(within);
    if (pieces) {
      result_.limit = if_affordable(budget_, steps_for_detail, [&](Budget& share) {
                        return limit_of(*pieces, within, share);
                      }).value_or(std::nullopt);
    }
    result_.holds = result_.counterexample ? Answer::no : Answer::undecided;
    result_.proved_first = !first_open_ || !may_be_first(*first_open_);
    result_.obstacle = pieces ? "the closed form could not be told from the class-level value"
                              : "the marginal has no closed form, and no size was found to fail";
    if (!limit_.empty()) {
      result_.obstacle += " before the limit '" + limit_ + "' ended the search";
    }
    return std::move(result_);
  }

 private:
  std::optional<Amount> value_at(const Sizes& sizes, Budget& budget) {
    try {
      return marginal_.at(sizes, budget);
    } catch (const LimitReached& limit) {
      limit_ = limit_.empty() ? limit.limit() : limit_;
      throw;
    }
  }

  /// Nothing if no world is possible.
  std::optional<Answer> agrees_at(const Sizes& sizes, Budget& budget) {
    if (answers_.contains(sizes)) {
      return answers_.at(sizes);
    }
    const std::optional<Amount> value = value_at(sizes, budget);
    if (!value) {
      return answers_[sizes];
    }
    const Answer answer = are_equal(*value, class_level_);
    if (answer == Answer::no && may_be_first(sizes)) {
      result_.counterexample = {sizes, *value};
    }
    return answers_[sizes] = answer;
  }

  [[nodiscard]] bool may_be_first(const Sizes& sizes) const {
    return !result_.counterexample || comes_before(sizes, result_.counterexample->sizes);
  }

  void leave_open(const Sizes& sizes) {
    if (!first_open_ || comes_before(sizes, *first_open_)) {
      first_open_ = sizes;
    }
  }

  bool holds_throughout(const Box& box, std::uint64_t length) {
    const Walk walk = walk_in(box, marginal_, length);
    Sizes reached = corner(box);
    const auto all_agree = [&](Budget& share) {
      bool all = walk.covers_box;
      for (const Sizes& sizes : walk.points) {
        reached = sizes;
        if (!may_be_first(sizes)) {
          return false;
        }
        const Answer answer = agrees_at(sizes, share).value_or(Answer::yes);
        if (answer == Answer::undecided) {
          leave_open(sizes);
        }
        all = all && answer == Answer::yes;
      }
      return all;
    };
    const std::optional<bool> holds = if_affordable(budget_, steps_per_walk, all_agree);
    if (!holds || !walk.covers_box) {
      leave_open(reached);
    }
    return holds.value_or(false);
  }

  void list_agreeing(const Box& within) {
    const auto list = [&](Budget& share) {
      for (const Sizes& sizes : walk_in(within, marginal_, usual_walk).points) {
        result_.tried = std::max<std::uint64_t>(individuals_at(sizes), 1) - 1;
        const std::optional<Answer> answer = agrees_at(sizes, share);
        if (answer == Answer::undecided) {
          return false;
        }
        if (answer == Answer::yes) {
          result_.agreeing.push_back(sizes);
        }
      }
      return true;
    };
    if (if_affordable(budget_, steps_for_detail, list).value_or(false)) {
      ++result_.tried;
    }
  }

  const Amount& class_level_;
  Marginal& marginal_;
  Budget& budget_;
  std::map<Sizes, std::optional<Answer>> answers_;
  /// Every size before this one is settled.
  std::optional<Sizes> first_open_;
  /// The first that cut a walk short.
  std::string limit_;
  Equivalence result_;
};

}  // namespace

std::optional<SizedValue> first_value(Marginal& marginal, const Box& within, Budget& budget) {
  std::vector<Box> boxes{within};
  const std::optional<std::vector<Piece>> pieces = marginal.pieces(budget);
  if (pieces) {
    boxes.clear();
    std::ranges::transform(*pieces, std::back_inserter(boxes), &Piece::sizes);
  }
  std::vector<Sizes> candidates;
  bool complete = true;
  for (const Box& box : boxes) {
    const Walk walk = walk_in(box, marginal, walk_length(pieces.has_value(), marginal));
    budget.spend(10 * walk.points.size());
    candidates.insert(candidates.end(), walk.points.begin(), walk.points.end());
    complete = complete && walk.covers_box;
  }
  std::ranges::sort(candidates, comes_before);
  for (const Sizes& sizes : candidates) {
    if (std::optional<Amount> value = marginal.at(sizes, budget)) {
      return SizedValue{sizes, std::move(*value)};
    }
  }
  if (!complete) {
    throw LimitReached("sizes", "no world is possible at any size that was tried");
  }
  return std::nullopt;
}

Equivalence compare_with(const Amount& class_level, Marginal& marginal, const Box& within,
                         Budget& budget) {
  return Comparison(class_level, marginal, budget).run(within);
}

}  // namespace aggcheck
