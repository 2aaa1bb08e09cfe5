#include "oracle/families.hpp"

#include <algorithm>

#include "oracle/model_builder.hpp"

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

void add_people(ModelBuilder& builder, int percent_named) {
  const bool named = builder.random.percent(percent_named);
  builder.add_population({.name = "person", .constants = {"Anna", "Bob"}}, named);
  builder.add_parent({.name = "A", .populations = {0}});
}

/// Each kind of further parent, with the given chance.
void add_more_parents(ModelBuilder& builder, int percent) {
  Random& random = builder.random;
  if (random.percent(percent)) {
    builder.add_parent({.name = "A2", .populations = {0}});
  }
  if (random.percent(percent)) {
    builder.add_parent({.name = "P"});
  }
  if (random.percent(percent)) {
    const bool fixed = random.percent(30);
    const std::size_t bands = builder.add_population(
        {.name = "band", .letter = 'b', .constants = {"Duo", "Trio"}, .fixed = fixed},
        random.percent(25));
    builder.add_parent({.name = "Loud", .populations = {bands}});
  } else if (random.percent(percent)) {
    const std::size_t grades = builder.add_population(
        {.name = "grade", .letter = 'g', .constants = {"High", "Low"}, .fixed = true}, true);
    const auto mark = random.pick<std::string>({"!", "!", "?", ""});
    builder.add_parent({.name = "Grade", .populations = {0, grades}, .functional = mark});
    builder.add_parent({.name = "Pass", .populations = {grades}, .functional = "!"});
  }
}

/// Declares and defines a propositional or unary predicate, which later formulas may use.
void add_defined(ModelBuilder& builder, const std::string& name, Role role, bool unary) {
  const std::vector<std::size_t> populations(unary ? 1 : 0);
  const Formula leaf = builder.declare({.name = name, .populations = populations, .role = role});
  if (unary && builder.random.percent(25)) {
    const Kind kind = builder.random.pick<Kind>({Kind::exactly, Kind::at_most});
    const std::size_t bound = kind == Kind::exactly ? 1 : 1 + builder.random.below(2);
    builder.trial.model.statements.push_back(
        {.formula = quantified(kind, x, with_terms(leaf, {x}), bound)});
  } else {
    builder.define(with_terms(leaf, std::vector<Term>(populations.size(), x)));
  }
  builder.palette.atoms.push_back(leaf);
}

/// A child with one of two values for each person, and a table for it.
void add_functional_child(ModelBuilder& builder) {
  const std::size_t moods = builder.add_population(
      {.name = "mood", .letter = 'm', .constants = {"Up", "Down"}, .fixed = true});
  const Formula child = builder.declare(
      {.name = "Mood", .populations = {0, moods}, .role = Role::child, .functional = "!"});
  const Formula condition = builder.formula({x});
  for (const Formula& row : {condition, !condition}) {
    const auto [heads, tails] = random_coin(builder.random);
    std::vector<Statement>& statements = builder.trial.model.statements;
    statements.push_back({heads, row & with_terms(child, {x, {moods, 0, true}})});
    statements.push_back({tails, row & with_terms(child, {x, {moods, 1, true}})});
  }
}

/// Adds cancelling statements, spoils and disguises, each by chance.
void vary(ModelBuilder& builder, const std::vector<Term>& variables) {
  if (builder.random.percent(35)) {
    builder.add_cancelling(variables);
  }
  if (builder.random.percent(percent_spoiled)) {
    builder.spoil(variables);
  }
  Model& model = builder.trial.model;
  model.statements = disguised(builder.random, model.statements, builder.palette);
}

