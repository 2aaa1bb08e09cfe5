// The size of a domain in a weight. It is a name that stands for a number, spelt `size(person)`,
// so that it prints and reads back as it is, and no `#param` can declare it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "formulas/syntax/expression.hpp"

namespace aggcheck {

[[nodiscard]] std::string size_name(const std::string& domain);
[[nodiscard]] Expression size_expression(const std::string& domain, Span span = {});

/// The domain whose size the name stands for; nothing for a parameter.
[[nodiscard]] std::optional<std::string> sized_domain(const std::string& name);

/// The domains whose sizes a weight has, each with the place of its first use.
[[nodiscard]] std::map<std::string, Span> sized_domains(const Expression& weight);

/// The weight with these names replaced. What replaces them is not searched again.
[[nodiscard]] Expression with_values(Expression weight,
                                     const std::map<std::string, Expression>& values);

}  // namespace aggcheck
