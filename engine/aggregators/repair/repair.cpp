#include "engine/aggregators/repair/repair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/repair/compensation.hpp"
#include "engine/aggregators/synthesis/verification.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/verdict.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// Each round repairs one independent part, or what remains after the sound children.
constexpr int max_rounds = 200;

void append_line(std::string& text, const std::string& line) {
  const char* line_end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  text += (text.ends_with('\n') ? "" : line_end) + line + line_end;
}

/// The user's own text where it is native, with directives for what only flags said.
Source native_source(const PosedQuestion& posed) {
  const Model& model = posed.models[0];
  Source source = posed.question.source;
  if (model.dialect != "native") {
    source = {.name = source.name, .text = to_string(model), .dialect = "native"};
  }
  if (model.children.empty() && !posed.question.children.empty()) {
    append_line(source.text, fmt::format("#child {}", fmt::join(posed.children, " ")));
  }
  if (model.hidden.empty() && !posed.hidden.empty()) {
    append_line(source.text, fmt::format("#hidden {}", fmt::join(posed.hidden, " ")));
  }
  return source;
}

Verdict judge_with(const PosedQuestion& posed, const Source& source, Budget& budget) {
  Question question = posed.question;
  question.source = source;
  return judge(pose(std::move(question)), budget);
}

std::string line_for(Compensator formula, const PosedQuestion& posed) {
  // Under --split a formula belongs to the addition only if it mentions an added predicate.
  if (posed.question.split) {
    const std::vector<Relation>& relations = posed.problem.vocabulary.relations;
    formula.conjuncts.push_back(
        tautology(*std::ranges::find(relations, Role::summed, &Relation::role)));
  }
  if (formula.conjuncts.empty()) {
    formula.conjuncts.emplace_back("true");
  }
  return fmt::format("{} {}", to_string(formula.weight), fmt::join(formula.conjuncts, " ^ "));
}

Repair by_compensation(const PosedQuestion& posed, Outcome outcome, Budget& budget) {
  Repair result{.method = Repair::Method::compensated, .model = native_source(posed)};
  append_line(result.model.text,
              "// These formulas cancel the side effect. They do not change the "
              "conditional distribution.");
  for (const auto& [name, value] : posed.question.settings) {
    append_line(result.model.text, fmt::format("// They are for --set {}={}.", name, value));
  }
  for (int round = 0; round < max_rounds && outcome.holds == Answer::no; ++round) {
    const Step& witness = witness_of(*outcome.proof);
    if (witness.analysis->violation->fault != Fault::side_effect) {
      return {.found = Answer::no,
              .reason =
                  "the hard formulas make an assignment of the parents impossible, so the "
                  "conditional distribution is undefined there; --split takes those over the "
                  "parents alone for the base"};
    }
    const Compensation found = compensation_for(witness.problem, posed, budget);
    if (found.found != Answer::yes) {
      return {.found = found.found, .reason = found.reason};
    }
    if (found.formulas.empty()) {
      break;
    }
    for (const Compensator& formula : found.formulas) {
      append_line(result.model.text, line_for(formula, posed));
    }
    outcome = judge_with(posed, result.model, budget).outcome;
  }
  if (outcome.holds != Answer::yes) {
    return {.reason = "the compensating formulas that were found could not be proved to suffice"};
  }
  result.found = Answer::yes;
  return result;
}

/// The names in an addition with one unary parent and one propositional child, if it is one.
std::optional<aggregators::Names> names_of(const PosedQuestion& posed, const Verdict& verdict) {
  const Vocabulary& vocabulary = posed.problem.vocabulary;
  std::vector<Relation> parents = vocabulary.relations;
  std::erase_if(parents, [](const Relation& relation) { return relation.role == Role::summed; });
  if (verdict.aggregator) {
    const UnaryForm& form = verdict.aggregator->analysis->product.form;
    parents = {vocabulary.relations[form.properties[form.populations[0]][0].predicate]};
  } else if (posed.question.other || posed.question.split || !posed.question.settings.empty() ||
             !posed.models[0].parameters.empty() || posed.children.size() != 1 ||
             !find_predicate(posed.models, posed.children[0])->slots.empty() ||
             parents.size() != 1 || parents[0].domains.size() != 1 ||
             vocabulary.populations.size() != 1 || !vocabulary.populations[0].named.empty()) {
    return std::nullopt;
  }
  aggregators::Names names{.parent = parents[0].name,
                           .domain = vocabulary.populations[parents[0].domains[0]].name,
                           .child = posed.children[0]};
  while (find_predicate(posed.models, names.hidden) != nullptr) {
    names.hidden += "N";
  }
  return names;
}

/// Under --split the base shares the file, so a new encoding must bring it along.
std::string base_text(const PosedQuestion& posed) {
  Model base = posed.models[0];
  const AddedPredicates added{posed.children, posed.hidden};
  std::erase_if(base.statements, [&](const Statement& statement) {
    return !posed.question.split || added.first_in(statement.formula);
  });
  if (base.statements.empty()) {
    return "";
  }
  if (base.distinct) {
    throw LimitReached("distinct base",
                       "a new encoding cannot share a file with a #distinct base; use --base");
  }
  base.parameters.clear();
  return "\n// The base.\n" + to_string(base);
}

