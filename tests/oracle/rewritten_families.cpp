// The families for the rules that rewrite a problem.
#include "oracle/families.hpp"
#include "oracle/model_builder.hpp"

namespace oracle {
namespace {

constexpr Term one_person{0, 0};
constexpr Term other_person{0, 1};

/// The formula with the two variables exchanged, bound or not.
Formula turned_round(Formula formula) {
  for (Term& term : formula.terms) {
    term = term == one_person ? other_person : term == other_person ? one_person : term;
  }
  for (Formula& operand : formula.operands) {
    operand = turned_round(std::move(operand));
  }
  return formula;
}

Formula implying(Formula condition, Formula result) {
  return joined(Formula::Kind::implication, std::move(condition), std::move(result));
}

ModelBuilder people_with_relation(std::uint64_t seed, int percent_related) {
  ModelBuilder builder(seed);
  builder.trial.decidable = false;
  builder.add_population({.name = "person", .constants = {"Anna"}}, builder.random.percent(20));
  builder.add_parent({.name = "A", .populations = {0}});
  if (builder.random.percent(percent_related)) {
    builder.add_parent({.name = "Knows", .populations = {0, 0}});
    builder.palette.atoms.push_back(builder.palette.atoms.back());
  }
  builder.palette.depth = builder.random.percent(20) ? 1 : 0;
  builder.palette.first_bound = 2;
  return builder;
}

/// One formula for each value of a node.
using NodeValues = std::vector<Formula>;

NodeValues add_net_node(ModelBuilder& builder, Role role, bool per_person) {
  const std::size_t number = builder.trial.vocabulary.predicates.size();
  Predicate node{.name = "N" + std::to_string(number), .role = role};
  std::vector<Term> terms;
  if (per_person) {
    node.populations.push_back(0);
    terms.push_back(one_person);
  }
  if (builder.random.percent(35)) {
    builder.palette.atoms.push_back(builder.declare(node));
    return {atom(number, terms), !atom(number, terms)};
  }
  node.populations.push_back(1);
  node.functional = builder.random.percent(70) ? "!" : "?";
  builder.palette.atoms.push_back(builder.declare(node));
  NodeValues values;
  terms.emplace_back();
  for (std::size_t value = 0; value < 3; ++value) {
    terms.back() = {1, value, true};
    values.push_back(atom(number, terms));
  }
  if (node.functional == "?") {
    values.push_back((!values[0]) & (!values[1]) & (!values[2]));
  }
  return values;
}

}  // namespace

Trial related_pairs(std::uint64_t seed) {
  ModelBuilder builder = people_with_relation(seed, 30);
  Random& random = builder.random;
  const std::vector<Term> pair{one_person, other_person};
  const Formula any = builder.declare({.name = "F", .populations = {0, 0}, .role = Role::child});
  const Formula forth = atom(any.predicate, pair);
  std::vector<Statement>& statements = builder.trial.model.statements;
  const Formula condition = builder.formula(pair);
  const Formula back = turned_round(condition);
  const auto mutual =
      random.pick<Formula>({condition & back, condition | back, iff(condition, back)});
  statements.push_back({.formula = implying(forth, turned_round(forth))});
  if (random.percent(30)) {
    statements.push_back({.formula = iff(forth, mutual)});
  } else if (random.percent(50)) {
    statements.push_back({random_weight(random), iff(forth, mutual)});
  } else {
    statements.push_back({.formula = implying(forth, mutual)});
    const Formula apart = !equality(one_person, other_person);
    statements.push_back({weight(log_root_2, -1), apart & mutual});
    statements.push_back({weight(log_root_2, -2), (!apart) & mutual});
  }
  builder.palette.atoms.push_back(any);
  if (random.percent(45)) {
    builder.spoil(pair);
  }
  return builder.finish();
}

Trial two_relations(std::uint64_t seed) {
  ModelBuilder builder = people_with_relation(seed, 100);
  Random& random = builder.random;
  Trial& trial = builder.trial;
  trial.kind = Trial::Kind::distribution;
  const std::vector<Term> pair{one_person, other_person};
  for (int count = random.between(1, 2); count > 0; --count) {
    const Formula related = builder.formula(pair, 2);
    Statement statement{.formula = random.percent(50) ? implying(atom(1, pair), related)
                                                      : iff(atom(1, pair), related)};
    const Formula back = turned_round(statement.formula);
    if (random.percent(50)) {
      statement.weight = random_weight(random);
    }
    trial.other.statements.push_back(statement);
    if (statement.weight) {
      trial.model.statements.push_back({statement.weight, statement.formula & back});
      trial.model.statements.push_back({statement.weight, (!statement.formula) & back});
    } else {
      trial.model.statements.push_back({.formula = statement.formula & back});
    }
  }
  if (random.percent(45)) {
    builder.spoil(pair);
  }
  return builder.finish();
}

Trial clauses_and_quantifiers(std::uint64_t seed) {
  ModelBuilder builder = people_with_relation(seed, 100);
  Random& random = builder.random;
  builder.palette.depth = random.between(0, 2);
  builder.palette.others = false;
  const std::vector<Term> pair{one_person, other_person};
  const Formula child = builder.declare({.name = "B", .role = Role::child});
  const Formula cause = builder.formula(pair, 4);
  Formula some = turned_round(cause);
  if (random.percent(30)) {
    some = some & builder.formula(pair, 1);
  }
  some = rewritten(random, some);
  for (const Term variable : pair) {
    some = quantified(random.percent(85) ? Formula::Kind::exists : Formula::Kind::forall, variable,
                      some);
  }
  builder.trial.model.statements = {{.formula = implying(cause, child)},
                                    {.formula = implying(child, some)}};
  return builder.finish();
}

Trial many_valued_net(std::uint64_t seed) {
  ModelBuilder builder(seed);
  Random& random = builder.random;
  builder.trial.decidable = false;
  builder.add_population({.name = "person", .constants = {"Anna"}}, random.percent(30));
  builder.add_population(
      {.name = "level", .letter = 'l', .constants = {"Low", "Mid", "High"}, .fixed = true}, true);
  builder.add_parent({.name = "A", .populations = {0}});
  // A variable shows its population in the text by a unary predicate, so each needs one.
  builder.add_parent({.name = "Easy", .populations = {1}});
  builder.palette.depth = 1;
  const bool per_person = random.percent(40);
  NodeValues rows = add_net_node(builder, Role::parent, per_person);
  for (int count = random.between(1, 2); count > 0; --count) {
    const NodeValues values = add_net_node(builder, Role::child, per_person);
    for (const Formula& row : rows) {
      // One value takes the weight that the others leave of a total of seven.
      const std::size_t heavy = random.below(values.size());
      const int rest = 7 - 2 * static_cast<int>(values.size() - 1);
      for (std::size_t value = 0; value < values.size(); ++value) {
        builder.trial.model.statements.push_back(
            {log_of(value == heavy ? rest : 2, 7), row & values[value]});
      }
    }
    rows = values;
  }
  if (random.percent(50)) {
    builder.spoil({one_person, {1, 0}});
  }
  return builder.finish();
}

}  // namespace oracle
