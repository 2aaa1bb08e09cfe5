// How many instances a node can have.
#pragma once

#include <map>

#include "engine/aggregators/synthesis/instances.hpp"

namespace aggcheck::aggregators {

class Bounds {
 public:
  /// `model` holds the base and the specification, and must outlive this. `offered` is a bound
  /// that may be added to the base.
  Bounds(const Model& model, std::optional<std::uint64_t> offered, const Budget& budget);

  /// The least bound that the base is proved to keep. Where the offered one is lower and the site
  /// can take it, that is added.
  [[nodiscard]] std::optional<std::uint64_t> of(const Site& site);

  /// Whether the site has a guard with atoms, and all of them are the base's.
  [[nodiscard]] bool can_be_added(const Site& site) const;

  /// The hard formulas that the base must be given.
  [[nodiscard]] const std::vector<Statement>& added() const { return added_; }

 private:
  [[nodiscard]] bool follows_from_base(const Formula& claim) const;
  [[nodiscard]] std::optional<std::uint64_t> least_proved(const Site& site) const;

  const Model& model_;
  std::optional<std::uint64_t> offered_;
  Budget budget_;
  NameSet children_;
  std::vector<Statement> hard_;
  std::vector<Statement> added_;
  /// By the text of the formula that the instances satisfy.
  std::map<std::string, std::optional<std::uint64_t>> known_;
};

}  // namespace aggcheck::aggregators
