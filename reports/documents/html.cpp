// A document as one HTML page.
#include <fmt/format.h>

#include "reports/documents/document.hpp"
#include "reports/documents/heat_maps.hpp"
#include "reports/documents/mathml.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::string_view style_sheet = R"(
body { margin: 0; background: #fff; color: #1d232a; font: 16px/1.55 system-ui, sans-serif; }
main { max-width: 56rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; }
h1 { font-size: 1.5rem; margin: 0 0 1rem; overflow-wrap: anywhere; }
h2 { font-size: 1.2rem; margin: 2rem 0 .5rem; padding-bottom: .2rem; border-bottom: 1px solid #d8dde3; }
h3 { font-size: 1rem; margin: 1.5rem 0 .4rem; }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math; font-size: 1.15em; }
code { font-size: .92em; }
.lead { padding: .7rem 1rem; border-left: 5px solid; border-radius: 4px; font-size: 1.05rem; }
.yes { background: #e9f6ec; border-color: #25803c; }
.no { background: #fdecea; border-color: #c0362c; }
.undecided { background: #fff6df; border-color: #b98400; }
.display { text-align: center; overflow-x: auto; padding: .3rem 0; }
.display math, td math { math-style: normal; }
.table { overflow-x: auto; margin: .8rem 0; }
table { border-collapse: collapse; }
th, td { padding: .35rem 1.6rem .35rem .5rem; text-align: left; vertical-align: baseline; }
th { font-weight: 600; border-bottom: 1.5px solid #59636e; }
td { border-bottom: 1px solid #e3e7eb; }
.note, figcaption { color: #59636e; font-size: .88rem; }
.maps { display: flex; flex-wrap: wrap; gap: .5rem 2rem; }
figure { flex: 1 1 20rem; margin: .5rem 0; }
figure b { color: #1d232a; }
svg { width: 100%; height: auto; font-size: 11px; }
)";

std::string as_html(const Text& text) {
  std::string result;
  for (const Run& run : text) {
    switch (run.kind) {
      case Run::Kind::words:
        result += html_text(run.text);
        break;
      case Run::Kind::code:
        result += "<code>" + html_text(run.text) + "</code>";
        break;
      case Run::Kind::math:
        result += to_mathml(run.expression);
        break;
      case Run::Kind::logic:
        result += to_mathml(run.formula);
        break;
    }
  }
  return result;
}

std::string table_row(const std::vector<Text>& cells, std::string_view tag) {
  std::string row = "<tr>";
  for (const Text& cell : cells) {
    row += fmt::format("<{0}>{1}</{0}>", tag, as_html(cell));
  }
  return row + "</tr>\n";
}

std::string as_html(const Table& table) {
  std::string rows = table_row(table.header, "th");
  for (const std::vector<Text>& row : table.rows) {
    rows += table_row(row, "td");
  }
  const std::string note =
      table.note.empty() ? "" : "<p class=\"note\">" + html_text(table.note) + "</p>\n";
  return "<div class=\"table\"><table>\n" + rows + "</table></div>\n" + note;
}

std::string as_html(const Heading& heading) {
  return fmt::format("<h{0}>{1}</h{0}>\n", heading.level + 1, html_text(heading.text));
}

std::string as_html(const Paragraph& paragraph) {
  return "<p>" + as_html(paragraph.text) + "</p>\n";
}

std::string as_html(const Display& display) {
  return "<p class=\"display\">" + as_html(display.text) + "</p>\n";
}

std::string as_html(const Landscape& landscape) {
  std::string figures;
  for (const HeatMap& map : heat_maps(landscape)) {
    figures += fmt::format("<figure>\n{}<figcaption><b>{}.</b> {}</figcaption>\n</figure>\n",
                           map.svg, html_text(map.title), as_html(map.caption));
  }
  return "<div class=\"maps\">\n" + figures + "</div>\n";
}

}  // namespace

std::string render_html(const Document& document) {
  std::string body;
  for (const Block& block : document.blocks) {
    body += std::visit([](const auto& item) { return as_html(item); }, block);
  }
  const char* tone = document.answer == Answer::yes  ? "yes"
                     : document.answer == Answer::no ? "no"
                                                     : "undecided";
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body><main>
<h1>{0}</h1>
<p class="lead {2}">{3}</p>
{4}</main></body>
</html>
)",
                     html_text(document.title), style_sheet, tone, as_html(document.lead), body);
}

}  // namespace aggcheck::reports
