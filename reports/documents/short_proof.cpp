// The proof of a proposition: the sums of a derivation in closed form, or two worlds.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/aggregators/repair/phrasing.hpp"
#include "engine/algebra/affordable.hpp"
#include "engine/verdicts/deciding/attempt.hpp"
#include "engine/verdicts/diagnosis/size_factor.hpp"
#include "engine/verdicts/explanation/summands.hpp"
#include "formulas/syntax/expression_builders.hpp"
#include "reports/documents/proposition.hpp"
#include "reports/documents/sections.hpp"
#include "reports/documents/short_text.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

/// For each factor of a smaller problem, its position in the statement.
using Positions = std::vector<std::size_t>;

constexpr std::size_t most_cases = 12;
constexpr std::size_t most_sums = 8;

Text g_defined(const Problem& problem) {
  return prose(
      "In a world, each true grounding of a soft formula gives the exponential of its weight as a "
      "factor, and each false grounding of a hard one gives 0. Let $g$ be the product of these "
      "factors for the added formulas, summed over the atoms of {}. The addition multiplies the "
      "probability of each world of $M$ by $g$ and normalizes again.",
      {predicates_text(summed_names(problem))});
}

/// One sum of the proof, which an analysis has in closed form.
class SumTeller {
 public:
  SumTeller(const Analysis& analysis, Budget& budget)
      : shown_(analysis),
        product_(analysis.product),
        phrasing_(product_, product_.form.vocabulary, {}, budget),
        budget_(budget) {}

  /// `opening` names the sum, and `allowed` the worlds that count.
  [[nodiscard]] Blocks tell(const Text& opening, const Text& allowed) const {
    if (const auto contributions = contributions_of(product_)) {
      return {Paragraph{
          prose("{} {} So the sum is {}.", {opening, by_individual(*contributions), of_size()})}};
    }
    Blocks blocks = by_cases(prose("{}{}", {opening, counts_defined()}));
    blocks.emplace_back(Paragraph{prose("In every case{} the sum is {}.", {allowed, of_size()})});
    return blocks;
  }

 private:
  [[nodiscard]] Text population(AxisId axis) const {
    return predicates_text(
        {product_.form.vocabulary.populations[product_.axes[axis].domain.value()].name});
  }

  /// "each x in person with A(x)", without the "each".
  [[nodiscard]] Text members(AxisId parent) const {
    Conjuncts conjuncts = phrasing_.of_type(parent, "x");
    // A model needs "x = x" to keep its variable, and a sentence does not.
    std::erase_if(conjuncts, [](const Formula& conjunct) {
      return conjunct.kind == Formula::Kind::equality &&
             conjunct.arguments[0] == conjunct.arguments[1];
    });
    const bool is_all =
        std::ranges::count(product_.axes, product_.axes[parent].group, &Axis::group) ==
            std::ranges::count(product_.axes, parent, &Axis::parent) &&
        product_.form.vocabulary.populations[*product_.axes[parent].domain].named.empty();
    return is_all || conjuncts.empty()
               ? prose("$x$ in {}", {population(parent)})
               : prose("$x$ in {} with {}",
                       {population(parent), short_logic(conjunction_of(conjuncts))});
  }

  [[nodiscard]] Text by_individual(const std::vector<Contribution>& contributions) const {
    if (contributions.size() > most_cases) {
      refuse_short("it tells too many kinds of individual apart");
    }
    std::vector<Text> clauses;
    for (const auto& [parent, terms, total] : contributions) {
      std::vector<Expression> summands;
      summands.reserve(terms.size());
      for (const Real& term : terms) {
        summands.push_back(to_expression(term));
      }
      Expression sum = to_expression(total);
      if (terms.size() > 1) {
        sum = build::infix("=", {build::infix("+", std::move(summands)), std::move(sum)});
      }
      clauses.push_back(prose("each {} contributes {}", {members(parent), short_math(sum)}));
    }
    return prose(
        "Each grounding is about one individual, so the sum is a product over the individuals. "
        "Over the values of its own added atoms, {}.",
        {in_series(std::move(clauses))});
  }

  [[nodiscard]] Text counts_defined() const {
    std::vector<Text> clauses;
    for (AxisId axis = 0; axis < product_.axes.size(); ++axis) {
      if (product_.axes[axis].domain && product_.axes[axis].parent == axis) {
        clauses.push_back(
            prose("{} count the {}", {symbol(shown_.names.parents[axis]), members(axis)}));
      }
    }
    if (clauses.size() > most_cases) {
      refuse_short("it tells too many kinds of individual apart");
    }
    return clauses.empty() ? Text() : prose(" Let {}.", {in_series(std::move(clauses))});
  }