void add_random_statements(ModelBuilder& builder, Model& model,
                           const std::vector<Term>& variables) {
  for (int count = builder.random.between(1, 3); count > 0; --count) {
    model.statements.push_back(builder.random_statement(variables));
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

Trial finish_unary(ModelBuilder& builder) {
  builder.trial.decidable = builder.trial.decidable && is_linear(builder.trial, 1);
  return builder.finish();
}

Trial one_parent_of_depth(std::uint64_t seed, int depth) {
  ModelBuilder builder(seed);
  add_people(builder, 0);
  builder.palette.depth = depth;
  builder.trial.model.distinct = builder.random.percent(20);
  const std::vector<Term> variables =
      builder.random.percent(15) ? std::vector<Term>{x, y, {0, 2}} : std::vector<Term>{x, y};
  add_defined(builder, "B", Role::child, false);
  if (builder.random.percent(8)) {
    builder.trial.model.statements.clear();
    add_random_statements(builder, builder.trial.model, variables);
  }
  if (depth > 0) {
    vary(builder, variables);
    return builder.finish();
  }
  Model& model = builder.trial.model;
  builder.add_cancelling(variables);
  if (builder.random.percent(percent_spoiled)) {
    model.statements.push_back(builder.random_statement(variables));
  }
  model.statements = disguised(builder.random, model.statements, builder.palette);
  return builder.finish();
}

/// Adds people and a relation from them to the index, which it returns.
Term add_relation(ModelBuilder& builder, bool shared) {
  add_people(builder, 10);
  builder.palette.first_bound = 2;
  builder.palette.depth = 1;
  Term index = y;
  if (!shared) {
    index = {builder.add_population({.name = "course", .letter = 'c'}), 0};
    const Formula easy = builder.declare({.name = "Easy", .populations = {index.population}});
    builder.palette.atoms.push_back(with_terms(easy, {index}));
  }
  const Formula relation = builder.declare({.name = "R", .populations = {0, index.population}});
  builder.palette.atoms.insert(builder.palette.atoms.end(), 2,
                               with_terms(relation, {blank(0), index}));
  if (shared && builder.random.percent(30)) {
    builder.palette.atoms.push_back(with_terms(relation, {index, blank(0)}));
  }
  return index;
}

/// Declares and defines a predicate whose last argument is the index. Returns it with blanks.
Formula add_indexed(ModelBuilder& builder, const std::string& name, Role role,
                    const std::vector<Term>& terms) {
  Predicate predicate{.name = name, .role = role};
  for (const Term term : terms) {
    predicate.populations.push_back(term.population);
  }
  Formula leaf = builder.declare(predicate);
  builder.define(with_terms(leaf, terms));
  builder.palette.atoms.push_back(leaf);
  builder.palette.atoms.back().terms.back() = terms.back();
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
  ModelBuilder builder(seed);
  add_people(builder, 30);
  add_more_parents(builder, 45);
  builder.trial.model.distinct = builder.random.percent(15);
  add_defined(builder, "B", Role::child, false);
  if (builder.random.percent(30)) {
    add_defined(builder, "B2", Role::child, false);
  }
  vary(builder, {x, y});
  return builder.finish();
}

Trial summed_predicates(std::uint64_t seed) {
  ModelBuilder builder(seed);
  add_people(builder, 15);
  add_more_parents(builder, 15);
  builder.palette.depth = builder.random.percent(25) ? 2 : 1;
  builder.trial.model.distinct = builder.random.percent(10);
  if (builder.random.percent(75)) {
    add_defined(builder, "N", Role::hidden, builder.random.percent(85));
  }
  if (builder.random.percent(15)) {
    add_functional_child(builder);
  } else {
    add_defined(builder, "B", Role::child, builder.random.percent(40));
  }
  if (builder.random.percent(15)) {
    add_random_statements(builder, builder.trial.model, {x});
  }
  vary(builder, {x});
  return finish_unary(builder);
}

Trial with_base(std::uint64_t seed) {
  ModelBuilder builder(seed);
  Trial& trial = builder.trial;
  add_people(builder, 20);
  add_more_parents(builder, 20);
  const Formula one_way = builder.formula({x});
  const Formula allowed = one_way | builder.formula({x}, 1);
  trial.other.statements = {{.formula = allowed}, builder.random_statement({x, y})};
  if (builder.random.percent(20)) {
    ModelBuilder wider = builder;
    wider.add_parent({.name = "Knows", .populations = {0, 0}});
    trial.vocabulary = wider.trial.vocabulary;
    trial.other.statements.push_back(wider.random_statement({x, y}));
    trial.decidable = trial.other.statements.back().weight.has_value();
  }
  add_defined(builder, "B", Role::child, builder.random.percent(20));
  if (builder.random.percent(50)) {
    // A side effect on worlds that the base forbids.
    const Formula forbidden = (!allowed) & builder.formula({x}, 2);
    trial.model.statements.push_back({random_weight(builder.random), forbidden});
  }
  vary(builder, {x});
  trial.split = builder.random.percent(40);
  const auto belongs_to_base = [&](const Statement& statement) {
    return trial.split && !mentions(statement.formula, Role::child, trial.vocabulary);
  };
  std::ranges::copy_if(trial.model.statements, std::back_inserter(trial.other.statements),
                       belongs_to_base);
  std::erase_if(trial.model.statements, belongs_to_base);
  return finish_unary(builder);
}

Trial independent_parts(std::uint64_t seed) {
  ModelBuilder builder(seed);
  Trial& trial = builder.trial;
  add_people(builder, 15);
  builder.palette.depth = 1;
  std::vector<Statement> finished;
  for (const std::string suffix : {"1", "2"}) {
    if (builder.random.percent(30)) {
      trial.other.statements.push_back({.formula = builder.formula({x})});
    }
    add_defined(builder, "B" + suffix, Role::child, builder.random.percent(20));
    vary(builder, {x});
    finished.insert(finished.end(), trial.model.statements.begin(), trial.model.statements.end());
    trial.model.statements.clear();
    if (suffix == "1") {
      const bool apart = builder.random.percent(30);
      const std::size_t second =
          apart ? builder.add_population({.name = "band", .letter = 'b'}) : 0;
      builder.palette.atoms.clear();
      builder.add_parent({.name = "A2", .populations = {second}});
    }
  }
  trial.model.statements = finished;
  return finish_unary(builder);
}

Trial indexed_child(std::uint64_t seed) {
  ModelBuilder builder(seed);
  const bool shared = builder.random.percent(40);
  const Term index = add_relation(builder, shared);
  if (builder.random.percent(25)) {
    add_indexed(builder, "N", Role::hidden, {x, index});
  }
  add_indexed(builder, "B", Role::child, {index});
  vary(builder, {x, index});
  // A verdict is promised only for an index that is free and has a population of its own.
  const auto binds_index = [&](const Statement& statement) {
    return binds(statement.formula, index.population);
  };
  builder.trial.decidable = !shared && is_linear(builder.trial, 2) &&
                            std::ranges::none_of(builder.trial.model.statements, binds_index);
  return builder.finish();
}

Trial outside_the_fragment(std::uint64_t seed) {
  ModelBuilder builder(seed);
  builder.trial.decidable = false;
  const Term index = add_relation(builder, builder.random.percent(60));
  std::vector<Formula>& atoms = builder.palette.atoms;
  const int way = builder.random.between(0, 3);
  if (way == 0) {
    const Formula recursive =
        atom(builder.trial.vocabulary.predicates.size(), {blank(index.population)});
    atoms.insert(atoms.end(), 2, recursive);
  } else if (way == 1) {
    const Formula shared = builder.declare({.name = "N", .populations = {0}, .role = Role::hidden});
    atoms.insert(atoms.end(), 2, shared);
  } else if (way == 2) {
    atoms.push_back(add_indexed(builder, "N", Role::hidden, {x, index}));
    if (builder.random.percent(50)) {
      builder.trial.model.statements.push_back(builder.random_statement({x, index}));
    }
  } else {
    const Formula hidden = builder.declare({.name = "N", .populations = {0}, .role = Role::hidden});
    // Flipping N wherever A holds shows that this one leaves the parents alone.
    const auto flipped = [&](Term term) {
      return iff(atom(0, {term}), with_terms(hidden, {term}));
    };
    builder.trial.model.statements.push_back(
        {random_weight(builder.random), flipped(x) & flipped(y)});
    atoms.push_back(hidden);
  }
  add_indexed(builder, "B", Role::child, {index});
  if (builder.random.percent(20)) {
    ModelBuilder base = builder;
    std::erase_if(base.palette.atoms, [&](const Formula& leaf) {
      return !mentions(leaf, Role::parent, builder.trial.vocabulary);
    });
    builder.trial.other.statements.push_back({.formula = base.formula({x, index})});
  }
  vary(builder, {x, index});
  return builder.finish();
}

Trial two_distributions(std::uint64_t seed) {
  ModelBuilder builder(seed);
  Trial& trial = builder.trial;
  trial.kind = Trial::Kind::distribution;
  add_people(builder, 20);
  add_more_parents(builder, 20);
  add_random_statements(builder, trial.other, {x, y});
  trial.model.statements = disguised(builder.random, trial.other.statements, builder.palette);
  trial.other.distinct = builder.random.percent(10);
  trial.model.distinct = trial.other.distinct && builder.random.percent(70);
  const ModelBuilder parents_only = builder;
  if (builder.random.percent(50)) {
    builder.palette.depth = 1;
    add_defined(builder, "B", Role::child, builder.random.percent(40));
  }
  if (builder.random.percent(percent_spoiled)) {
    builder.spoil({x});
  }
  if (builder.random.percent(25)) {
    ModelBuilder wider = parents_only;
    wider.palette.atoms.push_back(builder.declare({.name = "Knows", .populations = {0, 0}}));
    const Statement shared = wider.random_statement({x, y});
    trial.model.statements.push_back(shared);
    trial.other.statements.push_back(shared);
    trial.decidable = shared.weight && trial.model.distinct == trial.other.distinct;
  }
  return finish_unary(builder);
}

Trial two_conditionals(std::uint64_t seed) {
  ModelBuilder builder(seed);
  Trial& trial = builder.trial;
  trial.kind = Trial::Kind::conditional;
  add_people(builder, 20);
  add_more_parents(builder, 20);
  const Statement on_parents{random_weight(builder.random), builder.formula({x, y})};
  add_defined(builder, "B", Role::child, builder.random.percent(30));
  add_random_statements(builder, trial.model, {x, y});
  trial.other.statements = disguised(builder.random, trial.model.statements, builder.palette);
  trial.model.statements.push_back(on_parents);
  if (builder.random.percent(25)) {
    builder.palette.depth = 1;
    add_defined(builder, "N", Role::hidden, true);
    trial.decidable = false;
  }
  if (builder.random.percent(percent_spoiled + 15)) {
    builder.spoil({x});
  }
  if (builder.random.percent(50)) {
    std::swap(trial.model, trial.other);
  }
  return builder.finish();
}

Trial two_formulas(std::uint64_t seed) {
  ModelBuilder builder(seed);
  Trial& trial = builder.trial;
  Random& random = builder.random;
  trial.kind = Trial::Kind::formulas;
  builder.add_population({.name = "individual", .constants = {"Anna"}}, random.percent(20));
  builder.add_parent({.name = "A", .populations = {0}});
  builder.add_parent({.name = "P", .populations = std::vector<std::size_t>(random.below(2))});
  if (random.percent(20)) {
    builder.add_parent({.name = "Knows", .populations = {0, 0}});
    trial.decidable = false;
  }
  // Each formula has a scope of its own, which the oracle's one formula for both would not keep.
  builder.palette.others = false;
  builder.palette.depth = 3;
  trial.other.statements = {{.formula = builder.formula({x, y}, 5)}};
  trial.model = trial.other;
  if (random.percent(percent_spoiled + 15)) {
    builder.spoil({x, y});
  }
  const Formula changed = trial.model.statements.back().formula;
  // Texts that name no variable would have no population at all.
  const Formula inhabited = quantified(Kind::exists, x, Formula());
  trial.model.statements = {{.formula = rewritten(random, rewritten(random, changed)) & inhabited}};
  return trial;
}

}  // namespace oracle
