#include "engine/repair/repair.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/repair/compensation.hpp"
#include "engine/verdict/verdict.hpp"
#include "formulas/logic/roles.hpp"
#include "formulas/text/printer.hpp"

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
                  "conditional distribution is undefined there"};
    }
    const Compensation found = compensation_for(witness.problem, posed.models[0].distinct, budget);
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

aggregators::Names names_of(const PosedQuestion& posed, const UnaryForm& form) {
  const DomainId domain = form.populations[0];
  aggregators::Names names{
      .parent = form.vocabulary.relations[form.properties[domain][0].predicate].name,
      .domain = form.vocabulary.populations[domain].name,
      .child = posed.children[0]};
  while (find_predicate(posed.models, names.hidden) != nullptr) {
    names.hidden += "N";
  }
  return names;
}

/// What a new encoding must bring along: the parameters, and under --split the base.
std::string rest_of(const PosedQuestion& posed) {
  Model rest = posed.models[0];
  const AddedPredicates added{posed.children, posed.hidden};
  std::erase_if(rest.statements, [&](const Statement& statement) {
    return !posed.question.split || added.first_in(statement.formula);
  });
  if (rest.statements.empty()) {
    return rest.parameters.empty() ? "" : to_string(Model{.parameters = rest.parameters});
  }
  if (rest.distinct) {
    throw LimitReached("distinct base",
                       "a new encoding cannot share a file with a #distinct base; use --base");
  }
  rest.children = {};
  return to_string(rest);
}

Repair by_synthesis(const PosedQuestion& posed, const Aggregator& aggregator,
                    aggregators::Wishes wishes, Budget& budget) {
  wishes.names = names_of(posed, aggregator.analysis->product.form);
  wishes.title = "the conditional distribution of " + posed.children[0];
  wishes.preamble = rest_of(posed);
  aggregators::Synthesis synthesis = synthesize(aggregator.odds, wishes, budget);
  if (!synthesis.encoding) {
    return {.found = synthesis.found, .reason = synthesis.reason, .options = synthesis.options};
  }
  return {.found = Answer::yes,
          .method = Repair::Method::synthesized,
          .model = {.name = posed.question.source.name,
                    .text = synthesis.encoding->text,
                    .dialect = "native"},
          .exact = synthesis.encoding->exact};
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
  Repair compensated = by_compensation(posed, verdict.outcome, budget);
  if (compensated.found == Answer::yes) {
    return compensated;
  }
  if (verdict.aggregator) {
    return by_synthesis(posed, *verdict.aggregator, std::move(wishes), budget);
  }
  compensated.options = {
      "--epsilon and --allow-hidden encode an aggregator anew, but only that of one "
      "unary parent and one propositional child; 'synthesize' writes such a pattern"};
  return compensated;
}

}  // namespace aggcheck
