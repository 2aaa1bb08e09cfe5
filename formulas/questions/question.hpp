// What the user asks, and the problem that it means.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formulas/logic/problem.hpp"
#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Everything that a verdict depends on.
struct Question {
  enum class Kind {
    dependence,    ///< Does `source` leave the base, `other`, as it was?
    distribution,  ///< Does `source` give the distribution of `other` over the latter's atoms?
    conditional,   ///< Do both give the children the same distribution, given the parents?
    formulas,      ///< Are the two texts equivalent formulas?
    projectivity,  ///< Does `source` keep its distribution when a population gains an individual?
    model,         ///< No claim: `source` alone, with all of its predicates varied.
  };

  Kind kind = Kind::dependence;
  Source source;
  std::optional<Source> other;
  /// Each replaces the file's directive when it is not empty.
  std::vector<std::string> children;
  std::vector<std::string> hidden;
  /// Domains that keep their declared members.
  std::vector<std::string> fixed;
  /// The formulas of `source` that have no added predicate belong to the base.
  bool split = false;
  /// Weights, as text, that replace parameters.
  std::map<std::string, std::string> settings;
  /// A net that replaces the `#spec` lines of `source`.
  std::optional<Source> spec;
  /// Of projectivity: the population that grows. If none is named, `growth_cases` has the claim.
  std::string population;
};

struct PosedQuestion {
  Question question;
  /// The model of `source`, then that of `other` if there is one, or its `larger_models`.
  std::vector<Model> models;
  std::vector<std::string> children;
  std::vector<std::string> hidden;
  Weights weights;
  /// The answer is yes if this problem's claim holds.
  Problem problem;
  /// Whether the answer is no if the claim fails. It need not be when two models are compared
  /// whose hidden predicates would both have to be summed out.
  bool refutable = true;
  /// What the children are meant to be, if the question is one of dependence. The problem's
  /// vocabulary has all of its predicates, and `weights` all of its parameters.
  Specification specification;
  /// The sizes that the problem leaves out, since a weight that depends on them is not finite at
  /// all of them. The answer is yes only if the claim of `problem_at` holds for each of these too.
  std::vector<KnownSizes> small_sizes;
};

/// Whether `--base`, `--split` or `#addition` names a base.
[[nodiscard]] bool has_base(const PosedQuestion& posed);

/// Reads the texts and states their problem. Throws InputError for bad input.
[[nodiscard]] PosedQuestion pose(Question question);

/// The same for models that are read already, in the order of PosedQuestion::models.
[[nodiscard]] PosedQuestion pose(Question question, std::vector<Model> models);

/// The parameters of the models, with the question's settings.
[[nodiscard]] Weights weights_of(const Question& question, const std::vector<Model>& models);

/// `pose`, for which a size is a parameter like any other. It makes `weights` if there are none.
[[nodiscard]] PosedQuestion pose_plainly(Question question, std::vector<Model> models,
                                         const std::optional<Weights>& weights = {});

}  // namespace aggcheck
