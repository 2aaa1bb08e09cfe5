#include "reports/documents/typesetting.hpp"

#include <fmt/format.h>

#include <cctype>

#include "formulas/writing/printer.hpp"

namespace aggcheck::reports {
namespace {

bool is_digit(char c) {
  return std::isdigit(static_cast<unsigned char>(c)) != 0;
}

bool is_in_word(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80U;
}

/// A part that is set already.
struct Set {
  std::string text;
  /// Without its outer brackets, for places where the layout groups it.
  std::string bare;
  /// It has a fraction on its main line.
  bool tall = false;
};

Set whole(const std::string& text, bool tall = false) {
  return {.text = text, .bare = text, .tall = tall};
}

class Typesetter {
 public:
  Typesetter(std::string_view notation, const MathStyle& style) : rest_(notation), style_(style) {}

  /// Up to one of the `closers`, which is taken too, or to the end.
  Set sequence(std::string_view closers) {
    std::string text;
    bool tall = false;
    for (bool after_operand = false; skip_spaces();) {
      if (closers.find(rest_.front()) != std::string_view::npos) {
        rest_.remove_prefix(1);
        break;
      }
      if (starts_operand()) {
        const Set operand = product();
        text += operand.text;
        tall = tall || operand.tall;
        after_operand = true;
      } else {
        text += style_.symbol(take(rest_.substr(1).starts_with('=') ? 2 : 1), !after_operand);
        text += after_operand && closers.empty() ? style_.line_break : "";
        after_operand = false;
      }
    }
    return whole(text, tall);
  }

 private:
  template <class... Parts>
  static std::string fill(std::string_view pattern, const Parts&... parts) {
    return fmt::format(fmt::runtime(pattern), parts...);
  }

  bool skip_spaces() {
    while (rest_.starts_with(' ')) {
      rest_.remove_prefix(1);
    }
    return !rest_.empty();
  }

  [[nodiscard]] bool starts_operand() const {
    return !rest_.empty() && (is_in_word(rest_.front()) || rest_.front() == '(');
  }

  std::string take(std::size_t length) {
    std::string taken(rest_.substr(0, length));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <class Test>
  std::string take_while(Test test) {
    std::size_t length = 0;
    while (length < rest_.size() && test(rest_[length])) {
      ++length;
    }
    return take(length);
  }

  bool accept(std::string_view text) {
    return rest_.starts_with(text) && !take(text.size()).empty();
  }

  Set product() {
    Set left = power();
    while (true) {
      if (accept("/")) {
        left = whole(fill(style_.fraction, left.bare, power().bare), true);
      } else if (accept("*")) {
        const Set right = power();
        left = whole(left.text + style_.symbol("*", false) + right.text, left.tall || right.tall);
      } else {
        return left;
      }
    }
  }

  Set power() {
    Set base = primary();
    return accept("^") ? whole(fill(style_.power, base.text, primary().bare), base.tall) : base;
  }

  Set primary() {
    if (!starts_operand()) {
      return {};
    }
    if (accept("(")) {
      return bracketed();
    }
    return is_digit(rest_.front()) ? number() : call(take_while(is_in_word));
  }

  Set bracketed() {
    Set inner = sequence(")");
    inner.text = fill(inner.tall ? style_.tall_brackets : style_.brackets, inner.bare);
    return inner;
  }

  Set number() {
    const std::string digits =
        fill(style_.number, take_while([](char c) { return is_digit(c) || c == '.'; }));
    if (!accept("e")) {
      return whole(digits);
    }
    const std::string sign = !accept("+") && accept("-") ? style_.symbol("-", true) : "";
    const std::string exponent = sign + fill(style_.number, take_while(is_digit));
    return whole(digits + style_.symbol("*", false) +
                 fill(style_.power, fill(style_.number, "10"), exponent));
  }

  Set call(const std::string& word) {
    if (accept("[")) {
      return whole(fill(style_.index, name(word), sequence("]").text));
    }
    if (!accept("(")) {
      return whole(name(word));
    }
    if (word == "C") {
      const Set above = sequence(",");
      return whole(fill(style_.binomial, above.text, sequence(")").text), true);
    }
    const Set argument = bracketed();
    if (word == "exp") {
      return whole(fill(style_.power, style_.name("e"), argument.bare));
    }
    if (word == "sqrt") {
      return whole(fill(style_.root, argument.bare), argument.tall);
    }
    const std::string function = word == "log" ? fill(style_.function, "ln") : name(word);
    return whole(function + argument.text, argument.tall);
  }

  [[nodiscard]] std::string name(const std::string& word) const {
    const std::string index = word.substr(word.size() == 3 && word[1] == '_' ? 2 : 1);
    const bool numbered = !index.empty() && index.find_first_not_of("0123456789") == index.npos;
    if (!numbered && index.size() + 2 != word.size()) {
      return style_.name(word);
    }
    return fill(style_.index, style_.name(word.substr(0, 1)),
                numbered ? fill(style_.number, index) : style_.name(index));
  }

  std::string_view rest_;
  const MathStyle& style_;
};

}  // namespace

std::string typeset(std::string_view notation, const MathStyle& style) {
  return Typesetter(notation, style).sequence("").text;
}

bool is_greek(const std::string& name) {
  return to_latex(Expression{.kind = Expression::Kind::parameter, .parameter = name}) ==
         "\\" + name;
}

}  // namespace aggcheck::reports
