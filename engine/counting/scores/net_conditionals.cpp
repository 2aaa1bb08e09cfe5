// A ground node's probability depends on its instances only through how many there are in each row.
// An atom that changes moves just the instances that read it, so only those are looked at again.
#include <cln/integer.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/counting/scores/conditionals.hpp"

namespace aggcheck {
namespace {

/// Each takes a ball, of about 60 bytes.
constexpr std::uint64_t most_other_values = 6'000'000;

/// A member for each of a node's variables.
using Members = std::vector<std::uint32_t>;
/// A position in a node's table, or one past its end for an instance that the guard shuts out.
using RowId = std::uint32_t;
/// How many instances each row has. None is zero.
using RowCounts = std::map<RowId, long>;
/// The rows that instances leave, and those that they enter.
using RowMoves = std::vector<std::pair<RowId, RowId>>;

std::optional<Ball> unless_zero(const Real& probability, long precision) {
  return is_zero(probability) == Answer::yes ? std::nullopt
                                             : std::optional(enclose(probability, precision));
}

/// The probability of a value; nothing if it is zero. No entry of a table is negative, so that can
/// be told from the entries one by one.
std::optional<Ball> family_probability(const NetNode& node,
                                       const std::vector<const Distribution*>& table, Value value,
                                       RowCounts rows, long precision) {
  rows.erase(static_cast<RowId>(table.size()));
  if (rows.empty()) {
    return unless_zero(node.fallback[value], precision);
  }
  if (node.rule == Rule::by_counts) {
    std::array<std::uint64_t, 2> counts{};
    for (const auto& [row, count] : rows) {
      counts[(*table[row])[1] == Real() ? 0 : 1] += static_cast<std::uint64_t>(count);
    }
    return unless_zero(node.row_at(counts[0], counts[1])[value], precision);
  }
  const Value quiet = node.rule == Rule::noisy_and ? 1 : 0;
  std::size_t rows_that_allow = 0;
  long admitted = 0;
  Ball total;
  Ball all_quiet(1);
  for (const auto& [row, count] : rows) {
    admitted += count;
    if (const std::optional<Ball> share = unless_zero((*table[row])[value], precision)) {
      ++rows_that_allow;
      total += Ball(count) * *share;
    }
    if (node.rule != Rule::average) {
      all_quiet *= power(enclose((*table[row])[quiet], precision), count);
    }
  }
  const bool needs_every_row = node.rule != Rule::average && value == quiet;
  if (rows_that_allow < (needs_every_row ? rows.size() : 1)) {
    return std::nullopt;
  }
  if (node.rule == Rule::average) {
    return total / Ball(admitted, precision);
  }
  return value == quiet ? all_quiet : Ball(1) - all_quiet;
}

class NetConditionals {
 public:
  NetConditionals(const Net& net, const Database& database, long precision, Budget& budget)
      : net_(net), sizes_(sizes_of(database)), precision_(precision), budget_(budget) {
    for (const NetNode& node : net.nodes) {
      std::vector<const Distribution*>& rows = tables_.emplace_back();
      for (const auto& [parents, row] : node.table) {
        rows.push_back(&row);
      }
    }
    lay_out(database);
  }

  /// Nothing if some node's value has the probability zero.
  std::optional<Ball> log_likelihood() && {
    for (PredicateId id = 0; !net_.is_formula(id); ++id) {
      const NetNode& node = net_.nodes[id];
      Members members(node.variables.size());
      std::size_t atom = first_atom_[id];
      do {
        if (!add_family(id, atom++, members)) {
          return std::nullopt;
        }
      } while (advance(node, members, 0, node.arity));
      situations_.clear();
    }
    Ball product(1, precision_);
    const Ball one(1, precision_);
    for (std::size_t atom = 0; atom < values_.size(); ++atom) {
      product *= std::accumulate(odds_.begin() + first_odds_[atom],
                                 odds_.begin() + first_odds_[atom + 1], one);
    }
    return Ball() - log(product);
  }

 private:
  /// What is known of the ground nodes of one predicate that have the same value and counts.
  struct Situation {
    std::optional<Ball> probability;
    /// By what the probability is multiplied if the node takes a value and its instances move.
    std::map<std::tuple<Value, RowMoves>, Ball, std::less<>> ratios;
  };
  using Situations = std::map<std::pair<Value, RowCounts>, Situation>;

