#include "engine/verdicts/describing/description.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/algebra/identity.hpp"
#include "engine/verdicts/describing/narrowing.hpp"
#include "engine/verdicts/describing/usual_names.hpp"
#include "engine/verdicts/describing/wording.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/logic/weightless.hpp"
#include "formulas/numbers/allowance.hpp"

namespace aggcheck::describing {
namespace {

Case case_of(const Row& row, Budget& budget) {
  const Chance& chance = row.chance;
  Case result{.cell = row.cell, .probability = divide(chance.on, total_of(chance, budget))};
  if (const std::optional<Real> number = result.probability.constant()) {
    result.probability = {ClosedForm(simplify(*number))};
  }
  if (chance.off == ClosedForm(Real(1)) && chance.on.terms().size() == 1) {
    const auto& [exponent, coefficient] = *chance.on.terms().begin();
    if (coefficient.is_constant()) {
      result.log_odds = exponent + Polynomial(simplify(log(coefficient.constant_term())));
    }
  }
  return result;
}

/// The name that the shape of the cases proves.
std::optional<UsualName> evident_name(const Conditional& conditional) {
  const std::vector<Case>& cases = conditional.cases;
  if (conditional.counts.empty()) {
    return UsualName{cases.size() == 1 ? UsualName::Kind::constant : UsualName::Kind::table};
  }
  if (cases.size() == 1 && cases[0].log_odds && cases[0].log_odds->degree() == 1) {
    return UsualName{UsualName::Kind::logistic};
  }
  return std::nullopt;
}

/// k for a lone count, n for a lone size, n0 and n1 for two counts of one population, or k1, k2,
/// ...
std::string count_name(const std::vector<Count>& counts, std::size_t position) {
  if (counts.size() == 1) {
    return counts[0].formula.kind == Formula::Kind::truth ? "n" : "k";
  }
  const bool is_split = counts.size() == 2 && counts[0].population == counts[1].population;
  return is_split ? fmt::format("n{}", position) : fmt::format("k{}", position + 1);
}

bool is_functional(const Usage& usage, std::size_t place) {
  return usage.declaration != nullptr &&
         usage.declaration->slots[place].values != Predicate::Values::any;
}

/// What all the children of a question have in common.
struct Setting {
  const Problem& problem;
  const Outcome& outcome;
  Families families;
  std::vector<Usage> usages;
  Valuation parameters;
};

/// Propositions of a functional parent of which at most one is true, or exactly one.
struct Alternatives {
  std::vector<AxisId> axes;
  bool exhaustive = false;
};

Instance instance_for(const Setting& setting, const Family& family, Budget& budget) {
  std::optional<Instance> analysed = analysed_instance(setting.outcome, family.child);
  return analysed ? std::move(*analysed) : instance_of(setting.problem, family, budget);
}

class Describer {
 public:
  Describer(const Setting& setting, const Family& family, Wording& wording, Budget& budget)
      : setting_(setting),
        whole_(setting.problem.vocabulary),
        family_(family),
        wording_(wording),
        budget_(budget),
        instance_(instance_for(setting, family, budget)) {}

  std::vector<Conditional> run() && {
    const Relation& child = whole_.relations[family_.child];
    const auto has_names = [&](std::size_t place) {
      return !whole_.populations[child.domains[place]].named.empty();
    };
    if (std::ranges::all_of(instance_.tied, has_names)) {
      describe_atoms();
    }
    name_arguments(instance_, child);
    if (!instance_.generic.empty()) {
      describe_atoms();
    }
    return std::move(found_);
  }

 private:
  /// Fewer names or values make a table that is short as it is.
  static constexpr std::size_t fewest_to_narrow = 5;

