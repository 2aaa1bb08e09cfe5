// Reading a world, as `--counts` gives it: "3,2" or "Smart ^ !Lazy = 3, Rain = true".
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/pipeline/product_form/product_form.hpp"

namespace aggcheck {

class TokenCursor;

inline constexpr std::uint64_t max_count = 1'000'000'000'000'000'000;

/// The axes of g that count individuals, in order.
[[nodiscard]] std::vector<AxisId> parent_types(const Axes& axes);

/// Those, and then the propositions that are not summed out.
[[nodiscard]] std::vector<AxisId> world_axes(const Axes& axes);

/// The parent types of the individuals with these values of some of the domain's properties.
[[nodiscard]] std::set<AxisId> types_fitting(const std::map<std::size_t, bool>& description,
                                             DomainId domain, const ProductForm& product,
                                             Budget& budget);

/// The values in `--counts`. Both throw InputError, with the hint.
[[nodiscard]] std::uint64_t take_count(TokenCursor& cursor, const std::string& hint);
[[nodiscard]] bool take_truth(TokenCursor& cursor, const std::string& hint);

/// A proposition's name, or one individual of a parent type, as `read_world` takes it.
[[nodiscard]] std::string axis_label(const ProductForm& product, AxisId axis);

/// The point on the axes of g. Throws InputError, listing the types, if the text is not a world.
[[nodiscard]] Point read_world(const std::string& text, const ProductForm& product, Budget& budget);

}  // namespace aggcheck
