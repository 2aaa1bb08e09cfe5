// What a proposition claims.
#include <fmt/format.h>

#include <algorithm>

#include "engine/pipeline/conversion/exporter.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/deciding/counterexample.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "reports/documents/proposition.hpp"
#include "reports/documents/short_text.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t most_formulas_stated = 24;

bool is_same_place(const Span& left, const Span& right) {
  return left.source == right.source && left.offset == right.offset;
}

/// The user's own formula. One line may give several statements, and their factors keep that order.
std::optional<Formula> written_formula(const PosedQuestion& posed, std::size_t position) {
  const std::vector<Factor>& factors = posed.problem.factors;
  const auto is_here = [&](const auto& item) {
    return is_same_place(item.span, factors[position].span);
  };
  std::vector<const Formula*> written;
  for (const Model& model : posed.models) {
    for (const Statement& statement : model.statements) {
      if (is_here(statement)) {
        written.push_back(&statement.formula);
      }
    }
  }
  if (std::ssize(written) != std::ranges::count_if(factors, is_here)) {
    return std::nullopt;
  }
  const auto before = factors.begin() + static_cast<std::ptrdiff_t>(position);
  return *written[static_cast<std::size_t>(std::count_if(factors.begin(), before, is_here))];
}

/// A factor that no statement stands for, such as that of a functional argument, is written anew.
Formula stated_formula(const PosedQuestion& posed, std::size_t position) {
  if (std::optional<Formula> written = written_formula(posed, position)) {
    return std::move(*written);
  }
  const Factor& factor = posed.problem.factors[position];
  Budget room(1000);
  Formula formula =
      Exporter(*posed.problem.graph, posed.problem.vocabulary, room).formula(factor.formula);
  if (factor.weight && free_variables(formula).size() != factor.variables.size()) {
    refuse_short("a formula is grounded over a variable that it does not show");
  }
  return formula;
}

Text range_of(const Parameter& parameter) {
  const auto& [name, lower, upper, span] = parameter;
  const auto value = [](const Bound& bound) { return to_expression(Real(bound.value)); };
  if (lower && upper) {
    return prose("{} in {}{}, {}{}",
                 {symbol(name), words(lower->included ? "[" : "("), short_math(value(*lower)),
                  short_math(value(*upper)), words(upper->included ? "]" : ")")});
  }
  if (!lower && !upper) {
    return symbol(name);
  }
  const Bound& bound = lower ? *lower : *upper;
  const std::string sign = std::string(lower ? ">" : "<") + (bound.included ? "=" : "");
  return short_math(build::infix(sign, {build::name(name), value(bound)}));
}

/// The proof has symbols of its own, such as g, n and n0.
void require_free_symbols(const PosedQuestion& posed) {
  for (const auto& [name, example] : posed.weights.example()) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const bool is_count = stem != name && (stem == "n" || stem == "m" || stem == "N");
    if (is_count || name == "g" || name == "n" || name == "M") {
      refuse_short(fmt::format("the parameter '{}' has the name of one of its symbols", name));
    }
  }
}

/// " and for all p in (0, 1)", or nothing.
Text parameters_clause(const PosedQuestion& posed) {
  std::vector<Text> ranges;
  for (const auto& [name, example] : posed.weights.example()) {
    Parameter declared{.name = name};
    for (const Model& model : posed.models) {
      const auto found = std::ranges::find(model.parameters, name, &Parameter::name);
      declared = found == model.parameters.end() ? declared : *found;
    }
    if (declared.span.source) {
      ranges.push_back(range_of(declared));
    }
  }
  if (ranges.empty()) {
    return {};
  }
  return prose(" and for all {}{}",
               {in_series(std::move(ranges)),
                words(posed.weights.notes().empty() ? "" : " at which the weights are defined")});
}

Text signatures_of(const Vocabulary& vocabulary, bool added) {
  std::vector<Text> items;
  for (const Relation& relation : vocabulary.relations) {
    if ((relation.role == Role::summed) != added) {
      continue;
    }
    Formula signature{.kind = Formula::Kind::atom, .predicate = relation.name};
    for (const DomainId domain : relation.domains) {
      signature.arguments.push_back({.name = vocabulary.populations[domain].name});
    }
    items.push_back(logic(std::move(signature)));
  }
  if (items.size() > most_formulas_stated) {
    refuse_short("the model has too many predicates");
  }
  return in_series(std::move(items));
}

