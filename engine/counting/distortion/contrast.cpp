// The mean of g over any set of allowed worlds lies between its least and its greatest value. So
// two such means bound the distortion from below, however the sets were chosen. A set is given by
// pins, and its mean is a quotient of two counts, up to a factor that depends on the sizes alone.
#include "engine/counting/distortion/contrast.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace aggcheck::distortion {
namespace {

constexpr std::size_t most_flips = 12;

/// For each argument a constant, or nothing for all members.
using Places = std::vector<std::optional<Term>>;
/// The pins of each predicate. No two of them cover the same atom.
using Event = std::map<PredicateId, std::map<Places, bool>>;

bool overlap(const Places& left, const Places& right) {
  return std::ranges::equal(left, right, [](const auto& one, const auto& other) {
    return !one || !other || one == other;
  });
}

class Events {
 public:
  explicit Events(const Problem& problem) : vocabulary_(problem.vocabulary) {
    for (const PredicateId id : predicates_of(problem, all_factors(problem))) {
      if (vocabulary_.relations[id].role != Role::summed) {
        parents_.emplace(vocabulary_.relations[id].name, id);
      }
    }
  }

  /// Earlier shares have their way.
  [[nodiscard]] Event greedy(const std::vector<Share>& shares,
                             std::vector<Pin> Share::*side) const {
    Event event;
    for (const Share& share : shares) {
      for (const Pin& pin : share.*side) {
        if (const auto parent = parents_.find(pin.predicate); parent != parents_.end()) {
          add(event[parent->second], pin);
        }
      }
    }
    return event;
  }

  /// The event in which each parent that has no pin and no list of values has this value.
  [[nodiscard]] Event filled(Event event, bool value) const {
    for (const auto& [name, id] : parents_) {
      const std::vector<DomainId>& domains = vocabulary_.relations[id].domains;
      const auto is_fixed = [&](DomainId domain) {
        return vocabulary_.populations[domain].extent == Population::Extent::fixed;
      };
      if (std::ranges::none_of(domains, is_fixed)) {
        event.try_emplace(id, std::map<Places, bool>{{Places(domains.size()), value}});
      }
    }
    return event;
  }

 private:
  static std::vector<std::size_t> all_factors(const Problem& problem) {
    std::vector<std::size_t> positions(problem.factors.size());
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
  }

  /// A member that was named for the sake of an index stands for all.
  void add(std::map<Places, bool>& pins, const Pin& pin) const {
    Places places;
    for (const Term term : pin.arguments) {
      const bool is_named = term.kind == Term::Kind::constant &&
                            term.index < vocabulary_.populations[term.domain].named.size();
      places.push_back(is_named ? std::optional(term) : std::nullopt);
    }
    if (std::ranges::none_of(pins, [&](const auto& old) { return overlap(old.first, places); })) {
      pins.emplace(std::move(places), pin.value);
    }
  }

  const Vocabulary& vocabulary_;
  std::map<std::string, PredicateId> parents_;
};

/// A predicate with one value throughout is replaced by it. Any other pin becomes a given formula.
Problem within_event(const Problem& problem, const Event& event, Budget& budget) {
  const auto graph = std::make_shared<FormulaGraph>();
  Problem result{.vocabulary = problem.vocabulary, .graph = graph, .factors = problem.factors};
  std::map<PredicateId, bool> replaced;
  std::vector<Factor> pins;
  for (const auto& [predicate, values] : event) {
    for (const auto& [places, value] : values) {
      Factor pin{.use = Factor::Use::given};
      std::vector<Term> arguments;
      for (std::uint32_t place = 0; place < places.size(); ++place) {
        const DomainId domain = problem.vocabulary.relations[predicate].domains[place];
        arguments.push_back(places[place].value_or(Term{Term::Kind::variable, domain, place}));
        if (!places[place]) {
          pin.variables.push_back(arguments.back());
        }
      }
      if (pin.variables.size() == places.size()) {
        replaced.emplace(predicate, value);
      } else {
        pin.formula = graph->atom(predicate, arguments).negated_if(!value);
        pins.push_back(std::move(pin));
      }
    }
  }
  std::unordered_map<std::uint32_t, Node> images;
  const auto image = [&](Node part) { return images.at(part.gate()).negated_if(part.negated()); };
  for (Factor& factor : result.factors) {
    for (const Node part : problem.graph->parts(factor.formula)) {
      budget.spend(4);
      const Gate& gate = problem.graph->gate(part);
      const bool is_replaced = gate.kind == Gate::Kind::atom && replaced.contains(gate.predicate);
      images.emplace(part.gate(), is_replaced ? Node::truth(replaced.at(gate.predicate))
                                              : graph->rebuild(gate, image));
    }
    factor.formula = image(factor.formula);
  }
  result.factors.insert(result.factors.end(), pins.begin(), pins.end());
  return result;
}

std::optional<ExactOrBall> allowed_worlds(Problem problem, const Sizes& sizes, Counter& counter,
                                          Budget& budget) {
  std::erase_if(problem.factors,
                [](const Factor& factor) { return factor.use != Factor::Use::given; });
  return counter.count({.problem = std::move(problem), .sizes = sizes}, budget);
}

/// The highest and the lowest mean so far.
class Comparer {
 public:
  Comparer(const Problem& problem, const Sizes& sizes, Bounds& bounds, Counter& counter,
           Budget& budget)
      : problem_(problem), sizes_(sizes), bounds_(bounds), counter_(counter), budget_(budget) {}

