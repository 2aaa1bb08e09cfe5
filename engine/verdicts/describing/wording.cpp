#include "engine/verdicts/describing/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "engine/pipeline/conversion/exporter.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/syntax/constructors.hpp"

namespace aggcheck::describing {
namespace {

void note_atoms(const Formula& formula, const Formula& statement,
                const std::map<std::string, Usage*>& usages) {
  if (formula.kind == Formula::Kind::atom) {
    Usage& usage = *usages.at(formula.predicate);
    usage.atoms.push_back(&formula);
    if (usage.statements.empty() || usage.statements.back() != &statement) {
      usage.statements.push_back(&statement);
    }
  }
  for (const Formula& operand : formula.operands) {
    note_atoms(operand, statement, usages);
  }
}

/// The first variable of the population whose name is not taken; empty if there is none.
std::string spare_variable(const Formula& formula, const std::string& population,
                           const std::set<std::string>& taken) {
  for (const Argument& argument : formula.arguments) {
    if (!argument.constant && argument.domain == population && !taken.contains(argument.name)) {
      return argument.name;
    }
  }
  for (const Formula& operand : formula.operands) {
    if (std::string name = spare_variable(operand, population, taken); !name.empty()) {
      return name;
    }
  }
  return "";
}

/// The assignments, a bit for each property, that have `values` at the bits of `fixed`.
struct Implicant {
  std::size_t fixed = 0;
  std::size_t values = 0;

