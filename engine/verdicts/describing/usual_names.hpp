// Recognising the usual aggregators. A name is guessed from a few values, and then proved.
#pragma once

#include "engine/verdicts/describing/conditional.hpp"
#include "engine/verdicts/describing/reduction.hpp"

namespace aggcheck::describing {

struct Recognised {
  UsualName name;
  /// The first row that holds a point applies.
  std::vector<Row> rows;
  /// The count of the parents that are false, if the aggregator has one.
  std::optional<AxisId> false_parents;
};

/// An aggregator of one formula that the reduction is at all its possible points, if one is found.
/// Its counts are of one population. With `conjunctive`, a count that must be zero is read as that
/// of an AND's false parents.
[[nodiscard]] std::optional<Recognised> recognise(const Reduction& reduction,
                                                  const std::vector<Row>& rows, bool conjunctive,
                                                  Budget& budget);

}  // namespace aggcheck::describing
