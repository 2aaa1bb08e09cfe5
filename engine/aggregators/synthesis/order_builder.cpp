#include "engine/aggregators/synthesis/order_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/synthesis/census.hpp"
#include "engine/aggregators/synthesis/instances.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

/// The atom with these in the place of its last arguments.
Formula ending_in(Formula atom, const std::vector<Argument>& last) {
  std::ranges::copy_backward(last, atom.arguments.end());
  return atom;
}

}  // namespace

OrderBuilder::OrderBuilder(const Site& site, Encoding& encoding,
                           const std::vector<Statement>& others)
    : site_(site), encoding_(encoding), variables_{site.counted.name}, x_(site.counted) {
  for (const Formula& formula : {site.child, site.parent, site.guard.value_or(Formula())}) {
    add_argument_names(formula, variables_);
  }
  for (const Statement& statement : others) {
    add_argument_names(statement.formula, variables_);
  }
  y_ = variable("y", x_.domain);
  z_ = variable("z", x_.domain);
  encoding_.by_construction = true;
}

Argument OrderBuilder::variable(const std::string& stem, const std::string& domain) {
  std::string name = stem;
  for (int number = 1; !variables_.insert(name).second; ++number) {
    name = fmt::format("{}{}", stem, number);
  }
  return {.name = name, .domain = domain};
}

std::string OrderBuilder::name_for(const std::string& purpose, std::size_t undeclared) {
  const int number = ++purposes_[purpose];
  return site_.hidden_name(encoding_.hidden.size() + undeclared,
                           number == 1 ? purpose : fmt::format("{}{}", purpose, number));
}

Formula OrderBuilder::declare(const std::string& purpose, const std::vector<Argument>& arguments) {
  std::vector<Argument> all = site_.child.arguments;
  all.insert(all.end(), arguments.begin(), arguments.end());
  return declare_atom(purpose, std::move(all));
}

Formula OrderBuilder::declare_atom(const std::string& purpose, std::vector<Argument> arguments) {
  Predicate declared{.name = name_for(purpose)};
  declared.slots.reserve(arguments.size());
  for (const Argument& argument : arguments) {
    declared.slots.push_back({.domain = argument.domain});
  }
  encoding_.hidden.push_back(declared);
  return atom_formula(declared.name, std::move(arguments));
}

void OrderBuilder::add(std::string comment, std::vector<Statement> statements) {
  encoding_.passages.push_back({{std::move(comment)}, std::move(statements)});
}

void OrderBuilder::add_axioms(const Formula& order, const std::string& comment) {
  const auto pair = [&](const Argument& first, const Argument& second) {
    return ending_in(order, {first, second});
  };
  const auto implication = [](Formula condition, Formula consequence) {
    return Statement{.formula = joined(Formula::Kind::implication, std::move(condition),
                                       std::move(consequence))};
  };
  add(comment, {{.formula = negated(pair(x_, x_))},
                implication(negated(equality_formula(x_, y_)),
                            definition(pair(x_, y_), negated(pair(y_, x_))).formula),
                implication(conjunction_of({pair(x_, y_), pair(y_, z_)}), pair(x_, z_))});
}

void OrderBuilder::add_order() {
  if (!order_) {
    order_ = declare_atom("Before", {x_, y_});
    add_axioms(*order_,
               order_->predicate + " is a total order. Which one it is makes no difference.");
  }
}

Formula OrderBuilder::before(const Argument& first, const Argument& second) {
  add_order();
  return ending_in(order_.value(), {first, second});
}

Formula OrderBuilder::first_instance() {
  const auto [entry, is_new] = known_.try_emplace("own order");
  if (is_new) {
    entry->second = declare("Ahead", {x_, y_});
    add_axioms(entry->second, fmt::format("{} is a total order that belongs to {}.",
                                          entry->second.predicate, to_string(site_.child)));
  }
  const Formula guard = site_.guard.value_or(Formula());
  const Formula earlier =
      there_is(y_, Conjuncts{ending_in(entry->second, {y_, x_})} + conjuncts_in(of(guard, y_)));
  return defined_set("First", conjunction_of(conjuncts_in(guard) + Conjuncts{negated(earlier)}),
                     "the first instance in that order, which is any of them with equal chance");
}

