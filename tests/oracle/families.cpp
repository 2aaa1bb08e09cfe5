#include "oracle/families.hpp"

#include <algorithm>

#include "oracle/sketch.hpp"

namespace oracle {
namespace {

using Kind = Formula::Kind;

constexpr Term x{0, 0};
constexpr Term y{0, 1};
constexpr int percent_spoiled = 45;

Formula with_terms(Formula leaf, std::vector<Term> terms) {
  leaf.terms = std::move(terms);
  return leaf;
}

void add_people(Sketch& sketch, int percent_named) {
  const bool named = sketch.random.percent(percent_named);
  sketch.add_population({.name = "person", .constants = {"Anna", "Bob"}}, named);
  sketch.add_parent({.name = "A", .populations = {0}});
}

/// Each kind of further parent, with the given chance.
void add_more_parents(Sketch& sketch, int percent) {
  Random& random = sketch.random;
  if (random.percent(percent)) {
    sketch.add_parent({.name = "A2", .populations = {0}});
  }
  if (random.percent(percent)) {
    sketch.add_parent({.name = "P"});
  }
  if (random.percent(percent)) {
    const bool fixed = random.percent(30);
    const std::size_t bands = sketch.add_population(
        {.name = "band", .letter = 'b', .constants = {"Duo", "Trio"}, .fixed = fixed},
        random.percent(25));
    sketch.add_parent({.name = "Loud", .populations = {bands}});
  } else if (random.percent(percent)) {
    const std::size_t grades = sketch.add_population(
        {.name = "grade", .letter = 'g', .constants = {"High", "Low"}, .fixed = true}, true);
    const auto mark = random.pick<std::string>({"!", "!", "?", ""});
    sketch.add_parent({.name = "Grade", .populations = {0, grades}, .functional = mark});
    sketch.add_parent({.name = "Pass", .populations = {grades}, .functional = "!"});
  }
}

/// Declares and defines a propositional or unary predicate, which later formulas may use.
void add_defined(Sketch& sketch, const std::string& name, Role role, bool unary) {
  const std::vector<std::size_t> populations(unary ? 1 : 0);
  const Formula leaf = sketch.declare({.name = name, .populations = populations, .role = role});
  if (unary && sketch.random.percent(25)) {
    const Kind kind = sketch.random.pick<Kind>({Kind::exactly, Kind::at_most});
    const std::size_t bound = kind == Kind::exactly ? 1 : 1 + sketch.random.below(2);
    sketch.trial.model.statements.push_back(
        {.formula = quantified(kind, x, with_terms(leaf, {x}), bound)});
  } else {
    sketch.define(with_terms(leaf, std::vector<Term>(populations.size(), x)));
  }
  sketch.palette.atoms.push_back(leaf);
}

/// A child with one of two values for each person, and a table for it.
void add_functional_child(Sketch& sketch) {
  const std::size_t moods = sketch.add_population(
      {.name = "mood", .letter = 'm', .constants = {"Up", "Down"}, .fixed = true});
  const Formula child = sketch.declare(
      {.name = "Mood", .populations = {0, moods}, .role = Role::child, .functional = "!"});
  const Formula condition = sketch.formula({x});
  for (const Formula& row : {condition, !condition}) {
    const auto [heads, tails] = random_coin(sketch.random);
    std::vector<Statement>& statements = sketch.trial.model.statements;
    statements.push_back({heads, row & with_terms(child, {x, {moods, 0, true}})});
    statements.push_back({tails, row & with_terms(child, {x, {moods, 1, true}})});
  }
}

/// Adds cancelling statements, spoils and disguises, each by chance.
void vary(Sketch& sketch, const std::vector<Term>& variables) {
  if (sketch.random.percent(35)) {
    sketch.add_cancelling(variables);
  }
  if (sketch.random.percent(percent_spoiled)) {
    sketch.spoil(variables);
  }
  Model& model = sketch.trial.model;
  model.statements = disguised(sketch.random, model.statements, sketch.palette);
}

void add_random_statements(Sketch& sketch, Model& model, const std::vector<Term>& variables) {
  for (int count = sketch.random.between(1, 3); count > 0; --count) {
    model.statements.push_back(sketch.random_statement(variables));
  }
}

/// Whether no soft formula has more than `most` free variables and a summed atom with arguments.
bool is_linear(const Trial& trial, std::size_t most) {
  Vocabulary vocabulary = trial.vocabulary;
  for (Predicate& predicate : vocabulary.predicates) {
    const bool counted = predicate.role != Role::parent && !predicate.populations.empty();
    predicate.role = counted ? Role::hidden : Role::parent;
  }
  return std::ranges::all_of(trial.model.statements, [&](const Statement& statement) {
    return !statement.weight || free_variables(statement.formula).size() <= most ||
           !mentions(statement.formula, Role::hidden, vocabulary);
  });
}

bool binds(const Formula& formula, std::size_t population) {
  return (formula.is_quantifier() && formula.terms[0].population == population) ||
         std::ranges::any_of(formula.operands,
                             [&](const Formula& operand) { return binds(operand, population); });
}

Trial finish_unary(Sketch& sketch) {
  sketch.trial.decidable = sketch.trial.decidable && is_linear(sketch.trial, 1);
  return sketch.finish();
}

Trial one_parent_of_depth(std::uint64_t seed, int depth) {
  Sketch sketch(seed);
  add_people(sketch, 0);
  sketch.palette.depth = depth;
  sketch.trial.model.distinct = sketch.random.percent(20);
  const std::vector<Term> variables =
      sketch.random.percent(15) ? std::vector<Term>{x, y, {0, 2}} : std::vector<Term>{x, y};
  add_defined(sketch, "B", Role::child, false);
  if (sketch.random.percent(8)) {
    sketch.trial.model.statements.clear();
    add_random_statements(sketch, sketch.trial.model, variables);
  }
  if (depth > 0) {
    vary(sketch, variables);
    return sketch.finish();
  }
  Model& model = sketch.trial.model;
  sketch.add_cancelling(variables);
  if (sketch.random.percent(percent_spoiled)) {
    model.statements.push_back(sketch.random_statement(variables));
  }
  model.statements = disguised(sketch.random, model.statements, sketch.palette);
  return sketch.finish();
}

/// Adds people and a relation from them to the index, which it returns.
Term add_relation(Sketch& sketch, bool shared) {
  add_people(sketch, 10);
  sketch.palette.first_bound = 2;
  sketch.palette.depth = 1;
  Term index = y;
  if (!shared) {
    index = {sketch.add_population({.name = "course", .letter = 'c'}), 0};
    const Formula easy = sketch.declare({.name = "Easy", .populations = {index.population}});
    sketch.palette.atoms.push_back(with_terms(easy, {index}));
  }
  const Formula relation = sketch.declare({.name = "R", .populations = {0, index.population}});
  sketch.palette.atoms.insert(sketch.palette.atoms.end(), 2,
                              with_terms(relation, {blank(0), index}));
  if (shared && sketch.random.percent(30)) {
    sketch.palette.atoms.push_back(with_terms(relation, {index, blank(0)}));
  }
  return index;
}

/// Declares and defines a predicate whose last argument is the index. Returns it with blanks.
Formula add_indexed(Sketch& sketch, const std::string& name, Role role,
                    const std::vector<Term>& terms) {
  Predicate predicate{.name = name, .role = role};
  for (const Term term : terms) {
    predicate.populations.push_back(term.population);
  }
  Formula leaf = sketch.declare(predicate);
  sketch.define(with_terms(leaf, terms));
  sketch.palette.atoms.push_back(leaf);
  sketch.palette.atoms.back().terms.back() = terms.back();
  return leaf;
}

}  // namespace

Trial one_parent(std::uint64_t seed) {
  return one_parent_of_depth(seed, 2);
}

Trial one_parent_unquantified(std::uint64_t seed) {
  return one_parent_of_depth(seed, 0);
}

Trial many_parents(std::uint64_t seed) {
  Sketch sketch(seed);
  add_people(sketch, 30);
  add_more_parents(sketch, 45);
  sketch.trial.model.distinct = sketch.random.percent(15);
  add_defined(sketch, "B", Role::child, false);
  if (sketch.random.percent(30)) {
    add_defined(sketch, "B2", Role::child, false);
  }
  vary(sketch, {x, y});
  return sketch.finish();
}

Trial summed_predicates(std::uint64_t seed) {
  Sketch sketch(seed);
  add_people(sketch, 15);
  add_more_parents(sketch, 15);
  sketch.palette.depth = sketch.random.percent(25) ? 2 : 1;
  sketch.trial.model.distinct = sketch.random.percent(10);
  if (sketch.random.percent(75)) {
    add_defined(sketch, "N", Role::hidden, sketch.random.percent(85));
  }
  if (sketch.random.percent(15)) {
    add_functional_child(sketch);
  } else {
    add_defined(sketch, "B", Role::child, sketch.random.percent(40));
  }
  if (sketch.random.percent(15)) {
    add_random_statements(sketch, sketch.trial.model, {x});
  }
  vary(sketch, {x});
  return finish_unary(sketch);
}

Trial with_base(std::uint64_t seed) {
  Sketch sketch(seed);
  Trial& trial = sketch.trial;
  add_people(sketch, 20);
  add_more_parents(sketch, 20);
  const Formula one_way = sketch.formula({x});
  const Formula allowed = one_way | sketch.formula({x}, 1);
  trial.other.statements = {{.formula = allowed}, sketch.random_statement({x, y})};
  if (sketch.random.percent(20)) {
    Sketch wider = sketch;
    wider.add_parent({.name = "Knows", .populations = {0, 0}});
    trial.vocabulary = wider.trial.vocabulary;
    trial.other.statements.push_back(wider.random_statement({x, y}));
    trial.decidable = trial.other.statements.back().weight.has_value();
  }
  add_defined(sketch, "B", Role::child, sketch.random.percent(20));
  if (sketch.random.percent(50)) {
    // A side effect on worlds that the base forbids.
    const Formula forbidden = (!allowed) & sketch.formula({x}, 2);
    trial.model.statements.push_back({random_weight(sketch.random), forbidden});
  }
  vary(sketch, {x});
  trial.split = sketch.random.percent(40);
  const auto belongs_to_base = [&](const Statement& statement) {
    return trial.split && !mentions(statement.formula, Role::child, trial.vocabulary);
  };
  std::ranges::copy_if(trial.model.statements, std::back_inserter(trial.other.statements),
                       belongs_to_base);
  std::erase_if(trial.model.statements, belongs_to_base);
  return finish_unary(sketch);
}

Trial independent_parts(std::uint64_t seed) {
  Sketch sketch(seed);
  Trial& trial = sketch.trial;
  add_people(sketch, 15);
  sketch.palette.depth = 1;
  std::vector<Statement> finished;
  for (const std::string suffix : {"1", "2"}) {
    if (sketch.random.percent(30)) {
      trial.other.statements.push_back({.formula = sketch.formula({x})});
    }
    add_defined(sketch, "B" + suffix, Role::child, sketch.random.percent(20));
    vary(sketch, {x});
    finished.insert(finished.end(), trial.model.statements.begin(), trial.model.statements.end());
    trial.model.statements.clear();
    if (suffix == "1") {
      const bool apart = sketch.random.percent(30);
      const std::size_t second = apart ? sketch.add_population({.name = "band", .letter = 'b'}) : 0;
      sketch.palette.atoms.clear();
      sketch.add_parent({.name = "A2", .populations = {second}});
    }
  }
  trial.model.statements = finished;
  return finish_unary(sketch);
}

Trial indexed_child(std::uint64_t seed) {
  Sketch sketch(seed);
  const bool shared = sketch.random.percent(40);
  const Term index = add_relation(sketch, shared);
  if (sketch.random.percent(25)) {
    add_indexed(sketch, "N", Role::hidden, {x, index});
  }
  add_indexed(sketch, "B", Role::child, {index});
  vary(sketch, {x, index});
  // A verdict is promised only for an index that is free and has a population of its own.
  const auto binds_index = [&](const Statement& statement) {
    return binds(statement.formula, index.population);
  };
  sketch.trial.decidable = !shared && is_linear(sketch.trial, 2) &&
                           std::ranges::none_of(sketch.trial.model.statements, binds_index);
  return sketch.finish();
}

Trial outside_the_fragment(std::uint64_t seed) {
  Sketch sketch(seed);
  sketch.trial.decidable = false;
  const Term index = add_relation(sketch, sketch.random.percent(60));
  std::vector<Formula>& atoms = sketch.palette.atoms;
  const int way = sketch.random.between(0, 3);
  if (way == 0) {
    const Formula recursive =
        atom(sketch.trial.vocabulary.predicates.size(), {blank(index.population)});
    atoms.insert(atoms.end(), 2, recursive);
  } else if (way == 1) {
    const Formula shared = sketch.declare({.name = "N", .populations = {0}, .role = Role::hidden});
    atoms.insert(atoms.end(), 2, shared);
  } else if (way == 2) {
    atoms.push_back(add_indexed(sketch, "N", Role::hidden, {x, index}));
    if (sketch.random.percent(50)) {
      sketch.trial.model.statements.push_back(sketch.random_statement({x, index}));
    }
  } else {
    const Formula hidden = sketch.declare({.name = "N", .populations = {0}, .role = Role::hidden});
    // Flipping N wherever A holds shows that this one leaves the parents alone.
    const auto flipped = [&](Term term) {
      return iff(atom(0, {term}), with_terms(hidden, {term}));
    };
    sketch.trial.model.statements.push_back(
        {random_weight(sketch.random), flipped(x) & flipped(y)});
    atoms.push_back(hidden);
  }
  add_indexed(sketch, "B", Role::child, {index});
  if (sketch.random.percent(20)) {
    Sketch base = sketch;
    std::erase_if(base.palette.atoms, [&](const Formula& leaf) {
      return !mentions(leaf, Role::parent, sketch.trial.vocabulary);
    });
    sketch.trial.other.statements.push_back({.formula = base.formula({x, index})});
  }
  vary(sketch, {x, index});
  return sketch.finish();
}

Trial two_distributions(std::uint64_t seed) {
  Sketch sketch(seed);
  Trial& trial = sketch.trial;
  trial.kind = Trial::Kind::distribution;
  add_people(sketch, 20);
  add_more_parents(sketch, 20);
  add_random_statements(sketch, trial.other, {x, y});
  trial.model.statements = disguised(sketch.random, trial.other.statements, sketch.palette);
  trial.other.distinct = sketch.random.percent(10);
  trial.model.distinct = trial.other.distinct && sketch.random.percent(70);
  const Sketch parents_only = sketch;
  if (sketch.random.percent(50)) {
    sketch.palette.depth = 1;
    add_defined(sketch, "B", Role::child, sketch.random.percent(40));
  }
  if (sketch.random.percent(percent_spoiled)) {
    sketch.spoil({x});
  }
  if (sketch.random.percent(25)) {
    Sketch wider = parents_only;
    wider.palette.atoms.push_back(sketch.declare({.name = "Knows", .populations = {0, 0}}));
    const Statement shared = wider.random_statement({x, y});
    trial.model.statements.push_back(shared);
    trial.other.statements.push_back(shared);
    trial.decidable = shared.weight && trial.model.distinct == trial.other.distinct;
  }
  return finish_unary(sketch);
}

Trial two_conditionals(std::uint64_t seed) {
  Sketch sketch(seed);
  Trial& trial = sketch.trial;
  trial.kind = Trial::Kind::conditional;
  add_people(sketch, 20);
  add_more_parents(sketch, 20);
  const Statement on_parents{random_weight(sketch.random), sketch.formula({x, y})};
  add_defined(sketch, "B", Role::child, sketch.random.percent(30));
  add_random_statements(sketch, trial.model, {x, y});
  trial.other.statements = disguised(sketch.random, trial.model.statements, sketch.palette);
  trial.model.statements.push_back(on_parents);
  if (sketch.random.percent(25)) {
    sketch.palette.depth = 1;
    add_defined(sketch, "N", Role::hidden, true);
    trial.decidable = false;
  }
  if (sketch.random.percent(percent_spoiled + 15)) {
    sketch.spoil({x});
  }
  if (sketch.random.percent(50)) {
    std::swap(trial.model, trial.other);
  }
  return sketch.finish();
}

Trial two_formulas(std::uint64_t seed) {
  Sketch sketch(seed);
  Trial& trial = sketch.trial;
  Random& random = sketch.random;
  trial.kind = Trial::Kind::formulas;
  sketch.add_population({.name = "individual", .constants = {"Anna"}}, random.percent(20));
  sketch.add_parent({.name = "A", .populations = {0}});
  sketch.add_parent({.name = "P", .populations = std::vector<std::size_t>(random.below(2))});
  if (random.percent(20)) {
    sketch.add_parent({.name = "Knows", .populations = {0, 0}});
    trial.decidable = false;
  }
  // Each formula has a scope of its own, which the oracle's one formula for both would not keep.
  sketch.palette.others = false;
  sketch.palette.depth = 3;
  trial.other.statements = {{.formula = sketch.formula({x, y}, 5)}};
  trial.model = trial.other;
  if (random.percent(percent_spoiled + 15)) {
    sketch.spoil({x, y});
  }
  const Formula changed = trial.model.statements.back().formula;
  // Texts that name no variable would have no population at all.
  const Formula inhabited = quantified(Kind::exists, x, Formula());
  trial.model.statements = {{.formula = rewritten(random, rewritten(random, changed)) & inhabited}};
  return trial;
}

}  // namespace oracle
