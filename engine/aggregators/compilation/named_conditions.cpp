#include "engine/aggregators/compilation/named_conditions.hpp"

#include <algorithm>
#include <map>

#include "engine/aggregators/synthesis/instances.hpp"
#include "formulas/writing/lowering.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

bool keeps_its_weight(const Statement& statement, const Model& model) {
  try {
    const Statement plain{statement.weight, lowered(statement, model, dialects::alchemy)};
    static_cast<void>(as_whole_clauses(plain, dialects::alchemy));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

class ConditionNamer {
 public:
  ConditionNamer(Encoding& encoding, const Site& site) : encoding_(encoding), site_(site) {}

  Formula as_literal(Formula condition) {
    if (condition.kind == Formula::Kind::negation) {
      return opposite(as_literal(std::move(condition.operands[0])));
    }
    if (condition.kind == Formula::Kind::atom) {
      return condition;
    }
    const auto [entry, is_new] = atoms_.try_emplace(to_string(condition));
    if (is_new) {
      std::vector<Argument> variables = free_variables(condition);
      std::erase_if(variables, [&](const Argument& variable) {
        return std::ranges::count(site_.child.arguments, variable) > 0;
      });
      entry->second = declare_hidden(encoding_, site_, "Case", variables);
      definitions_.push_back(
          {.formula = joined(Formula::Kind::equivalence, entry->second, std::move(condition))});
    }
    return entry->second;
  }

  [[nodiscard]] const std::vector<Statement>& definitions() const { return definitions_; }

 private:
  Encoding& encoding_;
  const Site& site_;
  std::map<std::string, Formula> atoms_;
  std::vector<Statement> definitions_;
};

}  // namespace

Encoding with_named_conditions(Encoding encoding, const Site& site, const Model& model) {
  ConditionNamer namer(encoding, site);
  for (Passage& passage : encoding.passages) {
    for (Statement& statement : passage.statements) {
      if (!statement.weight || keeps_its_weight(statement, model)) {
        continue;
      }
      Conjuncts literals = conjuncts_in(statement.formula);
      for (Formula& literal : literals) {
        literal = namer.as_literal(std::move(literal));
      }
      statement.formula = conjunction_of(std::move(literals));
    }
  }
  if (!namer.definitions().empty()) {
    encoding.passages.push_back(
        {{"These name the conditions over which a weight would be split."}, namer.definitions()});
  }
  return encoding;
}

}  // namespace aggcheck::aggregators