  void describe_atoms() {
    if (instance_.analysis) {
      describe_atoms_of({instance_.analysis, &instance_.analysis->product});
      return;
    }
    const Problem& problem = instance_.problem;
    const std::vector<DomainId>& domains = problem.vocabulary.relations[instance_.child].domains;
    const bool has_many_atoms =
        domains.size() == 1 &&
        problem.vocabulary.populations[domains[0]].named.size() >= fewest_to_narrow;
    const auto parts =
        has_many_atoms ? named_parts(problem, instance_.child, budget_) : std::nullopt;
    for (const Problem& part : parts.value_or(std::vector{problem})) {
      describe_atoms_of(
          std::make_shared<ProductForm>(product_form(with_one_value_each(part), budget_)));
    }
  }

  Problem with_one_value_each(const Problem& problem) {
    const std::vector<Feature> atoms = ground_atoms_of(problem);
    std::vector<AxisId> all(atoms.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::vector<Feature>> groups;
    for (const Alternatives& values : alternatives(atoms, all)) {
      if (values.axes.size() >= fewest_to_narrow) {
        std::ranges::transform(values.axes, std::back_inserter(groups.emplace_back()),
                               [&](AxisId axis) { return atoms[axis]; });
      }
    }
    return groups.empty() ? problem : with_exclusive(problem, groups, budget_);
  }

  /// Once the instance has generic members, only the atoms that have one are new.
  void describe_atoms_of(std::shared_ptr<const ProductForm> product) {
    product_ = std::move(product);
    const auto is_generic = [&](Term term) { return instance_.generic.contains(term); };
    for (AxisId axis = 0; axis < product_->form.propositions.size(); ++axis) {
      const Feature& atom = product_->form.propositions[axis];
      if (atom.predicate == instance_.child &&
          (instance_.generic.empty() || std::ranges::any_of(atom.arguments, is_generic))) {
        found_.push_back(describe(axis));
      }
    }
  }

  Formula proposition_formula(AxisId axis) {
    return written(meaning_of(instance_, product_->form.propositions[axis], budget_));
  }

  Formula written(Node node) { return wording_.formula(instance_.graph, node, budget_); }

  Formula types_formula(const std::set<AxisId>& types) {
    return written(formula_of_types(types, *product_, instance_, budget_));
  }

  std::vector<Alternatives> alternatives(const std::vector<Feature>& atoms,
                                         const std::vector<AxisId>& propositions) {
    std::map<std::pair<PredicateId, std::vector<Term>>, Alternatives> groups;
    for (const AxisId axis : propositions) {
      const Node node = meaning_of(instance_, atoms[axis], budget_);
      const Gate& atom = instance_.graph.gate(node);
      std::vector<Term> key;
      std::size_t values = 1;
      bool total = true;
      bool named = atom.kind == Gate::Kind::atom;
      for (std::size_t place = 0; named && place < atom.terms.size(); ++place) {
        const Usage& usage = setting_.usages[atom.predicate];
        if (!is_functional(usage, place)) {
          key.push_back(atom.terms[place]);
          continue;
        }
        const Population& population = whole_.populations[atom.terms[place].domain];
        named = atom.terms[place].kind == Term::Kind::constant;
        values *= population.named.size();
        total = total && population.extent == Population::Extent::fixed &&
                usage.declaration->slots[place].values == Predicate::Values::exactly_one;
      }
      if (named && key.size() < atom.terms.size()) {
        Alternatives& group = groups[{atom.predicate, key}];
        group.axes.push_back(axis);
        group.exhaustive = total && group.axes.size() == values;
      }
    }
    std::vector<Alternatives> result;
    result.reserve(groups.size());
    for (auto& entry : groups) {
      result.push_back(std::move(entry.second));
    }
    return result;
  }

  /// The rows that functional parents allow. A true value says that the others are false.
  std::vector<Row> allowed_rows(Reduction& reduction) {
    const std::vector<Alternatives> groups =
        alternatives(product_->form.propositions, reduction.propositions);
    for (const Alternatives& group : groups) {
      reduction.possible =
          all_of({reduction.possible, sum_at_least(group.axes, group.exhaustive ? 1 : 0, budget_),
                  negation(sum_at_least(group.axes, 2, budget_), budget_)},
                 budget_);
    }
    std::vector<Row> rows = rows_of(reduction, budget_);
    for (Row& row : rows) {
      const auto is_true = [&](AxisId axis) { return row.cell[axis].low > 0; };
      for (const Alternatives& group : groups) {
        const bool has_value = std::ranges::any_of(group.axes, is_true);
        for (const AxisId axis : group.axes) {
          row.cell[axis] = has_value && !is_true(axis) ? Interval() : row.cell[axis];
        }
      }
    }
    return rows;
  }

  void add_parents(Conditional& conditional, const Reduction& reduction) {
    for (const AxisId axis : reduction.propositions) {
      conditional.propositions.push_back({axis, proposition_formula(axis)});
    }
    std::map<DomainId, std::size_t> uncounted;
    for (const AxisId type : parent_types(product_->axes)) {
      ++uncounted[*product_->axes[type].domain];
    }
    for (const auto& [axis, types] : reduction.counts) {
      uncounted[*product_->axes[axis].domain] -= types.size();
    }
    for (const auto& [axis, types] : reduction.counts) {
      const Axis& type = product_->axes[axis];
      const Population& population = instance_.problem.vocabulary.populations[*type.domain];
      // The first type of a population is that of an individual with no true atom.
      conditional.counts.push_back({.axis = axis,
                                    .population = population.name,
                                    .formula = types_formula(types),
                                    .of_false_parents = type.group == axis,
                                    .set_apart = population.named.size(),
                                    .exhaustive = uncounted.at(*type.domain) == 0});
    }
  }

  /// Replaces the rows by those of a usual aggregator, if the child is one.
  void add_usual_name(Conditional& conditional, const Reduction& reduction,
                      std::vector<Row>& rows) {
    std::vector<Count>& counts = conditional.counts;
    if (!reduction.propositions.empty() || counts.empty() ||
        counts.front().population != counts.back().population ||
        counts[0].formula.kind == Formula::Kind::truth) {
      return;
    }
    std::optional<Recognised> usual =
        recognise(reduction, rows, counts[0].of_false_parents, budget_);
    if (!usual) {
      return;
    }
    rows = std::move(usual->rows);
    conditional.name = std::move(usual->name);
    std::set<AxisId> counted;
    for (Count& count : counts) {
      count.of_false_parents = usual->false_parents == count.axis;
      counted.insert(reduction.counts.at(count.axis).begin(),
                     reduction.counts.at(count.axis).end());
    }
    if (counts.back().of_false_parents) {
      std::ranges::reverse(counts);
    }
    if (conditional.name->kind == UsualName::Kind::average) {
      if (Formula guard = types_formula(counted); guard.kind != Formula::Kind::truth) {
        conditional.name->guard = std::move(guard);
      }
    }
  }

  void add_caveats(Conditional& conditional) const {
    for (const auto& [member, variable] : instance_.generic) {
      const std::vector<std::string>& named = whole_.populations[variable.domain].named;
      conditional.except.insert(conditional.except.end(), named.begin(), named.end());
    }
    for (const PredicateId predicate : family_.shared) {
      conditional.shared.push_back(whole_.relations[predicate].name);
    }
    for (const Population& population : whole_.populations) {
      if (population.least > std::max<std::size_t>(1, population.named.size())) {
        conditional.least_sizes.emplace(population.name, population.least);
      }
    }
    conditional.tied = !std::ranges::all_of(instance_.tied, [&](std::size_t place) {
      return is_functional(setting_.usages[family_.child], place);
    });
  }

  Conditional describe(AxisId child) {
    Conditional conditional{.child = wording_.child().predicate,
                            .atom = proposition_formula(child)};
    Reduction reduction = reduction_of(*product_, child, budget_);
    std::vector<Row> rows = allowed_rows(reduction);
    if (rows.empty()) {
      conditional.obstacle = "its formulas allow no world";
      return conditional;
    }
    add_parents(conditional, reduction);
    add_usual_name(conditional, reduction, rows);
    for (const Row& row : rows) {
      conditional.cases.push_back(case_of(row, budget_));
    }
    // What changes with the size is neither constant nor logistic.
    const auto is_sized = [](const Case& row) {
      return depends_on_size(row.probability.numerator) ||
             depends_on_size(row.probability.denominator);
    };
    if (!conditional.name && std::ranges::none_of(conditional.cases, is_sized)) {
      conditional.name = evident_name(conditional);
    }
    conditional.names.resize(reduction.axes);
    for (std::size_t position = 0; position < conditional.counts.size(); ++position) {
      std::string name = count_name(conditional.counts, position);
      while (setting_.parameters.contains(name)) {
        name += '_';
      }
      conditional.names[conditional.counts[position].axis] = name;
    }
    conditional.possible = std::move(reduction.possible);
    conditional.partial = reduction.partial;
    add_caveats(conditional);
    return conditional;
  }

  const Setting& setting_;
  const Vocabulary& whole_;
  const Family& family_;
  Wording& wording_;
  Budget& budget_;
  Instance instance_;
  std::shared_ptr<const ProductForm> product_;
  std::vector<Conditional> found_;
};

/// `too_wide` has the factors of the families that met a limit. Other children with the same
/// factors would meet it too, and leave no steps for the rest.
std::vector<Conditional> conditionals_of_one(const Setting& setting, PredicateId child,
                                             std::set<std::vector<std::size_t>>& too_wide,
                                             Budget& budget) {
  const Vocabulary& whole = setting.problem.vocabulary;
  std::string obstacle = "it has too many cases to list";
  Family family;
  try {
    const numbers::Allowance charged(budget);
    family = setting.families.of(child, budget);
    if (!too_wide.contains(family.factors)) {
      Wording wording(whole, setting.usages, family);
      return Describer(setting, family, wording, budget).run();
    }
  } catch (const OutsideFragment& outside) {
    obstacle = outside.what();
  } catch (const BudgetExceeded& limit) {
    if (!limit.is_timeout()) {
      too_wide.insert(family.factors);
    } else {
      obstacle = limit.what();
    }
  } catch (const std::domain_error&) {
    obstacle = "its numbers could not be simplified";
  }
  const Wording wording(whole, setting.usages, {.child = child});
  return {{.child = whole.relations[child].name, .atom = wording.child(), .obstacle = obstacle}};
}

}  // namespace

std::vector<Conditional> conditionals_of(const PosedQuestion& posed, const Outcome& outcome,
                                         const std::vector<std::string>& names,
                                         std::uint64_t steps_each, Budget& budget) {
  const Vocabulary& vocabulary = posed.problem.vocabulary;
  std::map<std::string, PredicateId> predicates;
  for (PredicateId predicate = 0; predicate < vocabulary.relations.size(); ++predicate) {
    predicates.emplace(vocabulary.relations[predicate].name, predicate);
  }
  std::set<PredicateId> children;
  for (const std::string& name : posed.children) {
    children.insert(predicates.at(name));
  }
  const Problem problem = without_zero_weights(posed.problem).value_or(posed.problem);
  const Setting setting{.problem = problem,
                        .outcome = outcome,
                        .families = Families(problem, std::move(children), outcome),
                        .usages = usages_of(posed.models, vocabulary),
                        .parameters = posed.weights.example()};
  std::vector<Conditional> conditionals;
  std::set<std::vector<std::size_t>> too_wide;
  for (const std::string& name : names) {
    Budget share = budget.share(steps_each);
    std::ranges::move(conditionals_of_one(setting, predicates.at(name), too_wide, share),
                      std::back_inserter(conditionals));
  }
  return conditionals;
}

}  // namespace aggcheck::describing
