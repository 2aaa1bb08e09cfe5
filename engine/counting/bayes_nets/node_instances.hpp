// The instances of a node: the ways to give individuals to its variables.
#pragma once

#include <functional>
#include <vector>

#include "formulas/budget.hpp"
#include "formulas/nets/net.hpp"

namespace aggcheck {

/// An individual for each variable of a node.
using Instance = std::vector<Term>;

/// The instances of a ground node, where `members` lists the individuals for each of the variables
/// that are not its own.
[[nodiscard]] std::vector<Instance> instances_of(
    const NetNode& node, const NodeAtom& atom,
    const std::function<std::vector<Term>(const Instance&, DomainId)>& members, Budget& budget);

[[nodiscard]] NodeAtom instantiated(const NodeAtom& atom, const Instance& instance);

/// The named members of a population, as constants.
[[nodiscard]] std::vector<Term> named_members(const Vocabulary& vocabulary, DomainId domain);

}  // namespace aggcheck
