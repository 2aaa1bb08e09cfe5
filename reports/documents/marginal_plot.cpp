// The picture of `marginal --plot`: one self-contained SVG file.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "reports/documents/mathml.hpp"
#include "reports/marginal_report.hpp"

namespace aggcheck::reports {
namespace {

constexpr double plot_left = 64;
constexpr double plot_right = 616;
constexpr double plot_top = 24;
constexpr double plot_bottom = 324;
constexpr double legend_top = 388;
constexpr double line_height = 20;
constexpr std::size_t most_dots = 60;
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

std::string label(double x, double y, std::string_view anchor, const std::string& text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                     html_text(text));
}

std::string level_line(double from, double to, double y, std::string_view colour, bool dashed) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}H{:.1f}\" stroke=\"{}\"{}/>\n", from, y, to, colour,
                     dashed ? R"( stroke-dasharray="6 4")" : "");
}

double y_of(double probability) {
  return plot_bottom - probability * (plot_bottom - plot_top);
}

double x_of(std::uint64_t size, Interval sizes) {
  const auto width = static_cast<double>(sizes.high - sizes.low);
  const double share = sizes.single() ? 0.5 : static_cast<double>(size - sizes.low) / width;
  return plot_left + share * (plot_right - plot_left);
}

/// The least of 1, 2, 5, 10, 20, ... that gives at most ten steps.
std::uint64_t tick_step(std::uint64_t width) {
  for (std::uint64_t scale = 1;; scale *= 10) {
    for (const std::uint64_t step : {scale, 2 * scale, 5 * scale}) {
      if (width <= 10 * step) {
        return step;
      }
    }
  }
}

std::string frame(Interval sizes, const std::string& population) {
  std::string svg;
  for (const double probability : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    svg += level_line(plot_left, plot_right, y_of(probability), "#ddd", false);
    svg += label(plot_left - 8, y_of(probability) + 4, "end", fmt::format("{}", probability));
  }
  const std::uint64_t step = tick_step(sizes.high - sizes.low);
  for (std::uint64_t size = (sizes.low + step - 1) / step * step; size <= sizes.high;
       size += step) {
    svg += label(x_of(size, sizes), plot_bottom + 18, "middle", std::to_string(size));
  }
  return svg +
         label((plot_left + plot_right) / 2, plot_bottom + 40, "middle", "size of " + population);
}

std::string curve(const MarginalSeries& series, DomainId along, Interval sizes,
                  std::string_view colour) {
  std::string path;
  std::string dots;
  bool drawing = false;
  for (const MarginalRow& row : series.rows) {
    const bool known = row.probability && row.probability->ball;
    if (known) {
      const double x = x_of(row.sizes[along], sizes);
      const double y = y_of(row.probability->ball->approximate());
      path += fmt::format("{}{:.1f} {:.1f}", drawing ? 'L' : 'M', x, y);
      dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"/>)", x, y);
    }
    drawing = known;
  }
  return fmt::format(
      "<path d=\"{0}\" fill=\"none\" stroke=\"{1}\" stroke-width=\"2\"/>\n<g "
      "fill=\"{1}\">{2}</g>\n",
      path, colour, series.rows.size() <= most_dots ? dots : "");
}

}  // namespace

std::string marginal_svg(const MarginalTable& report, DomainId along) {
  const std::vector<MarginalRow>& rows = report.series[0].rows;
  const Interval sizes{rows.front().sizes[along], rows.back().sizes[along]};
  std::string body = frame(sizes, report.vocabulary.populations[along].name);
  double legend = legend_top;
  const auto explain = [&](std::string_view colour, bool dashed, const std::string& text) {
    body += level_line(plot_left, plot_left + 28, legend - 4, colour, dashed);
    body += label(plot_left + 36, legend, "start", text);
    legend += line_height;
  };
  for (std::size_t index = 0; index < report.series.size(); ++index) {
    const MarginalSeries& series = report.series[index];
    const std::string_view colour = colours.at(index % colours.size());
    body += curve(series, along, sizes, colour);
    explain(colour, false, probability_name(series, report.conditioning));
    if (series.class_level && series.class_level->ball) {
      body += level_line(plot_left, plot_right, y_of(series.class_level->ball->approximate()),
                         colour, true);
      explain(colour, true, "class level: " + decimal_text(*series.class_level));
    }
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"648\" height=\"{0}\" "
      "viewBox=\"0 0 648 {0}\" font-family=\"sans-serif\" font-size=\"13\">\n"
      "<title>The marginal against the size</title>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{1}</svg>\n",
      legend, body);
}

}  // namespace aggcheck::reports
