#include "engine/aggregators/repair/compensation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/aggregators/repair/correction.hpp"
#include "engine/aggregators/repair/phrasing.hpp"
#include "engine/algebra/growth.hpp"
#include "engine/algebra/notation.hpp"
#include "engine/pipeline/product_form/summation.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/indexing.hpp"
#include "formulas/numbers/allowance.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

using Cells = std::vector<CellCorrection>;

/// One way to write a correction. The axis of a type in `whole` stands for its population's size.
struct Plan {
  std::set<AxisId> whole;
  Cells cells;

  [[nodiscard]] std::size_t length() const {
    std::size_t total = 0;
    for (const CellCorrection& cell : cells) {
      total += cell.log_factor.length();
    }
    return total;
  }
};

/// A function of the sizes is harmless, so the one that most cells have is taken off them all.
Plan less_common_part(const Plan& plan) {
  std::map<Polynomial, std::size_t> votes;
  Polynomial commonest;
  const auto counts_a_type = [&](const auto& term) {
    return std::ranges::any_of(
        term.first, [&](const auto& power) { return !plan.whole.contains(power.first); });
  };
  for (const CellCorrection& cell : plan.cells) {
    Polynomial::Terms terms = cell.log_factor.terms();
    std::erase_if(terms, counts_a_type);
    const Polynomial of_sizes(std::move(terms));
    const std::size_t count = ++votes[of_sizes];
    commonest = count > votes[commonest] ? of_sizes : commonest;
  }
  Plan result = plan;
  for (CellCorrection& cell : result.cells) {
    cell.log_factor = without_zeros(cell.log_factor - commonest);
  }
  return result;
}

/// Writes the count of one type as the population's size less the other counts.
Plan relative_to(Plan plan, AxisId type, const Axes& axes, Budget& budget) {
  Polynomial image = Polynomial::variable(type);
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axis != type && axes[axis].parent == axis && axes[axis].group == axes[type].group) {
      image = image - Polynomial::variable(axis);
    }
  }
  for (CellCorrection& cell : plan.cells) {
    cell.log_factor = substitute(cell.log_factor, {{type, image}}, budget);
  }
  plan.whole.insert(type);
  return less_common_part(plan);
}

Plan shortest_plan(const Cells& cells, const Axes& axes, Budget& budget) {
  Plan best = less_common_part({.cells = cells});
  Plan before_group = best;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    before_group = axes[axis].group == axis ? best : before_group;
    if (axes[axis].domain && axes[axis].parent == axis) {
      Plan plan = relative_to(before_group, axis, axes, budget);
      best = plan.length() < best.length() ? std::move(plan) : best;
    }
  }
  return best;
}

/// Under `#distinct` a formula's variables count falling factorials, not powers.
Plan distinct_plan(Cells cells, Budget& budget) {
  for (CellCorrection& cell : cells) {
    Polynomial::Terms terms = binomial_coefficients(cell.log_factor, budget);
    for (auto& [powers, weight] : terms) {
      for (const auto& [axis, count] : powers) {
        weight = weight / Real(cln::factorial(count));
      }
    }
    cell.log_factor = Polynomial(std::move(terms));
  }
  return less_common_part({.cells = std::move(cells)});
}

std::string variable_name(std::size_t index) {
  return index < 3 ? std::string(1, "xyz"[index]) : fmt::format("x{}", index + 1);
}

/// Under --split a formula belongs to the addition only if it mentions an added predicate.
Compensation formulas_of(const Plan& plan, const Phrasing& phrasing, const Axes& axes, bool split) {
  Compensation found;
  for (const CellCorrection& cell : plan.cells) {
    for (const auto& [powers, weight] : cell.log_factor.terms()) {
      Conjuncts conjuncts;
      std::size_t variables = 0;
      for (const auto& [axis, exponent] : powers) {
        for (std::uint32_t factor = 0; factor < exponent; ++factor) {
          const std::string variable = variable_name(variables++);
          conjuncts = conjuncts + (plan.whole.contains(axis)
                                       ? phrasing.unnamed(*axes[axis].domain, variable)
                                       : phrasing.of_type(axis, variable));
        }
      }
      conjuncts = conjuncts + phrasing.cell(cell.cell);
      found.about_child.push_back(phrasing.added_fact(conjuncts));
      if (split) {
        conjuncts.push_back(phrasing.about_added(conjuncts));
      }
      found.formulas.push_back(
          {.weight = to_expression(simplify(weight)),
           .formula = conjunction_of(conjuncts + phrasing.for_each_index(conjuncts))});
    }
  }
  return found;
}