Text fixed_domains(const Vocabulary& vocabulary) {
  std::vector<Text> sentences;
  for (const Population& population : vocabulary.populations) {
    if (population.extent != Population::Extent::fixed) {
      continue;
    }
    if (population.named.size() > most_formulas_stated) {
      refuse_short("a fixed domain has too many members");
    }
    sentences.push_back(
        prose(" The domain {} has just the members {}.",
              {predicates_text({population.name}), predicates_text(population.named)}));
  }
  return join(sentences, "");
}

Text setting_of(const PosedQuestion& posed, bool holds) {
  const Problem& problem = posed.problem;
  const Text parents = signatures_of(problem.vocabulary, false);
  const std::vector<std::size_t> given = factors_with(problem, Factor::Use::given);
  Text hard = words(holds ? "" : " with no hard formula");
  if (!given.empty()) {
    hard = prose(holds ? ", whose hard formulas include {}" : ", whose hard formulas are {}",
                 {numbers_text(given)});
  }
  const std::vector<std::size_t> added = factors_with(problem, Factor::Use::weighed);
  return prose(
      "Let $M$ be a Markov logic network{}{}.{} Add to it {}, which it does not have, and {}.",
      {parents.empty() ? Text() : prose(" over {}", {parents}), hard,
       fixed_domains(problem.vocabulary), signatures_of(problem.vocabulary, true),
       added.empty() ? words("no formula")
                     : prose(added.size() == 1 ? "the formula {}" : "the formulas {}",
                             {numbers_text(added)})});
}

Text claim_of(const PosedQuestion& posed, const Outcome& outcome) {
  if (outcome.holds == Answer::yes) {
    return prose(
        "Then at every population size{}, summing out the added atoms gives back the distribution "
        "of $M$.",
        {parameters_clause(posed)});
  }
  const Counterexample found = counterexample_of(outcome.proof.value(), posed.weights);
  std::vector<Text> conditions;
  if (!found.sizes.empty()) {
    conditions.push_back(words(sizes_text(found)));
  }
  for (const auto& [name, value] : found.parameters) {
    conditions.push_back(math(build::infix("=", {build::name(name), to_expression(Real(value))})));
  }
  return prose("Then{} summing out the added atoms does not give back the distribution of $M$.",
               {conditions.empty() ? Text() : prose(", with {},", {in_series(conditions)})});
}

}  // namespace

Blocks statement_of(const PosedQuestion& posed, const Outcome& outcome) {
  const std::vector<Factor>& factors = posed.problem.factors;
  if (factors.size() > most_formulas_stated) {
    refuse_short("the model has too many formulas");
  }
  if (!posed.small_sizes.empty()) {
    refuse_short("small sizes, at which a weight is not finite, are cases of their own");
  }
  if (posed.models.front().distinct != posed.models.back().distinct) {
    refuse_short("only one of the two files is in distinct-individual form");
  }
  require_free_symbols(posed);
  Table table{.header = {Text(), words("Weight"), words("Formula")}};
  bool skips = false;
  for (std::size_t position = 0; position < factors.size(); ++position) {
    const Formula formula = stated_formula(posed, position);
    const std::optional<Real>& weight = factors[position].weight;
    skips = skips || skips_individuals(formula);
    table.rows.push_back({numbers_text({position}),
                          weight ? short_math(to_expression(*weight)) : words("hard"),
                          short_logic(formula)});
  }
  const Text readings = words(
      std::string(posed.models[0].distinct
                      ? "The free variables of a formula differ from each other and from its "
                        "constants. "
                      : "") +
      (skips ? "A quantifier with a mark of inequality skips the individuals of the formula's "
               "constants, free variables and enclosing quantifiers. "
             : ""));
  return {Paragraph{setting_of(posed, outcome.holds == Answer::yes)}, table,
          Paragraph{prose("{}{}", {readings, claim_of(posed, outcome)})}};
}

}  // namespace aggcheck::reports
