#include "engine/verdicts/describing/probability.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/verdicts/deciding/strategy.hpp"
#include "engine/verdicts/describing/description.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/reading/lexer.hpp"
#include "formulas/writing/notation.hpp"

namespace aggcheck::describing {
namespace {

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
  return text;
}

class ParentsReader {
 public:
  ParentsReader(const std::string& text, const Conditional& conditional)
      : cursor_(std::make_shared<const Source>(Source{.name = "--counts", .text = text})),
        conditional_(conditional),
        point_(conditional.names.size()) {}

  Point read() && {
    for (bool more = !cursor_.peek().is_end(); more; more = cursor_.accept(",")) {
      take_item();
    }
    if (!cursor_.peek().is_end()) {
      cursor_.unexpected("','", hint());
    }
    place_bare_counts();
    for (const Count& count : conditional_.counts) {
      require(count.axis, conditional_.names[count.axis]);
    }
    for (const Proposition& proposition : conditional_.propositions) {
      require(proposition.axis, spell_compactly(proposition.formula));
    }
    return std::move(point_);
  }

 private:
  [[nodiscard]] std::string hint() const {
    std::vector<std::string> items;
    std::string meanings;
    for (const Count& count : conditional_.counts) {
      const std::string& name = conditional_.names[count.axis];
      items.push_back(name + " = 1");
      meanings +=
          fmt::format("; {} counts {}", name,
                      count.formula.kind == Formula::Kind::truth ? count.population
                                                                 : spell_compactly(count.formula));
    }
    for (const Proposition& proposition : conditional_.propositions) {
      items.push_back(spell_compactly(proposition.formula) + " = true");
    }
    return items.empty() ? "no parent matters to this child, so --counts can be left out"
                         : fmt::format("write --counts '{}'{}", fmt::join(items, ", "), meanings);
  }

  [[noreturn]] void fail(std::string message) const {
    throw InputError({.message = std::move(message), .hint = hint()});
  }

  void require(AxisId axis, const std::string& name) const {
    if (!given_.contains(axis)) {
      fail(fmt::format("--counts gives '{}' no value", name));
    }
  }

  void set(AxisId axis, std::uint64_t value) {
    if (!given_.insert(axis).second) {
      fail("--counts gives one parent two values");
    }
    point_[axis] = value;
  }

  /// A lone count is one of N0 and N1, or their sum if it is the size.
  void place_bare_counts() {
    const std::vector<Count>& counts = conditional_.counts;
    if (bare_.size() == 2 && counts.size() < 2) {
      if (bare_[0] + bare_[1] == 0) {
        fail("a population needs at least one individual");
      }
      if (!counts.empty() && counts[0].formula.kind == Formula::Kind::truth) {
        set(counts[0].axis, bare_[0] + bare_[1]);
      } else if (!counts.empty()) {
        set(counts[0].axis, bare_[counts[0].of_false_parents ? 0 : 1]);
      }
      return;
    }
    if (!bare_.empty() && bare_.size() != counts.size()) {
      fail(fmt::format("this child has {}, not {}", counted(counts.size(), "count"), bare_.size()));
    }
    for (std::size_t position = 0; position < bare_.size(); ++position) {
      set(counts[position].axis, bare_[position]);
    }
  }

  /// Takes the longest label that the text goes on with: a proposition may itself hold '=' or ','.
  std::optional<AxisId> take_label() {
    std::multimap<std::string, AxisId> labels;
    for (const Count& count : conditional_.counts) {
      labels.emplace(conditional_.names[count.axis], count.axis);
    }
    for (const auto& [axis, formula] : conditional_.propositions) {
      labels.emplace(without_blanks(spell_compactly(formula)), axis);
      if (formula.kind == Formula::Kind::atom && !formula.arguments.empty()) {
        labels.emplace(formula.predicate, axis);
      }
    }
    std::optional<AxisId> found;
    std::string written;
    for (TokenCursor ahead = cursor_; !ahead.peek().is_end();) {
      written += without_blanks(std::string(ahead.next().text));
      if (labels.count(written) == 1) {
        found = labels.find(written)->second;
        cursor_ = ahead;
      }
    }
    return found;
  }

  void take_item() {
    if (cursor_.peek().is_number()) {
      bare_.push_back(take_count(cursor_, hint()));
      return;
    }
    const bool negated = cursor_.accept("!");
    const std::optional<AxisId> axis = take_label();
    if (!axis || (negated && !conditional_.names[*axis].empty())) {
      cursor_.unexpected("a count, or one of this child's parents", hint());
    }
    if (conditional_.names[*axis].empty()) {
      const bool stated = !cursor_.accept("=") || take_truth(cursor_, hint());
      set(*axis, stated != negated ? 1 : 0);
    } else {
      cursor_.expect("=", hint());
      set(*axis, take_count(cursor_, hint()));
    }
  }

  TokenCursor cursor_;
  const Conditional& conditional_;
  Point point_;
  std::set<AxisId> given_;
  std::vector<std::uint64_t> bare_;
};

}  // namespace

Conditional chosen_conditional(const PosedQuestion& posed, const std::string& choice,
                               Budget& budget) {
  const std::string atom = without_blanks(choice);
  const std::string name = atom.substr(0, atom.find('('));
  if (std::ranges::count(posed.children, name) + std::ranges::count(posed.hidden, name) == 0) {
    throw InputError({.message = fmt::format("--of names '{}', which is not added", name),
                      .hint = fmt::format("the children are {}", fmt::join(posed.children, ", "))});
  }
  const Outcome outcome = decide(posed.problem, budget);
  Budget clock = budget.deadline_only();
  std::vector<Conditional> found =
      conditionals_of(posed, outcome, {name}, Budget::default_steps, clock);
  std::vector<std::string> atoms;
  for (Conditional& conditional : found) {
    if (conditional.cases.empty()) {
      throw BudgetExceeded("fragment",
                           fmt::format("the probability of {} has no known closed form: {}", name,
                                       conditional.obstacle));
    }
    atoms.push_back(spell_compactly(conditional.atom));
    if (without_blanks(atoms.back()) == atom || (atom == name && found.size() == 1)) {
      return std::move(conditional);
    }
  }
  throw InputError(
      {.message = fmt::format("--of '{}' does not name one of the child's atoms", choice),
       .hint = fmt::format("choose from {}", fmt::join(atoms, ", "))});
}

Point read_parents(const std::string& text, const Conditional& conditional) {
  return ParentsReader(text, conditional).read();
}

std::optional<Real> probability_at(const Conditional& conditional, const Point& point) {
  if (conditional.possible.at(point) == 0) {
    return std::nullopt;
  }
  const auto applies = [&](const Case& row) { return inside(row.cell).at(point) == 1; };
  return simplify(evaluate(std::ranges::find_if(conditional.cases, applies)->probability, point));
}

}  // namespace aggcheck::describing
