#include "reports/principle_report.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "reports/advice.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t most_sizes_listed = 8;

std::string reason_of(const Principle& principle) {
  if (principle.equivalence.holds == Answer::undecided) {
    return principle.equivalence.obstacle;
  }
  if (principle.equivalence.holds == Answer::no) {
    return "the marginal differs from the class-level value";
  }
  if (principle.equivalence.by_projectivity) {
    return "the model is projective, so the marginal is the same at every size";
  }
  return principle.unique_parents
             ? "each ground node has one set of parents, so the sizes play no part"
             : "the marginal less the class-level value is zero, as an identity in the sizes";
}

std::string plain_reason(const Principle& principle) {
  if (principle.equivalence.holds != Answer::yes) {
    return reason_of(principle);
  }
  const bool has_cause = principle.equivalence.by_projectivity || principle.unique_parents;
  return fmt::format("the marginal equals the class-level value at every size{}",
                     has_cause ? fmt::format(" ({})", reason_of(principle)) : "");
}

std::string origin_text(const ClassLevel& level, const Vocabulary& vocabulary) {
  if (level.origin == ClassLevel::Origin::smallest_size) {
    return "the marginal at " + sizes_text(level.sizes, vocabulary);
  }
  return level.origin == ClassLevel::Origin::given
             ? "the given frequency"
             : "from the net as written, with one individual for each variable";
}

/// A line for two numbers that differ only beyond their printed digits.
std::string hidden_difference(const Principle& principle, const ExactOrBall& found) {
  if (!principle.difference || decimal_text(found) != decimal_text(principle.class_level.value)) {
    return "";
  }
  const Ball& difference = *principle.difference;
  const std::optional<std::string> digits = difference.decimal(difference.decimal(3) ? 3 : 1);
  return digits ? fmt::format("    a difference of {}\n", *digits) : "";
}

/// Sizes that differ only in populations without a bearing are listed once.
std::string agreeing_text(const Principle& principle, const Vocabulary& vocabulary) {
  const Equivalence& equivalence = principle.equivalence;
  const auto is_repeat = [&](const Sizes& sizes) {
    return std::ranges::any_of(equivalence.without_bearing, [&](DomainId domain) {
      return sizes[domain] > principle.within[domain].low;
    });
  };
  std::vector<Sizes> distinct = equivalence.agreeing;
  std::erase_if(distinct, is_repeat);
  std::vector<std::string> listed;
  for (const Sizes& sizes : distinct) {
    if (listed.size() == most_sizes_listed) {
      listed.push_back(fmt::format("and {} more", distinct.size() - listed.size()));
      break;
    }
    std::vector<std::string> parts;
    for (const DomainId domain : open_populations(vocabulary)) {
      const bool any = std::ranges::count(equivalence.without_bearing, domain) > 0;
      parts.push_back(fmt::format("{}{}{}", vocabulary.populations[domain].name, any ? ">=" : "=",
                                  sizes[domain]));
    }
    listed.push_back(fmt::format("{}", fmt::join(parts, ", ")));
  }
  if (equivalence.tried == 0 && listed.empty()) {
    return {};
  }
  return fmt::format("  up to {} it holds at: {}\n", counted(equivalence.tried, "individual"),
                     listed.empty() ? "no size" : fmt::format("{}", fmt::join(listed, "; ")));
}

std::string principle_verdict(Answer holds) {
  return holds == Answer::yes ? "holds" : holds == Answer::no ? "fails" : "undecided";
}

std::string principle_text(const Principle& principle, const Vocabulary& vocabulary) {
  const Equivalence& equivalence = principle.equivalence;
  std::string text = fmt::format(
      "{} for {}: {}\n  class level: {} ({})\n", principle_verdict(equivalence.holds),
      principle.atom, plain_reason(principle), fraction_figure(principle.class_level.value).text(),
      origin_text(principle.class_level, vocabulary));
  for (const std::string& line :
       closed_form_lines(principle.closed_form, principle.within, vocabulary)) {
    text += fmt::format("  marginal: {}\n", line);
  }
  if (const std::optional<SizedValue>& failure = equivalence.counterexample) {
    text += fmt::format(
        "  {} at {}, with {}\n", equivalence.proved_first ? "first fails" : "fails, if not before,",
        sizes_text(failure->sizes, vocabulary), fraction_figure(failure->value).text());
    text += hidden_difference(principle, failure->value);
    for (const auto& [name, value] : principle.failing_values) {
      text += fmt::format("    for example with {} = {}\n", name, to_string(value));
    }
  }
  if (equivalence.holds != Answer::yes) {
    text += agreeing_text(principle, vocabulary);
  }
  if (equivalence.limit) {
    text += fmt::format("  limit as {}: {}\n",
                        open_populations(vocabulary).size() > 1 ? "all populations grow at one pace"
                                                                : "the population grows",
                        fraction_figure(*equivalence.limit).text());
  }
  return text;
}

