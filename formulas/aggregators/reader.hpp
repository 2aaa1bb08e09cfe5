// From the text of an aggregator to its tree. All of these throw InputError for a malformed text;
// whether the values are probabilities is not looked at here.
#pragma once

#include <map>
#include <string>

#include "formulas/aggregators/tree.hpp"
#include "formulas/syntax/expression.hpp"

namespace aggcheck {
class TokenCursor;
}

namespace aggcheck::aggregators {

/// Takes an aggregator within a line, as in `P(B) = noisy-or(a) of A(x)`. It ends at the first
/// token that cannot continue it, and outside brackets at the end of the line.
[[nodiscard]] Expression parse_aggregator(TokenCursor& cursor);

/// A parameter is known by its exact spelling, and hides a count or an aggregator that is spelt so.
/// The span of the result is the whole expression.
[[nodiscard]] Tree tree_of(const Expression& aggregator,
                           const std::map<std::string, Real>& parameters = {});

/// The name that the expression is or calls, in its plain spelling: `noisy-or` for `Noisy_OR(a)`.
[[nodiscard]] std::string name_of(const Expression& expression);

/// The expression of a text that `read_aggregator` takes.
[[nodiscard]] Expression written_aggregator(Source source);

/// The tree of a text that holds one aggregator and nothing else.
[[nodiscard]] Tree read_aggregator(Source source);

}  // namespace aggcheck::aggregators
