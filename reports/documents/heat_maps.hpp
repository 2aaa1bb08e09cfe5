// Heat maps over (n0, n1), as SVG.
#pragma once

#include "reports/documents/document.hpp"

namespace aggcheck::reports {

struct HeatMap {
  std::string title;
  std::string svg;
  Text caption;
};

/// The aggregator, if there is a child, and the side effect.
[[nodiscard]] std::vector<HeatMap> heat_maps(const Landscape& landscape);

}  // namespace aggcheck::reports
