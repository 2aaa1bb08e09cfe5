// The factor g of single worlds, against summing over every assignment to the added atoms.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/verdicts/evaluation/factors.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "formulas/reading/reader.hpp"
#include "oracle/families.hpp"
#include "oracle/random.hpp"
#include "properties/comparison.hpp"

namespace aggcheck::properties {
namespace {

constexpr std::uint64_t evaluated_models = 60;

/// Draws the parents' atoms of a world, and writes them down as `--counts` takes them.
class Draw {
 public:
  Draw(const oracle::Trial& trial, const UnaryForm& form, std::uint64_t seed)
      : vocabulary_(trial.vocabulary),
        form_(form),
        naming_(oracle::naming_of(trial)),
        random_(seed) {
    for (const std::vector<std::size_t>& named : naming_) {
      sizes_.push_back(std::max<std::size_t>(1, named.size()));
    }
    for (const DomainId domain : form.populations) {
      sizes_[population(domain)] += random_.below(3);
    }
  }

  std::pair<oracle::World, std::string> world() && {
    oracle::World world(vocabulary_, naming_, sizes_);
    std::vector<std::string> items = literals(form_.propositions, 0, world);
    for (const DomainId domain : form_.populations) {
      const std::size_t place = population(domain);
      for (std::size_t member = naming_[place].size(); member < sizes_[place]; ++member) {
        std::vector<std::string> parts = literals(form_.properties[domain], member, world);
        parts.push_back(vocabulary_.populations[place].name);
        items.push_back(fmt::format("{} = 1", fmt::join(parts, " ^ ")));
      }
      items.push_back(fmt::format("{} = 0", unused_type(domain)));
    }
    return {world, fmt::format("{}", fmt::join(items, ", "))};
  }

 private:
  template <class T>
  static std::size_t position(const std::vector<T>& list, const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(list, name, &T::name) - list.begin());
  }

  [[nodiscard]] std::size_t population(DomainId domain) const {
    return position(vocabulary_.populations, form_.vocabulary.populations[domain].name);
  }

  /// Keeps the text from being empty where all individuals have names.
  [[nodiscard]] std::string unused_type(DomainId domain) const {
    std::string text = form_.vocabulary.populations[domain].name;
    for (const Feature& property : form_.properties[domain]) {
      text += property.role == Role::summed ? "" : " ^ " + property.name;
    }
    return text;
  }

  [[nodiscard]] std::size_t individual(Term constant) const {
    const std::size_t place = population(constant.domain);
    const std::string& name = form_.vocabulary.populations[constant.domain].named[constant.index];
    const auto has_name = [&](std::size_t index) {
      return vocabulary_.populations[place].constants[index] == name;
    };
    return static_cast<std::size_t>(std::ranges::find_if(naming_[place], has_name) -
                                    naming_[place].begin());
  }

  std::vector<std::string> literals(const std::vector<Feature>& features, std::size_t subject,
                                    oracle::World& world) {
    std::vector<std::string> texts;
    for (const Feature& feature : features) {
      if (feature.role == Role::summed) {
        continue;
      }
      oracle::Tuple arguments;
      for (const Term term : feature.arguments) {
        arguments.push_back(term.kind == Term::Kind::constant ? individual(term) : subject);
      }
      const bool value = random_.percent(50);
      const std::string& predicate = form_.vocabulary.relations[feature.predicate].name;
      world.atom(position(vocabulary_.predicates, predicate), arguments) = value ? 1 : 0;
      texts.push_back((value ? "" : "!") + feature.name);
    }
    return texts;
  }

  const oracle::Vocabulary& vocabulary_;
  const UnaryForm& form_;
  oracle::Naming naming_;
  oracle::Random random_;
  oracle::Tuple sizes_;
};

Real value_of(const oracle::Total& total, const Weights& weights) {
  Real value;
  for (const auto& [weight, times] : total) {
    const Expression written = read_expression({.name = "weight", .text = oracle::text_of(weight)});
    value = value + Real(Integer(times)) * exp(weights.value(written));
  }
  return value;
}

/// The oracle weighs a world by its base too, which eval leaves out.
bool has_base(const oracle::Trial& trial) {
  const auto is_functional_parent = [](const oracle::Predicate& predicate) {
    return predicate.role == oracle::Role::parent && !predicate.functional.empty();
  };
  return !trial.other.statements.empty() ||
         std::ranges::any_of(trial.vocabulary.predicates, is_functional_parent);
}

/// False if the world is too large to ground, or g has no closed form.
bool check_one_world(const oracle::Trial& trial, std::uint64_t seed) {
  const PosedQuestion posed = pose(question_of(trial));
  Budget budget;
  try {
    const Addition addition = addition_of(posed, budget);
    auto drawn = Draw(trial, addition.product.form, seed).world();
    CAPTURE(drawn.second);
    const Point point = read_world(drawn.second, addition.product, budget);
    const Real g = factors_at(addition, posed, point, budget).g;
    oracle::Effort steps = effort();
    const Real expected =
        value_of(oracle::Scales(trial).weigh(drawn.first, steps).value, posed.weights);
    CHECK_MESSAGE((is_zero(g - expected) == Answer::yes), to_string(g),
                  " != ", to_string(expected));
    return true;
  } catch (const oracle::Exhausted&) {
    return false;
  } catch (const OutsideFragment&) {
    return false;
  }
}

}  // namespace

TEST_CASE("g at a world given by its counts is the sum over the added atoms") {
  for (const Family family :
       {oracle::one_parent, oracle::many_parents, oracle::summed_predicates}) {
    std::uint64_t checked = 0;
    for (std::uint64_t seed = 0; seed < evaluated_models; ++seed) {
      const oracle::Trial trial = family(seed);
      CAPTURE(oracle::describe(trial));
      checked += !has_base(trial) && check_one_world(trial, seed) ? 1U : 0U;
    }
    CHECK(checked > evaluated_models / 2);
  }
}

}  // namespace aggcheck::properties