  /// How the summed atoms divide the individuals of each count.
  [[nodiscard]] Text divisions_defined() const {
    std::vector<Text> clauses;
    for (AxisId axis = 0; axis < product_.axes.size(); ++axis) {
      const Axis& type = product_.axes[axis];
      const Text whole = symbol(shown_.names.parents[type.parent]);
      const Text ways = words(std::to_string(type.multiplicity));
      if (shown_.names.types[axis] != shown_.names.parents[axis]) {
        clauses.push_back(prose(
            "{} of the {} have {}{}",
            {symbol(shown_.names.types[axis]), whole, short_logic(within_parent(product_, axis)),
             type.multiplicity > 1 ? prose(" (each in {} ways)", {ways}) : Text()}));
      } else if (type.multiplicity > 1) {
        clauses.push_back(
            prose("each of the {} has {} choices that make no difference", {whole, ways}));
      }
    }
    if (clauses.size() > most_cases) {
      refuse_short("it tells too many kinds of individual apart");
    }
    return clauses.empty() ? Text()
                           : prose(" Given the added atoms, say that {}.", {in_series(clauses)});
  }

  [[nodiscard]] Table cases_table(const std::optional<std::vector<CellValues>>& cases,
                                  std::vector<Text> columns, bool of_types = false) const {
    if (!cases) {
      refuse_short("a sum has too many cases");
    }
    const AxisNames& counts = of_types ? shown_.names.types : shown_.names.parents;
    columns.insert(columns.begin(), words("Case"));
    Table table{.header = std::move(columns)};
    for (const auto& [cell, values] : *cases) {
      std::vector<Text> row{of_types ? shown_.cell(cell, counts) : shown_.cell(cell)};
      for (const ClosedForm& value : values) {
        row.push_back(short_math(to_expression(pin(value, cell), counts)));
      }
      table.rows.push_back(std::move(row));
    }
    return table;
  }

  [[nodiscard]] Blocks by_cases(const Text& opening) const {
    std::vector<AxisId> summed;
    for (AxisId axis = 0; axis < product_.form.propositions.size(); ++axis) {
      if (product_.axes[axis].role == Role::summed) {
        summed.push_back(axis);
      }
    }
    const bool divides = sums_over_individuals(product_);
    if (summed.size() == 1 && !divides) {
      const Formula atom = example_of(product_, summed[0], true);
      return {Paragraph{prose("{} The product of the factors is, by case:", {opening})},
              cases_table(cells_by_value(product_, summed[0], most_cases, budget_),
                          {logic(negated(atom)), logic(atom), words("Sum")})};
    }
    return {Paragraph{prose("{}{} The product of the factors is 0 except in these cases:",
                            {opening, divisions_defined()})},
            cases_table(cells_of_u(product_, most_cases, budget_), {words("Product")}, true),
            Paragraph{words(divides ? "Adding up all the ways to divide the individuals, by the "
                                      "multinomial theorem, gives:"
                                    : "Adding these up over the added atoms gives:")},
            cases_table(cells_of_g(shown_.analysis, most_cases, budget_), {words("Sum")})};
  }

  /// The common value, and what its sizes are.
  [[nodiscard]] Text of_size() const {
    const AxisNames& sizes = shown_.names.sizes;
    const std::vector<std::pair<Box, ClosedForm>> pieces = size_pieces(shown_.analysis, budget_);
    if (pieces.empty() || pieces.size() > most_cases) {
      refuse_short(pieces.empty() ? "the base allows no world" : "a sum has too many cases");
    }
    std::vector<Text> values;
    for (const auto& [box, form] : pieces) {
      const std::optional<Expression> limits = to_expression(box, sizes);
      const Text value = short_math(to_expression(form, sizes));
      values.push_back(limits && pieces.size() > 1 ? prose("{} if {}", {value, math(*limits)})
                                                   : value);
    }
    std::vector<Text> meanings;
    for (AxisId axis = 0; axis < sizes.size(); ++axis) {
      const auto mentions = [&](const auto& piece) { return piece.second.mentions(axis); };
      if (!sizes[axis].empty() && (pieces.size() > 1 || std::ranges::any_of(pieces, mentions))) {
        const Population& own = product_.form.vocabulary.populations[*product_.axes[axis].domain];
        meanings.push_back(prose(
            "{} is the size of {}{}",
            {symbol(sizes[axis]), population(axis),
             own.named.empty() ? Text() : prose(" without {}", {predicates_text(own.named)})}));
      }
    }
    return prose("{}{}", {in_series(std::move(values)),
                          meanings.empty() ? Text() : prose(", where {}", {in_series(meanings)})});
  }

  ShownAnalysis shown_;
  const ProductForm& product_;
  Phrasing phrasing_;
  Budget& budget_;
};

/// Follows a derivation through its parts and indices, down to sums that have a closed form.
class ProofTeller {
 public:
  explicit ProofTeller(Budget& budget) : budget_(budget) {}

