#include "engine/algebra/disjoint_sets.hpp"

#include <numeric>

namespace aggcheck {

DisjointSets::DisjointSets(std::size_t items) : leaders_(items) {
  std::iota(leaders_.begin(), leaders_.end(), std::size_t{0});
}

std::size_t DisjointSets::leader_of(std::size_t item) {
  while (leaders_[item] != item) {
    leaders_[item] = leaders_[leaders_[item]];
    item = leaders_[item];
  }
  return item;
}

void DisjointSets::join(std::size_t host, std::size_t guest) {
  const std::size_t leader = leader_of(host);
  leaders_[leader_of(guest)] = leader;
}

std::vector<std::vector<std::size_t>> DisjointSets::classes() {
  std::vector<std::vector<std::size_t>> found(leaders_.size());
  for (std::size_t item = 0; item < leaders_.size(); ++item) {
    found[leader_of(item)].push_back(item);
  }
  std::erase_if(found, [](const std::vector<std::size_t>& items) { return items.empty(); });
  return found;
}

}  // namespace aggcheck