std::string reason_for(const AcceptedCell& obstacle, const Phrasing& phrasing, const Axes& axes) {
  AxisNames names(axes.size());
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (obstacle.form.mentions(axis)) {
      names[axis] = fmt::format("#[{}]", to_string(conjunction_of(phrasing.of_type(axis, "x"))));
    }
  }
  return fmt::format(
      "summing out leaves {}, where # counts individuals. Formulas over the parents can "
      "cancel one product of powers, but not this sum, whose terms grow at different rates",
      to_string(obstacle.form, names));
}

/// g, but zero on the worlds that the given formulas rule out, since those need no correction.
Piecewise<ClosedForm> g_where_given(const ProductForm& product, Budget& budget) {
  const auto or_zero = [](const std::optional<ClosedForm>& form) {
    return form.value_or(ClosedForm());
  };
  return map_values(only_where(product.given, sum_out(product, budget), budget), or_zero, budget);
}

/// The population's initial, or else the first free letter. The formulas use u, x, y and z already.
std::string index_variable(const std::string& population, const Generic& taken) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstw";
  for (const char letter : population.substr(0, 1) + std::string(letters)) {
    std::string name(1, letter);
    const auto has_it = [&](const auto& entry) { return entry.second == name; };
    if (letters.find(letter) != std::string_view::npos && std::ranges::none_of(taken, has_it)) {
      return name;
    }
  }
  return fmt::format("w{}", taken.size());
}

class Compensating {
 public:
  Compensating(const PosedQuestion& posed, Budget& budget)
      : whole_(posed.problem.vocabulary),
        distinct_(posed.models[0].distinct),
        split_(posed.question.split),
        budget_(budget) {}

  Compensation run(const Problem& problem, const Generic& generic) {
    try {
      return directly(problem, generic);
    } catch (const OutsideFragment& outside) {
      Compensation result{.found = false, .reason = outside.what()};
      for (const Index& index : candidate_indices(problem)) {
        if (!result.found) {
          result = by_index(problem, index, generic);
        }
      }
      return result;
    }
  }

 private:
  Compensation directly(const Problem& problem, const Generic& generic) {
    const ProductForm product = product_form(problem, budget_);
    const Piecewise<ClosedForm> g =
        has_given(problem) ? g_where_given(product, budget_) : sum_out(product, budget_);
    const Correction correction = correction_for(g, product.axes, budget_);
    const Phrasing phrasing(product, whole_, generic, budget_);
    if (correction.obstacle) {
      return {.found = false, .reason = reason_for(*correction.obstacle, phrasing, product.axes)};
    }
    const auto is_linear = [](const CellCorrection& cell) { return cell.log_factor.degree() <= 1; };
    const Plan plan = distinct_ && !std::ranges::all_of(correction.cells, is_linear)
                          ? distinct_plan(correction.cells, budget_)
                          : shortest_plan(correction.cells, product.axes, budget_);
    return formulas_of(plan, phrasing, product.axes, split_);
  }

  // Factors without a chosen variable are left for a later round.
  Compensation by_index(const Problem& problem, const Index& index, const Generic& generic) {
    Part indexed{.summed = claims_of(problem).summed};
    Index narrowed{.domain = index.domain};
    for (std::size_t position = 0; position < index.chosen.size(); ++position) {
      if (index.chosen[position]) {
        indexed.factors.push_back(position);
        narrowed.chosen.push_back(index.chosen[position]);
      }
    }
    const std::size_t named = problem.vocabulary.populations[index.domain].named.size();
    Compensation all;
    for (const Problem& instance : cases_of(problem_of(problem, indexed), narrowed, budget_)) {
      Generic wider = generic;
      if (instance.vocabulary.populations[index.domain].named.size() > named) {
        const Term member{Term::Kind::constant, index.domain, static_cast<std::uint32_t>(named)};
        wider.emplace(member, index_variable(whole_.populations[index.domain].name, generic));
      }
      Compensation part = run(instance, wider);
      if (!part.found) {
        return part;
      }
      all.formulas.insert(all.formulas.end(), part.formulas.begin(), part.formulas.end());
      std::ranges::copy(part.about_child, std::back_inserter(all.about_child));
    }
    return all;
  }

  const Vocabulary& whole_;
  bool distinct_;
  bool split_;
  Budget& budget_;
};

}  // namespace

// Formulas that serve on any base are shorter, so they are tried first.
Compensation compensation_for(const Problem& part, const PosedQuestion& posed, Budget& budget) {
  const numbers::Allowance charged(budget);
  Compensating compensating(posed, budget);
  Compensation on_any_base = compensating.run(problem_of(part, claims_of(part)), {});
  if (on_any_base.found || !has_given(part)) {
    return on_any_base;
  }
  return compensating.run(part, {});
}

}  // namespace aggcheck
