#include "cli/json.hpp"

#include <cmath>
#include <cstdlib>
#include <ostream>
#include <utility>

#include "formulas/numbers/ball.hpp"

namespace aggcheck::cli {

void print_json(const Console& console, const Json& fields) {
  Json object{{"schema", 1}};
  // Growing would copy each value again.
  object.get_ref<Json::object_t&>().reserve(1 + fields.size());
  object.update(fields);
  for (const std::string& warning : std::exchange(*console.warnings, {})) {
    object["notes"].push_back(warning);
  }
  console.out << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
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

}  // namespace aggcheck::cli
