#include "engine/coq/names.hpp"

#include <algorithm>
#include <vector>

#include "formulas/syntax/unicode.hpp"

namespace aggcheck::coq {
namespace {

const std::set<std::string>& reserved_words() {
  static const std::set<std::string> words{
      // Coq's keywords, with those of the notations that are loaded.
      "_", "Axiom", "CoFixpoint", "Definition", "Eval", "Fixpoint", "Hypothesis", "IF", "Inline",
      "Parameter", "Prop", "SProp", "Set", "Theorem", "Type", "Variable", "as", "at", "by", "cofix",
      "else", "end", "exists", "exists2", "fix", "for", "forall", "fun", "if", "in", "let", "match",
      "mod", "return", "then", "using", "where", "with", "each", "v", "TRUE", "EXIST", "FORALL",
      "λ", "Π",
      // The words that a statement is written in.
      "Hard", "Predicate", "Soft", "addition", "any_size_from", "base", "claim", "dependent", "exp",
      "fixed_size", "individual", "ln", "model", "new", "old", "real", "same_distribution", "sqrt"};
  return words;
}

bool is_ascii_letter(char32_t point) {
  return (point >= 'a' && point <= 'z') || (point >= 'A' && point <= 'Z');
}

bool is_ascii_digit(char32_t point) {
  return point >= '0' && point <= '9';
}

/// The letters of the most used scripts, as far as Coq 8.16 takes them anywhere in a name.
bool is_known_letter(char32_t point) {
  static const std::vector<std::pair<char32_t, char32_t>> ranges{
      {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x24F},    {0x388, 0x38A},
      {0x38E, 0x3A1},   {0x3A3, 0x3CE},   {0x400, 0x481},   {0x48A, 0x4FF},
      {0x5D0, 0x5EA},   {0x621, 0x63A},   {0x641, 0x64A},   {0x1E00, 0x1EF9},
      {0x3041, 0x3096}, {0x30A1, 0x30FA}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}};
  const auto holds_it = [&](const auto& range) {
    return point >= range.first && point <= range.second;
  };
  return is_ascii_letter(point) || std::ranges::any_of(ranges, holds_it);
}

/// Each character that fails the test becomes an underscore.
template <typename Test>
std::string keeping(std::string_view text, Test is_kept) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    kept += is_kept(code_point(text).value_or(0)) ? text.substr(0, length) : "_";
    text.remove_prefix(length);
  }
  return kept;
}

std::string identifier_like(std::string_view name) {
  const std::string kept = keeping(name, [](char32_t point) {
    return is_known_letter(point) || is_ascii_digit(point) || point == '\'';
  });
  const char32_t first = code_point(kept).value_or(0);
  return is_known_letter(first) || first == '_' ? kept : '_' + kept;
}

}  // namespace

Names::Names() : taken_(reserved_words()) {}

const std::string& Names::of(const std::string& kind, const std::string& name) {
  const auto [entry, is_new] = given_.try_emplace({kind, name}, identifier_like(name));
  while (is_new && !taken_.insert(entry->second).second) {
    entry->second += '\'';
  }
  return entry->second;
}

std::map<std::string, std::string> Names::changed() const {
  std::map<std::string, std::string> names;
  for (const auto& [written, identifier] : given_) {
    if (identifier != written.second) {
      names.emplace(identifier, written.second);
    }
  }
  return names;
}

std::string module_name(std::string_view name) {
  constexpr std::size_t longest = 100;
  const std::string kept =
      keeping(name, [](char32_t point) { return is_ascii_letter(point) || is_ascii_digit(point); });
  const bool can_begin = is_ascii_letter(code_point(kept).value_or(0));
  return (can_begin ? kept : "model_" + kept).substr(0, longest);
}

std::string comment_text(std::string_view text) {
  return keeping(text, [](char32_t point) { return point >= ' ' && point != '*' && point != '"'; });
}

}  // namespace aggcheck::coq
