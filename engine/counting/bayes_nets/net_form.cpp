// The marginal is a sum over the ways in which the averages can draw, each with a chance that is
// rational in the sizes. For each way, the named nodes are summed out but for those that the
// unnamed individuals share; each of the latter then contributes the same factor, which is a power.
#include "engine/counting/bayes_nets/net_form.hpp"

#include <cln/integer.h>

#include <algorithm>

#include "engine/counting/bayes_nets/size_fraction.hpp"
#include "engine/counting/bayes_nets/tally.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck {
namespace {

/// Bounds the depth of the recursion over draws.
constexpr std::size_t max_draws = 200;

/// For a positive exponent.
ClosedForm raised(const Real& base, const Polynomial& exponent) {
  const Answer zero = is_zero(base);
  if (zero == Answer::undecided) {
    throw BudgetExceeded("zero-test", "a probability could not be told from zero");
  }
  return zero == Answer::yes ? ClosedForm() : exponential(log(base) * exponent);
}

/// The weight of one unnamed individual, where a guard leaves it out and where it admits it.
struct Shares {
  Real refused;
  Real admitted;
};

/// The sum over k of C(m,k) admitted^k refused^(m-k) / (named + k), for the m individuals that
/// `unnamed` counts. It is the integral of t^(named-1) (refused + admitted t)^m from 0 to 1.
SizeFraction per_admitted(const Shares& shares, std::uint32_t named, SizeFraction::Linear unnamed,
                          Budget& budget) {
  if (is_zero(shares.admitted) == Answer::yes) {
    const ClosedForm part(1 / Real(Integer(named)));
    return SizeFraction(product(part, raised(shares.refused, polynomial_of(unnamed)), budget));
  }
  SizeFraction total;
  for (std::uint32_t degree = 0; degree < named; ++degree) {
    const SizeFraction::Linear exponent{unnamed.first, unnamed.second - degree - 1};
    const ClosedForm ends = raised(shares.refused + shares.admitted, polynomial_of(exponent)) -
                            raised(shares.refused, polynomial_of(exponent));
    const Real coefficient = Real(cln::binomial(named - 1, degree)) *
                             power(-shares.refused, named - 1 - degree) /
                             power(shares.admitted, named);
    total += SizeFraction(product(ClosedForm(coefficient), ends, budget)).over(exponent);
  }
  return total;
}

/// What the unnamed individuals of one population contribute, given the shared variables.
class PlateFactor {
 public:
  PlateFactor(const Plate& plate, SizeFraction::Linear unnamed, Budget& budget)
      : plate_(plate), unnamed_(unnamed) {
    std::set<VariableId> kept = plate.shared;
    if (plate.divisor) {
      kept.insert(plate.divisor->anonymous);
    }
    const Table table = sum_product(plate.tables, kept, budget);
    for (const auto& [key, number] : table.entries) {
      const bool admitted = plate.divisor && plate.divisor->guard.admits(
                                                 table.value_of(plate.divisor->anonymous, key));
      Shares& shares = shares_[shared_values(table, key)];
      Real& share = admitted ? shares.admitted : shares.refused;
      share = share + number;
    }
  }

  SizeFraction at(const Table& table, const std::vector<Value>& key, Budget& budget) {
    const Shares& shares = shares_[shared_values(table, key)];
    if (!plate_.divisor) {
      return SizeFraction(raised(shares.refused, polynomial_of(unnamed_)));
    }
    const GuardedDraw& draw = *plate_.divisor;
    const auto named = std::ranges::count_if(draw.named, [&](VariableId variable) {
      return draw.guard.admits(table.value_of(variable, key));
    });
    return per_admitted(shares, static_cast<std::uint32_t>(named), unnamed_, budget);
  }

 private:
  [[nodiscard]] std::vector<Value> shared_values(const Table& table,
                                                 const std::vector<Value>& key) const {
    std::vector<Value> values;
    for (const VariableId variable : plate_.shared) {
      values.push_back(table.value_of(variable, key));
    }
    return values;
  }

  const Plate& plate_;
  SizeFraction::Linear unnamed_;
  std::map<std::vector<Value>, Shares> shares_;
};

/// The draws so far, the individuals that they have named, and the chance that they fall so.
struct Way {
  Vocabulary vocabulary;
  Draws draws;
  SizeFraction chance{ClosedForm(Real(1))};
};

class Summation {
 public:
  Summation(const Net& net, const NodeAtom& atom, Value value, std::optional<Sizes> asked,
            Budget& budget)
      : net_(net), atom_(atom), value_(value), asked_(std::move(asked)), budget_(budget) {}

