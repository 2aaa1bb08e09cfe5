#include "reports/verdict_json.hpp"

#include <nlohmann/json.hpp>

#include "formulas/writing/printer.hpp"
#include "reports/conditional_report.hpp"
#include "reports/harm_report.hpp"
#include "reports/match_report.hpp"
#include "reports/phrases.hpp"
#include "reports/readings.hpp"

namespace aggcheck::reports {
namespace {

template <class Pairs>
Json object_of(const Pairs& pairs) {
  Json object = Json::object();
  for (const auto& [name, value] : pairs) {
    object[name] = value;
  }
  return object;
}

Json answer_json(Answer answer) {
  return answer == Answer::undecided ? Json() : Json(answer == Answer::yes);
}

Json place_json(const Span& span) {
  return {{"file", span.source->name}, {"line", span.line()}, {"text", excerpt(span)}};
}

std::string fault_name(Fault fault) {
  if (fault == Fault::side_effect) {
    return "side-effect";
  }
  return fault == Fault::impossible ? "impossible" : "possible";
}

Json counterexample_json(const Counterexample& found) {
  constexpr std::size_t most_formulas = 20;
  Json json{{"kind", fault_name(found.fault)}, {"sizes", object_of(found.sizes)}};
  for (const World& world : found.worlds) {
    json["assignments"].push_back(assignment_json(world));
    json["values"].push_back(
        {{"exact", found.exact ? Json(to_string(world.weight)) : Json()},
         {"value", approximate_json(substitute(world.weight, found.parameters))}});
    if (!found.exact) {
      json["values"].back()["decimal"] = to_string(world.weight);
    }
  }
  for (const auto& [name, value] : found.parameters) {
    json["parameters"][name] = to_string(value);
  }
  if (found.partial) {
    json["summed"] = found.summed;
    for (std::size_t index = 0; index < std::min(found.formulas.size(), most_formulas); ++index) {
      json["formulas"].push_back(place_json(found.formulas[index]));
    }
  }
  return json;
}

void add_obstacle(Json& json, const Obstacle& obstacle) {
  json["reason"] = obstacle.reason;
  if (obstacle.span.source) {
    json["formula"] = place_json(obstacle.span);
  }
  if (!obstacle.limit.empty()) {
    json["limit"] = obstacle.limit;
  }
  if (obstacle.covered) {
    json["sizes_covered"] = *obstacle.covered;
  }
}

// A field that could not be settled is left out, because null says that there is no S.
void add_aggregator(Json& json, const Aggregator& aggregator) {
  const Saturation& saturation = aggregator.saturation;
  if (saturation.least || saturation.saturated == Answer::no) {
    json["saturation"] = saturation.least ? Json(*saturation.least) : Json();
  }
  if (saturation.depends_on_parents != Answer::undecided) {
    json["depends_on_parents"] = answer_json(saturation.depends_on_parents);
  }
  if (aggregator.depends_on_size != Answer::undecided) {
    json["depends_on_size"] = answer_json(aggregator.depends_on_size);
  }
}

void add_diagnosis(Json& json, const Findings& findings) {
  for (const Case& row : findings.cases) {
    json["aggregator"].push_back({{"when", to_string(row.cell, count_names())},
                                  {"probability", to_string(probability_expression(row.odds))}});
  }
  add_harm(json, findings);
  for (const Rounding& rounding : findings.roundings) {
    Json entry = place_json(rounding.written);
    entry["exact"] = to_string(rounding.exact);
    json["rounded_weights"].push_back(entry);
  }
}

void add_match(Json& json, const MatchOutcome& match, const PosedQuestion& posed) {
  json["mismatch"] = match.mismatch ? mismatch_json(*match.mismatch, posed) : Json();
  if (!posed.specification.empty()) {
    constexpr std::array words{"yes", "no", "undecided"};
    json["matches_spec"] = words.at(static_cast<std::size_t>(match.matches));
    if (match.matches == Answer::undecided) {
      add_obstacle(json["match_obstacle"], match.obstacle);
    }
  } else if (match.mismatch) {
    json["smallest_size"] = match.mismatch->size;
    json["proved_smallest"] = match.mismatch->smallest;
  }
}

}  // namespace

Json assignment_json(const World& world) {
  Json type_counts = Json::array();
  for (const TypeCount& type_count : world.type_counts) {
    type_counts.push_back({{"population", type_count.population},
                           {"count", type_count.count},
                           {"atoms", object_of(type_count.properties)}});
  }
  return {{"atoms", object_of(world.propositions)}, {"individuals", type_counts}};
}

Json verdict_json(const Findings& findings) {
  const Outcome& outcome = findings.verdict.outcome;
  const Question& question = findings.posed.question;
  const bool is_tolerant = rests_on_tolerance(findings);
  Json json{{"verdict",
             is_tolerant ? tolerance_word(findings) : verdict_word(question.kind, outcome.holds)},
            {"smallest_size", nullptr},
            {"counterexample", nullptr}};
  if (question.kind == Question::Kind::dependence) {
    json["file"] = question.source.name;
  }
  if (findings.counterexample && (!is_tolerant || findings.tolerance->holds == Answer::no)) {
    json["smallest_size"] = findings.counterexample->size;
    json["counterexample"] = counterexample_json(*findings.counterexample);
    json["proved_smallest"] = outcome.smallest;
  }
  if (outcome.proof) {
    json["order"] = summation_order(*outcome.proof);
  } else if (!is_tolerant) {
    add_obstacle(json, outcome.obstacle);
  }
  if (is_tolerant && findings.tolerance->holds == Answer::undecided) {
    json["reason"] = tolerance_sentence(findings);
  }
  if (findings.verdict.aggregator) {
    add_aggregator(json, *findings.verdict.aggregator);
  }
  if (findings.tolerance && findings.tolerance->covers_match) {
    json["mismatch"] = nullptr;
    json["matches_spec"] = "within-tolerance";
  } else if (findings.verdict.match) {
    add_match(json, *findings.verdict.match, findings.posed);
  }
  if (question.kind == Question::Kind::dependence) {
    json["conditionals"] = conditionals_json(findings.conditionals);
  }
  add_diagnosis(json, findings);
  json["notes"] = readings_of(findings);
  return json;
}

}  // namespace aggcheck::reports