  [[nodiscard]] bool has(std::size_t assignment) const {
    return ((assignment ^ values) & fixed) == 0;
  }
};

/// Prime implicants that cover the assignments at which the table has a value.
std::vector<Implicant> cover_of(const std::vector<bool>& table, bool value, Budget& budget) {
  const auto implies = [&](const Implicant& implicant) {
    budget.spend(table.size());
    for (std::size_t assignment = 0; assignment < table.size(); ++assignment) {
      if (implicant.has(assignment) && table[assignment] != value) {
        return false;
      }
    }
    return true;
  };
  std::vector<Implicant> cover;
  for (std::size_t assignment = 0; assignment < table.size(); ++assignment) {
    const auto covers = [&](const Implicant& implicant) { return implicant.has(assignment); };
    if (table[assignment] != value || std::ranges::any_of(cover, covers)) {
      continue;
    }
    Implicant prime{table.size() - 1, assignment};
    for (std::size_t bit = 1; bit < table.size(); bit *= 2) {
      const Implicant wider{prime.fixed & ~bit, assignment};
      prime = implies(wider) ? wider : prime;
    }
    cover.push_back(prime);
  }
  return cover;
}

int literals_in(const std::vector<Implicant>& cover) {
  int total = 0;
  for (const Implicant& implicant : cover) {
    total += std::popcount(implicant.fixed);
  }
  return total;
}

/// The shorter of a disjunctive and a conjunctive normal form.
Node formula_of_table(const std::vector<bool>& table, const std::vector<Node>& atoms,
                      FormulaGraph& graph, Budget& budget) {
  const std::vector<Implicant> of_true = cover_of(table, true, budget);
  const std::vector<Implicant> of_false = cover_of(table, false, budget);
  const bool negate = literals_in(of_false) < literals_in(of_true);
  std::vector<Node> options;
  for (const Implicant& implicant : negate ? of_false : of_true) {
    std::vector<Node> literals;
    for (std::size_t bit = 0; bit < atoms.size(); ++bit) {
      if (((implicant.fixed >> bit) & 1U) != 0) {
        literals.push_back(atoms[bit].negated_if(((implicant.values >> bit) & 1U) == 0));
      }
    }
    options.push_back(graph.conjunction(literals));
  }
  return graph.disjunction(std::move(options)).negated_if(negate);
}

}  // namespace

std::vector<Usage> usages_of(const std::vector<Model>& models, const Vocabulary& vocabulary) {
  std::vector<Usage> usages(vocabulary.relations.size());
  std::map<std::string, Usage*> by_name;
  for (std::size_t predicate = 0; predicate < usages.size(); ++predicate) {
    by_name.emplace(vocabulary.relations[predicate].name, &usages[predicate]);
  }
  for (const Predicate& predicate : models[0].predicates) {
    by_name.at(predicate.name)->declaration = &predicate;
  }
  for (const Statement& statement : models[0].statements) {
    note_atoms(statement.formula, statement.formula, by_name);
  }
  return usages;
}

Wording::Wording(const Vocabulary& whole, const std::vector<Usage>& usages, const Family& family)
    : whole_(whole),
      statements_(usages[family.child].statements),
      child_(atom_formula(whole.relations[family.child].name)) {
  for (const PredicateId predicate : family.summed) {
    const std::vector<const Formula*>& more = usages[predicate].statements;
    statements_.insert(statements_.end(), more.begin(), more.end());
  }
  const std::vector<DomainId>& domains = whole.relations[family.child].domains;
  const std::vector<const Formula*>& atoms = usages[family.child].atoms;
  for (std::size_t place = 0; place < domains.size(); ++place) {
    const auto has_variable = [&](const Formula* atom) { return !atom->arguments[place].constant; };
    const auto atom = std::ranges::find_if(atoms, has_variable);
    const std::string wish = atom == atoms.end() ? "" : (*atom)->arguments[place].name;
    child_.arguments.push_back({.name = name(argument_variable(domains[place], place), wish),
                                .domain = whole.populations[domains[place]].name});
  }
}

const std::string& Wording::name(Term variable, const std::string& wish) {
  const auto [entry, is_new] = names_.try_emplace(variable, taken_.contains(wish) ? "" : wish);
  std::string& chosen = entry->second;
  for (auto next = statements_.begin(); chosen.empty() && next != statements_.end(); ++next) {
    chosen = spare_variable(**next, whole_.populations[variable.domain].name, taken_);
  }
  for (int tried = 0; is_new && (chosen.empty() || !taken_.insert(chosen).second); ++tried) {
    chosen = tried < 3 ? std::string(1, static_cast<char>('x' + tried)) : fmt::format("x{}", tried);
  }
  return chosen;
}

Formula Wording::formula(const FormulaGraph& graph, Node node, Budget& budget) {
  std::vector<Term> variables = graph.gate(node).free;
  std::erase_if(variables, [](Term term) { return term.kind == Term::Kind::constant; });
  for (const Term variable : variables) {
    name(variable, "");
  }
  Exporter exporter(graph, whole_, budget, taken_);
  Formula result = exporter.formula(node);
  for (const Term variable : variables) {
    const Argument given = exporter.argument(variable);
    result = with_argument(std::move(result), given, {names_.at(variable), given.domain});
  }
  return result;
}

Node formula_of_types(const std::set<AxisId>& types, const ProductForm& product, Instance& instance,
                      Budget& budget) {
  const DomainId domain = *product.axes[*types.begin()].domain;
  const std::vector<Feature>& properties = product.form.properties[domain];
  std::vector<std::size_t> parents;
  std::vector<Node> atoms;
  for (std::size_t property = 0; property < properties.size(); ++property) {
    if (properties[property].role != Role::summed) {
      parents.push_back(property);
      atoms.push_back(meaning_of(instance, properties[property], budget));
    }
  }
  const std::size_t assignments = std::size_t{1} << parents.size();
  // Paid first, so that a table that is too long is not begun.
  budget.spend(4 * assignments * (parents.size() + product.axes.size()));
  std::vector<bool> table;
  for (std::size_t assignment = 0; assignment < assignments; ++assignment) {
    std::map<std::size_t, bool> values;
    for (std::size_t bit = 0; bit < parents.size(); ++bit) {
      values[parents[bit]] = ((assignment >> bit) & 1U) != 0;
    }
    table.push_back(types.contains(*types_fitting(values, domain, product, budget).begin()));
  }
  const Node described = formula_of_table(table, atoms, instance.graph, budget);
  return instance.graph.conjunction({described, is_unnamed(instance, domain)});
}

}  // namespace aggcheck::describing
