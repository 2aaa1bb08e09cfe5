#include "proofs/kernel/functions.hpp"

#include <algorithm>

namespace aggcheck::proofs {
namespace {

constexpr std::uint64_t steps_per_vertex = 24;
constexpr std::uint64_t max_stored_bytes = std::uint64_t{2} << 30U;

}  // namespace

const Form* Function::form() const {
  return space_->vertices_[id_].first;
}

AxisId Function::axis() const {
  return form() != nullptr ? std::numeric_limits<AxisId>::max()
                           : space_->vertices_[id_].second->first;
}

const Function::Branches& Function::branches() const {
  return space_->vertices_[id_].second->second;
}

Function Function::branch(AxisId on, std::uint64_t value) const {
  if (axis() != on) {
    return *this;
  }
  return std::prev(std::ranges::upper_bound(branches(), value, {}, &Branches::value_type::first))
      ->second;
}

const Form& Function::form_at(const Point& point) const {
  return form() != nullptr ? *form() : branch(axis(), point[axis()]).form_at(point);
}

Space::Space(Axes all_axes, Budget& allowed) : axes(std::move(all_axes)), budget(allowed) {
  static_cast<void>(of(Form()));
  static_cast<void>(of(linear({}, 1)));
}

void Space::store(std::uint64_t bytes) {
  stored_bytes_ += bytes;
  if (stored_bytes_ > max_stored_bytes) {
    throw BudgetExceeded("memory", "the cells of one step do not fit into 2 GB");
  }
}

Function Space::of(Form form) {
  budget.spend(steps_per_vertex + length(form));
  const auto [entry, is_new] = forms_.try_emplace(std::move(form), vertices_.size());
  if (is_new) {
    store(256 + 48 * length(entry->first));
    vertices_.emplace_back(&entry->first, nullptr);
  }
  return {this, entry->second};
}

Function Space::cut(AxisId axis, Function::Branches branches) {
  budget.spend(steps_per_vertex + 2 * branches.size());
  const auto same = [](const auto& left, const auto& right) { return left.second == right.second; };
  branches.erase(std::unique(branches.begin(), branches.end(), same), branches.end());
  if (branches.size() == 1) {
    return branches[0].second;
  }
  const auto [entry, is_new] = cuts_.try_emplace({axis, std::move(branches)}, vertices_.size());
  if (is_new) {
    store(256 + 32 * entry->first.second.capacity());
    vertices_.emplace_back(nullptr, &entry->first);
  }
  return {this, entry->second};
}

Function Space::apply_to_cuts(Operation operation, Function left, Function right) {
  const AxisId axis = std::min(left.axis(), right.axis());
  std::vector<std::uint64_t> thresholds;
  for (const Function operand : {left, right}) {
    for (std::size_t next = 0; operand.axis() == axis && next < operand.branches().size(); ++next) {
      thresholds.push_back(operand.branches()[next].first);
    }
  }
  std::ranges::sort(thresholds);
  thresholds.erase(std::unique(thresholds.begin(), thresholds.end()), thresholds.end());
  Function::Branches branches;
  branches.reserve(thresholds.size());
  for (const std::uint64_t start : thresholds) {
    branches.emplace_back(start,
                          apply(operation, left.branch(axis, start), right.branch(axis, start)));
  }
  return cut(axis, std::move(branches));
}

Function Space::apply(Operation operation, Function left, Function right) {
  const Function neutral = operation == Operation::multiply ? one() : zero();
  if (right == neutral || (left == neutral && operation != Operation::subtract)) {
    return right == neutral ? left : right;
  }
  if ((operation == Operation::multiply && (left.is_zero() || right.is_zero())) ||
      (operation == Operation::subtract && left == right)) {
    return zero();
  }
  auto& applied = applied_.at(static_cast<std::size_t>(operation));
  const std::uint64_t key = (std::uint64_t{left.id_} << 32U) | right.id_;
  if (const auto known = applied.find(key); known != applied.end()) {
    return known->second;
  }
  Function result = zero();
  if (left.form() == nullptr || right.form() == nullptr) {
    result = apply_to_cuts(operation, left, right);
  } else if (operation == Operation::multiply) {
    result = of(proofs::product(*left.form(), *right.form(), budget));
  } else {
    Form total = *left.form();
    add_to(total, *right.form(), operation == Operation::add ? 1 : -1);
    result = of(std::move(total));
  }
  store(64);
  applied.emplace(key, result);
  return result;
}

Function Space::at_least(const std::vector<AxisId>& summands, std::uint64_t bound) {
  if (bound == 0 || summands.empty()) {
    return bound == 0 ? one() : zero();
  }
  if (const auto known = thresholds_.find({summands, bound}); known != thresholds_.end()) {
    return known->second;
  }
  const std::vector<AxisId> later(summands.begin() + 1, summands.end());
  // With no later axis, all the values below the bound are alike.
  const std::uint64_t values = later.empty() ? 1 : bound;
  budget.spend(values * (1 + later.size() / 8));
  Function::Branches branches;
  for (std::uint64_t value = 0; value < values; ++value) {
    branches.emplace_back(value, at_least(later, bound - value));
  }
  branches.emplace_back(bound, one());
  const Function result = cut(summands[0], std::move(branches));
  return thresholds_.try_emplace({summands, bound}, result).first->second;
}

// In rounds of pairs, so that each operand takes part in few operations.
Function Space::fold(Operation operation, std::vector<Function> operands) {
  for (std::size_t next = 0; next + 1 < operands.size(); next += 2) {
    operands.push_back(apply(operation, operands[next], operands[next + 1]));
  }
  return operands.back();
}

Function Space::sum(std::vector<Function> terms) {
  return terms.empty() ? zero() : fold(Operation::add, std::move(terms));
}

Function Space::product(std::vector<Function> factors) {
  return factors.empty() ? one() : fold(Operation::multiply, std::move(factors));
}

Function operator+(Function left, Function right) {
  return left.space().apply(Space::Operation::add, left, right);
}

Function operator-(Function left, Function right) {
  return left.space().apply(Space::Operation::subtract, left, right);
}

Function operator*(Function left, Function right) {
  return left.space().apply(Space::Operation::multiply, left, right);
}

Function operator!(Function set) {
  return set.space().one() - set;
}

Function rewrite(Function function, const Rewriting& rule) {
  std::map<Function, Function> images;
  const ImageOf image_of = [&](Function vertex) {
    if (const auto known = images.find(vertex); known != images.end()) {
      return known->second;
    }
    vertex.space().budget.spend();
    std::optional<Function> image = rule(vertex, image_of);
    if (!image) {
      Function::Branches branches = vertex.branches();
      for (auto& [start, target] : branches) {
        target = image_of(target);
      }
      image = vertex.space().cut(vertex.axis(), std::move(branches));
    }
    return images.emplace(vertex, *image).first->second;
  };
  return image_of(function);
}

Function map_forms(Function function, const std::function<Form(const Form&)>& image) {
  return rewrite(function, [&](Function vertex, const ImageOf&) {
    const Form* form = vertex.form();
    return form != nullptr ? std::optional(vertex.space().of(image(*form))) : std::nullopt;
  });
}

Function support(Function function) {
  return map_forms(function,
                   [](const Form& form) { return term(linear({}, form.empty() ? 0 : 1)); });
}

Function exponential(Function function) {
  return map_forms(function,
                   [](const Form& form) { return term(linear({}, 1), polynomial_of(form)); });
}

Function restrict(Function function, AxisId axis, std::uint64_t value) {
  return rewrite(function, [&](Function vertex, const ImageOf&) {
    return vertex.axis() >= axis ? std::optional(vertex.branch(axis, value)) : std::nullopt;
  });
}

}  // namespace aggcheck::proofs
