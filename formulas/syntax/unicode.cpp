#include "formulas/syntax/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <memory>

namespace aggcheck {
namespace {

/// Putting a run of accents in order takes quadratic time, so a longer one is cut.
constexpr std::size_t longest_cluster = 128;

const std::map<char32_t, std::string_view> typeset_signs = {
    {U'‐', "-"},   {U'‑', "-"},   {U'‒', "-"},   {U'–', "-"},   {U'−', "-"},  {U'﹣', "-"},
    {U'¬', "!"},   {U'∧', "^"},   {U'∨', " v "}, {U'→', "=>"},  {U'⇒', "=>"}, {U'⟹', "=>"},
    {U'↔', "<=>"}, {U'⇔', "<=>"}, {U'⟺', "<=>"}, {U'…', "..."},
};

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

struct Character {
  /// Negative for a byte that is not UTF-8, and at the end of the text.
  utf8proc_int32_t code = -1;
  std::size_t length = 1;

  [[nodiscard]] const utf8proc_property_t& property() const { return *utf8proc_get_property(code); }
};

Character first_character(std::string_view text) {
  utf8proc_int32_t code = -1;
  const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  return length > 0 ? Character{code, static_cast<std::size_t>(length)} : Character{};
}

/// The bytes of the first character, with the accents that belong to it.
std::size_t cluster_length(std::string_view text) {
  Character last = first_character(text);
  std::size_t length = last.length;
  if (last.code < 0 || last.property().ignorable) {
    return length;
  }
  for (std::size_t at = length; at < std::min(text.size(), longest_cluster);) {
    const Character next = first_character(text.substr(at));
    at += next.length;
    if (next.property().ignorable) {
      continue;
    }
    if (next.code < 0x80 || utf8proc_grapheme_break(last.code, next.code)) {
      break;
    }
    last = next;
    length = at;
  }
  return length;
}

std::string normalized(std::string_view cluster, int more_options = 0) {
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE |
                                                      UTF8PROC_IGNORE | more_options);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(bytes_of(cluster), std::ssize(cluster), &bytes, options);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(cluster) : std::string(bytes, bytes + length);
}

std::string normalized_text(std::string_view text, int more_options) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = cluster_length(text);
    result += normalized(text.substr(0, length), more_options);
    text.remove_prefix(length);
  }
  return result;
}

std::string plain_cluster(std::string_view cluster) {
  const Character first = first_character(cluster);
  const std::string accents(cluster.substr(first.length));
  if (!is_ascii(cluster.front()) && line_break_length(cluster) > 0) {
    return "\n";
  }
  if (first.property().category == UTF8PROC_CATEGORY_ZS) {
    return " " + accents;
  }
  const auto code = static_cast<char32_t>(first.code);
  if (const auto sign = typeset_signs.find(code); sign != typeset_signs.end() && accents.empty()) {
    return std::string(sign->second);
  }
  const bool ligature = code >= U'ﬀ' && code <= U'ﬆ';
  const bool wide = first.property().decomp_type == UTF8PROC_DECOMP_TYPE_WIDE;
  return normalized(cluster, ligature || wide ? UTF8PROC_COMPAT : 0);
}

}  // namespace

std::size_t character_length(std::string_view text) {
  return first_character(text).length;
}

std::optional<char32_t> code_point(std::string_view text) {
  const Character first = first_character(text);
  return first.code < 0 ? std::nullopt : std::optional(static_cast<char32_t>(first.code));
}

std::size_t columns(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); text.remove_prefix(cluster_length(text))) {
    count += first_character(text).property().ignorable ? 0U : 1U;
  }
  return count;
}

std::size_t line_break_length(std::string_view text) {
  if (text.empty() || (is_ascii(text.front()) && text.front() > '\r')) {
    return 0;
  }
  for (const std::string_view spelling : {"\r\n", "\n", "\r", "\xC2\x85", "\u2028", "\u2029"}) {
    if (text.starts_with(spelling)) {
      return spelling.size();
    }
  }
  return 0;
}

std::size_t line_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && line_break_length(text.substr(length)) == 0) {
    ++length;
  }
  return length;
}

bool begins_in_lower_case(std::string_view name) {
  return first_character(name).property().category == UTF8PROC_CATEGORY_LL;
}

bool begins_in_upper_case(std::string_view name) {
  return first_character(name).property().category == UTF8PROC_CATEGORY_LU;
}

std::string with_lower_case_initial(std::string_view name) {
  const Character first = first_character(name);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length = utf8proc_encode_char(utf8proc_tolower(first.code), bytes.data());
  return std::string(bytes.begin(), bytes.begin() + length).append(name.substr(first.length));
}

std::string composed(std::string_view text) {
  return normalized_text(text, 0);
}

std::string folded(std::string_view name) {
  return normalized_text(plain_text(name), UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
}

PlainText::PlainText(std::string_view written) : written_(written) {
  std::size_t copied = 0;
  for (std::size_t at = 0; at < written.size();) {
    // The last of a run of ASCII characters may have an accent after it.
    if (is_ascii(written[at]) && (at + 1 == written.size() || is_ascii(written[at + 1]))) {
      ++at;
      continue;
    }
    const std::string_view cluster = written.substr(at, cluster_length(written.substr(at)));
    if (const std::string plain = plain_cluster(cluster); plain != cluster) {
      plain_ += written.substr(copied, at - copied);
      copied = at + cluster.size();
      edits_.push_back({plain_.size(), plain_.size() + plain.size(), at, copied});
      plain_ += plain;
    }
    at += cluster.size();
  }
  if (!edits_.empty()) {
    plain_ += written.substr(copied);
  }
}

PlainText::Edit PlainText::edit_at(std::size_t position) const {
  const auto next = std::ranges::upper_bound(edits_, position, {}, &Edit::begin);
  return next == edits_.begin() ? Edit{} : *std::prev(next);
}

std::size_t PlainText::written_offset(std::size_t position) const {
  const Edit edit = edit_at(position);
  return position < edit.end ? edit.written_begin : edit.written_end + (position - edit.end);
}

std::string_view PlainText::written(std::string_view part) const {
  const auto position = static_cast<std::size_t>(part.data() - text().data());
  const std::size_t begin = written_offset(position);
  if (part.empty()) {
    return written_.substr(begin, 0);
  }
  const std::size_t end = position + part.size();
  const Edit last = edit_at(end - 1);
  return written_.substr(begin, last.written_end + (std::max(end, last.end) - last.end) - begin);
}

std::string plain_text(std::string_view written) {
  return std::string(PlainText(written).text());
}

}  // namespace aggcheck
