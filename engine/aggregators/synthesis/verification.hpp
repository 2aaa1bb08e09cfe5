// The gate that every written model passes. A construction is trusted only as far as the engine
// confirms its text, read as a user would read it, against what was asked.
#pragma once

#include <variant>

#include "formulas/aggregators/tree.hpp"
#include "formulas/questions/question.hpp"
#include "formulas/writing/renaming.hpp"

namespace aggcheck::aggregators {

/// The distribution of the text's own `#spec` lines.
struct Specified {};

/// What a text must do besides being dependent.
struct Goal {
  /// The base and `split`, which no directive can state.
  Question frame;
  std::vector<std::string> children;
  /// The children's distribution: an aggregator, that of the user's own question, or as specified.
  std::variant<Tree, std::shared_ptr<const PosedQuestion>, Specified> wanted;
  /// What an aggregator counts. Empty if the wanted distribution is none.
  std::string parent;
  /// The error that is allowed in P(B = 1).
  Real tolerance;
  /// See Encoding::by_construction. The distributions are then compared at small sizes alone.
  bool by_construction = false;
};

/// A model file that has passed the gate.
struct Written {
  /// In the native syntax, with comments.
  Source source;
  /// What the text was read as, and then the base, if there is one.
  std::vector<Model> models;
  Goal goal;
  /// The least S, where the model has one unary parent and nothing hidden.
  std::optional<std::uint64_t> saturation;
  /// Present if the wanted distribution is not proved for all sizes, but compared up to this one.
  std::optional<std::uint64_t> compared_up_to;
  /// Comments that a translation keeps, as sentences without a final stop.
  std::vector<std::string> remarks;
};

struct Verification {
  /// Present if the text is proved dependent, and to meet the goal at all sizes.
  std::optional<Written> written;
  /// Otherwise what is missing, as a sentence without a final stop.
  std::string reason;
  /// The node whose match with its `#spec` line stayed open, if one is to blame.
  std::string unmatched;
};

/// The roles come from the text alone. Throws BudgetExceeded if it is too large to check.
[[nodiscard]] Verification verify(const Source& text, const Goal& goal, Budget& budget);

/// The same for a model's text in a dialect, which may have changed names, and given each
/// proposition an argument with one value.
[[nodiscard]] Verification verify_translation(const Source& text, const NameChanges& renamed,
                                              const Written& original, Budget& budget);

}  // namespace aggcheck::aggregators