/// Whether the addition itself rules out some parents, at which it then has no conditional.
bool has_gaps(const Verdict& verdict, Budget& budget) {
  if (!verdict.aggregator) {
    return false;
  }
  const ProductForm& product = verdict.aggregator->analysis->product;
  const auto is_undefined = [](const Odds& odds) { return odds.kind == Odds::Kind::undefined; };
  const Condition undefined = where(verdict.aggregator->odds, is_undefined, budget);
  return least_point(both(undefined, product.given, budget), product.axes).has_value();
}

Repair by_synthesis(const PosedQuestion& posed, const Verdict& verdict, aggregators::Wishes wishes,
                    Budget& budget) {
  const std::vector<Parameter>& parameters = posed.models[0].parameters;
  wishes.title = "the conditional distribution of " + posed.children[0];
  wishes.preamble = parameters.empty() ? "" : to_string(Model{.parameters = parameters});
  if (has_gaps(verdict, budget)) {
    wishes.preamble +=
        "// The original rules out some values of the parents. For those, the probability is\n"
        "// an arbitrary choice.\n";
  }
  const aggregators::Synthesis synthesis =
      verdict.aggregator
          ? synthesize(verdict.aggregator->odds, wishes, budget)
          : synthesize(summed_aggregator(native_source(posed).text + "\n", wishes.names, budget),
                       wishes, budget);
  if (!synthesis.encoding) {
    Repair refusal{
        .found = synthesis.found, .reason = synthesis.reason, .options = synthesis.options};
    if (synthesis.found == Answer::undecided && !posed.weights.example().empty()) {
      refusal.options.emplace_back("--set gives the parameters values, which may settle it");
    }
    return refusal;
  }
  const std::string base = base_text(posed);
  const Source model{posed.question.source.name, synthesis.encoding->text + base, "native"};
  if (!base.empty() && judge_with(posed, model, budget).outcome.holds != Answer::yes) {
    return {.reason = "the new encoding cannot share a file with the base",
            .options = {"--base takes the base from a file of its own"}};
  }
  return {.found = Answer::yes,
          .method = Repair::Method::synthesized,
          .model = model,
          .exact = synthesis.encoding->exact};
}

/// Formulas that compensate for all values of the parameters make the file sound without --set.
std::optional<Repair> for_all_settings(const PosedQuestion& posed, Budget& budget) {
  if (posed.question.settings.empty()) {
    return std::nullopt;
  }
  Question question = posed.question;
  question.settings.clear();
  const PosedQuestion symbolic = pose(std::move(question), posed.models);
  Repair result = by_compensation(symbolic, judge(symbolic, budget).outcome, budget);
  return result.found == Answer::yes ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace

Repair repair(const PosedQuestion& posed, aggregators::Wishes wishes, Budget& budget) {
  const Verdict verdict = judge(posed, budget);
  if (verdict.outcome.holds == Answer::undecided) {
    return {.reason = verdict.outcome.obstacle.reason};
  }
  if (verdict.outcome.holds == Answer::yes) {
    return {.found = Answer::yes, .model = native_source(posed)};
  }
  if (std::optional<Repair> general = for_all_settings(posed, budget)) {
    return std::move(*general);
  }
  Repair compensated = by_compensation(posed, verdict.outcome, budget);
  if (compensated.found == Answer::yes) {
    return compensated;
  }
  const std::optional<aggregators::Names> names = names_of(posed, verdict);
  const bool is_positive =
      witness_of(*verdict.outcome.proof).analysis->violation->fault == Fault::side_effect;
  compensated.options = {
      "--epsilon and --allow-hidden encode an aggregator anew, but only one of the two counts of a "
      "unary parent; 'synthesize' writes such a pattern"};
  // Other hidden predicates, or none, might still give the same conditional distribution.
  if (!posed.hidden.empty() && is_positive) {
    compensated.found = Answer::undecided;
  }
  if (!names || !(verdict.aggregator || is_positive)) {
    return compensated;
  }
  wishes.names = *names;
  try {
    Repair synthesized = by_synthesis(posed, verdict, wishes, budget);
    const bool every_split_counts = !has_given(posed.problem) && !has_gaps(verdict, budget);
    if (synthesized.found != Answer::no || every_split_counts) {
      return synthesized;
    }
    // That refusal may rest on counts that are ruled out anyway.
    compensated.options = std::move(synthesized.options);
    if (is_positive && (wishes.epsilon || wishes.allow_hidden)) {
      compensated.found = Answer::undecided;
    }
  } catch (const OutsideFragment&) {
    // The hidden predicates have no closed form, so the aggregator is not known.
  }
  return compensated;
}

}  // namespace aggcheck
