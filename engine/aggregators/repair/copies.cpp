#include "engine/aggregators/repair/copies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/aggregators/synthesis/conditional.hpp"
#include "engine/aggregators/synthesis/order_builder.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/writing/lowering.hpp"

namespace aggcheck::aggregators {
namespace {

class Copier {
 public:
  Copier(const PosedQuestion& posed, const std::vector<Statement>& statements, Copies& result)
      : posed_(posed),
        statements_(statements),
        site_(result.site),
        encoding_(result.encoding),
        builder_(site_, encoding_, statements),
        rank_(builder_.variable("r", site_.counted.domain)) {}

  void add_all(const std::set<std::string>& added) {
    static_cast<void>(builder_.has_rank_of(site_.parent, rank_));
    const Names at_zero = add_copy(added, false);
    const Names at_rank = add_copy(added, true);
    std::vector<Statement> definitions;
    definitions.reserve(posed_.children.size());
    for (const std::string& child : posed_.children) {
      definitions.push_back(reading(child, at_zero.at(child), at_rank.at(child)));
    }
    builder_.add("The copy for the true n1 is read.", std::move(definitions));
  }

 private:
  using Names = std::map<std::string, std::string>;

  Names add_copy(const std::set<std::string>& added, bool ranked) {
    Names names;
    for (const std::string& name : added) {
      Predicate copy = *find_predicate(posed_.models, name);
      copy.name = builder_.name_for(name + (ranked ? "AtRank" : "AtZero"));
      if (ranked) {
        copy.slots.insert(copy.slots.begin(), {.domain = rank_.domain});
      }
      names.emplace(name, copy.name);
      encoding_.hidden.push_back(std::move(copy));
    }
    std::vector<Statement> copies;
    copies.reserve(statements_.size());
    for (const Statement& statement : statements_) {
      copies.push_back(
          {.weight = statement.weight, .formula = copied(statement.formula, names, ranked)});
    }
    const std::string& parent = site_.parent.predicate;
    builder_.add(ranked ? fmt::format("The original formulas, as if {} held up to {} in the order.",
                                      parent, rank_.name)
                        : fmt::format("The original formulas, as if {} held of nobody.", parent),
                 std::move(copies));
    return names;
  }

  Formula copied(Formula formula, const Names& names, bool ranked) {
    if (formula.kind != Formula::Kind::atom) {
      for (Formula& operand : formula.operands) {
        operand = copied(std::move(operand), names, ranked);
      }
      const bool is_doubled = formula.kind == Formula::Kind::negation &&
                              formula.operands[0].kind == Formula::Kind::negation;
      return is_doubled ? formula.operands[0].operands[0] : formula;
    }
    if (formula.predicate == site_.parent.predicate) {
      // Unlike `false`, the atom that never holds keeps the variable, and so the groundings.
      const Argument& member = formula.arguments[0];
      return ranked ? negated(builder_.before(rank_, member)) : builder_.before(member, member);
    }
    formula.predicate = names.at(formula.predicate);
    if (ranked) {
      formula.arguments.insert(formula.arguments.begin(), rank_);
    }
    return formula;
  }

  Statement reading(const std::string& child, const std::string& at_zero,
                    const std::string& at_rank) {
    std::vector<Argument> own;
    std::vector<Argument> sorted{rank_};
    std::vector<Argument> places;
    Conjuncts body = builder_.has_rank_of(site_.parent, rank_).operands;
    for (const Predicate::Slot& slot : find_predicate(posed_.models, child)->slots) {
      own.push_back(builder_.variable("u", slot.domain));
      sorted.push_back(own.back());
      if (slot.domain == rank_.domain) {
        places.push_back(builder_.variable("p", slot.domain));
        sorted.back() = places.back();
        body.push_back(builder_.is_sorted_to(site_.parent, own.back(), places.back()));
      }
    }
    body.push_back(atom_formula(at_rank, sorted));
    for (const Argument& place : places) {
      body = {there_is(place, body)};
    }
    const Conjuncts nobody{builder_.has_members(site_.parent, 0, 0), atom_formula(at_zero, own)};
    return definition(atom_formula(child, own),
                      conjunction_of(one_of({nobody, {there_is(rank_, body)}})));
  }

  const PosedQuestion& posed_;
  const std::vector<Statement>& statements_;
  const Site& site_;
  Encoding& encoding_;
  OrderBuilder builder_;
  Argument rank_;
};

}  // namespace

std::optional<Copies> copies_of(const PosedQuestion& posed) {
  const Model& model = posed.models[0];
  const std::set<std::string> linked = linked_to_children(posed);
  const AddedPredicates added{posed.children, posed.hidden};
  std::vector<Statement> statements;
  NameSet parents;
  bool total = true;
  for (const Statement& statement : model.statements) {
    const std::optional<std::string> name = added.first_in(statement.formula);
    if (name && linked.contains(*name)) {
      statements.push_back(statement);
      add_predicate_names(statement.formula, parents);
    } else if (!statement.weight && (name || !posed.question.split)) {
      total = false;
    }
  }
  std::erase_if(parents, [&](const std::string& name) { return linked.contains(name); });
  const Predicate* parent =
      parents.size() == 1 ? find_predicate(posed.models, *parents.begin()) : nullptr;
  if (parent == nullptr || parent->slots.size() != 1) {
    return std::nullopt;
  }
  for (Statement& statement : statements) {
    if (std::ranges::count(named_constants(statement.formula), parent->slots[0].domain,
                           &Argument::domain) > 0) {
      return std::nullopt;
    }
    // The variable of the rank must be none of those that others differ from.
    if (model.distinct || skips_individuals(statement.formula)) {
      statement.formula = lowered(statement, model, dialects::native);
    }
  }
  Copies result{.site = site_of(posed.children[0], *parent, posed.models), .total = total};
  Copier(posed, statements, result).add_all(linked);
  return result;
}

}  // namespace aggcheck::aggregators