  [[nodiscard]] Blocks tell(const Step& proof, const Problem& whole) && {
    Positions positions(whole.factors.size());
    std::iota(positions.begin(), positions.end(), 0);
    leaves_atoms_out_ = has_unmentioned_child(whole);
    tell_step(proof, positions, {});
    const Text opening = prose(
        "{} So it is enough that $g$ is positive and depends on the sizes alone.{}{}",
        {g_defined(whole),
         words(leaves_atoms_out_ ? " An added atom on which no factor depends only doubles it, and "
                                   "is left out."
                                 : ""),
         words(has_parts_ ? " We sum in steps. No step's formulas mention what an earlier step has "
                            "summed out, so it is enough to look at each step's own sum."
                          : "")});
    blocks_.insert(blocks_.begin(), Paragraph{opening});
    return std::move(blocks_);
  }

 private:
  static bool has_unmentioned_child(const Problem& problem) {
    const Part claims = claims_of(problem);
    return !std::ranges::includes(predicates_of(problem, claims.factors), claims.summed);
  }

  static Positions chosen_of(const Positions& positions, const std::vector<std::size_t>& chosen) {
    Positions result;
    result.reserve(chosen.size());
    for (const std::size_t position : chosen) {
      result.push_back(positions[position]);
    }
    return result;
  }

  static bool indexes_all(const Step& step) {
    return std::ranges::all_of(
        factors_with(step.problem, Factor::Use::weighed),
        [&](std::size_t position) { return step.index.chosen[position].has_value(); });
  }

  /// `members` are those at which the indices so far are fixed.
  void tell_step(const Step& step, const Positions& positions, const std::vector<Text>& members) {
    if (step.rule == Step::Rule::parts) {
      has_parts_ = has_parts_ || step.parts.size() > 1;
      for (std::size_t next = 0; next < step.parts.size(); ++next) {
        std::vector<std::size_t> kept = step.parts[next].factors;
        std::ranges::copy(step.parts[next].assumed, std::back_inserter(kept));
        tell_step(step.premises[next], chosen_of(positions, kept), members);
      }
    } else if (step.rule == Step::Rule::index && indexes_all(step)) {
      tell_index(step, positions, members);
    } else {
      tell_sum(step, positions, members);
    }
  }

  void tell_index(const Step& step, const Positions& positions, const std::vector<Text>& members) {
    const DomainId domain = step.index.domain;
    const Population& population = step.problem.vocabulary.populations[domain];
    const auto member = [&](std::size_t premise) {
      return predicates_text(
          {step.premises[premise].problem.vocabulary.populations[domain].named[premise]});
    };
    const Text any = population.named.empty() ? words("any member") : words("any other member");
    blocks_.emplace_back(Paragraph{prose(
        "Each grounding of {} has the atoms of {} for one member of {} only. So their sum is a "
        "product, with one sum for each member.{}",
        {numbers_text(chosen_of(positions, factors_with(step.problem, Factor::Use::weighed))),
         predicates_text(summed_names(step.problem)), predicates_text({population.name}),
         population.extent == Population::Extent::open
             ? prose(" Let {} be {}.", {member(step.premises.size() - 1), any})
             : Text()})});
    for (std::size_t premise = 0; premise < step.premises.size(); ++premise) {
      std::vector<Text> more = members;
      more.push_back(member(premise));
      tell_step(step.premises[premise], positions, more);
    }
  }

  /// The prover may have taken a way that is quicker but longer to tell.
  [[nodiscard]] std::shared_ptr<const Analysis> analysis_of(const Step& step) {
    if (step.rule == Step::Rule::cells) {
      return step.analysis;
    }
    constexpr std::uint64_t steps = 2'000'000;
    std::optional<Analysis> direct =
        if_affordable(budget_, steps, [&](Budget& share) { return analyse(step.problem, share); });
    if (!direct || direct->holds != Answer::yes) {
      refuse_short("a sum has no closed form in the counts of individuals");
    }
    return std::make_shared<const Analysis>(std::move(*direct));
  }

  void tell_sum(const Step& step, const Positions& positions, const std::vector<Text>& members) {
    if (++sums_ > most_sums) {
      refuse_short("it takes too many steps");
    }
    const std::shared_ptr<const Analysis> analysis = analysis_of(step);
    const UnaryForm& form = analysis->product.form;
    const std::vector<std::uint64_t> two_each(form.vocabulary.populations.size(), 2);
    leaves_atoms_out_ = leaves_atoms_out_ || untested_summed_atoms(form, two_each) != 0;
    const Positions added = chosen_of(positions, factors_with(step.problem, Factor::Use::weighed));
    const Positions given = chosen_of(positions, factors_with(step.problem, Factor::Use::given));
    const std::vector<std::string> summed = summed_names(step.problem);
    const Text opening = prose(
        "Take {}{}{}.", {added.empty() ? words("no formula") : numbers_text(added),
                         members.empty() ? Text() : prose(" for {}", {in_series(members)}),
                         summed.empty() ? words(", with nothing to sum over")
                                        : prose(", and sum over {}", {predicates_text(summed)})});
    const Text allowed = given.empty() ? Text()
                                       : prose(" that satisfies {}, as every possible world does,",
                                               {numbers_text(given)});
    std::ranges::move(SumTeller(*analysis, budget_).tell(opening, allowed),
                      std::back_inserter(blocks_));
  }

