#include "reports/documents/heat_maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formulas/syntax/expression_builders.hpp"

namespace aggcheck::reports {
namespace {

// The plot is a square, with the axes' labels to its left and below, and the legend to its right.
constexpr double side = 300;
constexpr double left_margin = 48;
constexpr double top = 18;
constexpr double legend_left = left_margin + side + 14;
constexpr int legend_steps = 40;

using Colour = std::array<double, 3>;
constexpr Colour pale{244, 246, 248};
constexpr Colour blue{33, 102, 172};
constexpr Colour red{190, 52, 40};
constexpr Colour teal{11, 110, 105};
constexpr std::string_view impossible_fill = "#2b2f33";
constexpr std::string_view absent_fill = "#c4c9cf";

std::string blend(const Colour& full, double share) {
  std::string text = "#";
  for (std::size_t channel = 0; channel < full.size(); ++channel) {
    text += fmt::format("{:02x}",
                        std::lround(std::lerp(pale[channel], full[channel], std::min(share, 1.0))));
  }
  return text;
}

struct Scale {
  double low = 0;
  double high = 1;
  Colour above = teal;

  [[nodiscard]] std::string fill(double value) const {
    return blend(value < 0 ? blue : above, std::abs(value) / high);
  }
};

/// How one point is drawn, and what its tooltip says.
struct Tile {
  std::string fill;
  std::string label;
};

class Plot {
 public:
  explicit Plot(const Landscape& landscape)
      : landscape_(landscape),
        counts_(landscape.counts),
        step_(side / static_cast<double>(counts_.size())) {}

  template <class TileOf>
  [[nodiscard]] std::string draw(std::string_view title, const Scale& scale, TileOf tile_of) const {
    std::string svg = fmt::format(
        "<svg viewBox=\"0 0 430 360\" role=\"img\" aria-label=\"{}\" fill=\"#39424c\">\n", title);
    for (const Sample& sample : landscape_.samples) {
      const Tile tile = tile_of(sample);
      svg += fmt::format("<rect {} fill=\"{}\"><title>n0 = {}, n1 = {}: {}</title></rect>\n",
                         square(sample.counts, 0.4), tile.fill, sample.counts[0], sample.counts[1],
                         tile.label);
    }
    return svg + axes() + threshold() + marks() + legend(scale) + "</svg>\n";
  }

 private:
  /// How far along an axis the tile of a count begins.
  [[nodiscard]] double offset(std::uint64_t count) const {
    return step_ * static_cast<double>(std::ranges::lower_bound(counts_, count) - counts_.begin());
  }

  [[nodiscard]] std::string square(const Split& split, double inset) const {
    return fmt::format(R"(x="{0:.1f}" y="{1:.1f}" width="{2:.1f}" height="{2:.1f}")",
                       left_margin + offset(split[0]) + inset,
                       top + side - offset(split[1]) - step_ + inset, step_ - 2 * inset);
  }

  static std::string label(double x, double y, std::string_view anchor, std::string_view text,
                           std::string_view attributes = "") {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x, y,
                       anchor, attributes, text);
  }

  static std::string count_name(int index) {
    return fmt::format(R"(<tspan font-size="14" font-style="italic">n</tspan>)"
                       R"(<tspan dy="3" font-size="10">{}</tspan>)",
                       index);
  }

  [[nodiscard]] std::string axes() const {
    std::string svg;
    for (const std::uint64_t count : counts_) {
      const std::string text = std::to_string(count);
      const double middle = offset(count) + step_ / 2;
      // A long number would run into its neighbours, so it is turned.
      const bool fits = 6.5 * static_cast<double>(text.size()) < step_;
      const std::string turn =
          fmt::format(" transform=\"rotate(-60 {:.1f} {})\"", left_margin + middle, top + side + 8);
      svg += label(left_margin + middle, top + side + 13, fits ? "middle" : "end", text,
                   fits ? "" : turn);
      svg += label(left_margin - 5, top + side - middle + 4, "end", text);
    }
    return svg + label(left_margin + side / 2, top + side + 36, "middle", count_name(0)) +
           label(4, top + side / 2, "start", count_name(1));
  }

