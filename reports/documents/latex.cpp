// A document as LaTeX.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "formulas/writing/printer.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::string_view preamble = R"(\documentclass{article}
\usepackage[a4paper,margin=2.2cm]{geometry}
\usepackage{amsmath,array,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\emergencystretch}{4em}
\renewcommand{\arraystretch}{1.35}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep\relax}}
% A letter that the fonts lack becomes a question mark instead of an error.
\makeatletter
\def\UTFviii@undefined@err#1{?}
\def\TextSymbolUnavailable#1{?}
\makeatother
\begin{document}
)";

/// About how many characters fit on a line.
constexpr double page_width = 100;

std::string as_latex(const Text& text) {
  std::string result;
  for (const Run& run : text) {
    switch (run.kind) {
      case Run::Kind::words:
        result += latex_text(run.text);
        break;
      case Run::Kind::code:
        result += fmt::format(R"(\texttt{{{}}})", latex_text(run.text));
        break;
      case Run::Kind::math:
        result += fmt::format(R"(\({}\))", to_latex(run.expression));
        break;
      case Run::Kind::logic:
        result += fmt::format(R"(\({}\))", to_latex(run.formula));
        break;
    }
  }
  return result;
}

/// Natural widths if they fit. Otherwise columns wrap, and share the line by their lengths.
std::string column_types(const Table& table) {
  std::vector<double> widths;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t widest = plain(table.header[column]).size();
    for (const std::vector<Text>& row : table.rows) {
      widest = std::max(widest, plain(row[column]).size());
    }
    widths.push_back(std::min(static_cast<double>(widest) + 5, page_width / 2));
  }
  const double total = std::accumulate(widths.begin(), widths.end(), 0.0);
  const bool fits = total <= page_width && std::ranges::max(widths) < page_width / 2;
  std::string types;
  for (const double width : widths) {
    types += fits ? "l" : fmt::format("L{{{:.3f}}}", 0.99 * width / total);
  }
  return types;
}

// The braces keep a row's first character from being taken for an argument of the line break.
std::string table_row(const std::vector<Text>& cells) {
  std::vector<std::string> texts;
  texts.reserve(cells.size());
  for (const Text& cell : cells) {
    texts.push_back(as_latex(cell));
  }
  return fmt::format("{{}}{} \\\\\n", fmt::join(texts, " & "));
}

std::string as_latex(const Table& table) {
  std::string text = fmt::format("\\begin{{longtable}}{{{}}}\n\\hline\n{}\\hline\n\\endhead\n",
                                 column_types(table), table_row(table.header));
  for (const std::vector<Text>& row : table.rows) {
    text += table_row(row);
  }
  text += "\\hline\n\\end{longtable}\n";
  return table.note.empty() ? text : text + "(" + latex_text(table.note) + ")\n";
}

/// A long path may break after each slash.
std::string breakable(const std::string& path) {
  std::string text;
  for (const char c : latex_text(path)) {
    text += c == '/' ? R"(/\allowbreak{})" : std::string(1, c);
  }
  return text;
}

std::string as_latex(const Heading& heading) {
  return fmt::format("\\{}*{{{}}}\n", heading.level == 1 ? "section" : "subsection",
                     latex_text(heading.text));
}

std::string as_latex(const Paragraph& paragraph) {
  return as_latex(paragraph.text) + "\n";
}

// Unlike a displayed equation, a centred line breaks when it is too long.
std::string as_latex(const Display& display) {
  return "\\begin{center}\n" + as_latex(display.text) + "\n\\end{center}\n";
}

std::string as_latex(const Landscape& /*landscape*/) {
  return "";
}

}  // namespace

std::string render_latex(const Document& document) {
  std::string text = fmt::format("{}{{\\LARGE {}\\par}}\n\n\\textbf{{{}}}\n", preamble,
                                 breakable(document.title), as_latex(document.lead));
  for (const Block& block : document.blocks) {
    text += "\n" + std::visit([](const auto& item) { return as_latex(item); }, block);
  }
  return text + "\n\\end{document}\n";
}

}  // namespace aggcheck::reports
