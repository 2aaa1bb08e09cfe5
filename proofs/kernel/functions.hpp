// Functions of the counts that have one closed form on each cell, as a shared decision diagram.
// A set of points is the function that is 1 on it and 0 elsewhere.
#pragma once

#include <limits>
#include <unordered_map>

#include "proofs/kernel/forms.hpp"

namespace aggcheck::proofs {

inline constexpr std::uint64_t unbounded = std::numeric_limits<std::uint64_t>::max();

class Space;

/// Equal handles are equal functions, and equal sets have equal handles.
class Function {
 public:
  /// From each threshold up to the next. The first is zero, and all are on later axes.
  using Branches = std::vector<std::pair<std::uint64_t, Function>>;

  [[nodiscard]] Space& space() const { return *space_; }
  /// Null for a cut.
  [[nodiscard]] const Form* form() const;
  /// That of a form is past all the axes.
  [[nodiscard]] AxisId axis() const;
  [[nodiscard]] const Branches& branches() const;
  [[nodiscard]] bool is_zero() const { return id_ == 0; }

  /// The branch that a value of the axis takes; the function itself unless it is cut there first.
  [[nodiscard]] Function branch(AxisId on, std::uint64_t value) const;
  [[nodiscard]] const Form& form_at(const Point& point) const;

  friend bool operator==(Function left, Function right) { return left.id_ == right.id_; }
  friend auto operator<=>(Function left, Function right) { return left.id_ <=> right.id_; }

 private:
  friend class Space;
  Function(Space* space, std::uint32_t id) : space_(space), id_(id) {}

  Space* space_;
  std::uint32_t id_;
};

/// Holds all the functions over some axes, each once.
class Space {
 public:
  enum class Operation { add, subtract, multiply };

  Space(Axes all_axes, Budget& allowed);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  [[nodiscard]] Function zero() { return {this, 0}; }
  [[nodiscard]] Function one() { return {this, 1}; }
  [[nodiscard]] Function of(Form form);
  [[nodiscard]] Function of(const Polynomial& polynomial) { return of(term(polynomial)); }
  [[nodiscard]] Function cut(AxisId axis, Function::Branches branches);
  [[nodiscard]] Function apply(Operation operation, Function left, Function right);

  /// The set on which the values of the axes, which ascend, add up to `bound` or more.
  [[nodiscard]] Function at_least(const std::vector<AxisId>& summands, std::uint64_t bound);
  [[nodiscard]] Function sum(std::vector<Function> terms);
  [[nodiscard]] Function product(std::vector<Function> factors);

  const Axes axes;
  Budget& budget;

 private:
  friend class Function;
  using Cut = std::pair<AxisId, Function::Branches>;

  /// Nothing is ever freed, so an estimate of all that is kept bounds the memory.
  void store(std::uint64_t bytes);
  [[nodiscard]] Function apply_to_cuts(Operation operation, Function left, Function right);
  [[nodiscard]] Function fold(Operation operation, std::vector<Function> operands);

  std::uint64_t stored_bytes_ = 0;
  std::map<Form, std::uint32_t> forms_;
  std::map<Cut, std::uint32_t> cuts_;
  /// For each handle, a key of one of those maps.
  std::vector<std::pair<const Form*, const Cut*>> vertices_;
  std::array<std::unordered_map<std::uint64_t, Function>, 3> applied_;
  std::map<std::pair<std::vector<AxisId>, std::uint64_t>, Function> thresholds_;
};

[[nodiscard]] Function operator+(Function left, Function right);
[[nodiscard]] Function operator-(Function left, Function right);
[[nodiscard]] Function operator*(Function left, Function right);
/// The complement of a set.
[[nodiscard]] Function operator!(Function set);

/// Rewrites each vertex once, from the top. `rule` gives its image, and may ask for the images of
/// other vertices; or it gives nothing, and the cut is kept with the images of its branches.
using ImageOf = std::function<Function(Function)>;
using Rewriting = std::function<std::optional<Function>(Function, const ImageOf&)>;
[[nodiscard]] Function rewrite(Function function, const Rewriting& rule);

[[nodiscard]] Function map_forms(Function function, const std::function<Form(const Form&)>& image);
/// The set on which the form is not empty.
[[nodiscard]] Function support(Function function);
/// The exponential of a function whose forms are polynomials.
[[nodiscard]] Function exponential(Function function);
/// The function with the cuts on an axis settled by one value. Its forms must not mention the axis.
[[nodiscard]] Function restrict(Function function, AxisId axis, std::uint64_t value);

}  // namespace aggcheck::proofs