  void lay_out(const Database& database) {
    Integer other_values;
    for (PredicateId id = 0; !net_.is_formula(id); ++id) {
      const Value others = std::max<Value>(1, net_.nodes[id].values - 1);
      other_values = other_values + database.groundings(id) * Integer(others);
    }
    if (other_values > Integer(most_other_values)) {
      throw BudgetExceeded("grounding",
                           fmt::format("the net has more than {} ground atoms", most_other_values));
    }
    first_odds_.push_back(0);
    for (PredicateId id = 0; !net_.is_formula(id); ++id) {
      first_atom_.push_back(first_odds_.size() - 1);
      for (auto left = cln::cl_I_to_ulong(database.groundings(id)); left > 0; --left) {
        first_odds_.push_back(first_odds_.back() + net_.nodes[id].values - 1);
      }
    }
    budget_.spend(first_odds_.back());
    odds_.assign(first_odds_.back(), Ball(1, precision_));
    values_.resize(first_odds_.size() - 1);
    for (const auto& [atom, value] : database.values) {
      values_[position(atom, {})] = value;
    }
  }

  static std::uint32_t member(Term term, const Members& members) {
    return term.kind == Term::Kind::constant ? term.index : members[term.index];
  }

  [[nodiscard]] std::size_t position(const NodeAtom& atom, const Members& members) const {
    std::size_t offset = 0;
    for (const Term term : atom.arguments) {
      offset = offset * sizes_[term.domain] + member(term, members);
    }
    return first_atom_[atom.node] + offset;
  }

  /// Moves some variables on to their next members, the last fastest. After the end they are zero.
  bool advance(const NetNode& node, Members& members, std::size_t from, std::size_t to) const {
    for (std::size_t place = to; place-- > from;) {
      if (++members[place] < sizes_[node.variables[place].domain]) {
        return true;
      }
      members[place] = 0;
    }
    return false;
  }

  /// Sets the counted variables to those that `advance` reaches after so many moves.
  void choose_instance(const NetNode& node, Members& members, std::size_t instance) const {
    for (std::size_t place = members.size(); place-- > node.arity;) {
      const std::uint64_t size = sizes_[node.variables[place].domain];
      members[place] = static_cast<std::uint32_t>(instance % size);
      instance /= size;
    }
  }

  Value read(const NodeAtom& atom, const Members& members) {
    budget_.spend();
    if (net_.is_formula(atom.node)) {
      return holds(atom, members) ? 1 : 0;
    }
    const std::size_t at = position(atom, members);
    if (reader_) {
      reads_.emplace_back(at, *reader_);
    }
    return values_[at];
  }

  /// The node of a formula is certain, given the atoms that it reads.
  bool holds(const NodeAtom& atom, const Members& outer) {
    const NetNode& node = net_.nodes[atom.node];
    Members members(node.variables.size());
    std::ranges::transform(atom.arguments, members.begin(),
                           [&](Term term) { return member(term, outer); });
    if (node.rule == Rule::equality) {
      return members[0] == members[1];
    }
    RowCounts counts;
    do {
      ++counts[row_of(atom.node, members)];
    } while (advance(node, members, node.arity, members.size()));
    const auto [entry, is_new] = truths_.try_emplace({atom.node, counts});
    if (is_new) {
      entry->second = probability(atom.node, 1, counts).has_value();
    }
    return entry->second;
  }

  RowId row_of(PredicateId id, const Members& members) {
    const NetNode& node = net_.nodes[id];
    if (node.guard && !node.guard->admits(read(node.guard->atom, members))) {
      return static_cast<RowId>(tables_[id].size());
    }
    RowId row = 0;
    for (const NodeAtom& parent : node.parents) {
      row = row * net_.nodes[parent.node].values + read(parent, members);
    }
    return row;
  }

  std::optional<Ball> probability(PredicateId id, Value value, const RowCounts& counts) {
    budget_.spend(20 * counts.size());
    return family_probability(net_.nodes[id], tables_[id], value, counts, precision_);
  }

