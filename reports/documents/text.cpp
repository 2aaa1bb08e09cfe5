// A document as plain text.
#include <algorithm>

#include "formulas/writing/printer.hpp"
#include "reports/documents/document.hpp"

namespace aggcheck::reports {
namespace {

constexpr std::size_t line_width = 96;
/// A longer cell does not widen its column: it pushes the rest of its own row aside.
constexpr std::size_t widest_column = 72;

/// In characters of UTF-8.
std::size_t width(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

/// Lines break between words, never inside mathematics.
std::string wrapped(const Text& text) {
  std::vector<std::string> units(1);
  for (const Run& run : text) {
    for (const char c : plain({run})) {
      if (c == ' ' && run.kind == Run::Kind::words) {
        units.emplace_back();
      } else {
        units.back() += c;
      }
    }
  }
  std::string lines;
  std::size_t column = 0;
  for (const std::string& unit : units) {
    if (column > 0) {
      const bool fits = column + 1 + width(unit) <= line_width;
      lines += fits ? ' ' : '\n';
      column = fits ? column + 1 : 0;
    }
    lines += unit;
    column += width(unit);
  }
  return lines + "\n";
}

std::string underlined(const std::string& text, char rule) {
  return text + "\n" + std::string(std::min(width(text), line_width), rule) + "\n";
}

std::string table_line(const std::vector<Text>& cells, const std::vector<std::size_t>& widths) {
  std::string line;
  std::size_t start = 2;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    line += std::string(std::max(start, width(line) + 2) - width(line), ' ') + plain(cells[column]);
    start += widths[column] + 3;
  }
  return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
}

std::string as_text(const Table& table) {
  std::vector<std::size_t> widths;
  std::vector<Text> rules;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t widest = width(plain(table.header[column]));
    for (const std::vector<Text>& row : table.rows) {
      const std::size_t needed = width(plain(row[column]));
      widest = needed > widest_column ? widest : std::max(widest, needed);
    }
    widths.push_back(widest);
    rules.push_back(words(std::string(widest, '-')));
  }
  std::string text = table_line(table.header, widths) + table_line(rules, widths);
  for (const std::vector<Text>& row : table.rows) {
    text += table_line(row, widths);
  }
  return table.note.empty() ? text : text + "  (" + table.note + ")\n";
}

std::string as_text(const Heading& heading) {
  return underlined(heading.text, heading.level == 1 ? '=' : '-');
}

std::string as_text(const Paragraph& paragraph) {
  return wrapped(paragraph.text);
}

std::string as_text(const Display& display) {
  return "    " + plain(display.text) + "\n";
}

std::string as_text(const Landscape& /*landscape*/) {
  return "";
}

}  // namespace

std::string plain(const Text& text) {
  std::string line;
  for (const Run& run : text) {
    line += run.kind == Run::Kind::logic ? to_string(run.formula) : run.text;
  }
  return line;
}

std::string render_text(const Document& document) {
  std::string text = document.title + "\n\n" + wrapped(document.lead);
  for (const Block& block : document.blocks) {
    const std::string part = std::visit([](const auto& item) { return as_text(item); }, block);
    text += part.empty() ? "" : "\n" + part;
  }
  return text;
}

}  // namespace aggcheck::reports
