#include "formulas/reading/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formulas/budget.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

using namespace std::string_view_literals;

/// Longer spellings come before their prefixes.
constexpr std::array operators = {"<=>"sv, "<->"sv, "=/="sv, "..."sv, "=>"sv, "->"sv, "<="sv,
                                  ">="sv,  "!="sv,  "=="sv,  "=<"sv,  "<>"sv, ".."sv, ":-"sv,
                                  ":="sv,  "**"sv,  "++"sv,  "&&"sv,  "||"sv};

struct QuotationMarks {
  std::string_view open;
  std::string_view close;
  /// What cannot stand between them. No name holds both ASCII marks, so each can be written out.
  std::string_view barred;
};

constexpr std::array<QuotationMarks, 4> quotation_marks = {
    {{"\"", "\"", "\r\n"}, {"'", "'", "\r\n"}, {"“", "”", "\"\r\n"}, {"‘", "’", "'\r\n"}}};

constexpr std::array native_directives = {"#child "sv, "#hidden "sv, "#param "sv, "#distinct"sv};

unsigned byte_at(std::string_view text, std::size_t at) {
  return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
}

bool is_digit(unsigned c) {
  return c >= '0' && c <= '9';
}
char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

template <typename Spellings>
std::size_t prefix_length(std::string_view text, const Spellings& spellings) {
  for (const std::string_view spelling : spellings) {
    if (text.front() == spelling.front() && text.starts_with(spelling)) {
      return spelling.size();
    }
  }
  return 0;
}

/// The bytes of the first character if it is a letter. Beyond ASCII, all but the blocks of
/// punctuation and mathematical signs count as letters.
std::size_t letter_length(std::string_view text) {
  const unsigned c = byte_at(text, 0);
  if (c < 0x80) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ? 1 : 0;
  }
  const std::size_t length = character_length(text);
  return length == 1 || c == 0xC2 || c == 0xE2 || c >= 0xEF ? 0 : length;
}

std::size_t name_length(std::string_view text) {
  std::size_t at = letter_length(text);
  for (std::size_t step = at; step > 0; at += step) {
    const unsigned c = byte_at(text, at);
    step = is_digit(c) || c == '\'' ? 1 : letter_length(text.substr(at));
  }
  return at;
}

std::size_t after_digits(std::string_view text, std::size_t at) {
  while (is_digit(byte_at(text, at))) {
    ++at;
  }
  return at;
}

std::size_t after_exponent(std::string_view text, std::size_t at) {
  if (byte_at(text, at) != 'e' && byte_at(text, at) != 'E') {
    return at;
  }
  const bool sign = byte_at(text, at + 1) == '+' || byte_at(text, at + 1) == '-';
  const std::size_t digits = at + (sign ? 2 : 1);
  return is_digit(byte_at(text, digits)) ? after_digits(text, digits) : at;
}

// A point with nothing after it is left alone, because it may end a hard formula: `x = 1.`
std::size_t number_length(std::string_view text) {
  const std::size_t whole = after_digits(text, 0);
  if (byte_at(text, whole) != '.') {
    return after_exponent(text, whole);
  }
  const std::size_t end = after_exponent(text, after_digits(text, whole + 1));
  return end == whole + 1 ? whole : end;
}

std::size_t quoted_length(std::string_view text) {
  for (const QuotationMarks& marks : quotation_marks) {
    if (!text.starts_with(marks.open)) {
      continue;
    }
    for (std::size_t at = marks.open.size();
         at < text.size() && marks.barred.find(text[at]) == std::string_view::npos; ++at) {
      if (text.substr(at).starts_with(marks.close)) {
        return at + marks.close.size();
      }
    }
  }
  return 0;
}

/// A file for another tool has its directives in comments, as in `// aggcheck: #child B`. This is
/// the length of what comes before the directive, or 0 for any other text.
std::size_t directive_comment_length(std::string_view text) {
  if (!text.starts_with("//") && !text.starts_with('#')) {
    return 0;
  }
  const auto after_blanks = [&](std::size_t at) {
    return std::min(text.find_first_not_of(" \t", at), text.size());
  };
  constexpr std::string_view mark = "aggcheck:";
  const std::size_t start = after_blanks(text.front() == '#' ? 1 : 2);
  if (!std::ranges::equal(text.substr(start, mark.size()), mark, {}, to_lower)) {
    return 0;
  }
  const std::size_t end = after_blanks(start + mark.size());
  return byte_at(text, end) == '#' ? end : 0;
}

