// Places in the user's text, and what there is to say about them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace aggcheck {

/// A named text: a file, standard input or a command-line argument.
struct Source {
  std::string name;
  std::string text;
  /// The grammar, as `--dialect` names it. If it is empty, the text's own features settle it.
  std::string dialect;
  /// The text of each file that this one includes, at any depth, so that reading needs no disk.
  std::map<std::string, std::string> includes;
};

/// A range of bytes in a source. The source is null for what the program made up itself.
struct Span {
  std::shared_ptr<const Source> source;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  [[nodiscard]] std::string_view text() const;
  /// Counted from 1; 0 without a source. Takes time linear in the offset.
  [[nodiscard]] std::size_t line() const;
};

struct Diagnostic {
  Span span;
  std::string message;
  std::string hint;
};

/// `file:line:column: severity: message`, then the line with a caret, then the hint.
[[nodiscard]] std::string render(const Diagnostic& diagnostic, std::string_view severity = "error");

/// Bad input. `what()` is the rendered diagnostic.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic diagnostic)
      : std::runtime_error(render(diagnostic)), diagnostic_(std::move(diagnostic)) {}

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// "1 argument", "2 arguments".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace aggcheck
