#include "reports/documents/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/algebra/affordable.hpp"
#include "engine/pipeline/conversion/exporter.hpp"
#include "formulas/reading/draft.hpp"
#include "formulas/syntax/constants.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/printer.hpp"
#include "reports/advice.hpp"
#include "reports/documents/proposition.hpp"
#include "reports/documents/sections.hpp"
#include "reports/phrases.hpp"
#include "reports/readings.hpp"

namespace aggcheck::reports {
namespace {

/// Analyses that are shown pass by pass.
constexpr std::size_t most_analyses = 12;
/// In atoms, arguments and connectives.
constexpr std::size_t longest_statement = 300;

Text values_of(const Valuation& parameters) {
  std::vector<Text> values;
  for (const auto& [name, value] : parameters) {
    values.push_back(math(build::infix("=", {build::name(name), to_expression(Real(value))})));
  }
  return join(values);
}

Table statements_table(const Model& model) {
  const std::size_t shown = std::min(model.statements.size(), most_rows);
  Table table{.header = {words("Line"), words("Weight"), words("Formula")},
              .note = cut_note(model.statements.size() - shown)};
  for (std::size_t position = 0; position < shown; ++position) {
    const auto& [weight, formula, span] = model.statements[position];
    table.rows.push_back(
        {words(std::to_string(span.line())), weight ? math(*weight) : words("hard"),
         node_count(formula) > longest_statement ? code(excerpt(span)) : logic(formula)});
  }
  return table;
}

Blocks counterexample_blocks(const Counterexample& found, bool smallest) {
  Table table{.header = {words("World"), prose("Its factor $g$")}};
  for (const World& world : found.worlds) {
    table.rows.push_back(
        {words(world_text(world)),
         found.exact ? number(world.weight) : words("about " + to_string(world.weight))});
  }
  Blocks blocks{
      Paragraph{prose(
          "Summing out the added predicates multiplies each world by a factor $g$, which should be "
          "positive and the same for all worlds of one size. {} counterexample has {}.{}{}",
          {words(smallest ? "The smallest" : "One"), words(sizes_text(found)),
           found.parameters.empty() ? Text()
                                    : prose(" It shows for {}.", {values_of(found.parameters)}),
           words(found.partial ? " The factors are those of the part that "
                                 "fails."
                               : "")})},
      table};
  return blocks;
}

Blocks obstacle_blocks(const Obstacle& obstacle) {
  Blocks blocks;
  if (obstacle.span.source) {
    blocks.emplace_back(
        Paragraph{prose("The formula in the way is at {}:", {words(place_text(obstacle.span))})});
    blocks.emplace_back(Display{code(excerpt(obstacle.span))});
  }
  if (obstacle.covered) {
    blocks.emplace_back(Paragraph{words(fmt::format(
        "An exact search found no counterexample with up to {}. That proves nothing about larger "
        "sizes.",
        counted(*obstacle.covered, "individual")))});
  }
  if (!obstacle.limit.empty()) {
    blocks.emplace_back(
        Paragraph{prose("The limit that was reached is {}.", {code(obstacle.limit)})});
  }
  return blocks;
}

/// What the problem sums out.
std::string summed_in(const Problem& problem) {
  const std::vector<std::string> names = summed_names(problem);
  return names.empty() ? "nothing" : list_text(names);
}

std::string lines_in(const Problem& problem) {
  std::set<std::size_t> lines;
  for (const Factor& factor : problem.factors) {
    if (factor.use != Factor::Use::given) {
      lines.insert(factor.span.line());
    }
  }
  std::vector<std::string> numbers;
  numbers.reserve(lines.size());
  for (const std::size_t line : lines) {
    numbers.push_back(std::to_string(line));
  }
  return list_text(numbers);
}

Table parts_table(const Step& step, const std::string& prefix) {
  const std::size_t shown = std::min(step.premises.size(), most_rows);
  Table table{.header = {words("Part"), words("Sums out"), words("Lines"), words("Its factor")},
              .note = cut_note(step.premises.size() - shown)};
  for (std::size_t part = 0; part < shown; ++part) {
    const Problem& problem = step.premises[part].problem;
    const bool fails = step.rule != Step::Rule::parts && part + 1 == step.premises.size();
    table.rows.push_back({words(fmt::format("{}{}", prefix, part + 1)), words(summed_in(problem)),
                          words(lines_in(problem)),
                          words(fails ? "changes the model" : "depends on the sizes alone")});
  }
  return table;
}

/// The argument of a rule that needs no table; null for the others.
const char* why_plain_step(Step::Rule rule) {
  switch (rule) {
    case Step::Rule::abstract:
      return "The proof does not need to know what the quantified formulas over the parents say. "
             "Each becomes a new atom, named Q and a number, that may take any value.";
    case Step::Rule::recursion:
      return "Each definition refers only to atoms that come before its own in a total order. So "
             "the atoms can be summed out from the last to the first, and it is enough that $g$ is "
             "the same whatever the earlier ones are. Below, their names end in a prime.";
    case Step::Rule::parentless:
      return "These formulas mention no parent, so $g$ cannot depend on one. It remains to show "
             "that their hard formulas can be satisfied at every size.";
    case Step::Rule::order:
      return "These formulas mention no parent, and every total order satisfies them. So $g$ is "
             "positive and depends on the sizes alone.";
    case Step::Rule::weightless:
      return "A formula of weight 0 multiplies every world by 1, and is left out.";
    case Step::Rule::pairs:
      return "These formulas relate two individuals at a time. So each pair of different "
             "individuals gives a factor of its own, in which the added atoms between the two are "
             "summed out in both directions. Below, those factors replace the formulas, and an "
             "added relation is left with one argument, for its atoms about an individual and "
             "itself.";
    case Step::Rule::tables:
      return "Added predicates are summed out one at a time. The formulas that mention one give "
             "way to a table over their other atoms, with one formula for each value of the sum. "
             "Below is what is left.";
    case Step::Rule::scopes:
      return "Each quantifier over the parents is moved as far inwards as it can go, so that "
             "formulas that say the same are written alike. The proof does not need to know what "
             "they say. Each becomes a new atom, named Q and a number, that may take any value.";
    case Step::Rule::codes:
      return "A functional argument has one value at a time. Below, the number of that value is "
             "written in binary, with one new atom for each digit.";
    case Step::Rule::names:
      return "The formulas are written out for each named member. Below, the atoms about different "
             "names belong to different predicates, and a population has only its unnamed members.";
    case Step::Rule::ground:
      return "These formulas tie too many atoms together to write out $g$ for every world. It was "
             "counted for the counterexample alone, by summing out one atom after another. One "
             "counterexample is enough.";
    default:
      return nullptr;
  }
}

Text why_parts(const Step& step) {
  if (step.rule == Step::Rule::isolate) {
    return words(
        "The formulas fall into parts that share no predicate. No other part can make up "
        "for one that fails, so it is enough to look at this one.");
  }
  if (step.premises.size() == 1) {
    return words(
        "The proof does not need all the hard formulas of the base: what holds on more "
        "worlds holds on fewer.");
  }
  const auto assumes = [](const Part& part) { return !part.assumed.empty(); };
  return prose(
      "The added predicates are summed out part by part, in the order below. No part "
      "mentions what an earlier one has summed out, so $g$ is the product of the parts' own "
      "factors.{}{}",
      {words(std::ranges::any_of(step.parts, assumes)
                 ? " A part may take the hard formulas of a later one as given."
                 : ""),
       words(step.rule == Step::Rule::reduce
                 ? " All but the last depend on the sizes alone, so the last decides."
                 : "")});
}

/// The formulas of an index step, with the variable that each has for the index.
Table index_table(const Step& step) {
  const Problem& problem = step.problem;
  Table table{.header = {words("Line"), words("Index"), words("Formula")}};
  std::uint64_t left_out = 0;
  for (std::size_t position = 0; position < problem.factors.size(); ++position) {
    const std::optional<Term>& chosen = step.index.chosen[position];
    if (chosen && table.rows.size() == most_rows) {
      table.note = cut_note(++left_out);
    } else if (chosen) {
      const Factor& factor = problem.factors[position];
      Budget room(longest_statement);
      Exporter exporter(*problem.graph, problem.vocabulary, room);
      std::vector<Text> row{words(std::to_string(factor.span.line())),
                            symbol(exporter.argument(*chosen).name)};
      try {
        row.push_back(logic(exporter.formula(factor.formula)));
      } catch (const BudgetExceeded&) {
        row.push_back(words("(too long to show)"));
      }
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

std::string sizes_of_case(const Problem& problem) {
  std::vector<std::string> sizes;
  for (const Population& population : problem.vocabulary.populations) {
    if (population.extent == Population::Extent::closed) {
      sizes.push_back(fmt::format("{} = {}", size_name(population.name), population.named.size()));
    } else if (population.least > 1) {
      sizes.push_back(fmt::format("{} >= {}", size_name(population.name), population.least));
    }
  }
  return list_text(sizes);
}

class Narrator {
 public:
  Narrator(const PosedQuestion& posed, const Verdict& verdict, Budget& budget)
      : posed_(posed), verdict_(verdict), budget_(budget) {}

  Blocks tell(bool with_pictures) && {
    const Outcome& outcome = verdict_.outcome;
    if (outcome.holds == Answer::no) {
      add([&] {
        return counterexample_blocks(counterexample_of(*outcome.proof, posed_.weights),
                                     outcome.smallest);
      });
    } else if (outcome.holds == Answer::undecided) {
      add([&] { return obstacle_blocks(outcome.obstacle); });
    }
    if (with_pictures) {
      add([&] { return pictures(); });
    }
    tell_model();
    if (outcome.proof) {
      tell_step(*outcome.proof, "");
    }
    if (verdict_.aggregator && posed_.small_sizes.empty()) {
      blocks_.emplace_back(Heading{"The aggregator and its saturation"});
      add([&] { return saturation_section(*verdict_.aggregator, budget_); });
    }
    if (outcome.holds == Answer::undecided) {
      blocks_.emplace_back(Heading{"What to try"});
      for (const std::string& step : what_to_try(outcome.obstacle, posed_)) {
        blocks_.emplace_back(Paragraph{words(step + ".")});
      }
    }
    return std::move(blocks_);
  }

 private:
  /// The verdict stands even where showing a part of its proof would take too long.
  template <class Write>
  void add(Write write) {
    try {
      std::ranges::move(write(), std::back_inserter(blocks_));
    } catch (const BudgetExceeded& limit) {
      blocks_.emplace_back(
          Paragraph{words(fmt::format("This part is left out: {}.", limit.what()))});
    }
  }

  Blocks pictures() {
    std::optional<Landscape> landscape = landscape_of(posed_, verdict_, budget_);
    if (!landscape) {
      return {};
    }
    Blocks blocks{*landscape};
    if (!landscape->parameters.empty()) {
      blocks.emplace_back(
          Paragraph{prose("The pictures are drawn for {}.", {values_of(landscape->parameters)})});
    }
    return blocks;
  }

  void tell_model() {
    blocks_.emplace_back(Heading{"The formulas"});
    blocks_.emplace_back(statements_table(posed_.models[0]));
    for (const std::string& reading : readings_of(posed_)) {
      blocks_.emplace_back(Paragraph{words(reading)});
    }
  }

  void tell_analysis(const Step& step, int level) {
    ShownAnalysis subject(*step.analysis);
    subject.one_parent = verdict_.aggregator && verdict_.aggregator->analysis == step.analysis;
    subject.brief = analyses_ > 1;
    const bool holds = step.rule == Step::Rule::cells;
    for (const auto& [domain, size] : step.closed) {
      blocks_.emplace_back(
          Paragraph{prose("The search fixed the population {} at {}, each with a name of its own.",
                          {code(step.problem.vocabulary.populations[domain].name),
                           words(counted(size, "member"))})});
    }
    using Section = Blocks (*)(const ShownAnalysis&, Budget&);
    const std::vector<std::pair<const char*, Section>> sections = {
        {"Counts", counts_section},
        {"Distinct-individual form", distinct_section},
        {"Unquantified formulas", unquantified_section},
        {"Product form", theta_section},
        {"Product form on each cell", cells_section},
        {"Summing out", summation_section},
        {holds ? "The limit argument" : "The comparison that fails",
         holds ? limit_section : failure_section}};
    for (const auto& section : sections) {
      if (section.second == unquantified_section && subject.product.form.populations.empty()) {
        continue;
      }
      blocks_.emplace_back(Heading{section.first, level});
      add([&] { return section.second(subject, budget_); });
    }
  }

  void tell_index(const Step& step) {
    const Population& population = step.problem.vocabulary.populations[step.index.domain];
    blocks_.emplace_back(Paragraph{prose(
        "In each formula, all atoms of {} carry one variable of the population {}, the index. "
        "Different members share no added atom, so $g$ is a product of one factor for each member. "
        "It is enough that each of these depends on the sizes alone.{}",
        {words(summed_in(step.problem)), code(population.name),
         words(population.extent == Population::Extent::open
                   ? " A member with a new name stands for all the unnamed ones."
                   : "")})});
    blocks_.emplace_back(index_table(step));
  }

  static std::string title_of(const Step& step, std::size_t premise, const std::string& number) {
    const Problem& problem = step.premises[premise].problem;
    if (step.rule == Step::Rule::index) {
      return fmt::format(
          "Part {}: the factor for {}", number,
          constant_text(problem.vocabulary.populations[step.index.domain].named[premise]));
    }
    return fmt::format("Part {}: summing out {}", number, summed_in(problem));
  }

  /// `number` is that of the part that the step proves, such as "2.1"; empty for the whole.
  void tell_step(const Step& step, const std::string& number) {
    if (step.analysis && !step.ground) {
      ++analyses_;
      tell_analysis(step, number.empty() ? 1 : 2);
      return;
    }
    if (step.rule == Step::Rule::sizes) {
      tell_sizes(step);
      return;
    }
    if (const char* reason = why_plain_step(step.rule)) {
      blocks_.emplace_back(Paragraph{prose(reason)});
      for (const Step& premise : step.premises) {
        tell_step(premise, number);
      }
      return;
    }
    if (step.rule == Step::Rule::parts && step.premises.size() == 1) {
      blocks_.emplace_back(Paragraph{why_parts(step)});
      tell_step(step.premises[0], number);
      return;
    }
    const std::string prefix = number.empty() ? "" : number + ".";
    if (number.empty()) {
      blocks_.emplace_back(Heading{step.rule == Step::Rule::index ? "The index" : "The parts"});
    }
    if (step.rule == Step::Rule::index) {
      tell_index(step);
    } else {
      blocks_.emplace_back(Paragraph{why_parts(step)});
      blocks_.emplace_back(parts_table(step, prefix));
    }
    tell_premises(step, prefix);
  }

  void tell_sizes(const Step& step) {
    blocks_.emplace_back(Heading{"Small and large sizes"});
    blocks_.emplace_back(Paragraph{words(
        "The weights are proved to be finite only from some size on. Each smaller size is a case "
        "of its own, in which the weights have the number and every member has a name. A weight "
        "of log(0) makes its formula false there. One case that fails is enough.")});
    const std::size_t first = step.premises.size() - std::min(step.premises.size(), most_analyses);
    for (std::size_t premise = first; premise < step.premises.size(); ++premise) {
      const std::string number = std::to_string(premise + 1);
      blocks_.emplace_back(Heading{
          fmt::format("Case {}: {}", number, sizes_of_case(step.premises[premise].problem))});
      tell_step(step.premises[premise], number);
    }
  }

  void tell_premises(const Step& step, const std::string& prefix) {
    const bool ends_in_failure =
        step.rule == Step::Rule::reduce || step.rule == Step::Rule::isolate;
    std::uint64_t left_out = 0;
    for (std::size_t premise = 0; premise < step.premises.size(); ++premise) {
      if (analyses_ >= most_analyses && !(ends_in_failure && premise + 1 == step.premises.size())) {
        ++left_out;
        continue;
      }
      const std::string number = prefix + std::to_string(premise + 1);
      blocks_.emplace_back(Heading{title_of(step, premise, number)});
      tell_step(step.premises[premise], number);
    }
    if (left_out > 0) {
      blocks_.emplace_back(Paragraph{words(fmt::format(
          "The proof has {} that hold, which are left out.", counted(left_out, "more part")))});
    }
  }

  const PosedQuestion& posed_;
  const Verdict& verdict_;
  Budget& budget_;
  Blocks blocks_;
  std::size_t analyses_ = 0;
};

}  // namespace

Document explanation(const PosedQuestion& posed, const Verdict& verdict, bool with_pictures,
                     Budget& budget) {
  const Outcome& outcome = verdict.outcome;
  const auto [label, fact, meaning] = headline_of(posed, outcome);
  return {
      .title = posed.question.source.name,
      .lead = words(fmt::format("{}: {}.{}{}", label, fact, meaning.empty() ? "" : " ", meaning)),
      .answer = outcome.holds,
      .blocks = Narrator(posed, verdict, budget).tell(with_pictures)};
}

Proposition short_explanation(const PosedQuestion& posed, const Outcome& outcome, Budget& budget) {
  if (outcome.holds == Answer::undecided) {
    throw BudgetExceeded("no verdict",
                         "there is no proposition to prove: " + outcome.obstacle.reason);
  }
  return {statement_of(posed, outcome), short_proof(posed, outcome, budget)};
}

std::optional<Proposition> opening_proposition(const PosedQuestion& posed, const Outcome& outcome,
                                               Budget& budget) {
  constexpr std::uint64_t steps = 5'000'000;
  const auto state = [&](Budget& /*share*/) { return statement_of(posed, outcome); };
  const auto prove = [&](Budget& share) { return short_proof(posed, outcome, share); };
  std::optional<Blocks> statement =
      outcome.proof ? if_affordable(budget, steps, state) : std::nullopt;
  if (!statement) {
    return std::nullopt;
  }
  return Proposition{std::move(*statement),
                     if_affordable(budget, steps, prove)
                         .value_or(Blocks{Paragraph{words("The sections below give it.")}})};
}

}  // namespace aggcheck::reports
