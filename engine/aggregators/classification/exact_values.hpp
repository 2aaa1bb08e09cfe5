// A function of quotients as one exact number, in which roots and logs can cancel.
#pragma once

#include "engine/aggregators/classification/value.hpp"

namespace aggcheck::aggregators {

/// Whether the value is proved to be zero when the counts are symbols that range over the region.
[[nodiscard]] bool cancels_as_number(const Value& value, const Region& region);

}  // namespace aggcheck::aggregators
