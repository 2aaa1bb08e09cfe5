#include "aggregators/search_weights.hpp"

#include <cmath>
#include <cstdint>
#include <optional>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/weights.hpp"

namespace support {
namespace {

using aggcheck::Formula;
using Binding = std::map<std::string, int>;

class Backtracking {
 public:
  Backtracking(const aggcheck::Model& model, const std::map<std::string, int>& sizes,
               PartialWorld known)
      : sizes_(sizes), world_(std::move(known)) {
    for (const aggcheck::Statement& statement : model.statements) {
      std::vector<Binding> bindings(1);
      for (const aggcheck::Argument& variable : free_variables(statement.formula)) {
        std::vector<Binding> longer;
        for (Binding binding : bindings) {
          for (int member = 0; member < sizes.at(variable.domain); ++member) {
            binding[variable.name] = member;
            longer.push_back(binding);
          }
        }
        bindings = std::move(longer);
      }
      const double if_true = statement.weight ? std::exp(value_of(*statement.weight)) : 1;
      for (Binding& binding : bindings) {
        factors_.push_back(
            {&statement.formula, std::move(binding), if_true, statement.weight ? 1.0 : 0.0});
      }
    }
  }

  /// The mean over the atoms that are still open, of the factors from `next` on.
  double mean_from(std::size_t next) {
    double product = 1;
    for (; next < factors_.size() && product > 0; ++next) {
      const GroundFactor& factor = factors_[next];
      const std::optional<bool> holds = truth(*factor.formula, factor.binding);
      if (!holds) {
        const auto entry = world_.emplace(needed_, false).first;
        const double off = mean_from(next);
        entry->second = true;
        const double on = mean_from(next);
        world_.erase(entry);
        return product * (off + on) / 2;
      }
      product *= *holds ? factor.if_true : factor.if_false;
    }
    return product;
  }

 private:
  struct GroundFactor {
    const Formula* formula;
    Binding binding;
    double if_true;
    double if_false;
  };

  static double value_of(const aggcheck::Expression& weight) {
    return enclose(aggcheck::Weights().value(weight), 128).approximate();
  }

  /// Nothing if it comes to an open atom, which is then `needed_`.
  std::optional<bool> truth(const Formula& formula, const Binding& binding) {
    using Kind = Formula::Kind;
    if (is_quantifier(formula.kind)) {
      return truth_of_count(formula, binding);
    }
    std::vector<int> members;
    members.reserve(formula.arguments.size());
    for (const aggcheck::Argument& argument : formula.arguments) {
      members.push_back(binding.at(argument.name));
    }
    if (formula.kind == Kind::atom) {
      needed_ = {formula.predicate, std::move(members)};
      const auto entry = world_.find(needed_);
      return entry == world_.end() ? std::nullopt : std::optional(entry->second);
    }
    std::vector<bool> values;
    for (const Formula& operand : formula.operands) {
      const std::optional<bool> value = truth(operand, binding);
      if (!value || formula.kind == (*value ? Kind::disjunction : Kind::conjunction)) {
        return value;
      }
      values.push_back(*value);
    }
    switch (formula.kind) {
      case Kind::equality:
        return members[0] == members[1];
      case Kind::negation:
        return !values[0];
      case Kind::implication:
        return !values[0] || values[1];
      case Kind::equivalence:
        return values[0] == values[1];
      default:
        return formula.kind == Kind::truth || formula.kind == Kind::conjunction;
    }
  }

  std::optional<bool> truth_of_count(const Formula& formula, Binding binding) {
    const int size = sizes_.at(formula.arguments[0].domain);
    std::uint64_t count = 0;
    for (int member = 0; member < size; ++member) {
      binding[formula.arguments[0].name] = member;
      const std::optional<bool> value = truth(formula.operands[0], binding);
      if (!value) {
        return value;
      }
      count += *value ? 1U : 0U;
    }
    switch (formula.kind) {
      case Formula::Kind::exists:
        return count > 0;
      case Formula::Kind::at_least:
        return count >= formula.bound;
      case Formula::Kind::at_most:
        return count <= formula.bound;
      case Formula::Kind::exactly:
        return count == formula.bound;
      default:
        return count == static_cast<std::uint64_t>(size);
    }
  }

  const std::map<std::string, int>& sizes_;
  PartialWorld world_;
  std::vector<GroundFactor> factors_;
  GroundAtom needed_;
};

}  // namespace

double total_weight(const aggcheck::Model& model, const std::map<std::string, int>& sizes,
                    PartialWorld known) {
  return Backtracking(model, sizes, std::move(known)).mean_from(0);
}

}  // namespace support
