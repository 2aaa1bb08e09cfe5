#include "engine/aggregators/repair/repair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/repair/compensation.hpp"
#include "engine/aggregators/repair/completion.hpp"
#include "engine/aggregators/repair/copies.hpp"
#include "engine/aggregators/repair/impossibility.hpp"
#include "engine/aggregators/repair/rebalancing.hpp"
#include "engine/aggregators/repair/revision.hpp"
#include "engine/aggregators/synthesis/conditional.hpp"
#include "engine/aggregators/synthesis/order_builder.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {
namespace {

using aggregators::Conditional;
using aggregators::Design;
using aggregators::Encoding;
using aggregators::Passage;
using aggregators::Passages;
using Method = Repair::Method;

/// Each round repairs one independent part, or what remains after the sound children.
constexpr int max_rounds = 200;
/// The compensation for several children at once is a sum over all their values.
constexpr std::size_t most_children_at_once = 4;

/// The added predicates that a refutation sums out before it comes to the fault.
std::set<std::string> sound_children(const Outcome& outcome) {
  std::set<std::string> names;
  for (const Step* step = outcome.proof ? &*outcome.proof : nullptr;
       step != nullptr && !step->premises.empty(); step = &step->premises.back()) {
    for (std::size_t part = 0; part + 1 < step->parts.size(); ++part) {
      for (const PredicateId predicate : step->parts[part].summed) {
        names.insert(step->problem.vocabulary.relations[predicate].name);
      }
    }
  }
  return names;
}

/// Whether the addition has a formula over the parents alone.
bool weighs_parents_alone(const PosedQuestion& posed) {
  const AddedPredicates added{posed.children, posed.hidden};
  const std::vector<Statement>& statements = posed.models[0].statements;
  for (std::size_t line = 0; line < statements.size(); ++line) {
    if (!added.first_in(statements[line].formula) && !is_in_base(posed, added, line)) {
      return true;
    }
  }
  return false;
}

/// Formulas over the parents alone are often a base that the user forgot to name.
std::vector<std::string> notes_on_base(const PosedQuestion& posed) {
  const AddedPredicates added{posed.children, posed.hidden};
  const auto count = std::ranges::count_if(
      posed.models[0].statements,
      [&](const Statement& statement) { return !added.first_in(statement.formula); });
  if (posed.question.split || posed.models[0].addition_from || count == 0) {
    return {};
  }
  return {
      fmt::format("The addition includes {} with no added predicate, whose effect the repair "
                  "cancels; --split keeps such formulas as the base",
                  counted(static_cast<std::uint64_t>(count), "formula"))};
}

/// Under --split a formula belongs to the addition only if it mentions an added predicate.
void keep_out_of_base(Encoding& encoding, const Formula& child,
                      const std::vector<std::string>& children) {
  std::vector<std::string> hidden;
  std::ranges::transform(encoding.hidden, std::back_inserter(hidden), &Predicate::name);
  const AddedPredicates added{children, hidden};
  for (Passage& passage : encoding.passages) {
    for (Statement& statement : passage.statements) {
      if (!added.first_in(statement.formula)) {
        statement.formula = conjunction_of({statement.formula, either_way(child)});
      }
    }
  }
}

class Repairer {
 public:
  Repairer(const PosedQuestion& original, const aggregators::Wishes& wishes, const Budget& budget)
      : original_(std::make_shared<const PosedQuestion>(original)),
        wishes_(wishes),
        budget_(budget),
        parent_(aggregators::sole_parent(original).value_or("")),
        notes_(notes_on_base(original)) {}

  [[nodiscard]] Repair by_any_method(const Outcome& outcome) const {
    const Revision revision = with_settings(revision_of(*original_));
    Repair result = without_copies(revision, outcome);
    if (result.written && (!wishes_.allow_order || result.written->goal.tolerance == Real())) {
      return result;
    }
    if (!wishes_.allow_order) {
      return with_order_option(std::move(result), revision);
    }
    std::optional<Repair> copied = by_copies(revision);
    if (copied && !copied->written && !result.written) {
      result.reason += fmt::format("; and with a hidden order, {}", copied->reason);
    }
    return copied && copied->written ? std::move(*copied) : std::move(result);
  }

