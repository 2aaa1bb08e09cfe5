// The identity lemma settles a closed form on a whole box at once. A box that it does not accept,
// or all sizes where there is no closed form, is walked from its corner. A walk finds the first
// size that fails; it proves the principle only if it comes to the end of a bounded box.
// Either proof is empty without a world, so `yes` also needs a size at which one is possible.
#include "engine/counting/marginals/equivalence.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/algebra/affordable.hpp"
#include "engine/counting/marginals/marginal_form.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t usual_walk = 100;
constexpr std::uint64_t longest_walk = 100'000;
constexpr std::uint64_t longest_list = 10'000;
constexpr std::uint64_t steps_per_size = 40;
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
struct SizeWalk {
  std::vector<Sizes> points;
  bool covers_box = false;
};

/// A closed form has a box for each threshold. Without one, a walk must get past them itself.
std::uint64_t walk_length(bool has_forms, const Marginal& marginal) {
  return std::min(longest_walk, usual_walk + (has_forms ? 0 : marginal.largest_bound()));
}

SizeWalk walk_in(const Box& box, std::uint64_t length, Budget& budget) {
  SizeWalk walk;
  std::set<Sizes> level{corner(box)};
  while (!level.empty() && walk.points.size() < length) {
    std::set<Sizes> next;
    for (const Sizes& sizes : level) {
      budget.spend(10);
      walk.points.push_back(sizes);
      for (DomainId domain = 0; domain < box.size(); ++domain) {
        Sizes larger = sizes;
        if (larger[domain]++ < box[domain].high) {
          next.insert(std::move(larger));
        }
      }
    }
    level = std::move(next);
  }
  walk.covers_box = level.empty();
  return walk;
}

/// The box with each population that has no bearing held at its least size.
Box with_bearing(Box box, const Marginal& marginal) {
  for (DomainId domain = 0; domain < box.size(); ++domain) {
    if (!marginal.may_depend_on(domain)) {
      box[domain].high = box[domain].low;
    }
  }
  return box;
}

class Comparison {
 public:
  Comparison(const ExactOrBall& class_level, Marginal& marginal, Budget& budget)
      : class_level_(class_level), marginal_(marginal), budget_(budget) {}

  Equivalence run(const Box& within) && {
    const std::optional<std::vector<MarginalForm>> forms = affordable_forms(marginal_, budget_);
    if (forms && forms->empty()) {
      return {.obstacle = "no world is possible at any size, so there is no marginal to compare"};
    }
    bool proved = true;
    for (const Box& box : forms ? doubtful_among(*forms) : std::vector<Box>{within}) {
      proved = holds_throughout(box, walk_length(forms.has_value(), marginal_)) && proved;
    }
    if ((proved || !answers_.empty()) && !finds_world(forms, within)) {
      return {.obstacle = "no world is possible at any size that was tried"};
    }
    if (proved) {
      return {.holds = Answer::yes};
    }
    add_details(forms, within);
    // `no` needs one size with a world at which the two numbers are proved to differ.
    result_.holds = result_.counterexample ? Answer::no : Answer::undecided;
    result_.proved_first = !first_open_ || !may_be_first(*first_open_);
    result_.obstacle = forms ? "the closed form could not be told from the class-level value"
                             : "the marginal has no closed form, and no size was found to fail";
    if (!limit_.empty()) {
      result_.obstacle += " before the limit '" + limit_ + "' ended the search";
    }
    return std::move(result_);
  }

 private:
  /// The boxes on which the identity lemma does not prove the principle, the smallest first.
  std::vector<Box> doubtful_among(const std::vector<MarginalForm>& forms) {
    std::vector<Box> doubtful;
    for (const MarginalForm& form : forms) {
      const auto is_identity = [&](Budget& share) {
        return class_level_.exact && is_constantly(form, *class_level_.exact, share) == Answer::yes;
      };
      if (!if_affordable(budget_, Budget::default_steps / 2, is_identity).value_or(false)) {
        doubtful.push_back(form.sizes);
      }
    }
    std::ranges::sort(doubtful, comes_before, corner);
    return doubtful;
  }

  bool finds_world(const std::optional<std::vector<MarginalForm>>& forms, const Box& within) {
    const auto has_world = [](const auto& entry) { return entry.second.has_value(); };
    if (std::ranges::any_of(answers_, has_world) ||
        (forms && std::ranges::any_of(*forms, &MarginalForm::has_worlds))) {
      return true;
    }
    const auto search = [&](Budget& share) {
      return first_value(marginal_, within, share).has_value();
    };
    return forms && if_affordable(budget_, steps_per_walk, search).value_or(false);
  }

  std::optional<ExactOrBall> value_at(const Sizes& sizes, Budget& budget) {
    try {
      return marginal_.at(sizes, budget);
    } catch (const BudgetExceeded& limit) {
      limit_ = limit_.empty() ? limit.limit() : limit_;
      throw;
    }
  }

