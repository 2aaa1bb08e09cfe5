#include "engine/aggregators/synthesis/instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formulas/syntax/input_limits.hpp"

namespace aggcheck::aggregators {
namespace {

bool mentions_atom(const Formula& formula) {
  return formula.kind == Formula::Kind::atom ||
         std::ranges::any_of(formula.operands, mentions_atom);
}

bool mentions_quantifier(const Formula& formula) {
  return is_quantifier(formula.kind) || std::ranges::any_of(formula.operands, mentions_quantifier);
}

bool is_free_in(const Argument& variable, const Formula& formula) {
  return std::ranges::count(free_variables(formula), variable) > 0;
}

// A quantifier counts one variable. At least t tuples satisfy a formula iff t is a sum of parts
// such that, for each part, as many values of the first variable have that many completions as
// there are parts of that size or more.
class TupleCount {
 public:
  explicit TupleCount(const Formula& body) : body_(body) {}

  Formula at_least(std::uint64_t count, std::span<const Argument> variables) {
    if (++copies_ > most_copies) {
      throw BudgetExceeded("encoding-size",
                           "the encoding would have to count too many tuples of individuals");
    }
    if (variables.size() == 1) {
      return conjunction_of(count_between(count, std::nullopt, variables[0], body_));
    }
    std::vector<Conjuncts> sums;
    add_sums(count, count, 0, {}, variables, sums);
    return conjunction_of(one_of(sums));
  }

 private:
  static constexpr std::size_t most_copies = 2000;

  /// Adds each way to make up `left` of parts up to `largest`, after `parts` larger ones.
  void add_sums(std::uint64_t left, std::uint64_t largest, std::uint64_t parts,
                const Conjuncts& larger, std::span<const Argument> variables,
                std::vector<Conjuncts>& sums) {
    if (left == 0) {
      sums.push_back(larger);
    }
    for (std::uint64_t part = std::min(left, largest); part > 0; --part) {
      for (std::uint64_t times = part == 1 ? left : 1; times * part <= left; ++times) {
        const Conjuncts enough = count_between(parts + times, std::nullopt, variables[0],
                                               at_least(part, variables.subspan(1)));
        add_sums(left - times * part, part - 1, parts + times, larger + enough, variables, sums);
      }
    }
  }

  const Formula& body_;
  std::size_t copies_ = 0;
};

}  // namespace

Instances::Instances(const Site& site) : site_(site), variables_{site.counted} {
  std::ranges::copy(site.also_counted, std::back_inserter(variables_));
}

Formula Instances::any() const {
  if (!site_.guard) {
    return either_way(site_.parent);
  }
  const auto is_guarded = [&](const Argument& own) { return is_free_in(own, *site_.guard); };
  return std::ranges::all_of(variables_, is_guarded)
             ? *site_.guard
             : conjunction_of({*site_.guard, either_way(site_.parent)});
}

Conjuncts Instances::with(bool value) const {
  return conjuncts_in(site_.guard.value_or(Formula())) +
         conjuncts_in(with_value(site_.parent, value));
}

Formula Instances::some() const {
  Formula formula = site_.guard.value();
  for (auto variable = variables_.rbegin(); variable != variables_.rend(); ++variable) {
    if (is_free_in(*variable, formula)) {
      formula = quantified(Formula::Kind::exists, *variable, std::move(formula));
    }
  }
  return formula;
}

Conjuncts Instances::count_in(const Interval& count, const Formula& body) const {
  const auto high = count.bounded() ? std::optional(count.high) : std::nullopt;
  if (high.value_or(count.low) > max_counting_bound) {
    throw BudgetExceeded("encoding-size", "the encoding would have to count beyond 10^9");
  }
  if (variables_.size() == 1) {
    return count_between(count.low, high, variables_[0], body);
  }
  TupleCount tuples(body);
  Conjuncts conjuncts;
  if (count.low > 0) {
    conjuncts.push_back(tuples.at_least(count.low, variables_));
  }
  if (high) {
    conjuncts.push_back(negated(tuples.at_least(*high + 1, variables_)));
  }
  return conjuncts;
}

Formula Instances::about_others(Formula formula, std::size_t number) const {
  NameSet taken;
  add_argument_names(conjunction_of({site_.child, site_.parent, any(), formula}), taken);
  for (const Argument& variable : variables_) {
    Argument other{.name = fmt::format("{}{}", variable.name, number), .domain = variable.domain};
    while (!taken.insert(other.name).second) {
      other.name += '_';
    }
    formula = with_argument(std::move(formula), variable, other);
  }
  return formula;
}

bool Instances::has_fixed_number() const {
  return !site_.guard || !mentions_atom(*site_.guard);
}

std::optional<Conjuncts> Instances::fixed_candidates() const {
  Conjuncts conjuncts = conjuncts_in(site_.guard.value_or(Formula()));
  std::erase_if(conjuncts, [&](const Formula& conjunct) { return !occur_in(conjunct); });
  return std::ranges::any_of(conjuncts, mentions_atom) ? std::nullopt : std::optional(conjuncts);
}

bool Instances::are_plain() const {
  return variables_.size() == 1 && !mentions_quantifier(conjunction_of(with(true)));
}

bool Instances::occur_in(const Formula& formula) const {
  return std::ranges::any_of(variables_,
                             [&](const Argument& own) { return is_free_in(own, formula); });
}

Conjuncts conjuncts_in(const Formula& formula) {
  if (formula.kind != Formula::Kind::conjunction) {
    return formula.kind == Formula::Kind::truth ? Conjuncts() : Conjuncts{formula};
  }
  Conjuncts conjuncts;
  for (const Formula& operand : formula.operands) {
    conjuncts = std::move(conjuncts) + conjuncts_in(operand);
  }
  return conjuncts;
}

Formula declare_hidden(Encoding& encoding, const Site& site, const std::string& purpose,
                       const std::vector<Argument>& variables) {
  Formula atom =
      atom_formula(site.hidden_name(encoding.hidden.size(), purpose), site.child.arguments);
  std::ranges::copy(variables, std::back_inserter(atom.arguments));
  Predicate& declared = encoding.hidden.emplace_back(Predicate{.name = atom.predicate});
  for (const Argument& argument : atom.arguments) {
    declared.slots.push_back({.domain = argument.domain});
  }
  return atom;
}

}  // namespace aggcheck::aggregators