Json principle_json(const Principle& principle, const Vocabulary& vocabulary) {
  const Equivalence& equivalence = principle.equivalence;
  Json fields{
      {"verdict", principle_verdict(equivalence.holds)},
      {"atom", principle.atom},
      {"class_level", number_json(principle.class_level.value)},
      {"reason", reason_of(principle)},
      {"closed_form", closed_form_lines(principle.closed_form, principle.within, vocabulary)},
      {"counterexample", nullptr}};
  if (const std::optional<std::string> exact = exact_text(principle.class_level.value)) {
    fields["class_level_exact"] = *exact;
  }
  if (const std::optional<SizedValue>& failure = equivalence.counterexample) {
    Json counterexample{{"sizes", sizes_json(failure->sizes, vocabulary)}};
    counterexample.update(amount_json("probability", failure->value));
    for (const auto& [name, value] : principle.failing_values) {
      counterexample["parameters"][name] = to_string(value);
    }
    fields["counterexample"] = counterexample;
    fields["proved_first"] = equivalence.proved_first;
  }
  if (equivalence.holds != Answer::yes) {
    fields["tried"] = equivalence.tried;
    fields["holds_at"] = Json::array();
    for (const Sizes& sizes : equivalence.agreeing) {
      fields["holds_at"].push_back(sizes_json(sizes, vocabulary));
    }
  }
  if (equivalence.limit) {
    fields["limiting_value"] = amount_json("probability", *equivalence.limit);
  }
  return fields;
}

std::string principle_text(const Solution& solution, const Vocabulary& vocabulary) {
  const std::string& parameter = solution.unknown;
  const Roots& roots = solution.roots;
  std::vector<std::string> values;
  std::ranges::transform(roots.values, std::back_inserter(values),
                         [](const ExactOrBall& value) { return fraction_figure(value).text(); });
  std::string outcome = fmt::format("holds with {} = {}", parameter, fmt::join(values, " or "));
  if (roots.every_value) {
    outcome = fmt::format("holds with every value of {}", parameter);
  } else if (roots.exist == Answer::no) {
    outcome = fmt::format("none: no value of {} in its range makes it hold", parameter);
  } else if (roots.exist == Answer::undecided) {
    outcome = fmt::format("undecided: no value of {} was found or ruled out{}", parameter,
                          solution.has_others ? "; --set the other parameters" : "");
  } else if (!roots.values[0].ball) {
    outcome += ", where that is in its range";
  }
  if (roots.out_of_range) {
    outcome +=
        fmt::format(" (it would take {})", fraction_figure({.exact = *roots.out_of_range}).text());
  }
  return fmt::format("{} at {}: {}\n", solution.atom, sizes_text(solution.sizes, vocabulary),
                     outcome);
}

Json principle_json(const Solution& solution, const Vocabulary& vocabulary) {
  Json fields{{"verdict", principle_verdict(solution.roots.exist)},
              {"atom", solution.atom},
              {"sizes", sizes_json(solution.sizes, vocabulary)},
              {"every_value", solution.roots.every_value},
              {"solutions", Json::array()},
              {"complete", solution.roots.complete},
              {"class_level", number_json(solution.class_level)}};
  for (const ExactOrBall& value : solution.roots.values) {
    fields["solutions"].push_back(amount_json("value", value));
  }
  return fields;
}

template <class Result>
std::string results_report(const std::vector<Result>& results, const Vocabulary& vocabulary,
                           const Style& style) {
  if (!style.json) {
    std::string text;
    for (const Result& result : results) {
      text += principle_text(result, vocabulary);
    }
    text +=
        "\nThe marginal is the atom's probability in the ground model of one size. The class-level "
        "value is\nthe share of all such atoms that are meant to be true, whatever the size.\n";
    if (decisive(results).answer() == Answer::undecided) {
      text +=
          "\n" + steps_text({"Compare them size by size: 'aggcheck marginal' takes --size 1..20",
                             "If the model has parameters, give them values with --set"});
    }
    return text;
  }
  Json fields = principle_json(decisive(results), vocabulary);
  if (results.size() > 1) {
    for (const Result& result : results) {
      fields["results"].push_back(principle_json(result, vocabulary));
    }
  }
  return json_line(fields, style);
}

}  // namespace

std::string principle_report(const std::vector<Principle>& results, const Vocabulary& vocabulary,
                             const Style& style) {
  return results_report(results, vocabulary, style);
}

std::string principle_report(const std::vector<Solution>& results, const Vocabulary& vocabulary,
                             const Style& style) {
  return results_report(results, vocabulary, style);
}

}  // namespace aggcheck::reports