/// The line of a net that follows `#spec` may begin with `#` itself.
bool ends_in_spec(std::string_view text) {
  constexpr std::string_view mark = "#spec";
  const std::string_view words = text.substr(0, text.find_last_not_of(" \t") + 1);
  return words.size() >= mark.size() &&
         std::ranges::equal(words.substr(words.size() - mark.size()), mark, {}, to_lower);
}

std::pair<Token::Kind, std::size_t> classify(std::string_view text) {
  if (text.empty()) {
    return {Token::Kind::end, 0};
  }
  if (const std::size_t length = name_length(text)) {
    return {Token::Kind::name, length};
  }
  if (is_digit(byte_at(text, text.front() == '.' ? 1 : 0))) {
    return {Token::Kind::number, number_length(text)};
  }
  if (const std::size_t length = quoted_length(text)) {
    return {Token::Kind::quoted, length};
  }
  return {Token::Kind::symbol, std::max(prefix_length(text, operators), character_length(text))};
}

std::string describe(const Token& token, std::string_view written) {
  if (token.is_end()) {
    return "the end of the text";
  }
  const std::optional<char32_t> character = code_point(written);
  if (!character) {
    return fmt::format("the byte 0x{:02X}, which is not UTF-8 text", byte_at(written, 0));
  }
  const auto code = static_cast<std::uint32_t>(*character);
  if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
    return fmt::format("the control character U+{:04X}", code);
  }
  if (code > 0x7F && written.size() == character_length(written)) {
    return fmt::format("'{}' (U+{:04X})", written, code);
  }
  return fmt::format("'{}'", written);
}

}  // namespace

bool Token::is_keyword(std::string_view word) const {
  return kind == Kind::name && std::ranges::equal(text, word, {}, to_lower);
}

TokenCursor::TokenCursor(std::shared_ptr<const Source> source, CommentStyle comments)
    : source_(std::move(source)), text_(source_->text), comments_(comments) {
  if (text_.size() > max_input_bytes) {
    throw InputError({.span = {source_},
                      .message = fmt::format("the input is longer than {} MB", max_input_megabytes),
                      .hint = "that is the limit on one file"});
  }
  if (text_.find('\0') != std::string_view::npos) {
    // The bytes are not worth showing, so the place is in an empty copy.
    const auto blank = std::make_shared<const Source>(Source{.name = source_->name});
    throw InputError({.span = {blank, 0, 1},
                      .message = "this is a binary file, not text: it holds zero bytes",
                      .hint = "if it is text in UTF-16 (\"Unicode\"), save it as UTF-8"});
  }
  plain_ = std::make_shared<const PlainText>(text_);
  text_ = plain_->text();
  token_ = scan(0);
}

std::size_t TokenCursor::comment_length(std::size_t at) const {
  const std::string_view rest = text_.substr(at);
  if (rest.starts_with("//") ||
      (comments_.hash && rest.front() == '#' && prefix_length(rest, native_directives) == 0 &&
       !ends_in_spec(text_.substr(0, at)))) {
    return line_length(rest);
  }
  if (!rest.starts_with("/*")) {
    return 0;
  }
  std::size_t depth = 1;
  for (std::size_t end = 2; end + 1 < rest.size(); ++end) {
    if (rest[end] == '*' && rest[end + 1] == '/') {
      ++end;
      if (--depth == 0) {
        return end + 1;
      }
    } else if (comments_.nested && rest[end] == '/' && rest[end + 1] == '*') {
      ++end;
      ++depth;
    }
  }
  fail({.text = rest.substr(0, 2)}, "this comment is never closed", "end it with */");
}

Token TokenCursor::scan(std::size_t from) const {
  std::size_t at = from;
  while (at < text_.size()) {
    if (const std::size_t length = directive_comment_length(text_.substr(at))) {
      at += length;
      break;
    }
    const unsigned c = byte_at(text_, at);
    std::size_t blank = c == ' ' || (c >= '\t' && c <= '\r') ? 1 : 0;
    if (c == '/' || c == '#') {
      blank = comment_length(at);
    }
    if (blank == 0) {
      break;
    }
    at += blank;
  }
  const auto [kind, length] = classify(text_.substr(at));
  const bool starts_line = from == 0 || kind == Token::Kind::end ||
                           line_length(text_.substr(from, at - from)) < at - from;
  return {.kind = kind,
          .spaced = at > from || starts_line,
          .starts_line = starts_line,
          .offset = static_cast<std::uint32_t>(plain_->written_offset(at)),
          .text = text_.substr(at, length)};
}

Token TokenCursor::peek(std::size_t ahead) const {
  Token token = token_;
  for (std::size_t step = 0; step < ahead; ++step) {
    token = scan(position(token) + token.text.size());
  }
  return token;
}

