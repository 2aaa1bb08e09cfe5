#include "formulas/syntax/size_names.hpp"

#include <string_view>

namespace aggcheck {
namespace {

constexpr std::string_view size_opening = "size(";

}  // namespace

std::string size_name(const std::string& domain) {
  return std::string(size_opening) + domain + ")";
}

Expression size_expression(const std::string& domain, Span span) {
  return {
      .kind = Expression::Kind::parameter, .parameter = size_name(domain), .span = std::move(span)};
}

std::optional<std::string> sized_domain(const std::string& name) {
  if (!name.starts_with(size_opening)) {
    return std::nullopt;
  }
  return name.substr(size_opening.size(), name.size() - size_opening.size() - 1);
}

std::map<std::string, Span> sized_domains(const Expression& weight) {
  std::map<std::string, Span> found;
  if (const std::optional<std::string> domain = sized_domain(weight.parameter)) {
    found.emplace(*domain, weight.span);
  }
  for (const Expression& operand : weight.operands) {
    found.merge(sized_domains(operand));
  }
  return found;
}

Expression with_values(Expression weight, const std::map<std::string, Expression>& values) {
  if (weight.kind == Expression::Kind::parameter && values.contains(weight.parameter)) {
    return values.at(weight.parameter);
  }
  for (Expression& operand : weight.operands) {
    operand = with_values(std::move(operand), values);
  }
  return weight;
}

}  // namespace aggcheck
