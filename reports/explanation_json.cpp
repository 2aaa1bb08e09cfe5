#include "reports/explanation_json.hpp"

#include <limits>
#include <nlohmann/json.hpp>
#include "engine/verdicts/explanation/passes.hpp"
#include "reports/json.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

Json theta_json(const Theta& theta) {
  std::map<AxisId, std::uint32_t> used(theta.used.begin(), theta.used.end());
  const Real value = theta.log ? exp(*theta.log) : Real();
  return {{"b", theta.point[child_axis]},
          {"k0", used[n0_axis]},
          {"k1", used[n1_axis]},
          {"exact", to_string(value)},
          {"value", approximate_json(value)},
          {"log", theta.log ? approximate_json(*theta.log) : Json()}};
}

}  // namespace

std::string explanation_json(const PosedQuestion& posed, const Verdict& verdict,
                             const std::optional<std::string>& document, const Style& style) {
  const Outcome& outcome = verdict.outcome;
  Json fields{{"verdict", verdict_word(posed.question.kind, outcome.holds)}};
  if (outcome.holds == Answer::undecided) {
    fields["reason"] = outcome.obstacle.reason;
  }
  if (verdict.aggregator) {
    const ProductForm& product = verdict.aggregator->analysis->product;
    fields["threshold"] = threshold(product);
    fields["theta"] = Json::array();
    for (const Theta& theta : thetas_of(product, std::numeric_limits<std::size_t>::max()).items) {
      fields["theta"].push_back(theta_json(theta));
    }
  }
  if (document) {
    fields["document"] = *document;
  }
  return json_line(fields, style);
}

}  // namespace aggcheck::reports