  [[nodiscard]] Repair without_copies(const Revision& revision, const Outcome& outcome) const {
    Repair compensated = by_compensation(revision, Method::compensated, outcome);
    if (compensated.found == Answer::yes) {
      return compensated;
    }
    if (const std::optional<Revision> pruned = without_unlinked(revision)) {
      Budget budget = budget_;
      Repair result =
          by_compensation(*pruned, Method::pruned, judge(pruned->posed, budget).outcome);
      if (result.found == Answer::yes) {
        return result;
      }
    }
    if (outcome.holds != Answer::no) {
      return compensated;
    }
    compensated.options = {
        "Write the child as a specification, such as 'P(Hard(c)) = sigmoid(1.2*n1) of Takes(s,c) ^ "
        "Smart(s)', and give it to 'aggcheck compile' with --epsilon E or --allow-order"};
    Repair result = by_synthesis(revision).value_or(std::move(compensated));
    if (Budget budget = budget_; result.found == Answer::undecided && excludes_hidden() &&
                                 !wishes_.epsilon && is_unsaturated(*original_, budget)) {
      result.found = Answer::no;
      result.reason = fmt::format(
          "the odds of {} depend on the parents' counts however large these are, which takes a "
          "side effect or a hidden predicate (Theorem 4 of Buchman and Poole)",
          original_->children[0]);
    }
    return result;
  }

  /// `outcome` is that of the revision's own question.
  [[nodiscard]] Repair by_compensation(const Revision& revision, Method method,
                                       const Outcome& outcome) const {
    const std::set<std::string> sound = sound_children(outcome);
    const std::size_t open =
        revision.posed.children.size() + revision.posed.hidden.size() - sound.size();
    if (outcome.holds == Answer::yes || open < 2) {
      return in_rounds(revision, method, outcome, {});
    }
    if (open > most_children_at_once) {
      std::optional<Repair> result = child_by_child(revision, method, sound);
      return result ? std::move(*result) : in_rounds(revision, method, outcome, {});
    }
    try {
      Repair at_once = in_rounds(revision, method, outcome, {});
      if (at_once.written) {
        return at_once;
      }
      return child_by_child(revision, method, sound).value_or(std::move(at_once));
    } catch (const BudgetExceeded&) {
      if (std::optional<Repair> result = child_by_child(revision, method, sound)) {
        return std::move(*result);
      }
      throw;
    }
  }

 private:
  /// Nothing unless that gives a repair.
  [[nodiscard]] std::optional<Repair> child_by_child(const Revision& revision, Method method,
                                                     const std::set<std::string>& sound) const {
    Budget budget = budget_;
    const std::optional<std::vector<Statement>> formulas =
        rebalancing_of(revision.posed, sound, budget);
    if (!formulas || formulas->empty()) {
      return std::nullopt;
    }
    // The gate proves it in any case.
    Outcome outcome{.holds = Answer::yes};
    if (weighs_parents_alone(revision.posed)) {
      Model model = revision.posed.models[0];
      std::ranges::copy(*formulas, std::back_inserter(model.statements));
      budget = budget_;
      outcome = judge(posed_about(revision.posed, std::move(model)), budget).outcome;
    }
    Repair result = in_rounds(revision, method, std::move(outcome), {.statements = *formulas});
    return result.written ? std::optional(std::move(result)) : std::nullopt;
  }

