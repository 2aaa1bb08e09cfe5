// Tokens, and a cursor over them. Nothing here knows a grammar, so every reader can use it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "formulas/syntax/diagnostic.hpp"
#include "formulas/syntax/rational.hpp"
#include "formulas/syntax/unicode.hpp"

namespace aggcheck {

struct Token {
  /// A number has no sign and no final point. A symbol is an operator such as `<=>`, `>=` or
  /// `...`, or else any one character.
  enum class Kind : std::uint8_t { name, number, quoted, symbol, end };

  Kind kind = Kind::end;
  /// Space, a comment or a line break comes before it.
  bool spaced = true;
  /// True also at the end of the text.
  bool starts_line = true;
  /// Where it is written in the source.
  std::uint32_t offset = 0;
  /// Its plain text, which lasts as long as a copy of the cursor does.
  std::string_view text;

  [[nodiscard]] bool is(std::string_view spelling) const { return text == spelling; }
  /// Whether it is `word`, which is in lower case, in any letter case.
  [[nodiscard]] bool is_keyword(std::string_view word) const;
  [[nodiscard]] bool is_name() const { return kind == Kind::name; }
  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_end() const { return kind == Kind::end; }
};

/// `//` and `/* */` are always comments.
struct CommentStyle {
  /// `#` begins a comment too, unless it begins a native directive.
  bool hash = false;
  bool nested = false;
};

/// A position in a text. It makes tokens on demand, so a copy is a cheap way to look ahead.
class TokenCursor {
 public:
  /// Throws InputError if the text is binary or over the limit on input.
  explicit TokenCursor(std::shared_ptr<const Source> source, CommentStyle comments = {});

  [[nodiscard]] const Token& peek() const { return token_; }
  /// The token that many places after the current one.
  [[nodiscard]] Token peek(std::size_t ahead) const;
  /// Returns the current token and moves on.
  Token next();
  /// Moves on if the current token is `spelling`.
  bool accept(std::string_view spelling);
  /// Likewise, but any other token is an error.
  Token expect(std::string_view spelling, std::string hint = "");
  /// Takes the bracket that matches `open`. If the statement ends first, the error is at `open`.
  void close(const Token& open, std::string_view expected = "')'");
  /// Moves to the first token of a later line.
  void skip_line();

  /// Takes a name, or fails saying that `what` was expected.
  Token name(std::string_view what);
  /// Takes a number, exactly. A decimal comma is not noticed: in a list it is a separator.
  Rational number();
  /// Takes a whole number of at most `limit`; `what` is such as "the count".
  std::uint64_t whole_number(std::string_view what, std::uint64_t limit);
  /// Fails if the cursor is at a number such as `1,5`.
  void refuse_decimal_comma() const;

  [[nodiscard]] Span span(const Token& token) const;
  /// From `first` to the last token that was taken.
  [[nodiscard]] Span span_from(const Token& first) const;
  /// The plain text of that span.
  [[nodiscard]] std::string_view text_from(const Token& first) const;
  /// The token as the user wrote it, such as `∧` for `^`.
  [[nodiscard]] std::string_view written(const Token& token) const;
  /// What the user wrote between the marks of a quoted token.
  [[nodiscard]] std::string_view unquoted(const Token& token) const;

  [[noreturn]] void fail(const Token& token, std::string message, std::string hint = "") const;
  /// Fails with "expected ..., but found ..." at the current token.
  [[noreturn]] void unexpected(std::string_view expected, std::string hint = "") const;

 private:
  /// Where the token begins in the plain text.
  [[nodiscard]] std::size_t position(const Token& token) const;
  [[nodiscard]] Span span_of(std::string_view part) const;
  [[nodiscard]] Token scan(std::size_t from) const;
  [[nodiscard]] std::size_t comment_length(std::size_t at) const;

  std::shared_ptr<const Source> source_;
  std::shared_ptr<const PlainText> plain_;
  std::string_view text_;
  CommentStyle comments_;
  Token token_;
  /// The end of the last token taken, in the plain text.
  std::size_t taken_ = 0;
};

}  // namespace aggcheck