  Budget& budget_;
  Blocks blocks_;
  std::size_t sums_ = 0;
  bool has_parts_ = false;
  bool leaves_atoms_out_ = false;
};

/// The atoms are texts by now. A quoted name may hold a comma, so such an atom is left in one
/// piece.
Formula atom_named(const std::string& text) {
  const std::size_t open = text.find('(');
  if (open == std::string::npos || text.find('"') != std::string::npos) {
    return atom_formula(text);
  }
  Formula atom = atom_formula(text.substr(0, open));
  for (std::size_t start = open + 1; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(",)", start), text.size());
    atom.arguments.push_back({.name = text.substr(start, end - start)});
    start = end + 1;
  }
  return atom;
}

Text conjunction_text(const Literals& literals) {
  Conjuncts conjuncts;
  for (const auto& [atom, value] : literals) {
    conjuncts.push_back(with_value(atom_named(atom), value));
  }
  return short_logic(conjunction_of(std::move(conjuncts)));
}

Text world_in_full(const World& world) {
  std::vector<Text> parts;
  if (!world.propositions.empty()) {
    parts.push_back(conjunction_text(world.propositions));
  }
  for (const auto& [population, count, properties] : world.type_counts) {
    if (!properties.empty()) {
      parts.push_back(prose(
          "{} with {}", {words(members_text(count, population)), conjunction_text(properties)}));
    }
  }
  return parts.empty() ? words("any") : join(parts, "; ");
}

/// A decimal is rounded, so it stands in no equation.
Text figure_text(const Figure& figure) {
  std::vector<Text> forms;
  if (figure.exact) {
    forms.push_back(short_math(*figure.exact));
  }
  if (figure.decimal) {
    forms.push_back(prose("about {}", {math(build::numeral(*figure.decimal))}));
  }
  return join(forms);
}

Text blame_of(const Counterexample& found, const Problem& problem) {
  Positions blamed;
  for (const std::size_t position : factors_with(problem, Factor::Use::weighed)) {
    const Span& own = problem.factors[position].span;
    const auto is_it = [&](const Span& span) {
      return span.source == own.source && span.offset == own.offset;
    };
    if (std::ranges::any_of(found.formulas, is_it)) {
      blamed.push_back(position);
    }
  }
  const Text summed =
      found.summed.empty() ? Text() : prose(", summed over {}", {predicates_text(found.summed)});
  return prose(
      " The table has only the part of $g$ that comes from groundings of {}{}.{}",
      {numbers_text(blamed), summed,
       words(found.fault == Fault::side_effect ? " The rest is a factor that is the same in both."
                                               : "")});
}

Blocks refutation_blocks(const PosedQuestion& posed, const Step& refutation) {
  Counterexample found = counterexample_of(refutation, posed.weights);
  const bool shifts = found.fault == Fault::side_effect;
  if (!shifts) {
    found.worlds = {World(found.worlds.back())};
  }
  const int digits = digits_to_differ(found);
  Table table{.header = {words("World"), symbol("g")}};
  for (const World& world : found.worlds) {
    table.rows.push_back({world_in_full(world), figure_text(value_figure(found, world, digits))});
  }
  const Text opening = prose(
      shifts ? "{} Take these two worlds of $M$, which have the same size and agree on any atom "
               "that is not shown.{}"
             : "{} Take this world of $M$, with any allowed values for the atoms that are not "
               "shown.{}",
      {g_defined(posed.problem), found.partial ? blame_of(found, posed.problem) : Text()});
  return {
      Paragraph{opening}, table,
      Paragraph{prose(shifts ? "Both are possible in $M$, and the values differ. So the addition "
                               "does not keep the ratio of their probabilities."
                             : "It is possible in $M$, and impossible after the addition.")}};
}

}  // namespace

Blocks short_proof(const PosedQuestion& posed, const Outcome& outcome, Budget& budget) {
  const Step& proof = outcome.proof.value();
  return outcome.holds == Answer::yes ? ProofTeller(budget).tell(proof, posed.problem)
                                      : refutation_blocks(posed, proof);
}

}  // namespace aggcheck::reports
