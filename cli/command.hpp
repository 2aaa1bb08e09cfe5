// What a command is: its arguments, and the function that runs it.
#pragma once

#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formulas/budget.hpp"
#include "formulas/numbers/zero_test.hpp"
#include "reports/style.hpp"

namespace aggcheck::cli {

/// The exit status.
enum class Status { yes = 0, no = 1, bad_input = 2, undecided = 3 };

[[nodiscard]] Status status_of(Answer answer);

struct Console {
  std::ostream& out;
  std::ostream& err;
  /// `out` may be coloured.
  bool colour = false;
  /// `err` is a terminal, where a line of progress can be overwritten.
  bool progress = false;
  /// The warnings that were printed since the last JSON object. The next one lists them in `notes`.
  std::shared_ptr<std::vector<std::string>> warnings = std::make_shared<std::vector<std::string>>();
};

/// A command as the user gave it.
struct Invocation {
  Console console;
  std::vector<std::string> operands;
  /// The values of each flag that was given; none for a switch.
  std::map<std::string, std::vector<std::string>> flags;
  /// From `--timeout`.
  std::optional<Budget::Clock::duration> timeout;

  [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
  [[nodiscard]] std::optional<std::string> value(const std::string& flag) const;
  [[nodiscard]] std::vector<std::string> values(const std::string& flag) const;
  [[nodiscard]] bool json() const { return has("--json"); }

  /// Where a report goes that says why there is no result: only JSON stays on standard output.
  [[nodiscard]] std::ostream& failures() const { return json() ? console.out : console.err; }

  /// For the next report. A JSON object takes the warnings so far, so that each is listed once.
  [[nodiscard]] reports::Style style() const;

  /// The budget for one question. The timeout counts from now.
  [[nodiscard]] Budget budget() const;
};

struct Flag {
  std::string name;
  /// What the value is called in the help; empty for a switch, and in square brackets if it may be
  /// left out.
  std::string value;
  std::string help;
  bool repeatable = false;
  /// The only values allowed, if there are any.
  std::vector<std::string> choices;
};

/// For `Command::most`.
inline constexpr int any_number = -1;

/// Every command also takes `--json` and `--timeout`. InputError and BudgetExceeded may leave
/// `run`: they are reported, with the status for bad input and for undecided.
struct Command {
  std::string name;
  std::string summary;
  /// What the operands are called in the help, and how many there may be.
  std::string operands;
  int fewest = 1;
  int most = 1;
  std::vector<Flag> flags;
  /// One command line, without the program's name.
  std::string example;
  Status (*run)(const Invocation&) = nullptr;
};

/// All commands, in the order of the help.
[[nodiscard]] std::vector<Command> commands();

}  // namespace aggcheck::cli