  [[nodiscard]] std::string threshold() const {
    if (landscape_.threshold == 0) {
      return "";
    }
    const double from = offset(landscape_.threshold);
    const std::string path = fmt::format("M{:.1f} {}v{}M{} {:.1f}h{}", left_margin + from, top,
                                         side, left_margin, top + side - from, side);
    return fmt::format(R"(<path d="{0}" stroke="#fff" stroke-width="3"/>)"
                       R"(<path class="threshold" d="{0}" stroke="#111" stroke-width="1.4" )"
                       "stroke-dasharray=\"5 3\"/>\n",
                       path) +
           label(left_margin + from, top - 5, "middle",
                 fmt::format("S = {}", landscape_.threshold));
  }

  [[nodiscard]] std::string marks() const {
    std::string svg;
    for (const Split& split : landscape_.counterexample) {
      svg += fmt::format(R"(<rect class="counterexample" {} rx="20" fill="none" stroke="#f5a400" )"
                         "stroke-width=\"3\" pointer-events=\"none\"/>\n",
                         square(split, 2));
    }
    return svg;
  }

  static std::string legend(const Scale& scale) {
    std::string svg;
    const double height = side / legend_steps;
    for (int step = 0; step < legend_steps; ++step) {
      svg += fmt::format(R"(<rect x="{}" y="{:.1f}" width="10" height="{:.1f}" fill="{}"/>)",
                         legend_left, top + step * height, height + 0.5,
                         scale.fill(std::lerp(scale.high, scale.low, step / (legend_steps - 1.0))));
    }
    for (const double share : {0.0, 0.5, 1.0}) {
      svg += label(legend_left + 14, top + 8 + share * (side - 8), "start",
                   fmt::format("{:.3g}", std::lerp(scale.high, scale.low, share)));
    }
    return svg;
  }

  const Landscape& landscape_;
  const std::vector<std::uint64_t>& counts_;
  double step_;
};

Tile tile(const Sample& sample, const std::optional<double>& value, const Scale& scale) {
  if (sample.kind == Sample::Kind::excluded) {
    return {std::string(absent_fill), "not a world of the model"};
  }
  if (sample.kind == Sample::Kind::impossible) {
    return {std::string(impossible_fill), "made impossible"};
  }
  if (!value) {
    return {std::string(absent_fill), "not computed"};
  }
  return {scale.fill(*value), fmt::format("{:.6g}", *value)};
}

HeatMap aggregator_map(const Landscape& landscape) {
  const Scale scale;
  const auto tile_of = [&](const Sample& sample) {
    return tile(sample, sample.probability, scale);
  };
  HeatMap map{.title = "The aggregator"};
  map.svg = Plot(landscape).draw(map.title, scale, tile_of);
  map.caption =
      prose("The probability of {}, given $n0$ individuals with {} and $n1$ with {}.{}",
            {code(*landscape.child), code(landscape.types[0]), code(landscape.types[1]),
             landscape.threshold > 0 ? prose(" Dashed lines mark the threshold $S$.") : Text()});
  return map;
}

HeatMap side_effect_map(const Landscape& landscape) {
  double largest = 0;
  bool has_impossible = false;
  for (const Sample& sample : landscape.samples) {
    largest = std::max(largest, std::abs(sample.side_effect.value_or(0)));
    has_impossible = has_impossible || sample.kind == Sample::Kind::impossible;
  }
  const double reach = largest > 0 ? largest : 1;
  const Scale scale{.low = -reach, .high = reach, .above = red};
  const auto tile_of = [&](const Sample& sample) {
    return tile(sample, sample.side_effect, scale);
  };
  HeatMap map{.title = "The side effect"};
  map.svg = Plot(landscape).draw(map.title, scale, tile_of);
  map.caption = prose(
      "The log of {} over $g$ at the first possible split of the same size, usually "
      "{}. It is 0 everywhere if there is no side effect.{}{}{}",
      {math(build::call("g", {build::name("n0"), build::name("n1")})),
       math(build::call("g", {build::name("n"), build::numeral(0)})),
       words(has_impossible ? " Black worlds are made impossible." : ""),
       words(landscape.counterexample.empty() ? "" : " Rings mark the counterexample."),
       words(landscape.counts.back() >= landscape.counts.size() ? " The axes skip some counts."
                                                                : "")});
  return map;
}

}  // namespace

std::vector<HeatMap> heat_maps(const Landscape& landscape) {
  std::vector<HeatMap> maps;
  if (landscape.child) {
    maps.push_back(aggregator_map(landscape));
  }
  maps.push_back(side_effect_map(landscape));
  return maps;
}

}  // namespace aggcheck::reports
