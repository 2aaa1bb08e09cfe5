// The model or net whose marginals a command asks about, and the flags that go with it.
#pragma once

#include <memory>

#include "cli/command.hpp"
#include "engine/counting/marginals/marginal.hpp"
#include "formulas/nets/net.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::cli {

class Subject {
 public:
  /// Reads the command's file, and prints the notes on how it was read to standard error.
  explicit Subject(const Invocation& invocation);

  /// One of the two is null.
  [[nodiscard]] const Net* net() const { return net_ ? &*net_ : nullptr; }
  [[nodiscard]] const Problem* mln() const { return net_ ? nullptr : &posed_.problem; }

  [[nodiscard]] const Question& question() const { return posed_.question; }
  [[nodiscard]] const Model& model() const { return net_ ? net_->model : posed_.models[0]; }
  [[nodiscard]] const Weights& weights() const { return net_ ? net_->weights : posed_.weights; }
  [[nodiscard]] const Vocabulary& vocabulary() const {
    return net_ ? net_->vocabulary : posed_.problem.vocabulary;
  }

  /// It must not outlive the subject.
  [[nodiscard]] std::unique_ptr<Marginal> marginal(const Query& query, Budget& budget) const;

 private:
  PosedQuestion posed_;
  std::optional<Net> net_;
};

/// The value of a flag as a text that errors can point into. Throws InputError if it is missing.
[[nodiscard]] Source required_flag(const Invocation& invocation, const std::string& flag,
                                   const std::string& example);

/// The sizes that `--size` lists: `100`, `1..100` or `student=1..3,course=1`. A population that it
/// leaves out has its least size in `within`.
[[nodiscard]] std::vector<Sizes> sizes_asked(const Invocation& invocation,
                                             const Vocabulary& vocabulary, const Box& within);

/// A budget that only keeps the timeout, of which each part of a long job takes a share.
[[nodiscard]] Budget overall_budget(const Invocation& invocation);

}  // namespace aggcheck::cli
