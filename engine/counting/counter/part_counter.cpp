#include "engine/counting/counter/part_counter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/algebra/affordable.hpp"
#include "engine/counting/counter/difficulty.hpp"
#include "engine/counting/counter/totals.hpp"
#include "engine/counting/counter/witnesses.hpp"

namespace aggcheck {
namespace {

constexpr std::uint64_t steps_for_short_try = Budget::default_steps / 15;
constexpr std::uint64_t steps_for_long_try = Budget::default_steps / 2;
constexpr std::uint64_t steps_for_totals = Budget::default_steps / 3;
constexpr std::uint64_t steps_for_smaller_sizes = Budget::default_steps / 30;
constexpr std::uint64_t largest_grounded_size = 1000;
constexpr std::uint64_t most_listed_values = 32;
constexpr double most_groundings = 100'000;
constexpr double most_groundings_for_cells = 2000;
/// Where three unnamed individuals or many kinds are ground, nearly all atoms are linked.
constexpr double most_wide_groundings = 10'000;
constexpr double most_wide_groundings_for_cells = 250;

using Domains = std::set<DomainId>;

/// The source of a formula on the command line is named after its flag.
std::string formula_at(const Span& span) {
  if (!span.source) {
    return "a formula";
  }
  return span.source->name.starts_with("--") ? "the formula of " + span.source->name
                                             : fmt::format("the formula on line {}", span.line());
}

}  // namespace

class PartCounter::Attempts {
 public:
  Attempts(PartCounter& counter, const CountedPart& part, const Vocabulary& vocabulary, Sizes sizes,
           long precision)
      : counter_(counter),
        part_(part),
        vocabulary_(vocabulary),
        sizes_(std::move(sizes)),
        precision_(precision) {
    for (const Factor& factor : part.factors) {
      if (difficulty_of(factor, *counter.graph_, sizes_, {}).width > 0) {
        general_.push_back(&factor);
      }
    }
    const Difficulty all = difficulty({});
    ranged_over_ = all.ranged_over;
    for (const DomainId domain : all.counted) {
      if (vocabulary.populations[domain].extent != Population::Extent::open) {
        values_.insert(domain);
      }
    }
    // Members that formulas name are ground already, and may be linked only thinly.
    Domains named = values_;
    for (const DomainId domain : ranged_over_) {
      if (vocabulary.populations[domain].named.size() > sizes_[domain] / 2) {
        named.insert(domain);
      }
    }
    has_few_names_ = named == values_;
    is_wide_ = part.groups.empty() && difficulty(named).width > 2;
  }

