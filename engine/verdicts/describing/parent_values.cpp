#include "engine/verdicts/describing/parent_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/reading/lexer.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/notation.hpp"

namespace aggcheck::describing {
namespace {

class ParentsReader {
 public:
  ParentsReader(const std::string& text, const Conditional& conditional, const PosedQuestion& posed)
      : cursor_(std::make_shared<const Source>(Source{.name = "--counts", .text = text})),
        conditional_(conditional),
        point_(conditional.names.size()) {
    const std::vector<Population>& populations = posed.problem.vocabulary.populations;
    for (const DomainId domain : sized_populations(posed)) {
      fewest_[populations[domain].name] =
          std::max<std::size_t>(1, populations[domain].named.size());
    }
    const Population::Extent open = Population::Extent::open;
    if (std::ranges::count(populations, open, &Population::extent) == 1) {
      lone_population_ = std::ranges::find(populations, open, &Population::extent)->name;
    }
  }

  ParentValues read() && {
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
    settle_sizes();
    return {std::move(point_), std::move(sizes_)};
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
    for (const auto& entry : fewest_) {
      meanings += fmt::format("; {} may be given too", size_name(entry.first));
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

  void set_size(const std::string& population, std::uint64_t size) {
    if (!fewest_.contains(population)) {
      return;
    }
    if (size < fewest_.at(population)) {
      fail(fmt::format("{} is at least {}", size_name(population), fewest_.at(population)));
    }
    if (const std::uint64_t other = sizes_.try_emplace(population, size).first->second;
        other != size) {
      fail(fmt::format("--counts makes {} both {} and {}", size_name(population), other, size));
    }
  }

  void settle_sizes() {
    DomainSizes members;
    for (const Count& count : conditional_.counts) {
      std::uint64_t& total = members.try_emplace(count.population, count.set_apart).first->second;
      if (fewest_.contains(count.population) && total > max_count) {
        fail(fmt::format("the counts add up to more than {}", max_count));
      }
      total += point_[count.axis];
    }
    for (const Count& count : conditional_.counts) {
      const std::uint64_t total = members.at(count.population);
      if (count.exhaustive) {
        set_size(count.population, total);
      } else if (sizes_.contains(count.population) && sizes_.at(count.population) < total) {
        fail(fmt::format("the counts need {} to be at least {}", size_name(count.population),
                         total));
      }
    }
  }

  /// A lone count is one of N0 and N1, or their sum if it is the size.
  void place_bare_counts() {
    const std::vector<Count>& counts = conditional_.counts;
    if (bare_.size() == 2 && counts.size() < 2) {
      if (bare_[0] + bare_[1] == 0) {
        fail("a population needs at least one individual");
      }
      const std::uint64_t total = bare_[0] + bare_[1];
      if (counts.empty()) {
        set_size(lone_population_, total);
        return;
      }
      const Count& count = counts[0];
      set(count.axis, count.exhaustive ? total : bare_[count.of_false_parents ? 0 : 1]);
      set_size(count.population, total + count.set_apart);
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

  /// Takes `size(person)`, if a weight has that size.
  std::optional<std::string> take_size_label() {
    TokenCursor ahead = cursor_;
    if (ahead.next().text != "size" || !ahead.accept("(")) {
      return std::nullopt;
    }
    std::string population(ahead.next().text);
    if (!fewest_.contains(population) || !ahead.accept(")")) {
      return std::nullopt;
    }
    cursor_ = ahead;
    return population;
  }

  void take_item() {
    if (const std::optional<std::string> population = take_size_label()) {
      cursor_.expect("=", hint());
      set_size(*population, take_count(cursor_, hint()));
      return;
    }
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
  /// The least size of each population whose size a weight has.
  DomainSizes fewest_;
  /// The name of the open population, if there is just one.
  std::string lone_population_;
  DomainSizes sizes_;
};

}  // namespace

ParentValues read_parents(const std::string& text, const Conditional& conditional,
                          const PosedQuestion& posed) {
  return ParentsReader(text, conditional, posed).read();
}

std::string without_blanks(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
  return text;
}

}  // namespace aggcheck::describing