  MarginalForm run(const Vocabulary& vocabulary) && {
    sizes_ = sizes_for({}, vocabulary);
    follow({.vocabulary = vocabulary});
    return {sizes_, total_.quotient(budget_)};
  }

 private:
  void follow(const Way& way) {
    GroundNet ground_net = ground(net_, way.vocabulary, way.draws, atom_, budget_);
    if (!ground_net.undrawn) {
      total_ += way.chance.times(probability(std::move(ground_net), way.vocabulary), budget_);
      return;
    }
    if (way.draws.size() >= max_draws) {
      throw BudgetExceeded("averages", "the atom depends on too many averages");
    }
    const NodeAtom average = *ground_net.undrawn;
    ground_net = {};
    if (net_.nodes[average.node].guard) {
      Way none = way;
      none.draws.emplace(average, std::nullopt);
      follow(none);
    }
    draw(way, average, average.arguments);
  }

  /// Draws the remaining individuals of an instance: each is a named one, or any of the others.
  void draw(Way way, const NodeAtom& average, Instance instance) {
    const NetNode& node = net_.nodes[average.node];
    if (instance.size() == node.variables.size()) {
      way.draws.emplace(average, std::move(instance));
      follow(way);
      return;
    }
    const DomainId domain = node.variables[instance.size()].domain;
    const std::vector<Term> named = named_members(way.vocabulary, domain);
    const bool open = way.vocabulary.populations[domain].extent == Population::Extent::open;
    if (!node.guard && open) {
      way.chance = way.chance.over({domain, 0});
    } else if (!node.guard) {
      way.chance = scaled(way.chance, Polynomial(1 / Real(Integer(named.size()))));
    }
    instance.emplace_back();
    for (const Term member : named) {
      instance.back() = member;
      draw(way, average, instance);
    }
    if (open) {
      way.chance = scaled(way.chance, polynomial_of({domain, named.size()}));
      instance.back() = name_new_member(way.vocabulary, domain);
      draw(std::move(way), average, std::move(instance));
    }
  }

  SizeFraction scaled(const SizeFraction& fraction, const Polynomial& factor) {
    return fraction.times(SizeFraction(ClosedForm(factor)), budget_);
  }

  SizeFraction probability(GroundNet ground_net, const Vocabulary& vocabulary) {
    std::set<VariableId> kept;
    std::vector<PlateFactor> factors;
    for (const auto& [domain, plate] : ground_net.plates) {
      const std::uint64_t named = vocabulary.populations[domain].named.size();
      // With no unnamed individual left, a power of zero would be one.
      sizes_[domain].low = std::max(sizes_[domain].low, named + 1);
      if (plate.tally) {
        if (!asked_) {
          throw NeedsGrounding{{domain}};
        }
        // The form starts above such a size.
        if ((*asked_)[domain] <= named) {
          return {};
        }
        std::ranges::move(tally_tables(plate, (*asked_)[domain] - named, budget_),
                          std::back_inserter(ground_net.tables));
        continue;
      }
      factors.emplace_back(plate, SizeFraction::Linear(domain, named), budget_);
      kept.insert(plate.shared.begin(), plate.shared.end());
      if (plate.divisor) {
        kept.insert(plate.divisor->named.begin(), plate.divisor->named.end());
      }
    }
    ground_net.tables.push_back({{ground_net.atoms.at(atom_)}, {{{value_}, Real(1)}}});
    const Table table = sum_product(std::move(ground_net.tables), kept, budget_);
    SizeFraction total;
    for (const auto& [key, number] : table.entries) {
      SizeFraction term{ClosedForm(number)};
      for (PlateFactor& factor : factors) {
        budget_.spend(200);
        term = term.times(factor.at(table, key, budget_), budget_);
      }
      total += term;
    }
    return total;
  }

  const Net& net_;
  const NodeAtom& atom_;
  Value value_;
  std::optional<Sizes> asked_;
  Budget& budget_;
  Box sizes_;
  SizeFraction total_;
};

}  // namespace

MarginalForm net_form(const Net& net, const Vocabulary& vocabulary, const NodeAtom& atom,
                      Value value, const std::optional<Sizes>& sizes, Budget& budget) {
  return Summation(net, atom, value, sizes, budget).run(vocabulary);
}

}  // namespace aggcheck