  /// `outcome` is that of the revision's question with the formulas of the passage.
  [[nodiscard]] Repair in_rounds(const Revision& revision, Method method, Outcome outcome,
                                 Passage passage) const {
    Budget budget = budget_;
    Model model = revision.posed.models[0];
    std::ranges::copy(passage.statements, std::back_inserter(model.statements));
    for (int round = 0; round < max_rounds && outcome.holds == Answer::no; ++round) {
      if (outcome.proof->rule == Step::Rule::sizes) {
        return {.reason = "a compensation needs weights that are finite at all sizes"};
      }
      const Step& witness = witness_of(*outcome.proof);
      if (witness.analysis->violation->fault != Fault::side_effect) {
        return {.reason =
                    "the hard formulas make an assignment of the parents impossible, so the "
                    "conditional distribution is undefined there; --split takes those over the "
                    "parents alone for the base"};
      }
      const Compensation found = compensation_for(witness.problem, revision.posed, budget);
      if (!found.found) {
        return {.reason = found.reason};
      }
      if (found.formulas.empty()) {
        break;
      }
      std::ranges::copy(found.formulas, std::back_inserter(passage.statements));
      std::ranges::copy(found.formulas, std::back_inserter(model.statements));
      outcome = judge(posed_about(revision.posed, model), budget).outcome;
    }
    if (outcome.holds != Answer::yes) {
      return {.reason = passage.statements.empty() && outcome.holds == Answer::undecided
                            ? outcome.obstacle.reason
                            : "the compensating formulas that were found could not be proved to "
                              "suffice"};
    }
    if (method == Method::compensated && passage.statements.empty()) {
      return through_gate(source_with(revision, {}), Method::unchanged, {});
    }
    passage.comments = notes_;
    if (!passage.statements.empty()) {
      passage.comments.emplace_back(
          "These formulas cancel the side effect. They do not change the conditional "
          "distribution.");
    }
    return through_gate(source_with(revision, for_dialect({passage})[0]), method, notes_);
  }

  /// A repair may keep the hidden predicates that the file has, and no theorem limits those.
  [[nodiscard]] bool excludes_hidden() const {
    return !wishes_.allow_hidden && original_->hidden.empty();
  }

  [[nodiscard]] Passages for_dialect(Passages passages) const {
    if (!wishes_.splits_weights) {
      return passages;
    }
    const AddedPredicates added{original_->children, original_->hidden};
    std::vector<Predicate> parents = original_->models[0].predicates;
    std::erase_if(parents, [&](const Predicate& own) { return added.contains(own.name); });
    return by_cases(std::move(passages), parents);
  }

  [[nodiscard]] Repair through_gate(const Source& text, Method method,
                                    std::vector<std::string> notes,
                                    aggregators::Goal goal = {}) const {
    goal.frame = {.other = original_->question.other, .split = original_->question.split};
    goal.children = original_->children;
    goal.wanted = original_;
    goal.parent = goal.parent.empty() ? parent_ : goal.parent;
    Budget budget = budget_;
    aggregators::Verification verified = verify(text, goal, budget);
    if (verified.written) {
      verified.written->models[0].grammar = original_->models[0].grammar;
    }
    return {.found = verified.written ? Answer::yes : Answer::undecided,
            .method = method,
            .written = std::move(verified.written),
            .notes = std::move(notes),
            .reason = std::move(verified.reason)};
  }

  // A repair is an encoding of the aggregator once all other parents and sizes are fixed. So a
  // proof that there is no encoding carries over, provided that it rests on no split that does not
  // count.
  [[nodiscard]] Repair refusal(const Design& failed, const Conditional& conditional) const {
    const bool all_splits_count = conditional.total && !has_given(original_->problem);
    Repair result{.reason = failed.reason, .options = failed.options};
    if (failed.found != Answer::no) {
      if (!original_->weights.example().empty()) {
        result.options.emplace_back("--set gives the parameters values, which may settle it");
      }
    } else if (!all_splits_count) {
      result.reason += "; but that may rest on counts that the hard formulas rule out";
    } else if (!excludes_hidden()) {
      result.reason += "; but that holds only without hidden predicates";
    } else {
      result.found = Answer::no;
    }
    return result;
  }

  /// Nothing unless the addition has an aggregator.
  [[nodiscard]] std::optional<Repair> by_synthesis(const Revision& revision) const {
    const PosedQuestion& posed = revision.posed;
    Budget budget = budget_;
    const std::optional<Conditional> conditional =
        aggregators::conditional_of(posed, parent_, budget);
    if (!conditional) {
      return std::nullopt;
    }
    const aggregators::Site site = aggregators::site_of(
        posed.children[0], *find_predicate(posed.models, parent_), posed.models);
    Design found = best_design(*conditional, site, wishes_, budget);
    if (found.found != Answer::yes) {
      return refusal(found, *conditional);
    }
    return encoded_anew(revision, site, std::move(found), Method::synthesized, conditional->total);
  }

