// A model's weight is the product of those of its parts. So if each part of the text weighs the
// worlds as its part of the model does, up to a factor of the sizes alone, the distributions agree.
#include "engine/aggregators/synthesis/translation.hpp"

#include <algorithm>
#include <span>

#include "engine/verdicts/deciding/verdict.hpp"
#include "formulas/writing/printer.hpp"
#include "formulas/writing/read_back.hpp"

namespace aggcheck::aggregators {
namespace {

/// Few enough that a comparison which no proof will end does not hold up the file.
constexpr std::uint64_t translation_steps = Budget::default_steps / 10;

/// False if the text does not have the digits that the printer reports.
bool restore_weights(Model& text, const std::vector<RoundedWeight>& roundings) {
  std::vector<Expression*> weights;
  for (Statement& statement : text.statements) {
    if (statement.weight) {
      weights.push_back(&*statement.weight);
    }
  }
  for (const RoundedWeight& rounding : roundings) {
    if (rounding.formula >= weights.size() ||
        rational_value(*weights[rounding.formula]) != rounding.written) {
      return false;
    }
    *weights[rounding.formula] = rounding.exact;
  }
  return true;
}

bool has_all(const std::vector<std::string>& names, const std::vector<std::string>& wanted) {
  const NameSet known(names.begin(), names.end());
  return std::ranges::all_of(wanted, [&](const std::string& name) { return known.contains(name); });
}

/// The printer may name a child that went without saying, and add hidden predicates and a domain.
bool keeps_directives(const Model& text, const Model& model) {
  const auto nodes = [](const Model& own) {
    return directive_lines(Model{.specification = own.specification});
  };
  return (model.children.empty() || text.children == model.children) &&
         has_all(text.hidden, model.hidden) && has_all(text.fixed, model.fixed) &&
         text.addition_from.has_value() == model.addition_from.has_value() &&
         nodes(text) == nodes(model);
}

Model part_of(const Model& model, std::size_t from, std::size_t to) {
  const auto lines = std::span(model.statements).subspan(from, to - from);
  return {.domains = model.domains,
          .predicates = model.predicates,
          .parameters = model.parameters,
          .statements = {lines.begin(), lines.end()},
          .fixed = model.fixed,
          .distinct = model.distinct};
}

TranslationCheck compare_parts(Model text, Model model, Budget& budget) {
  const Question question{.kind = Question::Kind::distribution, .other = Source{}};
  const PosedQuestion posed = pose(question, {std::move(text), std::move(model)});
  Budget share = budget.share(translation_steps);
  Outcome outcome = judge(posed, share).outcome;
  // The attempts at a proof may have left no steps for even the least size.
  if (outcome.holds == Answer::undecided && outcome.obstacle.covered.value_or(0) == 0 &&
      posed.refutable && posed.small_sizes.empty()) {
    Budget more = budget.share(translation_steps);
    outcome = search(posed.problem, std::move(outcome.obstacle), more, {});
  }
  if (outcome.obstacle.limit == "timeout") {
    throw BudgetExceeded(outcome.obstacle.limit, outcome.obstacle.reason);
  }
  if (outcome.holds == Answer::no) {
    return {.same = Answer::no, .reason = "the text that was built has another distribution"};
  }
  return {outcome.holds, outcome.obstacle.covered, outcome.obstacle.reason};
}

/// Where the parts of the text and of the model end, but for the last ones.
using Cuts = std::vector<std::pair<std::size_t, std::size_t>>;

/// The sum over a new predicate is a factor of one part only if no other part has it.
bool shares_new_predicate(const Model& part, const Model& model, NameSet& met) {
  NameSet used;
  for (const Statement& statement : part.statements) {
    add_predicate_names(statement.formula, used);
  }
  return std::ranges::any_of(used, [&](const std::string& name) {
    return find_predicate(model, name) == nullptr && !met.insert(name).second;
  });
}

TranslationCheck compare_at(Cuts cuts, const Model& text, const Model& model, Budget& budget) {
  cuts.emplace_back(text.statements.size(), model.statements.size());
  TranslationCheck result{.same = Answer::yes};
  std::pair<std::size_t, std::size_t> from;
  NameSet met;
  for (const auto& to : cuts) {
    Model written = part_of(text, from.first, to.first);
    Model wanted = part_of(model, from.second, to.second);
    from = to;
    if (shares_new_predicate(written, model, met)) {
      return {.reason = "its parts share a new predicate"};
    }
    if (to_string(written) == to_string(wanted)) {
      continue;
    }
    TranslationCheck check = compare_parts(std::move(written), std::move(wanted), budget);
    if (check.same == Answer::no) {
      return check;
    }
    const bool is_weaker =
        result.same == Answer::yes || check.compared_up_to < result.compared_up_to;
    if (check.same == Answer::undecided && is_weaker) {
      result = std::move(check);
    }
  }
  return result;
}

/// All formulas at once are quicker, since most of them cancel. One at a time, more is decided.
TranslationCheck compare_translation(const Model& text, const Model& model,
                                     const std::vector<std::size_t>& ends, Budget& budget) {
  Cuts cuts;
  if (model.addition_from && text.addition_from) {
    cuts.emplace_back(*text.addition_from, *model.addition_from);
  }
  TranslationCheck whole = compare_at(cuts, text, model, budget);
  if (whole.same != Answer::undecided || ends.size() < 2 || ends.back() != text.statements.size()) {
    return whole;
  }
  Cuts lines;
  lines.reserve(model.statements.size());
  for (std::size_t line = 0; line < model.statements.size(); ++line) {
    lines.emplace_back(ends.at(line), line + 1);
  }
  const bool keeps_base =
      cuts.empty() || cuts[0] == Cuts::value_type() || std::ranges::count(lines, cuts[0]) > 0;
  TranslationCheck apart = keeps_base ? compare_at(std::move(lines), text, model, budget) : whole;
  return apart.same == Answer::undecided ? std::move(whole) : std::move(apart);
}

}  // namespace

TranslationCheck check_translation(const Model& model, const PrintedModel& printed,
                                   Budget& budget) {
  try {
    Model text =
        read_translation({.name = "the translation", .text = printed.text}, printed.renamed, model);
    if (!restore_weights(text, printed.roundings) || !keeps_directives(text, model)) {
      return {.same = Answer::no,
              .reason = "the text that was built has other weights or directives"};
    }
    return compare_translation(text, model, printed.ends, budget);
  } catch (const InputError& error) {
    return {.same = Answer::no,
            .reason = "the text that was built cannot be read back: " + error.diagnostic().message};
  }
}

}  // namespace aggcheck::aggregators
