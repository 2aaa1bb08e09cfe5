// Seeded choices that are the same on every platform, which those of <random> are not.
//
// The order in which a call's arguments are evaluated is not the same everywhere either, so no
// call may have two arguments that draw. The elements of a braced list may.
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace oracle {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// Both ends are possible.
  int between(int low, int high) {
    return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1));
  }

  bool percent(int chance) { return between(0, 99) < chance; }

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(next() % count); }

  template <class T>
  T pick(const std::vector<T>& values) {
    return values[below(values.size())];
  }

  template <class T>
  void shuffle(std::vector<T>& values) {
    for (std::size_t count = values.size(); count > 1; --count) {
      std::swap(values[count - 1], values[below(count)]);
    }
  }

 private:
  /// SplitMix64.
  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t bits = (state_ ^ (state_ >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace oracle
