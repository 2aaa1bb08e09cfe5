#include "reports/harm_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "reports/numbers.hpp"
#include "reports/phrases.hpp"
#include "reports/verdict_json.hpp"

namespace aggcheck::reports {
namespace {

using distortion::Bounds;
using distortion::Extended;
using distortion::rounded_down;
using distortion::rounded_up;

constexpr const char* distortion_defined = "The distortion, log(greatest factor / least factor),";
constexpr int bound_digits = 4;
constexpr int json_bound_digits = 9;

const Vocabulary& vocabulary_in(const Findings& findings) {
  return findings.posed.problem.vocabulary;
}

/// What must stay as it was.
const char* rest_text(const Findings& findings) {
  return has_base(findings.posed) ? "the base" : "the rest of the model";
}

/// "1,000 persons".
std::string headcount_text(std::uint64_t count, const std::string& population) {
  const std::string plain = members_text(count, population);
  std::string digits = std::to_string(count);
  const std::size_t length = digits.size();
  for (std::size_t end = length; end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits + plain.substr(length);
}

/// "with 10 persons", "up to 1,000 persons"; empty for a model without populations.
std::string span_text(const Box& span, const Vocabulary& vocabulary, bool fills_span = true) {
  const std::vector<DomainId> domains = open_populations(vocabulary);
  const bool all_from_one = std::ranges::all_of(
      domains, [&](DomainId domain) { return span[domain].low == 1 && !span[domain].single(); });
  std::vector<std::string> parts;
  for (const DomainId domain : domains) {
    const std::string last = headcount_text(span[domain].high, vocabulary.populations[domain].name);
    parts.push_back(span[domain].single() || all_from_one
                        ? last
                        : fmt::format("{} to {}", span[domain].low, last));
  }
  if (parts.empty()) {
    return "";
  }
  return fmt::format("{} {}{}", all_from_one ? "up to" : "with", list_text(parts),
                     fills_span ? "" : " (growing together)");
}

std::string at_sizes_text(const Point& sizes, const Vocabulary& vocabulary) {
  return span_text(box_at(sizes), vocabulary);
}

std::string followed_by_comma(const std::string& text) {
  return text.empty() ? text : text + ", ";
}

std::string after_space(const std::string& text) {
  return text.empty() ? text : " " + text;
}

/// Bounds are rounded outward. Where they agree, the one number is rounded to the nearest.
std::string bounds_text(const Bounds& bounds, const char* interval = "between {:g} and {:g}") {
  if (!bounds.lower) {
    return "infinite";
  }
  if (const auto value =
          bounds.upper ? hull(*bounds.lower, *bounds.upper).decimal(bound_digits) : std::nullopt) {
    return fmt::format("{:.{}g}", std::strtod(value->c_str(), nullptr), bound_digits);
  }
  const double lower = rounded_down(bounds.lower, bound_digits);
  const double upper = rounded_up(bounds.upper, bound_digits);
  if (std::isinf(upper)) {
    return lower == 0 ? "unknown" : fmt::format("at least {:g}", lower);
  }
  return lower == 0 ? fmt::format("at most {:g}", upper)
                    : fmt::format(fmt::runtime(interval), lower, upper);
}

/// A number of two digits. Unless it is tiny, it has no exponent.
std::string percent_text(double percent) {
  if (percent < 1e-8 || percent >= 1e-3) {
    return fmt::format("{:g}%", percent);
  }
  const std::string digits = fmt::format("{:.9f}", percent);
  return digits.substr(0, digits.find_last_not_of('0') + 1) + "%";
}

/// What a distortion of at most this much can do to a probability: "0.011%", "a factor of 513".
std::string change_text(const Extended& upper) {
  constexpr double largest_written_out = 20;
  const double size = rounded_up(upper, bound_digits);
  if (std::isinf(size)) {
    return "any factor";
  }
  if (size > largest_written_out) {
    return fmt::format("a factor of e^{:g}", size);
  }
  // A ball reaches a little past a round factor, which would then be shown as the next one up.
  const Ball factor = exp(upper.value() - upper.value() * Ball(parse_decimal("1e-20").value()));
  if (const double percent = rounded_up((factor - Ball(1)) * Ball(100), 2); percent < 100) {
    return percent_text(percent);
  }
  return fmt::format("a factor of {:g}", rounded_up(factor, 3));
}

std::string change_cell(const Bounds& bounds) {
  if (!bounds.upper) {
    return bounds.lower ? "no known bound" : "any factor";
  }
  return rounded_up(bounds.upper, 1) == 0 ? "nothing" : change_text(bounds.upper);
}

/// Empty if the marginal stays 0.5 at every size, which says nothing about the harm.
std::vector<std::string> uniform_row(const std::vector<HarmRow>& rows) {
  std::vector<std::string> cells{"a parent's P = 0.5 becomes"};
  bool moves = false;
  for (const auto& [sizes, bounds, marginal] : rows) {
    const int digits = distortion::guess(bounds.upper) < 1e-3 ? 9 : 6;
    cells.push_back(marginal ? marginal->decimal(digits).value_or("?") : "undefined");
    moves = moves || cells.back() != "0.5";
  }
  return moves ? cells : std::vector<std::string>();
}

/// A column for each size, or one sentence for a model that has none.
std::string table_text(const Findings& findings) {
  const Harm& harm = findings.harm;
  const Vocabulary& vocabulary = vocabulary_in(findings);
  const std::vector<DomainId> domains = open_populations(vocabulary);
  if (domains.empty()) {
    const Bounds& bounds = harm.rows[0].distortion;
    return fmt::format("\n{} is {}{}.\n", distortion_defined, bounds_text(bounds),
                       bounds.upper ? fmt::format(":\nno probability of {} changes by more than {}",
                                                  rest_text(findings), change_text(bounds.upper))
                                    : "");
  }
  std::vector<std::string> names;
  names.reserve(domains.size());
  for (const DomainId domain : domains) {
    names.push_back(vocabulary.populations[domain].name);
  }
  TextTable table{{fmt::format("size of {}", fmt::join(names, ", "))},
                  {"distortion"},
                  {"a probability changes by at most"}};
  for (const auto& [sizes, bounds, marginal] : harm.rows) {
    std::vector<std::uint64_t> counts;
    counts.reserve(domains.size());
    for (const DomainId domain : domains) {
      counts.push_back(sizes[domain]);
    }
    table[0].push_back(fmt::format("{}", fmt::join(counts, ", ")));
    table[1].push_back(bounds_text(bounds, "{:g} to {:g}"));
    table[2].push_back(change_cell(bounds));
  }
  if (!has_base(findings.posed) && harm.uniform.size() == harm.rows.size()) {
    if (std::vector<std::string> row = uniform_row(harm.uniform); !row.empty()) {
      table.push_back(std::move(row));
    }
  }
  return fmt::format("\n{} limits how far a probability of\n{} can change:\n{}", distortion_defined,
                     rest_text(findings), aligned(table));
}

bool is_harmless(const HarmRow& row) {
  return rounded_up(row.distortion.upper, 1) == 0;
}

/// How to accept a distortion that is as small as rounding makes it, at the sizes where it is.
std::string acceptance_text(const Findings& findings) {
  constexpr double mere_rounding = 1e-3;
  constexpr std::uint64_t many = 100;
  const std::vector<DomainId> domains = open_populations(vocabulary_in(findings));
  std::uint64_t reach = 0;
  bool has_harm = false;
  for (const HarmRow& row : findings.harm.rows) {
    if (rounded_up(row.distortion.upper, bound_digits) > mere_rounding || reach >= many) {
      break;
    }
    has_harm = has_harm || !is_harmless(row);
    for (const DomainId domain : domains) {
      reach = std::max(reach, row.sizes[domain]);
    }
  }
  if (!has_harm) {
    return "";
  }
  const std::string sizes = reach == 1 ? "1" : fmt::format("1..{}", reach);
  return fmt::format(
      "To allow for so small a change, as from rounded weights, try --tolerance 0.001{}.\n",
      domains.empty() ? "" : " --size " + sizes);
}

std::string culprit_text(const Findings& findings) {
  const std::optional<Culprit>& culprit = findings.harm.culprit;
  if (!culprit || culprit->others == 0) {
    return "";
  }
  const distortion::Share& share = culprit->share;
  std::string text = fmt::format(
      "\n{}{} contributes most: by itself, {}{}.\n",
      share.summed.empty() ? "The part with no added predicate" : list_text(share.summed),
      share.span.source ? fmt::format(" (from {})", place_text(share.span)) : "",
      share.upper ? bounds_text({.upper = share.upper}) : "with no known bound",
      after_space(at_sizes_text(culprit->sizes, vocabulary_in(findings))));
  if (const std::optional<distortion::Rows>& rows = share.rows) {
    text +=
        rows->ratio
            ? fmt::format("The row at fault is [{}]: its factor is {} times that of [{}].\n",
                          world_text(rows->odd), ratio_text(*rows->ratio), world_text(rows->other))
            : fmt::format("The row at fault is [{}]: its factor is 0.\n", world_text(rows->odd));
  }
  return text;
}

/// Whether the counterexample is itself about the rows of the one child at fault.
bool shows_culprit(const Findings& findings) {
  const std::optional<Culprit>& culprit = findings.harm.culprit;
  const std::optional<Counterexample>& found = findings.counterexample;
  return culprit && found && found->partial && culprit->others_at_fault == 0 &&
         found->summed == culprit->share.summed;
}

std::string shifts_text(const Findings& findings) {
  constexpr int digits = 6;
  TextTable table{{"atom", "before", "after", "difference"}};
  for (const auto& [atom, before, after] : findings.harm.shifts) {
    table.push_back({atom, before.decimal(digits).value_or("?"),
                     after ? after->decimal(digits).value_or("?") : "no world is possible",
                     after ? (*after - before).decimal(2).value_or("none seen") : ""});
  }
  const std::string sizes = at_sizes_text(findings.harm.sizes_of_shifts, vocabulary_in(findings));
  return fmt::format("\nThe base's own probabilities{}:\n{}", after_space(sizes), aligned(table));
}

Json upper_json(const Extended& upper) {
  const double bound = rounded_up(upper, json_bound_digits);
  return std::isinf(bound) ? Json() : Json(bound);
}

Json bounds_json(const Bounds& bounds) {
  return {{"lower", rounded_down(bounds.lower, json_bound_digits)},
          {"upper", upper_json(bounds.upper)},
          {"infinite", !bounds.lower}};
}

Json digits_json(const std::optional<Ball>& value) {
  const std::optional<std::string> text = value ? value->decimal(9) : std::nullopt;
  return text ? Json(*text) : Json();
}

Json culprit_json(const Culprit& culprit, const Vocabulary& vocabulary) {
  const distortion::Share& share = culprit.share;
  Json json{{"children", share.summed},
            {"sizes", sizes_json(culprit.sizes, vocabulary)},
            {"upper", upper_json(share.upper)}};
  if (share.span.source) {
    json["file"] = share.span.source->name;
    json["line"] = share.span.line();
  }
  if (share.rows) {
    json["row"] = assignment_json(share.rows->odd);
    json["other_row"] = assignment_json(share.rows->other);
    json["ratio"] = share.rows->ratio ? Json(ratio_text(*share.rows->ratio)) : Json("0");
  }
  return json;
}

}  // namespace

std::string harm_text(const Findings& findings) {
  // A table of zeros, from sizes below the counterexample's, would seem to deny the side effect.
  const bool shows_harm = !std::ranges::all_of(findings.harm.rows, is_harmless);
  return (shows_harm ? table_text(findings) + acceptance_text(findings) : "") +
         (shows_culprit(findings) ? "" : culprit_text(findings)) +
         (findings.harm.shifts.empty() ? "" : shifts_text(findings));
}

bool rests_on_tolerance(const Findings& findings) {
  return findings.tolerance && findings.verdict.outcome.holds != Answer::yes;
}

std::string tolerance_word(const Findings& findings) {
  const Answer holds = findings.tolerance.value().holds;
  return holds == Answer::yes ? "within-tolerance"
                              : verdict_word(Question::Kind::dependence, holds);
}

std::string tolerance_sentence(const Findings& findings) {
  const Tolerance& tolerance = findings.tolerance.value();
  const Vocabulary& vocabulary = vocabulary_in(findings);
  if (tolerance.holds == Answer::yes) {
    return fmt::format(
        "{}no probability of {} changes by more than {}",
        followed_by_comma(span_text(tolerance.span, vocabulary, tolerance.fills_span)),
        rest_text(findings), change_text(tolerance.distortion.upper));
  }
  return fmt::format(
      "{}the distortion is {}, {} the tolerance of {}",
      followed_by_comma(at_sizes_text(tolerance.worst, vocabulary)),
      bounds_text(tolerance.distortion),
      tolerance.holds == Answer::no ? "which is above" : "which is proved neither above nor within",
      in_brief(tolerance.limit));
}

std::string tolerance_text(const Findings& findings) {
  const Tolerance& tolerance = findings.tolerance.value();
  if (!rests_on_tolerance(findings)) {
    return "\nNo tolerance is needed for that: the distortion is 0.\n";
  }
  std::string text =
      "\nSumming the added predicates out leaves a factor on each world. The distortion is\n"
      "log(greatest factor / least factor), over the worlds of one size.\n";
  if (tolerance.holds == Answer::yes) {
    const bool has_sizes = !open_populations(vocabulary_in(findings)).empty();
    text += fmt::format("Here it is {}, and the tolerance is {}.\n{}",
                        bounds_text(tolerance.distortion), in_brief(tolerance.limit),
                        has_sizes ? "This says nothing about other sizes.\n" : "");
  } else if (tolerance.distortion.upper) {
    text += fmt::format("No probability of {} changes by more than {}.\n", rest_text(findings),
                        change_text(tolerance.distortion.upper));
  } else {
    text += tolerance.distortion.lower
                ? "No upper bound on it was found.\n"
                : "Here the hard formulas rule out a world that was possible, so no "
                  "tolerance can help.\n";
  }
  if (tolerance.holds == Answer::no && tolerance.distortion.lower) {
    text +=
        "Without --tolerance, 'aggcheck check' gives a counterexample. 'aggcheck repair' can "
        "remove\nthe side effect, where that is possible.\n";
  }
  if (tolerance.holds == Answer::undecided) {
    text += tolerance.distortion.upper ? fmt::format("Try smaller sizes, or a tolerance of {:g}.\n",
                                                     rounded_up(tolerance.distortion.upper, 2))
                                       : "Try smaller sizes, or one child at a time.\n";
  }
  return text + culprit_text(findings);
}

std::string near_match_sentence(const Findings& findings) {
  const Tolerance& tolerance = findings.tolerance.value();
  if (tolerance.covers_match) {
    return fmt::format(
        "at these sizes, no conditional probability of the children is off the specified one by "
        "more than {}",
        change_text(tolerance.match_error));
  }
  if (tolerance.match_error) {
    return fmt::format(
        "Exact weights near the written ones match, but it takes a tolerance of {:g} to cover "
        "their rounding",
        rounded_up(tolerance.match_error, 2));
  }
  return "The tolerance covers a match only if exact weights within the last written digit are "
         "proved to match, and none were found";
}

void add_harm(Json& json, const Findings& findings) {
  const Harm& harm = findings.harm;
  const Vocabulary& vocabulary = vocabulary_in(findings);
  for (const auto& [sizes, bounds, marginal] : harm.uniform) {
    const auto ratio = bounds.upper ? Extended(exp(*bounds.upper)) : std::nullopt;
    json["harm"].push_back({{"n", sizes[harm.population]},
                            {"ratio", digits_json(ratio)},
                            {"marginal", digits_json(marginal)}});
  }
  for (const HarmRow& row : harm.rows) {
    Json entry{{"sizes", sizes_json(row.sizes, vocabulary)}};
    entry.update(bounds_json(row.distortion));
    json["distortions"].push_back(entry);
  }
  if (harm.culprit) {
    json["contributes_most"] = culprit_json(*harm.culprit, vocabulary);
  }
  for (const auto& [atom, before, after] : harm.shifts) {
    json["base_marginals"].push_back({{"atom", atom},
                                      {"sizes", sizes_json(harm.sizes_of_shifts, vocabulary)},
                                      {"before", before.approximate()},
                                      {"after", after ? Json(after->approximate()) : Json()}});
  }
  if (const std::optional<Tolerance>& tolerance = findings.tolerance) {
    json["distortion"] = bounds_json(tolerance->distortion);
    json["worst_sizes"] = sizes_json(tolerance->worst, vocabulary);
    if (tolerance->match_error) {
      json["match_error"] = upper_json(tolerance->match_error);
    }
  }
}

}  // namespace aggcheck::reports