  /// Nothing unless the children have one unary parent.
  [[nodiscard]] std::optional<Repair> by_copies(const Revision& revision) const {
    std::optional<aggregators::Copies> copies = aggregators::copies_of(revision.posed);
    if (!copies) {
      return std::nullopt;
    }
    return encoded_anew(revision, copies->site, {.encoding = std::move(copies->encoding)},
                        Method::copied, copies->total);
  }

  /// The refusal, with --allow-order among its options if that would give a repair and no cheaper
  /// flag is known to give an exact one.
  [[nodiscard]] Repair with_order_option(Repair refused, const Revision& revision) const {
    const auto allows = [](const std::string& option) { return option.starts_with("--allow-"); };
    try {
      if (std::ranges::none_of(refused.options, allows) &&
          by_copies(revision).value_or(Repair()).written) {
        refused.options.emplace_back(aggregators::order_option);
      }
    } catch (const BudgetExceeded&) {
      // The flag would end at the same limit, and the refusal stands without it.
    }
    return refused;
  }

  /// The encoding takes the place of the addition. Unless `total`, that rules some parents out.
  [[nodiscard]] Repair encoded_anew(const Revision& revision, const aggregators::Site& site,
                                    Design found, Method method, bool total) const {
    const PosedQuestion& posed = revision.posed;
    const std::string& parent = site.parent.predicate;
    Model model = without_addition(posed);
    if (model.distinct && !model.statements.empty()) {
      return Repair{.reason = "a new encoding cannot share a file with a #distinct base",
                    .options = {"--base takes the base from a file of its own"}};
    }
    model.distinct = false;
    if (find_predicate(model, parent) == nullptr) {
      model.predicates.push_back(*find_predicate(posed.models, parent));
    }
    if (posed.question.split) {
      keep_out_of_base(found.encoding, site.child, posed.children);
    }
    found.encoding.passages = for_dialect(std::move(found.encoding.passages));
    std::vector<std::string> notes = notes_;
    if (!total) {
      notes.emplace_back(
          "Where the original rules out the parents' values, the probability is an arbitrary "
          "choice");
    }
    std::ranges::copy(notes_on_order(found.encoding), std::back_inserter(notes));
    Passage opening = heading("that of the original model", site, found.encoding, found.tolerance);
    std::ranges::copy(revision.changes, std::back_inserter(opening.comments));
    opening = with_notes(std::move(opening), notes);
    const std::string text = aggregators::text_of({opening}) + text_with(model, found.encoding);
    return through_gate(in_place_of(posed, text), method, notes,
                        {.parent = parent,
                         .tolerance = found.tolerance,
                         .by_construction = found.encoding.by_construction});
  }

  std::shared_ptr<const PosedQuestion> original_;
  const aggregators::Wishes& wishes_;
  const Budget& budget_;
  /// Empty unless one propositional child has one unary parent.
  std::string parent_;
  std::vector<std::string> notes_;
};

Outcome outcome_of(const PosedQuestion& posed, Budget budget) {
  return judge(posed, budget).outcome;
}

/// A repair that holds for all values of the parameters can leave them in the file. A model that is
/// sound at the values that are set gets no formulas for the others.
Repair for_all_settings(const PosedQuestion& posed, Answer holds, const aggregators::Wishes& wishes,
                        const Budget& budget) {
  Question question = posed.question;
  question.settings.clear();
  const PosedQuestion symbolic = pose(std::move(question), posed.models);
  const Outcome outcome = outcome_of(symbolic, budget);
  if (outcome.holds != holds) {
    return {};
  }
  return Repairer(symbolic, wishes, budget)
      .by_compensation(revision_of(symbolic), Method::compensated, outcome);
}

}  // namespace

Repair repair(const PosedQuestion& posed, const aggregators::Wishes& wishes, const Budget& budget) {
  // A repair may keep the kind of weights that the file has.
  if (!wishes.allow_size_weights && !sized_populations(posed).empty()) {
    aggregators::Wishes wider = wishes;
    wider.allow_size_weights = true;
    return repair(posed, wider, budget);
  }
  const Outcome outcome = outcome_of(posed, budget);
  if (!posed.question.settings.empty()) {
    Repair general = for_all_settings(posed, outcome.holds, wishes, budget);
    if (general.found == Answer::yes) {
      return general;
    }
  }
  return Repairer(posed, wishes, budget).by_any_method(outcome);
}

}  // namespace aggcheck
