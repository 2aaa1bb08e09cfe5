// The model or net whose marginals are asked about, and the value that they are compared with.
#pragma once

#include <memory>

#include "engine/counting/marginals/marginal.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "formulas/nets/net.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

struct ClassLevel {
  enum class Origin { given, own_graph, smallest_size };

  ExactOrBall value;
  Origin origin = Origin::given;
  /// With `smallest_size`.
  Sizes sizes;
};

class Subject {
 public:
  /// `posed` is a Question::Kind::model. A `frequency` replaces every class-level value.
  Subject(PosedQuestion posed, std::optional<Expression> frequency);
  /// Throws InputError if an aggregator of the net is no probability.
  Subject(Question question, Net net, std::optional<Expression> frequency);

  /// Null for a model.
  [[nodiscard]] const Net* net() const { return net_ ? &*net_ : nullptr; }
  /// The model, with the weights that it has at these sizes.
  [[nodiscard]] Problem mln_at(const Sizes& sizes) const;

  [[nodiscard]] const Question& question() const { return posed_.question; }
  [[nodiscard]] const Model& model() const { return net_ ? net_->model : posed_.models[0]; }
  [[nodiscard]] const Weights& weights() const { return net_ ? net_->weights : posed_.weights; }
  [[nodiscard]] const Vocabulary& vocabulary() const {
    return net_ ? net_->vocabulary : posed_.problem.vocabulary;
  }

  /// The parameters that are given no value.
  [[nodiscard]] std::vector<Parameter> free_parameters() const;
  [[nodiscard]] numbers::Bindings bindings() const;
  /// What the free parameters must meet for every weight to be defined, and for every probability
  /// to lie in [0,1].
  [[nodiscard]] std::vector<numbers::Condition> conditions() const;

  /// It must not outlive the subject.
  [[nodiscard]] std::unique_ptr<Marginal> marginal(const Query& query, Budget& budget,
                                                   const Progress& progress = {}) const;

  /// The value that replaces every class-level value, if there is one.
  [[nodiscard]] std::optional<ExactOrBall> given_frequency() const;

  /// The given frequency, else `#frequency`, else from a net's own graph or a model's smallest
  /// size. Nothing if it is to be the last, and it is proved that no size has a world.
  [[nodiscard]] std::optional<ClassLevel> class_level(const Query& query, Marginal& marginal,
                                                      Budget& budget) const;

  /// The same, but it throws InputError in place of giving nothing.
  [[nodiscard]] ClassLevel required_class_level(const Query& query, Marginal& marginal,
                                                Budget& budget) const;

 private:
  PosedQuestion posed_;
  std::optional<Net> net_;
  std::optional<Expression> frequency_;
};

/// The closed form of a marginal, for people. Empty if there is none within reach.
[[nodiscard]] std::vector<MarginalForm> closed_form_of(Marginal& marginal, const Box& within,
                                                       Budget& budget);

}  // namespace aggcheck