  std::optional<Quantity> mean(bool is_thorough, Budget& budget) {
    if (std::optional<Quantity> value = by_listed_values(budget)) {
      return value;
    }
    if (std::optional<Quantity> value = by_few_groundings(budget)) {
      return value;
    }
    for (const Domains& grounded : groundings()) {
      const Difficulty left = difficulty(grounded);
      const bool is_ground = left.ranged_over.empty();
      const bool is_dense = is_ground && (kinds_ || is_wide_);
      if (left.groundings > (is_dense ? most_dense_groundings() : most_groundings)) {
        continue;
      }
      const bool suits_rules = left.width <= 2 && left.counted.empty();
      std::optional<Quantity> value;
      if (suits_rules || !is_thorough) {
        const bool is_long = is_ground && is_thorough;
        value = by_rules(grounded, is_long ? steps_for_long_try : steps_for_short_try, budget);
      }
      const double most = is_dense ? most_wide_groundings_for_cells : most_groundings_for_cells;
      if (!value && is_thorough && left.groundings <= most) {
        value = by_cells(grounded, budget);
      }
      if (!value && !left.counted.empty() && !std::exchange(has_tried_totals_, true)) {
        value = by_totals(budget);
      }
      if (!value && is_thorough && !is_ground) {
        // Splitting a handful of individuals by counts costs more than grounding them.
        const bool is_small =
            left.width > 2 && difficulty(ranged_over_).groundings <= most_wide_groundings_for_cells;
        value = by_rules(grounded, is_small ? steps_for_smaller_sizes : steps_for_long_try, budget);
      }
      if (value) {
        return value;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] BudgetExceeded refusal(Budget& budget) const {
    if (symbolic_limit_) {
      return *symbolic_limit_;
    }
    const auto measure = [&](const Factor& factor) {
      const Difficulty own = difficulty_of(factor, *counter_.graph_, sizes_, values_);
      return std::tuple(factor.span.source != nullptr, own.width > 2, !own.counted.empty(),
                        predicates_in(*counter_.graph_, factor.formula) == entangled_, own.width,
                        own.gates);
    };
    const Factor& hardest = *std::ranges::max_element(part_.factors, {}, measure);
    const auto [has_line, is_wide, counts, is_entangled, width, gates] = measure(hardest);
    std::string cause = "links too many atoms with the others";
    const bool has_kinds = kinds_ && !is_wide && !counts;
    if (has_kinds) {
      cause = fmt::format("and those linked to it treat {} kinds of individual differently",
                          kinds_->kinds);
    } else if (is_wide) {
      cause = fmt::format("relates {} individuals at once", width);
    } else if (counts) {
      cause = "has a counting quantifier";
    }
    const std::uint64_t size = has_kinds ? kinds_->largest_size : size_that_works(budget);
    return {"grounding",
            fmt::format(
                "the model cannot be counted at these sizes, as {} {}{}", formula_at(hardest.span),
                cause, size > 0 ? fmt::format("; sizes up to {} would work", size) : names_text())};
  }

 private:
  /// Unnamed individuals of too many kinds are all linked, so the width is their number.
  [[nodiscard]] double most_dense_groundings() const {
    return kinds_ && has_few_names_ ? most_groundings_for_cells : most_wide_groundings;
  }

  /// Why named individuals may be what is in the way, or nothing if there are few.
  [[nodiscard]] std::string names_text() const {
    constexpr std::size_t fewest_to_blame = 8;
    std::set<Term> members;
    for (const Factor& factor : part_.factors) {
      const std::vector<Term>& terms = counter_.graph_->gate(factor.formula).free;
      const auto is_named = [&](Term term) {
        return term.kind == Term::Kind::constant && ranged_over_.contains(term.domain) &&
               vocabulary_.populations[term.domain].extent == Population::Extent::open;
      };
      if (std::ranges::count_if(terms, is_named) > 1) {
        std::ranges::copy_if(terms, std::inserter(members, members.end()), is_named);
      }
    }
    if (members.size() < fewest_to_blame) {
      return "";
    }
    return fmt::format(
        "; the formulas or the evidence relate {} named individuals, who are taken one by one, so "
        "relate fewer, or say with --closed that the atoms that are not listed are false",
        members.size());
  }

  [[nodiscard]] Difficulty difficulty(const Domains& grounded) const {
    Difficulty all;
    for (const Factor* factor : general_) {
      Difficulty own = difficulty_of(*factor, *counter_.graph_, sizes_, grounded);
      all.counted.merge(own.counted);
      all.ranged_over.merge(own.ranged_over);
      all.largest_bound = std::max(all.largest_bound, own.largest_bound);
      all.width = std::max(all.width, own.width);
      all.groundings = std::max(all.groundings, own.groundings);
    }
    return all;
  }

  /// The sets of populations to ground, in the order in which they are tried. The values of
  /// functions come first, but a fixed domain is not bound to be grounded.
  [[nodiscard]] std::vector<Domains> groundings() const {
    std::vector<DomainId> order(ranged_over_.begin(), ranged_over_.end());
    std::ranges::stable_sort(order, {}, [&](DomainId domain) { return sizes_[domain]; });
    std::vector<Domains> all;
    const auto add = [&](const Domains& grounded) {
      const auto is_small = [&](DomainId of) { return sizes_[of] <= largest_grounded_size; };
      if (std::ranges::all_of(grounded, is_small) && std::ranges::count(all, grounded) == 0) {
        all.push_back(grounded);
      }
    };
    // A fixed domain that is counted in unary formulas alone is best left to the cells.
    const bool is_unary =
        !order.empty() && std::ranges::all_of(part_.factors, [&](const Factor& factor) {
          return std::ranges::all_of(predicates_in(*counter_.graph_, factor.formula), [&](auto id) {
            return vocabulary_.relations[id].domains.size() <= 1;
          });
        });
    if (!is_unary || ranged_over_.size() > 1 || sizes_[order[0]] <= 16) {
      add(values_);
    }
    add({});
    for (Domains grounded : {values_, Domains()}) {
      add(grounded);
      for (const DomainId domain : order) {
        grounded.insert(domain);
        add(grounded);
      }
    }
    return all;
  }

  /// A function may take its values in a small population. Once those are listed, no quantifier
  /// counts, and the rules have the other populations to themselves.
  std::optional<Quantity> by_listed_values(Budget& budget) {
    const Difficulty all = difficulty({});
    const auto is_small = [&](DomainId domain) { return sizes_[domain] <= most_listed_values; };
    if (all.counted == values_ || all.largest_bound > 2 ||
        !std::ranges::all_of(all.counted, is_small)) {
      return std::nullopt;
    }
    const Difficulty left = difficulty(all.counted);
    if (left.ranged_over.empty() || left.width > 2 || left.groundings > most_groundings) {
      return std::nullopt;
    }
    return by_rules(all.counted, steps_for_short_try, budget);
  }

  /// Where the lifted rules do not fit, a failed try of another costs more than grounding a few.
  std::optional<Quantity> by_few_groundings(Budget& budget) {
    constexpr double few = 64;
    const Difficulty left = difficulty(values_);
    const bool is_hard = left.width > 2 || (left.width == 2 && !left.counted.empty());
    const auto is_small = [&](DomainId domain) { return sizes_[domain] <= most_listed_values; };
    if (!is_hard || difficulty(ranged_over_).groundings > few ||
        !std::ranges::all_of(ranged_over_, is_small)) {
      return std::nullopt;
    }
    return by_rules(ranged_over_, steps_for_short_try, budget);
  }

  /// Nothing if `work` meets a limit. The timeout ends the question.
  template <class Work>
  std::optional<Quantity> tried(std::uint64_t steps, Budget& budget, Work work) {
    std::optional<Quantity> value;
    try {
      const auto limit = run_on_share(budget, steps, [&](Budget& share) { value = work(share); });
      if (limit && limit->limit() == "symbolic-terms") {
        symbolic_limit_ = limit;
      }
    } catch (const OutsideFragment&) {
      value.reset();
    }
    return value;
  }

  std::optional<Quantity> by_rules(const Domains& grounded, std::uint64_t steps, Budget& budget) {
    return tried(steps, budget, [&](Budget& share) {
      const NamedPart named =
          with_needed_names(part_, sizes_, grounded, true, *counter_.graph_, share);
      const LiftedForm form = lifted_form(named, sizes_, counter_.graph_, share);
      try {
        return counter_.rules_.mean(form.problem, precision_, steps, share) *
               two_to_the(form.added_atoms, precision_);
      } catch (const std::runtime_error& failure) {
        if (const auto* wide = dynamic_cast<const TooEntangled*>(&failure)) {
          entangled_ = wide->predicates;
        }
        if (!kinds_ && steps == steps_for_long_try) {
          kinds_ = counter_.rules_.refused();
        }
        throw;
      }
    });
  }

  std::optional<Quantity> by_cells(const Domains& grounded, Budget& budget) {
    // What is too wide for tables has too many cells as well, unless hard formulas leave few.
    const std::uint64_t steps =
        entangled_ ? steps_for_smaller_sizes : steps_for_long_try + steps_for_short_try;
    return tried(steps, budget, [&](Budget& share) {
      const NamedPart named =
          with_needed_names(part_, sizes_, grounded, false, *counter_.graph_, share);
      return counter_.cells_.mean(named, vocabulary_.relations, sizes_, precision_, share);
    });
  }

  std::optional<Quantity> by_totals(Budget& budget) {
    const auto mean_of = [&](const CountedPart& term, const Vocabulary& vocabulary, Budget& share) {
      return Attempts(counter_, term, vocabulary, sizes_, precision_).mean(false, share);
    };
    return tried(steps_for_totals, budget, [&](Budget& share) {
      return sum_over_totals(part_, vocabulary_, sizes_, precision_, *counter_.graph_, mean_of,
                             steps_for_totals, share);
    });
  }

  /// The largest size of the populations at which a short try succeeds, or zero.
  [[nodiscard]] std::uint64_t size_that_works(Budget& budget) const {
    std::uint64_t least = 1;
    std::uint64_t most = 0;
    for (const DomainId domain : ranged_over_) {
      const Population& population = vocabulary_.populations[domain];
      if (population.extent == Population::Extent::open) {
        least = std::max<std::uint64_t>(least, population.named.size());
        most = std::max(most, sizes_[domain]);
      }
    }
    Budget share = budget.share(steps_for_smaller_sizes);
    std::uint64_t works = 0;
    for (std::uint64_t size = least; size < most && part_.groups.empty(); size += 1 + size / 8) {
      Sizes smaller = sizes_;
      for (const DomainId domain : ranged_over_) {
        if (vocabulary_.populations[domain].extent == Population::Extent::open) {
          smaller[domain] = std::min(smaller[domain], size);
        }
      }
      if (!Attempts(counter_, part_, vocabulary_, smaller, precision_).mean(false, share)) {
        break;
      }
      works = size;
    }
    return works;
  }

  PartCounter& counter_;
  const CountedPart& part_;
  const Vocabulary& vocabulary_;
  Sizes sizes_;
  long precision_;
  /// The factors that have a variable, free or bound.
  std::vector<const Factor*> general_;
  Domains ranged_over_;
  /// The fixed domains that a quantifier counts, as it does the values of a function.
  Domains values_;
  bool is_wide_ = false;
  bool has_few_names_ = false;
  bool has_tried_totals_ = false;
  std::optional<TooManyKinds> kinds_;
  /// The predicates of a formula at which elimination was refused.
  std::optional<std::vector<PredicateId>> entangled_;
  std::optional<BudgetExceeded> symbolic_limit_;
};

Quantity PartCounter::mean(const CountedPart& part, const Vocabulary& vocabulary,
                           const Sizes& sizes, long precision, Budget& budget) {
  Attempts attempts(*this, part, vocabulary, sizes, precision);
  std::optional<Quantity> value = attempts.mean(true, budget);
  if (!value) {
    throw attempts.refusal(budget);
  }
  return std::move(*value);
}

}  // namespace aggcheck
