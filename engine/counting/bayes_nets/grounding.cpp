#include "engine/counting/bayes_nets/grounding.hpp"

#include <algorithm>
#include <deque>

namespace aggcheck {
namespace {

Term anonymous_member(DomainId domain) {
  return {Term::Kind::variable, domain, 0};
}

/// The population whose anonymous individual is among the terms.
std::optional<DomainId> plate_of(const std::vector<Term>& terms) {
  const auto found = std::ranges::find(terms, Term::Kind::variable, &Term::kind);
  return found == terms.end() ? std::nullopt : std::optional(found->domain);
}

/// One way in which an instance's parents and guard can turn out.
struct ParentOutcome {
  std::vector<Value> inputs;
  const Distribution* row = nullptr;
  bool admitted = true;
};

/// The terms of P(quiet) = product of (quiet or left out) - default of loud * product of left out,
/// and P(loud) = 1 - P(quiet). The quiet value is false for a noisy OR and true for a noisy AND.
enum NoisyTerm : Value { one, all_quiet, none_admitted };

class Grounder {
 public:
  Grounder(const Net& net, Budget& budget) : net_(net), budget_(budget) {}

  /// Calls `add` for the query and for each atom that the tables come to mention.
  GroundNet run(const NodeAtom& query, const std::function<void(const NodeAtom&)>& add) {
    variable_of(query);
    while (!waiting_.empty() && !result_.undrawn) {
      const NodeAtom atom = waiting_.front();
      waiting_.pop_front();
      add(atom);
    }
    return std::move(result_);
  }

  void await_draw(const NodeAtom& atom) { result_.undrawn = atom; }

  /// A node whose instances are all listed.
  void add_listed(const NodeAtom& atom, const std::vector<Instance>& instances) {
    const Rule rule = net_.nodes[atom.node].rule;
    if (rule == Rule::average) {
      add_average(atom, instances);
    } else if (rule == Rule::by_counts) {
      add_counted(atom, instances);
    } else if (rule == Rule::equality) {
      TableBuilder table({variable_of(atom)});
      table.add({atom.arguments[0] == atom.arguments[1] ? 1U : 0U}, 1, budget_);
      place(std::move(table), plate_of(atom.arguments));
    } else {
      add_noisy(atom, instances);
    }
  }

  /// An average that has drawn an instance, which its guard must admit.
  void add_drawn(const NodeAtom& atom, const Instance& drawn) {
    const NetNode& node = net_.nodes[atom.node];
    TableBuilder table(with_inputs({variable_of(atom)}, node, drawn));
    for (const ParentOutcome& outcome : outcomes_of(node)) {
      for (Value value = 0; value < node.values && outcome.admitted; ++value) {
        table.add(joined({value}, outcome.inputs), (*outcome.row)[value], budget_);
      }
    }
    place(std::move(table), std::nullopt);
  }

  /// The chance that the draw falls on one admitted instance, as a divisor of the plate.
  void add_divisor(const Guard& guard, const std::vector<Instance>& instances) {
    GuardedDraw draw{.guard = guard};
    std::vector<DomainId> plates;
    for (const Instance& instance : instances) {
      const VariableId variable = variable_of(instantiated(guard.atom, instance));
      if (const std::optional<DomainId> plate = plate_of(instance)) {
        plates.push_back(*plate);
        draw.anonymous = new_variable(plate);
        TableBuilder copy({draw.anonymous, variable});
        for (Value value = 0; value < net_.nodes[guard.atom.node].values; ++value) {
          copy.add({value, value}, 1, budget_);
        }
        place(std::move(copy), plate);
      } else {
        draw.named.push_back(variable);
      }
    }
    std::optional<GuardedDraw>& divisor = result_.plates[plates.at(0)].divisor;
    if (plates.size() > 1 || divisor || result_.plates[plates[0]].tally) {
      throw NeedsGrounding{{plates[0]}};
    }
    divisor = std::move(draw);
  }

