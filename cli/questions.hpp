// The flags that shape a question about a model, for all the commands that take one.
#pragma once

#include "cli/command.hpp"
#include "engine/verdicts/deciding/search.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck::cli {

/// The names that a flag lists, separated by commas or spaces, or given one at a time.
[[nodiscard]] std::vector<std::string> names_in(const Invocation& invocation,
                                                const std::string& flag);

/// A flag whose value is the name of a dialect that can be written.
[[nodiscard]] Flag dialect_flag(std::string name, std::string help);

/// How a file is read: `--dialect`, `--unweighted`, `--fixed` and `--set`, after the command's
/// `own` flags.
[[nodiscard]] std::vector<Flag> reading_flags(std::vector<Flag> own = {});

/// Those, and which predicates are added: `--child` and `--hidden`.
[[nodiscard]] std::vector<Flag> role_flags(std::vector<Flag> own = {});

/// Those, and what they are added to: `--base` and `--split`.
[[nodiscard]] std::vector<Flag> addition_flags(std::vector<Flag> own = {});

/// Whether the command's output may replace the file itself. It never replaces an included one.
enum class InPlace { refused, allowed };

/// The file, to be read as `--dialect` and `--unweighted` say.
[[nodiscard]] Source load(const Invocation& invocation, const std::string& path,
                          InPlace in_place = InPlace::refused);

/// The values that `--set` gives, by name.
[[nodiscard]] std::map<std::string, std::string> settings_in(const Invocation& invocation);

/// The question that the flags ask about a text. `other` comes from `--base`.
[[nodiscard]] Question question_about(const Invocation& invocation, Source source,
                                      Question::Kind kind = Question::Kind::dependence);

/// Prints the notes on how the texts were read to standard error.
void print_notes(const Console& console, const PosedQuestion& posed);

/// Prints each warning once to standard error, and keeps it for the `notes` of the JSON output.
void warn(const Console& console, const std::vector<Diagnostic>& warnings);

/// Throws InputError if two flags would write one file.
void require_distinct_outputs(const Invocation& invocation);

/// Poses the question, and prints its notes and its warnings.
[[nodiscard]] PosedQuestion pose_with_notes(const Invocation& invocation, Question question);

/// Shows how far a search has come, on a terminal only, and wipes the line when it is destroyed.
class ProgressLine {
 public:
  explicit ProgressLine(const Console& console) : console_(console) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] Progress callback();
  /// For the counter, which tells the percentage that is done of a sum.
  [[nodiscard]] Progress counting_callback();

 private:
  const Console& console_;
  bool shown_ = false;
};

void print_error(const Console& console, const InputError& error);

}  // namespace aggcheck::cli
