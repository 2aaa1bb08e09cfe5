// Files whose weights are still to be learnt. How a source is read must travel with it, into a
// certificate too, so `Source::dialect` says it: `alchemy+unweighted`, or `+unweighted` alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// What a formula with neither a weight nor a full stop is.
enum class Unweighted {
  refused,
  /// Soft, with the next of the parameters w1, w2, ... Each file counts from w1, so that two
  /// versions of a model share them.
  numbered,
  /// The same in a base, which shares no parameter with what is added to it.
  numbered_last,
};

/// `Source::dialect`, taken apart.
struct Reading {
  std::string dialect;
  Unweighted unweighted = Unweighted::refused;
};

[[nodiscard]] Reading reading_of(const Source& source);
[[nodiscard]] std::string to_string(const Reading& reading);

/// The source, to be read as the base of another.
[[nodiscard]] Source for_base(Source source);

/// What an error says about the flag.
inline constexpr std::string_view unweighted_hint =
    "if its weight is still to be learnt, --unweighted gives it a parameter";

/// Hands out w1, w2, ..., but for the names that are taken.
class WeightNames {
 public:
  explicit WeightNames(NameSet taken) : taken_(std::move(taken)) {}

  /// Gives the statement the next name for its weight, and declares that in the model.
  void weigh(Statement& statement, Model& model);

 private:
  NameSet taken_;
  std::size_t last_ = 0;
};

/// The parameters that `weigh` declared. The span of each is its formula.
[[nodiscard]] std::vector<Parameter> weights_to_learn(const Model& model);

/// Such as "w1 (line 4), w2 (line 5) and 9 more".
[[nodiscard]] std::string with_lines(const std::vector<Parameter>& weights);

}  // namespace aggcheck
