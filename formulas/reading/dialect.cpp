#include "formulas/reading/dialect.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "formulas/reading/includes.hpp"
#include "formulas/reading/unweighted.hpp"

namespace aggcheck {
namespace {

bool is_one_of(const Token& token, std::initializer_list<std::string_view> spellings) {
  return std::ranges::find(spellings, token.text) != spellings.end();
}

/// Looks through tokens, without parsing them, for the first feature of each dialect.
class FeatureScan {
 public:
  void scan(const std::shared_ptr<const Source>& source) {
    TokenCursor cursor(source);
    try {
      for (Token previous; !cursor.peek().is_end(); previous = cursor.next()) {
        while (cursor.peek().is("#")) {
          record(directive_feature(cursor), cursor);
          cursor.skip_line();
        }
        record(feature(previous, cursor), cursor);
        record_wfomc_signs(previous, cursor);
        record_tuffy_signs(previous, cursor);
      }
    } catch (const InputError&) {
      // An unclosed comment hides the rest. The parser reports it.
      return;
    }
  }

  /// The dialects are ranked by how little their features could be anything else.
  [[nodiscard]] std::optional<Detection> result() const {
    for (const Dialect* dialect : {&dialects::wfomc, &dialects::prac, &dialects::probcog,
                                   &dialects::pracmln, &dialects::tuffy, &dialects::forclift}) {
      if (const std::optional<Span> span = feature_of(*dialect)) {
        return Detection{*dialect, *span};
      }
    }
    // One `&` may be a slip in a native file, but not beside variables such as `X`.
    if (wfomc_sign_ && capital_variable_) {
      return Detection{dialects::wfomc, *wfomc_sign_};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Span> feature_of(const Dialect& dialect) const {
    const auto found = std::ranges::find(features_, &dialect, &Feature::first);
    return found == features_.end() ? std::nullopt : std::optional(found->second);
  }

  /// Whether the text has the outline of a .wfomcs file: no weight and no full stop up to a domain.
  [[nodiscard]] bool has_lone_sentence() const { return lone_sentence_ == true; }

 private:
  using Feature = std::pair<const Dialect*, Span>;

  void record(const Dialect* dialect, const TokenCursor& cursor) {
    if (dialect != nullptr && !feature_of(*dialect)) {
      features_.emplace_back(dialect, cursor.span(cursor.peek()));
    }
  }

  void record_wfomc_signs(const Token& previous, const TokenCursor& cursor) {
    const Token& token = cursor.peek();
    if (!wfomc_sign_ && is_one_of(token, {"~", "&", "|", "->", "<->"})) {
      wfomc_sign_ = cursor.span(token);
    }
    if (!lone_sentence_ && (token.is(".") || (token.is_number() && token.starts_line))) {
      lone_sentence_ = false;
    } else if (!lone_sentence_ && token.is("=") && previous.is_name() && previous.starts_line) {
      lone_sentence_ = true;
    }
    capital_variable_ =
        capital_variable_ || (previous.is("(") && token.text.size() == 1 && token.text >= "A" &&
                              token.text <= "Z" && is_one_of(cursor.peek(1), {",", ")"}));
  }

  void record_tuffy_signs(const Token& previous, const TokenCursor& cursor) {
    const Token& token = cursor.peek();
    if (token.starts_line && !previous.is(",") && !is_one_of(token, {",", "=>"})) {
      outer_comma_.reset();
      brackets_ = 0;
    }
    brackets_ += is_one_of(token, {"(", "{"}) ? 1 : 0;
    brackets_ -= is_one_of(token, {")", "}"}) ? 1 : 0;
    if (token.is(",") && previous.is(")") && brackets_ == 0) {
      outer_comma_ = cursor.span(token);
    }
    if (token.is("=>") && outer_comma_ && !feature_of(dialects::tuffy)) {
      features_.emplace_back(&dialects::tuffy, *outer_comma_);
    }
    const bool condition = token.is("[") && (previous.is(",") || previous.is("v"));
    if (condition || (token.starts_line && starts_tuffy_line(cursor))) {
      record(&dialects::tuffy, cursor);
    }
    if (previous.is_name()) {
      names_.emplace(previous.text);
    }
  }

  /// `@1.5`, `[Label]`, `w:`, or a declaration with a mark or with a named argument.
  [[nodiscard]] bool starts_tuffy_line(TokenCursor cursor) const {
    if (cursor.peek().is("@") || (cursor.peek().is("[") && cursor.peek(1).is_keyword("label"))) {
      return true;
    }
    bool marked = cursor.accept("*") || cursor.accept("**");
    const Token name = cursor.next();
    if (!name.is_name() || names_.contains(name.text) || !cursor.accept("(")) {
      return name.is_name() && cursor.peek().is(":");
    }
    for (Token last; !cursor.peek().starts_line && !cursor.peek().is(")"); last = cursor.next()) {
      marked = marked || (last.is_name() && cursor.peek().is_name());
    }
    return marked && cursor.accept(")") && cursor.peek().starts_line;
  }

  static const Dialect* directive_feature(const TokenCursor& cursor) {
    const Token name = cursor.peek(1);
    if (name.spaced) {
      return nullptr;
    }
    if (name.is_keyword("fixweightfreq") || name.is_keyword("group")) {
      return &dialects::probcog;
    }
    const bool angled = name.is_keyword("include") && cursor.peek(2).is("<");
    return angled || name.is_keyword("fixweight") || name.is_keyword("fuzzy") ||
                   name.is_keyword("unique")
               ? &dialects::pracmln
               : nullptr;
  }

  static const Dialect* name_feature(const TokenCursor& cursor) {
    const Token& name = cursor.peek();
    if (name.starts_line && cursor.peek(1).is("=") && cursor.peek(2).is_number()) {
      const Token after = cursor.peek(3);
      return after.is("{") ? &dialects::forclift : after.starts_line ? &dialects::wfomc : nullptr;
    }
    if (name.is_keyword("exactlyone") && cursor.peek(1).is("[")) {
      return &dialects::wfomc;
    }
    if (name.is_keyword("exists") && cursor.peek(1).is_name()) {
      return &dialects::probcog;
    }
    const bool call = is_one_of(name, {"logx", "float", "domSize"}) ||
                      (name.is("count") && cursor.peek(3).is("("));
    return call && cursor.peek(1).is("(") ? &dialects::pracmln : nullptr;
  }

  static const Dialect* feature(const Token& previous, const TokenCursor& cursor) {
    const Token& token = cursor.peek();
    if (token.is_name()) {
      return name_feature(cursor);
    }
    if (token.is("\\")) {
      const Token word = cursor.peek(1);
      const bool quantifier =
          word.is_keyword("exists") || word.is_keyword("exists_") || word.is_keyword("forall");
      return quantifier ? &dialects::wfomc : nullptr;
    }
    if (token.is("?")) {
      const Token after = cursor.peek(1);
      return (after.is_name() || after.is_number()) && !after.spaced ? &dialects::prac
                                                                     : &dialects::pracmln;
    }
    if (token.is("$") || token.is("=/=")) {
      return &dialects::pracmln;
    }
    if (token.is("<=") || token.is("≠")) {
      return cursor.peek(1).is_number() ? nullptr : &dialects::forclift;
    }
    const bool suffix =
        token.is(",") && (is_one_of(cursor.peek(2), {"!=", "=", "in"}) && cursor.peek(1).is_name());
    const bool factors = token.is_number() && !token.starts_line && token.spaced &&
                         (previous.is(")") || (previous.is_name() && previous.starts_line));
    return suffix || (factors && !cursor.peek(1).starts_line) ? &dialects::forclift : nullptr;
  }

  std::vector<Feature> features_;
  std::optional<Span> wfomc_sign_;
  bool capital_variable_ = false;
  /// Absent until the text has settled it.
  std::optional<bool> lone_sentence_;
  std::optional<Span> outer_comma_;
  long brackets_ = 0;
  NameSet names_;
};

FeatureScan features_of(const std::shared_ptr<const Source>& source) {
  FeatureScan features;
  features.scan(source);
  for (const auto& entry : source->includes) {
    features.scan(included_source(*source, entry.first));
  }
  return features;
}

/// The dialect of the first `#dialect` line; null if there is none.
const Dialect* stated_dialect(const std::shared_ptr<const Source>& source) {
  std::vector<TokenCursor> lines = find_directives(source, "dialect");
  if (lines.empty() || lines.front().peek().starts_line) {
    return nullptr;
  }
  const Token name = lines.front().peek();
  return &dialect_named(name.text, lines.front().span(name));
}

bool has_ending(const Source& source, std::string_view ending) {
  const std::string_view name = source.name;
  const auto lowered = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
  return name.size() >= ending.size() &&
         std::ranges::equal(name.substr(name.size() - ending.size()), ending, {}, lowered);
}

/// Standard input has no name that could tell WFOMC's two formats apart.
const Dialect& wfomc_variant(const std::shared_ptr<const Source>& source) {
  const bool is_sentence = !has_ending(*source, ".mln") &&
                           reading_of(*source).unweighted == Unweighted::refused &&
                           features_of(source).has_lone_sentence();
  return is_sentence ? dialects::wfomcs : dialects::wfomc;
}

}  // namespace

std::optional<Detection> detect_dialect(const std::shared_ptr<const Source>& source) {
  if (stated_dialect(source) != nullptr || has_ending(*source, ".wfomcs")) {
    return std::nullopt;
  }
  std::optional<Detection> detection = features_of(source).result();
  if (detection && detection->dialect.wfomc) {
    detection->dialect = wfomc_variant(source);
  }
  return detection;
}

Dialect chosen_dialect(const std::shared_ptr<const Source>& source) {
  const Dialect* stated = stated_dialect(source);
  const std::string given = reading_of(*source).dialect;
  const Dialect* chosen = given.empty() ? stated : &dialect_named(given);
  if (stated == nullptr && chosen != &dialects::native && has_ending(*source, ".wfomcs")) {
    return dialects::wfomcs;
  }
  if (chosen == &dialects::wfomc && stated == nullptr) {
    return wfomc_variant(source);
  }
  if (chosen != &dialects::pracmln) {
    return chosen != nullptr ? *chosen : dialects::native;
  }
  const bool is_prac = stated == &dialects::prac || features_of(source).feature_of(dialects::prac);
  return is_prac ? dialects::prac : dialects::pracmln;
}

}  // namespace aggcheck