  void weigh(const Event& event) {
    if (!seen_.insert(event).second) {
      return;
    }
    const Problem narrowed = within_event(problem_, event, budget_);
    const std::optional<ExactOrBall> worlds = allowed_worlds(narrowed, sizes_, counter_, budget_);
    if (!worlds) {
      return;
    }
    const auto total = counter_.count({.problem = narrowed, .sizes = sizes_}, budget_);
    if (!total) {
      bounds_ = exactly(std::nullopt);
      return;
    }
    const Ball mean = log(total->ball.value() / worlds->ball.value());
    if (!highest_ || guess(mean - highest_->second) > 0) {
      highest_ = {event, mean};
    }
    if (!lowest_ || guess(mean - lowest_->second) < 0) {
      lowest_ = {event, mean};
    }
    if (const Ball spread = highest_->second - lowest_->second; spread.sign() == 1) {
      bounds_ = narrower(bounds_, {.lower = spread});
    }
  }

  /// The events that differ from the highest or the lowest in all the pins of one predicate.
  [[nodiscard]] std::vector<Event> flipped(PredicateId predicate) const {
    std::vector<Event> events;
    for (const auto* pole : {&highest_, &lowest_}) {
      if (*pole && (*pole)->first.contains(predicate)) {
        for (auto& [places, value] : events.emplace_back((*pole)->first).at(predicate)) {
          value = !value;
        }
      }
    }
    return events;
  }

 private:
  const Problem& problem_;
  const Sizes& sizes_;
  Bounds& bounds_;
  Counter& counter_;
  Budget& budget_;
  std::set<Event> seen_;
  std::optional<std::pair<Event, Ball>> highest_;
  std::optional<std::pair<Event, Ball>> lowest_;
};

}  // namespace

bool has_world(const Problem& problem, const Sizes& sizes, Counter& counter, Budget& budget) {
  return allowed_worlds(problem, sizes, counter, budget).has_value();
}

void contrast(const Problem& problem, const Sizes& sizes, const std::vector<Share>& shares,
              const Enough& enough, Bounds& bounds, Counter& counter, Budget& budget) {
  const Events events(problem);
  Comparer comparer(problem, sizes, bounds, counter, budget);
  const auto weigh = [&](const std::vector<Event>& candidates) {
    for (auto event = candidates.begin(); event != candidates.end() && !enough(bounds); ++event) {
      comparer.weigh(*event);
    }
  };
  const Event raising = events.greedy(shares, &Share::raising);
  const Event lowering = events.greedy(shares, &Share::lowering);
  const Event all_false = events.filled({}, false);
  // The base may forbid what is filled in, and then it is left open.
  weigh({events.filled(raising, false), events.filled(lowering, false), events.filled({}, true),
         all_false, raising, lowering});
  std::size_t flips = 0;
  for (auto parent = all_false.begin(); parent != all_false.end() && flips++ < most_flips;
       ++parent) {
    weigh(comparer.flipped(parent->first));
  }
}

}  // namespace aggcheck::distortion
