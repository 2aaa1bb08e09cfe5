#include "properties/witness.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

template <class T>
std::size_t position_named(const std::vector<T>& values, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(values, name, &T::name) - values.begin());
}

/// Turns a point of the engine into a world of the oracle, going by names alone.
class WorldBuilder {
 public:
  WorldBuilder(const oracle::Trial& trial, const ProductForm& product, const Point& point)
      : trial_(trial),
        form_(product.form),
        world_(trial.vocabulary, oracle::naming_of(trial), sizes_of(product, point)) {
    for (const Population& population : form_.vocabulary.populations) {
      place_named(population);
    }
    give_first_values();
    for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
      if (product.axes[axis].domain) {
        add_individuals(product.axes[axis], point[axis]);
      } else {
        set(form_.propositions[axis], 0, point[axis] > 0);
      }
    }
  }

  [[nodiscard]] const oracle::World& world() const { return world_; }

 private:
  [[nodiscard]] oracle::Tuple sizes_of(const ProductForm& product, const Point& point) const {
    oracle::Tuple sizes(trial_.vocabulary.populations.size(), 1);
    const std::vector<std::uint64_t> found = sizes_at(product, point);
    for (DomainId domain = 0; domain < found.size(); ++domain) {
      const std::string& name = form_.vocabulary.populations[domain].name;
      sizes.at(position_named(trial_.vocabulary.populations, name)) = found[domain];
    }
    return sizes;
  }

  /// Names that the engine made up go to the first individuals that have none.
  void place_named(const Population& population) {
    const std::size_t own = position_named(trial_.vocabulary.populations, population.name);
    std::vector<std::string> names;
    for (const std::size_t constant : world_.naming()[own]) {
      names.push_back(trial_.vocabulary.populations[own].constants[constant]);
    }
    for (const std::string& name : population.named) {
      if (std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
      }
    }
    next_unnamed_.push_back(names.size());
    names_.push_back(names);
  }

  /// A functional predicate that plays no part in the counterexample needs a value all the same.
  void give_first_values() {
    for (std::size_t index = 0; index < trial_.vocabulary.predicates.size(); ++index) {
      for (const oracle::Tuple& individuals : world_.arguments(index)) {
        if (!trial_.vocabulary.predicates[index].functional.empty() && individuals.back() == 0) {
          world_.atom(index, individuals) = 1;
        }
      }
    }
  }

  void add_individuals(const Axis& type, std::uint64_t count) {
    const std::vector<Feature>& properties = form_.properties[*type.domain];
    for (; count > 0; --count) {
      const std::size_t individual = next_unnamed_[*type.domain]++;
      for (std::size_t index = 0; index < properties.size(); ++index) {
        set(properties[index], individual, type.example[index]);
      }
    }
  }

  void set(const Feature& feature, std::size_t unnamed, bool value) {
    oracle::Tuple individuals;
    for (const Term& term : feature.arguments) {
      individuals.push_back(term.kind == Term::Kind::constant ? individual_of(term) : unnamed);
    }
    const std::string& name = form_.vocabulary.relations[feature.predicate].name;
    world_.atom(position_named(trial_.vocabulary.predicates, name), individuals) = value ? 1 : 0;
  }

  [[nodiscard]] std::size_t individual_of(const Term& constant) const {
    const std::vector<std::string>& names = names_[constant.domain];
    const std::string& name = form_.vocabulary.populations[constant.domain].named[constant.index];
    return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  }

  const oracle::Trial& trial_;
  const UnaryForm& form_;
  oracle::World world_;
  /// By the engine's domains.
  std::vector<std::vector<std::string>> names_;
  std::vector<std::size_t> next_unnamed_;
};

void check_comparable(const oracle::Trial& trial, const oracle::World& first,
                      const oracle::World& second) {
  CHECK(first.sizes() == second.sizes());
  for (std::size_t index = 0; index < trial.vocabulary.predicates.size(); ++index) {
    if (trial.kind == oracle::Trial::Kind::conditional &&
        trial.vocabulary.predicates[index].role == oracle::Role::parent) {
      CHECK_MESSAGE(first.atoms(index) == second.atoms(index), "the worlds have other parents");
    }
  }
}

}  // namespace

void check_witness(const oracle::Trial& trial, const Step& witness) {
  const Analysis& analysis = *witness.analysis;
  std::vector<oracle::World> worlds;
  for (const Point& point : analysis.violation->points) {
    worlds.push_back(WorldBuilder(trial, analysis.product, point).world());
  }
  const oracle::Scales scales(trial);
  oracle::Effort left = effort();
  try {
    const oracle::Weighing first = scales.weigh(worlds.at(0), left);
    if (analysis.violation->fault != Fault::side_effect) {
      CHECK_MESSAGE(!first.same_support(), "the world is as possible as it was");
      return;
    }
    const oracle::Weighing second = scales.weigh(worlds.at(1), left);
    check_comparable(trial, worlds[0], worlds[1]);
    CHECK_MESSAGE(!same_ratio(first, second), "the two worlds do not differ");
  } catch (const oracle::Exhausted&) {
    return;
  }
}

}  // namespace aggcheck::properties