Formula OrderBuilder::defined_set(const std::string& purpose, const Formula& body,
                                  const std::string& meaning) {
  const auto [entry, is_new] = known_.try_emplace(to_string(body));
  if (is_new) {
    entry->second = declare(purpose, {x_});
    add(fmt::format("{} holds of {}.", entry->second.predicate, meaning),
        {definition(entry->second, body)});
  }
  return entry->second;
}

Formula OrderBuilder::remainder(const Formula& set, std::int64_t modulus) {
  const Formula is_earlier = before(y_, x_);
  const auto [entry, is_new] =
      known_.try_emplace(fmt::format("{} mod {}", to_string(set), modulus));
  Formula& mark = entry->second;
  if (is_new) {
    mark = declare("Mark", {x_});
    const Formula is_closed = there_is(z_, {before(z_, x_), negated(before(z_, y_)), of(mark, z_)});
    const Formula is_waiting =
        conjunction_of(conjuncts_in(of(set, y_)) + Conjuncts{is_earlier, negated(is_closed)});
    const Formula completes =
        quantified(Formula::Kind::exactly, y_, is_waiting, static_cast<std::uint64_t>(modulus - 1));
    add(fmt::format(
            "Along the order, those with {} form groups of {}. {} holds of the last of each.",
            to_string(set), modulus, mark.predicate),
        {definition(mark, conjunction_of(conjuncts_in(set) + Conjuncts{completes}))});
  }
  const Formula is_grouped = there_is(y_, {negated(before(y_, x_)), of(mark, y_)});
  return defined_set("Left", conjunction_of(conjuncts_in(set) + Conjuncts{negated(is_grouped)}),
                     "those that are in no full group");
}

/// An atom of x and y. Along the order, each x takes the first members y that are still free.
Formula OrderBuilder::matching(const Formula& takers, const Formula& taken, std::int64_t each) {
  const Formula is_earlier = before(z_, x_);
  const auto [entry, is_new] =
      known_.try_emplace(fmt::format("{} takes {} {}", to_string(takers), each, to_string(taken)));
  Formula& pairs = entry->second;
  if (is_new) {
    const bool takes_places = taken.kind == Formula::Kind::truth;
    pairs = declare(takes_places ? "Place" : "Pair", {x_, y_});
    const Formula is_gone = there_is(z_, {is_earlier, ending_in(pairs, {z_, y_})});
    const Conjuncts has_room =
        count_between(0, static_cast<std::uint64_t>(each - 1), z_,
                      conjunction_of({before(z_, y_), ending_in(pairs, {x_, z_})}));
    add(fmt::format("{}: in turn, each {} with {} takes the first {}{}{} still free.",
                    to_string(pairs), x_.name, to_string(takers),
                    each == 1 ? y_.name : fmt::format("{} {}", each, y_.name),
                    takes_places ? "" : " with " + to_string(of(taken, y_)),
                    each == 1 ? " that is" : " that are"),
        {definition(pairs, conjunction_of(conjuncts_in(takers) + conjuncts_in(of(taken, y_)) +
                                          Conjuncts{negated(is_gone)} + has_room))});
  }
  return pairs;
}

Formula OrderBuilder::not_taken(const Formula& set, const Formula& pairs) const {
  return conjunction_of(conjuncts_in(set) +
                        Conjuncts{negated(there_is(y_, {ending_in(pairs, {y_, x_})}))});
}