  const Ball& ratio(PredicateId id, Situations::value_type& entry, Value value,
                    const RowMoves& moves) {
    Situation& situation = entry.second;
    auto known = situation.ratios.find(std::tie(value, moves));
    if (known == situation.ratios.end()) {
      RowCounts counts = entry.first.second;
      for (const auto& [from, to] : moves) {
        --counts[from];
        ++counts[to];
      }
      std::erase_if(counts, [](const auto& row) { return row.second == 0; });
      Ball change = probability(id, value, counts).value_or(Ball()) / *situation.probability;
      known = situation.ratios.emplace(std::tuple(value, moves), std::move(change)).first;
    }
    return known->second;
  }

  /// Multiplies the odds of each other value of the atom by what `ratio_now` gives while it has it.
  template <class Ratio>
  void vary(std::size_t atom, Ratio ratio_now) {
    const Value actual = values_[atom];
    for (Value other = 0; other < first_odds_[atom + 1] - first_odds_[atom]; ++other) {
      budget_.spend();
      values_[atom] = other < actual ? other : other + 1;
      odds_[first_odds_[atom] + other] *= ratio_now();
    }
    values_[atom] = actual;
  }

  /// Notes the row of each instance, and the atoms that it reads.
  RowCounts survey(PredicateId id, Members& members) {
    const NetNode& node = net_.nodes[id];
    RowCounts counts;
    rows_.clear();
    reads_.clear();
    do {
      reader_ = rows_.size();
      rows_.push_back(row_of(id, members));
      ++counts[rows_.back()];
    } while (advance(node, members, node.arity, members.size()));
    reader_.reset();
    std::ranges::sort(reads_);
    reads_.erase(std::unique(reads_.begin(), reads_.end()), reads_.end());
    return counts;
  }

  /// False if the ground node's value has the probability zero.
  bool add_family(PredicateId id, std::size_t atom, Members& members) {
    const NetNode& node = net_.nodes[id];
    const Value value = values_[atom];
    // The ground nodes of a root all have the one row, and read nothing.
    const bool is_root = node.parents.empty() && !node.guard;
    if (!is_root || atom == first_atom_[id]) {
      situation_.second = survey(id, members);
    }
    situation_.first = value;
    const auto inserted = situations_.try_emplace(situation_);
    Situations::value_type& entry = *inserted.first;
    if (inserted.second) {
      entry.second.probability = probability(id, value, entry.first.second);
    }
    if (!entry.second.probability) {
      return false;
    }
    vary(atom, [&]() -> const Ball& { return ratio(id, entry, values_[atom], {}); });
    RowMoves moves;
    for (auto first = reads_.begin(), last = first; first != reads_.end(); first = last) {
      last = std::find_if(first, reads_.end(),
                          [&](const auto& next) { return next.first != first->first; });
      vary(first->first, [&]() -> const Ball& {
        moves.clear();
        for (auto reading = first; reading != last; ++reading) {
          choose_instance(node, members, reading->second);
          moves.emplace_back(rows_[reading->second], row_of(id, members));
        }
        std::erase_if(moves, [](const auto& move) { return move.first == move.second; });
        std::ranges::sort(moves);
        return ratio(id, entry, value, moves);
      });
    }
    choose_instance(node, members, 0);
    return true;
  }

  const Net& net_;
  Sizes sizes_;
  long precision_;
  Budget& budget_;
  /// For each node, its rows in the order of their parents' values.
  std::vector<std::vector<const Distribution*>> tables_;
  /// The ground atoms are numbered predicate by predicate.
  std::vector<std::size_t> first_atom_;
  std::vector<Value> values_;
  /// The probability of the world with each other value of an atom, over that of the database.
  std::vector<Ball> odds_;
  std::vector<std::uint32_t> first_odds_;
  Situations situations_;
  /// That of the ground node at hand.
  Situations::key_type situation_;
  std::map<std::pair<PredicateId, RowCounts>, bool> truths_;
  /// Of the ground node at hand: the row of each instance, and each atom with an instance that
  /// reads it.
  std::vector<RowId> rows_;
  std::vector<std::pair<std::size_t, std::size_t>> reads_;
  /// The instance whose reads are being noted.
  std::optional<std::size_t> reader_;
};

}  // namespace

LogLikelihood conditional_likelihood(const Net& net, const Database& database, Budget& budget) {
  return likelihood_of([&](long precision) {
    return NetConditionals(net, database, precision, budget).log_likelihood();
  });
}

}  // namespace aggcheck
