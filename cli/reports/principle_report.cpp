#include "cli/reports/principle_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace aggcheck::cli {
namespace {

constexpr std::size_t most_sizes_listed = 8;

std::string reason_of(const Principle& principle) {
  if (principle.equivalence.holds == Answer::undecided) {
    return principle.equivalence.obstacle;
  }
  if (principle.equivalence.holds == Answer::no) {
    return "the marginal differs from the class-level value";
  }
  return principle.unique_parents
             ? "each ground node has one set of parents, so the sizes play no part"
             : "the marginal less the class-level value is zero, as an identity in the sizes";
}

/// Values of the parameters at which the counterexample is one.
Valuation failing_values(const Principle& principle) {
  const std::optional<Real>& found = principle.equivalence.counterexample.value().value.exact;
  const std::optional<Real>& wanted = principle.class_level.value.exact;
  if (!found || !wanted || !(*found - *wanted).has_parameters()) {
    return {};
  }
  return nonzero_at(*found - *wanted).value_or(Valuation());
}

/// A line for two numbers that differ only beyond their printed digits.
std::string hidden_difference(const Amount& found, const Amount& wanted) {
  if (!found.ball || !wanted.ball || decimal_text(found) != decimal_text(wanted)) {
    return "";
  }
  const std::optional<std::string> difference = found.exact && wanted.exact
                                                    ? decimal(*found.exact - *wanted.exact, 3)
                                                    : (*found.ball - *wanted.ball).decimal(1);
  return difference ? fmt::format("    a difference of {}\n", *difference) : "";
}

/// The members of fixed domains are not individuals.
std::uint64_t individuals_tried(const Equivalence& equivalence, const Vocabulary& vocabulary) {
  std::uint64_t tried = equivalence.tried;
  for (const Population& population : vocabulary.populations) {
    if (population.extent != Population::Extent::open) {
      tried -= std::min(tried, least_size(population));
    }
  }
  return tried;
}

std::string agreeing_text(const Equivalence& equivalence, const Vocabulary& vocabulary) {
  std::vector<std::string> listed;
  for (const Sizes& sizes : equivalence.agreeing) {
    if (listed.size() == most_sizes_listed) {
      listed.push_back(fmt::format("and {} more", equivalence.agreeing.size() - listed.size()));
      break;
    }
    listed.push_back(sizes_text(sizes, vocabulary));
  }
  return fmt::format("  up to {} it holds at: {}\n",
                     counted(individuals_tried(equivalence, vocabulary), "individual"),
                     listed.empty() ? "no size" : fmt::format("{}", fmt::join(listed, "; ")));
}

}  // namespace

Answer all_of(const std::vector<Answer>& answers) {
  if (std::ranges::count(answers, Answer::no) > 0) {
    return Answer::no;
  }
  return std::ranges::count(answers, Answer::undecided) > 0 ? Answer::undecided : Answer::yes;
}

std::string verdict_name(Answer holds) {
  return holds == Answer::yes ? "holds" : holds == Answer::no ? "fails" : "undecided";
}

std::string principle_text(const Principle& principle, const Vocabulary& vocabulary) {
  const Equivalence& equivalence = principle.equivalence;
  std::string text = fmt::format(
      "{} for {}: {}\n  class level: {} ({})\n", verdict_name(equivalence.holds), principle.atom,
      reason_of(principle), amount_text(principle.class_level.value), principle.class_level.origin);
  for (const std::string& line : principle.closed_form) {
    text += fmt::format("  marginal: {}\n", line);
  }
  if (const std::optional<SizedValue>& failure = equivalence.counterexample) {
    text += fmt::format("  {} at {}, with {}\n",
                        equivalence.proved_first ? "first fails" : "fails, if not before,",
                        sizes_text(failure->sizes, vocabulary), amount_text(failure->value));
    text += hidden_difference(failure->value, principle.class_level.value);
    for (const auto& [name, value] : failing_values(principle)) {
      text += fmt::format("    for example with {} = {}\n", name, to_string(value));
    }
  }
  if (equivalence.holds != Answer::yes) {
    text += agreeing_text(equivalence, vocabulary);
  }
  if (equivalence.limit) {
    text += fmt::format("  limit as {}: {}\n",
                        populations_of(vocabulary).size() > 1 ? "all populations grow at one pace"
                                                              : "the population grows",
                        amount_text(amount_of(*equivalence.limit)));
  }
  return text;
}

Json principle_json(const Principle& principle, const Vocabulary& vocabulary) {
  const Equivalence& equivalence = principle.equivalence;
  Json fields{{"verdict", verdict_name(equivalence.holds)},
              {"atom", principle.atom},
              {"class_level", number_json(principle.class_level.value)},
              {"reason", reason_of(principle)},
              {"closed_form", principle.closed_form},
              {"counterexample", nullptr}};
  if (const std::optional<std::string> exact = exact_text(principle.class_level.value)) {
    fields["class_level_exact"] = *exact;
  }
  if (const std::optional<SizedValue>& failure = equivalence.counterexample) {
    Json counterexample{{"sizes", sizes_json(failure->sizes, vocabulary)}};
    counterexample.update(amount_json("probability", failure->value));
    for (const auto& [name, value] : failing_values(principle)) {
      counterexample["parameters"][name] = to_string(value);
    }
    fields["counterexample"] = counterexample;
    fields["proved_first"] = equivalence.proved_first;
  }
  if (equivalence.holds != Answer::yes) {
    fields["tried"] = individuals_tried(equivalence, vocabulary);
    fields["holds_at"] = Json::array();
    for (const Sizes& sizes : equivalence.agreeing) {
      fields["holds_at"].push_back(sizes_json(sizes, vocabulary));
    }
  }
  if (equivalence.limit) {
    fields["limiting_value"] = amount_json("probability", amount_of(*equivalence.limit));
  }
  return fields;
}

std::string solution_text(const Solution& solution, const std::string& parameter,
                          const Vocabulary& vocabulary) {
  const Roots& roots = solution.roots;
  std::vector<std::string> values;
  std::ranges::transform(roots.values, std::back_inserter(values), amount_text);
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
    outcome += fmt::format(" (it would take {})", fraction_text(*roots.out_of_range));
  }
  return fmt::format("{} at {}: {}\n", solution.atom, sizes_text(solution.sizes, vocabulary),
                     outcome);
}

Json solution_json(const Solution& solution, const Vocabulary& vocabulary) {
  Json fields{{"verdict", verdict_name(solution.roots.exist)},
              {"atom", solution.atom},
              {"sizes", sizes_json(solution.sizes, vocabulary)},
              {"every_value", solution.roots.every_value},
              {"solutions", Json::array()}};
  for (const Amount& value : solution.roots.values) {
    fields["solutions"].push_back(amount_json("value", value));
  }
  return fields;
}

}  // namespace aggcheck::cli
