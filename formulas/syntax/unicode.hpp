// What the characters beyond ASCII mean. Bytes that are not UTF-8 pass through unchanged.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aggcheck {

/// The bytes of the first character; 1 for a byte that is not UTF-8.
[[nodiscard]] std::size_t character_length(std::string_view text);
/// Of the first character, if it is UTF-8.
[[nodiscard]] std::optional<char32_t> code_point(std::string_view text);
/// The characters that take up a column.
[[nodiscard]] std::size_t columns(std::string_view text);
/// The bytes of the line break that the text begins with, or 0.
[[nodiscard]] std::size_t line_break_length(std::string_view text);
/// The bytes before the first line break.
[[nodiscard]] std::size_t line_length(std::string_view text);

[[nodiscard]] bool begins_in_lower_case(std::string_view name);
[[nodiscard]] bool begins_in_upper_case(std::string_view name);
[[nodiscard]] std::string with_lower_case_initial(std::string_view name);

/// With its accents composed (NFC), and without invisible characters.
[[nodiscard]] std::string composed(std::string_view text);

/// The same for names that differ only in letter case or in the shape of a character.
[[nodiscard]] std::string folded(std::string_view name);

/// A text as the grammars see it: composed, with one space and one line break for all their kinds,
/// and with ASCII for typeset signs. It is not NFKC, which would read 10² as 102.
class PlainText {
 public:
  /// `written` must outlive it.
  explicit PlainText(std::string_view written);

  [[nodiscard]] std::string_view text() const { return edits_.empty() ? written_ : plain_; }
  /// Where the byte at `position` was written.
  [[nodiscard]] std::size_t written_offset(std::size_t position) const;
  /// What was written for a part of `text()`.
  [[nodiscard]] std::string_view written(std::string_view part) const;

 private:
  struct Edit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t written_begin = 0;
    std::size_t written_end = 0;
  };

  /// The last one that begins at or before the position.
  [[nodiscard]] Edit edit_at(std::size_t position) const;

  std::string_view written_;
  std::string plain_;
  std::vector<Edit> edits_;
};

/// For a text whose positions do not matter.
[[nodiscard]] std::string plain_text(std::string_view written);

}  // namespace aggcheck
