#include "reports/json.hpp"

#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "formulas/numbers/ball.hpp"
#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::reports {

std::string json_line(const Json& fields, const Style& style) {
  Json object{{"schema", 1}};
  // Growing would copy each value again.
  object.get_ref<Json::object_t&>().reserve(1 + fields.size());
  object.update(fields);
  for (const std::string& warning : style.warnings) {
    object["notes"].push_back(warning);
  }
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json limit_json(const BudgetExceeded& limit) {
  return {{"verdict", "undecided"}, {"reason", limit.what()}, {"limit", limit.limit()}};
}

Json nearest_json(const Real& value) {
  constexpr int digits = 20;
  const std::optional<std::string> text =
      value.has_parameters() ? std::nullopt : decimal(value, digits);
  const double nearest = text ? std::strtod(text->c_str(), nullptr) : NAN;
  return std::isfinite(nearest) ? Json(nearest) : Json();
}

Json approximate_json(const Real& value) {
  const Json nearest = nearest_json(value);
  return nearest == 0.0 && is_zero(value) != Answer::yes ? Json() : nearest;
}

std::string text_json(const std::string& field, const std::string& text, const Style& style) {
  return json_line({{field, text}}, style);
}

}  // namespace aggcheck::reports
