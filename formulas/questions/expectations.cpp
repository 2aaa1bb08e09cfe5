#include "formulas/questions/expectations.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "formulas/reading/files.hpp"
#include "formulas/reading/lexer.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/syntax/unicode.hpp"

namespace aggcheck {
namespace {

using Kind = Question::Kind;

/// Each text is padded to its place in the file, which takes room in proportion to this limit.
constexpr std::size_t max_lines = 20'000;

constexpr const char* entry_hint =
    "an entry starts with 'equivalent', 'different', 'dependent' or 'not-dependent', a colon and a "
    "title; its lines start with 'old', 'new' or 'both'";

/// One side of an entry, as it is collected.
struct Side {
  std::optional<Source> source;
  std::size_t last_line = 1;
  bool from_file = false;
};

class ExpectationReader {
 public:
  explicit ExpectationReader(Source source)
      : source_(std::make_shared<const Source>(std::move(source))), plain_(source_->text) {}

  std::vector<Expectation> run() && {
    const std::string_view text = plain_.text();
    for (std::string_view rest = text; !rest.empty(); ++line_) {
      const std::string_view line = rest.substr(0, line_length(rest));
      line_start_ = span_of(line).offset;
      read_line(line);
      rest.remove_prefix(line.size());
      rest.remove_prefix(line_break_length(rest));
    }
    finish_entry();
    if (entries_.empty()) {
      fail(text.substr(0, 0), "there is no entry", entry_hint);
    }
    return std::move(entries_);
  }

 private:
  static std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
  }

  /// Takes a word off the front of the text.
  static std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t:"));
    text = trimmed(text.substr(word.size()));
    return word;
  }

  static bool is(std::string_view word, std::string_view keyword) {
    return Token{.kind = Token::Kind::name, .text = word}.is_keyword(keyword);
  }

  [[nodiscard]] Span span_of(std::string_view part) const {
    const std::string_view written = plain_.written(part);
    return {source_, static_cast<std::uint32_t>(written.data() - source_->text.data()),
            static_cast<std::uint32_t>(written.size())};
  }

  [[noreturn]] void fail(std::string_view part, std::string message, std::string hint) const {
    throw InputError({span_of(part), std::move(message), std::move(hint)});
  }

  void read_line(std::string_view line) {
    std::string_view rest = trimmed(line);
    if (line_ > max_lines) {
      fail(rest, fmt::format("the file has more than {} lines", max_lines), "split it");
    }
    if (rest.empty() || rest.starts_with("//")) {
      return;
    }
    const std::string_view word = take_word(rest);
    const bool comparison = is(word, "equivalent") || is(word, "different");
    if (comparison || is(word, "dependent") || is(word, "not-dependent")) {
      finish_entry();
      start_entry(word, comparison, rest);
      return;
    }
    if (entries_.empty()) {
      fail(word, "this line belongs to no entry", entry_hint);
    }
    rest = rest.starts_with(':') ? trimmed(rest.substr(1)) : rest;
    if (is(word, "old-file") || is(word, "new-file")) {
      load(is(word, "old-file") ? old_ : new_, rest);
    } else if (is(word, "old") || is(word, "new")) {
      append(is(word, "old") ? old_ : new_, rest);
    } else if (is(word, "both")) {
      append(old_, rest);
      append(new_, rest);
    } else {
      fail(word, "expected a verdict, 'old', 'new' or 'both'", entry_hint);
    }
  }

  void start_entry(std::string_view verdict, bool comparison, std::string_view rest) {
    Kind kind = comparison ? Kind::distribution : Kind::dependence;
    const std::string_view mode = take_word(rest);
    if (comparison && (is(mode, "formulas") || is(mode, "conditional"))) {
      kind = is(mode, "formulas") ? Kind::formulas : Kind::conditional;
    } else if (!mode.empty()) {
      fail(mode, "expected a colon",
           "only 'formulas' or 'conditional' may follow 'equivalent' and 'different'");
    }
    const std::string_view title = trimmed(rest.substr(rest.starts_with(':') ? 1 : 0));
    entries_.push_back({.title = std::string(plain_.written(title)),
                        .span = span_of(verdict),
                        .holds = is(verdict, "equivalent") || is(verdict, "dependent"),
                        .question = {.kind = kind}});
  }

  void append(Side& side, std::string_view text) {
    if (side.from_file) {
      fail(text, "this side is a file already", "give a side either as one file or as lines");
    }
    if (!side.source) {
      side.source = {.name = source_->name, .dialect = source_->dialect};
    }
    side.source->text.append(line_ - std::exchange(side.last_line, line_), '\n');
    const Span margin{source_, line_start_, span_of(text).offset - line_start_};
    side.source->text.append(columns(margin.text()), ' ');
    side.source->text += plain_.written(text);
  }

  void load(Side& side, std::string_view path) {
    if (side.source) {
      fail(path, "this side has a text already", "give a side either as one file or as lines");
    }
    const std::filesystem::path folder = std::filesystem::path(source_->name).parent_path();
    side = {.source = load_source(folder / plain_.written(path), source_->dialect),
            .from_file = true};
  }

  void finish_entry() {
    if (entries_.empty()) {
      return;
    }
    Expectation& entry = entries_.back();
    if (!new_.source || (!old_.source && entry.question.kind != Kind::dependence)) {
      throw InputError({entry.span,
                        fmt::format("this entry has no '{}' line", new_.source ? "old" : "new"),
                        entry_hint});
    }
    entry.question.source = *std::exchange(new_, {}).source;
    entry.question.other = std::exchange(old_, {}).source;
    if (entry.question.other && entry.question.kind == Kind::dependence) {
      entry.question.other = for_base(std::move(*entry.question.other));
    }
  }

  std::shared_ptr<const Source> source_;
  PlainText plain_;
  std::size_t line_ = 1;
  std::uint32_t line_start_ = 0;
  Side old_;
  Side new_;
  std::vector<Expectation> entries_;
};

}  // namespace

std::vector<Expectation> read_expectations(Source source) {
  return ExpectationReader(std::move(source)).run();
}

}  // namespace aggcheck