// Euclid's algorithm. With a = k * b + r, each member of `plus` cancels k of `minus` and keeps the
// weight r. If one of them gets fewer, the sum is at least r + b + c. Where even that is negative,
// the first members of `plus` pay for c.
Formula OrderBuilder::outweighs(std::int64_t a, const Formula& plus, std::int64_t b,
                                const Formula& minus, std::int64_t c) {
  if (a < b) {
    return opposite(outweighs(b, minus, a, plus, -c - 1));
  }
  if (c < 0 && a == b) {
    const Formula is_alone = negated(there_is(y_, {matching(plus, minus, 1)}));
    return has_members(conjunction_of(conjuncts_in(plus) + Conjuncts{is_alone}), -c, std::nullopt);
  }
  if (a % b + b + c < 0) {
    const std::int64_t spent = (a - c - 1) / a;
    const Conjuncts follows =
        count_between(static_cast<std::uint64_t>(spent), std::nullopt, y_,
                      conjunction_of(Conjuncts{before(y_, x_)} + conjuncts_in(of(plus, y_))));
    const Formula later =
        defined_set("Later", conjunction_of(conjuncts_in(plus) + follows),
                    fmt::format("those with {} but the first {}", to_string(plus), spent));
    return conjunction_of(Conjuncts{has_members(plus, spent, std::nullopt)} +
                          conjuncts_in(outweighs(a, later, b, minus, c + a * spent)));
  }
  const Formula pairs = matching(plus, minus, a / b);
  const Formula spare = not_taken(minus, pairs);
  std::vector<Formula> ways;
  if (c < 0) {
    const Conjuncts gets_fewer = count_between(0, static_cast<std::uint64_t>(a / b - 1), y_, pairs);
    ways.push_back(there_is(x_, conjuncts_in(plus) + gets_fewer));
  }
  if (b > 1) {
    const Formula rest = defined_set("Spare", spare, "those that were not taken");
    ways.push_back(outweighs(a % b, plus, b, rest, c));
  } else if (c >= 0) {
    ways.push_back(has_members(spare, 0, c));
  }
  return joined(Formula::Kind::disjunction, std::move(ways));
}

/// As many places at the start of the order as the set has members.
Formula OrderBuilder::front(const Formula& set) {
  return defined_set("Front", there_is(y_, {ending_in(matching(set, {}, 1), {y_, x_})}),
                     "the places that were taken, which come first in the order");
}

Formula OrderBuilder::has_rank_of(const Formula& set, const Argument& place) {
  const Formula taken = front(set);
  return conjunction_of(
      {of(taken, place), negated(there_is(y_, {before(place, y_), of(taken, y_)}))});
}

Formula OrderBuilder::is_sorted_to(const Formula& set, const Argument& individual,
                                   const Argument& place) {
  const Formula members = matching(set, {}, 1);
  const Formula others = matching(opposite(set), negated(front(set)), 1);
  return joined(Formula::Kind::disjunction, ending_in(members, {individual, place}),
                ending_in(others, {individual, place}));
}

Formula OrderBuilder::has_members(const Formula& set, std::int64_t low,
                                  std::optional<std::int64_t> high) const {
  const auto most = high ? std::optional(static_cast<std::uint64_t>(*high)) : std::nullopt;
  return conjunction_of(count_between(static_cast<std::uint64_t>(low), most, x_, set));
}

Formula OrderBuilder::of(const Formula& set, const Argument& member) const {
  return with_argument(set, x_, member);
}

Formula there_is(const Argument& variable, Conjuncts body) {
  return quantified(Formula::Kind::exists, variable, conjunction_of(std::move(body)));
}

Statement definition(Formula head, Formula body) {
  return {.formula = joined(Formula::Kind::equivalence, std::move(head), std::move(body))};
}

std::vector<std::string> notes_on_order(const Encoding& encoding) {
  if (!encoding.by_construction) {
    return {};
  }
  return {
      price_of(encoding),
      "The conditional rests on the theorem of the construction and on exact sums at small sizes"};
}

}  // namespace aggcheck::aggregators
