// Positions in the lists of a vocabulary, each with a type of its own.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <cstdint>

namespace aggcheck {

/// It converts to and from a number, and so indexes a list, but never to an id of another kind.
template <class Tag>
class Id {
 public:
  constexpr Id() = default;
  template <std::integral Number>
  constexpr Id(Number position)  // NOLINT(google-explicit-constructor)
      : position_(static_cast<std::uint32_t>(position)) {}

  constexpr operator std::uint32_t() const { return position_; }  // NOLINT(google-explicit-*)
  constexpr Id& operator++() {
    ++position_;
    return *this;
  }

 private:
  std::uint32_t position_ = 0;
};

template <class Left, class Right>
requires(!std::same_as<Left, Right>) bool operator==(Id<Left>, Id<Right>) = delete;

using DomainId = Id<struct DomainTag>;
using PredicateId = Id<struct PredicateTag>;

}  // namespace aggcheck

template <class Tag>
struct fmt::formatter<aggcheck::Id<Tag>> : fmt::formatter<std::uint32_t> {};