Token TokenCursor::next() {
  const Token taken = token_;
  if (!taken.is_end()) {
    taken_ = position(taken) + taken.text.size();
    token_ = scan(taken_);
  }
  return taken;
}

bool TokenCursor::accept(std::string_view spelling) {
  const bool found = token_.is(spelling);
  if (found) {
    next();
  }
  return found;
}

Token TokenCursor::expect(std::string_view spelling, std::string hint) {
  if (!token_.is(spelling)) {
    unexpected(fmt::format("'{}'", spelling), std::move(hint));
  }
  return next();
}

void TokenCursor::close(const Token& open, std::string_view expected) {
  const std::string_view closing = open.is("(") ? ")" : open.is("[") ? "]" : "}";
  if (accept(closing)) {
    return;
  }
  if (token_.starts_line || token_.is(".")) {
    fail(open, fmt::format("this '{}' is never closed", open.text),
         fmt::format("the brackets are unbalanced: add the missing '{}'", closing));
  }
  unexpected(expected, fmt::format("the bracket '{}' before it is still open", open.text));
}

void TokenCursor::skip_line() {
  taken_ = position(token_) + line_length(text_.substr(position(token_)));
  token_ = scan(taken_);
}

Token TokenCursor::name(std::string_view what) {
  if (!token_.is_name()) {
    unexpected(what, "a name begins with a letter");
  }
  return next();
}

Rational TokenCursor::number() {
  if (!token_.is_number()) {
    unexpected("a number", "write it as in 1.5 or 2e-3");
  }
  const Token digits = next();
  try {
    return parse_decimal(digits.text).value();
  } catch (const BudgetExceeded& limit) {
    fail(digits, limit.what(), "numbers are kept exactly, so their length has a limit");
  }
}

std::uint64_t TokenCursor::whole_number(std::string_view what, std::uint64_t limit) {
  const Token digits = token_;
  if (!digits.is_number() || after_digits(digits.text, 0) < digits.text.size()) {
    unexpected(what, "it must be a whole number, not negative, written in digits");
  }
  const Integer value = cln::numerator(number());
  if (value > Integer(static_cast<unsigned long>(limit))) {
    fail(digits, fmt::format("{} is over the limit of {}", what, limit), "use a smaller number");
  }
  return cln::cl_I_to_ulong(value);
}

void TokenCursor::refuse_decimal_comma() const {
  if (!token_.is_number() || byte_at(text_, position(token_) + token_.text.size()) != ',') {
    return;
  }
  if (const Token fraction = peek(2); fraction.is_number() && !fraction.spaced) {
    fail(peek(1), "a number has a decimal comma",
         fmt::format("write it with a point: {}.{}", token_.text, fraction.text));
  }
}

std::size_t TokenCursor::position(const Token& token) const {
  return static_cast<std::size_t>(token.text.data() - text_.data());
}

Span TokenCursor::span_of(std::string_view part) const {
  const std::string_view original = plain_->written(part);
  return {source_, static_cast<std::uint32_t>(original.data() - source_->text.data()),
          static_cast<std::uint32_t>(original.size())};
}

Span TokenCursor::span(const Token& token) const {
  // An error at the end of the text is shown just after the last token.
  if (token.is_end() && token.text.empty()) {
    return {source_, static_cast<std::uint32_t>(plain_->written_offset(taken_)), 1};
  }
  return span_of(token.text);
}

Span TokenCursor::span_from(const Token& first) const {
  return span_of(text_from(first));
}

std::string_view TokenCursor::text_from(const Token& first) const {
  const std::size_t begin = position(first);
  return taken_ > begin ? text_.substr(begin, taken_ - begin) : first.text;
}

std::string_view TokenCursor::written(const Token& token) const {
  return plain_->written(token.text);
}

std::string_view TokenCursor::unquoted(const Token& token) const {
  // The two marks of a pair have the same length.
  const std::size_t mark = character_length(token.text);
  const std::string_view whole = written(token);
  const std::size_t open = plain_->written(token.text.substr(0, mark)).size();
  const std::size_t close = plain_->written(token.text.substr(token.text.size() - mark)).size();
  return whole.substr(open, whole.size() - open - close);
}

void TokenCursor::fail(const Token& token, std::string message, std::string hint) const {
  throw InputError({.span = span(token), .message = std::move(message), .hint = std::move(hint)});
}

void TokenCursor::unexpected(std::string_view expected, std::string hint) const {
  fail(token_,
       fmt::format("expected {}, but found {}", expected, describe(token_, written(token_))),
       std::move(hint));
}

}  // namespace aggcheck
