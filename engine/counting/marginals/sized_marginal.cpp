#include "engine/counting/marginals/sized_marginal.hpp"

#include <algorithm>

#include "engine/algebra/identity.hpp"
#include "engine/counting/marginals/marginal_form.hpp"
#include "engine/counting/marginals/mln_marginal.hpp"
#include "formulas/questions/size_weights.hpp"
#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

class SizedMarginal : public Marginal {
 public:
  SizedMarginal(const PosedQuestion& posed, Query query, Progress progress)
      : posed_(posed), query_(std::move(query)), progress_(std::move(progress)) {}

  std::optional<ExactOrBall> at(const Sizes& sizes, Budget& budget) override {
    budget.spend(1000 * (1 + posed_.problem.factors.size()));
    return mln_marginal(model_for(posed_, sizes), query_, budget, progress_)->at(sizes, budget);
  }

  /// Only where the sizes in the weights cancel.
  std::optional<std::vector<MarginalForm>> forms(Budget& budget) override {
    std::vector<KnownSizes> cases = posed_.small_sizes;
    cases.emplace_back();
    std::vector<MarginalForm> all;
    for (const KnownSizes& known : cases) {
      const auto found =
          mln_marginal(with_sizes(posed_, known).problem, query_, budget)->forms(budget);
      if (!found) {
        return std::nullopt;
      }
      for (MarginalForm form : *found) {
        if (!narrow_to_case(form.sizes, known)) {
          continue;
        }
        if (!rid_of_sizes(form, budget)) {
          return std::nullopt;
        }
        all.push_back(std::move(form));
      }
    }
    return all;
  }

  [[nodiscard]] std::uint64_t largest_bound() const override {
    std::uint64_t largest = 0;
    for (const Factor& factor : posed_.problem.factors) {
      for (const Node part : posed_.problem.graph->parts(factor.formula)) {
        largest = std::max(largest, posed_.problem.graph->gate(part).bound);
      }
    }
    return largest;
  }

  [[nodiscard]] bool may_depend_on(DomainId /*domain*/) const override { return true; }

 private:
  /// Keeps the sizes that the case speaks of, and says whether there are any.
  bool narrow_to_case(Box& box, const KnownSizes& known) const {
    for (const KnownSizes& small : posed_.small_sizes) {
      for (const auto& [domain, size] : small) {
        const bool is_known = known.contains(domain);
        box[domain].low = std::max(box[domain].low, is_known ? known.at(domain) : size + 1);
        box[domain].high = std::min(box[domain].high, is_known ? known.at(domain) : unbounded);
      }
    }
    return std::ranges::all_of(box, [](const Interval& side) { return side.low <= side.high; });
  }

  /// False if the form has a size in its weights and is not proved to be a constant.
  bool rid_of_sizes(MarginalForm& form, Budget& budget) const {
    Quotient& quotient = form.probability;
    if (!depends_on_size(quotient.numerator) && !depends_on_size(quotient.denominator)) {
      return true;
    }
    const Sizes first = corner(form.sizes);
    Valuation numbers;
    for (const DomainId domain : sized_populations(posed_)) {
      numbers[size_name(posed_.problem.vocabulary.populations[domain].name)] =
          Integer(first[domain]);
    }
    const Real value = simplify(substitute(evaluate(quotient, first), numbers));
    if (is_constantly(form, value, budget) != Answer::yes) {
      return false;
    }
    quotient = {ClosedForm(value)};
    return true;
  }

  const PosedQuestion& posed_;
  Query query_;
  Progress progress_;
};

}  // namespace

Problem model_for(const PosedQuestion& posed, const Sizes& sizes) {
  KnownSizes known;
  for (const DomainId domain : sized_populations(posed)) {
    known.emplace(domain, sizes.at(domain));
  }
  return known.empty() ? posed.problem : with_sizes(posed, known).problem;
}

std::unique_ptr<Marginal> sized_marginal(const PosedQuestion& posed, const Query& query,
                                         const Progress& progress) {
  return std::make_unique<SizedMarginal>(posed, query, progress);
}

}  // namespace aggcheck