  /// An average whose guard admits no instance.
  void add_default(const NodeAtom& atom, const Guard& guard,
                   const std::vector<Instance>& instances) {
    const NetNode& node = net_.nodes[atom.node];
    TableBuilder table({variable_of(atom)});
    for (Value value = 0; value < node.values; ++value) {
      table.add({value}, node.fallback[value], budget_);
    }
    place(std::move(table), std::nullopt);
    for (const Instance& instance : instances) {
      TableBuilder refusal({variable_of(instantiated(guard.atom, instance))});
      for (Value value = 0; value < net_.nodes[guard.atom.node].values; ++value) {
        refusal.add({value}, guard.admits(value) ? 0 : 1, budget_);
      }
      place(std::move(refusal), plate_of(instance));
    }
  }

 private:
  static std::vector<Value> joined(std::vector<Value> first, const std::vector<Value>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  VariableId new_variable(std::optional<DomainId> plate) {
    plates_.push_back(plate);
    return static_cast<VariableId>(plates_.size() - 1);
  }

  VariableId variable_of(const NodeAtom& atom) {
    const auto [entry, is_new] = result_.atoms.try_emplace(atom);
    if (is_new) {
      entry->second = new_variable(plate_of(atom.arguments));
      waiting_.push_back(atom);
    }
    return entry->second;
  }

  std::vector<VariableId> with_inputs(std::vector<VariableId> variables, const NetNode& node,
                                      const Instance& instance) {
    for (const NodeAtom& input : node.inputs()) {
      variables.push_back(variable_of(instantiated(input, instance)));
    }
    return variables;
  }

  void place(TableBuilder builder, std::optional<DomainId> domain) {
    Table table = std::move(builder).finish();
    if (!domain) {
      result_.tables.push_back(std::move(table));
      return;
    }
    Plate& plate = result_.plates[*domain];
    for (const VariableId variable : table.variables) {
      if (!plates_[variable]) {
        plate.shared.insert(variable);
      }
    }
    plate.tables.push_back(std::move(table));
  }

  [[nodiscard]] std::vector<ParentOutcome> outcomes_of(const NetNode& node) const {
    std::vector<ParentOutcome> outcomes;
    for (const auto& [parents, row] : node.table) {
      if (!node.guard) {
        outcomes.push_back({parents, &row, true});
        continue;
      }
      for (Value value = 0; value < net_.nodes[node.guard->atom.node].values; ++value) {
        outcomes.push_back({joined(parents, {value}), &row, node.guard->admits(value)});
      }
    }
    return outcomes;
  }

  void add_noisy(const NodeAtom& atom, const std::vector<Instance>& instances) {
    const NetNode& node = net_.nodes[atom.node];
    const Value quiet = node.rule == Rule::noisy_and ? 1 : 0;
    const Value loud = 1 - quiet;
    const VariableId term = new_variable(plate_of(atom.arguments));
    TableBuilder signs({variable_of(atom), term});
    signs.add({loud, one}, 1, budget_);
    signs.add({loud, all_quiet}, -1, budget_);
    signs.add({quiet, all_quiet}, 1, budget_);
    signs.add({loud, none_admitted}, node.fallback[loud], budget_);
    signs.add({quiet, none_admitted}, -node.fallback[loud], budget_);
    place(std::move(signs), plate_of(atom.arguments));
    for (const Instance& instance : instances) {
      TableBuilder table(with_inputs({term}, node, instance));
      for (const ParentOutcome& outcome : outcomes_of(node)) {
        table.add(joined({one}, outcome.inputs), 1, budget_);
        table.add(joined({all_quiet}, outcome.inputs),
                  outcome.admitted ? (*outcome.row)[quiet] : Real(1), budget_);
        table.add(joined({none_admitted}, outcome.inputs), outcome.admitted ? 0 : 1, budget_);
      }
      place(std::move(table), plate_of(instance));
    }
  }

  // The instances are taken in turn, and the k-th that is admitted replaces the value with
  // probability 1/k. A state is that count times the number of values, plus the value.
  void add_average(const NodeAtom& atom, const std::vector<Instance>& instances) {
    const NetNode& node = net_.nodes[atom.node];
    const std::optional<DomainId> plate = plate_of(atom.arguments);
    VariableId state = new_variable(plate);
    TableBuilder start({state});
    for (Value value = 0; value < node.values; ++value) {
      start.add({value}, node.guard ? node.fallback[value] : Real(value == 0 ? 1 : 0), budget_);
    }
    place(std::move(start), plate);
    for (Value taken = 0; taken < instances.size(); ++taken) {
      const bool last = taken + 1 == instances.size();
      const VariableId next = last ? variable_of(atom) : new_variable(plate);
      TableBuilder table(with_inputs({state, next}, node, instances[taken]));
      for (const ParentOutcome& outcome : outcomes_of(node)) {
        for (Value count = node.guard ? 0 : taken; count <= taken; ++count) {
          add_turn(table, node.values, outcome, count, last);
        }
      }
      place(std::move(table), plate);
      state = next;
    }
  }

  void add_turn(TableBuilder& table, Value values, const ParentOutcome& outcome, Value count,
                bool last) {
    const Real chance = outcome.admitted ? Real(1) / Real(Integer(count + 1)) : Real();
    const Value offset = last ? 0 : (outcome.admitted ? count + 1 : count) * values;
    for (Value before = 0; before < values; ++before) {
      for (Value after = 0; after < values; ++after) {
        const Real stays = before == after ? 1 - chance : Real();
        table.add(joined({count * values + before, offset + after}, outcome.inputs),
                  stays + chance * (*outcome.row)[after], budget_);
      }
    }
  }

  static InstanceTally::Sort sort_of(const ParentOutcome& outcome) {
    if (!outcome.admitted) {
      return InstanceTally::refused;
    }
    return (*outcome.row)[1] == Real() ? InstanceTally::counts_false : InstanceTally::counts_true;
  }

  // The named instances are taken in turn, and a state is the counts so far.
  void add_counted(const NodeAtom& atom, const std::vector<Instance>& instances) {
    const std::optional<DomainId> plate = plate_of(atom.arguments);
    InstanceTally tally{.node = &net_.nodes[atom.node],
                        .child = variable_of(atom),
                        .named = new_variable(plate),
                        .named_counts = {{0, 0}}};
    TableBuilder start({tally.named});
    start.add({0}, 1, budget_);
    place(std::move(start), plate);
    std::vector<Instance> anonymous;
    for (const Instance& instance : instances) {
      if (plate_of(instance) == plate) {
        count_instance(tally, instance);
      } else {
        anonymous.push_back(instance);
      }
    }
    if (!anonymous.empty()) {
      add_tally(std::move(tally), anonymous);
      return;
    }
    TableBuilder table({tally.named, tally.child});
    for (Value state = 0; state < tally.named_counts.size(); ++state) {
      const auto [zeros, ones] = tally.named_counts[state];
      const Distribution row = tally.node->row_at(zeros, ones);
      table.add({state, 0}, row[0], budget_);
      table.add({state, 1}, row[1], budget_);
    }
    place(std::move(table), plate);
  }

  void count_instance(InstanceTally& tally, const Instance& instance) {
    const VariableId next = new_variable(plate_of(instance));
    TableBuilder table(with_inputs({tally.named, next}, *tally.node, instance));
    std::map<InstanceCounts, Value> states;
    for (const ParentOutcome& outcome : outcomes_of(*tally.node)) {
      for (Value state = 0; state < tally.named_counts.size(); ++state) {
        InstanceCounts counts = tally.named_counts[state];
        if (outcome.admitted) {
          ++counts[sort_of(outcome)];
        }
        const Value after =
            states.try_emplace(counts, static_cast<Value>(states.size())).first->second;
        table.add(joined({state, after}, outcome.inputs), 1, budget_);
      }
    }
    place(std::move(table), plate_of(instance));
    tally.named = next;
    tally.named_counts.resize(states.size());
    for (const auto& [counts, state] : states) {
      tally.named_counts[state] = counts;
    }
  }

  void add_tally(InstanceTally tally, const std::vector<Instance>& anonymous) {
    const DomainId domain = plate_of(anonymous[0]).value();
    Plate& plate = result_.plates[domain];
    if (anonymous.size() > 1 || plate.divisor || plate.tally) {
      throw NeedsGrounding{{domain}};
    }
    tally.anonymous = new_variable(domain);
    tally.unnamed = new_variable(std::nullopt);
    TableBuilder table(with_inputs({tally.anonymous}, *tally.node, anonymous[0]));
    for (const ParentOutcome& outcome : outcomes_of(*tally.node)) {
      table.add(joined({sort_of(outcome)}, outcome.inputs), 1, budget_);
    }
    place(std::move(table), domain);
    plate.tally = std::move(tally);
  }

  const Net& net_;
  Budget& budget_;
  GroundNet result_;
  /// For each variable, the plate that it belongs to.
  std::vector<std::optional<DomainId>> plates_;
  std::deque<NodeAtom> waiting_;
};

/// The open populations of the variables that are not the node's own, once for each.
std::vector<DomainId> open_ranges(const NetNode& node, const Vocabulary& vocabulary) {
  std::vector<DomainId> domains;
  for (std::size_t index = node.arity; index < node.variables.size(); ++index) {
    const DomainId domain = node.variables[index].domain;
    if (vocabulary.populations[domain].extent == Population::Extent::open) {
      domains.push_back(domain);
    }
  }
  return domains;
}

}  // namespace

GroundNet ground(const Net& net, const Vocabulary& vocabulary, const Draws& draws,
                 const NodeAtom& query, Budget& budget) {
  const auto members = [&](const Instance& /*earlier*/, DomainId domain) {
    std::vector<Term> terms = named_members(vocabulary, domain);
    if (vocabulary.populations[domain].extent == Population::Extent::open) {
      terms.push_back(anonymous_member(domain));
    }
    return terms;
  };
  Grounder grounder(net, budget);
  return grounder.run(query, [&](const NodeAtom& atom) {
    const NetNode& node = net.nodes[atom.node];
    std::vector<DomainId> open = open_ranges(node, vocabulary);
    const bool draws_one = node.rule == Rule::average && !open.empty();
    const std::optional<DomainId> plate = plate_of(atom.arguments);
    if (plate) {
      open.push_back(*plate);
    }
    // Two anonymous individuals would meet in one table.
    if (open.size() > 1 && (plate || !draws_one || node.guard)) {
      throw NeedsGrounding{{open.begin(), open.end()}};
    }
    if (!draws_one) {
      grounder.add_listed(atom, instances_of(node, atom, members, budget));
    } else if (!draws.contains(atom)) {
      grounder.await_draw(atom);
    } else if (const std::optional<Instance>& drawn = draws.at(atom)) {
      grounder.add_drawn(atom, *drawn);
      if (node.guard) {
        grounder.add_divisor(*node.guard, instances_of(node, atom, members, budget));
      }
    } else {
      grounder.add_default(atom, node.guard.value(), instances_of(node, atom, members, budget));
    }
  });
}

GroundNet ground_class_level(const Net& net, const NodeAtom& query, Budget& budget) {
  std::map<std::pair<DomainId, std::string>, Term> individuals;
  for (std::size_t place = 0; place < query.arguments.size(); ++place) {
    const Term member = query.arguments[place];
    individuals.emplace(std::pair(member.domain, net.nodes[query.node].variable_names[place]),
                        member);
  }
  Grounder grounder(net, budget);
  return grounder.run(query, [&](const NodeAtom& atom) {
    const NetNode& node = net.nodes[atom.node];
    // A name that another variable of the instance has taken gives way to a new one.
    const auto member = [&](const Instance& earlier, DomainId domain) {
      if (net.value_ranges.contains(domain)) {
        return named_members(net.vocabulary, domain);
      }
      for (std::string name = node.variable_names[earlier.size()];; name += '\'') {
        const Term fresh{Term::Kind::individual, domain,
                         static_cast<std::uint32_t>(individuals.size())};
        const Term found = individuals.try_emplace({domain, name}, fresh).first->second;
        if (std::ranges::find(earlier, found) == earlier.end()) {
          return std::vector{found};
        }
      }
    };
    grounder.add_listed(atom, instances_of(node, atom, member, budget));
  });
}

}  // namespace aggcheck
