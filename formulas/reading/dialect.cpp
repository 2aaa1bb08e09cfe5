#include "formulas/reading/dialect.hpp"

#include <algorithm>
#include <vector>

#include "formulas/reading/includes.hpp"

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
      }
    } catch (const InputError&) {
      // An unclosed comment hides the rest. The parser reports it.
      return;
    }
  }

  /// The dialects are ranked by how little their features could be anything else.
  [[nodiscard]] std::optional<Detection> result() const {
    for (const Dialect* dialect : {&dialects::wfomc, &dialects::prac, &dialects::probcog,
                                   &dialects::pracmln, &dialects::forclift}) {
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
    capital_variable_ =
        capital_variable_ || (previous.is("(") && token.text.size() == 1 && token.text >= "A" &&
                              token.text <= "Z" && is_one_of(cursor.peek(1), {",", ")"}));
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

}  // namespace

std::optional<Detection> detect_dialect(const std::shared_ptr<const Source>& source) {
  return stated_dialect(source) != nullptr ? std::nullopt : features_of(source).result();
}

Dialect chosen_dialect(const std::shared_ptr<const Source>& source) {
  const Dialect* stated = stated_dialect(source);
  const Dialect* chosen = source->dialect.empty() ? stated : &dialect_named(source->dialect);
  if (chosen != &dialects::pracmln) {
    return chosen != nullptr ? *chosen : dialects::native;
  }
  const bool is_prac = stated == &dialects::prac || features_of(source).feature_of(dialects::prac);
  return is_prac ? dialects::prac : dialects::pracmln;
}

}  // namespace aggcheck
