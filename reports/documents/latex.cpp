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
\usepackage{amsmath,amsthm,array,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\emergencystretch}{4em}
\renewcommand{\arraystretch}{1.35}
% A letter that the fonts lack becomes a question mark instead of an error.
\makeatletter
\def\UTFviii@undefined@err#1{?}
\def\TextSymbolUnavailable#1{?}
\makeatother
\begin{document}
)";

constexpr std::string_view requirements =
    "% To \\input into a document that has \\usepackage{amsmath,amsthm,array}.\n";

/// About how many characters fit on a line: of our own page, and of a paper's, which is narrower.
constexpr double own_width = 100;
constexpr double paper_width = 72;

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
std::string column_types(const Table& table, double page_width) {
  std::vector<double> widths;
  double natural = 0;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t widest = plain(table.header[column]).size();
    for (const std::vector<Text>& row : table.rows) {
      widest = std::max(widest, plain(row[column]).size());
    }
    natural += static_cast<double>(widest) + 5;
    widths.push_back(std::min(static_cast<double>(widest) + 5, page_width / 2));
  }
  const double total = std::accumulate(widths.begin(), widths.end(), 0.0);
  const bool fits = natural <= page_width;
  std::string types;
  for (const double width : widths) {
    types +=
        fits
            ? "l"
            : fmt::format(
                  R"(>{{\raggedright\arraybackslash}}p{{\dimexpr{:.3f}\linewidth-2\tabcolsep\relax}})",
                  0.99 * width / total);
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
                                 column_types(table, own_width), table_row(table.header));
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

/// A longtable cannot stand in a paper with two columns.
std::string as_tabular(const Table& table) {
  std::string text = fmt::format("\\begin{{center}}\n\\begin{{tabular}}{{{}}}\n{}\\hline\n",
                                 column_types(table, paper_width), table_row(table.header));
  for (const std::vector<Text>& row : table.rows) {
    text += table_row(row);
  }
  return text + "\\end{tabular}\n\\end{center}\n";
}

/// Text goes on after a table without a new paragraph.
std::string environment(std::string_view name, const Blocks& blocks) {
  std::string text;
  bool after_paragraph = false;
  for (const Block& block : blocks) {
    const auto* paragraph = std::get_if<Paragraph>(&block);
    text += paragraph != nullptr && after_paragraph ? "\n" : "";
    text += paragraph != nullptr ? as_latex(*paragraph) : as_tabular(std::get<Table>(block));
    after_paragraph = paragraph != nullptr;
  }
  return fmt::format("\\begin{{{0}}}\\setlength{{\\emergencystretch}}{{4em}}%\n{1}\\end{{{0}}}\n",
                     name, text);
}

std::string as_latex(const Proposition& proposition) {
  return "\\ifcsname proposition\\endcsname\\else\\newtheorem{proposition}{Proposition}\\fi\n" +
         environment("proposition", proposition.statement) +
         environment("proof", proposition.proof);
}

}  // namespace

std::string render_latex(const Proposition& proposition) {
  return std::string(requirements) + as_latex(proposition);
}

std::string render_latex(const Document& document) {
  std::string text = fmt::format("{}{{\\LARGE {}\\par}}\n\n\\textbf{{{}}}\n", preamble,
                                 breakable(document.title), as_latex(document.lead));
  if (document.proposition) {
    text += "\n" + as_latex(*document.proposition);
  }
  for (const Block& block : document.blocks) {
    text += "\n" + std::visit([](const auto& item) { return as_latex(item); }, block);
  }
  return text + "\n\\end{document}\n";
}

}  // namespace aggcheck::reports
