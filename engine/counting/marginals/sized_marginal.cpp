#include "engine/counting/marginals/sized_marginal.hpp"

#include "engine/counting/marginals/mln_marginal.hpp"
#include "formulas/questions/size_weights.hpp"

namespace aggcheck {
namespace {

class SizedMarginal : public Marginal {
 public:
  SizedMarginal(const PosedQuestion& posed, Query query)
      : posed_(posed), query_(std::move(query)) {}

  std::optional<ExactOrBall> at(const Sizes& sizes, Budget& budget) override {
    budget.spend(1000 * (1 + posed_.problem.factors.size()));
    return mln_marginal(model_for(posed_, sizes), query_, budget)->at(sizes, budget);
  }

  std::optional<std::vector<Piece>> pieces(Budget& /*budget*/) override { return std::nullopt; }

  [[nodiscard]] bool may_depend_on(DomainId /*domain*/) const override { return true; }

 private:
  const PosedQuestion& posed_;
  Query query_;
};

}  // namespace

Problem model_for(const PosedQuestion& posed, const Sizes& sizes) {
  KnownSizes known;
  for (const DomainId domain : sized_populations(posed)) {
    known.emplace(domain, sizes.at(domain));
  }
  return known.empty() ? posed.problem : with_sizes(posed, known).problem;
}

std::unique_ptr<Marginal> sized_marginal(const PosedQuestion& posed, const Query& query) {
  return std::make_unique<SizedMarginal>(posed, query);
}

}  // namespace aggcheck