  /// Nothing if no world is possible.
  std::optional<Answer> agrees_at(const Sizes& sizes, Budget& budget) {
    budget.spend(steps_per_size);
    if (answers_.contains(sizes)) {
      return answers_.at(sizes);
    }
    const std::optional<ExactOrBall> value = value_at(sizes, budget);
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
    const SizeWalk walk = walk_in(with_bearing(box, marginal_), length, budget_);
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

  /// The timeout may cut these short, but does not take away a counterexample.
  void add_details(const std::optional<std::vector<MarginalForm>>& forms, const Box& within) {
    const auto limiting_value = [&](Budget& share) -> std::optional<ExactOrBall> {
      const std::optional<Real> value = forms ? limit_of(*forms, within, share) : std::nullopt;
      return value ? std::optional(amount_of(*value)) : std::nullopt;
    };
    try {
      list_agreeing(within);
      result_.limit =
          if_affordable(budget_, steps_for_detail, limiting_value).value_or(std::nullopt);
    } catch (const BudgetExceeded&) {
      if (!result_.counterexample) {
        throw;
      }
    }
  }

  /// Goes as far as a usual walk does, but through the sizes of all populations.
  void list_agreeing(const Box& within) {
    const Box bearing = with_bearing(within, marginal_);
    std::uint64_t fixed_members = 0;
    for (DomainId domain = 0; domain < within.size(); ++domain) {
      if (within[domain].single()) {
        fixed_members += within[domain].low;
      } else if (bearing[domain].single()) {
        result_.without_bearing.push_back(domain);
      }
    }
    const std::uint64_t most = individuals_at(walk_in(bearing, usual_walk, budget_).points.back());
    // Every size with fewer individuals than this is settled.
    std::uint64_t open = individuals_at(corner(within));
    std::vector<Sizes> agreeing;
    const auto list = [&](Budget& share) {
      for (const Sizes& sizes : walk_in(within, longest_list, share).points) {
        open = individuals_at(sizes);
        if (open > most) {
          return false;
        }
        Sizes alike = sizes;
        for (const DomainId domain : result_.without_bearing) {
          alike[domain] = within[domain].low;
        }
        const std::optional<Answer> answer = agrees_at(alike, share);
        if (answer == Answer::undecided) {
          return false;
        }
        if (answer == Answer::yes) {
          agreeing.push_back(sizes);
        }
      }
      return true;
    };
    if (if_affordable(budget_, 2 * steps_for_detail, list).value_or(false)) {
      ++open;
    }
    std::erase_if(agreeing, [&](const Sizes& sizes) { return individuals_at(sizes) >= open; });
    result_.agreeing = std::move(agreeing);
    result_.tried = std::max(open, fixed_members + 1) - fixed_members - 1;
  }

  const ExactOrBall& class_level_;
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

std::optional<std::vector<MarginalForm>> affordable_forms(Marginal& marginal, Budget& budget) {
  const auto forms = [&](Budget& share) { return marginal.forms(share); };
  return if_affordable(budget, Budget::default_steps / 2, forms).value_or(std::nullopt);
}

std::optional<SizedValue> first_value(Marginal& marginal, const Box& within, Budget& budget) {
  std::vector<Box> boxes{within};
  const std::optional<std::vector<MarginalForm>> forms = affordable_forms(marginal, budget);
  if (forms) {
    boxes.clear();
    std::ranges::transform(*forms, std::back_inserter(boxes), &MarginalForm::sizes);
  }
  std::vector<Sizes> candidates;
  // Beyond the end of an unfinished walk, a smaller size with a world may have been passed over.
  std::optional<Sizes> horizon;
  for (const Box& box : boxes) {
    const SizeWalk walk =
        walk_in(with_bearing(box, marginal), walk_length(forms.has_value(), marginal), budget);
    candidates.insert(candidates.end(), walk.points.begin(), walk.points.end());
    if (!walk.covers_box && (!horizon || comes_before(walk.points.back(), *horizon))) {
      horizon = walk.points.back();
    }
  }
  std::erase_if(candidates,
                [&](const Sizes& sizes) { return horizon && comes_before(*horizon, sizes); });
  std::ranges::sort(candidates, comes_before);
  for (const Sizes& sizes : candidates) {
    budget.spend(steps_per_size);
    if (std::optional<ExactOrBall> value = marginal.at(sizes, budget)) {
      return SizedValue{sizes, std::move(*value)};
    }
  }
  if (horizon) {
    throw BudgetExceeded("sizes", "no world is possible at any size that was tried");
  }
  return std::nullopt;
}

Equivalence compare_with(const ExactOrBall& class_level, Marginal& marginal, const Box& within,
                         Budget& budget) {
  return Comparison(class_level, marginal, budget).run(within);
}

}  // namespace aggcheck
