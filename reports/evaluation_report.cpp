#include "reports/evaluation_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include "engine/algebra/figure.hpp"
#include "engine/verdicts/evaluation/worlds.hpp"
#include "reports/json.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

struct Evaluated {
  /// The value of each axis of g, by its label.
  std::vector<std::pair<std::string, Json>> world;
  const std::vector<std::string>& index;
  const WorldFactors& factors;
};

/// Null stands for zero or undefined, so a value that has no double is given exactly instead.
Json optional_json(const std::optional<Real>& value) {
  if (!value) {
    return {};
  }
  const Json nearest = nearest_json(*value);
  return nearest.is_null() ? Json(to_string(*value)) : nearest;
}

Json log_json(const std::optional<Real>& value) {
  return value && *value != Real() ? optional_json(log(*value)) : Json();
}

Json child_json(const ChildFactors& child) {
  const auto& [off, on] = child.u;
  return {{"child", child.name},
          {"log_u", Json::array({log_json(off), log_json(on)})},
          {"probability", optional_json(child.probability)},
          {"exact_u", Json::array({to_string(off.value_or(0)), to_string(on.value_or(0))})},
          {"exact_probability", child.probability ? Json(to_string(*child.probability)) : Json()}};
}

Json evaluated_json(const Evaluated& evaluated) {
  const std::vector<ChildFactors>& children = evaluated.factors.children;
  Json fields = children.size() == 1 ? child_json(children[0]) : Json::object();
  fields["log_g"] = log_json(evaluated.factors.g);
  fields["exact_g"] = to_string(evaluated.factors.g);
  for (std::size_t child = 0; children.size() > 1 && child < children.size(); ++child) {
    fields["children"].push_back(child_json(children[child]));
  }
  for (const auto& [label, value] : evaluated.world) {
    fields["counts"][label] = value;
  }
  if (!evaluated.index.empty()) {
    fields["index"] = evaluated.index;
  }
  return fields;
}

std::string evaluated_text(const Evaluated& evaluated) {
  std::vector<std::string> items;
  items.reserve(evaluated.world.size());
  for (const auto& [label, value] : evaluated.world) {
    items.push_back(fmt::format("{} = {}", label, value.dump()));
  }
  std::string text = items.empty() ? "" : fmt::format("at {}\n", fmt::join(items, ", "));
  if (!evaluated.index.empty()) {
    text += fmt::format("the factors are those for {} alone\n", list_text(evaluated.index));
  }
  text += fmt::format("g = {}\n", weight_figure(evaluated.factors.g).text());
  for (const ChildFactors& child : evaluated.factors.children) {
    for (const std::size_t value : {0U, 1U}) {
      text += fmt::format("U({} = {}) = {}\n", child.name, value,
                          weight_figure(child.u.at(value).value_or(0)).text());
    }
    text += child.probability ? fmt::format("P({} = 1) = {}\n", child.name,
                                            weight_figure(*child.probability).text())
                              : fmt::format("P({} = 1) is undefined, because g = 0\n", child.name);
  }
  return text +
         "\nThe factor g is the product of the added formulas' ground factors, summed over the "
         "added atoms.\nU is the part of that sum in which the child has one value.\n";
}

}  // namespace

std::string evaluation_report(const Addition& addition, const Point& world,
                              const WorldFactors& factors, const Style& style) {
  const ProductForm& product = addition.product;
  Evaluated evaluated{.index = addition.index, .factors = factors};
  for (const AxisId axis : world_axes(product.axes)) {
    const bool is_count = product.axes[axis].domain.has_value();
    evaluated.world.emplace_back(axis_label(product, axis),
                                 is_count ? Json(world[axis]) : Json(world[axis] == 1));
  }
  return style.json ? json_line(evaluated_json(evaluated), style) : evaluated_text(evaluated);
}

}  // namespace aggcheck::reports
