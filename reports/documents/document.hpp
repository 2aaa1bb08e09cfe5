// A small document, which can be rendered as text, LaTeX or HTML.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/verdicts/explanation/landscape.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck::reports {

/// Whatever it holds, a run never becomes markup.
struct Run {
  enum class Kind { words, code, math, logic };

  Kind kind = Kind::words;
  /// Of all but `logic`: how it reads as plain text.
  std::string text;
  /// Of `math`.
  Expression expression;
  /// Of `logic`.
  Formula formula;
};

using Text = std::vector<Run>;

[[nodiscard]] Text words(std::string text);
[[nodiscard]] Text code(std::string text);
/// An expression too long to read is replaced by a note of its length.
[[nodiscard]] Text math(Expression expression);
/// A name alone, such as `n0` or `theta`.
[[nodiscard]] Text symbol(std::string name);
[[nodiscard]] Text logic(Formula formula);

/// Words with symbols between dollar signs, and the next argument for each `{}` outside them.
/// The pattern must be the program's own: a user's text goes in as an argument.
[[nodiscard]] Text prose(std::string_view pattern, const std::vector<Text>& arguments = {});
[[nodiscard]] Text join(const std::vector<Text>& items, const std::string& separator = ", ");

struct Heading {
  std::string text;
  /// 1 or 2.
  int level = 1;
};

struct Paragraph {
  Text text;
};

/// Mathematics on a line of its own.
struct Display {
  Text text;
};

struct Table {
  std::vector<Text> header;
  std::vector<std::vector<Text>> rows;
  /// Says how many rows were cut, if any were.
  std::string note;
};

/// A Landscape is drawn as heat maps, in HTML only.
using Block = std::variant<Heading, Paragraph, Display, Table, Landscape>;
using Blocks = std::vector<Block>;

/// Both parts have only paragraphs and tables.
struct Proposition {
  Blocks statement;
  Blocks proof;
};

struct Document {
  std::string title;
  /// The conclusion, which stands out, and its colour.
  Text lead;
  Answer answer = Answer::undecided;
  /// In LaTeX only, where it comes before the blocks.
  std::optional<Proposition> proposition;
  Blocks blocks;
};

[[nodiscard]] std::string render_text(const Document& document);
/// A complete file, for pdflatex with the packages of a basic installation.
[[nodiscard]] std::string render_latex(const Document& document);
/// A part of a file, to be included in another. A comment says which packages it needs.
[[nodiscard]] std::string render_latex(const Proposition& proposition);
/// One page that loads nothing and runs nothing.
[[nodiscard]] std::string render_html(const Document& document);

/// A text as `render_text` writes it, on one line.
[[nodiscard]] std::string plain(const Text& text);

}  // namespace aggcheck::reports
