// All pieces with the same variables are multiplied into one table, and the tables are summed.
#include "engine/counting/counter/elimination.hpp"

#include <type_traits>

#include "engine/counting/counter/elimination_cells.hpp"
#include "engine/counting/counter/elimination_tables.hpp"

namespace aggcheck {
namespace propositional {
namespace {

/// In a smaller table, a division saves nothing.
constexpr std::size_t cells_worth_dividing = 16;

bool is_exactly(const Real& number, int value) {
  return number == Real(value);
}

bool is_exactly(const Ball& number, int value) {
  return (number - Ball(value)).is_exactly_zero();
}

bool is_plain_divisor(const Real& number) {
  return number.rational() && !is_exactly(number, 0);
}

bool is_plain_divisor(const Ball& number) {
  return number.sign().has_value();
}

template <class Number>
class AtomSum {
 public:
  AtomSum(const std::vector<GroundFactor<Number>>& factors, Budget& budget)
      : factors_(factors), budget_(budget) {}

  AtomTable<Number> run(const FormulaGraph& graph, const std::vector<Node>& kept) {
    const ShortForm form = short_form(graph, pieces(), kept, budget_);
    TruthTables truth(form, budget_);
    std::map<Scope, std::vector<Piece>> by_scope;
    for (const Piece& piece : form.pieces) {
      by_scope[truth.scope_of(piece.formula)].push_back(piece);
    }
    // A variable is summed even if the evidence has left it in no formula.
    for (Variable variable = 0; variable < form.sizes.size(); ++variable) {
      by_scope.try_emplace({variable});
    }
    std::vector<PackedTable<Number>> tables;
    std::vector<std::size_t> sources;
    for (const auto& [scope, rows] : by_scope) {
      sources.push_back(rows.empty() ? 0 : rows.front().source);
      if (cells_of(scope, form.sizes) > most_entries) {
        throw TooWide(sources.back());
      }
      tables.push_back(table_of(scope, rows, form.sizes, truth));
    }
    Scope asked;
    for (const Node atom : form.kept) {
      for (const Variable variable : truth.scope_of(atom)) {
        if (std::ranges::find(asked, variable) == asked.end()) {
          asked.push_back(variable);
        }
      }
    }
    try {
      return by_atoms(sum_tables(std::move(tables), form.sizes, asked, budget_), form);
    } catch (const TooWide& refusal) {
      throw TooWide(sources.at(refusal.culprit()));
    }
  }

 private:
  /// A factor with a zero is a hard formula times a constant.
  std::vector<Piece> pieces() {
    std::vector<Piece> result;
    for (const GroundFactor<Number>& factor : factors_) {
      if constexpr (std::is_same_v<Number, Ball>) {
        one_ += Ball() * factor.if_true + Ball() * factor.if_false;
      }
      const bool may_hold = !is_exactly(factor.if_true, 0);
      const bool may_fail = !is_exactly(factor.if_false, 0);
      Piece piece{factor.formula, !may_hold || !may_fail, result.size()};
      if (piece.hard) {
        piece.formula = factor.formula.negated_if(!may_hold);
        scale(constant_, may_hold ? factor.if_true : factor.if_false);
      }
      result.push_back(piece);
    }
    return result;
  }

  void scale(Number& number, const Number& factor) {
    number = std::move(number) * factor;
    budget_.spend(steps_for_entry(number));
  }

  PackedTable<Number> table_of(const Scope& scope, const std::vector<Piece>& rows,
                               const ValueCounts& sizes, TruthTables& truth) {
    const std::uint64_t count = cells_of(scope, sizes);
    budget_.spend(10 + 4 * count);
    std::vector<Number> numbers(count, one_);
    std::vector<bool> ruled_out(count);
    for (const Piece& piece : rows) {
      if (piece.hard) {
        for (const std::uint32_t cell : truth.where(!piece.formula)) {
          ruled_out[cell] = true;
        }
      } else {
        weigh(numbers, piece, truth);
      }
    }
    PackedTable<Number> table{.scope = scope};
    std::vector<std::uint32_t> values(scope.size());
    for (std::size_t cell = 0; cell < count; ++cell) {
      if (!ruled_out[cell]) {
        table.keys.push_back(pack(values, scope, sizes));
        table.numbers.push_back(std::move(numbers[cell]));
      }
      for (std::size_t place = 0; place < scope.size() && ++values[place] == sizes[scope[place]];
           ++place) {
        values[place] = 0;
      }
    }
    return table;
  }

  /// A clause fails in few cells, so those are the ones to visit.
  void weigh(std::vector<Number>& numbers, const Piece& piece, TruthTables& truth) {
    const GroundFactor<Number>& factor = factors_[piece.source];
    Number inside = piece.formula.negated() ? factor.if_false : factor.if_true;
    const Number& outside = piece.formula.negated() ? factor.if_true : factor.if_false;
    const Cells cells = truth.where(piece.formula.positive());
    if (!is_exactly(outside, 1)) {
      if (numbers.size() >= cells_worth_dividing && is_plain_divisor(outside)) {
        inside = one_ * inside / outside;
        scale(constant_, outside);
      } else {
        for (const std::uint32_t cell : complement(cells, numbers.size())) {
          scale(numbers[cell], outside);
        }
      }
    }
    for (const std::uint32_t cell : cells) {
      scale(numbers[cell], inside);
    }
  }

  AtomTable<Number> by_atoms(const PackedTable<Number>& table, const ShortForm& form) {
    AtomTable<Number> result;
    if (is_exactly(constant_, 0)) {
      return result;
    }
    for (std::size_t place = 0; place < table.keys.size(); ++place) {
      const std::vector<std::uint32_t> values = unpack(table.keys[place], table.scope, form.sizes);
      std::vector<bool> choice;
      for (const Node atom : form.kept) {
        if (atom.positive() == Node::truth(true)) {
          choice.push_back(!atom.negated());
          continue;
        }
        const Meaning& meaning = form.meanings[form.graph.gate(atom).predicate];
        const auto column = std::ranges::find(table.scope, meaning.variable) - table.scope.begin();
        choice.push_back(values[static_cast<std::size_t>(column)] == meaning.value);
      }
      Number& total = result[choice];
      total = total + constant_ * table.numbers[place];
      budget_.spend(steps_for(total));
    }
    return result;
  }

  const std::vector<GroundFactor<Number>>& factors_;
  Budget& budget_;
  /// As a ball it has the greatest precision of the factors, which each table inherits.
  Number one_ = Number(1);
  Number constant_ = Number(1);
};

}  // namespace
}  // namespace propositional

AtomTable<Real> sum_out_atoms(const FormulaGraph& graph,
                              const std::vector<GroundFactor<Real>>& factors,
                              const std::vector<Node>& kept, Budget& budget) {
  return propositional::AtomSum<Real>(factors, budget).run(graph, kept);
}

AtomTable<Ball> sum_out_atoms(const FormulaGraph& graph,
                              const std::vector<GroundFactor<Ball>>& factors,
                              const std::vector<Node>& kept, Budget& budget) {
  return propositional::AtomSum<Ball>(factors, budget).run(graph, kept);
}

}  // namespace aggcheck
